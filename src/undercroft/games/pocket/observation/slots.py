"""How many of each thing have a place in the observation, and actions of their own."""

from collections.abc import Iterable

from undercroft.dungeon.squares import square_at
from undercroft.games.pocket.state import Monster, Pocket

MONSTERS = 12  # In the order in which they joined the fight.
DOORS = 32  # Those that are shut or lead to a room still held, newest first.
CHESTS = 12  # Those that are shut, newest first.
SPARE_GEAR = 20  # Last packed first, but what the profession cannot use after all the rest.
ROLLS = 8  # Made together; and as many blows.
FACES = 8
AMOUNTS = 20  # Of AP, HP or Bonus Rating spent at once.
AIMED_AMOUNTS = 8
TIERS = 10  # For the potions given on the way down.
LONGEST_MOVE = 6
MAP_RADIUS = 4


def monster_slot(state: Pocket, monster: Monster) -> int:
    """-1 for one that has left the fight."""
    for slot, each in enumerate(state.fight.monsters if state.fight else ()):
        if each is monster:
            return slot
    return -1


def codes(keys: Iterable[str]) -> dict[str, int]:
    """From 1, so that 0 can stand for none."""
    return {key: code for code, key in enumerate(keys, 1)}


def offsets(radius: int) -> dict[int, str]:
    """The square of squares round the hero, in reading order: each one's difference, and its 'dx,dy'."""
    span = range(-radius, radius + 1)
    return {square_at(dx, dy): f"{dx},{dy}" for dy in span for dx in span}


def steps_within(reach: int) -> dict[int, str]:
    """Like `offsets`, for those that are 1 to `reach` steps away."""
    span = range(-reach, reach + 1)
    return {square_at(dx, dy): f"{dx},{dy}" for dy in span for dx in span if 0 < abs(dx) + abs(dy) <= reach}
