"""A hint: the best few choices, with what is likely to come of each, and how sure that is."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from undercroft.engine.choices import Choice
from undercroft.engine.game import Game
from undercroft.engine.judge import Measure
from undercroft.engine.text import listing, percent
from undercroft.lab import intervals
from undercroft.lab.advisor.decision import Decision, decision_in
from undercroft.lab.advisor.search import Search
from undercroft.lab.intervals import Interval

SHOWN = 3
FEWEST_FOR_A_VERDICT = 8
HINT_SECONDS = 0.5
RULE_OF_THUMB = "Trials would say little here, so this is the tactician's rule of thumb."


class Estimate(Struct, frozen=True):
    """A mean over the trials, with its 95% interval. A trial that ends in death leaves nothing."""

    name: str
    label: str
    is_chance: bool
    mean: float
    interval: Interval

    @property
    def value(self) -> str:
        return percent(self.mean) if self.is_chance else f"{self.mean:.1f}"

    @property
    def doubt(self) -> str:
        low, high = self.interval
        return f"{int(low * 100)}-{percent(high)}" if self.is_chance else f"±{(high - low) / 2:.1f}"


class Suggestion(Struct, frozen=True):
    """`cost` is how much worse it is than the best, with life and all else counted in the advice's unit."""

    id: str
    label: str
    trials: int = 0
    estimates: Sequence[Estimate] = ()
    cost: float = 0.0
    cost_interval: Interval = (0.0, 0.0)
    verdict: str = ""


class Advice(Struct, frozen=True):
    """`suggestions` has the best first. With no trials it has one, and no estimates."""

    seat: str
    suggestions: list[Suggestion]
    method: str
    unit: str
    spans: list[str]  # What can be auto-played from here: "fight", "dungeon".


def advise(game: Game, seat: str | None = None, *, seed: int = 0, seconds: float = HINT_SECONDS) -> Advice:
    """What the seat should choose now. The game is left as it is, and its own dice play no part."""
    decision = decision_in(game, seat)
    candidates, judge = decision.candidates(), decision.judge
    if candidates is None:
        lead = decision.rule_of_thumb()
        only = len(decision.choices) == 1
        suggestions, method = (
            [Suggestion(lead.id, decision.label(lead))],
            "It is the only choice." if only else RULE_OF_THUMB,
        )
    else:
        search = Search(decision, [each.id for each in candidates], seed)
        search.run(judge.work, seconds, SHOWN)
        suggestions = compared(search, search.ranked()[:SHOWN], candidates)
        method = (
            f"Tried {len(search.trials)} of {len(decision.choices)} choices on "
            "fresh dice, with the tactician playing on "
            f"{judge.horizon}: {suggestions[0].trials} trials of each shown, with 95% ranges."
        )
    return Advice(decision.seat, suggestions, method, judge.unit, decision.spans())


def compared(search: Search, best_first: Sequence[str], choices: Sequence[Choice]) -> list[Suggestion]:
    """Each is measured against the first, seed by seed."""
    decision, best = search.decision, best_first[0]
    labels = {each.id: decision.label(each) for each in choices if each.id in best_first}
    suggestions = []
    for each in best_first:
        trials, losses = search.trials[each], search.gains(best, each)
        estimates = [
            _estimate(measure, [trial.measures[at] for trial in trials])
            for at, measure in enumerate(decision.judge.measures)
        ]
        verdict = _verdict(decision, search, best, each) if each != best else ""
        suggestions.append(
            Suggestion(
                each,
                labels[each],
                len(trials),
                estimates,
                fmean(losses),
                intervals.of_a_mean(losses),
                verdict,
            )
        )
    return suggestions


def _estimate(measure: Measure, values: Sequence[float]) -> Estimate:
    interval = (
        intervals.of_a_share(sum(values), len(values)) if measure.is_chance else intervals.of_a_mean(values)
    )
    return Estimate(measure.name, measure.label, measure.is_chance, fmean(values), interval)


def _verdict(decision: Decision, search: Search, best: str, other: str) -> str:
    """Why the other is worse: each measure on which it clearly falls short, and then all things together."""
    judge, losses = decision.judge, search.gains(best, other)
    low, high = intervals.of_a_mean(losses)
    if len(losses) < FEWEST_FOR_A_VERDICT:
        return "Too few trials to tell."
    if max(-low, high) < judge.trifle / 2:
        return "Just as good, all told."
    if low <= 0:
        return "Too close to call."
    reasons = []
    for at, measure in enumerate(judge.measures):
        pairs = zip(search.trials[best], search.trials[other], strict=False)
        gaps = [one.measures[at] - another.measures[at] for one, another in pairs]
        if intervals.of_a_mean(gaps)[0] > 0 and (gap := fmean(gaps)) >= (
            0.005 if measure.is_chance else 0.05
        ):
            reasons.append(measure.shortfall.format(percent(gap) if measure.is_chance else f"{gap:.1f}"))
    why = listing(reasons) or judge.unmeasured
    return f"Worse: {why}. All told it costs {fmean(losses):.1f} ±{(high - low) / 2:.1f} {judge.unit}."
