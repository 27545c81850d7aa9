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
ATTEMPTS = 6
SMALLEST_ROOM = 4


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
        rest = ground & ~mask(room)
        doorways = place_doors(state, rest, room, doors, draw)
        for _, _, claim in doorways:
            rest &= ~mask(claim)
        score = (_way_on(state, rest, doorways[:1], needed), len(doorways))
        if score == (needed, doors):
            return room, doorways
        sketches.append((score, room, doorways))
    _, room, doorways = max(sketches, key=lambda sketch: sketch[0])
    return room, doorways


def place_doors(state: Pocket, ground: Ground, room: Sequence[int], doors: int, draw: Draw) -> list[Doorway]:
    """Doors on random walls. The first, which is never locked, faces as much ground as is still needed."""
    doorways: list[Doorway] = []
    largest = max(state.content.tables.size)
    for index in range(doors):
        wanted = largest if index else max(largest, _ground_needed(state))
        doorway = _roomiest_wall(state, ground, room, wanted, draw)
        if doorway is None:
            break
        doorways.append(doorway)
        ground &= ~mask(doorway[2])
    return doorways


def monster_squares(state: Pocket, taken: Sequence[int]) -> list[int]:
    """Where the next monster may stand: one to a square, then even stacks that are not beside the hero."""
    hero = state.hero.square
    squares = [square for square in state.plan.rooms[state.here] if square != hero]
    empty = [square for square in squares if square not in taken]
    if empty:
        return empty
    squares = [square for square in squares if square - hero not in STEPS] or squares
    fewest = min(map(taken.count, squares))
    return [square for square in squares if taken.count(square) == fewest]


def _roomiest_wall(
    state: Pocket, ground: Ground, room: Sequence[int], wanted: int, draw: Draw
) -> Doorway | None:
    walls = outer_walls(ground, room)
    best, most = None, 0
    while walls and most < wanted:
        near, far = walls.pop(draw(len(walls)))
        space = space_from(ground, (far,), wanted)
        if space > most and (claim := claim_behind(state, ground, near, far)):
            best, most = (near, far, claim), space
    return best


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
