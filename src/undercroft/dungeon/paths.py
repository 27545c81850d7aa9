"""Shortest ways over squares. The caller says where each square leads; ties go to the first listed."""

from collections.abc import Callable, Container, Iterable

Exits = Callable[[int], Iterable[int]]
Trail = dict[int, int]
"""From each square reached, nearest first, to the square before it. The start maps to itself."""


def spread(
    start: int, exits: Exits, blocked: Container[int], steps: int, stops: Container[int] = ()
) -> Trail:
    """Every square within so many steps. One of the `stops` can be entered, but not left."""
    trail = {start: start}
    rim = [start]
    while rim and steps:
        reached, steps = [], steps - 1
        for square in rim:
            for ahead in exits(square):
                if ahead not in trail and ahead not in blocked:
                    trail[ahead] = square
                    if ahead not in stops:
                        reached.append(ahead)
        rim = reached
    return trail


def route(start: int, exits: Exits, blocked: Container[int], is_goal: Callable[[int], bool]) -> list[int]:
    """The way to the nearest goal other than the start, or an empty list."""
    trail = {start: start}
    queue = [start]
    for square in queue:
        for ahead in exits(square):
            if ahead not in trail and ahead not in blocked:
                trail[ahead] = square
                if is_goal(ahead):
                    return way_to(trail, ahead)
                queue.append(ahead)
    return []


def way_to(trail: Trail, square: int) -> list[int]:
    """The squares stepped on, in order, without the start."""
    way = []
    while trail[square] != square:
        way.append(square)
        square = trail[square]
    way.reverse()
    return way
