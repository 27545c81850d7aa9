"""Buying and selling. Nothing sells for as much as it costs, so no trade can be repeated for gain."""

from functools import partial

from msgspec import structs

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.kit import carrying
from undercroft.games.quest.kit.using import BANDAGE, cure_poison
from undercroft.games.quest.moves.downtime import recover
from undercroft.games.quest.offering import SHOP
from undercroft.games.quest.state import Held, Hero, Quest
from undercroft.games.quest.things import Item
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied, Left

CUSTOM_WORK = "custom-item"
_OF_AN_ITEM = ("repair", "custom")  # Services that are priced by what they are done to.
_COUNTERS = {
    "weapon": ("Buy a weapon or armor", "swords", ("weapon", "ammo", "armor")),
    "gear": ("Buy gear, poison or transport", "backpack", ("gear", "poison", "transport")),
    "service": ("Pay for a service or a meal", "utensils", ("service", "meal")),
}


def price(hero: Hero, item: Item) -> int:
    """A dull weapon is cheaper by no more than its repair."""
    if item.less_charisma:
        return max(1, item.price - sheet.modifier(hero, "cha"))
    return item.price - item.price // 4 * carrying.is_dull(item)


def repair_price(item: Item) -> int:
    return max(1, -(-item.price // 4))


def worth(held: Held) -> int:
    """What a shop pays: treasure's whole price, and otherwise half, less what is used up."""
    item = held.item
    if item.kind == "treasure":
        return item.price
    # No hero's Charisma can then make it cheaper to buy than to sell.
    listed = max(0, item.price - 9) if item.less_charisma else item.price
    left, whole = (held.uses + held.ammo, item.uses + item.ammo) if item.uses or item.ammo else (1, 1)
    return listed * min(left, whole) // (whole * (4 if carrying.is_dull(item) else 2))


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
    each = price(hero, item) + state.pack.items[CUSTOM_WORK].price * (quality == "masterwork")
    if carrying.is_carried(item):
        carrying.check_room(hero, number)
    _pay(table, hero, each * number, item.name + f" x{number}" * (number > 1))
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
        harm.heal(table, state, hero, BANDAGE * number, "a healer")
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
    coins = worth(carrying.take(state, hero, item_id))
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
    _pay(table, hero, price(hero, base) + state.pack.items[CUSTOM_WORK].price, item.name)
    carrying.give(state, hero, item, equip=True)


def shop_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    if state.foes_in_view:
        return []

    def purchase(item: str, number: int = 1, quality: str = "plain") -> None:
        buy(table, state, hero, item, number, quality)

    def order(item: str, name: str = "") -> None:
        commission(table, state, hero, item, name)

    def shown(label: str, icon: str, place: int) -> Caption:
        return Caption(label, f"You have {count(hero.coins, 'coin')}", slot=Slot(SHOP, icon, place))

    stock, fee = carrying.catalogue(state), state.pack.items[CUSTOM_WORK].price
    prices = {key: price(hero, item) for key, item in stock.items() if is_for_sale(item)}
    number = Field("number", "How many (items, days, weeks or heads)", "number", False, 1, 365, default=1)
    qualities = {"plain": "Plain", "dull": "Dull: -1 damage, cheaper"}
    quality = pick(
        "quality", "If a weapon", qualities | {"masterwork": f"Masterwork: +1 damage, +{fee}"}, False
    )
    commands: list[Command] = []
    for counter, (label, icon, kinds) in _COUNTERS.items():
        goods = {
            key: f"{stock[key].name} ({cost})" for key, cost in prices.items() if stock[key].kind in kinds
        }
        form = (pick("item", "What (coins)", goods), number, *[quality] * (counter == "weapon"))
        commands.append(Command(f"buy:{counter}", shown(label, icon, len(commands)), purchase, form))
    forged = {
        key: f"{stock[key].name} ({cost + fee})"
        for key, cost in prices.items()
        if stock[key].kind in ("weapon", "armor")
    }
    form = (pick("item", "What (coins)", forged), Field("name", "Its name", required=False, most=40))
    commands.append(Command("commission", shown("Order from a blacksmith", "anvil", 3), order, form))
    return commands + _commands_for_own(table, state, hero)


def _commands_for_own(table: Table, state: Quest, hero: Hero) -> list[Command]:
    own = {key: held for key, held in hero.items.items() if can_sell(held)}
    offers = {key: f"{held.item.name} ({worth(held)})" for key, held in own.items()}
    repairs = {
        key: f"{held.item.name} ({repair_price(held.item)})"
        for key, held in own.items()
        if held.item.kind not in ("treasure", "poison")
    }
    trades = (
        ("sell", Caption("Sell", slot=Slot(SHOP, "coins", 4)), partial(sell, table, state, hero), offers),
        (
            "repair",
            Caption("Have an item repaired", slot=Slot(SHOP, "hammer", 5)),
            partial(repair, table, hero),
            repairs,
        ),
    )
    return [
        Command(
            name, shown, partial(lambda trade, item: trade(item), run), (pick("item", "What (coins)", items),)
        )
        for name, shown, run, items in trades
        if items
    ]
