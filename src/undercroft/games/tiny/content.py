"""The packs, as the rules use them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from undercroft.games.tiny.delve.content import DelveTables
from undercroft.games.tiny.things import (
    Amount,
    EnemyKind,
    Entry,
    Heritage,
    Item,
    Recipe,
    Skill,
    Source,
    Threat,
    Trait,
)

Mishap = Literal["ally", "drop", "break", "stumble"]
Price = Annotated[int, Meta(ge=1, le=999)]
Hours = Annotated[int, Meta(ge=1, le=24)]
Word = Annotated[str, Meta(min_length=1, max_length=40)]
Line = Annotated[str, Meta(min_length=1, max_length=120)]


class Start(Struct, frozen=True, forbid_unknown_fields=True):
    traits: Annotated[int, Meta(ge=0, le=10)]
    gold: Annotated[int, Meta(ge=0, le=9999)]
    kit: Annotated[tuple[str, ...], Meta(max_length=15)]
    names: tuple[Word, ...]
    trades: Annotated[tuple[Word, ...], Meta(min_length=1)]
    beliefs: Annotated[tuple[Line, ...], Meta(min_length=1)]


class Growth(Struct, frozen=True, forbid_unknown_fields=True):
    sessions_a_trait: Price
    most_traits: Annotated[int, Meta(ge=1, le=30)]
    most_xp_a_session: Annotated[int, Meta(ge=1, le=99)]
    xp_for_hp: Price
    hp_bought: Annotated[int, Meta(ge=1, le=10)]
    xp_for_weapon: Price
    xp_for_trait: Price
    source: Source = ""


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    revived_hp: Annotated[int, Meta(ge=1, le=20)]
    rest_hp: Amount
    full_sleep: Hours
    armor_repair: Hours
    near_squares: Annotated[int, Meta(ge=2, le=12)]
    condition_turns: Amount
    hasted_actions: Annotated[int, Meta(ge=0, le=4)]
    slowed_actions: Annotated[int, Meta(ge=-4, le=0)]
    description_damage: Annotated[int, Meta(ge=1, le=20)]
    weapon_repair: Hours
    resale_percent: Annotated[int, Meta(ge=0, le=100)]
    mishaps: Annotated[tuple[Mishap, ...], Meta(min_length=6, max_length=6)]
    source: Source = ""


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    rules: dict[str, Entry]
    skills: dict[str, Skill]
    conditions: dict[str, Entry]
    heritages: dict[str, Heritage]
    traits: dict[str, Trait]
    items: dict[str, Item]
    threats: dict[str, Threat]
    enemies: dict[str, EnemyKind]
    adventurers: dict[str, Recipe]
    start: Start
    growth: Growth
    numbers: Numbers
    delve: DelveTables

    @property
    def armor_hp(self) -> int:
        return self.traits["armor-master"].amount

    def threat_of(self, hp: int) -> Threat:
        return max(self.threats.values(), key=lambda each: (each.least <= hp, each.least))

    def weapon_types(self, group: str) -> dict[str, str]:
        """Those that can be mastered, each with its name."""
        plain = (each for each in self.items.values() if each.type and not each.magic)
        return {each.type: each.name for each in plain if each.group == group}

    def listed_skills(self) -> dict[str, str]:
        return {key: each.name for key, each in self.skills.items() if each.listed}
