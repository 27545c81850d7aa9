"""Folds the hero's base numbers, gear and effects into their current stats."""

from typing import get_args

from undercroft.engine.events import Modifier, Modifiers, added_up
from undercroft.games.pocket.content import Aspect, Entry, Stat
from undercroft.games.pocket.derived import Attack, Stats, named
from undercroft.games.pocket.passives import PASSIVES
from undercroft.games.pocket.state import Item, Pocket

_NO_BONUSES = dict.fromkeys((*get_args(Stat), "double_strength", "double_agility", "willpower_without_ap"), 0)


def stats(state: Pocket) -> Stats:
    """`Pocket.derived` written out, since no function is called more often."""
    hero = state.hero
    basis = (
        hero.pack,
        hero.effects,
        hero.weapon,
        hero.armor,
        hero.shield,
        hero.strength,
        hero.agility,
        hero.willpower,
        hero.max_hp,
        hero.profession,
    )
    known, current = state.stats_memo
    if known != basis:
        current = state.shared(_fold, (_charms(state), basis[1:], state.setup.punch))
        state.stats_memo = basis, current
    return current  # type: ignore[no-any-return]


def spell_attack(state: Pocket, key: str) -> Attack:
    """A combat spell from the book, with whatever waits on the next spell."""
    hero, current = state.hero, stats(state)
    entry, learned = state.content.spells[key], hero.spell(key)
    hit, damage = entry.hit + learned.hit, entry.damage + learned.damage
    modifiers: Modifiers = (("Willpower", current.willpower), *named(entry.name, hit), *current.hit_bonuses)
    damage_parts = named(entry.name, damage)
    for effect in hero.effects:
        if effect.stat == "double_spell_hit":
            modifiers += named(state.content.entry(effect.source).name, hit)
        elif effect.stat == "spell_damage" and damage:
            damage_parts += named(state.content.entry(effect.source).name, effect.amount)
    return Attack(entry.name, spell_range(state, key), modifiers, damage_parts)


def spell_range(state: Pocket, key: str) -> int:
    reach = state.content.spells[key].range + state.hero.spell(key).range
    for effect in state.hero.effects:
        if effect.stat == "double_spell_range":
            reach *= 2
    return reach


def gear_gives(state: Pocket, item: Item) -> list[tuple[str, Modifier]]:
    """Each stat that an item raises while it is worn or carried."""
    content = state.content
    sources: list[Entry | Aspect] = [
        content.items[item.kind],
        *(content.aspects[key] for key in item.aspects),
    ]
    return [(stat, (each.name, amount)) for each in sources for stat, amount in each.gives.items()]


def _fold(state: Pocket) -> Stats:
    hero, profession = state.hero, state.profession
    bonuses = _bonuses(state)
    total = (
        _NO_BONUSES | {stat: added_up(parts) for stat, parts in bonuses.items()} if bonuses else _NO_BONUSES
    )
    agility = max(0, hero.agility + total["agility"]) * (2 if total["double_agility"] else 1)
    willpower = max(0, hero.willpower + total["willpower"])
    current = Stats(
        strength=max(0, hero.strength + total["strength"]) * (2 if total["double_strength"] else 1),
        agility=agility,
        willpower=willpower + total["willpower_without_ap"],
        max_hp=max(1, hero.max_hp + total["max_hp"]),
        max_ap=max(0, 2 * willpower + total["max_ap"]),
        refill=willpower,
        movement=max(1, (agility + 1) // 2) + total["movement"],
        spell_slots=profession.spell_slots and profession.spell_slots + total["spell_slots"],
        armor_parts=bonuses.get("armor", ()),
        hit_bonuses=bonuses.get("hit", ()),
    )
    current.attack = _weapon_attack(state, current)
    for key, apply in PASSIVES.items():
        if key in profession.abilities:
            apply(state, current, state.content.abilities[key])
    current.armor = added_up(current.armor_parts)
    if current.attack:
        current.attack.modifiers += bonuses.get("weapon_hit", ()) + current.hit_bonuses
        current.attack.damage_parts += bonuses.get("weapon_damage", ())
    return current


def _bonuses(state: Pocket) -> dict[str, Modifiers]:
    hero, content = state.hero, state.content
    found: list[tuple[str, Modifier]] = []
    for item in hero.worn():
        kind = content.items[item.kind]
        if kind.armor or item.armor:
            found.append(("armor", (kind.name, kind.armor + item.armor)))
        if kind.gives or item.aspects:
            found += gear_gives(state, item)
    for charm in _charms(state):
        found += gear_gives(state, charm)
    for effect in hero.effects:
        found.append((effect.stat, (content.entry(effect.source).name, effect.amount)))
    bonuses: dict[str, Modifiers] = {}
    for stat, modifier in found:
        bonuses[stat] = (*bonuses.get(stat, ()), modifier)
    return bonuses


def _charms(state: Pocket) -> tuple[Item, ...]:
    """All that counts of the pack. One of each kind: spare boots add nothing."""
    hero, kinds = state.hero, state.content.charms
    for item in hero.pack:
        if item.kind in kinds:
            return tuple(filter(None, map(hero.carried, kinds)))
    return ()


def _weapon_attack(state: Pocket, current: Stats) -> Attack | None:
    weapon = state.hero.weapon
    if weapon:
        kind = state.content.items[weapon.kind]
    elif state.setup.punch:
        kind, weapon = state.content.punch, Item("punch")
    else:
        return None
    skill = (kind.skill.capitalize(), current.attribute(kind.skill))
    modifiers = (skill, *named(kind.name, kind.hit + weapon.hit))
    return Attack(kind.name, kind.range, modifiers, ((kind.name, kind.damage + weapon.damage),), kind.paired)
