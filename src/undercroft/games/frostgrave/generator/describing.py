"""A find in words: a line for the story, and what to draw on a gridded mat with north at the top."""

from undercroft.dungeon.squares import EAST, NORTH, SOUTH, STEP_NAMES, STEPS, WEST, point, square_at
from undercroft.engine.text import count, listing
from undercroft.games.frostgrave.board import Area, Door
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.ground import bounds

_FEATURES = {
    "fireplace": "a fire that still burns",
    "cupboard": "a cupboard",
    "rack": "a weapons rack",
    "mould": "mould on every stone",
    "circle": "a magic circle",
    "chasm": "a chasm from wall to wall",
    "throne": "a throne",
}
_DOOR_NAMES = {"plain": "Door", "locked": "Locked door", "secret": "Secret door", "arch": "Archway"}


def summary(draft: Draft, tokens: list[int], had_treasure: bool) -> str:
    west, north, east, south = bounds(draft.squares)
    doors = [door for door in draft.new_doors if draft.owner(door.near) == draft.number]
    things = [_FEATURES[draft.area.feature]] if draft.area.feature else []
    things += [count(len(tokens), "treasure token")] if tokens else []
    for kind, name in _DOOR_NAMES.items():
        if number := sum(door.kind == kind for door in doors):
            things.append(count(number, name.lower()))
    if ways := [STEP_NAMES[door.far - door.near] for door in doors if door.kind == "opening"]:
        things.append(f"{'ways' if len(ways) > 1 else 'a way'} on to the {listing(ways)}")
    size = f'{east - west + 1}" by {south - north + 1}"'
    if draft.area.kind == "passage":
        size = f'{len(draft.squares) // 2}" long'
    looted = " Its treasure was taken long ago." if had_treasure and not tokens else ""
    return f"It is {size}, with {listing(things) if things else 'no way on'}.{looted}"


def drawing(draft: Draft, way_in: Door | None, tokens: list[int]) -> tuple[str, ...]:
    lines = []
    if draft.number:
        first, *rest = draft.outline or _room_outline(draft.squares)
        lines = [first, *_position(draft, way_in), *rest, *_feature(draft.area)]
        lines += [f"Treasure token: {_spot(draft.squares, square)}." for square in tokens]
    for door in draft.new_doors:
        lines.append(_door(draft, door))
        if draft.owner(door.far) > max(draft.number, len(draft.before.areas), draft.owner(door.near)):
            lines.append(_link(draft.areas[draft.owner(door.far) - 1], door))
    reached = [door for door in draft.before.doors if door.kind == "entry" and door != way_in]
    return (
        *lines,
        *(
            f"The dungeon reaches entry door {door.number}, which is now an exit."
            for door in reached
            if draft.owner(door.far) and door.far not in draft.before.owner
        ),
    )


def _room_outline(squares: tuple[int, ...]) -> list[str]:
    west, north, east, south = bounds(squares)
    cuts: dict[tuple[int, int], list[str]] = {}
    for row, down, row_name in ((north, SOUTH, "north"), (south, NORTH, "south")):
        for column, across, column_name in ((west, EAST, "west"), (east, WEST, "east")):
            corner = square_at(column, row)
            if corner not in squares:
                size = _rock_run(squares, corner, across), _rock_run(squares, corner, down)
                cuts.setdefault(size, []).append(f"{row_name}-{column_name}")
    lines = [f'A room {east - west + 1}" east to west by {south - north + 1}" north to south.']
    for (wide, tall), corners in cuts.items():
        size_words = f'{wide}" square' if wide == tall else f'{wide}" east to west by {tall}"'
        where = (
            f"the {listing(corners)} corner{'s' * (len(corners) > 1)}" if corners[3:] == [] else "each corner"
        )
        lines.append(f"Leave rock in {where}, {size_words}.")
    return lines


def _rock_run(squares: tuple[int, ...], corner: int, step: int) -> int:
    length = 0
    while corner + length * step not in squares:
        length += 1
    return length


