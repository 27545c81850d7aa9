"""Doors, and scouting what lies behind them."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from undercroft.dungeon.squares import STEP_NAMES, point
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import capital
from undercroft.games.tiny import floor, sheet
from undercroft.games.tiny.delve import encounters, hazards
from undercroft.games.tiny.delve.offering import DOORS, venture
from undercroft.games.tiny.delve.placing import delve_of
from undercroft.games.tiny.state import Hero, Room, Tiny, Trial
from undercroft.games.tiny.trials import outcome_of, say
from undercroft.roleplay.commands import Command

_WAYS_TO_SCOUT = {
    "scouting": "send the familiar ahead",
    "tracking": "read the tracks",
    "dungeons": "read the stonework",
}


_STAKES = "a success forewarns the party, and a failure misleads it"


def ways_on(state: Tiny) -> dict[str, Room]:
    """The party walks back by itself, so only what is not yet dealt with counts. Nearest first."""
    found = {
        key: room for key, room in state.rooms.items() if not room.done and state.rooms[room.parent].done
    }
    at = delve_of(state).at
    return dict(sorted(found.items(), key=lambda each: (each[1].parent != at, each[1].threshold)))


def door_name(state: Tiny, room: Room) -> str:
    if room.seen:
        return f"Back into {room.name}"
    name = f"{STEP_NAMES[room.squares[0] - room.threshold].capitalize()} door"
    twins = sorted(
        each.threshold
        for each in state.rooms.values()
        if each.parent == room.parent and each.squares[0] - each.threshold == room.squares[0] - room.threshold
    )
    name += f" {twins.index(room.threshold) + 1}" * (len(twins) > 1)
    return name if room.parent == delve_of(state).at else f"{name} of {state.rooms[room.parent].name}"


def behind(state: Tiny, room: Room) -> str:
    """What a scout can tell."""
    tables = state.content.delve
    if room.holds in ("enemies", "lair"):
        words = (
            "the final foe" if room.holds == "lair" else f"enemies ({state.content.enemies[room.what].name})"
        )
    else:
        words = (
            tables.traps[room.what] if room.holds == "trap" else tables.obstacles[room.what]
        ).name.lower()
    return words + ", and treasure" * (room.prize and room.holds != "obstacle") + ", in the dark" * room.dark


def door_commands(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    doors, scouts = [], []
    for key, room in ways_on(state).items():
        name, known = door_name(state, room), room.seen or room.scouted == "known"
        detail = f"Behind it: {behind(state, room)}" * known
        shown = Caption(
            name, detail, square=point(room.squares[0]), slot=Slot(DOORS, "door-open", direct=True)
        )
        doors.append(Command(f"door:{key}", shown, partial(enter, table, state, key)))
        if not (room.seen or room.scouted):
            trials = [
                Trial("scout", hero.id, words, skill, detail=key)
                for skill, words in _WAYS_TO_SCOUT.items()
                for hero in heroes
            ]
            for each in venture(
                table,
                state,
                f"scout:{key}",
                f"Scout ahead: {name}",
                trials,
                _STAKES,
                slot=Slot(DOORS, "eye", 1),
            ):
                scouts.append(
                    structs.replace(each, shown=structs.replace(each.caption(state), group="Scout ahead"))
                )
    return doors + scouts


@outcome_of("scout")
def _after_scouting(table: Table, state: Tiny, trial: Trial) -> None:
    room = state.rooms[trial.detail]
    room.scouted = "known" if trial.passed else "tried"
    if trial.passed:
        table.reveal()
        say(table, f"Behind it: {behind(state, room)}.", "good")
    else:
        say(table, "The signs mislead: Disadvantage there on initiative, or to spot a trap.", "bad")


def enter(table: Table, state: Tiny, key: str) -> None:
    delve, room = delve_of(state), state.rooms[key]
    delve.at, delve.stage, room.seen = key, "facing", True
    state.ground, state.dark = {}, room.dark
    floor.gather(state, room)
    table.reveal()
    table.tell(Note(capital(room.name), "heading"))
    table.tell(Note(room.text + " It is pitch dark." * (not sheet.is_lit(state)), "story"))
    if room.holds == "trap":
        hazards.approach_trap(table, state)
    elif room.holds == "obstacle":
        table.tell(Note(state.content.delve.obstacles[room.what].text, "story"))
    else:
        kinds = encounters.lair_of(state) if room.holds == "lair" else encounters.pack_of(state, room.what)
        encounters.meet(table, state, kinds)
