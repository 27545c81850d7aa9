"""Which adventurers the rules allow, and why not the others."""

from collections.abc import Iterator, Sequence

from undercroft.engine.errors import unknown
from undercroft.engine.text import count, listing
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.things import GROUPS, UNARMED, Recipe

LONGEST_NAME, LONGEST_LINE = 40, 120


def extra_traits(content: Content, heritage: str) -> int:
    return content.traits["versatile"].amount * (content.heritages[heritage].trait == "versatile")


def traits_to_choose(content: Content, heritage: str) -> int:
    return content.start.traits + extra_traits(content, heritage)


def open_traits(content: Content, has: Sequence[str], prestige: bool = False) -> dict[str, str]:
    kinds = ("chosen", "prestige") if prestige else ("chosen",)
    return {
        key: each.name
        for key, each in content.traits.items()
        if each.kind in kinds and key not in has and each.needs_trait in ("", *has)
    }


def open_groups(content: Content, heritage: str, traits: Sequence[str]) -> dict[str, str]:
    groups = GROUPS | ({UNARMED: "Unarmed"} if "martial-artist" in traits else {})
    has_claws = content.heritages[heritage].trait == "claws"
    return {key: name for key, name in groups.items() if not (has_claws and key == "ranged")}


def open_masteries(content: Content, group: str, traits: Sequence[str]) -> dict[str, str]:
    return {} if "barfighter" in traits else content.weapon_types(group)


def recipe_fault(content: Content, recipe: Recipe) -> str:
    return next(_faults(content, recipe), "")


def _faults(content: Content, recipe: Recipe) -> Iterator[str]:
    if recipe.heritage not in content.heritages:
        yield unknown("heritage", recipe.heritage, content.heritages)
    heritage, wanted = content.heritages[recipe.heritage], traits_to_choose(content, recipe.heritage)
    for key in recipe.traits:
        if key not in content.traits:
            yield unknown("trait", key, open_traits(content, ()))
        if key not in open_traits(content, ()):
            trait = content.traits[key]
            kind = "an enemy" if trait.kind == "enemy" else f"a {trait.kind}"
            yield f"{trait.name} is {kind} trait, which no new adventurer chooses."
        if recipe.traits.count(key) > 1:
            yield f"{content.traits[key].name} is chosen twice."
    if len(recipe.traits) != wanted:
        yield f"A {heritage.name} starts with {count(wanted, 'trait')}, not {len(recipe.traits)}."
    groups = open_groups(content, recipe.heritage, recipe.traits)
    if recipe.group not in groups:
        yield {
            "ranged": f"A {heritage.name} cannot use ranged weapons.",
            UNARMED: "Only a Martial Artist takes unarmed as a weapon group.",
        }.get(recipe.group) or unknown("weapon group", recipe.group, groups)
    types = open_masteries(content, recipe.group, recipe.traits)
    if recipe.mastered and not types:
        yield "A Barfighter masters no weapon."
    if types and recipe.mastered not in types:
        yield f"The mastered weapon is one of the {groups[recipe.group]} group: {listing(list(types), 'or')}."
