"""Buying and selling. Nothing sells for as much as it costs, so no trade can be repeated for gain."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import structs

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.engine.text import count, times
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.kit import carrying
from undercroft.games.quest.kit.limits import LONGEST_NAME, MOST_STAT
from undercroft.games.quest.kit.using import cure_poison
from undercroft.games.quest.moves.downtime import recover
from undercroft.games.quest.offering import SHOP
from undercroft.games.quest.state import Held, Hero, Quest
from undercroft.games.quest.things import Item
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied, Left

CUSTOM_WORK = "custom-item"
_OF_AN_ITEM = ("repair", "custom")  # Services that are priced by what they are done to.
_WHAT = "What (coins)"
_NUMBER = Field("number", "How many (items, days, weeks or heads)", "number", False, 1, 365, default=1)
_COUNTERS = {
    "weapon": ("Buy a weapon or armor", "swords", ("weapon", "ammo", "armor")),
    "gear": ("Buy gear, poison or transport", "backpack", ("gear", "poison", "transport")),
    "service": ("Pay for a service or a meal", "utensils", ("service", "meal")),
}


def price(state: Quest, hero: Hero, item: Item) -> int:
    return _price(sheet.modifier(state, hero, "cha"), item, state.content.numbers.dull_discount_percent)


def _price(charisma: int, item: Item, dull_discount: int = 0) -> int:
    if item.less_charisma:
        return max(1, item.price - charisma)
    return item.price - item.price * dull_discount // 100 * carrying.is_dull(item)


def repair_price(item: Item) -> int:
    return max(1, -(-item.price // 4))


def worth(state: Quest, held: Held) -> int:
    """What a shop pays: treasure's whole price, and otherwise a share of it, less what is used up."""
    item = held.item
    if item.kind == "treasure":
        return item.price
    listed = _price(MOST_STAT, item) if item.less_charisma else item.price
    percent = state.content.numbers.resale_percent
    dull = state.content.numbers.dull_resale_percent if carrying.is_dull(item) else 100
    left, whole = (held.uses + held.ammo, item.uses + item.ammo) if item.uses or item.ammo else (1, 1)
    return listed * min(left, whole) * percent * dull // (whole * 100 * 100)


def is_for_sale(item: Item) -> bool:
    return item.price > 0 and item.kind != "treasure" and item.effect not in _OF_AN_ITEM


def can_sell(held: Held) -> bool:
    """No shop can pay for what is priceless."""
    return not held.thrown and (held.item.kind != "treasure" or held.item.price > 0)


def _pay(table: Table, hero: Hero, coins: int, what: str) -> None:
    if coins > hero.coins:
        raise IllegalChoice(f"That costs {count(coins, 'coin')}, and {hero.name} has {hero.coins}.")
    hero.coins -= coins
    table.tell(Applied(f"{hero.name} pays {count(coins, 'coin')} for {what}, and has {hero.coins}."))


def buy(table: Table, state: Quest, hero: Hero, key: str, number: int = 1, quality: str = "plain") -> None:
    """`number` counts the items, or a service's days or weeks, or a meal's heads."""
    item = carrying.of_quality(carrying.catalogue(state)[key], quality)
    if not is_for_sale(item):
        raise IllegalChoice(f"The {item.name} is not for sale.")
    each = price(state, hero, item) + state.content.items[CUSTOM_WORK].price * (quality == "masterwork")
    if carrying.is_carried(item):
        carrying.check_room(hero, number)
    _pay(table, hero, each * number, times(item.name, number))
    if not carrying.is_carried(item):
        _serve(table, state, hero, item, number)
        return
    for _ in range(number):
        carrying.give(state, hero, item, equip=number == 1)


def _serve(table: Table, state: Quest, hero: Hero, item: Item, number: int) -> None:
    if item.kind == "meal":
        diners = [hero, *(each for each in state.party if each is not hero)]
        diners = diners if item.effect == "shared-meal" else diners[:number]
        for each in diners:
            each.fed = True
        table.tell(Applied(f"Fed for the day: {', '.join(each.name for each in diners)}."))
    elif item.effect == "treatment":
        harm.heal(table, state, hero, state.content.numbers.treatment * number, "a healer")
        for poison in hero.poisons[:number]:
            cure_poison(state, hero, poison, table)
    elif item.effect == "lodging":
        recover(table, state, hero, 7 * number, False)
    elif not state.solo:
        table.tell(Left("the Guide", f"Say what comes of it: {item.name}."))


