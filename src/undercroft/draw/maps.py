"""Turns a map view into shapes: the ink, which changes seldom, and the figures that stand on it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from undercroft.draw.hatching import LENGTHS
from undercroft.draw.shapes import (
    SQUARE,
    Box,
    Disc,
    Label,
    Paint,
    Path,
    Shape,
    Shapes,
    Stamp,
    box_round,
    centre,
    rectangle,
)
from undercroft.draw.stock import LITTER, stock
from undercroft.engine.choices import Point
from undercroft.engine.views import MapDoor, MapRoom, MapView, Token

_SIDES = {(0, -1): ((0, 0), 0), (1, 0): ((1, 0), 90), (0, 1): ((1, 1), 180), (-1, 0): ((0, 1), 270)}
"""For each side of a square, clockwise: the corner at which its wall starts, and the wall's bearing."""
_FLOORS: dict[str, Paint] = {"current": "lit", "explored": "floor", "unexplored": "rock"}
_HUDDLES = {
    1: (1.0, [(0, 0)]),
    2: (0.66, [(-21, -17), (21, 17)]),
    4: (0.56, [(-23, -23), (23, 23), (23, -23), (-23, 23)]),
    9: (0.4, [(x, y) for y in (-30, 0, 30) for x in (-30, 0, 30)]),
}
"""For so many figures on one square: their size, and where each stands."""

Wall = tuple[Point, Point]
"""A square, and the way to the side that the wall is on."""


def bounds(view: MapView) -> Box:
    return box_round([view.focus, *(square for room in view.rooms for square in room.squares)], SQUARE)


def ink(view: MapView) -> list[Shape]:
    """Rock, floors, walls, doors and furniture, in the order in which they are painted."""
    floor = {square for room in view.rooms for square in room.squares}
    furniture = [token for token in view.tokens if token.kind not in ("hero", "foe")]
    taken = {token.square for token in furniture}
    rooms = sorted(view.rooms, key=lambda room: room.state == "current")
    walls = [_walls(tuple(room.squares)) for room in rooms]
    outer = [tuple(wall for wall in own if _beyond(wall) not in floor) for own in walls]
    shapes: list[Shape] = [stamp for own in outer for stamp in _hatching(own)]
    for room in rooms:
        shapes += _floor(room, taken)
    shapes += [Path(_wobbly(own), stroke="hatch", width=5) for own in walls]
    shapes += [Path(_wobbly(own), stroke="ink", width=9) for own in outer if own]
    shapes += [
        Path(_wobbly(own), stroke="ink", width=10)
        for own, room in zip(walls, rooms, strict=True)
        if room.state == "current"
    ]
    shapes += [shape for door in view.doors for shape in _door(door)]
    return shapes + [_furniture(token) for token in furniture]


def places(view: MapView) -> Iterator[tuple[Token, float, float, float]]:
    """Where each hero and foe stands, and its size. Those that share a square are smaller, side by side."""
    crowds: dict[Point, list[Token]] = {}
    for token in view.tokens:
        if token.kind in ("hero", "foe"):
            crowds.setdefault(token.square, []).append(token)
    for square, crowd in crowds.items():
        scale, offsets = _HUDDLES[next((most for most in _HUDDLES if len(crowd) <= most), 9)]
        x, y = centre(square)
        for index, token in enumerate(crowd):
            across, down = offsets[index % len(offsets)]
            yield token, x + across, y + down, scale


def figures(view: MapView) -> list[tuple[Token, Shapes]]:
    return [(token, _figure(token, x, y, scale)) for token, x, y, scale in places(view)]


def whole_map(view: MapView) -> list[Shape]:
    return [*ink(view), *(shape for _, shapes in figures(view) for shape in shapes)]


def outline(view: MapView) -> list[Shape]:
    """The rooms alone, for a thumbnail."""
    fills: dict[str, Paint] = {"current": "hero", "explored": "rock", "unexplored": "danger"}
    floors = [Path(_squares(room.squares), fills[room.state]) for room in view.rooms]
    return [
        *floors,
        Path("".join(_wobbly(_walls(tuple(room.squares))) for room in view.rooms), "none", "ink", 18),
    ]


def _noise(x: int, y: int, salt: int = 0) -> int:
    """The same for the same place, so that the ink never shifts."""
    return ((x * 73856093 ^ y * 19349663 ^ salt * 83492791) * 2654435761 >> 11) % 9973


def _beyond(wall: Wall) -> Point:
    (x, y), (across, down) = wall
    return x + across, y + down


