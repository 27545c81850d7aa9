"""Making a roll into a command, with its modifiers and odds on show."""

from collections.abc import Callable

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import added_up, itemised
from undercroft.engine.table import Table
from undercroft.games.quest.rolling import (
    MISS,
    Attempt,
    make_move,
    modifiers_for,
    move_name,
    odds,
    odds_in_words,
)
from undercroft.games.quest.state import Hero, Quest
from undercroft.roleplay.commands import Command

BASIC, SPECIAL, ADVENTURE, DOWNTIME, CLASS, GEAR, SHOP, SHEET = (
    "Moves",
    "Special",
    "Adventure",
    "Downtime",
    "Class",
    "Gear",
    "Shop",
    "Sheet",
)


def roll_caption(state: Quest, hero: Hero, attempt: Attempt, what: str, slot: Slot) -> Caption:
    """Its `cost` is the whole modifier, and its `odds` those of a 7 or more."""
    parts, name = tuple(modifiers_for(state, hero, attempt)), move_name(state, attempt.move)
    bonus = added_up(parts)
    return Caption(
        f"{name}: {what}" if what else name,
        f"{itemised(parts) or 'No modifier'} · {odds_in_words(bonus)}",
        f"{bonus:+}",
        1 - odds(bonus)[MISS],
        name,
        target=attempt.target if attempt.target in state.foes else "",
        rule=attempt.move,
        slot=slot,
    )


def roll_command(
    table: Table,
    state: Quest,
    hero: Hero,
    name: str,
    attempt: Attempt,
    slot: Slot,
    what: str = "",
    first: Callable[[], object] | None = None,
) -> Command:
    """`first` is done before the roll, and stands whatever becomes of that."""

    def run() -> None:
        if first:
            first()
        make_move(table, state, hero, attempt)

    return Command(name, lambda: roll_caption(state, hero, attempt, what, slot), run)
