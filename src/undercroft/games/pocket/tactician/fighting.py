"""One decision in a fight: stay alive first, then prepare, then strike or take up a position."""

from collections.abc import Sequence

from undercroft.dungeon.paths import spread
from undercroft.engine.choices import Question
from undercroft.games.pocket.abilities.cleric import prayer_gain
from undercroft.games.pocket.aims import can_reach
from undercroft.games.pocket.deeds import Deed
from undercroft.games.pocket.fight import EndRound, Vigil
from undercroft.games.pocket.powers import QUICK_STRIKE, Use, can_act
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import spell_attack, stats
from undercroft.games.pocket.tactician.footwork import (
    better_nook,
    danger_at,
    safest_step,
    take_position,
)
from undercroft.games.pocket.tactician.retreat import bolt, flight
from undercroft.games.pocket.tactician.situation import IMPATIENCE, Situation
from undercroft.games.pocket.tactician.strikes import PREPARATIONS, best_strike
from undercroft.games.pocket.tactician.tricks import AFTER_ACTING, BEFORE_ACTING, best_trick

LIKELY_FACE = 4
"""An attack that hits on this face or lower is made as it is when little is at stake."""
TRIFLE = 0.5
"""A fight that will cost fewer HP than this is not worth preparing for."""


def fight(state: Pocket, question: Question, choices: Sequence[Deed]) -> Deed:
    if routine := _routine_attack(state, choices):
        return routine
    now = Situation(state, choices)
    choice = _act(now) if can_act(state, "attack") else _follow_up(now)
    return choice or next(each for each in choices if type(each) is EndRound)


def _routine_attack(state: Pocket, choices: Sequence[Deed]) -> Use | None:
    """Many rounds need no thought: a likely blow ends the fight, or armor stops nearly all that can come."""
    first = choices[0]
    if type(first) is not Use or first.power.key != "attack":
        return None
    current, monsters, target = stats(state), state.combat.monsters, first.target
    attack = current.attack
    assert attack is not None
    needed = target.defense - attack.bonus
    if needed > LIKELY_FACE or (state.hero.hp < current.max_hp and "prayer" in state.profession.abilities):
        return None
    if len(monsters) == 1 and needed <= 1 and attack.damage >= target.hp:
        return first
    kinds, heaviest = state.content.monsters, 0
    for monster in monsters:
        kind = kinds[monster.kind]
        if kind.boss:
            return None
        heaviest += kind.attacks[0].damage + monster.extra_damage
    # Three hits at once are rare enough to ignore.
    if (
        heaviest * min(2, len(monsters)) > current.armor * len(monsters)
        or heaviest - current.armor >= state.hero.hp
    ):
        return None
    for choice in choices:
        if type(choice) is not Use or choice.power is not first.power:
            break
        if choice.target.hp < first.target.hp:
            first = choice
    return first if attack.damage else None


def _act(now: Situation) -> Deed | None:
    # Once AP have gone into this round's attack, it is made.
    if now.fight.used and now.fight.used[-1] in PREPARATIONS and (strike := best_strike(now)):
        return strike[1]
    if urgent := flight(now) or _first_aid(now):
        return urgent
    if "prayer" in now.state.profession.abilities and _worth_praying(now):
        last = now.choices[-1]
        if type(last) is Vigil and now.pressure <= IMPATIENCE:
            return last
        return now.uses["heal"][0] if "heal" in now.uses else None
    strike = best_strike(now)
    if strike is None or strike[0] <= 0:
        return _without_a_target(now, strike and strike[1])
    if now.toll < TRIFLE:
        return strike[1]
    return better_nook(now, could_attack=True) or best_trick(now, BEFORE_ACTING) or strike[1]


def _follow_up(now: Situation) -> Deed | None:
    if now.moves:
        step = safest_step(now)
        return step[1] if step and step[0] > 0 else None
    return _quick_strike(now) or best_trick(now, AFTER_ACTING) or _first_aid(now)


def _first_aid(now: Situation) -> Use | None:
    """Heal when two hits, or all that the monsters have if that is less, would kill."""
    potion, scroll = now.uses.get("healing-potion"), now.uses.get("healing-scroll")
    wounds = now.stats.max_hp - now.hero.hp
    for uses in (potion, scroll):
        if uses and 2 * wounds >= uses[0].entry.amount:
            blows = sorted([damage for dice in now.dice[: now.fronts] for _, damage in dice])
            return None if now.hero.hp > sum(blows[-2:]) - now.armor else uses[0]
    return None


def _worth_praying(now: Situation) -> bool:
    """A round of Prayer pays for part of a Heal. It is worth it when the monsters do less harm than that."""
    hero, current, heal = now.hero, now.stats, now.state.content.abilities["heal"]
    if now.boss or now.fight.chilled or hero.hp >= current.max_hp or current.max_ap < heal.ap:
        return False
    healed = heal.amount * min(1, prayer_gain(now.state) / max(1, heal.ap))
    harmless = now.pressure < 0.8 * healed and not now.state.kind(now.monsters[0]).specials
    return harmless and hero.hp > sum(dice[0][1] for dice in now.dice) - now.armor


def _quick_strike(now: Situation) -> Use | None:
    """After a move it buys an attack. After an attack it buys a step out of reach."""
    if QUICK_STRIKE not in now.uses or not now.fight.taken:
        return None
    use, state, square = now.uses[QUICK_STRIKE][0], now.state, now.hero.square
    if now.fight.taken[-1] == "move":
        attack = now.stats.attack
        in_range = attack and any(can_reach(state, each.square, attack.range) for each in now.monsters)
        return use if in_range and now.pressure > now.price(use.ap) else None
    danger = danger_at(now, square)
    if danger <= now.price(use.ap):
        return None
    occupied = [monster.square for monster in now.monsters]
    steps = spread(square, state.plan.beside, occupied, now.stats.movement)
    return use if danger - min(danger_at(now, step) for step in steps) > now.price(use.ap) else None


def _without_a_target(now: Situation, long_shot: Use | None) -> Deed | None:
    """Nothing worth attacking is in range, or the hero has nothing to attack with."""
    if long_shot:
        hopeless = now.usual[0] + 6 < min(monster.defense for monster in now.monsters)
        last_resort = _sharpen_with_magic(now) or bolt(now) if hopeless else None
        return best_trick(now, BEFORE_ACTING) or last_resort or long_shot
    state, hero = now.state, now.hero
    spells = state.content.spells
    damaging = [key for key in hero.memorized if spells[key].damage]
    reaches = [spell_attack(state, key).range for key in damaging if spells[key].ap <= hero.ap]
    if now.stats.attack:
        reaches.append(now.stats.attack.range)
    if reaches:
        return take_position(now, max(reaches))
    if damaging:
        for key in ("restoration-potion", "dark-rituals"):
            if key in now.uses:
                return now.uses[key][0]
    for use in now.uses.get("spell-recall", ()):
        if spells[use.target].damage and use.ap + spells[use.target].ap <= hero.ap:
            return use
    return best_trick(now, AFTER_ACTING) or bolt(now) or take_position(now, 1)


def _sharpen_with_magic(now: Situation) -> Use | None:
    """Spend the round on a spell that makes a hit possible."""
    for use in now.uses.get("enchant-weapon", ()):
        if use.target == "hit":
            return use
    boosts = now.uses.get("enwizen", ())
    return boosts[(len(boosts) - 1) // 2] if boosts and now.usual[3] else None
