"""Hours that pass outside a fight."""

from collections.abc import Sequence
from typing import Literal

from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.tiny import harm, sheet
from undercroft.games.tiny.content import Numbers
from undercroft.games.tiny.state import Hero, Tiny
from undercroft.games.tiny.trials import say

Pastime = Literal["rest", "sun", "sleep", "repair"]
_BY_SESSION = ("lucky",)


def in_hours(hours: int) -> str:
    return "an hour" if hours == 1 else f"{hours} hours"


def pastimes(numbers: Numbers) -> dict[Pastime, str]:
    weapon = in_hours(numbers.weapon_repair)
    return {
        "rest": f"Rest: {numbers.rest_hp} HP an hour",
        "sleep": f"Sleep: {count(numbers.full_sleep, 'unbroken hour')} heal all",
        "sun": "Rest in sunlight, which heals Treefolk too",
        "repair": f"Repair gear: a weapon takes {weapon}, armor {numbers.armor_repair}",
    }


def why_no_rest(state: Tiny) -> str:
    if state.fight:
        return "there is a fight on"
    return next((f"{hero.name} is dying" for hero in state.party if hero.down), "")


def pass_hours(table: Table, state: Tiny, heroes: Sequence[Hero], hours: int, pastime: Pastime) -> None:
    numbers = state.content.numbers
    for hero in heroes:
        hero.conditions = {}
        if pastime == "repair":
            _repair(table, state, hero, hours)
        elif pastime == "sleep" and hours >= numbers.full_sleep:
            new_day(hero)
            harm.heal(table, state, hero, sheet.max_hp(state, hero), "sleep", natural=True)
        else:
            harm.heal(table, state, hero, hours * numbers.rest_hp, "rest", natural=pastime != "rest")


def new_day(hero: Hero) -> None:
    hero.spent = [each for each in hero.spent if each in _BY_SESSION]


def new_session(hero: Hero) -> None:
    hero.spent = [each for each in hero.spent if each not in _BY_SESSION]


def _repair(table: Table, state: Tiny, hero: Hero, hours: int) -> None:
    for held in [held for held in hero.items.values() if held.broken][
        : hours // state.content.numbers.weapon_repair
    ]:
        held.broken = False
        say(table, f"{hero.name} mends the {held.item.name.lower()}.", "good")
    if (
        hours >= state.content.numbers.armor_repair
        and sheet.is_armored(hero)
        and hero.armor < state.content.armor_hp
    ):
        hero.armor = state.content.armor_hp
        say(table, f"{hero.name}'s armor is whole again.", "good")
