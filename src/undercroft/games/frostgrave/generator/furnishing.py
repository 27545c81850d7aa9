"""Where things stand in a room that has been fitted: its feature, its token and its creatures."""

from msgspec import structs

from undercroft.dungeon.ground import mask
from undercroft.dungeon.growth import Draw
from undercroft.dungeon.squares import EAST, SOUTH, STEPS, point, square_at
from undercroft.games.frostgrave.board import Feature
from undercroft.games.frostgrave.finding import Encounter
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.ground import Frame, apart, bounds, room_behind
from undercroft.games.frostgrave.generator.rolls import Room

_LEDGE, _CHASM = 1, 2
LEAST_CHASM_DEPTH = _LEDGE + _CHASM + 1


def furnish(draft: Draft, frame: Frame, rolled: Room, draw: Draw) -> None:
    doorways = {end for door in draft.doors for end in (door.near, door.far)} | {frame.origin}
    clear = [square for square in draft.squares if square not in doorways] or list(draft.squares)
    west, north, east, south = bounds(draft.squares)
    middle = square_at((west + east) // 2, (north + south) // 2)
    back = middle
    while draft.owner(back + frame.ahead) == draft.number:
        back += frame.ahead
    furniture: tuple[int, ...] = ()
    if rolled.feature == "throne":
        furniture = (_nearest(clear, back),)
    elif rolled.feature == "circle":
        furniture = _circle(draft, middle, doorways)
    elif rolled.feature not in ("", "mould"):
        furniture = (_by_a_wall(draft, clear, draw),)
    _set_feature(draft, rolled.feature, furniture)
    bare = [square for square in draft.squares if square not in furniture and square != frame.origin]
    if rolled.feature == "throne":
        seat = furniture[0]
        draft.token_square = min(bare, key=lambda square: (apart(square, seat), square in doorways))
        guards = sorted(bare, key=lambda square: (-_depth(frame, square), apart(square, seat)))
        draft.encounters = (Encounter("court", (seat, *guards)),)
        return
    spots = [square for square in bare if square not in doorways] or bare
    draft.token_square = _nearest(spots, back - frame.ahead)
    if rolled.kind == "lair" or rolled.monster:
        places = tuple(sorted(bare, key=lambda square: apart(square, back)))
        draft.encounters = (Encounter("lair" if rolled.kind == "lair" else "wandering", places),)


def span_chasm(draft: Draft, frame: Frame, depth: int) -> bool:
    """Returns whether its far door leads anywhere."""
    rows = {square: _depth(frame, square) for square in draft.squares}
    _set_feature(draft, "chasm", tuple(square for square in rows if _LEDGE <= rows[square] < _LEDGE + _CHASM))
    near, far = frame.at(depth - 1, 0), frame.at(depth, 0)
    if (claim := room_behind(draft.free, far, frame.ahead)) or draft.takes_door(far):
        draft.add_door(near, far, "plain", claim)
    else:
        draft.add_door(near, far, "plain", mask([far]) & draft.free, "blind")
        draft.reshape("its far door leads nowhere")
    draft.token_square = next(near + step for step in (frame.aside, -frame.aside) if near + step in rows)
    beyond = [square for square in rows if rows[square] >= _LEDGE + _CHASM]
    draft.encounters = (Encounter("wandering", tuple(sorted(beyond, key=lambda each: apart(each, near)))),)
    return draft.doors[-1].state != "blind"


def _set_feature(draft: Draft, feature: Feature, squares: tuple[int, ...]) -> None:
    draft.areas[draft.number - 1] = structs.replace(draft.area, feature=feature, feature_squares=squares)


def _depth(frame: Frame, square: int) -> int:
    """How many rows in from the door's wall it lies."""
    axis = abs(frame.ahead) != 1
    return abs(point(square)[axis] - point(frame.origin)[axis])


def _nearest(squares: list[int], target: int) -> int:
    return min(squares, key=lambda square: apart(square, target))


def _circle(draft: Draft, middle: int, doorways: set[int]) -> tuple[int, ...]:
    blocks = [(square, square + EAST, square + SOUTH, square + SOUTH + EAST) for square in draft.squares]
    inside = [block for block in blocks if all(draft.owner(square) == draft.number for square in block)]
    return min(inside, key=lambda block: (len(doorways.intersection(block)), apart(block[0], middle)))


def _by_a_wall(draft: Draft, clear: list[int], draw: Draw) -> int:
    """Against one wall if it can be, and else in a corner."""
    walls = {square: sum(draft.owner(square + step) != draft.number for step in STEPS) for square in clear}
    places = [square for square in clear if walls[square] == 1] or [s for s in clear if walls[s]] or clear
    return places[draw(len(places))]
