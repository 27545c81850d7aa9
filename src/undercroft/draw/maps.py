"""Turns a map view into shapes: the ink, which changes seldom, and the figures that stand on it."""

from collections.abc import Sequence
from functools import lru_cache

from undercroft.draw.boards import board_edge, door_number, mat, room_title
from undercroft.draw.figures import figures, places
from undercroft.draw.hatching import LENGTHS
from undercroft.draw.patches import patch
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
    noise,
    rectangle,
)
from undercroft.draw.stock import LITTER, stock
from undercroft.engine.choices import Point
from undercroft.engine.views import MapDoor, MapRoom, MapView, Token

__all__ = [
    "SIDES",
    "bounds",
    "figures",
    "furnishing",
    "hatching_round",
    "ink",
    "outline",
    "places",
    "walls_round",
]

SIDES = {(0, -1): ((0, 0), 0), (1, 0): ((1, 0), 90), (0, 1): ((1, 1), 180), (-1, 0): ((0, 1), 270)}
"""For each side of a square, clockwise: the corner at which its wall starts, and the wall's bearing."""
_FLOORS: dict[str, Paint] = {"current": "lit", "explored": "floor", "unexplored": "rock"}

Wall = tuple[Point, Point]
"""A square, and the way to the side that the wall is on."""


def bounds(view: MapView) -> Box:
    if view.framed:
        return box_round([(1, 1), (view.width, view.height)], SQUARE)
    return box_round([view.focus, *(square for room in view.rooms for square in room.squares)], SQUARE)


def ink(view: MapView) -> list[Shape]:
    """Rock, floors, walls, doors and furniture, in the order in which they are painted."""
    floor = {square for room in view.rooms for square in room.squares}
    furniture = [token for token in view.tokens if token.kind not in ("hero", "foe")]
    taken = {token.square for token in furniture}
    taken |= {square for each in view.patches if each.kind != "growth" for square in each.squares}
    covered = {square for each in view.patches if each.kind == "growth" for square in each.squares}
    rooms = sorted(view.rooms, key=lambda room: room.state == "current")
    gaps = {_wall_of(door) for door in view.doors if door.state == "onward"}
    walls = [tuple(wall for wall in walls_round(tuple(room.squares)) if wall not in gaps) for room in rooms]
    outer = [tuple(wall for wall in own if _beyond(wall) not in floor) for own in walls]
    shapes = mat(view) if view.framed else []
    shapes += [stamp for own in outer for stamp in hatching_round(own)]
    for room in rooms:
        shapes += _floor(room, taken, view.framed)
    shapes += [shape for each in view.patches for shape in patch(each)]
    shapes += [shape for door in view.doors if door.state == "onward" for shape in _door(door)]
    # On a board, a wall between two rooms must still read as a wall from far off.
    shapes += [Path(_wobbly(own), stroke="ink", width=9) for own in walls if view.framed and own]
    if not view.framed:
        shapes += [Path(_wobbly(own), stroke="hatch", width=5) for own in walls]
        shapes += [Path(_wobbly(own), stroke="ink", width=9) for own in outer if own]
    shapes += [
        Path(_wobbly(own), stroke="ink", width=10)
        for own, room in zip(walls, rooms, strict=True)
        if room.state == "current"
    ]
    shapes += [shape for door in view.doors if door.state != "onward" for shape in _door(door, view.framed)]
    if view.framed:
        shapes += [shape for door in view.doors for shape in door_number(door, view, floor)]
        shapes += [shape for room in rooms for shape in room_title(room, taken, covered)]
    return shapes + [furnishing(token) for token in furniture]


def outline(view: MapView) -> list[Shape]:
    """The rooms alone, for a thumbnail."""
    fills: dict[str, Paint] = {"current": "hero", "explored": "rock", "unexplored": "danger"}
    floors = [Path(_squares(room.squares), fills[room.state]) for room in view.rooms]
    walls = "".join(_wobbly(walls_round(tuple(room.squares))) for room in view.rooms)
    return [*floors, Path(walls + (board_edge(view) if view.framed else ""), "none", "ink", 18)]


