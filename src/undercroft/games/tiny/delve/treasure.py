"""What the party finds. It is always something that one of them can use."""

from undercroft.engine.table import Table
from undercroft.games.tiny import floor, sheet
from undercroft.games.tiny.acts.aiding import BREW
from undercroft.games.tiny.state import Held, Hero, Tiny
from undercroft.games.tiny.things import Item
from undercroft.games.tiny.trials import say


def find_gold(table: Table, state: Tiny) -> None:
    gold = table.roll(state.content.delve.numbers.gold_die, "Gold for each", "treasure")
    for hero in state.party:
        hero.gold += gold
    say(table, f"Each adventurer pockets {gold} gold.", "good")


def _can_use(hero: Hero, item: Item) -> bool:
    if item.kind == "scroll":
        return "spell-reader" in hero.traits
    if item.effect == "quiver":
        return "ranged" in hero.groups
    return not item.reach or item.group in hero.groups


def _make_way(hero: Hero, weapon: Item) -> bool:
    """Puts its weapons away, if that frees the hands for this one."""
    wielded = [held for held in hero.items.values() if held.in_hand and held.item.kind == "weapon"]
    if sheet.free_hands(hero) + sum(held.item.hands for held in wielded) < weapon.hands:
        return False
    for held in wielded:
        held.in_hand = False
    return True


def hand_out(table: Table, state: Tiny, item: Item) -> None:
    """To whoever can use it and carries least."""
    takers = [hero for hero in state.party if not sheet.why_full(hero)]
    if not takers:
        say(table, f"Nobody has room for the {item.name.lower()}.")
        return
    hero = min(takers, key=lambda each: (not _can_use(each, item), len(each.items)))
    most = sheet.max_hp(state, hero)
    wields = bool(item.reach) and _can_use(hero, item) and _make_way(hero, item)
    sheet.give(state, hero, Held(item), to_hand=wields)
    hero.hp += (sheet.max_hp(state, hero) - most) * hero.up
    say(table, f"{hero.name} takes the {item.name.lower()}. {item.text}", "good")


def find_prize(table: Table, state: Tiny) -> None:
    """One magic item, and one potion or scroll."""
    owned = [held.item for hero in state.party for held in hero.items.values()]
    usable = [
        item for item in state.content.items.values() if any(_can_use(hero, item) for hero in state.party)
    ]
    lasting = [
        item for item in usable if item.magic and item.kind not in ("scroll", "potion") and item not in owned
    ]
    scrolls = [item for item in usable if item.kind == "scroll"]
    table.reveal()
    if lasting:
        hand_out(table, state, state.dice.any_of(lasting, floor.STREAM))
    one_in = state.content.delve.numbers.potion_one_in
    passing = scrolls if scrolls and state.dice.below(one_in, floor.STREAM) else [state.content.items[BREW]]
    hand_out(table, state, state.dice.any_of(passing, floor.STREAM))
    find_gold(table, state)
