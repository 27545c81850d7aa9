"""A test is one tap: a choice for each figure that rolls it differently, and one for any other bonus."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.events import Modifiers, Rolled, Tone, added_up
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.frostgrave.companion.asking import Act, choose, say, show
from undercroft.games.frostgrave.companion.state import Line
from undercroft.games.frostgrave.content import Content, Profile, Stat
from undercroft.games.frostgrave.state import CASTERS, Frostgrave

Sequel = Callable[[Table, Frostgrave, bool], None]


class Tester(Struct, frozen=True):
    key: str
    name: str
    modifiers: Modifiers = ()
    spare_health: int = 0  # The most that it could spend on empowering.
    target: int = 0  # Its own, in place of the trial's.


class Trial(Struct, frozen=True):
    """`then` is told whether it was passed."""

    key: str
    name: str
    target: int
    detail: str
    then: Sequel
    slot: Slot | None = None
    empowered: bool = False  # A caster may make up a shortfall with Health.
    effort: int = 0  # The Health that any figure may spend so.


class OtherBonus(Act, frozen=True):
    """For a figure that has gained levels, wounds or gear."""

    fields = (Field("bonus", "Any other bonus", "number", required=False, least=-10, most=20),)
    bonus: int = 0


def testers(content: Content, stat: Stat, *, traps: bool = False, searching: bool = False) -> list[Tester]:
    """By name where a figure has more than its stat to add, and otherwise by the stat's value."""

    def modifiers(profile: Profile) -> Modifiers:
        fight = profile.stats.fight * (searching and "searcher" in profile.traits)
        extras = (("Fight", fight), ("Trap Bonus", profile.trap_bonus * traps))
        return (stat.capitalize(), getattr(profile.stats, stat)), *(each for each in extras if each[1])

    named, values = [], set()
    for kind, profile in content.figures.items():
        caster = kind in CASTERS and stat == "will"
        if caster or len(modifiers(profile)) > 1:
            named.append(Tester(kind, profile.name, modifiers(profile), (profile.stats.health - 1) * caster))
        else:
            values.add(getattr(profile.stats, stat))
    if stat == "move":  # Those that carry treasure too.
        values |= {content.numbers.carrying(value) for value in values if value > 5}
    return named + [_by_value(stat, value) for value in sorted(values)]


def _by_value(stat: Stat, value: int) -> Tester:
    name = stat.capitalize()
    written = str(value) if stat == "move" else f"{value:+}"
    return Tester(f"{stat}{value}", f"{name} {written}", ((name, value),))


def chance(bonus: int, target: int) -> float:
    return max(0, min(20, 21 + bonus - target)) / 20


def ways_to_try(trial: Trial, figures: Sequence[Tester], *, other: bool = True) -> list[Act]:
    acts: list[Act] = []
    for tester in figures:
        bonus = added_up(tester.modifiers)
        odds = chance(bonus, tester.target or trial.target)
        cost = f"{bonus:+}" if tester.modifiers and not tester.name[-1].isdigit() else ""
        caption = caption_in(trial, tester.name, percent(odds), cost, odds)
        acts.append(Act(f"{trial.key}:{tester.key}", caption, partial(attempt, trial=trial, tester=tester)))
    if other:
        caption = caption_in(trial, "Roll with a bonus")
        acts.append(OtherBonus(f"{trial.key}:other", caption, partial(_attempt_with, trial=trial)))
    return acts


def caption_in(
    trial: Trial, label: str, detail: str = "", cost: str = "", odds: float | None = None
) -> Caption:
    return Caption(label, detail, cost, odds, group=trial.name, group_detail=trial.detail, slot=trial.slot)


def attempt(table: Table, state: Frostgrave, trial: Trial, tester: Tester) -> None:
    target = tester.target or trial.target
    face = table.roll(20, f"{trial.name}: {tester.name}", "tests")
    short = target - face - added_up(tester.modifiers)
    result = "passed" if short <= 0 else f"{short} short"
    report_roll(table, state, trial.name, face, result, tester.modifiers, target, short <= 0)
    most = max(trial.effort, tester.spare_health * trial.empowered)
    trial.then(table, state, short <= 0 or (short <= most and _pays(table, state, trial, short)))


def report_roll(
    table: Table,
    state: Frostgrave,
    what: str,
    face: int,
    result: str,
    modifiers: Modifiers = (),
    target: int = 0,
    good: bool | None = None,
) -> None:
    mood: Tone = "plain" if good is None else "good" if good else "bad"
    table.tell(Rolled(what, 20, face, face, result, modifiers, str(target or ""), mood))
    total = f"{face + added_up(modifiers)} against {target}, " if target else ""
    show(state, Line(f"{what}: {total}{result}" if result else what, face=face))


def _attempt_with(table: Table, state: Frostgrave, trial: Trial, bonus: int) -> None:
    # It may be a caster: the players know, and can decline to empower.
    spare = state.content.figures["wizard"].stats.health - 1
    attempt(table, state, trial, Tester("other", f"{bonus:+}", (("bonus", bonus),), spare))


def _pays(table: Table, state: Frostgrave, trial: Trial, short: int) -> bool:
    who = "The figure" if trial.effort else "A wizard or apprentice"
    options = [
        Act("empower", Caption(f"Spend {short} Health", "It passes")),
        Act("accept", Caption("Let it fail")),
    ]
    paid = choose(table, "empower", f"{who} can make up the {short} with Health.", options).key == "empower"
    if paid:
        say(table, state, f"Empowered: take {short} off its Health.")
    return paid
