"""The tables from which an adventure is made."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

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

Footing = Literal["drop", "wary", "alarm", "surprise"]
Bonus = Annotated[int, Meta(ge=1, le=5)]
Divisor = Annotated[int, Meta(ge=2, le=10)]
Few = Annotated[int, Meta(ge=1, le=6)]
Some = Annotated[int, Meta(ge=1, le=99)]
Amount = Annotated[int, Meta(ge=0, le=999)]
Name = Annotated[str, Meta(min_length=1, max_length=40)]
Names = Annotated[tuple[Name, ...], Meta(min_length=1)]
Texts = Annotated[tuple[str, ...], Meta(min_length=1)]
Ways = Annotated[dict[Stat, str], Meta(min_length=1)]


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
    ways: Ways
    miss: Turn


class Gambit(Entry, frozen=True, kw_only=True):
    """A way to turn the lair against its master, which can be tried once."""

    ways: Ways
    text: str


class Villain(Entry, frozen=True, kw_only=True):
    """`fury` comes once it is hurt, `omens` as the threat grows, and `doom` when it is full."""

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

    names: Names
    gate: str
    history: Texts
    porch: tuple[str, str]
    lair: tuple[str, str]
    rooms: Annotated[tuple[tuple[str, str], ...], Meta(min_length=7)]


class Wild(Entry, frozen=True, kw_only=True):
    """Its key is the habitat of its foes."""

    names: Names
    days: Texts


class Feature(Entry, frozen=True, kw_only=True):
    """A shrine, with its choices; or a stranger, whose `turns` are what helping them brings."""

    name: str
    text: str
    icon: str
    turns: tuple[Turn, ...]


class Numbers(Entry, frozen=True, kw_only=True):
    clock: Some
    days: Annotated[int, Meta(ge=1, le=60)]
    road_rest: Some
    dungeon_rest: Some
    knocked_out: Some
    miss: Some
    fleeing: Amount
    advance: Amount
    pack_hp: Some
    most_foes: Few
    hardest_hit: Some
    minion_hp: Amount
    most_guards: Few
    cache_one_in: Some
    safe_chest_one_in: Some
    villain_growth: Amount
    bane: Some
    gambit: Some
    bribe: Amount
    bribe_rations: Amount
    pastimes: Some
    rest_days: Annotated[int, Meta(ge=1, le=60)]
    most_carousing: Annotated[int, Meta(ge=0, le=9)]
    drop: Bonus
    forewarning: Bonus
    gear: Bonus
    footings: Annotated[tuple[Footing, ...], Meta(min_length=1, max_length=100)]
    armor_hp: Annotated[int, Meta(ge=0, le=20)]
    pack_growth: Annotated[int, Meta(ge=0, le=20)]
    fewer_wanderers: Annotated[int, Meta(ge=0, le=6)]
    first_guards: Few
    omen_divisor: Annotated[int, Meta(ge=3, le=10)]
    fury_divisor: Divisor
    parley_divisor: Divisor
    villain_mends_percent: Annotated[int, Meta(ge=0, le=100)]
    waking_percent: Annotated[int, Meta(ge=1, le=100)]
    house: bool = False

    @property
    def in_words(self) -> dict[str, str]:
        """The shares, for texts."""
        mends = self.villain_mends_percent
        return {
            "guard_at": "two thirds" if self.omen_divisor == 3 else f"2/{self.omen_divisor}",
            "fury_at": "half" if self.fury_divisor == 2 else f"1/{self.fury_divisor}",
            "parley_at": "a third" if self.parley_divisor == 3 else f"1/{self.parley_divisor}",
            "mends": "half" if mends == 50 else f"{mends}% of",
        }


class SoloTables(Entry, frozen=True, kw_only=True):
    numbers: Numbers
    heroes: Names
    friends: Names
    bonds: Texts
    towns: Names
    patrons: Names
    wares: tuple[str, ...]
    appetites: dict[str, Literal["rations", "coins"]]  # What buys a foe off, by its icon.
    cues: dict[Holds, Texts]
    villains: dict[str, Villain]
    sites: dict[str, Site]
    wilds: dict[str, Wild]
    hazards: dict[str, Hazard]
    shrines: dict[str, Feature]
    strangers: dict[str, Feature]
    turns: dict[str, tuple[Turn, ...]]
