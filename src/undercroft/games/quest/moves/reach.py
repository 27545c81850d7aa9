"""Which weapons can strike a foe, by range, ammo and readiness."""

from msgspec import structs

from undercroft.games.quest.state import Foe, Held, Hero
from undercroft.games.quest.things import Range

MELEE: tuple[Range, ...] = ("hand", "close", "reach")


def melee_weapons(hero: Hero, foe: Foe) -> dict[str, Held | None]:
    """A weapon strikes at its range or closer. Bare hands, under "", are for when nothing else will do."""
    closer = MELEE[MELEE.index(foe.range) :] if foe.range in MELEE else ()
    found: dict[str, Held | None] = {
        key: held for key, held in wielded(hero).items() if set(closer) & set(held.item.tags)
    }
    return found or ({"": None} if foe.range == "hand" else {})


def quiver(hero: Hero, held: Held) -> Held | None:
    """What a shot draws on, if there is any left."""
    if held.item.ammo:
        return held if held.ammo else None
    return next((each for each in hero.items.values() if each.item.kind == "ammo" and each.ammo), None)


def why_no_shot(hero: Hero, held: Held, foe: Foe) -> str:
    thrown_far_enough = foe.range == "near" and "thrown" in held.item.tags
    if foe.range in MELEE or not (foe.range in held.item.tags or thrown_far_enough):
        return f"{foe.name} is at {foe.range} range"
    if held.unloaded:
        return f"the {held.item.name} must be reloaded"
    return "" if "thrown" in held.item.tags or quiver(hero, held) else "there is no ammo left"


def weapons_at(hero: Hero, foe: Foe, at: Range) -> list[str]:
    """The names of those that could strike the foe, were it at that range."""
    there = structs.replace(foe, range=at)
    melee = [held.item.name if held else "Fists" for held in melee_weapons(hero, there).values()]
    return melee + [held.item.name for held in wielded(hero).values() if not why_no_shot(hero, held, there)]


def wielded(hero: Hero) -> dict[str, Held]:
    return {
        key: held
        for key, held in hero.items.items()
        if held.equipped and not held.thrown and held.item.kind == "weapon"
    }
