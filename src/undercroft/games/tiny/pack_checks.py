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


def content_faults(content: Content) -> Iterator[str]:
    """Only the first, so that each check may rely on those before it having found nothing."""
    for check in (_entry_faults, _trait_faults, _item_faults, _foe_faults, _delve_faults, _recipe_faults):
        for fault in check(content):
            yield fault
            return


def enemy_faults(content: Content, kind: EnemyKind) -> Iterator[str]:
    yield from missing("trait", kind.traits, content.traits)
    if kind.hp < 1:
        yield f"the {kind.name} has {kind.hp} HP: give it at least 1"
    for name, most in (("actions", _MOST_ACTIONS), ("damage", characters.MOST_DAMAGE)):
        if not 0 <= (value := getattr(kind, name)) <= most:
            yield f"the {kind.name} has {name} {value}: make it 0 to {most}"


def _entry_faults(content: Content) -> Iterator[str]:
    sections: tuple[Mapping[str, Entry], ...] = (
        *(
            content.rules,
            content.skills,
            content.conditions,
            content.heritages,
            content.traits,
            content.items,
        ),
        *(content.threats, content.enemies, content.adventurers),
        *(content.delve.sites, content.delve.obstacles, content.delve.traps),
    )
    for key, entry in (pair for section in sections for pair in section.items()):
        if not _KEY.fullmatch(key) or key != key.lower():
            yield f"the key {quoted(key)} cannot be typed: use lower-case letters, digits and hyphens"
        if not entry.name.strip() or len(entry.name) > _LONGEST_NAME:
            yield f"{key!r} has the name {quoted(entry.name)}: give it one of 1 to {_LONGEST_NAME} characters"


def _trait_faults(content: Content) -> Iterator[str]:
    born_with = [key for key, each in content.traits.items() if each.kind == "heritage"]
    for heritage in content.heritages.values():
        if heritage.trait in content.traits and heritage.trait not in born_with:
            yield f"a {heritage.name} is born with {heritage.trait!r}: use a trait whose kind is heritage"
        else:
            yield from missing("trait", [heritage.trait], born_with)
    for key, trait in content.traits.items():
        yield from missing("trait", filter(None, [trait.needs_trait]), content.traits)
        yield from missing("item", filter(None, [trait.gives]), content.items)
        yield from missing("kind of Test", (*trait.advantage, *trait.easier), content.skills)
        least, most = _AMOUNTS.get(key, (0, 0))
        if trait.amount and not most:
            yield f"no rule uses the amount of {trait.name}: give it hp, advantage or easier instead"
        elif not least <= trait.amount <= most:
            yield f"{trait.name} has amount {trait.amount}: make it {least} to {most}"
    for key, skill in content.skills.items():
        yield from missing("trait", filter(None, [skill.needs_trait]), content.traits)
        if skill.needs_trait and key in _CALLED_FOR:
            yield f"anyone may have to Test {key!r}: take out its needs_trait"


def _item_faults(content: Content) -> Iterator[str]:
    yield from missing("item", content.start.kit, content.items)
    weapons = [key for key, each in content.items.items() if each.reach]
    for item in content.items.values():
        yield from characters.item_faults(content, item)
        if not item.reach and (item.kind not in ("gear", "potion", "scroll") or item.type):
            yield f"the {item.name} cannot attack: give it a reach of melee, ranged or magic"
        yield from missing("type of weapon", filter(None, [item.type]), weapons)
    for group, name in GROUPS.items():
        if not content.weapon_types(group):
            yield f"no {name.lower()} weapon is left to master: add one that has a type and is not magic"


def _foe_faults(content: Content) -> Iterator[str]:
    for kind in content.enemies.values():
        yield from enemy_faults(content, kind)
        if kind.hp > _MOST_HP:
            yield f"the {kind.name} has {kind.hp} HP: give it at most {_MOST_HP}"
        if not kind.attack.strip():
            yield f"the {kind.name}'s attack has no name: give it one, such as Claws"
    for threat in content.threats.values():
        if threat.least > threat.most:
            yield f"the threat level {threat.name} ends before it starts: make most {threat.least} or more"


def _delve_faults(content: Content) -> Iterator[str]:
    yield from missing("adventurer", content.delve.party, content.adventurers)
    for site in content.delve.sites.values():
        yield from missing("enemy", (site.foe, *site.denizens), content.enemies)
    for trap in content.delve.traps.values():
        yield from missing("kind of Test", [trap.skill], content.skills)
        yield from missing("condition", filter(None, [trap.condition]), content.conditions)
    for obstacle in content.delve.obstacles.values():
        if unknown := list(missing("kind of Test", obstacle.ways, content.skills)):
            yield from unknown
        elif all(content.skills[key].needs_trait for key in obstacle.ways):
            yield (
                f"not every party could pass {obstacle.name!r}: add a way that needs no trait, such as force"
            )


def _recipe_faults(content: Content) -> Iterator[str]:
    for recipe in content.adventurers.values():
        if fault := legal.recipe_fault(content, recipe):
            yield f"{recipe.name} is illegal: {fault.rstrip('.')}"
    choosable = len(legal.open_traits(content, ()))
    for key, heritage in content.heritages.items():
        if (wanted := legal.traits_to_choose(content, key)) > choosable:
            yield f"a {heritage.name} chooses {wanted} traits, and there are only {choosable}: add some"