def _squares(squares: Sequence[Point]) -> str:
    return "".join(rectangle(x * SQUARE, y * SQUARE, SQUARE, SQUARE) for x, y in squares)


@lru_cache(maxsize=512)
def _walls(squares: tuple[Point, ...]) -> tuple[Wall, ...]:
    return tuple(
        (square, side) for square in squares for side in _SIDES if _beyond((square, side)) not in squares
    )


@lru_cache(maxsize=512)
def _hatching(walls: tuple[Wall, ...]) -> Shapes:
    lengths, corners = [], []
    for (x, y), (across, down) in walls:
        (right, below), turn = _SIDES[across, down]
        start = (x + right) * SQUARE, (y + below) * SQUARE
        lengths.append(Stamp(f"hatch-{_noise(x, y, turn) % LENGTHS}", *start, turn))
        if ((x, y), (down, -across)) in walls:
            corners.append(Stamp("hatch-corner", *start, turn))
    return [*corners, *lengths]


@lru_cache(maxsize=1024)
def _wobbly(walls: tuple[Wall, ...]) -> str:
    lines = []
    for (x, y), (across, down) in walls:
        # From the top or left end whichever room it is drawn for, so that both draw the same line.
        left, top, level = (x + (across > 0)) * SQUARE, (y + (down > 0)) * SQUARE, across == 0
        bends = [(along, _noise(left, top, along + level) % 7 - 3) for along in (33, 66)] + [(SQUARE, 0)]
        points = [(left + along, top + off) if level else (left + off, top + along) for along, off in bends]
        lines.append(f"M{left} {top}C" + " ".join(f"{px} {py}" for px, py in points))
    return "".join(lines)


def _floor(room: MapRoom, taken: set[Point]) -> Shapes:
    shapes: list[Shape] = [Path(_squares(room.squares), _FLOORS[room.state], "grid", 1.5)]
    bare = [square for square in room.squares if square not in taken]
    if bare and room.state != "current":
        shapes.append(Label(*centre(bare.pop(len(bare) // 2)), room.label, 36, "quiet", "italic"))
    for x, y in bare:
        if (pick := _noise(x, y, 1) % 9) < len(LITTER):
            middle_x, middle_y = centre((x, y))
            place = middle_x + _noise(x, y, 2) % 40 - 20, middle_y + _noise(x, y, 3) % 40 - 20
            shapes.append(Stamp(list(LITTER)[pick], *place, _noise(x, y, 4) % 360))
    return shapes


def _door(door: MapDoor) -> Shapes:
    (near_x, near_y), (far_x, far_y) = centre(door.near), centre(door.far)
    x, y = (near_x + far_x) // 2, (near_y + far_y) // 2
    shapes: list[Shape] = [Stamp(f"door-{door.state}", x, y, 90 if near_y == far_y else 0)]
    if door.state in ("locked", "trapped"):
        shapes.append(Stamp(f"sign-{door.state}", x + (far_x - x) * 0.6, y + (far_y - y) * 0.6))
    if door.secret:
        shapes.append(Label(x, y, "S", 20, face="serif"))
    return shapes


def _furniture(token: Token) -> Shape:
    used_up = token.kind == "scenery" and token.mark == "*"
    return Stamp(
        token.icon if token.icon in stock() else "feature", *centre(token.square), scale=0.6 if used_up else 1
    )


def _figure(token: Token, x: float, y: float, scale: float) -> Shapes:
    known, paint = token.icon in stock(), "hero" if token.kind == "hero" else "danger"
    shapes: list[Shape] = [Stamp(token.icon if known else f"blank-{paint}", x, y, scale=scale)]
    if not known:
        shapes.append(Label(x, y, token.mark, round(40 * scale), "cream", "serif"))
    elif token.kind == "foe" and token.mark.isupper():
        size = max(scale, 0.75)
        corner = x - 28 * scale, y - 28 * scale
        shapes += [
            Disc(*corner, 12 * size, "hatch", "cream", 1.5),
            Label(*corner, token.mark, round(16 * size), "cream"),
        ]
    if token.health:
        now, most = token.health
        left, top, width = x - 25 * scale, y + 35 * scale, 50 * scale
        shapes.append(Path(rectangle(left, top, width, 9 * scale), "cream", "ink", 2 * scale))
        shapes.append(Path(rectangle(left, top, round(width * now / most, 1), 9 * scale), "danger", "ink", 1))
    return shapes
