"""A whole dungeon as shapes. Nearly all are stamps, which every writer draws once and then repeats."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import hypot

from msgspec import structs

from undercroft.draw.export.copies import floor_of, is_hidden, on_board
from undercroft.draw.export.walls import Edge, all_edges, edge_between
from undercroft.draw.figures import figures
from undercroft.draw.maps import SIDES, furnishing, hatching_round, walls_round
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
    centre,
    noise,
    rectangle,
)
from undercroft.draw.stock import LITTER, stock
from undercroft.engine.choices import Point
from undercroft.engine.views import MapDoor, MapRoom, MapView

PAPER: Paint = "floor"
WALL_WIDTH = 11
_WOBBLES = ((2, -2), (-2, 1), (1, 3), (-3, -1), (0, 2))
_DOOR_SCALE = 1.5  # From post to post is then a square's side, as a tabletop's door is.


@cache
def pictures() -> dict[str, Shapes]:
    square = rectangle(0, 0, SQUARE, SQUARE)
    walls: dict[str, Shapes] = {
        f"wall-{index}": [Path(f"M0 0C33 {first} 66 {second} {SQUARE} 0", stroke="ink", width=WALL_WIDTH)]
        for index, (first, second) in enumerate(_WOBBLES)
    }
    return {
        **stock(),
        **walls,
        "square": [Path(square, "lit", "grid", 3)],
        "square-unexplored": [Path(square, "mat", "grid", 3)],
        "way-in": [Path("M0 -24L22 4L8 4L8 24L-8 24L-8 4L-22 4Z", "ink")],
        "board-edge": [Path("M25 0L75 0", stroke="quiet", width=4)],
        "door-arch": [Path(rectangle(-52, -14, 16, 28) + rectangle(36, -14, 16, 28), "ink")],
        "door-onward": [
            Path("M-40 0L40 0", stroke="quiet", width=4, dash=11),
            Path("M-16 -16L0 -34L16 -16", stroke="quiet", width=6),
        ],
        "door-secret": [
            Disc(0, 0, 27, "gold", "ink", 4),
            Path("M10 -10C4 -20 -12 -16 -10 -6C-8 1 8 -1 10 6C12 16 -4 20 -10 10", stroke="ink", width=5),
        ],
    }


def pictures_in(shapes: Shapes) -> dict[str, Shapes]:
    """Only those that are used: even an unused one's name could tell of a trap."""
    used: dict[str, Shapes] = {}
    for name in sorted({shape.name for shape in shapes if isinstance(shape, Stamp)}):
        used |= {name: pictures()[name], **pictures_in(pictures()[name])}
    return used


def extent(view: MapView) -> Box:
    """With a margin of one square, so that a square's number times its width is its place in the picture."""
    return 0, 0, (view.width + 2) * SQUARE, (view.height + 2) * SQUARE


def inked(view: MapView, with_figures: bool = True) -> list[Shape]:
    floor = floor_of(view.rooms)
    things = [token for token in view.tokens if token.kind not in ("hero", "foe")]
    furnished = {token.square for token in things}
    furnished |= {square for each in view.patches if each.kind != "growth" for square in each.squares}
    standing = structs.replace(view, framed=False, tokens=view.tokens if with_figures else ())
    taken = furnished | {token.square for token in standing.tokens}
    openings = {edge_between(door.near, door.far) for door in view.doors if _is_opening(door)}
    return [
        *_board_edge(view),
        *_rock(view, floor),
        *(stamp for room in view.rooms for stamp in _floor(room, furnished)),
        *(shape for each in view.patches for shape in patch(each)),
        *map(wall, sorted(all_edges(view) - openings)),
        *(shape for door in view.doors for shape in _door(door)),
        *_arrows(view),
        *map(furnishing, things),
        *(shape for _, shapes in figures(standing) for shape in shapes),
        *(shape for room in view.rooms if room.label for shape in _number(room, taken, view)),
    ]


def wall(edge: Edge) -> Stamp:
    (x, y), (end_x, _) = edge
    turn = 90 * (x == end_x)
    return Stamp(f"wall-{noise(x, y, turn) % len(_WOBBLES)}", x * SQUARE, y * SQUARE, turn)


