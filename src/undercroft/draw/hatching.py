"""The hatching round outer walls: a few ready-made lengths, since drawing each stroke anew is far too slow.

Each is tufts of parallel strokes on a jittered lattice, trimmed where a neighbouring tuft is nearer.
"""

from collections.abc import Callable
from math import cos, hypot, radians, sin

from undercroft.draw.shapes import SQUARE, Path, Shapes
from undercroft.engine.dice import Dice

LENGTHS = 5
_PITCH = 20
_ANGLES = (10, 70, 130)

Spot = tuple[float, float]


def hatching() -> dict[str, Shapes]:
    """A length lies above a wall that runs east from its origin. A corner fills the quarter to its west."""
    band = Path(f"M0 0L0 -24L{SQUARE} -24L{SQUARE} 0Z", "rock")
    stock: dict[str, Shapes] = {
        f"hatch-{seed}": [band, _tufts(seed, lambda x, y: 0 < x < SQUARE)] for seed in range(LENGTHS)
    }
    corner = _tufts(LENGTHS, lambda x, y: x < 0 and hypot(x, y) < 38)
    return stock | {"hatch-corner": [Path("M0 0L-24 0Q-24 -24 0 -24Z", "rock"), corner]}


def _tufts(seed: int, wanted: Callable[[float, float], bool]) -> Path:
    dice = Dice(seed)

    def jitter(size: int) -> float:
        return dice.below(2 * size * 10, "ink") / 10 - size

    lattice = {
        (column, row): (_PITCH * (column + 0.5) + jitter(4), -_PITCH * (row + 0.45) + jitter(4))
        for column in range(-3, 7)
        for row in range(3)
    }
    strokes = []
    for (column, row), spot in lattice.items():
        # The outer row is thinned, which leaves a ragged edge.
        if row < 2 and wanted(*spot) and not (row and dice.below(6, "ink") == 0):
            angle = radians(_ANGLES[(column + 2 * row + seed) % 3] + jitter(14))
            others = [other for other in lattice.values() if other != spot]
            strokes += [_stroke(spot, angle, offset * 4.6, others) for offset in range(-2, 3)]
    return Path("".join(strokes), stroke="hatch", width=1.3)


def _stroke(spot: Spot, angle: float, offset: float, others: list[Spot]) -> str:
    along_x, along_y = cos(angle), sin(angle)
    x, y = spot[0] - along_y * offset, spot[1] + along_x * offset
    start, end = -13.0, 13.0
    for other_x, other_y in others:
        # Keep to this tuft's side of the line half way to the other.
        away_x, away_y = other_x - spot[0], other_y - spot[1]
        room = ((spot[0] + other_x) / 2 - x) * away_x + ((spot[1] + other_y) / 2 - y) * away_y
        rate = along_x * away_x + along_y * away_y
        if rate > 0:
            end = min(end, room / rate)
        elif rate < 0:
            start = max(start, room / rate)
    if end - start < 3:
        return ""
    return "M" + "L".join(f"{x + along_x * far:.1f} {y + along_y * far:.1f}" for far in (start, end))
