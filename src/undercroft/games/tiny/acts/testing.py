"""Tests of a player's own choosing, and those against the Game Master's obstacles."""

from functools import partial

from undercroft.engine.choices import Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.games.tiny import harm
from undercroft.games.tiny.acts.base import TESTS, Act
from undercroft.games.tiny.state import Figure, Hero, Tiny, Trial
from undercroft.games.tiny.trials import attempt, outcome_of, say
from undercroft.roleplay.commands import pick
from undercroft.roleplay.events import Left

WHAT_FOR = Field("what", "To do what?", required=False, most=120)


def why_unskilled(state: Tiny, figure: Figure, skill: str) -> str:
    trait = state.content.skills[skill].needs_trait
    return (
        f"it takes the trait {state.content.traits[trait].name}"
        if trait and trait not in figure.traits
        else ""
    )


def by_trade(hero: Hero, applies: bool) -> tuple[str, ...]:
    return (f"family trade: {hero.trade}",) * (applies and bool(hero.trade))


def trade_field(label: str) -> Field:
    return pick("trade", label, {"no": "No", "yes": "Yes: Advantage"}, False, "no")


def own_test(state: Tiny, figure: Figure) -> Act:
    def run(table: Table, skill: str = "other", what: str = "", trade: str = "no", against: str = "") -> None:
        if reason := why_unskilled(state, figure, skill):
            raise IllegalChoice(f"{figure.name} cannot try that: {reason}.")
        boons = by_trade(figure, trade == "yes") if isinstance(figure, Hero) else ()
        words = what or state.content.skills[skill].name
        attempt(table, state, Trial("test", figure.id, words, skill, target=against, boons=boons))

    others = {each.id: each.name for each in (state.foes if isinstance(figure, Hero) else state.party)}
    form = [WHAT_FOR, pick("skill", "Kind of Test", state.content.listed_skills(), False, "other")]
    form += (
        [trade_field(f"My trade helps ({figure.trade})")] if isinstance(figure, Hero) and figure.trade else []
    )
    form += [pick("against", "Against", others, False)] * bool(others)
    return Act(
        f"test:{figure.id}", "Make a Test", Slot(TESTS, "dices", 1), run, rule="tests", form=tuple(form)
    )


def tackle(state: Tiny, hero: Hero, key: str) -> Act:
    obstacle = state.obstacles[key]
    trial = Trial("test", hero.id, obstacle.name, obstacle.skill, detail=key)
    return Act(
        f"tackle:{hero.id}:{key}",
        f"Overcome: {obstacle.name}",
        Slot(TESTS, "mountain"),
        partial(attempt, state=state, trial=trial),
        why_unskilled(state, hero, obstacle.skill),
        rule="obstacles",
        trial=trial,
    )


@outcome_of("test")
def _after_test(table: Table, state: Tiny, trial: Trial) -> None:
    if trial.passed and (obstacle := state.obstacles.pop(trial.detail, None)):
        say(table, f"{state.figure(trial.actor).name} overcomes the obstacle: {obstacle.name}.", "good")
    elif not trial.passed and trial.blow:
        harm.wound(table, state, trial.blow)
    elif state.guided:
        table.tell(Left(state.the_guide, "tell what comes of it."))


def testing_acts(state: Tiny, figure: Figure) -> list[Act]:
    tackling = [tackle(state, figure, key) for key in state.obstacles] if isinstance(figure, Hero) else []
    return [*tackling, own_test(state, figure)]
