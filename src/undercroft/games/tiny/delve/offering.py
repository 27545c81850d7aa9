"""How the delve's own commands are shown, and who is put forward for a Test."""

from collections.abc import Callable, Iterable
from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import pools
from undercroft.games.tiny.acts.testing import why_unskilled
from undercroft.games.tiny.state import Tiny, Trial
from undercroft.games.tiny.trials import attempt
from undercroft.roleplay.commands import Command

STORY, DOORS, CAMP = "What now", "Doors", "Camp"


def deed(
    name: str, label: str, detail: str, icon: str, run: Callable[[], object], section: str = STORY
) -> Command:
    return Command(
        name, Caption(label, detail, rule="the-delve" * (section == CAMP), slot=Slot(section, icon)), run
    )


def best(state: Tiny, trials: Iterable[Trial]) -> Trial | None:
    """The likeliest to succeed, and among those the one whose adventurer can best afford to fail."""
    able = [each for each in trials if not why_unskilled(state, state.figure(each.actor), each.skill)]
    return max(
        able, key=lambda each: (pools.pool_for(state, each).chance, state.figure(each.actor).hp), default=None
    )


def venture(
    table: Table,
    state: Tiny,
    name: str,
    label: str,
    trials: Iterable[Trial],
    stakes: str = "",
    slot: Slot | None = None,
) -> list[Command]:
    """A Test, for whichever adventurer is best at it. There is none if nobody may try."""
    trial = best(state, trials)
    if trial is None:
        return []
    pool, who = pools.pool_for(state, trial), state.figure(trial.actor).name
    detail = " · ".join(filter(None, (f"{who}: {pools.in_brief(pool)}", stakes)))
    shown = Caption(label, detail, odds=pool.chance, slot=slot or Slot(STORY, "dices", 1))
    return [Command(name, shown, partial(attempt, table, state, trial))]
