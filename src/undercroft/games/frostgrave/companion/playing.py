"""Companion mode's step: one question with all that can be done, and then the deed that was chosen."""

from undercroft.engine.table import Table
from undercroft.games.frostgrave.companion import aids, before, doors, rooms, tokens, turns
from undercroft.games.frostgrave.companion.asking import Listing, choose, memory, side_name
from undercroft.games.frostgrave.state import SEATS, TABLE_SEAT, Frostgrave


def step(table: Table, state: Frostgrave) -> None:
    known = memory(state)
    if state.turn:
        who = side_name(state, known.side)
        act = choose(table, "explore", f"{who}: open a door, or take a test.", _in_play(state))
    else:
        listing = [*turns.turn_acts(state), *before.spell_acts(state), *turns.finish_acts(state)]
        act = choose(table, "prepare", "Cast any spells that come before the game, and then start.", listing)
    known.card = ()
    act.do(table, state)
    if state.outcome is None and tokens.all_accounted_for(state):
        turns.finish(table, state)


def _in_play(state: Frostgrave) -> Listing:
    listing: Listing = []
    if here := memory(state).here:
        area = state.board.areas[here - 1]
        listing = (
            rooms.room_acts(state, area) + doors.relock_acts(state, area) + doors.search_acts(state, area)
        )
    return [
        *doors.door_acts(state),
        *listing,
        *tokens.token_acts(state),
        *aids.band_acts(state),
        *turns.turn_acts(state),
        *aids.lingering_acts(state),
        *aids.request_acts(state),
        *turns.finish_acts(state),
    ]


def roller(state: Frostgrave) -> str:
    return TABLE_SEAT


def seats(state: Frostgrave) -> dict[str, str | None]:
    """Two players also have a seat each, which is only for their secrets."""
    return dict.fromkeys((TABLE_SEAT, *SEATS) if len(state.sides) > 1 else (TABLE_SEAT,))


def faults(state: Frostgrave) -> list[str]:
    known, board = state.companion, state.board
    if known is None:
        return ["companion mode has no record of its own"]
    sides, areas = range(len(state.sides)), range(len(board.areas) + 1)
    kinds = [kind for band in known.bands for kind in band.kinds]
    checks = {
        "there must be one or two players": len(sides) in (1, 2),
        "the acting side does not exist": known.side in sides,
        "the area in hand does not exist": known.here in areas and known.other_here in areas,
        "creatures are in an area that does not exist": all(band.area in areas for band in known.bands),
        "a creature is of an unknown kind": all(kind in state.content.creatures for kind in kinds),
        "an item is in an area that does not exist": all(number in areas[1:] for number, _ in known.left),
        "a stored spell belongs to nobody": all(side in sides for side, _ in known.stored),
        "a token is carried by nobody": all(
            token.carrier in ("", *SEATS[: len(sides)]) for token in state.treasures
        ),
        "a token lies outside the dungeon": all(token.square in board.owner for token in state.treasures),
    }
    return [fault for fault, holds in checks.items() if not holds]
