"""What a pack may not hold. Each fault is a phrase with its cause and its fix."""

import re
from collections.abc import Iterator, Mapping

from undercroft.engine.errors import missing, quoted
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.making import characters, legal
from undercroft.games.tiny.things import GROUPS, EnemyKind, Entry

_KEY = re.compile(r"[^\W_]+(-[^\W_]+)*")
_MOST_ACTIONS = 8
_MOST_HP = 999
_LONGEST_NAME = legal.LONGEST_NAME - len(" 2")  # A party may have two of one adventurer.
_AMOUNTS = {
    **dict.fromkeys(("brawler", "goblin-agility", "shield-bearer"), (1, 3)),
    **dict.fromkeys(("dark-vision", "diehard", "fleet-of-foot", "unnerving"), (1, 20)),
    **dict.fromkeys(("armor-master", "berserker", "healer", "regenerating", "versatile"), (0, 20)),
    "marksman": (2, 6),
}
"""The traits whose rule has a number, each with its least and its most."""
_CALLED_FOR = ("other", "attack", "save", "initiative", "ammo", "scroll", "healing")
"""The Tests that the rules may ask of anyone."""


def content_faults(pack: Content) -> Iterator[str]:
    """Only the first, so that each check may rely on those before it having found nothing."""
    for check in (_entry_faults, _trait_faults, _item_faults, _foe_faults, _delve_faults, _recipe_faults):
        for fault in check(pack):
            yield fault
            return


def enemy_faults(pack: Content, kind: EnemyKind) -> Iterator[str]:
    yield from missing("trait", kind.traits, pack.traits)
    if kind.hp < 1:
        yield f"the {kind.name} has {kind.hp} HP: give it at least 1"
    for name, most in (("actions", _MOST_ACTIONS), ("damage", characters.MOST_DAMAGE)):
        if not 0 <= (value := getattr(kind, name)) <= most:
            yield f"the {kind.name} has {name} {value}: make it 0 to {most}"


def _entry_faults(pack: Content) -> Iterator[str]:
    sections: tuple[Mapping[str, Entry], ...] = (
        *(pack.rules, pack.skills, pack.conditions, pack.heritages, pack.traits, pack.items),
        *(pack.threats, pack.enemies, pack.adventurers),
        *(pack.delve.sites, pack.delve.obstacles, pack.delve.traps),
    )
    for key, entry in (pair for section in sections for pair in section.items()):
        if not _KEY.fullmatch(key) or key != key.lower():
            yield f"the key {quoted(key)} cannot be typed: use lower-case letters, digits and hyphens"
        if not entry.name.strip() or len(entry.name) > _LONGEST_NAME:
            yield f"{key!r} has the name {quoted(entry.name)}: give it one of 1 to {_LONGEST_NAME} characters"


def _trait_faults(pack: Content) -> Iterator[str]:
    born_with = [key for key, each in pack.traits.items() if each.kind == "heritage"]
    for heritage in pack.heritages.values():
        if heritage.trait in pack.traits and heritage.trait not in born_with:
            yield f"a {heritage.name} is born with {heritage.trait!r}: use a trait whose kind is heritage"
        else:
            yield from missing("trait", [heritage.trait], born_with)
    for key, trait in pack.traits.items():
        yield from missing("trait", filter(None, [trait.needs_trait]), pack.traits)
        yield from missing("item", filter(None, [trait.gives]), pack.items)
        yield from missing("kind of Test", (*trait.advantage, *trait.easier), pack.skills)
        least, most = _AMOUNTS.get(key, (0, 0))
        if trait.amount and not most:
            yield f"no rule uses the amount of {trait.name}: give it hp, advantage or easier instead"
        elif not least <= trait.amount <= most:
            yield f"{trait.name} has amount {trait.amount}: make it {least} to {most}"
    for key, skill in pack.skills.items():
        yield from missing("trait", filter(None, [skill.needs_trait]), pack.traits)
        if skill.needs_trait and key in _CALLED_FOR:
            yield f"anyone may have to Test {key!r}: take out its needs_trait"


def _item_faults(pack: Content) -> Iterator[str]:
    yield from missing("item", pack.start.kit, pack.items)
    weapons = [key for key, each in pack.items.items() if each.reach]
    for item in pack.items.values():
        yield from characters.item_faults(pack, item)
        if not item.reach and (item.kind not in ("gear", "potion", "scroll") or item.type):
            yield f"the {item.name} cannot attack: give it a reach of melee, ranged or magic"
        yield from missing("type of weapon", filter(None, [item.type]), weapons)
    for group, name in GROUPS.items():
        if not pack.weapon_types(group):
            yield f"no {name.lower()} weapon is left to master: add one that has a type and is not magic"


def _foe_faults(pack: Content) -> Iterator[str]:
    for kind in pack.enemies.values():
        yield from enemy_faults(pack, kind)
        if kind.hp > _MOST_HP:
            yield f"the {kind.name} has {kind.hp} HP: give it at most {_MOST_HP}"
        if not kind.attack.strip():
            yield f"the {kind.name}'s attack has no name: give it one, such as Claws"
    for threat in pack.threats.values():
        if threat.least > threat.most:
            yield f"the threat level {threat.name} ends before it starts: make most {threat.least} or more"


def _delve_faults(pack: Content) -> Iterator[str]:
    yield from missing("adventurer", pack.delve.party, pack.adventurers)
    for site in pack.delve.sites.values():
        yield from missing("enemy", (site.foe, *site.denizens), pack.enemies)
    for trap in pack.delve.traps.values():
        yield from missing("kind of Test", [trap.skill], pack.skills)
        yield from missing("condition", filter(None, [trap.condition]), pack.conditions)
    for obstacle in pack.delve.obstacles.values():
        if unknown := list(missing("kind of Test", obstacle.ways, pack.skills)):
            yield from unknown
        elif all(pack.skills[key].needs_trait for key in obstacle.ways):
            yield (
                f"not every party could pass {obstacle.name!r}: add a way that needs no trait, such as force"
            )


def _recipe_faults(pack: Content) -> Iterator[str]:
    for recipe in pack.adventurers.values():
        if fault := legal.recipe_fault(pack, recipe):
            yield f"{recipe.name} is illegal: {fault.rstrip('.')}"
    choosable = len(legal.open_traits(pack, ()))
    for key, heritage in pack.heritages.items():
        if (wanted := legal.traits_to_choose(pack, key)) > choosable:
            yield f"a {heritage.name} chooses {wanted} traits, and there are only {choosable}: add some"
