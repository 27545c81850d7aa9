"""Making an attack, and what comes of its dice."""

from msgspec import structs

from undercroft.engine.table import Table
from undercroft.games.tiny import blows, fumbles, weapons
from undercroft.games.tiny.asking import reply_to
from undercroft.games.tiny.sheet import arms
from undercroft.games.tiny.state import Tiny, Trial
from undercroft.games.tiny.trials import attempt, is_critical_hit, is_critical_miss, outcome_of

CRITICAL_DAMAGE = 1


def attack(table: Table, state: Tiny, trial: Trial) -> None:
    figure = state.figure(trial.actor)
    held = arms(state, figure)[trial.item]
    figure.focused = False
    if figure.to_act:
        figure.struck_with[trial.item] = held.item.weight == "heavy"
    if held.item.reach == "ranged":
        held.unloaded = held.fired = True
    attempt(table, state, trial)


@outcome_of("attack")
def _after_attack(table: Table, state: Tiny, trial: Trial) -> None:
    assert trial.blow is not None
    attacker, target = state.figure(trial.actor), state.figure(trial.target)
    if trial.passed:
        amount = trial.blow.amount + CRITICAL_DAMAGE * is_critical_hit(state, trial)
        blows.land(table, state, structs.replace(trial.blow, amount=amount))
        return
    if is_critical_miss(state, trial):
        fumbles.fumble(table, state, trial)
    provokes = attacker in state.against(target) and not trial.free  # Or two would never stop.
    if provokes and "opportunist" in target.traits:
        blows.offer_free_attack(table, state, target, [attacker], "Opportunist")


@reply_to("extra")
def _take_free_attack(table: Table, state: Tiny, trial: Trial, key: str) -> None:
    figure = state.figure(trial.actor)
    targets = [each for each in state.against(figure) if each.id == key and figure.up]
    for each in weapons.free_attacks(state, figure, targets, trial.what):
        attack(table, state, each)
