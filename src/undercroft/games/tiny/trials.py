"""Every Test is rolled here. What comes of it is looked up by its kind, so that it can wait in the state."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec import structs

from undercroft.engine.events import Tone
from undercroft.engine.table import Table
from undercroft.games.tiny import pools, sheet
from undercroft.games.tiny.asking import NO, YES, consult, reply_to
from undercroft.games.tiny.state import Hero, Tiny, Trial
from undercroft.roleplay import ledger
from undercroft.roleplay.events import Applied, PoolRolled, Struck
from undercroft.roleplay.state import GUIDE, Result

MORTAL = "mortal"
Outcome = Callable[[Table, Tiny, Trial], None]
F = TypeVar("F", bound=Outcome)
OUTCOMES: dict[str, Outcome] = {}
_VERDICTS = {
    "attack": ("Miss", "Hit"),
    "evade": ("Caught", "Evaded"),
    "initiative": ("Goes last", "Goes first"),
    "ammo": ("Ran out", "Has ammo"),
}


def outcome_of(kind: str) -> Callable[[F], F]:
    def register(outcome: F) -> F:
        OUTCOMES[kind] = outcome
        return outcome

    return register


def say(table: Table, words: str, mood: Tone = "plain") -> None:
    table.tell(Applied(words, mood))


def confide(table: Table, words: str, secret: bool = True) -> None:
    table.tell(Applied(words, seats=(GUIDE,) if secret else None))


def request(table: Table, state: Tiny, trial: Trial, question: str = "routine") -> None:
    """For a Test that its actor did not choose, and may like to roll all the same."""
    prompt = (
        f"Roll for {state.figure(trial.actor).name}: {trial.what}." if state.solo else f"Roll: {trial.what}."
    )
    consult(
        table,
        state,
        question,
        trial,
        prompt,
        {YES: f"Roll it: {pools.in_brief(pools.pool_for(state, trial))}"},
    )


@reply_to("routine", "asked")
def _roll_as_requested(table: Table, state: Tiny, trial: Trial, key: str) -> None:
    figure = state.figure(trial.actor)
    if trial.kind == "test" and not (trial.save or figure.up):
        say(table, f"{figure.name} has fallen unconscious since, and cannot try: {trial.what}.")
    else:
        attempt(table, state, trial)


def attempt(table: Table, state: Tiny, trial: Trial) -> None:
    figure, pool = state.figure(trial.actor), pools.pool_for(state, trial)
    if trial.pool is None:
        figure.sway = None
        if not figure.fighting:  # There are no turns to count, so Tests stand in for them.
            wear_off(figure.conditions)
    state.roller = figure.seat if isinstance(figure, Hero) else GUIDE if state.guided else state.roller
    which = [f" (die {at + 1} of {pool.dice})" * (pool.dice > 1) for at in range(pool.dice)]
    faces = tuple(table.roll(6, f"{figure.name}: {trial.what}{each}", "tests") for each in which)
    trial = structs.replace(trial, pool=pool, faces=faces, passed=max(faces) >= pool.needs)
    number, verdict = state.next_number(), verdict_of(state, trial)
    mood: Tone = "good" if trial.passed == isinstance(figure, Hero) else "bad"
    table.tell(
        PoolRolled(
            number, figure.name, trial.what, faces, pool.needs, pool.reasons, pool.chance, verdict, mood
        )
    )
    if state.guided:  # Only a Game Master changes a result afterwards.
        label = f"{figure.name}, {trial.what}"
        ledger.keep(state, Result(number, figure.id, trial.kind, label, faces, (), 0, verdict=verdict))
        state.trials[str(number)] = trial
    ledger.recording(state, number, partial(_offer_luck, table, state, trial, number))


def wear_off(conditions: dict[str, int]) -> None:
    for name, turns in list(conditions.items()):
        if turns == 1:
            del conditions[name]
        elif turns:
            conditions[name] -= 1


def _all_show(state: Tiny, trial: Trial, face: int) -> bool:
    counts = trial.kind == "attack" and trial.faces and pools.all_alike(state, len(trial.faces))
    return bool(counts) and set(trial.faces) == {face}


def is_critical_hit(state: Tiny, trial: Trial) -> bool:
    return trial.passed and trial.mastered and _all_show(state, trial, 6)


def is_critical_miss(state: Tiny, trial: Trial) -> bool:
    return not trial.passed and _all_show(state, trial, 1)


def verdict_of(state: Tiny, trial: Trial) -> str:
    if is_critical_hit(state, trial) or is_critical_miss(state, trial):
        return "Critical hit" if trial.passed else "Critical miss"
    return _VERDICTS.get(trial.kind, ("Failure", "Success"))[trial.passed]


def _offer_luck(table: Table, state: Tiny, trial: Trial, number: int) -> None:
    figure = state.figure(trial.actor)
    if trial.passed or trial.kind == MORTAL or not sheet.may_use(figure, "lucky"):
        return conclude(table, state, trial)
    options = {YES: "Reroll it, with this session's luck", NO: "Let it stand"}
    prompt = f"{figure.name} fails roll #{number} ({trial.what}). Use Lucky?"
    return consult(table, state, "luck", trial, prompt, options, advised=trial.save)


@reply_to("luck")
def _reroll(table: Table, state: Tiny, trial: Trial, key: str) -> None:
    figure = state.figure(trial.actor)
    if key == NO or not sheet.may_use(figure, "lucky"):
        return conclude(table, state, trial)
    figure.spent.append("lucky")
    say(table, f"{figure.name} is Lucky, and rolls again.")
    return attempt(table, state, trial)


def conclude(table: Table, state: Tiny, trial: Trial) -> None:
    OUTCOMES[trial.kind](table, state, trial)


def overturn(table: Table, state: Tiny, number: int) -> None:
    """Takes back all that came of a roll, and applies the opposite result."""
    result, trial = state.results[str(number)], state.trials[str(number)]
    for later in ledger.take_back(state, result):
        table.tell(Struck(later, f"it came of roll #{number}"))
    trial = state.trials[str(number)] = structs.replace(trial, passed=not trial.passed)
    result.verdict = verdict_of(state, trial)
    say(table, f"The {state.name_of(GUIDE)} overturns roll #{number}, {result.label}: {result.verdict}.")
    ledger.recording(state, number, partial(conclude, table, state, trial))
