"""Tries every candidate on the same seeds, and gives up on the poor ones as it goes."""

import time
from collections.abc import Sequence
from math import inf

from undercroft.engine.dice import derive
from undercroft.lab.advisor.decision import Decision, Trial
from undercroft.lab.intervals import mean_and_error

MOST_CANDIDATES = 12
FEWEST_TRIALS, MOST_TRIALS = 2, 400
CAUTION = 1.5
"""The standard errors by which a choice must beat the rule of thumb. Of many, one will look good by luck."""
_REVIEW_EVERY = 8


class Search:
    """The first candidate is the lead: the others are measured against it, and it is never dropped."""

    def __init__(self, decision: Decision, candidates: Sequence[str], seed: int) -> None:
        self.decision, self.seed, self.lead = decision, seed, candidates[0]
        self.trials: dict[str, list[Trial]] = {each: [] for each in candidates[:MOST_CANDIDATES]}
        self.standing = list(self.trials)
        self.steps = 0

    def run(self, work: int, seconds: float = inf, finalists: int = 1) -> None:
        """It stops by work done, so that any machine gives the same answer, unless time runs out first."""
        started, halvings = time.perf_counter(), 0
        for rounds in range(1, MOST_TRIALS + 1):
            for each in self.standing:
                self.try_until(each, rounds)
            spent = max(self.steps / work, (time.perf_counter() - started) / max(seconds, 1e-9))
            if rounds < FEWEST_TRIALS:
                continue
            if spent * (1 + 1 / (2 * rounds)) >= 1:
                return
            if spent >= (halvings + 1) / 4:
                halvings += 1
                self._keep(max(finalists, 3, (len(self.standing) + 1) // 2))
            elif rounds % _REVIEW_EVERY == 0:
                self._keep(max(finalists, 1 + sum(map(self._is_hopeful, self.standing))))
            if len(self.standing) == 1 and finalists == 1:
                return

    def try_until(self, candidate: str, count: int) -> list[Trial]:
        trials = self.trials[candidate]
        while len(trials) < count:
            trials.append(self.decision.trial(candidate, derive(self.seed, f"trial/{len(trials)}")))
            self.steps += trials[-1].steps
        return trials

    def gains(self, candidate: str, over: str) -> list[float]:
        """Seed by seed, how much better it turned out."""
        pairs = zip(self.trials[candidate], self.trials[over], strict=False)
        return [one.worth - other.worth for one, other in pairs]

    def ranked(self) -> list[str]:
        """Those still standing, best first. The lead keeps its place unless another is clearly better."""
        best = max(self.standing, key=lambda each: self._bound(each, -CAUTION))
        return sorted(self.standing, key=lambda each: (each != best, -self._bound(each, 0)))

    def _bound(self, candidate: str, errors: float) -> float:
        mean, error = mean_and_error(self.gains(candidate, self.lead))
        return mean + errors * error

    def _is_hopeful(self, candidate: str) -> bool:
        return self._bound(candidate, 1) > self.decision.judge.trifle

    def _keep(self, count: int) -> None:
        by_hope = sorted(self.standing, key=lambda each: (each != self.lead, -self._bound(each, 0.5)))
        self.standing = [each for each in self.standing if each in by_hope[:count]]
