"""Hours that pass outside a fight."""

from collections.abc import Sequence
from typing import Literal

from undercroft.engine.table import Table
from undercroft.games.tiny import harm, sheet
from undercroft.games.tiny.state import Hero, Tiny
from undercroft.games.tiny.trials import say

Pastime = Literal["rest", "sun", "sleep", "repair"]
PASTIMES: dict[Pastime, str] = {
    "rest": "Rest: 1 HP an hour",
    "sleep": "Sleep: six unbroken hours heal all",
    "sun": "Rest in sunlight, which heals Treefolk too",
    "repair": "Repair gear: a weapon takes an hour, armor eight",
}
FULL_SLEEP, ARMOR_REPAIR = 6, 8
_BY_SESSION = ("lucky",)


def why_no_rest(state: Tiny) -> str:
    if state.fight:
        return "there is a fight on"
    return next((f"{hero.name} is dying" for hero in state.party if hero.down), "")


def pass_hours(table: Table, state: Tiny, heroes: Sequence[Hero], hours: int, pastime: Pastime) -> None:
    for hero in heroes:
        hero.conditions = {}
        if pastime == "repair":
            _repair(table, hero, hours)
        elif pastime == "sleep" and hours >= FULL_SLEEP:
            new_day(hero)
            harm.heal(table, state, hero, sheet.max_hp(state, hero), "sleep", natural=True)
        else:
            harm.heal(table, state, hero, hours, "rest", natural=pastime != "rest")


def new_day(hero: Hero) -> None:
    hero.spent = [each for each in hero.spent if each in _BY_SESSION]


def new_session(hero: Hero) -> None:
    hero.spent = [each for each in hero.spent if each not in _BY_SESSION]


def _repair(table: Table, hero: Hero, hours: int) -> None:
    for held in [held for held in hero.items.values() if held.broken][:hours]:
        held.broken = False
        say(table, f"{hero.name} mends the {held.item.name.lower()}.", "good")
    if hours >= ARMOR_REPAIR and sheet.is_armored(hero) and hero.armor < sheet.ARMOR_HP:
        hero.armor = sheet.ARMOR_HP
        say(table, f"{hero.name}'s armor is whole again.", "good")
