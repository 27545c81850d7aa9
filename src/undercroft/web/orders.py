"""Changing a game on a visitor's word: the pages and the API both come through here."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from undercroft.engine.choices import FieldValues
from undercroft.engine.game import Game
from undercroft.engine.journal import Entry
from undercroft.store.games import stale
from undercroft.store.hosted import HostedStore
from undercroft.web.access import Visitor
from undercroft.web.refusals import Refusal

FURTHEST_BEHIND = 1000
LONGEST_JOURNAL = 48 * 2**20  # Bytes, past which only the host can add to it.
Verb = Literal["choose", "undo", "reopen", "prefer", "abandon"]


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """`revision` is the one that its sender was looking at, so that it can never be carried out twice."""

    revision: int
    do: Verb = "choose"
    choice: str = ""
    fields: dict[str, str | int] = {}  # The choice's fields, or the preferences to change.


def carry_out(
    store: HostedStore, visitor: Visitor, game_id: str, order: Order, seat: str | None
) -> tuple[Game, bool]:
    """The game afterwards, and whether this repeated a move already made. `seat` is the view asked for."""
    behind = store.revisions([game_id]).get(game_id, 0) - order.revision
    since = (
        store.entries(game_id, order.revision + behind + 1, behind) if 0 < behind <= FURTHEST_BEHIND else ()
    )
    if not visitor.is_host:
        _refuse_if_too_long(store, game_id)
    with store.editing(game_id) as game:
        visitor.seat(game_id, game, seat)
        if order.revision != game.revision:
            return game, _settle_late(visitor, game_id, game, order, since)
        _apply(visitor, game_id, game, order)
    # A game is loaded with one undo, so only the store knows whether there is another.
    return store.load(game_id) if order.do == "undo" else game, False


def _settle_late(visitor: Visitor, game_id: str, game: Game, order: Order, since: Sequence[Entry]) -> bool:
    """For an order made on an earlier revision: whether it is a repeat."""
    if game.rules.free_order and order.do == "choose" and since and since[-1].number == game.revision:
        return _catch_up(visitor, game_id, game, order, since)
    last, seats = game.last_entry, visitor.seats(game_id, game)
    if _is_move(order, last) and last.number == order.revision + 1 and last.seat in seats:
        return True
    raise stale(game_id)


def _refuse_if_too_long(store: HostedStore, game_id: str) -> None:
    """A game must stay small enough to be imported again."""
    if store.journal_size(game_id) > LONGEST_JOURNAL:
        raise Refusal(
            413,
            f"This game's story has reached {LONGEST_JOURNAL >> 20} MB: ask the host to start another, "
            "and bring your character along.",
        )


def _catch_up(visitor: Visitor, game_id: str, game: Game, order: Order, since: Sequence[Entry]) -> bool:
    """Others' moves leave an order good. If its own seat has moved since, it is a repeat, or else stale."""
    seats = visitor.seats(game_id, game)
    if any(entry.seat in seats and _is_move(order, entry) for entry in since):
        return True
    offer = next((each for each in game.choices if each.id == order.choice and each.seat in seats), None)
    if offer is None or any(entry.seat == offer.seat or entry.kind != "move" for entry in since):
        raise stale(game_id)
    _apply(visitor, game_id, game, order)
    return False


def _is_move(order: Order, last: Entry) -> bool:
    def plain(fields: FieldValues) -> dict[str, list[str]]:
        """Forms differ from the journal in white space and leading zeros."""
        return {
            name: str(value).strip().lstrip("0").split()
            for name, value in fields.items()
            if str(value).strip()
        }

    same = (order.do, order.choice.strip().lower(), plain(order.fields)) == (
        "choose",
        last.choice,
        plain(last.fields),
    )
    return same and last.kind == "move"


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
