"""What is derived from a hero's class, moves and gear."""

from undercroft.engine.events import Modifier
from undercroft.games.quest.state import Held, Hero, Quest
from undercroft.games.quest.things import Stat, Tag, Talent


def talents(state: Quest, hero: Hero) -> list[Talent]:
    return [state.talent(key) for key in hero.talents]


def in_use(hero: Hero) -> list[Held]:
    return [held for held in hero.items.values() if held.equipped and not held.thrown]


def uses_tag(hero: Hero, tag: Tag) -> bool:
    return any(tag in held.item.tags for held in in_use(hero))


def modifier(state: Quest, hero: Hero, stat: Stat) -> int:
    return hero.stats[stat] + state.content.numbers.debility * (stat in hero.debilities)


def max_hp(state: Quest, hero: Hero) -> int:
    """A debility does not change it."""
    extra = sum(each.hp for each in talents(state, hero)) + sum(held.item.hp for held in in_use(hero))
    return max(1, state.content.classes[hero.calling].hp + hero.stats["con"] + extra)


def armor_parts(state: Quest, hero: Hero) -> list[Modifier]:
    parts = [
        ("Armored", int(uses_tag(hero, "armored"))),
        ("cover", state.content.numbers.armor_of(hero.cover)),
    ]
    parts += [(held.item.name, held.item.armor) for held in in_use(hero)]
    parts += [(each.name, each.armor) for each in talents(state, hero)]
    return [part for part in parts if part[1]]


def load(hero: Hero) -> int:
    return sum(held.item.weight for held in hero.items.values() if not held.thrown)


def capacity(state: Quest, hero: Hero) -> int:
    """Transport that the hero owns carries its share."""
    extra = sum(each.load for each in talents(state, hero)) + sum(
        held.item.load for held in hero.items.values()
    )
    return state.content.classes[hero.calling].load + hero.stats["str"] + extra


def encumbrances(state: Quest, hero: Hero) -> list[Modifier]:
    """Each is ongoing, and they add up."""
    deft = any(each.ignores_clumsy for each in talents(state, hero))
    clumsy = [
        (f"clumsy {held.item.name}", -1) for held in in_use(hero) if "clumsy" in held.item.tags and not deft
    ]
    return clumsy + [("overloaded", state.content.numbers.overloaded)] * (load(hero) > capacity(state, hero))


def xp_to_level(hero: Hero) -> int:
    return hero.level + 7


def can_act(hero: Hero) -> bool:
    return hero.status in ("up", "sealed")


def is_gone(hero: Hero) -> bool:
    return hero.status in ("dead", "retired")


def able_or_other(state: Quest, hero: Hero) -> Hero | None:
    """Who does a task that was given to this hero, who may have fallen since."""
    return next((each for each in (hero, *state.party) if can_act(each)), None)


def stat_names(state: Quest, hero: Hero | None) -> dict[str, int]:
    """For typed dice."""
    return {stat.upper(): modifier(state, hero, stat) for stat in hero.stats} if hero else {}
