"""The plain attack, and the needs and effects that several professions share."""

from collections.abc import Callable

from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.pocket.aims import IN_RANGE, NONE_ADJACENT, adjacent, in_range
from undercroft.games.pocket.attacks import (
    Forecast,
    attack_repeats,
    forecast,
    pick_target,
    strike,
    toughest,
    weapon,
)
from undercroft.games.pocket.effects import add_effect
from undercroft.games.pocket.powers import Effect, Need, Use, can_act, no_action, power
from undercroft.games.pocket.rolls import chance
from undercroft.games.pocket.skills import holds_gear_for
from undercroft.games.pocket.state import Lasts, Monster, Pocket
from undercroft.games.pocket.stats import stats


def armed(state: Pocket, key: str) -> str | None:
    return None if state.hero.weapon or stats(state).attack else "you have no weapon equipped"


def beside_a_monster(state: Pocket, key: str) -> str | None:
    return None if adjacent(state) else NONE_ADJACENT


def attack_to_come(state: Pocket, key: str) -> str | None:
    return None if can_act(state, "attack") else no_action(state)


def holding(what: str) -> Need:
    def need(state: Pocket, key: str) -> str | None:
        return None if holds_gear_for(state, state.content.abilities[key]) else reason

    reason = f"it needs {what} in hand"
    return need


def grants(stat: str, lasts: Lasts) -> Effect:
    """An effect that gives the entry's amount of a stat, or switches a doubling on."""
    return lambda table, state, use: add_effect(state, use.key, stat, use.entry.amount or 1, lasts)


def sharpen(table: Table, state: Pocket, use: Use) -> None:
    """The entry's hit and damage, on every attack this round."""
    add_effect(state, use.key, "hit", use.entry.hit, "round")
    add_effect(state, use.key, "weapon_damage", use.entry.damage, "round")


def sharpened(state: Pocket, use: Use) -> Forecast:
    attack, entry = weapon(state), use.entry
    target = toughest(in_range(state, "attack") or state.combat.monsters)
    odds = chance(attack.bonus + entry.hit, target.defense)
    damage = max(0, attack.damage + entry.damage)
    return f"{percent(odds)}, {damage or 'NO'} dmg", odds


def on_each(monsters: Callable[[Pocket], list[Monster]]) -> Callable[[Pocket, Use], Forecast]:
    return lambda state, use: forecast(weapon(state), monsters(state), 1 + weapon(state).paired)


def strike_each_adjacent(table: Table, state: Pocket, use: Use) -> None:
    attack = weapon(state)
    for monster in adjacent(state):
        strike(table, state, attack, [monster] * (1 + attack.paired))


def _attack_forecast(state: Pocket, use: Use) -> Forecast:
    attack = weapon(state)
    return forecast(attack, [use.target], attack_repeats(state) * (1 + attack.paired))


@power("attack", action="attack", needs=[armed], aim=IN_RANGE, preview=_attack_forecast)
def plain_attack(table: Table, state: Pocket, use: Use) -> None:
    attack, target = weapon(state), use.target
    for repeat in range(attack_repeats(state)):
        if repeat:
            target = pick_target(table, state, "attack", attack, "Your next attack: at whom?")
            if target is None:
                return
        targets = [target]
        if attack.paired:
            targets.append(pick_target(table, state, "attack", attack, "The other blade: at whom?"))
        strike(table, state, attack, targets)
