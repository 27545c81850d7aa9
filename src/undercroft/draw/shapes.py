"""The few shapes that every picture is made of. A square of the map is 100 units wide."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

SQUARE = 100

Paint = Literal[
    "ink",
    "hatch",
    "quiet",
    "rock",
    "mat",
    "floor",
    "lit",
    "grid",
    "wood",
    "cream",
    "danger",
    "hero",
    "rival",
    "reach",
    "gold",
    "moss",
    "void",
    "tint",
    "none",
]
"""`tint` is a fill in a stock picture, and stands for whichever paint its stamp names."""
PALETTE: dict[Paint, str] = {
    "ink": "#2A211B",
    "hatch": "#4A3C30",
    "quiet": "#6E5B45",
    "rock": "#D9C79F",
    "mat": "#D9C79F",
    "floor": "#F0E6CE",
    "lit": "#FFFAEC",
    "grid": "#DDD0B0",
    "wood": "#D8B97E",
    "cream": "#FFF8E6",
    "danger": "#9E2420",
    "hero": "#17636F",
    "rival": "#62379B",
    "reach": "#C6DFD9",
    "gold": "#EDB32F",
    "moss": "#B3BD72",
    "void": "#1B1511",
    "none": "none",
}
Face = Literal["serif", "italic", "sans", "plain", "bold"]
BASELINE = 0.34
"""How far text sits below its point, as a share of its size."""


class Path(Struct, frozen=True):
    """`d` is SVG path data, using only M, L, Q, C and Z."""

    d: str
    fill: Paint = "none"
    stroke: Paint = "none"
    width: float = 0
    dash: int = 0


class Disc(Struct, frozen=True):
    x: float
    y: float
    radius: float
    fill: Paint = "none"
    stroke: Paint = "none"
    width: float = 0


class Label(Struct, frozen=True):
    """Text, centred on a point or starting at it. `plain` and `bold` can be measured: see `fonts`."""

    x: float
    y: float
    text: str
    size: float
    fill: Paint = "ink"
    face: Face = "sans"
    anchor: Literal["middle", "start"] = "middle"
    length: float = 0  # As measured. An SVG keeps to it whichever font the reader has.


class Stamp(Struct, frozen=True):
    """A picture from the stock, placed by its origin. It is drawn once, however often it is used."""

    name: str
    x: float
    y: float
    turn: int = 0
    scale: float = 1
    tint: Paint = "none"


Shape = Path | Disc | Label | Stamp
Shapes = Sequence[Shape]
Box = tuple[int, int, int, int]
"""Left, top, width and height."""


def centre(square: tuple[int, int]) -> tuple[int, int]:
    return square[0] * SQUARE + SQUARE // 2, square[1] * SQUARE + SQUARE // 2


def noise(x: int, y: int, salt: int = 0) -> int:
    """The same for the same place, so that the ink never shifts."""
    return ((x * 73856093 ^ y * 19349663 ^ salt * 83492791) * 2654435761 >> 11) % 9973


def rectangle(left: float, top: float, width: float, height: float) -> str:
    right, bottom = left + width, top + height
    return f"M{left:g} {top:g}L{right:g} {top:g}L{right:g} {bottom:g}L{left:g} {bottom:g}Z"


def box_round(squares: Sequence[tuple[int, int]], margin: int) -> Box:
    xs, ys = zip(*squares, strict=True)
    width, height = (max(xs) + 1 - min(xs)) * SQUARE, (max(ys) + 1 - min(ys)) * SQUARE
    return min(xs) * SQUARE - margin, min(ys) * SQUARE - margin, width + 2 * margin, height + 2 * margin
