"""Saved games as JSON data: the one shape that the commands and the web API both give."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from undercroft.engine.choices import Offer
from undercroft.engine.game import Game
from undercroft.engine.journal import Report
from undercroft.engine.views import View
from undercroft.store.games import Listing


def standing(game_id: str, game: Game) -> dict[str, Any]:
    return {
        "id": game_id,
        "game": game.name,
        "moves": game.moves,
        "revision": game.revision,
        "over": game.over,
        "outcome": game.outcome,
    }


def game_as_data(
    game_id: str, game: Game, view: View, offers: Sequence[Offer], events: Sequence[Report] | None = None
) -> dict[str, Any]:
    happened = {} if events is None else {"events": events}
    return standing(game_id, game) | {"choices": [each.as_dict() for each in offers], "view": view} | happened


def listings_as_data(listings: Sequence[Listing]) -> list[dict[str, Any]]:
    return [structs.asdict(each) | {"over": each.outcome is not None} for each in listings]
