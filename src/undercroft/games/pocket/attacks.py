"""The hero's combat rolls."""

from collections.abc import Sequence

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Modifiers
from undercroft.engine.table import Table
from undercroft.engine.text import percent, times
from undercroft.games.pocket.aims import in_range
from undercroft.games.pocket.derived import Attack
from undercroft.games.pocket.fudge import settle
from undercroft.games.pocket.harm import wound
from undercroft.games.pocket.rolls import Test, chance, roll_test
from undercroft.games.pocket.state import Monster, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.stealth import backstab, give_away

FLURRY = "flurry-of-blows"
BOTH_HIT = ("both hit", 1)

Forecast = tuple[str, float | None]
"""A few words on what a choice would do, and its chance if it has one."""


def weapon(state: Pocket) -> Attack:
    attack = stats(state).attack
    assert attack is not None
    return attack


def attack_repeats(state: Pocket) -> int:
    return 2 if FLURRY in state.combat.used else 1


def toughest(monsters: Sequence[Monster]) -> Monster:
    return monsters[0] if len(monsters) == 1 else max(monsters, key=lambda monster: monster.defense)


def roll_to_hit(
    table: Table, state: Pocket, attack: Attack, groups: Sequence[Sequence[Monster]]
) -> list[bool]:
    """One roll for each group, against its best Defense. All are rolled before any is adjusted."""
    rolls: list[Test] = []
    for group in groups:
        target = toughest(group)
        what = f"{attack.name} at {state.name(target)}"
        rolls.append(roll_test(table, what, attack.modifiers, target.defense, "Def", ("miss", "hit")))
    settle(table, state, rolls, lambda: _stakes(state, attack, groups))
    return [roll.succeeded for roll in rolls]


def strike(table: Table, state: Pocket, attack: Attack, targets: Sequence[Monster]) -> None:
    """A weapon's attack: one roll, or a pair, in which each does more damage if both hit."""
    hits = roll_to_hit(table, state, attack, [(target,) for target in targets])
    parts = (*attack.damage_parts, BOTH_HIT) if hits == [True, True] else attack.damage_parts
    for index, target in enumerate(targets):
        state.combat.struck += (target.letter,)
        if hits[index] and target.hp:
            wound(table, state, target, backstab(table, state, target, parts))
    give_away(table, state)


def sweep(table: Table, state: Pocket, attack: Attack, monsters: Sequence[Monster]) -> bool:
    """One roll that hits or misses them all."""
    [hit] = roll_to_hit(table, state, attack, [monsters])
    if hit and attack.damage_parts:
        blast(table, state, monsters, attack.damage_parts)
    give_away(table, state)
    return hit


def blast(table: Table, state: Pocket, monsters: Sequence[Monster], parts: Modifiers) -> None:
    """Damage that needs no roll."""
    for monster in monsters:
        wound(table, state, monster, parts)
    give_away(table, state)


def pick_target(table: Table, state: Pocket, key: str, attack: Attack, prompt: str) -> Monster | None:
    """A further target for the same attack, if any is left in range."""

    def describe(monster: Monster) -> Caption:
        detail, odds = forecast(attack, [monster])
        return Caption(
            f"{state.name(monster)} ({monster.hp} HP)",
            detail,
            odds=odds,
            square=point(monster.square),
            target=monster.letter,
            badge=f"{percent(odds or 0)} hit",
        )

    targets = {f"target:{monster.letter.lower()}": monster for monster in in_range(state, key)}
    return table.pick(targets, Menu("target", prompt, describe, attack)) if targets else None


def forecast(attack: Attack, monsters: Sequence[Monster], rolls: int = 1) -> Forecast:
    odds = chance(attack.bonus, toughest(monsters).defense)
    damage = times(f"{attack.damage} dmg", rolls)
    if len(monsters) > 1:
        damage += f" to {len(monsters)}"
    elif attack.damage >= monsters[0].hp:
        damage += ", kills"
    return f"{percent(odds)}, {damage}", odds


def _stakes(state: Pocket, attack: Attack, groups: Sequence[Sequence[Monster]]) -> int:
    """Decisive, for one point: a blow at a boss, or a killing blow that ends a fight which can still hurt."""
    kinds, monsters = state.content.monsters, state.combat.monsters
    targets: list[Monster] = []
    for group in groups:
        targets += group
    for monster in targets:
        if kinds[monster.kind].boss:
            return 1
    if len(monsters) > len(targets):
        return 0
    damage, can_hurt = attack.damage, False
    for monster in monsters:
        if targets.count(monster) * damage < monster.hp:
            return 0
        can_hurt = can_hurt or _can_hurt(state, monster)
    return int(can_hurt)


def _can_hurt(state: Pocket, monster: Monster) -> bool:
    kind = state.kind(monster)
    damage = 0
    for attack in kind.attacks:
        damage += attack.damage + monster.extra_damage - monster.enfeebled
    return bool(kind.specials) or damage > stats(state).armor
