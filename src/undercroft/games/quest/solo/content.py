"""The tables from which an adventure is made."""

from typing import Literal

from msgspec import Struct

from undercroft.games.quest.things import FoeKind, Stat

Holds = Literal["nothing", "foes", "hazard", "chest", "stranger", "shrine", "lair"]
Effect = Literal[
    "attack",
    "harm",
    "heal",
    "friend",
    "menace",
    "reinforce",
    "ambush",
    "rations",
    "coins",
    "threat",
    "forward",
    "preparation",
    "learn",
    "guard",
    "wanted",
    "treasure",
]


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Any text may name a part of the adventure, as in "{villain}"."""


class Turn(Entry, frozen=True, kw_only=True):
    """Something that happens, and what it does. One that the player may choose has a `label`."""

    text: str = ""
    label: str = ""
    does: dict[Effect, int] = {}
    debility: Stat | None = None
    item: str = ""
    hard: bool = False  # The doomed draw only these.


class Hazard(Entry, frozen=True, kw_only=True):
    name: str = ""
    text: str
    outdoors: bool = False
    ways: dict[Stat, str]
    miss: Turn


class Gambit(Entry, frozen=True, kw_only=True):
    """A way to turn the lair against its master, which can be tried once."""

    ways: dict[Stat, str]
    text: str


class Villain(Entry, frozen=True, kw_only=True):
    """`fury` comes at half HP, `omens` as the threat grows, and `doom` when it is full."""

    foe: FoeKind
    site: str
    hook: str
    goal: str
    prize: str
    tale: str
    want: str
    bane: str
    entrance: str
    fury: Hazard
    gambit: Gambit
    omens: tuple[str, str]
    doom: str
    slain: str
    spared: str


class Site(Entry, frozen=True, kw_only=True):
    """Its key is the habitat of its foes. Each room is a name and a description."""

    names: tuple[str, ...]
    gate: str
    history: tuple[str, ...]
    porch: tuple[str, str]
    lair: tuple[str, str]
    rooms: tuple[tuple[str, str], ...]


class Wild(Entry, frozen=True, kw_only=True):
    """Its key is the habitat of its foes."""

    names: tuple[str, ...]
    days: tuple[str, ...]


class Feature(Entry, frozen=True, kw_only=True):
    """A shrine, with its choices; or a stranger, whose `turns` are what helping them brings."""

    name: str
    text: str
    icon: str
    turns: tuple[Turn, ...]


class Numbers(Entry, frozen=True, kw_only=True):
    clock: int
    days: int
    road_rest: int
    dungeon_rest: int
    knocked_out: int
    advance: int
    pack_hp: int
    villain_growth: int
    bane: int
    gambit: int
    bribe: int
    pastimes: int


class SoloTables(Entry, frozen=True, kw_only=True):
    numbers: Numbers
    heroes: tuple[str, ...]
    friends: tuple[str, ...]
    bonds: tuple[str, ...]
    towns: tuple[str, ...]
    patrons: tuple[str, ...]
    wares: tuple[str, ...]
    appetites: dict[str, Literal["rations", "coins"]]  # What buys a foe off, by its icon.
    cues: dict[Holds, tuple[str, ...]]
    villains: dict[str, Villain]
    sites: dict[str, Site]
    wilds: dict[str, Wild]
    hazards: dict[str, Hazard]
    shrines: dict[str, Feature]
    strangers: dict[str, Feature]
    turns: dict[str, tuple[Turn, ...]]
