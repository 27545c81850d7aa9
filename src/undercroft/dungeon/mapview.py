"""A plan's doors, and a warren's rooms, in the engine's neutral form."""

from collections.abc import Sequence

from undercroft.dungeon.plan import Door
from undercroft.dungeon.squares import point
from undercroft.dungeon.warren import WarrenRoom
from undercroft.engine.text import capital
from undercroft.engine.views import MapDoor, MapRoom


def map_door(door: Door) -> MapDoor:
    return MapDoor(
        str(door.number),
        point(door.near),
        point(door.far),
        "open" if door.open else "locked" if door.locked else "trapped" if door.trapped else "closed",
        door.secret,
    )


def warren_rooms(known: Sequence[WarrenRoom], current: WarrenRoom | None) -> list[MapRoom]:
    """They are numbered by where they lie, which gives away nothing of those that are not known."""
    return [
        MapRoom(
            str(number),
            [point(each) for each in room.squares],
            "current" if room is current else "explored",
            capital(room.name),
        )
        for number, room in enumerate(sorted(known, key=lambda each: each.threshold), 1)
    ]


def warren_doors(gate: WarrenRoom, others: Sequence[tuple[WarrenRoom, bool]]) -> list[MapDoor]:
    """The way into each of the others, open or closed, and the arch by which the warren is entered."""
    doors = [
        MapDoor("", point(room.threshold), point(room.squares[0]), "open" if is_open else "closed")
        for room, is_open in others
    ]
    return [*doors, MapDoor("", point(gate.squares[0]), point(gate.threshold), "arch")]
