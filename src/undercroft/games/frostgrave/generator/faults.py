"""What is wrong with a loaded board, or with a homebrew pack's tables."""

from collections import Counter
from collections.abc import Iterator

from undercroft.dungeon.squares import STEPS, edge, point
from undercroft.engine.text import listing
from undercroft.games.frostgrave.board import NORTH_SIDE, SOUTH_SIDE, Board, Door
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.generator.entries import SIZES
from undercroft.games.frostgrave.generator.ground import LEAST_ROOM
from undercroft.games.frostgrave.generator.rolls import (
    BRANCHES,
    DOORS,
    FURNITURE,
    ROOM_KINDS,
    ROOM_ROW,
    parts,
)

_LENGTHS = range(2, 25)
_ROOM_SIDES = range(LEAST_ROOM, 17)
_FEATURES = ("nothing", "monster", "trap", "treasure", *FURNITURE)
_ONE_OF = {"passage-end": (*BRANCHES, *DOORS), "behind-door": ("passageway", "room")}
_ANY_OF = {
    "passage-feature": ("nothing", "monster", "trap", *DOORS),
    "small-feature": _FEATURES,
    "hazard-feature": _FEATURES,
    "room-feature": _FEATURES,
    "room-doors": ("nothing", *DOORS),
}
TABLES = ("passage-length", "room-type", *_ONE_OF, *_ANY_OF)


def board_faults(board: Board) -> list[str]:
    if board.size not in SIZES:
        return [f"the board is {board.size} inches across, and not {SIZES[0]} to {SIZES[-1]}"]
    faults = list(_area_faults(board))
    faults += [f"door {door.number} {fault}" for door in board.doors if (fault := _door_fault(board, door))]
    if len({door.number for door in board.doors}) < len(board.doors):
        faults.append("two doors have the same number")
    if len({edge(door.near, door.far) for door in board.doors}) < len(board.doors):
        faults.append("two doors are in the same place")
    return faults


def table_faults(content: Content) -> list[str]:
    faults = []
    for name in TABLES:
        for face, result in enumerate(content.tables[name].faces, start=1):
            if wanted := _wanted(name, result):
                faults.append(f"face {face} of the table {name} is {result!r}, but takes {wanted}")
    if not faults:
        kinds = [row.partition(" ")[0] for row in content.tables["room-type"].faces]
        faults = [
            f"the table room-type needs a {kind}, to give the size of one behind a locked door"
            for kind in ("lair", "treasure")
            if kind not in kinds
        ]
    return faults


def _wanted(name: str, result: str) -> str:
    """What such a result should be, if this one is not."""
    if name == "passage-length":
        return "" if result in map(str, _LENGTHS) else f"a length from {_LENGTHS[0]} to {_LENGTHS[-1]}"
    if name == "room-type":
        row = ROOM_ROW.fullmatch(result)
        if row and row[1] in ROOM_KINDS and int(row[2]) in _ROOM_SIDES and int(row[3]) in _ROOM_SIDES:
            return ""
        sides = f"{_ROOM_SIDES[0]} to {_ROOM_SIDES[-1]}"
        return f"{listing(list(ROOM_KINDS), 'or')}, then a size such as 5x6 with sides of {sides}"
    if name in _ONE_OF:
        return "" if result in _ONE_OF[name] else listing(_ONE_OF[name], "or")
    if any(part not in _ANY_OF[name] for part in parts(result)):
        return f"{listing(_ANY_OF[name], 'or')}, joined by +"
    return f"only one of {listing(list(FURNITURE))}" if sum(p in FURNITURE for p in parts(result)) > 1 else ""


def _is_inside(board: Board, square: int) -> bool:
    return all(1 <= each <= board.size for each in point(square))


def _area_faults(board: Board) -> Iterator[str]:
    uses = Counter(square for area in board.areas for square in area.squares)
    for number, area in enumerate(board.areas, start=1):
        if area.number != number:
            yield f"{area.name} is numbered out of order"
        if not area.squares:
            yield f"{area.name} has no floor"
        if not all(_is_inside(board, square) for square in area.squares):
            yield f"{area.name} leaves the board"
        if any(uses[square] > 1 for square in area.squares):
            yield f"{area.name} overlaps other floor"
        if not set(area.feature_squares) <= set(area.squares):
            yield f"the {area.feature or 'feature'} of {area.name} lies outside it"
        if area.feature not in ("", "mould") and not area.feature_squares:
            yield f"the {area.feature} of {area.name} is nowhere"


def _door_fault(board: Board, door: Door) -> str:
    if door.far - door.near not in STEPS:
        return "is not between neighbouring squares"
    if door.kind == "entry":
        at_edge = _is_inside(board, door.far) and not _is_inside(board, door.near)
        if not at_edge or door.side not in (SOUTH_SIDE, NORTH_SIDE):
            return "is not on a side's edge of the board"
    elif door.near not in board.owner:
        return "is in no wall"
    if door.state == "open" and door.far not in board.owner:
        return "is open on rock"
    if not all(_is_inside(board, square) and square not in board.owner for square in door.claim):
        return "keeps ground that is not free"
    return ""