def sell(table: Table, state: Quest, hero: Hero, item_id: str) -> None:
    held = hero.items[item_id]
    if not can_sell(held):
        raise IllegalChoice(f"No shop can buy the {held.item.name}.")
    coins = worth(state, carrying.take(state, hero, item_id))
    hero.coins += coins
    table.tell(
        Applied(f"{hero.name} sells the {held.item.name} for {count(coins, 'coin')}, and has {hero.coins}.")
    )


def repair(table: Table, hero: Hero, item_id: str) -> None:
    """Any harm but dullness is in the story alone."""
    held = hero.items[item_id]
    _pay(table, hero, repair_price(held.item), f"repairs to the {held.item.name}")
    if carrying.is_dull(held.item):
        held.item = carrying.sharpened(held.item)


def commission(table: Table, state: Quest, hero: Hero, key: str, name: str = "") -> None:
    base = carrying.catalogue(state)[key]
    item = carrying.of_quality(base, "masterwork" if base.kind == "weapon" else "plain")
    item = structs.replace(item, name=name or (item.name if base.kind == "weapon" else f"Custom {base.name}"))
    if carrying.is_dull(item):
        raise IllegalChoice("No smith calls a masterwork dull: pick another name.")
    carrying.check_room(hero)
    _pay(table, hero, price(state, hero, base) + state.content.items[CUSTOM_WORK].price, item.name)
    carrying.give(state, hero, item, equip=True)


@lru_cache(maxsize=32)
def _forms(
    stock: tuple[tuple[str, Item], ...], charisma: int, dull_discount: int
) -> dict[str, tuple[Field, ...]]:
    """Kept, because every seat's shop is listed on every move."""

    def goods(kinds: tuple[str, ...], fee: int = 0) -> Field:
        sold = ((key, item) for key, item in stock if item.kind in kinds and is_for_sale(item))
        return pick(
            "item",
            _WHAT,
            {key: f"{item.name} ({_price(charisma, item, dull_discount) + fee})" for key, item in sold},
        )

    fee = dict(stock)[CUSTOM_WORK].price
    qualities = carrying.QUALITIES | {"masterwork": f"{carrying.QUALITIES['masterwork']}, {fee} coins more"}
    forms: dict[str, tuple[Field, ...]] = {
        key: (goods(kinds), _NUMBER) for key, (_, _, kinds) in _COUNTERS.items()
    }
    forms["weapon"] += (pick("quality", "If a weapon", qualities, False),)
    name = Field("name", "Its name", required=False, most=LONGEST_NAME)
    return forms | {"commission": (goods(("weapon", "armor"), fee), name)}


def shop_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    if state.foes_in_view:
        return []

    def purchase(item: str, number: int = 1, quality: str = "plain") -> None:
        buy(table, state, hero, item, number, quality)

    def order(item: str, name: str = "") -> None:
        commission(table, state, hero, item, name)

    def part_with(item: str) -> None:
        sell(table, state, hero, item)

    def mend(item: str) -> None:
        repair(table, hero, item)

    def add(name: str, label: str, icon: str, run: Callable[..., None], form: tuple[Field, ...]) -> None:
        if form[0].options:
            commands.append(
                Command(name, Caption(label, purse, slot=Slot(SHOP, icon, len(commands))), run, form)
            )

    commands, purse = list[Command](), f"You have {count(hero.coins, 'coin')}"
    forms = _forms(
        tuple(carrying.catalogue(state).items()),
        sheet.modifier(state, hero, "cha"),
        state.content.numbers.dull_discount_percent,
    )
    own = {key: held for key, held in hero.items.items() if can_sell(held)}
    offers = {key: f"{held.item.name} ({worth(state, held)})" for key, held in own.items()}
    repairs = {
        key: f"{held.item.name} ({repair_price(held.item)})"
        for key, held in own.items()
        if held.item.kind not in ("treasure", "poison")
    }
    for counter, (label, icon, _) in _COUNTERS.items():
        add(f"buy:{counter}", label, icon, purchase, forms[counter])
    add("commission", "Order from a blacksmith", "anvil", order, forms["commission"])
    add("sell", "Sell", "coins", part_with, (pick("item", _WHAT, offers),))
    add("repair", "Have an item repaired", "hammer", mend, (pick("item", _WHAT, repairs),))
    return commands
