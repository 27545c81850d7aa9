"""The numbers behind each chart. Templates draw them."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor

from msgspec import Struct

from undercroft.engine.study import Axis
from undercroft.lab.simulator.results import Figures, Results, VariantResults

SHADES = 8
MOST_CURVES = 10
MOST_CAUSES = 12
MOST_COLUMNS = 10
MOST_DETAILED = 100
WIDTH, HEIGHT = 600, 240


class Grid(Struct, frozen=True):
    """Win rates. One sweep runs across: the second of two, or the widest that fits. The others run down."""

    across: Axis
    down: str
    rows: dict[str, list[VariantResults | None]]

    def whole_row(self, label: str) -> float:
        played = [each for each in self.rows[label] if each]
        return sum(each.wins for each in played) / max(1, sum(each.games for each in played))


class DeathMap(Struct, frozen=True):
    columns: list[str]
    rows: dict[str, list[int]]
    most: int


class Curve(Struct, frozen=True):
    label: str
    points: str
    last: float


class Plot(Struct, frozen=True):
    """Each tick is a place on its axis, and its words."""

    curves: list[Curve]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def shade(share: float) -> int:
    return min(SHADES - 1, int(share * SHADES))


def grid(results: Results) -> Grid | None:
    if len(results.sweeps) < 2:
        return None
    narrow = [axis for axis in results.sweeps if len(axis.values) <= MOST_COLUMNS] or results.sweeps
    across = max(reversed(narrow), key=lambda axis: len(axis.values) * (len(results.sweeps) > 2))
    others = [axis for axis in results.sweeps if axis is not across]
    rows: dict[str, list[VariantResults | None]] = {}
    for variant in results.variants:
        label = ", ".join(axis.naming(variant.swept[axis.name]) for axis in others)
        row = rows.setdefault(label, [None] * len(across.values))
        row[list(across.values).index(variant.swept[across.name])] = variant if variant.games else None
    return Grid(across, ", ".join(axis.label for axis in others), rows)


def ranked(results: Results) -> Sequence[VariantResults]:
    """A few stay in the order asked for. Many are put best first."""
    few = len(results.variants) <= MOST_CURVES
    return results.variants if few else sorted(results.variants, key=lambda each: -each.win_rate)


def death_map(figures: Figures) -> DeathMap:
    """Causes down, and bands of stages across."""
    first, last = min([1, *(each.stage for each in figures.deaths)]), max(1, len(figures.survival) - 1)
    width = ceil((last - first + 1) / MOST_COLUMNS)
    starts = range(first, last + 1, width)
    bands = [(start, min(last, start + width - 1)) for start in starts]
    causes = [cause for cause, _ in figures.killers]
    named = causes if len(causes) <= MOST_CAUSES else causes[: MOST_CAUSES - 1]
    rows = {cause: [0] * len(bands) for cause in named}
    for each in figures.deaths:
        row = rows.setdefault(each.cause if each.cause in named else "all others", [0] * len(bands))
        row[min(len(bands) - 1, (each.stage - first) // width)] += each.count
    columns = [f"{low}\N{EN DASH}{high}" if high > low else str(low) for low, high in bands]
    return DeathMap(columns, rows, max((max(row) for row in rows.values()), default=1))


def survival(results: Results) -> Plot:
    curves = _survivals(results)
    stages = max(1, len(results.survival) - 1)
    lowest = min(min(shares) for shares in curves.values())
    step = 25 if lowest < 0.4 else 10 if lowest < 0.8 else 5
    bottom = min(100 - 2 * step, floor(round(lowest * 100, 6) / step) * step)

    def x(stage: float) -> float:
        return round(WIDTH * stage / stages, 1)

    def y(share: float) -> float:
        return round(HEIGHT * (100 - 100 * share) / (100 - bottom), 1)

    drawn = [
        Curve(label, f"M0 0{''.join(f'H{x(at)}V{y(alive)}' for at, alive in enumerate(shares))}", shares[-1])
        for label, shares in curves.items()
    ]
    every = 1 if stages <= 12 else 5 * ceil(stages / 40)
    return Plot(
        drawn,
        [(x(stage), str(stage)) for stage in range(0, stages + 1, every)],
        [(y(level / 100), f"{level}%") for level in range(bottom, 101, step)],
    )


def _survivals(results: Results) -> dict[str, Sequence[float]]:
    """With too many variants to tell apart, those that share a value of one sweep are taken together."""
    played = [variant for variant in results.variants if variant.heroes]
    if 1 < len(played) <= MOST_CURVES:
        return {variant.label: variant.survival for variant in played}
    axis = next((each for each in results.sweeps if 1 < len(each.values) <= MOST_CURVES), None)
    if axis is None or not played:
        return {"All heroes": results.survival}
    heroes: Counter[str] = Counter()
    alive: dict[str, list[float]] = {}
    for variant in played:
        label = axis.naming(variant.swept[axis.name])
        heroes[label] += variant.heroes
        so_far = alive.get(label, [0.0] * len(variant.survival))
        alive[label] = [
            one + variant.heroes * other for one, other in zip(so_far, variant.survival, strict=True)
        ]
    return {label: [each / heroes[label] for each in counts] for label, counts in alive.items()}
