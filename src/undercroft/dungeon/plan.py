"""A floor plan: rooms made of squares, with walls between them and doors in the walls."""

from functools import lru_cache

from msgspec import Struct, structs

from undercroft.dungeon.squares import STEPS, STRIDE, edge

Links = dict[int, tuple[int, ...]]


class Door(Struct, frozen=True, omit_defaults=True):
    """`near` is in the room that the door was found from. `claim` is ground kept for the room behind it."""

    number: int
    near: int
    far: int
    open: bool = False
    locked: bool = False
    trapped: bool = False
    secret: bool = False
    claim: tuple[int, ...] = ()


class Plan(Struct):
    width: int
    height: int
    rooms: list[tuple[int, ...]] = []
    owner: dict[int, int] = {}  # From a square to its room's index.
    doors: dict[int, Door] = {}  # By edge, oldest first.

    def copy(self) -> "Plan":
        return Plan(self.width, self.height, self.rooms.copy(), self.owner.copy(), self.doors.copy())

    def contains(self, square: int) -> bool:
        return 1 <= square % STRIDE <= self.width and 1 <= square // STRIDE <= self.height

    def add_room(self, squares: tuple[int, ...]) -> int:
        self.rooms.append(())
        self.extend_room(len(self.rooms) - 1, squares)
        return len(self.rooms) - 1

    def extend_room(self, room: int, squares: tuple[int, ...]) -> None:
        self.rooms[room] += squares
        for square in squares:
            self.owner[square] = room

    def add_door(self, near: int, far: int, claim: tuple[int, ...] = (), **flags: bool) -> Door:
        door = self.doors[edge(near, far)] = Door(len(self.doors), near, far, claim=claim, **flags)
        return door

    def change_door(self, door: Door, **changes: object) -> Door:
        key = edge(door.near, door.far)
        changed = self.doors[key] = structs.replace(self.doors[key], **changes)
        return changed

    def links(self, square: int) -> Links:
        """The neighbours of every square in this square's room."""
        return _links(self.rooms[self.owner[square]])

    def beside(self, square: int) -> tuple[int, ...]:
        """The neighbours in the same room."""
        return _links(self.rooms[self.owner[square]])[square]

    def doors_at(self, square: int) -> list[Door]:
        doors, middle, found = self.doors, 2 * square, []
        for step in STEPS:
            if middle + step in doors:
                found.append(doors[middle + step])
        return found

    def exits(self, square: int) -> tuple[int, ...]:
        """The neighbours that one can step to: in the same room, or through an open door."""
        doors, middle, found = self.doors, 2 * square, _links(self.rooms[self.owner[square]])[square]
        for step in STEPS:
            if middle + step in doors and doors[middle + step].open and square + step in self.owner:
                found += (square + step,)
        return found

    def open_between(self, one: int, other: int) -> bool:
        door = self.doors.get(edge(one, other))
        return door is not None and door.open


@lru_cache(maxsize=256)
def _links(room: tuple[int, ...]) -> Links:
    return {square: tuple(square + step for step in STEPS if square + step in room) for square in room}
