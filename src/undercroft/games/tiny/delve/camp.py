"""Spending the hours that the party has to spare."""

from functools import partial
from typing import NamedTuple

from undercroft.engine.choices import Blocked, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.tiny import ammo, floor, resting, sheet
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.delve import encounters
from undercroft.games.tiny.delve.offering import CAMP, best, deed
from undercroft.games.tiny.delve.placing import delve_of, site_of
from undercroft.games.tiny.state import Tiny, Trial
from undercroft.games.tiny.trials import outcome_of, request, say
from undercroft.roleplay.commands import Command


class _Pastime(NamedTuple):
    label: str
    detail: str
    icon: str
    hours: int


def _pastimes(content: Content) -> dict[str, _Pastime]:
    sleep, repair = content.numbers.full_sleep, content.numbers.armor_repair
    gather = content.delve.numbers.ammo_hours
    prowlers = f"It heals all, unless prowlers come: {content.delve.numbers.prowlers_on} in 6"
    return {
        "rest": _Pastime("Rest for an hour", f"Everyone regains {content.numbers.rest_hp} HP", "coffee", 1),
        "sleep": _Pastime(f"Sleep for {count(sleep, 'hour')}", prowlers, "bed", sleep),
        "gather": _Pastime(
            f"Spend {resting.in_hours(gather)} on new ammo", "It refills every weapon", "bow-arrow", gather
        ),
        "repair": _Pastime(f"Repair armor for {count(repair, 'hour')}", "", "hammer", repair),
    }


def _wanted(state: Tiny) -> dict[str, _Pastime]:
    party = state.party
    hurt = [hero for hero in party if hero.hp < sheet.max_hp(state, hero)]
    needs = {
        "rest": any("of-the-wood" not in hero.traits for hero in hurt)
        or any("poisoned" in hero.conditions for hero in party),
        "sleep": bool(hurt),
        "gather": any(ammo.emptied(hero) for hero in party),
        "repair": any(sheet.is_armored(hero) and hero.armor < state.content.armor_hp for hero in party),
    }
    return {key: each for key, each in _pastimes(state.content).items() if needs[key]}


def camp_commands(table: Table, state: Tiny) -> list[Command]:
    return [
        deed(key, each.label, each.detail, each.icon, partial(_spend, table, state, key), CAMP)
        for key, each in _wanted(state).items()
        if each.hours <= delve_of(state).hours
    ]


def blocked(state: Tiny) -> list[Blocked]:
    hours = delve_of(state).hours
    reason = f"the party has {count(hours, 'hour')} to spare"
    return [
        Blocked(key, each.label, reason, slot=Slot(CAMP, each.icon))
        for key, each in _wanted(state).items()
        if each.hours > hours
    ]


def _spend(table: Table, state: Tiny, key: str) -> None:
    delve, hours = delve_of(state), _pastimes(state.content)[key].hours
    numbers = state.content.delve.numbers
    broken = key == "sleep" and table.roll(6, "Do prowlers come?", "tests") <= numbers.prowlers_on
    hours = hours * numbers.broken_sleep_percent // 100 if broken else hours
    delve.hours -= hours
    say(table, f"{count(hours, 'hour')} pass{'es' * (hours == 1)}: {delve.hours} to spare.")
    if key == "gather":
        for hero in state.party:
            ammo.refill(table, hero)
    else:
        resting.pass_hours(
            table,
            state,
            state.party,
            hours,
            "sleep" if key == "sleep" else "rest" if key == "rest" else "repair",
        )
    if broken and (
        trial := best(state, [Trial("wake", hero.id, "wake to a sound", "waking") for hero in state.party])
    ):
        request(table, state, trial)


@outcome_of("wake")
def _after_waking(table: Table, state: Tiny, trial: Trial) -> None:
    table.reveal()
    encounters.meet(
        table, state, encounters.pack_of(state, state.dice.any_of(site_of(state).denizens, floor.STREAM))
    )
    encounters.fight(table, state, "" if trial.passed else "caught asleep")
