"""Abilities that are always on. Each adds its part while the hero's stats are being folded."""

from collections.abc import Callable

from undercroft.games.pocket.content import Entry
from undercroft.games.pocket.derived import Attack, Stats, named
from undercroft.games.pocket.state import Pocket

Passive = Callable[[Pocket, Stats, Entry], None]
PASSIVES: dict[str, Passive] = {}
"""In the order in which they apply."""


def passive(key: str) -> Callable[[Passive], Passive]:
    return lambda function: PASSIVES.setdefault(key, function)


@passive("swath-of-destruction")
def swath_of_destruction(state: Pocket, stats: Stats, entry: Entry) -> None:
    weapon = state.hero.weapon
    if weapon and state.content.is_one_of(weapon.kind, entry.gear):
        stats.armor_parts += named(entry.name, stats.agility // entry.per)


@passive("mighty-blow")
def mighty_blow(state: Pocket, stats: Stats, entry: Entry) -> None:
    weapon = state.hero.weapon
    if weapon and stats.attack and state.content.items[weapon.kind].skill == "strength":
        stats.attack.damage_parts += named(entry.name, stats.strength // entry.per)


@passive("ki-defense")
def ki_defense(state: Pocket, stats: Stats, entry: Entry) -> None:
    armor = state.hero.armor
    if armor is None or state.content.is_one_of(armor.kind, entry.gear):
        stats.armor_parts += named(entry.name, (stats.agility + stats.willpower) // entry.per)


@passive("unarmed-combat")
def unarmed_combat(state: Pocket, stats: Stats, entry: Entry) -> None:
    if state.hero.weapon is None:
        skill = ("Agility", stats.agility) if stats.agility > stats.strength else ("Strength", stats.strength)
        modifiers = (skill, *named("fists", entry.hit))
        stats.attack = Attack("Fists", entry.range, modifiers, (("fists", entry.damage),))


@passive("ki-strike")
def ki_strike(state: Pocket, stats: Stats, entry: Entry) -> None:
    if state.hero.weapon is None and stats.attack:
        bonus = named(entry.name, (stats.strength + stats.willpower) // entry.per)
        stats.attack.modifiers += bonus
        stats.attack.damage_parts += bonus
