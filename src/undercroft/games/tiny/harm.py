"""Losing and regaining HP, conditions, and the Saves of the dying."""

from undercroft.engine.table import Table
from undercroft.games.tiny import sheet
from undercroft.games.tiny.state import Blow, Enemy, Figure, Hero, Tiny, Trial
from undercroft.games.tiny.trials import MORTAL, outcome_of, say
from undercroft.roleplay.events import Applied

_GOOD = ("blessed", "hasted", "warded")


class Wounded(Applied, frozen=True):
    figure: str = ""
    by: str = ""  # A kind of enemy, or whatever else it was.


def feeds(blow: Blow, figure: Figure) -> bool:
    """Whether it would heal instead."""
    return f"{blow.element}-affinity" in figure.traits and not blow.magical


def wound(table: Table, state: Tiny, blow: Blow) -> bool:
    """Whether it did any harm."""
    figure, amount = state.figure(blow.target), blow.amount
    if figure.status != "dead" and feeds(blow, figure):
        say(table, f"Ordinary {blow.element} heals {figure.name}.")
        heal(table, state, figure, amount, blow.source)
        return False
    if not figure.up:
        return False
    if amount and figure.conditions.pop("warded", None) is not None:
        say(table, f"A ward turns {blow.source} from {figure.name}, and fades.")
        return False
    if absorbed := min(amount, figure.armor) * sheet.is_armored(figure):
        figure.armor, amount = figure.armor - absorbed, amount - absorbed
        say(table, f"{figure.name}'s armor takes {absorbed}, and has {figure.armor} left.")
    if amount:
        _lose(table, state, figure, amount, blow)
    if blow.condition and figure.up:
        afflict(table, state, figure, blow.condition, state.content.numbers.condition_turns)
    return bool(amount)


def _lose(table: Table, state: Tiny, figure: Figure, amount: int, blow: Blow) -> None:
    before, is_hero = figure.hp, isinstance(figure, Hero)
    figure.hp = max(0, before - amount)
    diehard = not figure.hp and sheet.may_use(figure, "diehard")
    if diehard:
        figure.hp = min(before, state.content.traits["diehard"].amount)
        figure.spent.append("diehard")
    words = f"{figure.name} takes {amount} from {blow.source}: HP {before} -> {figure.hp}"
    words += ", as a Diehard." if diehard else "."
    by = state.enemies[blow.attacker].kind.name if blow.attacker in state.enemies else blow.source
    table.tell(Wounded(words, "bad" if is_hero else "good", figure=figure.id, by=by))
    if not figure.hp:
        fall(table, state, figure)


def fall(table: Table, state: Tiny, figure: Figure) -> None:
    figure.hp, figure.evading = 0, False
    if figure.turn == "acting":
        figure.stop_acting()
    if isinstance(figure, Hero):
        figure.status, figure.helped_by = "dying", []
        say(table, f"{figure.name} falls unconscious, and must Save or be roused.", "bad")
    else:
        die(table, state, figure)


def die(table: Table, state: Tiny, figure: Figure) -> None:
    figure.hp, figure.status, figure.fighting, figure.turn, figure.actions = 0, "dead", False, "", 0
    if isinstance(figure, Enemy):
        say(table, f"{figure.name} is defeated.", "good")
        if state.delve:
            state.delve.felled += 1
    else:
        say(table, f"{figure.name} is dead.", "bad")


def why_no_healing(state: Tiny, figure: Figure) -> str:
    if "of-the-wood" in figure.traits:
        return f"{figure.name} heals only by sleep or sunlight"
    return f"{figure.name} is unhurt" * (figure.hp >= sheet.max_hp(state, figure))


def heal(table: Table, state: Tiny, figure: Figure, amount: int, source: str, natural: bool = False) -> None:
    """`natural` healing is what even Treefolk get."""
    before = figure.hp
    if figure.status == "dead" or before >= sheet.max_hp(state, figure):
        return
    if not natural and (reason := why_no_healing(state, figure)):
        say(table, f"{reason}.")
        return
    figure.hp = min(sheet.max_hp(state, figure), before + amount)
    wakes = figure.down and figure.hp > 0
    figure.status = "up" if wakes else figure.status
    words = f"{figure.name} regains {figure.hp - before} from {source}: HP {before} -> {figure.hp}"
    say(table, words + (", and comes to." if wakes else "."), "good" if isinstance(figure, Hero) else "bad")


def afflict(table: Table, state: Tiny, figure: Figure, condition: str, turns: int) -> None:
    """With no `turns` it lasts until a rest. A turn that has begun does not count."""
    turns += bool(turns and figure.turn == "acting")
    left = figure.conditions.get(condition, turns)
    figure.conditions[condition] = left and turns and max(left, turns)  # The longer of the two.
    if figure.turn == "ready":
        figure.actions = sheet.actions_a_turn(state, figure)
    welcome = (condition in _GOOD) == isinstance(figure, Hero)
    say(
        table,
        f"{figure.name} is {condition}. {state.content.conditions[condition].text}",
        "good" if welcome else "bad",
    )


def lift(table: Table, state: Tiny, figure: Figure, condition: str) -> None:
    del figure.conditions[condition]
    if figure.turn == "ready":
        figure.actions = sheet.actions_a_turn(state, figure)
    say(table, f"{figure.name} is no longer {condition}.", "plain" if condition in _GOOD else "good")


def flash(table: Table, state: Tiny) -> None:
    """Sudden bright light, which is hard on eyes that see in the dark."""
    for figure in (*state.party, *state.foes):
        if figure.up and "dark-vision" in figure.traits and "dark-fighter" not in figure.traits:
            afflict(table, state, figure, "dazzled", state.content.traits["dark-vision"].amount)


def dying_save(hero: Figure) -> Trial:
    last = hero.status == "failing"
    what = "last Save to live" if last else "Save to come to"
    return Trial("dying", hero.id, what, save=True, banes=("last chance",) * last)


@outcome_of("dying")
def _after_dying_save(table: Table, state: Tiny, trial: Trial) -> None:
    hero = state.heroes[trial.actor]
    hero.helped_by = []
    if not hero.down:
        return
    if trial.passed:
        heal(table, state, hero, state.content.numbers.revived_hp, "the Save", natural=True)
    elif hero.status == "dying":
        hero.status = "failing"
        say(table, f"{hero.name} is slipping away, and has one Save left.", "bad")
    else:
        die(table, state, hero)


@outcome_of("rouse")
def _after_rousing(table: Table, state: Tiny, trial: Trial) -> None:
    patient = state.figure(trial.target)
    if trial.passed and patient.down:
        source = f"{state.figure(trial.actor).name}'s help"
        heal(table, state, patient, state.content.numbers.revived_hp, source, natural=True)


@outcome_of("save")
def _after_save(table: Table, state: Tiny, trial: Trial) -> None:
    if not trial.passed and trial.blow:
        wound(table, state, trial.blow)


@outcome_of(MORTAL)
def _after_save_or_die(table: Table, state: Tiny, trial: Trial) -> None:
    hero = state.heroes[trial.actor]
    if not trial.passed and hero.status != "dead":
        hero.slain = True
        die(table, state, hero)
