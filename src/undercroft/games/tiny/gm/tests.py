"""Asking for Tests and Saves, setting obstacles, granting success and overturning results."""

from functools import partial
from typing import Any

from msgspec import structs

from undercroft.engine.choices import Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.games.tiny import trials
from undercroft.games.tiny.acts.testing import WHAT_FOR, by_trade, trade_field, why_unskilled
from undercroft.games.tiny.asking import NO, YES, hold, reply_to
from undercroft.games.tiny.gm.base import (
    ELEMENT,
    EVERYONE,
    RUNNING,
    heroes_meant,
    named,
    number,
    order,
    who_field,
)
from undercroft.games.tiny.state import Blow, Obstacle, Tiny, Trial
from undercroft.games.tiny.trials import MORTAL, request, say
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.guiding import RESULTS, recent_rolls
from undercroft.roleplay.state import Pending

MOST_OBSTACLES = 12
_DICE = {"usual": "As usual", "advantage": "Advantage", "disadvantage": "Disadvantage"}
_RULING = "the Game Master"


def _trials(
    state: Tiny,
    kind: str,
    who: str,
    what: str = "",
    skill: str = "other",
    dice: str = "usual",
    trade: str = "no",
    needs: int = 5,
    against: str = "",
    damage: int = 0,
    element: Any = "plain",
) -> list[Trial]:
    found = []
    for hero in heroes_meant(state, who):
        asleep = not hero.up and kind != MORTAL  # Death can come to the dying too.
        reason = why_unskilled(state, hero, skill) or f"{hero.name} is unconscious" * asleep
        if reason and who != EVERYONE:
            raise IllegalChoice(f"{hero.name} cannot try that: {reason}.")
        name = {"test": "Test", "save": "Save", MORTAL: "Save or Die"}[kind]
        words = (
            f"{name} ({what or state.content.skills[skill].name.lower()})"
            if what or skill != "other"
            else name
        )
        trial = Trial(
            MORTAL if kind == MORTAL else "test",
            hero.id,
            words,
            skill,
            save=kind != "test",
            target=against,
            blow=Blow(hero.id, damage, f"the failed {name}", element=element.replace("plain", ""))
            if damage
            else None,
            boons=(_RULING,) * (dice == "advantage") + by_trade(hero, trade == "yes"),
            banes=(_RULING,) * (dice == "disadvantage"),
            needs=needs,
        )
        found += [trial] * (not reason)
    if not found:
        raise IllegalChoice("Nobody in the party can try that now.")
    return found


@reply_to("confirm")
def _confirm(table: Table, state: Tiny, trial: Trial, key: str) -> None:
    if key == YES and state.figure(trial.actor).status != "dead":
        request(table, state, trial, "asked")


def _asking_commands(table: Table, state: Tiny) -> list[Command]:
    def ask(kind: str = "test", **given: Any) -> None:
        for trial in _trials(state, kind, **given):
            request(table, state, trial, "asked")

    def threaten(**given: Any) -> None:
        for trial in _trials(state, MORTAL, **given):
            prompt = (
                f"Save or Die for {state.heroes[trial.actor].name}: a failure kills, and nothing prevents it."
            )
            options = {YES: "Go ahead", NO: "Call it off"}
            hold(table, state, Pending("confirm", prompt, options, about=trial.actor, detail=NO), trial)

    common = (
        who_field(state),
        WHAT_FOR,
        pick("skill", "Kind of Test", state.content.listed_skills(), False, "other"),
        pick("dice", "Dice", _DICE, False, "usual"),
    )
    more = (
        pick("kind", "Test or Save", {"test": "A Test", "save": "A Save"}, False, "test"),
        trade_field("Their trade helps"),
        number("needs", "Succeeds on", 5, 2, 6),
        *[pick("against", "Against", named(state.foes), False)] * bool(state.foes),
        number("damage", "Damage on a failure", 0, 0, 99),
        ELEMENT,
    )
    return [
        order("ask", "Ask for a Test or Save", Slot(RUNNING, "dices", 3), ask, *common, *more, rule="tests"),
        order(
            "save-or-die",
            "Save or Die",
            Slot(RUNNING, "skull", 8),
            threaten,
            *common,
            detail="You confirm it first",
            rule="saves",
        ),
    ]


def _obstacle_commands(table: Table, state: Tiny) -> list[Command]:
    def place(name: str, skill: str = "other") -> None:
        if len(state.obstacles) >= MOST_OBSTACLES:
            raise IllegalChoice(f"A scene holds {MOST_OBSTACLES} obstacles: clear one first.")
        state.obstacles[f"o{state.next_number()}"] = Obstacle(name, skill)
        say(table, f"An obstacle: {name}.")

    def clear(key: str, words: str) -> None:
        say(table, f"{state.obstacles.pop(key).name}: {words}.")

    form = (
        Field("name", "What stands in the way", least=1, most=80),
        pick("skill", "Kind of Test", state.content.listed_skills(), False, "other"),
    )
    commands = [
        order("obstacle", "Set an obstacle", Slot(RUNNING, "mountain", 4), place, *form, rule="obstacles")
    ]
    for key, each in state.obstacles.items():
        granted = partial(clear, key, "the Game Master grants success, with no Test")
        commands.append(
            order(f"grant:{key}", f"Grant success: {each.name}", Slot(RUNNING, "check", 4), granted)
        )
        commands.append(
            order(
                f"clear:{key}",
                f"Take away: {each.name}",
                Slot(RUNNING, "x", 4),
                partial(clear, key, "it is gone"),
            )
        )
    return commands


def _result_commands(table: Table, state: Tiny) -> list[Command]:
    def grant(key: str) -> None:
        del state.pending[key]
        trial = state.trials.pop(key)
        say(
            table,
            f"The Game Master grants {state.figure(trial.actor).name} success, with no roll: {trial.what}.",
            "good",
        )
        trials.conclude(table, state, structs.replace(trial, passed=True))

    def overturn(roll: str) -> None:
        trials.overturn(table, state, int(roll))

    commands = [
        order(
            f"grant:{key}",
            f"Grant success: {state.figure(each.owner).name}, {state.trials[key].what}",
            Slot(RUNNING, "check", 3),
            partial(grant, key),
        )
        for key, each in state.pending.items()
        if each.kind in ("asked", "routine")
    ]
    if rolls := {key: words for key, words in recent_rolls(state).items() if key in state.trials}:
        detail = "A success becomes a failure, or the other way round"
        commands.append(
            order(
                "overturn",
                "Overturn a roll",
                Slot(RESULTS, "arrow-left-right"),
                overturn,
                pick("roll", "Roll", rolls),
                detail=detail,
            )
        )
    return commands


def test_commands(table: Table, state: Tiny) -> list[Command]:
    asking = _asking_commands(table, state) if state.party else []
    return asking + _obstacle_commands(table, state) + _result_commands(table, state)
