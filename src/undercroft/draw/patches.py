"""Ground of a special kind, and things that lie over several squares."""

from collections.abc import Sequence
from math import cos, radians, sin

from undercroft.draw.shapes import SQUARE, Disc, Path, Shape, Shapes, Stamp, box_round, centre, noise
from undercroft.engine.choices import Point
from undercroft.engine.views import Patch

_BRINK = 25  # The length of each piece of a pit's ragged edge.


def patch(ground: Patch) -> Shapes:
    if not ground.squares:
        return []
    if ground.kind == "pit":
        return _pit(ground.squares)
    if ground.kind == "circle":
        return _circle(ground.squares)
    turns = 1 if ground.kind == "barrier" else 4
    return [Stamp(ground.kind, *centre(square), noise(*square, 5) % turns * 90) for square in ground.squares]


def _pit(squares: Sequence[Point]) -> Shapes:
    """A rift along the longer way of its squares' rectangle, with cracks running down into it."""
    left, top, width, height = box_round(squares, 0)
    level = width >= height
    length, span = (width, height) if level else (height, width)

    def line(points: list[tuple[int, int]]) -> str:
        placed = [
            (left + along, top + over) if level else (left + over, top + along) for along, over in points
        ]
        return "M" + "L".join(f"{x} {y}" for x, y in placed)

    steps = range(0, length + 1, _BRINK)
    near = [(along, noise(left + along, top, 6) % 22) for along in steps]
    far = [(along, span - noise(left + along, top, 7) % 22) for along in steps]
    cracks = [
        line(
            [
                (along, over),
                (along + noise(along, top, 8) % 9 - 4, over + way * (18 + noise(along, over) % 40)),
            ]
        )
        for brink, way in ((near, 1), (far, -1))
        for along, over in brink[1:-1]
    ]
    return [Path(line(near + far[::-1]) + "Z", "void", "ink", 4), Path("".join(cracks), "none", "quiet", 3)]


def _circle(squares: Sequence[Point]) -> list[Shape]:
    left, top, width, height = box_round(squares, 0)
    x, y, radius = left + width / 2, top + height / 2, min(width, height) / 2 - SQUARE / 12
    inner = radius * 0.8
    tips = [radians(144 * tip) for tip in range(5)]
    star = "L".join(f"{x + inner * sin(tip):.0f} {y - inner * cos(tip):.0f}" for tip in tips)
    return [
        Disc(x, y, radius, "reach", "ink", 4),
        Disc(x, y, inner, "none", "ink", 2),
        Path(f"M{star}Z", "none", "ink", 2),
    ]
