"""Grows irregular rooms on free ground, and finds the walls that can take a door."""

from collections.abc import Callable, Sequence

from undercroft.dungeon.ground import Ground, holds
from undercroft.dungeon.squares import STEPS, distance

Draw = Callable[[int], int]
"""Gives a number from 0 to one less than its argument."""


def next_squares(ground: Ground, room: Sequence[int], size: int) -> list[int]:
    """Where a room may grow, with a square listed once for each side that touches the room.

    A room is entered at its first square, and must end up deep: with a square two or more steps from there.
    """
    rim = _rim(ground, room)
    if size - len(room) > 2 or _is_deep(room):
        return rim
    return [square for square in rim if _can_be_deep(ground, [*room, square], size)]


def grow(ground: Ground, room: Sequence[int], size: int, draw: Draw) -> list[int]:
    """Grow a room at random to its size, or until the ground runs out. Compact shapes are the likeliest."""
    room = list(room)
    while len(room) < size and (rim := next_squares(ground, room, size)):
        one, other = rim[draw(len(rim))], rim[draw(len(rim))]
        # Of two, the one with less open ground round it: rooms hug each other and leave few pockets.
        room.append(other if _openness(ground, other, room) < _openness(ground, one, room) else one)
    return room


def outer_walls(ground: Ground, room: Sequence[int]) -> list[tuple[int, int]]:
    """Each wall with free ground behind it, as the square inside and the square outside."""
    return [
        (square, square + step)
        for square in room
        for step in STEPS
        if holds(ground, square + step) and square + step not in room
    ]


def stake_claim(ground: Ground, entry: int, size: int, step: int) -> tuple[int, ...]:
    """Ground for a deep room of that size behind a door that faces along `step`, or nothing."""
    claim = [entry]
    while len(claim) < size:
        rim = next_squares(ground, claim, size)
        if not rim:
            return ()
        claim.append(min(rim, key=lambda square: distance(square, entry + step)))
    return tuple(claim)


def _rim(ground: Ground, room: Sequence[int]) -> list[int]:
    return [
        ahead
        for square in room
        for step in STEPS
        if (ahead := square + step) not in room and ground >> ahead & 1
    ]


def _openness(ground: Ground, square: int, room: Sequence[int]) -> int:
    return len([step for step in STEPS if ground >> square + step & 1 and square + step not in room])


def _is_deep(room: Sequence[int]) -> bool:
    return any(square - room[0] not in STEPS for square in room[1:])


def _can_be_deep(ground: Ground, room: Sequence[int], size: int) -> bool:
    return _is_deep(room) or (len(room) < size and _is_deep([*room, *_rim(ground, room)]))
