"""What keeps a dungeon whole: joining its parts, reaching its exits, and never letting it stop short."""

from undercroft.dungeon.ground import Ground, holds, known_mask, mask
from undercroft.dungeon.squares import STEPS, edge
from undercroft.games.frostgrave.generator.doorways import hang_door, join_by, through_rock
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.ground import beside, squares_of, walls_of

NEARBY = 4
"""The longest link that is dug merely because two things have come close."""
_TO_AN_EXIT = 4
_WELL_FILLED = 0.5
_ANY_LENGTH = 10_000


def connect(draft: Draft, tokens_missing: bool, reach: int = NEARBY) -> None:
    """After something has been placed."""
    parts = parts_of(draft)
    if draft.number:
        new = mask(draft.squares) & _doorable(draft, [draft.number])
        # A link beside a secret passage would make a nonsense of it.
        if len(parts) > 1 and not any(door.state == "hidden" for door in draft.new_doors):
            _join(draft, new, next(part for part in parts if draft.number in part), reach)
        _reach_exits(draft, new)
    if not all(_has_way_on(draft, part) for part in parts):
        _go_on(draft, tokens_missing)


def parts_of(draft: Draft) -> list[list[int]]:
    """The areas, grouped by which can be reached from which without finding a hidden door."""
    parts = {area.number: [area.number] for area in draft.areas}
    for one, other in draft.joins(but_for=("hidden", "blind")):
        if parts[one] is not parts[other]:
            kept, merged = parts[one], parts[other]
            kept += merged
            for number in merged:
                parts[number] = kept
    return [part for number, part in parts.items() if part[0] == number]


def _go_on(draft: Draft, tokens_missing: bool) -> None:
    """A part with nothing left to open gets another door; or, once there is no call for one, a link."""
    tried: list[list[int]] = []
    while part := next((p for p in parts_of(draft) if p not in tried and not _has_way_on(draft, p)), None):
        tried.append(part.copy())
        wanted = tokens_missing or draft.share_used < _WELL_FILLED
        if not (wanted and _add_way_on(draft, part)):
            _join(draft, _doorable(draft, part), part, _ANY_LENGTH)


def _has_way_on(draft: Draft, part: list[int]) -> bool:
    return any(
        door.claim and door.state == "closed" and draft.owner(door.near) in part for door in draft.doors
    )


def _add_way_on(draft: Draft, part: list[int]) -> bool:
    """In the newest area that has space behind a wall, since that is where the explorers are."""
    for number in sorted(part, key=lambda number: (number != draft.number, -number)):
        area = draft.areas[number - 1]
        if area.kind not in ("chasm", "link"):
            walls = walls_of(filter(draft.takes_door, area.squares), known_mask(area.squares))
            walls.sort(key=lambda wall: -_space_ahead(draft, *wall))
            if hang_door(draft, walls, "plain", number):
                draft.adapt("a door added so that the dungeon goes on")
                return True
    return False


def _space_ahead(draft: Draft, near: int, far: int) -> int:
    length = 0
    while holds(draft.free, far + length * (far - near)):
        length += 1
    return length


def _doorable(draft: Draft, numbers: list[int]) -> Ground:
    floor = 0
    for number in numbers:
        area = draft.areas[number - 1]
        if area.kind != "chasm":
            floor |= known_mask(area.squares) & ~known_mask(area.feature_squares)
    return floor


def _join(draft: Draft, start: Ground, part: list[int], reach: int) -> None:
    """To the nearest other part, by a door if they share a wall and else by a link."""
    others = _doorable(draft, [area.number for area in draft.areas if area.number not in part])
    if not others:
        return
    taken = {edge(door.near, door.far) for door in draft.doors}
    walls = [
        (near, far)
        for near, far in walls_of(squares_of(beside(others) & start), start)
        if holds(others, far) and edge(near, far) not in taken
    ]
    if walls:
        near, far = walls[len(walls) // 2]
        join_by(draft, near, [], far)
    elif path := _tunnel(draft, start, beside(others), reach):
        join_by(draft, _touching(start, path[0]), path, _touching(others, path[-1]))


def _reach_exits(draft: Draft, start: Ground) -> None:
    """An unused entry door that the new floor has come close to is joined to it, and so is a way out."""
    for door in draft.before.doors:
        if door.kind == "entry" and (
            path := through_rock(draft, door.far, door.far - door.near, _TO_AN_EXIT)
        ):
            near = path[-1] + door.far - door.near
            if holds(start, near):
                draft.add_area("link", mask(path))
                draft.add_door(near, path[-1], "arch")


def _tunnel(draft: Draft, start: Ground, goal: Ground, reach: int) -> list[int]:
    """A shortest way through free ground, from beside `start` to a square of `goal`, with few bends."""
    rings, seen = [beside(start) & draft.free], start
    while not rings[-1] & goal:
        if not rings[-1] or len(rings) == reach:
            return []
        seen |= rings[-1]
        rings.append(beside(rings[-1]) & draft.free & ~seen)
    ends = squares_of(rings.pop() & goal)
    path, heading = [ends[len(ends) // 2]], STEPS[0]
    for ring in reversed(rings):
        heading = next(step for step in (heading, *STEPS) if holds(ring, path[-1] + step))
        path.append(path[-1] + heading)
    return path[::-1]


def _touching(shape: Ground, square: int) -> int:
    return next(square + step for step in STEPS if holds(shape, square + step))
