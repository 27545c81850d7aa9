"""Damage, healing, conditions, light, time and the end of a session."""

from typing import Any

from undercroft.engine.choices import Blocked, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.tiny import harm, resting, sheet, turns
from undercroft.games.tiny.gm.base import ELEMENT, EVERYONE, RULINGS, heroes_meant, named, number, order
from undercroft.games.tiny.making import growth
from undercroft.games.tiny.state import Blow, Sway, Tiny
from undercroft.games.tiny.trials import say
from undercroft.roleplay.commands import Command, pick

_WHY = Field("why", "Why", required=False, most=80)
_RULING = "the Game Master"


def _figure_commands(table: Table, state: Tiny) -> list[Command]:
    def hurt(
        who: str, amount: int = 1, why: str = _RULING, element: Any = "plain", magic: str = "no"
    ) -> None:
        figure = state.figure(who)
        blow = Blow(who, amount, why, element=element.replace("plain", ""), magical=magic == "yes")
        if not (figure.up or harm.feeds(blow, figure)):
            raise IllegalChoice(f"{figure.name} is at 0 HP already.")
        harm.wound(table, state, blow)

    def heal(who: str, amount: int = 1, why: str = _RULING) -> None:
        figure = state.figure(who)
        if figure.hp >= sheet.max_hp(state, figure):
            raise IllegalChoice(f"{figure.name} is unhurt.")
        harm.heal(table, state, figure, amount, why, natural=True)

    def sway(who: str, dice: str, why: str = _RULING) -> None:
        figure = state.figure(who)
        figure.sway = None if dice == "neither" else Sway(dice == "advantage", why)
        say(
            table,
            f"{figure.name} has {'neither' if dice == 'neither' else dice.capitalize()} "
            f"on the next Test: {why}.",
        )

    def afflict(who: str, condition: str, turns: int = 2) -> None:
        figure = state.figure(who)
        if condition in figure.conditions:
            harm.lift(table, state, figure, condition)
        else:
            harm.afflict(table, state, figure, condition, turns)

    def hasten(who: str) -> None:
        figure = state.figure(who)
        turns.give_action(figure)
        say(table, f"The Game Master gives {figure.name} one more action, now.")

    who, amount = pick("who", "Who", named([*state.party, *state.foes])), number("amount", "HP", 1, 1, 999)
    magic = pick("magic", "Magical", {"no": "No", "yes": "Yes"}, False, "no")
    dice = pick(
        "dice",
        "On the next Test",
        {"advantage": "Advantage", "disadvantage": "Disadvantage", "neither": "Neither"},
    )
    conditions = pick(
        "condition", "Condition", {key: each.name for key, each in state.content.conditions.items()}
    )
    lasting = number("turns", "Turns, or 0 until a rest", 2, 0, 99)
    fighters = named([each for each in state.figures if each.fighting and each.up])
    return [
        order("damage", "Deal damage", Slot(RULINGS, "droplet"), hurt, who, amount, ELEMENT, magic, _WHY),
        order("heal", "Heal", Slot(RULINGS, "heart"), heal, who, amount, _WHY),
        order("sway", "Give Advantage or Disadvantage", Slot(RULINGS, "dices"), sway, who, dice, _WHY),
        order(
            "condition",
            "Give or lift a condition",
            Slot(RULINGS, "circle-alert"),
            afflict,
            who,
            conditions,
            lasting,
        ),
        *[order("action", "Give an action", Slot(RULINGS, "plus"), hasten, pick("who", "Who", fighters))]
        * bool(fighters),
    ]


def _time_commands(table: Table, state: Tiny) -> list[Command]:
    def rest(
        who: str = EVERYONE, hours: int = state.content.numbers.full_sleep, pastime: Any = "sleep"
    ) -> None:
        say(table, f"{count(hours, 'hour')} pass{'es' * (hours == 1)}.")
        resting.pass_hours(table, state, heroes_meant(state, who), hours, pastime)

    most_xp = state.content.growth.most_xp_a_session
    usual_xp = (1 + most_xp) // 2

    def end_session(xp: int = usual_xp) -> None:
        growth.end_session(table, state, xp)

    form = (
        pick(
            "pastime",
            "Spent on",
            {str(key): words for key, words in resting.pastimes(state.content.numbers).items()},
            False,
            "sleep",
        ),
        number("hours", "Hours", state.content.numbers.full_sleep, 1, 72),
        pick("who", "Who", {EVERYONE: "Everyone"} | named(state.party), False, EVERYONE),
    )
    award = [number("xp", "XP for each", usual_xp, 1, most_xp)] * (state.setup.growth == "xp")
    return [
        order("rest", "Rest, sleep or repair", Slot(RULINGS, "bed", 3), rest, *form, rule="rest"),
        order(
            "session", "End the session", Slot(RULINGS, "star", 4), end_session, *award, rule="advancement"
        ),
    ]


def ruling_commands(table: Table, state: Tiny) -> list[Command]:
    def switch_light() -> None:
        state.dark = not state.dark
        say(table, "It is dark." if state.dark else "There is light to see by.")

    def flash() -> None:
        say(table, "There is a sudden bright light.")
        harm.flash(table, state)

    def sweep() -> None:
        state.ground = {}
        say(table, "What was dropped is gone.")

    commands = _figure_commands(table, state) if state.party or state.foes else []
    commands += [order("sweep", "Clear away dropped items", Slot(RULINGS, "trash-2", 5), sweep)] * bool(
        state.ground
    )
    commands += [
        order(
            "dark",
            "Bring back the light" if state.dark else "Make it dark",
            Slot(RULINGS, "moon", 2),
            switch_light,
            rule="darkness",
        ),
        order("flash", "A sudden bright light", Slot(RULINGS, "sun", 2), flash, rule="darkness"),
    ]
    return commands + (_time_commands(table, state) if state.party and not resting.why_no_rest(state) else [])


def blocked(state: Tiny) -> list[Blocked]:
    reason = resting.why_no_rest(state)
    return [Blocked("rest", "Rest, sleep or repair", reason, slot=Slot(RULINGS, "bed", 3))] * bool(reason)
