"""Which adventurers the rules allow, and why not the others."""

from collections.abc import Iterator, Sequence

from undercroft.engine.errors import unknown
from undercroft.engine.text import count, listing
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.things import GROUPS, UNARMED, Recipe

LONGEST_NAME, LONGEST_LINE = 40, 120


def extra_traits(pack: Content, heritage: str) -> int:
    return pack.traits["versatile"].amount * (pack.heritages[heritage].trait == "versatile")


def traits_to_choose(pack: Content, heritage: str) -> int:
    return pack.start.traits + extra_traits(pack, heritage)


def open_traits(pack: Content, has: Sequence[str], prestige: bool = False) -> dict[str, str]:
    kinds = ("chosen", "prestige") if prestige else ("chosen",)
    return {
        key: each.name
        for key, each in pack.traits.items()
        if each.kind in kinds and key not in has and each.needs_trait in ("", *has)
    }


def open_groups(pack: Content, heritage: str, traits: Sequence[str]) -> dict[str, str]:
    groups = GROUPS | ({UNARMED: "Unarmed"} if "martial-artist" in traits else {})
    has_claws = pack.heritages[heritage].trait == "claws"
    return {key: name for key, name in groups.items() if not (has_claws and key == "ranged")}


def open_masteries(pack: Content, group: str, traits: Sequence[str]) -> dict[str, str]:
    return {} if "barfighter" in traits else pack.weapon_types(group)


def recipe_fault(pack: Content, recipe: Recipe) -> str:
    return next(_faults(pack, recipe), "")


def _faults(pack: Content, recipe: Recipe) -> Iterator[str]:
    if recipe.heritage not in pack.heritages:
        yield unknown("heritage", recipe.heritage, pack.heritages)
    heritage, wanted = pack.heritages[recipe.heritage], traits_to_choose(pack, recipe.heritage)
    for key in recipe.traits:
        if key not in pack.traits:
            yield unknown("trait", key, open_traits(pack, ()))
        if key not in open_traits(pack, ()):
            trait = pack.traits[key]
            kind = "an enemy" if trait.kind == "enemy" else f"a {trait.kind}"
            yield f"{trait.name} is {kind} trait, which no new adventurer chooses."
        if recipe.traits.count(key) > 1:
            yield f"{pack.traits[key].name} is chosen twice."
    if len(recipe.traits) != wanted:
        yield f"A {heritage.name} starts with {count(wanted, 'trait')}, not {len(recipe.traits)}."
    groups = open_groups(pack, recipe.heritage, recipe.traits)
    if recipe.group not in groups:
        yield {
            "ranged": f"A {heritage.name} cannot use ranged weapons.",
            UNARMED: "Only a Martial Artist takes unarmed as a weapon group.",
        }.get(recipe.group) or unknown("weapon group", recipe.group, groups)
    types = open_masteries(pack, recipe.group, recipe.traits)
    if recipe.mastered and not types:
        yield "A Barfighter masters no weapon."
    if types and recipe.mastered not in types:
        yield f"The mastered weapon is one of the {groups[recipe.group]} group: {listing(list(types), 'or')}."
