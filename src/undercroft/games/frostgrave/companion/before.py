"""The spells that are cast before the game. Fool's Gold's room is asked of its caster's own seat."""

from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.board import AreaKind, area_name
from undercroft.games.frostgrave.companion.asking import HERE, Act, Listing, choose, memory, say, side_name
from undercroft.games.frostgrave.companion.trials import Tester, Trial, caption_in, ways_to_try
from undercroft.games.frostgrave.state import CASTERS, SEATS, Frostgrave

FOOLS_GOLD, REVEAL_SECRET = "fools-gold", "reveal-secret"
_ROOMS_TO_NAME: dict[AreaKind, int] = {"treasure": 4, "lair": 3, "hazard": 3, "chasm": 1, "throne": 1}


def spell_acts(state: Frostgrave) -> Listing:
    """A side's wizard tries first, and if that fails its apprentice may."""
    listing: Listing = []
    for side in range(len(state.sides)):
        for key in (FOOLS_GOLD, REVEAL_SECRET) if len(state.sides) > 1 else (REVEAL_SECRET,):
            tries = [worked for *which, worked in memory(state).castings if which == [side, key]]
            if not any(tries) and len(tries) < len(CASTERS):
                listing += _ways_to_cast(state, side, key, by_apprentice=bool(tries))
    return listing


def _ways_to_cast(state: Frostgrave, side: int, key: str, by_apprentice: bool) -> list[Act]:
    spell, numbers = state.content.spells[key], state.content.numbers
    then = partial(_after_casting, side=side, key=key)
    name = f"{side_name(state, side)}: {spell.name}"
    who = f"apprentice may try, at {numbers.apprentice_casting:+}" if by_apprentice else "wizard casts"
    detail = f"The {who}. It is {spell.school} magic"
    slot = Slot(HERE, "coins" if key == FOOLS_GOLD else "eye")
    trial = Trial(f"{key}-{SEATS[side]}", name, spell.number, detail, then, slot)
    modifiers = (("apprentice", numbers.apprentice_casting),) * by_apprentice
    casters = [
        Tester(
            school, f"{school.capitalize()} school, {spell.number + more}", modifiers, 0, spell.number + more
        )
        for school, more in numbers.school_penalties.items()
    ]
    done = Act(f"{trial.key}:done", caption_in(trial, "Already cast"), partial(then, passed=True))
    return [*ways_to_try(trial, casters, other=False), done]


def _after_casting(table: Table, state: Frostgrave, passed: bool, side: int, key: str) -> None:
    memory(state).castings += ((side, key, passed),)
    who = side_name(state, side)
    if not passed:
        say(table, state, "The spell fails.", "bad")
    elif key == REVEAL_SECRET:
        state.sides[side].reveals_secret = True
        reach = state.content.spells[key].distance
        say(table, state, f'{who} will find an extra token within {reach}" of its first door.', "good")
    else:
        _name_room(table, state, side)
        say(table, state, f"{who} has named a room for Fool's Gold, in secret.", "good")


def _name_room(table: Table, state: Frostgrave, side: int) -> None:
    rooms = {
        f"{kind}:{ordinal}": (kind, ordinal)
        for kind, most in _ROOMS_TO_NAME.items()
        for ordinal in range(1, most + 1)
    }
    options = [Act(key, Caption(area_name(*room))) for key, room in rooms.items()]
    text = f"For {side_name(state, side)}'s eyes only: which room will hold the fake token?"
    room = state.sides[side].fools_room = rooms[choose(table, "fools-room", text, options, SEATS[side]).key]
    table.tell(Note(f"Your Fool's Gold is in {area_name(*room)}.", seats=(SEATS[side],)))
