"""What a simulation found, as plain data. Its JSON is these fields."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from undercroft.engine.registry import find_rules
from undercroft.engine.study import Axis
from undercroft.lab import intervals
from undercroft.lab.intervals import Interval
from undercroft.lab.simulator.axes import study_type
from undercroft.lab.simulator.job import Job, Skipped
from undercroft.lab.simulator.tally import Tally


class Deaths(Struct, frozen=True):
    stage: int
    cause: str
    count: int


class Usage(Struct, frozen=True):
    kind: str
    name: str
    times: int
    games: int  # Those in which it was used at all.


class Comparison(Struct, frozen=True):
    """Over the seeds that both have played: one's win rate less the first variant's."""

    pairs: int
    only_this: int
    only_first: int
    difference: float
    interval: Interval

    @property
    def is_clear(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]


class Figures(Struct, frozen=True, kw_only=True):
    """A game that was cut off counts among the `games`, and never among the `wins`."""

    games: int
    wins: int
    cut_off: int
    win_rate: float
    interval: Interval
    decisions: int
    endings: dict[str, int]
    heroes: int
    replaced: int  # Heroes who died before the part that counts.
    deaths: list[Deaths]
    survival: list[float]  # The share of heroes alive after each stage, from stage 0.
    uses: list[Usage]

    @property
    def killers(self) -> list[tuple[str, int]]:
        """The deadliest first."""
        causes: Counter[str] = Counter()
        for each in self.deaths:
            causes[each.cause] += each.count
        return sorted(causes.items(), key=lambda pair: (-pair[1], pair[0]))


class VariantResults(Figures, frozen=True, kw_only=True):
    label: str
    swept: dict[str, str]
    bot: str
    against_first: Comparison | None


class Results(Figures, frozen=True, kw_only=True):
    """Its own figures are those of all the variants together."""

    game: str
    title: str
    seed: int
    options: dict[str, str]
    limit: int
    stage: str
    planned: int
    stopped: str  # Why fewer games were played than planned.
    seconds: float
    sweeps: list[Axis]
    variants: list[VariantResults]
    skipped: list[Skipped]


def summed_up(job: Job, tallies: Sequence[Tally], seconds: float, stopped: str) -> Results:
    rules, stages = find_rules(job.game), max(tally.last_stage for tally in tallies)
    variants = [
        VariantResults(
            label=", ".join(axis.naming(variant.swept[axis.name]) for axis in job.axes),
            swept=variant.swept,
            bot=variant.bot,
            against_first=_compared(tally, tallies[0]) if index else None,
            **_figures([tally], stages),
        )
        for index, (variant, tally) in enumerate(zip(job.variants, tallies, strict=True))
    ]
    return Results(
        game=job.game,
        title=rules.title,
        seed=job.seed,
        options=job.options,
        limit=job.limit,
        stage=study_type(rules).stage,
        planned=job.total,
        stopped=stopped,
        seconds=seconds,
        sweeps=job.axes,
        variants=variants,
        skipped=job.skipped,
        **_figures(tallies, stages),
    )


def _figures(tallies: Sequence[Tally], stages: int) -> dict[str, Any]:
    games, wins, whole = sum(t.games for t in tallies), sum(t.wins for t in tallies), sum(tallies, Tally())
    dead_by = [
        sum(count for (at, _), count in whole.deaths.items() if at <= stage) for stage in range(stages + 1)
    ]
    uses = [Usage(*use, times, whole.games_using[use]) for use, times in whole.uses.items()]
    return {
        "games": games,
        "wins": wins,
        "cut_off": whole.cut_off,
        "win_rate": wins / max(1, games),
        "interval": intervals.of_a_share(wins, games),
        "decisions": whole.decisions,
        "endings": dict(sorted(whole.endings.items(), key=lambda pair: (-pair[1], pair[0]))),
        "heroes": whole.heroes,
        "replaced": whole.replaced,
        "deaths": [Deaths(*death, count) for death, count in sorted(whole.deaths.items())],
        "survival": [1 - dead / max(1, whole.heroes) for dead in dead_by],
        "uses": sorted(uses, key=lambda use: (-use.times, use.name, use.kind)),
    }


def _compared(tally: Tally, first: Tally) -> Comparison | None:
    both = tally.played & first.played
    pairs = both.bit_count()
    only_this, only_first = (
        (tally.won & ~first.won & both).bit_count(),
        (first.won & ~tally.won & both).bit_count(),
    )
    if not pairs:
        return None
    interval = intervals.of_a_paired_difference(only_this, only_first, pairs)
    return Comparison(pairs, only_this, only_first, (only_this - only_first) / pairs, interval)
