"""The delve's tables."""

from msgspec import Struct

from undercroft.games.tiny.things import Element, Entry


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    """Each tuple has an entry for each size of party, from one up. A larger party takes the last."""

    hours: int
    pack_hp: tuple[int, ...]
    lair_hp: tuple[int, ...]
    lair_actions: tuple[int, ...]
    lair_damage: tuple[int, ...]
    lair_guards: tuple[int, ...]
    potions: tuple[int, ...]
    harder_hp: int  # Added to each fight, for each delve already won.


class Site(Entry, frozen=True, kw_only=True):
    goal: str
    victory: str
    foe: str
    denizens: tuple[str, ...]
    porch: tuple[str, str]
    lair: tuple[str, str]
    rooms: tuple[tuple[str, str], ...]


class Challenge(Entry, frozen=True, kw_only=True):
    """An obstacle. Failing costs `harm` or, with none, an hour. Failing to open a `prize` only loses it."""

    ways: dict[str, str]
    trades: tuple[str, ...] = ()
    passed: str
    failed: str
    harm: int = 0
    prize: bool = False
    icon: str = "feature"


class Trap(Entry, frozen=True, kw_only=True):
    skill: str = "other"  # Of the Save.
    harm: int
    element: Element = ""
    condition: str = ""
    everyone: bool = False


class DelveTables(Struct, frozen=True, forbid_unknown_fields=True):
    numbers: Numbers
    party: tuple[str, ...]
    sites: dict[str, Site]
    obstacles: dict[str, Challenge]
    traps: dict[str, Trap]
