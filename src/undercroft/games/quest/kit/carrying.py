"""What a hero carries: getting it, two hands to hold it, and a weapon's quality."""

from msgspec import structs

from undercroft.engine.errors import IllegalChoice
from undercroft.games.quest import sheet
from undercroft.games.quest.state import Held, Hero, Quest
from undercroft.games.quest.things import Item

HANDS = 2
MOST_ITEMS = 60
QUALITIES = {"plain": "Plain", "dull": "Dull: -1 damage", "masterwork": "Masterwork: +1 damage"}
_DULL = "Dull "


def catalogue(state: Quest) -> dict[str, Item]:
    return state.content.items | state.own_items


def is_carried(item: Item) -> bool:
    return item.kind not in ("service", "meal")


def is_equipment(item: Item) -> bool:
    """Whether it counts only while it is in hand or worn."""
    return bool(
        item.kind in ("weapon", "armor")
        or item.armor
        or item.hp
        or {"worn", "armored", "deflecting", "clumsy"}.intersection(item.tags)
    )


def hands(item: Item) -> int:
    return 0 if "worn" in item.tags else HANDS if "two-handed" in item.tags else 1


def is_suit(item: Item) -> bool:
    return "worn" in item.tags and "armored" in item.tags


def in_the_way(hero: Hero, item: Item) -> list[Held]:
    """What must be put away first. A weapon gives way before a shield does."""
    using = sheet.in_use(hero)
    if not hands(item):
        return [held for held in using if is_suit(held.item) and is_suit(item)]
    holding = sorted(
        (each for each in using if hands(each.item)), key=lambda each: each.item.kind != "weapon"
    )
    found = []
    while sum(hands(held.item) for held in holding) + hands(item) > HANDS:
        found.append(holding.pop(0))
    return found


def give(state: Quest, hero: Hero, item: Item, equip: bool = False) -> str:
    """Its new id. It is equipped only if it can be, with nothing put away."""
    key, fits = f"i{state.next_number()}", equip and is_equipment(item) and not in_the_way(hero, item)
    hero.items[key] = Held(item, item.uses, item.ammo, fits)
    return key


def check_room(hero: Hero, number: int = 1) -> None:
    if len(hero.items) + number > MOST_ITEMS:
        raise IllegalChoice(f"A sheet holds {MOST_ITEMS} items: drop or sell something first.")


def take(state: Quest, hero: Hero, key: str) -> Held:
    """Any HP that it lent go with it."""
    held = hero.items.pop(key)
    hero.hp = min(hero.hp, sheet.max_hp(state, hero))
    return held


def of_quality(item: Item, quality: str) -> Item:
    """Its listed price stays that of the plain weapon."""
    if quality == "plain":
        return item
    if item.kind != "weapon":
        raise IllegalChoice(f"Only a weapon can be {quality}, and the {item.name} is not one.")
    if quality == "dull":
        return structs.replace(item, name=_DULL + item.name, damage=item.damage - 1)
    return structs.replace(item, name=f"Masterwork {item.name}", damage=item.damage + 1)


def is_dull(item: Item) -> bool:
    return item.kind == "weapon" and item.name.startswith(_DULL)


def sharpened(item: Item) -> Item:
    return structs.replace(item, name=item.name.removeprefix(_DULL), damage=item.damage + 1)