def _position(draft: Draft, way_in: Door | None) -> list[str]:
    west, north, _, _ = bounds(draft.squares)
    if way_in is None:
        return [f"Its north-west corner is {_from_edges(square_at(west, north))}."]
    if way_in.kind == "opening":
        return [f"It starts at way {way_in.number}."]
    step = way_in.far - way_in.near
    if draft.area.kind != "passage":
        return [f"The way in, door {way_in.number}, is in its {_in_wall(draft.squares, way_in.far, -step)}."]
    other = next(way for way in STEPS if abs(way) != abs(step) and way_in.far + way in draft.squares)
    return [f"Door {way_in.number} is in the {STEP_NAMES[-other]} half of its {STEP_NAMES[-step]} end."]


def _feature(area: Area) -> list[str]:
    if not area.feature_squares:
        return ["Mould covers the whole floor."] if area.feature else []
    if area.feature == "chasm":
        return ['Inside the way in, a ledge 1" deep; then a chasm 2" across, from wall to wall.']
    name = {"rack": "Weapons rack", "circle": 'Magic circle, 2" across'}.get(area.feature)
    return [f"{name or area.feature.capitalize()}: {_spot(area.squares, area.feature_squares[0])}."]


def _door(draft: Draft, door: Door) -> str:
    step, number = door.far - door.near, draft.owner(door.near)
    if door.kind == "opening":
        return f'It goes on to the {STEP_NAMES[step]}: leave the wall open for 2" there (way {door.number}).'
    name, area = f"{_DOOR_NAMES[door.kind]} {door.number}", draft.areas[number - 1]
    if number == draft.number and door.near in draft.squares:
        place = _in_wall(draft.squares, door.near, step)
    elif number > len(draft.before.areas):
        place = f"at the far end of that, facing {STEP_NAMES[step]}"
    else:
        place = f"in {area.name}, on the {STEP_NAMES[step]} side of the square {_from_edges(door.near)}"
    if door.state == "blind":
        return f"{name}: {place}. It leads nowhere."
    beyond = draft.before.owner.get(door.far)
    return f"{name}: {place}" + (f", into {draft.areas[beyond - 1].name}." if beyond else ".")


def _link(area: Area, door: Door) -> str:
    legs, square, left = [[door.far - door.near, 1]], door.far, set(area.squares) - {door.far}
    while left:
        step = next(step for step in STEPS if square + step in left)
        square += step
        left.remove(square)
        if step != legs[-1][0]:
            legs.append([step, 0])
        legs[-1][1] += 1
    course = ", then ".join(f'{length}" {STEP_NAMES[step]}' for step, length in legs)
    return f'Behind it {area.name}, 1" wide, runs {course}.'


def _in_wall(squares: tuple[int, ...], inside: int, outward: int) -> str:
    """Measured to the door's nearer post, from the line of the nearer side."""
    (column, row), (west, north, east, south) = point(inside), bounds(squares)
    gaps = {WEST: column - west, EAST: east - column, NORTH: row - north, SOUTH: south - row}
    if gaps[outward]:
        return f"{STEP_NAMES[outward]} side of the square {_spot(squares, inside)}"
    end = min((step for step in STEPS if abs(step) != abs(outward)), key=lambda step: gaps[step])
    wall, hand = f"{STEP_NAMES[outward]} wall", STEP_NAMES[end]
    if gaps[end] + gaps[-end] == 1:
        return f"{wall}, in the {hand} half"
    return f'{wall}, {gaps[end]}" from the {hand} side' if gaps[end] else f"{wall}, in the {hand} corner"


def _spot(squares: tuple[int, ...], square: int) -> str:
    (column, row), (west, north, _, _) = point(square), bounds(squares)
    gaps = ((column - west, "west"), (row - north, "north"))
    return " and ".join(
        f'{gap}" from the {side} side' if gap else f"on the {side} side" for gap, side in gaps
    )


def _from_edges(square: int) -> str:
    column, row = point(square)
    return f'{column - 1}" from the board\'s west edge and {row - 1}" from its north edge'