def _wall_of(door: MapDoor) -> Wall:
    return door.near, (door.far[0] - door.near[0], door.far[1] - door.near[1])


def _beyond(wall: Wall) -> Point:
    (x, y), (across, down) = wall
    return x + across, y + down


def _squares(squares: Sequence[Point]) -> str:
    return "".join(rectangle(x * SQUARE, y * SQUARE, SQUARE, SQUARE) for x, y in squares)


@lru_cache(maxsize=512)
def walls_round(squares: tuple[Point, ...]) -> tuple[Wall, ...]:
    own = set(squares)
    return tuple((square, side) for square in squares for side in SIDES if _beyond((square, side)) not in own)


@lru_cache(maxsize=512)
def hatching_round(walls: tuple[Wall, ...]) -> Shapes:
    lengths, corners = [], []
    for (x, y), (across, down) in walls:
        (right, below), turn = SIDES[across, down]
        start = (x + right) * SQUARE, (y + below) * SQUARE
        lengths.append(Stamp(f"hatch-{noise(x, y, turn) % LENGTHS}", *start, turn))
        if ((x, y), (down, -across)) in walls:
            corners.append(Stamp("hatch-corner", *start, turn))
    return [*corners, *lengths]


@lru_cache(maxsize=1024)
def _wobbly(walls: tuple[Wall, ...]) -> str:
    lines = []
    for (x, y), (across, down) in walls:
        # From the top or left end whichever room it is drawn for, so that both draw the same line.
        left, top, level = (x + (across > 0)) * SQUARE, (y + (down > 0)) * SQUARE, across == 0
        bends = [(along, noise(left, top, along + level) % 7 - 3) for along in (33, 66)] + [(SQUARE, 0)]
        points = [(left + along, top + off) if level else (left + off, top + along) for along, off in bends]
        lines.append(f"M{left} {top}C" + " ".join(f"{px} {py}" for px, py in points))
    return "".join(lines)


def _floor(room: MapRoom, taken: set[Point], framed: bool) -> Shapes:
    shapes: list[Shape] = [Path(_squares(room.squares), _FLOORS[room.state], "grid", 1.5)]
    bare = [square for square in room.squares if square not in taken]
    if bare and room.state != "current" and not framed:
        shapes.append(Label(*centre(bare.pop(len(bare) // 2)), room.label, 36, "quiet", "italic"))
    for x, y in bare:
        if (pick := noise(x, y, 1) % (27 if framed else 9)) < len(LITTER):
            middle_x, middle_y = centre((x, y))
            place = middle_x + noise(x, y, 2) % 40 - 20, middle_y + noise(x, y, 3) % 40 - 20
            shapes.append(Stamp(list(LITTER)[pick], *place, noise(x, y, 4) % 360))
    return shapes


def _door(door: MapDoor, large: bool = False) -> Shapes:
    (near_x, near_y), (far_x, far_y) = centre(door.near), centre(door.far)
    x, y = (near_x + far_x) // 2, (near_y + far_y) // 2
    turn = SIDES[_wall_of(door)[1]][1] if door.state == "onward" else 90 if near_y == far_y else 0
    scale = 1.5 if large and door.state != "arch" else 1
    shapes: list[Shape] = [Stamp(f"door-{door.state}", x, y, turn, scale)]
    if door.state in ("locked", "trapped"):
        shapes.append(Stamp(f"sign-{door.state}", x + (far_x - x) * 0.6, y + (far_y - y) * 0.6, 0, scale))
    if door.secret:
        shapes += [Disc(x, y, 22, "lit", "ink", 3)] if large else []
        shapes.append(Label(x, y, "S", round(20 * scale), face="serif"))
    return shapes


def furnishing(token: Token) -> Shape:
    used_up = token.kind == "scenery" and token.mark == "*"
    return Stamp(
        token.icon if token.icon in stock() else "feature", *centre(token.square), scale=0.6 if used_up else 1
    )
