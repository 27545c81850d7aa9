"""The program's own layout. It is blind to who gains: it only keeps a way open to the boss."""

from collections.abc import Sequence

from undercroft.dungeon.ground import Ground, mask, space_from
from undercroft.dungeon.growth import Draw, grow, outer_walls, stake_claim
from undercroft.dungeon.plan import Door
from undercroft.dungeon.squares import STEPS
from undercroft.games.pocket.state import Pocket

Doorway = tuple[int, int, tuple[int, ...]]
"""The square inside, the square outside, and the ground claimed behind it."""

GROUND_PER_ROOM = 10  # A room, the claims of its spare doors, and the pockets between.
ATTEMPTS = 8
SMALLEST_ROOM = 4
ELBOW_ROOM = 30  # Behind a door, enough for the largest room and its own doors.


def is_free(door: Door) -> bool:
    """Any hero can go on through it, unharmed."""
    return not (door.open or door.locked or door.trapped)


def claim_behind(state: Pocket, ground: Ground, near: int, far: int) -> tuple[int, ...]:
    """Ground for the smallest room that could be rolled behind a door, or nothing if it does not fit."""
    return stake_claim(ground, far, SMALLEST_ROOM, far - near)


def sketch_room(
    state: Pocket, ground: Ground, start: Sequence[int], size: int, doors: int, draw: Draw
) -> tuple[list[int], list[Doorway]]:
    """A random shape and its doors. It is drawn again, a few times, if it blocks the way or loses a door."""
    needed = _ground_needed(state)
    sketches = []
    for _ in range(ATTEMPTS):
        room = grow(ground, start, size, draw)
        doorways, way_on = place_doors(state, ground & ~mask(room), room, doors, draw)
        if (way_on, len(doorways)) == (needed, doors):
            return room, doorways
        sketches.append(((way_on, len(doorways)), room, doorways))
        if len(room) < size or len(start) == size:
            break  # It has no other shape.
    _, room, doorways = max(sketches, key=lambda sketch: sketch[0])
    return room, doorways


def place_doors(
    state: Pocket, ground: Ground, room: Sequence[int], doors: int, draw: Draw
) -> tuple[list[Doorway], int]:
    """Doors on random walls, and how much of the ground that is needed then lies behind a free door.

    The first, which is never locked, faces the most ground. No later one may cut the way on.
    """
    needed = _ground_needed(state)
    doorways: list[Doorway] = []
    walls = outer_walls(ground, room)
    way_on = 0 if doors and walls else _way_on(state, ground, [], needed)
    while len(doorways) < doors:
        doorway, space = _roomiest_wall(
            state, ground, walls, ELBOW_ROOM if doorways else max(ELBOW_ROOM, needed), draw
        )
        if doorway is None:
            return doorways, way_on or _way_on(state, ground, doorways, needed)
        walls.remove(doorway[:2])
        rest = ground & ~mask(doorway[2])
        is_ample = not doorways and space >= needed  # That ground has just been counted.
        left = needed if is_ample else _way_on(state, rest, [*doorways, doorway], needed)
        if not doorways or left >= way_on - SMALLEST_ROOM:
            doorways.append(doorway)
            ground, way_on = rest, left
            if len(doorways) < doors:
                walls = [wall for wall in walls if wall[1] not in doorway[2]]
    return doorways, way_on


def monster_squares(state: Pocket, taken: Sequence[int]) -> list[int]:
    """Where the next monster may stand: one to a square, then even stacks that are not beside the hero."""
    hero, empty = state.hero.square, []
    room = state.plan.rooms[state.plan.owner[hero]]
    for square in room:
        if square not in taken and square != hero:
            empty.append(square)
    return empty or _even_stacks(room, taken, hero)


def _even_stacks(room: Sequence[int], taken: Sequence[int], hero: int) -> list[int]:
    squares = [square for square in room if square != hero]
    squares = [square for square in squares if square - hero not in STEPS] or squares
    fewest = min(map(taken.count, squares))
    return [square for square in squares if taken.count(square) == fewest]


def _roomiest_wall(
    state: Pocket, ground: Ground, walls: list[tuple[int, int]], wanted: int, draw: Draw
) -> tuple[Doorway | None, int]:
    """With the ground behind it, counted up to what is wanted."""
    walls = walls.copy()
    best, most = None, 0
    while walls and most < wanted:
        near, far = walls.pop(draw(len(walls)))
        claim = claim_behind(state, ground, near, far)
        if claim and (space := space_from(ground, claim, wanted)) > most:
            best, most = (near, far, claim), space
    return best, most


def _ground_needed(state: Pocket) -> int:
    return GROUND_PER_ROOM * max(0, state.content.dungeon.boss_room - state.room.number)


def _way_on(state: Pocket, ground: Ground, new: Sequence[Doorway], needed: int) -> int:
    """The most ground behind any free door, counted up to what is needed."""
    most = space_from(ground, new[0][2], needed) if new else 0
    for door in reversed(state.plan.doors.values()):
        if most >= needed:
            break
        if is_free(door):
            most = max(most, space_from(ground, door.claim, needed))
    return most
