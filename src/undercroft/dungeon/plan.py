"""A floor plan: rooms made of squares, with walls between them and doors in the walls."""

from collections.abc import Callable

from msgspec import Struct, structs

from undercroft.dungeon.squares import STEPS, STRIDE, edge
from undercroft.engine.lazy import Recalling, Remembered


class Door(Struct, frozen=True, omit_defaults=True, gc=False):
    """`near` is in the room that the door was found from. `claim` is ground kept for the room behind it."""

    number: int
    near: int
    far: int
    open: bool = False
    locked: bool = False
    trapped: bool = False
    secret: bool = False
    claim: tuple[int, ...] = ()


Passage = tuple[Door, int, int]
"""An open door, the square on this side of it, and the square on the other."""


class Plan(Recalling, Struct, dict=True):
    """Change it only through its methods. They replace its lists and dicts instead of altering them.

    So copies share those, and all that is remembered about them, until one changes. `exits` is a new object
    after each change, and can stand for the plan in a cache key.
    """

    width: int
    height: int
    rooms: list[tuple[int, ...]] = []
    owner: dict[int, int] = {}  # From a square to its room's index.
    doors: dict[int, Door] = {}  # By edge, oldest first.

    def copy(self) -> "Plan":
        twin = Plan(self.width, self.height, self.rooms, self.owner, self.doors)
        twin.__dict__ = self.__dict__
        return twin

    def sort_doors(self) -> None:
        """For after loading: a tool that sorts a save's keys loses their order."""
        self.doors = dict(sorted(self.doors.items(), key=lambda entry: entry[1].number))
        self.__dict__ = {}

    def contains(self, square: int) -> bool:
        return 1 <= square % STRIDE <= self.width and 1 <= square // STRIDE <= self.height

    def add_room(self, squares: tuple[int, ...]) -> int:
        self.rooms = [*self.rooms, ()]
        self.extend_room(len(self.rooms) - 1, squares)
        return len(self.rooms) - 1

    def extend_room(self, room: int, squares: tuple[int, ...]) -> None:
        self.rooms, self.owner, floor = self.rooms.copy(), self.owner.copy(), self.floor
        self.rooms[room] += squares
        for square in squares:
            self.owner[square] = room
            floor |= 1 << square
        self.__dict__ = {"floor": floor}

    def add_door(self, near: int, far: int, claim: tuple[int, ...] = (), **flags: bool) -> Door:
        return self._hang(Door(len(self.doors), near, far, claim=claim, **flags))

    def change_door(self, door: Door, **changes: object) -> Door:
        return self._hang(structs.replace(self.doors[edge(door.near, door.far)], **changes))

    def _hang(self, door: Door) -> Door:
        self.doors = self.doors | {edge(door.near, door.far): door}
        self.__dict__ = {"floor": self.floor}
        return door

    def open_between(self, one: int, other: int) -> bool:
        door = self.doors.get(edge(one, other))
        return door is not None and door.open

    @Remembered
    def floor(self) -> int:
        """A bit for each square of a room. It alone is kept up through changes."""
        return sum(1 << square for square in self.owner)

    @Remembered
    def beside(self) -> Callable[[int], list[int]]:
        """A square's neighbours in the same room."""
        return _Neighbours(self.owner, {}).__getitem__

    @Remembered
    def exits(self) -> Callable[[int], list[int]]:
        """The neighbours that one can step to from a square: in the same room, or through an open door."""
        return _Neighbours(self.owner, self.doors).__getitem__

    @Remembered
    def shut(self) -> list[Door]:
        """The doors that are not open, oldest first."""
        return [door for door in self.doors.values() if not door.open]

    @Remembered
    def shut_doors(self) -> dict[int, list[Door]]:
        """By the square in front of them."""
        found: dict[int, list[Door]] = {}
        for door in self.shut:
            found.setdefault(door.near, []).append(door)
        return found

    @Remembered
    def passages(self) -> list[list[Passage]]:
        """For each room, its open doors to other rooms."""
        owner = self.owner
        found: list[list[Passage]] = [[] for _ in self.rooms]
        for door in self.doors.values():
            if door.open and door.near in owner and door.far in owner:
                found[owner[door.near]].append((door, door.near, door.far))
                found[owner[door.far]].append((door, door.far, door.near))
        return found


class _Neighbours(dict[int, list[int]]):
    """For each square asked about, those beside it in its room or behind one of these doors, if open."""

    __slots__ = ("doors", "owner")

    def __init__(self, owner: dict[int, int], doors: dict[int, Door]) -> None:
        self.owner, self.doors = owner, doors

    def __missing__(self, square: int) -> list[int]:
        owner, doors = self.owner, self.doors
        room, found = owner[square], []
        for step in STEPS:
            ahead = square + step
            if ahead in owner and (
                owner[ahead] == room or ((door := doors.get(square + ahead)) and door.open)
            ):
                found.append(ahead)
        self[square] = found
        return found
