"""Grows irregular rooms on free ground, and finds the walls that can take a door."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations

from undercroft.dungeon.ground import Ground, mask
from undercroft.dungeon.squares import STEPS, STRIDE, distance

Draw = Callable[[int], int]
"""Gives a number from 0 to one less than its argument."""


_FREE_STEPS = {
    mask(STRIDE + step for step in steps): steps
    for number in range(5)
    for steps in combinations(STEPS, number)
}
"""From the ground round a square, shifted so that the square is bit `STRIDE`, to the ways that are free."""
_CROSS = max(_FREE_STEPS)


def next_squares(ground: Ground, room: Sequence[int], size: int) -> list[int]:
    """Where a room may grow, with a square listed once for each side that touches the room.

    A room is entered at its first square, and must end up deep: with a square two or more steps from there.
    """
    ground &= ~mask(room)
    rim = _rim(ground, room)
    return rim if _is_deep(room) else _keeping_deep(ground, room, size, rim)


def grow(ground: Ground, start: Sequence[int], size: int, draw: Draw) -> list[int]:
    """Grow a room at random to its size, or until the ground runs out. Compact shapes are the likeliest."""
    room, ground = list(start), ground & ~mask(start)
    rim, deep = _rim(ground, room), _is_deep(room)
    while len(room) < size and (options := rim if deep else _keeping_deep(ground, room, size, rim)):
        one, other = divmod(draw(len(options) ** 2), len(options))
        # Of two, the one with less open ground round it: rooms hug each other and leave few pockets.
        square, rival = options[one], options[other]
        steps = _FREE_STEPS[ground >> square - STRIDE & _CROSS]
        if len(fewer := _FREE_STEPS[ground >> rival - STRIDE & _CROSS]) < len(steps):
            square, steps = rival, fewer
        room.append(square)
        ground ^= 1 << square
        while square in rim:
            rim.remove(square)
        for step in steps:
            rim.append(square + step)
        deep = deep or square - room[0] not in STEPS
    return room


def outer_walls(ground: Ground, room: Sequence[int]) -> list[tuple[int, int]]:
    """Each wall with free ground behind it, as the square inside and the square outside."""
    return [
        (square, square + step)
        for square in room
        for step in _FREE_STEPS[ground >> square - STRIDE & _CROSS]
        if square + step not in room
    ]


def stake_claim(ground: Ground, entry: int, size: int, step: int) -> tuple[int, ...]:
    """Ground for a small, deep room behind a door that faces along `step`, or nothing if none fits."""
    corner = entry - size * (STRIDE + 1)
    nearby = ground >> corner if corner >= 0 else ground << -corner
    for offsets, bits in _deep_shapes(size, step):
        if nearby & bits == bits:
            return tuple([entry + offset for offset in offsets])
    return ()


@cache
def _deep_shapes(size: int, step: int) -> list[tuple[tuple[int, ...], Ground]]:
    """Every such room, most compact first: its offsets from the entry, and their mask from a corner."""
    middle = size * (STRIDE + 1)
    shapes: dict[frozenset[int], tuple[int, ...]] = {frozenset([middle]): (middle,)}
    for _ in range(size - 1):
        grown = [(*shape, square + way) for shape in shapes.values() for square in shape for way in STEPS]
        shapes = {frozenset(shape): shape for shape in grown if shape[-1] not in shape[:-1]}
    deep = sorted(filter(_is_deep, shapes.values()), key=lambda s: sum(distance(q, middle + step) for q in s))
    return [(tuple(square - middle for square in shape), mask(shape)) for shape in deep]


def _rim(ground: Ground, room: Sequence[int]) -> list[int]:
    return [square + step for square in room for step in _FREE_STEPS[ground >> square - STRIDE & _CROSS]]


def _is_deep(room: Sequence[int]) -> bool:
    return len(room) > 1 and any(square - room[0] not in STEPS for square in room[1:])


def _keeping_deep(ground: Ground, room: Sequence[int], size: int, rim: list[int]) -> list[int]:
    """Of the rim of a room that is not yet deep, the squares that still let it become so."""
    if size - len(room) > 2:
        return rim
    far = [square for square in rim if square - room[0] not in STEPS]
    if size - len(room) == 1:
        return far
    return rim if far else [square for square in rim if ground >> square - STRIDE & _CROSS]
