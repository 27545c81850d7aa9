"""Grows a small dungeon all at once, from a tree that says which room opens off which."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from undercroft.dungeon.ground import free_ground, mask
from undercroft.dungeon.growth import Draw, grow, outer_walls, stake_claim
from undercroft.dungeon.plan import Plan
from undercroft.dungeon.squares import NORTH, distance, square_at

_CORE = 4  # The squares staked out behind a door, so that no room is a mere slot.
_TRIES = 200


class Chamber(Struct, frozen=True):
    """It is entered at its first square, from `threshold`: a square of its parent, or outside the first."""

    squares: tuple[int, ...]
    threshold: int


class WarrenRoom(Protocol):
    """A game's own room, made from a chamber."""

    name: str
    squares: tuple[int, ...]
    threshold: int


def inward(room: WarrenRoom) -> list[int]:
    """Its squares, those nearest to its door first."""
    return sorted(room.squares, key=lambda square: distance(square, room.squares[0]))


def grow_warren(
    parents: Sequence[int], sizes: Sequence[int], width: int, height: int, draw: Draw
) -> list[Chamber]:
    """Each room's parent comes before it. The first has none, and is entered from the south edge."""
    for _ in range(_TRIES):
        if chambers := _attempt(parents, sizes, width, height, draw):
            return chambers
    raise ValueError(f"{len(sizes)} rooms do not fit in {width} by {height} squares.")


def _attempt(
    parents: Sequence[int], sizes: Sequence[int], width: int, height: int, draw: Draw
) -> list[Chamber]:
    ground, chambers = free_ground(Plan(width, height)), list[Chamber]()
    gate = square_at(width // 2, height)
    for parent, size in zip(parents, sizes, strict=True):
        walls = outer_walls(ground, chambers[parent].squares) if chambers else [(gate - NORTH, gate)]
        # Doors keep apart, so that each can be told from the next and clicked.
        doors = [square for each in chambers for square in (each.threshold, each.squares[0])]
        walls = [wall for wall in walls if all(distance(wall[0], door) > 1 for door in doors)]
        if not walls:
            return []
        near, far = walls[draw(len(walls))]
        core = stake_claim(ground, far, _CORE, far - near)
        squares = grow(ground, core, size, draw) if core else []
        if len(squares) < size:
            return []
        ground &= ~mask(squares)
        chambers.append(Chamber(tuple(squares), near))
    return chambers
