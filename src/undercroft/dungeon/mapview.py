"""A plan's doors in the engine's neutral form."""

from undercroft.dungeon.plan import Door
from undercroft.dungeon.squares import point
from undercroft.engine.views import MapDoor


def map_door(door: Door) -> MapDoor:
    return MapDoor(
        str(door.number),
        point(door.near),
        point(door.far),
        "open" if door.open else "locked" if door.locked else "trapped" if door.trapped else "closed",
        door.secret,
    )
