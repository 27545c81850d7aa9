"""The generator's geometry. Ground is one big integer with a bit for each square, so a fit is one `&`."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from undercroft.dungeon.ground import Ground, known_mask, rectangle, whole_grid
from undercroft.dungeon.squares import EAST, NORTH, SOUTH, STEPS, STRIDE, WEST, point
from undercroft.games.frostgrave.board import Board

LEAST_ROOM = 3
"""The side of the smallest room, and so of the ground that is kept behind every door."""
RIGHT_OF = {NORTH: EAST, EAST: SOUTH, SOUTH: WEST, WEST: NORTH}
_OFF_THE_BOARD: Ground = 1


class Frame(NamedTuple):
    """A place as seen from the way in: so many squares `ahead`, and so many to one hand, `aside`."""

    origin: int
    ahead: int
    aside: int

    def at(self, along: int, across: int) -> int:
        return self.origin + along * self.ahead + across * self.aside

    def block(self, along: int, across: int, depth: int, width: int) -> Ground:
        """A rectangle, from its nearest corner."""
        origin, ahead, aside = self
        offset, shape = _oriented(ahead, aside, depth, width)
        corner = origin + along * ahead + across * aside + offset
        return shape << corner if corner >= 0 else _OFF_THE_BOARD


def facing(origin: int, ahead: int) -> Frame:
    return Frame(origin, ahead, RIGHT_OF[ahead])


@cache
def _oriented(ahead: int, aside: int, depth: int, width: int) -> tuple[int, Ground]:
    """The way from a block's nearest corner to its north-west one, and its shape from there."""
    offset = min(0, (depth - 1) * ahead) + min(0, (width - 1) * aside)
    return offset, rectangle(depth, width) if abs(ahead) == 1 else rectangle(width, depth)


def whole_board(size: int) -> Ground:
    return whole_grid(size, size)


def floor_of(board: Board) -> Ground:
    floor = 0
    for area in board.areas:
        floor |= known_mask(area.squares)
    return floor


def free_ground(board: Board, floor: Ground = 0) -> Ground:
    """Dead space that no door has claimed. Giving its floor saves working that out again."""
    taken = floor or floor_of(board)
    for door in board.doors:
        if door.claim:
            taken |= known_mask(door.claim)
    return whole_board(board.size) & ~taken


def fits(shape: Ground, ground: Ground) -> bool:
    return shape & ground == shape


def beside(shape: Ground) -> Ground:
    """The squares that share a side with it."""
    return (shape << 1 | shape >> 1 | shape << STRIDE | shape >> STRIDE) & ~shape


def with_margin(shape: Ground) -> Ground:
    """It, and an inch all round."""
    wider = shape | shape << 1 | shape >> 1
    return wider | wider << STRIDE | wider >> STRIDE


def inland(ground: Ground) -> Ground:
    """The squares that have ground all round them."""
    narrower = ground & ground << 1 & ground >> 1
    return narrower & narrower << STRIDE & narrower >> STRIDE


def squares_of(shape: Ground) -> tuple[int, ...]:
    """In reading order."""
    squares, passed = [], 0
    while shape:
        gap = (shape & -shape).bit_length()
        passed += gap
        squares.append(passed - 1)
        shape >>= gap
    return tuple(squares)


def room_behind(ground: Ground, far: int, ahead: int, side: int = LEAST_ROOM) -> Ground:
    """A square block of free ground behind a door, as nearly centred on it as may be; or 0."""
    if far > 0 and ground >> far & 1:
        frame = facing(far, ahead)
        for across in (-(side // 2), 1 - side // 2, -1 - side // 2):
            if fits(block := frame.block(0, across, side, side), ground):
                return block
    return 0


def walls_of(squares: Iterable[int], shape: Ground) -> list[tuple[int, int]]:
    """Each wall of a shape that one of these squares has: the square inside, and the one outside."""
    return [(near, near + step) for near in squares for step in STEPS if not shape >> near + step & 1]


@lru_cache(maxsize=64)
def bounds(squares: tuple[int, ...]) -> tuple[int, int, int, int]:
    """The first and last columns and rows: west, north, east, south."""
    columns, rows = zip(*map(point, squares), strict=True)
    return min(columns), min(rows), max(columns), max(rows)


def apart(one: int, other: int) -> int:
    """The square of the straight distance, which is enough to compare by."""
    return (one % STRIDE - other % STRIDE) ** 2 + (one // STRIDE - other // STRIDE) ** 2
