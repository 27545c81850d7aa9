"""The dungeon so far. A square is an inch. A board never changes: exploring makes a new one."""

from functools import cached_property
from typing import Literal

from msgspec import Struct, structs

from undercroft.dungeon.squares import edge

SOUTH_SIDE, NORTH_SIDE = 0, 1
NO_SIDE = -1

AreaKind = Literal["passage", "link", "plain", "small", "hazard", "treasure", "lair", "chasm", "throne"]
Feature = Literal["", "fireplace", "cupboard", "rack", "mould", "circle", "chasm", "throne"]
DoorKind = Literal["entry", "plain", "locked", "secret", "arch", "opening"]
DoorState = Literal["closed", "open", "locked", "hidden", "blind"]

_AREA_NAMES = {"passage": "Passageway", "link": "Secret passage", "plain": "Hall", "lair": "Lair"}


class Door(Struct, frozen=True, omit_defaults=True, gc=False):
    """A way between two neighbouring squares. `near` is on the side that it was found from.

    An entry door's `near` is off the board. An `arch` has no leaf, and is always open. An `opening` is where
    a passageway goes on out of sight: exploring it lengthens the same area, and removes it. A `hidden` door
    opens like any other from its near side, and must be searched for from the far one. A `blind` one leads
    nowhere.
    """

    number: int
    near: int
    far: int
    kind: DoorKind = "plain"
    state: DoorState = "closed"
    side: int = NO_SIDE  # Whose entry door it is.
    broken: bool = False
    picked_on: int = 0  # The turn in which its lock was last picked, or an entry door was opened from inside.
    claim: tuple[int, ...] = ()  # Ground kept free for what lies behind it.


class Area(Struct, frozen=True, omit_defaults=True, gc=False):
    """A room or a passageway. Walls run wherever one of its squares meets a square that is not its own."""

    number: int
    kind: AreaKind
    ordinal: int  # Among those of its kind, from 1.
    squares: tuple[int, ...]
    finder: int = NO_SIDE
    feature: Feature = ""
    feature_squares: tuple[int, ...] = ()  # The furniture, the circle or the chasm. Mould fills the room.
    spent: bool = False  # Searched, drained, or cleared of mould.

    @property
    def name(self) -> str:
        return area_name(self.kind, self.ordinal)


class Board(Struct, frozen=True, dict=True):
    """Its squares run from (1, 1) to (size, size). Areas are numbered from 1, in order."""

    size: int
    areas: tuple[Area, ...] = ()
    doors: tuple[Door, ...] = ()
    sealed: bool = False  # The first turn is over, so the entry doors still shut can only be exits.

    @cached_property
    def owner(self) -> dict[int, int]:
        """Each square of floor, with the number of its area."""
        return {square: area.number for area in self.areas for square in area.squares}

    @cached_property
    def door_on_edge(self) -> dict[int, Door]:
        return {edge(door.near, door.far): door for door in self.doors}

    @cached_property
    def unexplored(self) -> list[Door]:
        """The doors and openings with something still to be rolled behind them."""
        return [
            door
            for door in self.doors
            if door.far not in self.owner
            and door.state != "blind"
            and not (door.kind == "entry" and self.sealed)
        ]

    @cached_property
    def exits(self) -> list[Door]:
        return [door for door in self.doors if door.kind == "entry" and door.far in self.owner]

    @cached_property
    def secret_places(self) -> dict[int, list[tuple[int, int]]]:
        """Where a secret door could go, by area. The generator fills it in as it is asked."""
        return {}

    def area_at(self, square: int) -> Area:
        return self.areas[self.owner[square] - 1]

    def door(self, number: int) -> Door:
        return next(door for door in self.doors if door.number == number)

    def with_door(self, changed: Door) -> "Board":
        doors = tuple(changed if door.number == changed.number else door for door in self.doors)
        return structs.replace(self, doors=doors)

    def with_area(self, changed: Area) -> "Board":
        areas = tuple(changed if area.number == changed.number else area for area in self.areas)
        return structs.replace(self, areas=areas)


def area_name(kind: str, ordinal: int) -> str:
    return f"{_AREA_NAMES.get(kind) or f'{kind.capitalize()} room'} {ordinal}"
