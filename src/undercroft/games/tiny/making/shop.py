"""Buying, and selling for half."""

from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import sheet
from undercroft.games.tiny.state import Held, Hero, Tiny
from undercroft.games.tiny.things import Item
from undercroft.games.tiny.trials import say
from undercroft.roleplay.commands import Command

SHOP = "Shop"


def why_not_sold(hero: Hero, item: Item) -> str:
    if item.magic or not item.price:
        return "it is not for sale"
    if item.price > hero.gold:
        return f"it costs {item.price} gold, and {hero.name} has {hero.gold}"
    return sheet.why_full(hero)


def shop_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    def buy(item: Item) -> None:
        hero.gold -= item.price
        sheet.give(state, hero, Held(item))
        say(
            table,
            f"{hero.name} buys the {item.name.lower()} for {item.price}, and has {hero.gold} gold left.",
        )

    def resale(item: Item) -> int:
        return item.price * state.content.numbers.resale_percent // 100

    def sell(key: str) -> None:
        item = sheet.take(state, hero, key).item
        hero.gold += resale(item)
        say(
            table,
            f"{hero.name} sells the {item.name.lower()} for {resale(item)}, and has {hero.gold} gold.",
        )

    def shown(item: Item, verb: str, gold: int) -> Caption:
        group = f"{verb} for {hero.name}" if verb == "Buy" else f"Sell {hero.name}'s"
        return Caption(
            f"{group}: {item.name}", item.text, f"{gold} gold", group=group, slot=Slot(SHOP, "coins")
        )

    stock = {key: item for key, item in state.content.items.items() if not why_not_sold(hero, item)}
    return [
        Command(f"buy:{hero.id}:{key}", partial(shown, item, "Buy", item.price), partial(buy, item))
        for key, item in sorted(stock.items(), key=lambda each: bool(each[1].reach))
    ] + [
        Command(
            f"sell:{hero.id}:{key}",
            partial(shown, held.item, "Sell", resale(held.item)),
            partial(sell, key),
        )
        for key, held in hero.items.items()
        if resale(held.item) and not held.broken
    ]
