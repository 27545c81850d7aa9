"""The commands for a hero's gear, and the Guide's for giving and taking it."""

from functools import partial

from undercroft.engine.choices import Blocked, Caption, Field, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.quest import sheet
from undercroft.games.quest.kit import carrying
from undercroft.games.quest.kit.carrying import give
from undercroft.games.quest.kit.using import Use, use_up, uses_of
from undercroft.games.quest.offering import GEAR
from undercroft.games.quest.state import Held, Hero, Quest
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied

__all__ = ["blocked", "gear_commands", "gift_commands", "give"]

_USE, _READY, _PART = Slot(GEAR, "flask-conical"), Slot(GEAR, "hand", 1), Slot(GEAR, "backpack", 2)


def gear_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    commands = []
    for key, held in hero.items.items():
        if not isinstance(uses := uses_of(state, hero, held), str):
            for use in uses:
                name, run = f"use:{key}:{use.arg}".rstrip(":"), partial(use_up, table, state, hero, key, use)
                commands.append(Command(name, partial(_use_caption, held, use), run))
        commands += _readying_commands(table, state, hero, key, held)
    return commands + _parting_commands(table, state, hero)


def _use_caption(held: Held, use: Use) -> Caption:
    cost = count(use.cost, "use") if held.item.uses and use.cost else ""
    return Caption(use.label, use.detail, cost, group="Use an item", slot=_USE)


def blocked(state: Quest, hero: Hero) -> list[Blocked]:
    found = []
    for key, held in hero.items.items():
        if isinstance(reason := uses_of(state, hero, held), str):
            found.append(Blocked(f"use:{key}", f"Use the {held.item.name}", reason))
        if reason := _why_not_ready(state, held):
            found.append(Blocked(f"{_verb(held)}:{key}", _label(held), reason))
    return found


def _verb(held: Held) -> str:
    if held.thrown:
        return "retrieve"
    return "stow" if held.equipped else "wear" if "worn" in held.item.tags else "wield"


def _label(held: Held) -> str:
    verb = "Take off" if held.equipped and "worn" in held.item.tags else _verb(held).capitalize()
    return f"{verb} the {held.item.name}"


def _why_not_ready(state: Quest, held: Held) -> str:
    """At a table, the story says when a thrown weapon is within reach."""
    takes_time = carrying.is_suit(held.item) or (held.thrown and state.solo)
    return "not with a foe in sight" if takes_time and state.foes_in_view else ""


def _readying_commands(table: Table, state: Quest, hero: Hero, key: str, held: Held) -> list[Command]:
    commands = []
    if held.unloaded and held.equipped:
        shown = Caption(f"Reload the {held.item.name}", "It takes a while", group="Ready gear", slot=_READY)
        commands.append(Command(f"reload:{key}", shown, partial(_reload, table, hero, held)))
    if (held.thrown or carrying.is_equipment(held.item)) and not _why_not_ready(state, held):
        run = _retrieve if held.thrown else _stow if held.equipped else _equip
        shown = Caption(_label(held), group="Ready gear", slot=_READY)
        commands.append(Command(f"{_verb(held)}:{key}", shown, partial(run, table, state, hero, held)))
    return commands


def _reload(table: Table, hero: Hero, held: Held) -> None:
    held.unloaded = False
    table.tell(Applied(f"{hero.name} takes the time to reload the {held.item.name}."))


def _retrieve(table: Table, state: Quest, hero: Hero, held: Held) -> None:
    held.equipped, held.thrown = not carrying.in_the_way(hero, held.item), False
    table.tell(Applied(f"{hero.name} recovers the {held.item.name}."))


def _stow(table: Table, state: Quest, hero: Hero, held: Held) -> None:
    held.equipped = False
    hero.hp = min(hero.hp, sheet.max_hp(state, hero))
    table.tell(Applied(f"{hero.name} puts away the {held.item.name}."))


def _equip(table: Table, state: Quest, hero: Hero, held: Held) -> None:
    for other in carrying.in_the_way(hero, held.item):
        _stow(table, state, hero, other)
    held.equipped = True
    table.tell(
        Applied(f"{hero.name} {'wears' if 'worn' in held.item.tags else 'wields'} the {held.item.name}.")
    )


def _parting_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    def drop(item: str) -> None:
        table.tell(Applied(f"{hero.name} leaves the {carrying.take(state, hero, item).item.name} behind."))

    def hand(item: str, ally: str) -> None:
        carrying.check_room(state.heroes[ally])
        held = state.heroes[ally].items[item] = carrying.take(state, hero, item)
        held.equipped = False
        table.tell(Applied(f"{hero.name} hands {allies[ally]} the {held.item.name}."))

    def pay(coins: int, ally: str) -> None:
        hero.coins -= coins
        state.heroes[ally].coins += coins
        table.tell(Applied(f"{hero.name} hands {allies[ally]} {count(coins, 'coin')}, and has {hero.coins}."))

    allies = {each.id: each.name for each in state.party if each is not hero}
    items = {key: held.item.name for key, held in hero.items.items()}
    at_hand = {key: name for key, name in items.items() if not hero.items[key].thrown}
    whom, commands = pick("ally", "To", allies), []
    if items:
        commands.append(
            Command("drop", Caption("Drop an item", slot=_PART), drop, (pick("item", "Item", items),))
        )
    if at_hand and allies:
        form = (pick("item", "Item", at_hand), whom)
        commands.append(Command("hand", Caption("Hand over an item", slot=_PART), hand, form))
    if hero.coins > 0 and allies:
        form = (Field("coins", "Coins", "number", least=1, most=hero.coins), whom)
        commands.append(Command("pay", Caption("Hand over coins", slot=_PART), pay, form))
    return commands


def gift_commands(table: Table, state: Quest) -> list[Command]:
    if not (party := state.party):
        return []
    stock = {key: item for key, item in carrying.catalogue(state).items() if carrying.is_carried(item)}
    owners = {key: hero for hero in party for key in hero.items}

    def bestow(hero: str, item: str, quality: str = "plain") -> None:
        gift, taker = carrying.of_quality(stock[item], quality), state.heroes[hero]
        carrying.check_room(taker)
        give(state, taker, gift)
        table.tell(Applied(f"The Guide gives {taker.name}: {gift.name}."))

    def remove(item: str) -> None:
        held = carrying.take(state, owners[item], item)
        table.tell(Applied(f"The Guide takes from {owners[item].name}: {held.item.name}."))

    slot = Slot("Guide", "gift", 3)
    form = (
        pick("hero", "To", {hero.id: hero.name for hero in party}),
        pick("item", "Item", {key: item.name for key, item in stock.items()}),
        pick("quality", "If a weapon", carrying.QUALITIES, False),
    )
    carried = pick(
        "item", "Item", {key: f"{one.name}: {one.items[key].item.name}" for key, one in owners.items()}
    )
    return [
        Command("give", Caption("Give an item", slot=slot), bestow, form),
        *[Command("take", Caption("Take an item away", slot=slot), remove, (carried,))] * bool(owners),
    ]
