"""Folds the hero's base numbers, gear and effects into their current stats."""

from collections import defaultdict

from undercroft.engine.events import Modifier, Modifiers, added_up
from undercroft.games.pocket.content import Aspect, Entry
from undercroft.games.pocket.derived import Attack, Stats, named
from undercroft.games.pocket.passives import PASSIVES
from undercroft.games.pocket.state import Item, Pocket

Bonuses = defaultdict[str, list[Modifier]]


def stats(state: Pocket) -> Stats:
    hero = state.hero
    return state.derived(
        _fold,
        (
            hero.effects,
            hero.pack,
            hero.weapon,
            hero.armor,
            hero.shield,
            hero.strength,
            hero.agility,
            hero.willpower,
            hero.max_hp,
            hero.profession,
        ),
    )


def spell_attack(state: Pocket, key: str) -> Attack:
    """A combat spell from the book, with whatever waits on the next spell."""
    hero, current = state.hero, stats(state)
    entry, learned = state.content.spells[key], hero.spell(key)
    reach, hit, damage = entry.range + learned.range, entry.hit + learned.hit, entry.damage + learned.damage
    modifiers: Modifiers = (("Willpower", current.willpower), *named(entry.name, hit), *current.hit_bonuses)
    damage_parts = named(entry.name, damage)
    for effect in hero.effects:
        if effect.stat == "double_spell_range":
            reach *= 2
        elif effect.stat == "double_spell_hit":
            modifiers += named(state.content.entry(effect.source).name, hit)
        elif effect.stat == "spell_damage" and damage:
            damage_parts += named(state.content.entry(effect.source).name, effect.amount)
    return Attack(entry.name, reach, modifiers, damage_parts)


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
    total: defaultdict[str, int] = defaultdict(int)
    for stat, parts in bonuses.items():
        total[stat] = added_up(parts)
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
        armor_parts=tuple(bonuses["armor"]),
        hit_bonuses=tuple(bonuses["hit"]),
    )
    current.attack = _weapon_attack(state, current)
    for key, apply in PASSIVES.items():
        if key in profession.abilities:
            apply(state, current, state.content.abilities[key])
    if current.attack:
        current.attack.modifiers += (*bonuses["weapon_hit"], *current.hit_bonuses)
        current.attack.damage_parts += tuple(bonuses["weapon_damage"])
    return current


def _bonuses(state: Pocket) -> Bonuses:
    hero, items = state.hero, state.content.items
    bonuses: Bonuses = defaultdict(list)
    # One of each kind: spare boots add nothing.
    trinkets = {item.kind: item for item in hero.pack if items[item.kind].type == "trinket"}
    for item in (*hero.worn(), *trinkets.values()):
        kind = items[item.kind]
        if kind.armor or item.armor:
            bonuses["armor"].append((kind.name, kind.armor + item.armor))
        if kind.gives or item.aspects:
            for stat, modifier in gear_gives(state, item):
                bonuses[stat].append(modifier)
    for effect in hero.effects:
        bonuses[effect.stat].append((state.content.entry(effect.source).name, effect.amount))
    return bonuses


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
