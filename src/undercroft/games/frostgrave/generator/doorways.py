"""Finding a place for a door: with dead space behind it if possible, and else into a neighbour."""

from collections.abc import Iterator, Sequence

from undercroft.dungeon.ground import holds, known_mask, mask
from undercroft.dungeon.growth import Draw
from undercroft.dungeon.squares import STEPS, distance, edge, square_at
from undercroft.games.frostgrave.board import DoorKind
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.ground import (
    LEAST_ROOM,
    RIGHT_OF,
    apart,
    beside,
    inland,
    room_behind,
    walls_of,
)

Wall = tuple[int, int]
"""The square inside, and the square outside."""

_KEPT_SIDES = (5, 4, LEAST_ROOM)
_THICKEST_WALL = 2
_SHORTEST_LOOP = 3  # An area this many doors away, or fewer, gets no door of its own from a new one.
_LONGEST_SECRET_PASSAGE = 4
_BLIND_STRETCH = 5
NO_ROOM = "a door left out for want of space"


def hang_door(draft: Draft, walls: Sequence[Wall], kind: DoorKind, number: int = 0) -> bool:
    """In the first of an area's walls that has plenty of space behind it, or failing that, enough."""
    ground = draft.clear_ground(number or draft.number)
    # Most walls fail this one cheap test: that the smallest room's middle could lie just behind them.
    middles = inland(ground)
    middles |= beside(middles)
    walls = [(near, far) for near, far in walls if 2 * far > near and holds(middles, 2 * far - near)]
    for side in _KEPT_SIDES:
        for near, far in walls:
            if (claim := room_behind(ground, far, far - near, side)) and _is_clear(draft, (near, far)):
                draft.add_door(near, far, kind, claim)
                return True
    return False


def hang_shared_door(draft: Draft, walls: Sequence[Wall]) -> bool:
    """Into a known area just beyond, if that makes a loop worth having."""
    for near, path, end in _ways_out(draft, walls, _THICKEST_WALL):
        join_by(draft, near, path, end)
        return True
    return False


def join_by(draft: Draft, near: int, path: list[int], far: int) -> None:
    """Join two squares of floor, through a link if they are apart. One door keeps a room's creatures in."""
    kinds = {draft.areas[draft.owner(square) - 1].kind for square in (near, far)}
    if path:
        draft.add_area("link", mask(path))
    draft.add_door(near, (*path, far)[0], "arch" if kinds <= {"passage", "link"} else "plain")
    if path:
        draft.add_door(path[-1], far, "arch")


def hang_room_doors(draft: Draft, kinds: Sequence[DoorKind], ahead: int, draw: Draw) -> None:
    """Each in a wall of its own if it can be, near the middle, and in the entrance's wall last of all."""
    walls = walls_of(draft.squares, known_mask(draft.squares))
    ways = [step for step in STEPS if step != -ahead]
    ways = [ways.pop(draw(len(ways))) for _ in range(len(ways))] + [-ahead]
    inward = _inward(draft)
    if inward != -ahead and draw(3):  # Mostly towards the middle, so that the two sides soon meet.
        ways.sort(key=lambda way: way != inward)
    by_way = {way: _from_the_middle([w for w in walls if w[1] - w[0] == way], draw) for way in ways}
    for index, kind in enumerate(kinds):
        used = [door.far - door.near for door in draft.new_doors if draft.owner(door.near) == draft.number]
        ordered = [wall for way in sorted(ways, key=used.count) for wall in by_way[way]]
        fresh = [wall for wall in ordered if wall[1] - wall[0] not in (*used, -ahead)]
        last = index == len(kinds) - 1
        if not (
            (last and kind == "plain" and _dig_secret_passage(draft, fresh))
            or hang_door(draft, fresh, kind)
            or hang_door(draft, ordered, kind)
            or hang_shared_door(draft, ordered)
        ):
            draft.adapt(NO_ROOM)


def _inward(draft: Draft) -> int:
    half = draft.before.size // 2
    here = draft.squares[len(draft.squares) // 2]
    return min(STEPS, key=lambda step: apart(here + step, square_at(half, half)))


def _from_the_middle(walls: list[Wall], draw: Draw) -> list[Wall]:
    middle = (len(walls) - 2 + draw(4)) // 2
    return [walls[index] for index in sorted(range(len(walls)), key=lambda index: abs(index - middle))]


def _dig_secret_passage(draft: Draft, walls: Sequence[Wall]) -> bool:
    """A door that is a short, straight way from a passageway with no doors of its own leads there."""
    for near, path, end in _ways_out(draft, walls, _LONGEST_SECRET_PASSAGE, doors_away=1):
        if path and _is_blind(draft, end):
            draft.add_area("link", mask(path))
            draft.add_door(near, path[0], "plain")
            draft.add_door(path[-1], end, "secret", state="hidden")
            draft.adapt(f"a door made a secret passage to {draft.areas[draft.owner(end) - 1].name}")
            return True
    return False


def _ways_out(
    draft: Draft, walls: Sequence[Wall], longest: int, doors_away: int = _SHORTEST_LOOP
) -> Iterator[tuple[int, list[int], int]]:
    """Straight through a wall to an area further off than `doors_away`: from, through what rock, and to."""
    close: set[int] = set()
    for near, far in walls:
        step = far - near
        path = through_rock(draft, far, step, longest)
        end = far + len(path) * step
        if draft.takes_door(end):
            close = close or _areas_within(draft, doors_away)
            clear = draft.owner(end) not in close and _is_clear(draft, (near, far))
            if clear and _is_clear(draft, (end, end - step)):
                yield near, path, end


def through_rock(draft: Draft, start: int, step: int, longest: int) -> list[int]:
    """The free squares in a line from `start`, for as long as there is rock on both hands."""
    path: list[int] = []
    aside = RIGHT_OF[step]
    for square in range(start, start + longest * step, step):
        if (
            square < 0
            or not holds(draft.free, square)
            or draft.owner(square + aside)
            or draft.owner(square - aside)
        ):
            break
        path.append(square)
    return path


def _is_blind(draft: Draft, square: int) -> bool:
    """Whether it lies in a stretch of passageway with no door. A whole one may be very long."""
    number = draft.owner(square)
    if not number or draft.areas[number - 1].kind != "passage":
        return False
    return not any(
        draft.owner(end) == number and distance(end, square) <= _BLIND_STRETCH
        for door in draft.doors
        if door.kind not in ("entry", "opening")
        for end in (door.near, door.far)
    )


def _areas_within(draft: Draft, doors_away: int) -> set[int]:
    joins, found = draft.joins(), {draft.number}
    for _ in range(doors_away):
        found = found.union(*[pair for pair in joins if not found.isdisjoint(pair)])
    return found


def _is_clear(draft: Draft, wall: Wall) -> bool:
    """No door shares its square, or is next to it in the same wall."""
    near, far = wall
    flanks = {edge(near + aside, far + aside) for aside in (RIGHT_OF[far - near], -RIGHT_OF[far - near])}
    return not [
        door for door in draft.doors if near in (door.near, door.far) or door.near + door.far in flanks
    ]
