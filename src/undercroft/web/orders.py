"""Changing a game on a visitor's word: the pages and the API both come through here."""

from typing import Literal

from msgspec import Struct

from undercroft.engine.game import Game
from undercroft.store import StaleGame, Store
from undercroft.web.access import Visitor
from undercroft.web.refusals import Refusal

Verb = Literal["choose", "undo", "reopen", "prefer", "abandon"]


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """`revision` is the one that its sender was looking at, so that it can never be carried out twice."""

    revision: int
    do: Verb = "choose"
    choice: str = ""
    fields: dict[str, str | int] = {}  # The choice's fields, or the preferences to change.


def carry_out(store: Store, visitor: Visitor, game_id: str, order: Order) -> tuple[Game, bool]:
    """The game afterwards, and whether this was a repeat of a move that had already been made."""
    try:
        with store.editing(game_id, order.revision) as game:
            _apply(visitor, game_id, game, order)
    except StaleGame:
        game = store.load(game_id)
        last = game.last_entry
        same = (last.number, last.kind, last.choice) == (order.revision + 1, "move", order.choice)
        typed = {name: str(value).strip() for name, value in order.fields.items() if str(value).strip()}
        mine = last.seat in visitor.seats(game_id, game)
        if same and mine and typed == {name: str(value) for name, value in last.fields.items()}:
            return game, True
        raise
    return game, False


def _apply(visitor: Visitor, game_id: str, game: Game, order: Order) -> None:
    seats = visitor.seats(game_id, game)
    if order.do == "choose":
        # The engine's own error lists every open choice, and some may be other seats' secrets.
        others = [offer for offer in game.choices if offer.seat not in seats]
        if others and not any(offer.id == order.choice and offer.seat in seats for offer in game.choices):
            raise Refusal(403, "That is not a choice open to your seat.")
        game.choose(order.choice, **order.fields)
    elif order.do == "reopen" and game.last_entry.seat in seats:
        game.reopen()
    else:
        visitor.must_be_host()
        if order.do == "prefer":
            game.prefer(**{name: str(value) for name, value in order.fields.items()})
        else:
            getattr(game, order.do)()
