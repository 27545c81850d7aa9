"""Unbuilt ground as one big integer, a bit for each square, so that a flood fill is a few shifts."""

from collections.abc import Iterable
from functools import cache, lru_cache

from undercroft.dungeon.plan import Plan
from undercroft.dungeon.squares import STRIDE

Ground = int


def mask(squares: Iterable[int]) -> Ground:
    bits = 0
    for square in squares:
        bits |= 1 << square
    return bits


known_mask = lru_cache(maxsize=2048)(mask)
"""For the tuples that a plan keeps, which are asked about again and again."""


def holds(ground: Ground, square: int) -> bool:
    return bool(ground >> square & 1)


def free_ground(plan: Plan) -> Ground:
    """The squares that are in no room, and that no door has claimed."""
    taken = plan.floor
    for door in plan.doors.values():
        if door.claim:
            taken |= known_mask(door.claim)
    return whole_grid(plan.width, plan.height) & ~taken


def space_from(ground: Ground, squares: Iterable[int], enough: int) -> int:
    """How many squares these and the ground that joins them make, counting no further than `enough`."""
    reached, before = mask(squares), 0
    reached |= reached << 1 & ground
    # Two steps at once, north and west, are cheaper than a further count.
    tall, wide = ground & ground >> STRIDE, ground & ground >> 1
    while reached != before:
        before = reached
        reached |= (reached << STRIDE | reached >> STRIDE) & ground
        reached |= reached >> 2 * STRIDE & tall
        reached |= reached >> 1 & ground
        reached |= reached >> 2 & wide
        reached |= (
            ground + (reached & ground) ^ ground
        ) & ground  # The carry runs along each row, eastwards.
        if reached.bit_count() >= enough:
            return enough
    return min(enough, reached.bit_count())


@cache
def rectangle(width: int, height: int) -> Ground:
    """A rectangle whose north-west corner is square 0."""
    return sum((1 << width) - 1 << row * STRIDE for row in range(height))


@cache
def whole_grid(width: int, height: int) -> Ground:
    return rectangle(width, height) << STRIDE + 1
