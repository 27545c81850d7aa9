"""Finding a place for a door: with dead space behind it if possible, and else into a neighbour."""

from collections.abc import Sequence

from undercroft.dungeon.growth import Draw
from undercroft.dungeon.squares import STEPS, distance
from undercroft.games.frostgrave.board import DoorKind
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.ground import LEAST_ROOM, apart, known_mask, room_behind, walls_of

Wall = tuple[int, int]
"""The square inside, and the square outside."""

_ROOMY = 5
_LONGEST_SECRET_PASSAGE = 4
_BLIND_STRETCH = 5
NO_ROOM = "a door left out for want of space"


def hang_door(draft: Draft, walls: Sequence[Wall], kind: DoorKind) -> bool:
    """In the first of these walls that has plenty of space behind it, or failing that, enough."""
    walls = [wall for wall in walls if draft.free >> wall[1] & 1 and _is_clear(draft, wall)]
    for side in (_ROOMY, LEAST_ROOM):
        for near, far in walls:
            if room_behind(draft.free, far, far - near, side):
                draft.add_door(near, far, kind, room_behind(draft.free, far, far - near))
                return True
    return False


def hang_shared_door(draft: Draft, walls: Sequence[Wall]) -> bool:
    """Into a known area, if the two have no door between them yet."""
    joined = _neighbours(draft)
    for near, far in walls:
        if draft.takes_door(far) and draft.owner(far) not in joined and _is_clear(draft, (near, far)):
            both_passages = draft.area.kind == draft.areas[draft.owner(far) - 1].kind == "passage"
            draft.add_door(near, far, "arch" if both_passages else "plain")
            return True
    return False


def hang_room_doors(draft: Draft, kinds: Sequence[DoorKind], ahead: int, draw: Draw) -> None:
    """Each in a wall of its own if it can be, near the middle, and in the entrance's wall last of all."""
    walls = walls_of(draft.squares, known_mask(draft.squares))
    ways = [step for step in STEPS if step != -ahead]
    ways = [ways.pop(draw(len(ways))) for _ in range(len(ways))] + [-ahead]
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


def _from_the_middle(walls: list[Wall], draw: Draw) -> list[Wall]:
    middle = (len(walls) - 2 + draw(4)) // 2
    return sorted(walls, key=lambda wall: apart(wall[0], walls[max(0, min(middle, len(walls) - 1))][0]))


def _dig_secret_passage(draft: Draft, walls: Sequence[Wall]) -> bool:
    """A door that is a short, straight way from a passageway with no doors of its own leads there."""
    joined = _neighbours(draft)
    for near, far in walls:
        step, length = far - near, 0
        while length < _LONGEST_SECRET_PASSAGE and draft.free >> far + length * step & 1:
            length += 1
        end = far + length * step
        if (
            length
            and draft.owner(end) not in joined
            and _is_blind(draft, end)
            and _is_clear(draft, (near, far))
        ):
            draft.add_area("link", known_mask(tuple(range(far, end, step))))
            draft.add_door(near, far, "plain")
            draft.add_door(end - step, end, "secret", state="hidden")
            return True
    return False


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


def _neighbours(draft: Draft) -> set[int]:
    """The new area, and those with a door into it."""
    pairs = [(draft.owner(door.near), draft.owner(door.far)) for door in draft.doors]
    return {draft.number} | {number for pair in pairs if draft.number in pair for number in pair}


def _is_clear(draft: Draft, wall: Wall) -> bool:
    """No door shares its square, or is next to it in the same wall."""
    near, far = wall
    return not any(
        near in (door.near, door.far)
        or (abs(door.far - door.near) == abs(far - near) and abs(door.near + door.far - near - far) in _NEXT)
        for door in draft.doors
    )


_NEXT = {2 * abs(step) for step in STEPS}
