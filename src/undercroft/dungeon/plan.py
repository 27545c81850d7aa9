"""A floor plan: rooms made of squares, with walls between them and doors in the walls."""

from msgspec import Struct, structs

from undercroft.dungeon.squares import STEPS, STRIDE, edge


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

    def beside(self, square: int) -> list[int]:
        """The neighbours in the same room."""
        owner = self.owner
        room = owner[square]
        return [square + step for step in STEPS if owner.get(square + step) == room]

    def exits(self, square: int) -> list[int]:
        """The neighbours that one can step to: in the same room, or through an open door."""
        owner = self.owner
        room = owner[square]
        found = []
        for step in STEPS:
            other = owner.get(square + step)
            if other == room or (other is not None and self.open_between(square, square + step)):
                found.append(square + step)
        return found

    def open_between(self, one: int, other: int) -> bool:
        door = self.doors.get(edge(one, other))
        return door is not None and door.open
