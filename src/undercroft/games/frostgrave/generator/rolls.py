"""Rolling a passageway or a room on the pack's tables, and reading the results."""

import re

from msgspec import Struct, structs

from undercroft.engine.events import Rolled
from undercroft.engine.table import Table
from undercroft.games.frostgrave.board import AreaKind, DoorKind, Feature
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.tables import roll_on

LAYOUT = "layout"
"""The stream for the program's own chance, so that a shape never shifts a roll."""

ROOM_KINDS: dict[str, AreaKind] = {
    "small": "small",
    "hall": "plain",
    "hazard": "hazard",
    "lair": "lair",
    "treasure": "treasure",
    "chasm": "chasm",
    "throne": "throne",
}
FURNITURE: dict[str, Feature] = {
    "fireplace": "fireplace",
    "cupboard": "cupboard",
    "weapons rack": "rack",
    "mould": "mould",
    "magic circle": "circle",
}
DOORS: dict[str, DoorKind] = {"door": "plain", "locked door": "locked"}
LEFT, AHEAD, RIGHT = -1, 0, 1
BRANCHES = {
    "dead end": (),
    "left turn": (LEFT,),
    "right turn": (RIGHT,),
    "straight on": (AHEAD,),
    "junction": (LEFT, RIGHT),
    "crossroads": (LEFT, AHEAD, RIGHT),
}
ROOM_ROW = re.compile(r"([a-z]+) ([0-9]{1,2})x([0-9]{1,2})")

_FEATURE_TABLES = {"small": "small-feature", "hazard": "hazard-feature"}
_WITH_TREASURE = ("treasure", "lair", "chasm", "throne")
_LAST_CORRIDOR_FACE = 15


class Passage(Struct, frozen=True):
    length: int
    doors: tuple[DoorKind, ...]
    end: str
    monster: bool
    trap: bool


class Room(Struct, frozen=True):
    kind: AreaKind
    width: int
    depth: int
    feature: Feature = ""
    doors: tuple[DoorKind, ...] = ()
    monster: bool = False
    trap: bool = False
    treasure: bool = False
    forced: bool = False  # It was made a Treasure room because space is running out.


def parts(result: str) -> list[str]:
    return [part.strip() for part in result.split("+")]


def roll_passage(table: Table, content: Content) -> Passage:
    length = roll_on(table, content, "passage-length", "Passageway", words=lambda row: f'{row}" long')
    features = parts(roll_on(table, content, "passage-feature", "Passageway features"))
    end = roll_on(table, content, "passage-end", "Passageway end")
    return Passage(int(length), _doors(features), end, "monster" in features, "trap" in features)


def roll_room(table: Table, content: Content, needs_treasure: bool) -> Room:
    room = _read_room(roll_on(table, content, "room-type", "Room type"))
    if needs_treasure and room.kind not in _WITH_TREASURE:
        room = structs.replace(room, kind="treasure", forced=True)
    return _with_contents(table, content, room)


def roll_locked_room(table: Table, content: Content) -> Room:
    what = "Behind the locked door"
    face = table.roll(20, what, "dungeon")
    kind = "lair" if face % 2 else "treasure"
    table.tell(Rolled(what, 20, face, face, kind))
    rows = [row for row in content.tables["room-type"].faces if row.startswith(kind)]
    return _with_contents(table, content, _read_room(table.any_of(rows, LAYOUT)))


def leads_to_room(table: Table, content: Content) -> bool:
    return roll_on(table, content, "behind-door", "Behind the door") == "room"


def lands_in_room(table: Table) -> bool:
    what = "Teleported into the unknown"
    face = table.roll(20, what, "dungeon")
    table.tell(Rolled(what, 20, face, face, "room" if face > _LAST_CORRIDOR_FACE else "passageway"))
    return face > _LAST_CORRIDOR_FACE


def _read_room(row: str) -> Room:
    kind, _, size = row.partition(" ")
    width, depth = map(int, size.split("x"))
    return Room(ROOM_KINDS[kind], width, depth)


def _with_contents(table: Table, content: Content, room: Room) -> Room:
    if room.kind == "chasm":
        return structs.replace(room, feature="chasm", monster=True, treasure=True)
    features: list[str] = []
    feature: Feature = "throne"
    if room.kind != "throne":
        name = _FEATURE_TABLES.get(room.kind, "room-feature")
        features = parts(roll_on(table, content, name, "Room features"))
        feature = next((FURNITURE[part] for part in features if part in FURNITURE), "")
    return structs.replace(
        room,
        feature=feature,
        doors=_doors(parts(roll_on(table, content, "room-doors", "Other doors"))),
        monster="monster" in features and room.kind != "lair",  # A Lair holds just its one encounter.
        trap="trap" in features,
        treasure="treasure" in features or room.kind in _WITH_TREASURE,
    )


def _doors(results: list[str]) -> tuple[DoorKind, ...]:
    return tuple(DOORS[part] for part in results if part in DOORS)
