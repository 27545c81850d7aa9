"""The packs, as the rules use them."""

from msgspec import Struct

from undercroft.games.tiny.delve.content import DelveTables
from undercroft.games.tiny.things import EnemyKind, Entry, Heritage, Item, Recipe, Skill, Threat, Trait


class Start(Struct, frozen=True, forbid_unknown_fields=True):
    traits: int
    gold: int
    kit: tuple[str, ...]
    names: tuple[str, ...]
    trades: tuple[str, ...]
    beliefs: tuple[str, ...]


class Growth(Struct, frozen=True, forbid_unknown_fields=True):
    sessions_a_trait: int
    most_traits: int
    xp_for_hp: int
    xp_for_weapon: int
    xp_for_trait: int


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
    delve: DelveTables

    def threat_of(self, hp: int) -> Threat:
        return max(self.threats.values(), key=lambda each: (each.least <= hp, each.least))

    def weapon_types(self, group: str) -> dict[str, str]:
        """Those that can be mastered, each with its name."""
        plain = (each for each in self.items.values() if each.type and not each.magic)
        return {each.type: each.name for each in plain if each.group == group}

    def listed_skills(self) -> dict[str, str]:
        return {key: each.name for key, each in self.skills.items() if each.listed}
