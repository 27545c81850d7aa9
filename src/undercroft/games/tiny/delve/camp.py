"""Spending the hours that the party has to spare."""

from functools import partial

from undercroft.engine.choices import Blocked, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.tiny import ammo, floor, resting, sheet
from undercroft.games.tiny.delve import encounters
from undercroft.games.tiny.delve.offering import CAMP, best, deed
from undercroft.games.tiny.delve.placing import delve_of, site_of
from undercroft.games.tiny.state import Tiny, Trial
from undercroft.games.tiny.trials import outcome_of, request, say
from undercroft.roleplay.commands import Command

PROWLERS_ON = 2
"""Sleep is broken halfway if a d6 shows this or less."""
_PASTIMES = {
    "rest": ("Rest for an hour", "Everyone regains 1 HP", "coffee", 1),
    "sleep": ("Sleep for six hours", "It heals all, unless prowlers come: 1 in 3", "bed", resting.FULL_SLEEP),
    "gather": ("Spend an hour on new ammo", "It refills every weapon", "bow-arrow", 1),
    "repair": ("Repair armor for eight hours", "", "hammer", resting.ARMOR_REPAIR),
}


def _wanted(state: Tiny) -> list[str]:
    party = state.party
    hurt = [hero for hero in party if hero.hp < sheet.max_hp(state, hero)]
    needs = {
        "rest": any("of-the-wood" not in hero.traits for hero in hurt)
        or any("poisoned" in hero.conditions for hero in party),
        "sleep": bool(hurt),
        "gather": any(ammo.emptied(hero) for hero in party),
        "repair": any(sheet.is_armored(hero) and hero.armor < sheet.ARMOR_HP for hero in party),
    }
    return [key for key, needed in needs.items() if needed]


def camp_commands(table: Table, state: Tiny) -> list[Command]:
    return [
        deed(key, *_PASTIMES[key][:3], partial(_spend, table, state, key), CAMP)
        for key in _wanted(state)
        if _PASTIMES[key][3] <= delve_of(state).hours
    ]


def refusals(state: Tiny) -> list[Blocked]:
    hours = delve_of(state).hours
    reason = f"the party has {count(hours, 'hour')} to spare"
    return [
        Blocked(key, _PASTIMES[key][0], reason, slot=Slot(CAMP, _PASTIMES[key][2]))
        for key in _wanted(state)
        if _PASTIMES[key][3] > hours
    ]


def _spend(table: Table, state: Tiny, key: str) -> None:
    delve, hours = delve_of(state), _PASTIMES[key][3]
    broken = key == "sleep" and table.roll(6, "Do prowlers come?", "tests") <= PROWLERS_ON
    hours = hours // 2 if broken else hours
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
