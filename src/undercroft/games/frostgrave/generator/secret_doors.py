"""Where a search for a secret door could find one."""

from msgspec import structs

from undercroft.dungeon.ground import known_mask
from undercroft.games.frostgrave.board import Board, Door
from undercroft.games.frostgrave.generator.ground import free_ground, room_behind, squares_of, walls_of

_MOST_PLACES = 12


def secret_door_places(board: Board, area_number: int) -> list[tuple[int, int]]:
    """Walls with dead space for a room behind them, as the square inside and the square outside."""
    if area_number not in board.secret_places:
        board.secret_places[area_number] = _places(board, area_number)
    return board.secret_places[area_number]


def add_secret_door(board: Board, near: int, far: int) -> tuple[Board, Door]:
    claim = squares_of(room_behind(free_ground(board), far, far - near))
    door = Door(max((door.number for door in board.doors), default=0) + 1, near, far, "secret", claim=claim)
    return structs.replace(board, doors=(*board.doors, door)), door


def _places(board: Board, area_number: int) -> list[tuple[int, int]]:
    area = board.areas[area_number - 1]
    if area.kind == "chasm":  # Nothing may lead round it.
        return []
    free = free_ground(board)
    taken = {end for door in board.doors for end in (door.near, door.far)} | set(area.feature_squares)
    walls = walls_of((square for square in area.squares if square not in taken), known_mask(area.squares))
    places = [(near, far) for near, far in walls if room_behind(free, far, far - near)]
    places.sort(key=lambda place: place[1] - place[0])  # Wall by wall, so that thinning spreads them.
    if len(places) <= _MOST_PLACES:
        return places
    return [places[(2 * index + 1) * len(places) // (2 * _MOST_PLACES)] for index in range(_MOST_PLACES)]
