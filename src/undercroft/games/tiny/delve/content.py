"""The delve's tables."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from undercroft.games.tiny.things import Amount, Element, Entry, Source

Hp = Annotated[int, Meta(ge=1, le=200)]
Few = Annotated[int, Meta(ge=0, le=12)]
Hours = Annotated[int, Meta(ge=1, le=24)]
_BY_SIZE = Meta(min_length=4)


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    """What one room holds."""

    holds: Literal["enemies", "obstacle", "trap"]
    prize: bool = False


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    """Each tuple has an entry for each size of party, from one up. A larger party takes the last."""

    hours: Annotated[int, Meta(ge=0, le=99)]
    pack_hp: Annotated[tuple[Hp, ...], _BY_SIZE]
    lair_hp: Annotated[tuple[Hp, ...], _BY_SIZE]
    lair_actions: Annotated[tuple[Annotated[int, Meta(ge=1, le=4)], ...], _BY_SIZE]
    lair_damage: Annotated[tuple[Amount, ...], _BY_SIZE]
    lair_guards: Annotated[tuple[Few, ...], _BY_SIZE]
    potions: Annotated[tuple[Few, ...], _BY_SIZE]
    most_in_a_pack: Annotated[int, Meta(ge=1, le=12)]
    prowlers_on: Annotated[int, Meta(ge=0, le=6)]
    dark_one_in: Annotated[int, Meta(ge=1, le=1000)]
    gold_die: Annotated[int, Meta(ge=2, le=100)]
    harder_hp: Amount  # Added to each fight, for each delve already won.
    lair_harder: Few
    young_actions: Annotated[int, Meta(ge=1, le=4)]
    farthest_start: Annotated[int, Meta(ge=1, le=4)]
    potion_one_in: Annotated[int, Meta(ge=1, le=1000)]
    ammo_hours: Hours
    obstacle_hours: Hours
    fleeing_hours: Hours
    haste_harm: Annotated[int, Meta(ge=1, le=20)]
    broken_sleep_percent: Annotated[int, Meta(ge=0, le=99)]
    source: Source = ""


class Site(Entry, frozen=True, kw_only=True):
    goal: str
    victory: str
    foe: str
    denizens: Annotated[tuple[str, ...], Meta(min_length=1)]
    porch: tuple[str, str]
    lair: tuple[str, str]
    rooms: Annotated[tuple[tuple[str, str], ...], Meta(min_length=1)]


class Challenge(Entry, frozen=True, kw_only=True):
    """An obstacle. Failing costs `harm` or, with none, time. Failing to open a `prize` only loses it."""

    ways: dict[str, str]
    trades: tuple[str, ...] = ()
    passed: str
    failed: str
    harm: Amount = 0
    prize: bool = False
    icon: str = "feature"


class Trap(Entry, frozen=True, kw_only=True):
    skill: str = "other"  # Of the Save.
    harm: Amount
    element: Element = ""
    condition: str = ""
    everyone: bool = False


class DelveTables(Struct, frozen=True, forbid_unknown_fields=True):
    numbers: Numbers
    party: Annotated[tuple[str, ...], Meta(min_length=1, max_length=4)]
    on_the_way: Annotated[tuple[Stock, ...], Meta(min_length=5, max_length=5)]
    aside: Annotated[tuple[Stock, ...], Meta(min_length=3, max_length=3)]
    sites: dict[str, Site]
    obstacles: dict[str, Challenge]
    traps: dict[str, Trap]
