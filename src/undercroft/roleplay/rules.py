"""What the engine sees of any role-playing game, and the step that a table of several seats takes."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from undercroft.engine.choices import SOLO_SEAT, Field
from undercroft.engine.errors import BadSetup, IllegalChoice
from undercroft.engine.rules import Rules
from undercroft.engine.table import Table
from undercroft.roleplay.commands import Command, OpenTable, for_absent_player, take_one
from undercroft.roleplay.guiding import guide_commands
from undercroft.roleplay.state import GUIDE, MOST_PLAYERS, Tabletop, player_seats
from undercroft.roleplay.talk import talk_commands

T = TypeVar("T", bound=Tabletop)

STORY_EXPORTS = {
    "markdown": ("undercroft.roleplay.story:markdown", "md"),
    "bbcode": ("undercroft.roleplay.story:bbcode", "txt"),
}


class TabletopRules(Rules[T]):
    free_order = True

    def seats(self, state: T) -> dict[str, str | None]:
        return dict.fromkeys(state.seats)

    def roller(self, state: T) -> str:
        return state.roller


def typed_option(name: str, given: str, most: int) -> str:
    try:
        return str(Field(name, "", most=most).read(given))
    except IllegalChoice as error:
        raise BadSetup(str(error)) from None


def starting_fields(title: str, players: int, solo: bool, guided: bool) -> dict[str, Any]:
    """The fields with which every table's state begins, or BadSetup."""
    if not 1 <= players <= MOST_PLAYERS:
        raise BadSetup(f"A table has 1 to {MOST_PLAYERS} players, not {players}.")
    seats = [SOLO_SEAT] if solo else player_seats(players)
    title = typed_option("title", title, 80) or "A new campaign"
    return {"title": title, "solo": solo, "players": seats, "roller": GUIDE if guided else seats[0]}


def ask_the_table(
    table: Table,
    state: Tabletop,
    question: OpenTable,
    guides: Callable[[], list[Command]],
    players: Callable[[str], list[Command]],
    stats: Callable[[str], Mapping[str, int]] = lambda seat: {},
) -> None:
    """Adds to the game's own commands those that every table has. `stats` are a seat's names for dice."""

    def of_guide() -> list[Command]:
        absent = for_absent_player(table, state, players(state.standing_in)) if state.standing_in else []
        return guides() + talk_commands(table, state, GUIDE, {}) + guide_commands(table, state) + absent

    def of_player(seat: str) -> list[Command]:
        return players(seat) + talk_commands(table, state, seat, stats(seat))

    listings: dict[str, Callable[[], list[Command]]] = {GUIDE: of_guide} if state.guided else {}
    take_one(table, state, listings | {seat: partial(of_player, seat) for seat in state.players}, question)
