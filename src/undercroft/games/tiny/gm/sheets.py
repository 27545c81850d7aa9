"""Editing any sheet. The Game Master is not held to the limits that players are."""

from functools import partial
from typing import Any

from msgspec import structs

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.games.tiny import ammo, mending, sheet
from undercroft.games.tiny.gm.base import SHEETS, number
from undercroft.games.tiny.making import characters, creation, growth
from undercroft.games.tiny.state import Held, Hero, Tiny
from undercroft.games.tiny.things import GROUPS, UNARMED, Item
from undercroft.games.tiny.trials import say
from undercroft.roleplay.commands import Command, pick


def _sheet_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    content = state.content

    def log(words: str) -> None:
        say(table, f"The Game Master edits {hero.name}: {words}.")

    def edit(**given: Any) -> None:
        if given.get("hp") and hero.status == "dead" and state.hero_at(hero.seat):
            raise IllegalChoice(f"{hero.name}'s player has another adventurer now.")
        before = {key: getattr(hero, key) for key in given}
        for key, value in given.items():
            setattr(hero, key, value)
        hero.slain = hero.slain and not hero.hp
        mending.mend(state)
        changes = [
            f"{key.replace('_', ' ')} {old} -> {getattr(hero, key)}"
            for key, old in before.items()
            if old != getattr(hero, key)
        ]
        log(", ".join(changes) or "no change")
        state.names |= {} if hero.status == "dead" else {hero.seat: hero.name}

    def switch_trait(trait: str) -> None:
        log(f"{'loses' if trait in hero.traits else 'gains'} {content.traits[trait].name}")
        (growth.lose_trait if trait in hero.traits else creation.gain_trait)(state, hero, trait)

    def switch_training(training: str) -> None:
        known, key = growth.place_of(hero, training)
        log(f"{'loses' if key in known else 'gains'} {trainings[training]}")
        (known.remove if key in known else known.append)(key)

    def give(item: str, name: str = "", advantage: str = "") -> None:
        if reason := sheet.why_full(hero):
            raise IllegalChoice(f"{reason}.")
        thing = content.items.get(item) or Item(name="Trinket")
        thing = structs.replace(thing, name=name or thing.name)
        if advantage:
            words = f"Magic Advantage: {content.skills[advantage].name.lower()}."
            thing = structs.replace(thing, advantage=(advantage,), magic=True, text=words)
        sheet.give(state, hero, Held(thing))
        log(f"gains the {thing.name}")

    def take(item: str) -> None:
        log(f"loses the {sheet.take(state, hero, item).item.name}")

    def restock() -> None:
        ammo.refill(table, hero)
        for held in hero.items.values():
            held.broken = False
        hero.armor = state.content.armor_hp * ("armor-master" in hero.traits)
        log("gear is whole")

    def retire() -> None:
        del state.heroes[hero.id]
        state.names.pop(hero.seat)
        for enemy in state.enemies.values():
            enemy.last_hit_by = "" if enemy.last_hit_by == hero.id else enemy.last_hit_by
        state.results = {}  # Taking one back could point at the one who has gone.
        log("retired, so the seat is free for another adventurer")

    def command(verb: str, label: str, run: Any, *form: Field) -> Command:
        shown = partial(Caption, f"{hero.name}: {label}", group=hero.name, slot=Slot(SHEETS, "user-pen"))
        return Command(f"{verb}:{hero.id}", shown, run, form)

    numbers = (
        structs.replace(creation.NAME, default=hero.name),
        structs.replace(creation.TRADE, default=hero.trade),
        number("hp", "HP", hero.hp, 0, 999),
        number("extra_hp", "Added to most HP", hero.extra_hp, -characters.MOST_HP, characters.MOST_HP),
        number("gold", "Gold", hero.gold, 0, characters.LARGEST),
        number("xp", "XP", hero.xp, 0, characters.LARGEST),
    )
    if hero.status == "dead":
        return [command("sheet", "numbers (any HP brings them back)", edit, *numbers)]
    traits = {
        key: each.name + " (remove)" * (key in hero.traits)
        for key, each in content.traits.items()
        if key != hero.traits[0]
    }
    types = {key: name for group in (*GROUPS, UNARMED) for key, name in content.weapon_types(group).items()}
    trainings = growth.training_options(GROUPS, types)
    goods = {key: each.name for key, each in content.items.items() if each.kind not in ("natural", UNARMED)}
    giving = (
        pick("item", "Item", goods | {"trinket": "Something else"}),
        Field("name", "Another name for it", required=False, most=40),
        pick(
            "advantage",
            "Its magic gives Advantage on",
            {key: each.name for key, each in content.skills.items()},
            False,
        ),
    )
    return [
        command("sheet", "numbers", edit, *numbers),
        command("trait", "add or remove a trait", switch_trait, pick("trait", "Trait", traits)),
        command(
            "training",
            "add or remove weapon training",
            switch_training,
            pick("training", "Training", trainings),
        ),
        command("gift", "give an item", give, *giving),
        *[
            command(
                "take",
                "take an item",
                take,
                pick("item", "Item", {key: held.item.name for key, held in hero.items.items()}),
            )
        ]
        * bool(hero.items),
        command("restock", "refill ammo, and mend gear", restock),
        command("sheet:retire", "retire from the campaign", retire),
    ]


def sheet_commands(table: Table, state: Tiny) -> list[Command]:
    return [each for hero in state.heroes.values() for each in _sheet_commands(table, state, hero)]
