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
from undercroft.games.pocket.stats import spell_attack
from undercroft.games.pocket.tactician.footwork import (
    better_nook,
    danger_at,
    safest_step,
    take_position,
)
from undercroft.games.pocket.tactician.retreat import flight
from undercroft.games.pocket.tactician.situation import IMPATIENCE, Situation
from undercroft.games.pocket.tactician.strikes import best_strike
from undercroft.games.pocket.tactician.tricks import AFTER_ACTING, BEFORE_ACTING, best_trick


def fight(state: Pocket, question: Question, choices: Sequence[Deed]) -> Deed:
    now = Situation(state, choices)
    choice = _act(now, choices) if can_act(state, "attack") else _follow_up(now)
    return choice or next(each for each in choices if type(each) is EndRound)


def _act(now: Situation, choices: Sequence[Deed]) -> Deed | None:
    if urgent := flight(now) or _first_aid(now):
        return urgent
    if "prayer" in now.state.profession.abilities and _worth_praying(now):
        if type(choices[-1]) is Vigil and now.pressure <= IMPATIENCE:
            return choices[-1]
        return now.uses["heal"][0] if "heal" in now.uses else None
    strike = best_strike(now)
    if strike is None or strike[0] <= 0:
        return _without_a_target(now, strike and strike[1])
    # Once AP have gone into this round's attack, it is made.
    if not now.fight.used and (nook := better_nook(now, could_attack=True)):
        return nook
    return best_trick(now, BEFORE_ACTING) or strike[1]


def _follow_up(now: Situation) -> Deed | None:
    if now.moves:
        step = safest_step(now)
        return step[1] if step and step[0] > 0 else None
    return _quick_strike(now) or best_trick(now, AFTER_ACTING) or _first_aid(now)


def _first_aid(now: Situation) -> Use | None:
    """Heal when two hits, or all that the monsters have if that is less, would kill."""
    potion, scroll = now.uses.get("healing-potion"), now.uses.get("healing-scroll")
    if not potion and not scroll:
        return None
    blows = sorted(damage for dice in now.dice[: now.fronts] for _, damage in dice)
    if now.hero.hp > sum(blows[-2:]) - now.armor:
        return None
    wounds = now.stats.max_hp - now.hero.hp
    for uses in (potion, scroll):
        if uses and 2 * wounds >= uses[0].entry.amount:
            return uses[0]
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
        return best_trick(now, BEFORE_ACTING) or _sharpen_with_magic(now) or long_shot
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
    return best_trick(now, AFTER_ACTING) or take_position(now, 1)


def _sharpen_with_magic(now: Situation) -> Use | None:
    """Spend the round on a spell that makes a hit possible."""
    for use in now.uses.get("enchant-weapon", ()):
        if use.target == "hit":
            return use
    boosts = now.uses.get("enwizen", ())
    return boosts[(len(boosts) - 1) // 2] if boosts and now.usual[3] else None
