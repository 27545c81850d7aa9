"""Casting from a scroll: a success uses it up, and a failure keeps it."""

from typing import Any

from undercroft.engine.choices import Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import effects, measure, sheet, weapons
from undercroft.games.tiny.acts.aiding import consumables
from undercroft.games.tiny.acts.base import MAGIC, Act, why_no_hand
from undercroft.games.tiny.acts.fighting import aimed_at
from undercroft.games.tiny.state import Figure, Tiny, Trial
from undercroft.games.tiny.things import Item
from undercroft.games.tiny.trials import attempt, outcome_of


def _within_aim(state: Tiny, figure: Figure, scroll: Item) -> list[Figure]:
    foes = state.against(figure) * figure.fighting  # An onlooker would cast with no action to pay.
    side = foes if scroll.aim in ("foe", "foes") else state.side_of(figure)
    return [each for each in side if not figure.fighting or measure.sees(state, figure.at, each.at)]


def cast(state: Tiny, figure: Figure, key: str, target: Figure | None) -> Act:
    """With no `target`, at all whom the scroll is meant for."""
    scroll = figure.items[key].item
    hostile, aim = scroll.aim in ("foe", "foes"), target.id if target else ""
    what = scroll.name + (f" at {target.name}" if target else "")
    trial = Trial("scroll", figure.id, what, "scroll", target=aim, item=key)
    refusals = [
        effects.why_pointless(state, scroll, each)
        for each in ([target] if target else _within_aim(state, figure, scroll))
    ]
    nobody = "no foe is in sight" if figure.fighting else f"{figure.name} is not in a fight"
    pointless = "" if "" in refusals else next(iter(refusals), nobody)

    def run(table: Table) -> None:
        if hostile:
            figure.struck_with[key] = False
        attempt(table, state, trial)

    def dress() -> dict[str, Any]:
        return (aimed_at(state, target) if target and hostile else {"group": scroll.name}) | {
            "detail": scroll.text
        }

    reason = "only a Spell Reader can cast it" * ("spell-reader" not in figure.traits) or pointless
    reason = (
        reason or why_no_hand(figure) or (weapons.why_not_with(state, figure, key, False) if hostile else "")
    )
    return Act(
        f"cast:{figure.id}:{key}:{aim}".rstrip(":"),
        scroll.name + (f": {target.name}" if target else ""),
        Slot(MAGIC, "scroll"),
        run,
        reason,
        rule="spell-reader",
        trial=trial,
        dress=dress,
        noted=figure.fighting and not pointless,
    )


@outcome_of("scroll")
def _after_casting(table: Table, state: Tiny, trial: Trial) -> None:
    figure = state.figure(trial.actor)
    if trial.passed and trial.item in figure.items:
        scroll = sheet.take(state, figure, trial.item).item
        targets = [state.figure(trial.target)] if trial.target else _within_aim(state, figure, scroll)
        effects.apply(table, state, scroll, figure, targets)


def scroll_acts(state: Tiny, figure: Figure) -> list[Act]:
    acts = []
    for key in consumables(figure, "scroll"):
        scroll = figure.items[key].item
        one_at_a_time = scroll.aim in ("foe", "ally")
        acts += [
            cast(state, figure, key, each)
            for each in (_within_aim(state, figure, scroll) if one_at_a_time else [None])
        ]
    return acts
