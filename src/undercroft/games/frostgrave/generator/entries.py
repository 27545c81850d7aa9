"""The empty board, and the doors in its edges."""

from msgspec import structs

from undercroft.dungeon.squares import EAST, NORTH, SOUTH, square_at
from undercroft.games.frostgrave.board import NORTH_SIDE, SOUTH_SIDE, Board, Door
from undercroft.games.frostgrave.generator.ground import Frame, squares_of

SIZES = range(24, 61)
_KEPT_DEPTH, _KEPT_WIDTH = 6, 4


def new_board(size: int) -> Board:
    if size not in SIZES:
        raise ValueError(f"A board is {SIZES[0]} to {SIZES[-1]} inches across, not {size}.")
    doors: list[Door] = []
    middle, gap = size // 2, size // 3
    for side, row, inward in ((SOUTH_SIDE, size, NORTH), (NORTH_SIDE, 1, SOUTH)):
        for column in (middle - gap, middle, middle + gap):
            far = square_at(column, row)
            claim = squares_of(Frame(far, inward, EAST).block(0, -1, _KEPT_DEPTH, _KEPT_WIDTH))
            doors.append(Door(len(doors) + 1, far - inward, far, "entry", side=side, claim=claim))
    return Board(size, doors=tuple(doors))


def seal_entries(board: Board) -> Board:
    """Nobody enters after the first turn, so the dungeon may grow over the ground kept for that."""
    doors = tuple(structs.replace(door, claim=()) if door.kind == "entry" else door for door in board.doors)
    return structs.replace(board, doors=doors, sealed=True)