def ways_in(view: MapView) -> list[tuple[Point, Point]]:
    """The square outside each, and the square inside."""
    floor = floor_of(view.rooms)
    return [
        (outside, inside)
        for door in view.doors
        for outside, inside in ((door.near, door.far), (door.far, door.near))
        if (not on_board(view, outside) if view.framed else door.state == "arch" and outside not in floor)
    ]


def _arrows(view: MapView) -> Iterator[Stamp]:
    for outside, inside in ways_in(view):
        yield Stamp("way-in", *centre(outside), SIDES[inside[0] - outside[0], inside[1] - outside[1]][1])


def _is_opening(door: MapDoor) -> bool:
    return door.state != "blind" and not is_hidden(door)


def _board_edge(view: MapView) -> Iterator[Stamp]:
    if view.framed:
        for x in range(1, view.width + 1):
            yield from (Stamp("board-edge", x * SQUARE, y * SQUARE) for y in (1, view.height + 1))
        for y in range(1, view.height + 1):
            yield from (Stamp("board-edge", x * SQUARE, y * SQUARE, 90) for x in (1, view.width + 1))


def _rock(view: MapView, floor: set[Point]) -> Iterator[Shape]:
    """It parts at a doorway, so that the ways in and on stand out."""
    ways = {
        ends
        for door in view.doors
        if _is_opening(door)
        for ends in ((door.near, door.far), (door.far, door.near))
    }
    for room in view.rooms:
        yield from hatching_round(
            tuple(
                ((x, y), (across, down))
                for (x, y), (across, down) in walls_round(tuple(room.squares))
                if (beyond := (x + across, y + down)) not in floor and ((x, y), beyond) not in ways
            )
        )


def _floor(room: MapRoom, furnished: set[Point]) -> Iterator[Stamp]:
    name = "square-unexplored" if room.state == "unexplored" else "square"
    yield from (Stamp(name, x * SQUARE, y * SQUARE) for x, y in room.squares)
    for x, y in room.squares:
        if (x, y) not in furnished and (pick := noise(x, y, 1) % 19) < len(LITTER):
            middle_x, middle_y = centre((x, y))
            place = middle_x + noise(x, y, 2) % 40 - 20, middle_y + noise(x, y, 3) % 40 - 20
            yield Stamp(list(LITTER)[pick], *place, noise(x, y, 4) % 8 * 45)


def _door(door: MapDoor) -> Iterator[Stamp]:
    (near_x, near_y), (far_x, far_y) = centre(door.near), centre(door.far)
    x, y = (near_x + far_x) // 2, (near_y + far_y) // 2
    turn = SIDES[door.far[0] - door.near[0], door.far[1] - door.near[1]][1]
    if not is_hidden(door):
        scale = 1 if door.state in ("arch", "onward") else _DOOR_SCALE
        yield Stamp(f"door-{door.state}", x, y, turn if door.state == "onward" else turn % 180, scale)
    if door.secret:
        yield Stamp("door-secret", x, y)
    elif door.state in ("locked", "trapped"):
        yield Stamp(f"sign-{door.state}", x, y, 0, 1.4)


def _number(room: MapRoom, taken: set[Point], view: MapView) -> Shapes:
    """On a clear, open square near the middle; in a full room, on a corner of one. A board's are larger."""
    middle_x, middle_y = (sum(axis) / len(room.squares) for axis in zip(*room.squares, strict=True))
    cramped = Counter(square for square, _ in walls_round(tuple(room.squares)))
    cramped.update(square for door in view.doors for square in (door.near, door.far))
    square = min(
        room.squares,
        key=lambda at: (at in taken, 2 * cramped[at] + hypot(at[0] - middle_x, at[1] - middle_y)),
    )
    x, y = centre(square)
    radius = max(46, view.width * 5 // 4) if view.framed else 35
    if square in taken:
        x, y, radius = x - 22, y - 22, 26
    size = round(radius * (1.2 if len(room.label) < 3 else 0.9))
    return [Disc(x, y, radius, "cream", "ink", 3), Label(x, y, room.label, size, face="bold")]
