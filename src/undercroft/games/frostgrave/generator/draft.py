"""A board while something is being added to it."""

from copy import copy

from msgspec import structs

from undercroft.dungeon.ground import Ground, known_mask
from undercroft.games.frostgrave.board import Area, AreaKind, Board, Door, DoorKind, DoorState
from undercroft.games.frostgrave.finding import Encounter
from undercroft.games.frostgrave.generator.ground import (
    floor_of,
    free_ground,
    squares_of,
    whole_board,
    with_margin,
)

_FIRST_STATES: dict[DoorKind, DoorState] = {"locked": "locked", "arch": "open"}


class Draft:
    """Each way of fitting a result is a copy of one draft. It is never saved: `board` is what lasts."""

    def __init__(self, board: Board, side: int) -> None:
        self.before, self.side = board, side
        self.areas, self.doors = list(board.areas), list(board.doors)
        self.floor = floor_of(board)
        self.free = free_ground(board, self.floor)
        self.first_door = self._next_door = max((door.number for door in board.doors), default=0) + 1
        self._owner = board.owner.copy()
        self.ground = self.clear_ground()  # Where what is rolled may go.
        # What was rolled, once it has been placed:
        self.number = 0
        self.squares: tuple[int, ...] = ()
        self.token_square = 0  # Where a token would lie.
        self.encounters: tuple[Encounter, ...] = ()
        self.outline: tuple[str, ...] = ()
        self.adapted: tuple[str, ...] = ()
        self.reshaped = False  # Its floor is not as rolled, so another fit may be as good.

    def copy(self) -> "Draft":
        twin = copy(self)
        twin.areas, twin.doors, twin._owner = self.areas.copy(), self.doors.copy(), self._owner.copy()
        return twin

    def board(self) -> Board:
        return structs.replace(self.before, areas=tuple(self.areas), doors=tuple(self.doors))

    @property
    def area(self) -> Area:
        return self.areas[self.number - 1]

    @property
    def new_doors(self) -> list[Door]:
        return [door for door in self.doors if door.number >= self.first_door]

    @property
    def share_used(self) -> float:
        return self.floor.bit_count() / self.before.size**2

    def owner(self, square: int) -> int:
        """The number of its area, or 0."""
        return self._owner.get(square, 0)

    def joins(self, but_for: tuple[DoorState, ...] = ()) -> list[tuple[int, int]]:
        """The two areas that each door joins, if it has floor on both sides."""
        owner = self._owner
        return [
            (owner[door.near], owner[door.far])
            for door in self.doors
            if door.far in owner and door.near in owner and door.state not in but_for
        ]

    def takes_door(self, square: int) -> bool:
        """Whether it is floor on which a door may open. Nothing may lead round a chasm."""
        if not (number := self.owner(square)):
            return False
        area = self.areas[number - 1]
        return area.kind != "chasm" and square not in area.feature_squares

    def clear_ground(self, touching: int = 0, but_for_openings: bool = False) -> Ground:
        """Free ground an inch from all else but that area, so that rock parts what no door joins."""
        taken = whole_board(self.before.size) & ~self.free
        if touching:
            taken &= ~known_mask(self.areas[touching - 1].squares)
        for door in self.doors if but_for_openings else ():
            if door.kind == "opening" and self.owner(door.near) == touching:
                taken &= ~known_mask(door.claim)
        return self.free & ~with_margin(taken)

    def reshape(self, how: str) -> None:
        self.reshaped = self.reshaped or bool(how)
        self.adapt(how)

    def adapt(self, how: str) -> None:
        if how and how not in self.adapted:
            self.adapted += (how,)

    def add_area(self, kind: AreaKind, shape: Ground) -> Area:
        ordinal = 1 + sum(area.kind == kind for area in self.areas)
        area = Area(len(self.areas) + 1, kind, ordinal, squares_of(shape), self.side)
        self.areas.append(area)
        self._lay(area.number, area.squares, shape)
        return area

    def place(self, kind: AreaKind, shape: Ground, lengthens: int = 0) -> None:
        """Lay the floor of what was rolled, as a new area or as more of an old one."""
        if lengthens:
            self.number, self.squares = lengthens, squares_of(shape)
            self.areas[lengthens - 1] = structs.replace(self.area, squares=self.area.squares + self.squares)
            self._lay(lengthens, self.squares, shape)
        else:
            area = self.add_area(kind, shape)
            self.number, self.squares = area.number, area.squares

    def add_door(
        self, near: int, far: int, kind: DoorKind, claim: Ground = 0, state: DoorState | None = None
    ) -> None:
        state = state or _FIRST_STATES.get(kind, "closed")
        self.doors.append(Door(self._next_door, near, far, kind, state, claim=squares_of(claim)))
        self._next_door += 1
        self.free &= ~claim

    def pass_through(self, door: Door) -> None:
        """Open it, and give up the ground that was kept for it. An opening is simply gone."""
        place = self.doors.index(door)
        if door.kind == "opening":
            del self.doors[place]
        else:
            self.doors[place] = structs.replace(door, state="open", claim=())
        kept = known_mask(door.claim) & ~self.floor
        self.free |= kept
        self.ground = self.clear_ground(self.owner(door.near)) | kept

    def _lay(self, number: int, squares: tuple[int, ...], shape: Ground) -> None:
        self._owner.update(dict.fromkeys(squares, number))
        self.floor |= shape
        self.free &= ~shape
