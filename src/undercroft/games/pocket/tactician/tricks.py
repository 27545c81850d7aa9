"""What costs no action: stances, hindrances, thrown potions and follow-ups. Each bids its gain in HP."""

from collections.abc import Callable

from undercroft.dungeon.squares import distance
from undercroft.games.pocket.aims import standing_on
from undercroft.games.pocket.content import Entry
from undercroft.games.pocket.powers import Use
from undercroft.games.pocket.rolls import chance
from undercroft.games.pocket.skills import holds_gear_for, skill_odds
from undercroft.games.pocket.tactician.footwork import danger_at
from undercroft.games.pocket.tactician.odds import expected_loss
from undercroft.games.pocket.tactician.situation import SURE, Situation
from undercroft.games.pocket.tactician.strikes import Bid, best_aimed, gain, gain_on_all

Trick = Callable[[Situation, list[Use]], Bid | None]

MOST_RAGE = 6


def best_trick(now: Situation, tricks: dict[str, Trick]) -> Use | None:
    best, most = None, 0.0
    for key, uses in now.uses.items():
        if key in tricks and (bid := tricks[key](now, uses)) and bid[0] > most:
            most, best = bid
    return best


def _saving(now: Situation, hit: int = 0, damage: int = 0, armor: int = 0) -> float:
    """What the rest of the fight would cost less, with these added to the usual attack and to armor."""
    bonus, harm, rolls, ap = now.usual
    return now.toll - now.forecast((bonus + hit, harm + damage, rolls, ap), now.armor + armor, now.fronts)[0]


def _steps_gained(entry: Entry, points: int, more: int) -> int:
    return (points + more) // entry.per - points // entry.per


def _hinder_all(now: Situation, uses: list[Use]) -> Bid:
    share = uses[0].entry.amount / max(1, now.dice[0][0][0])
    return share * now.toll - now.price(uses[0].ap) - 0.2, uses[0]


def _blinding_dust(now: Situation, uses: list[Use]) -> Bid:
    """For the monster that will be killed last."""
    use = max(reversed(uses), key=lambda each: each.target.hp)
    dice = now.dice[now.monsters.index(use.target)]
    threat = max(expected_loss(dice, now.armor), 0.7 * now.pressure / now.fronts)
    rounds = now.rounds * (1 if len(now.monsters) == 1 else 0.8) - 1
    return rounds * threat / max(1, dice[0][0]) - now.price(use.ap) - 0.1, use


def _focused_speed(now: Situation, uses: list[Use]) -> Bid | None:
    weapon = now.hero.weapon
    if weapon is None or now.state.content.items[weapon.kind].skill != "agility":
        return None
    # Aimed Shot would buy some of the same more cheaply.
    return 0.6 * _saving(now, hit=now.stats.agility) - now.price(uses[0].ap), uses[0]


def _mountain_stance(now: Situation, uses: list[Use]) -> Bid:
    current = now.stats
    strength, skill = current.strength, max(current.strength, current.agility)
    ki = _steps_gained(now.state.content.abilities["ki-strike"], strength + current.willpower, strength)
    return _saving(now, max(0, 2 * strength - skill) + ki, ki) - now.price(uses[0].ap), uses[0]


def _serpents_stance(now: Situation, uses: list[Use]) -> Bid:
    current = now.stats
    agility, skill = current.agility, max(current.strength, current.agility)
    ki = _steps_gained(now.state.content.abilities["ki-defense"], agility + current.willpower, agility)
    return _saving(now, max(0, 2 * agility - skill), armor=ki) - now.price(uses[0].ap), uses[0]


def _berzerker(now: Situation, uses: list[Use]) -> Bid | None:
    if now.toll < 2 or now.weapon is None:
        return None
    current, abilities = now.stats, now.state.content.abilities
    mighty, swath = abilities["mighty-blow"], abilities["swath-of-destruction"]
    heavy = holds_gear_for(now.state, swath)

    def bid(use: Use) -> Bid:
        damage = _steps_gained(mighty, current.strength, use.amount)
        armor = _steps_gained(swath, current.agility, use.amount) if heavy else 0
        # Fury and Back Swing make the fight shorter than forecast, and the HP are lost for certain.
        return 0.6 * _saving(now, use.amount, damage, armor) - use.amount, use

    return max(map(bid, uses[: min(MOST_RAGE, now.hero.hp // 2)]), key=lambda each: each[0], default=None)


def _ethereal_link(now: Situation, uses: list[Use]) -> Bid | None:
    use, spell_ap = uses[0], now.usual[3]
    if not spell_ap or now.hero.ap < use.ap + spell_ap or not now.adjacent():
        return None
    return 0.5 * (use.entry.amount * (now.rounds - 1.5) - use.ap), use


def _radiance(now: Situation, uses: list[Use]) -> Bid:
    entry, current = uses[0].entry, now.stats
    bonus = (current.strength + current.willpower) // entry.per
    unholy = [monster for monster in now.monsters if now.state.kind(monster).unholy]
    victim = max(unholy, key=lambda monster: monster.hp)
    slaying = chance(bonus, entry.amount) * gain(now, victim, SURE, victim.hp)
    repelling = 0.6 * chance(bonus, entry.needs) * now.pressure * bool(now.adjacent())
    return slaying + repelling - now.price(entry.ap), uses[0]


def _cripple(now: Situation, uses: list[Use]) -> Bid | None:
    """For the monster that will be killed last, if that puts off its arrival."""
    use = max(reversed(uses), key=lambda each: each.target.hp)
    monster = use.target
    gap = distance(monster.square, now.hero.square) - now.state.kind(monster).range
    if gap <= 0 or now.boss:
        return None
    arrives = -(-gap // monster.move)
    slowed = 2 * gap if monster.move == 1 else -(-gap // ((monster.move + 1) // 2))
    delay = min(slowed, now.rounds - 1) - arrives
    return delay * now.pressure / now.fronts - now.price(use.ap), use


def _set_trap(now: Situation, uses: list[Use]) -> Bid | None:
    """In a dead end, every monster has to cross the one square in front of it."""
    if now.shooters or len(now.state.plan.beside(now.hero.square)) > 1:
        return None
    use = uses[0]
    return min(now.toll, gain_on_all(now, now.monsters, SURE, use.entry.damage)) - now.price(use.ap), use


def _drive_back(now: Situation, uses: list[Use]) -> Bid | None:
    """Stepping into the gap leaves the rest of a crowd out of reach for a round."""
    if len(now.monsters) < 3:
        return None
    here, odds = danger_at(now, now.hero.square), skill_odds(now.state, uses[0].entry, "strength")
    use = min(uses, key=lambda each: danger_at(now, each.target))
    return odds * (here - danger_at(now, use.target)) - now.price(use.ap), use


def _ignite(now: Situation, uses: list[Use]) -> Bid:
    use = best_aimed(now, uses)
    return gain(now, use.target, SURE, use.entry.damage) - now.item_price(), use


def _explodify(now: Situation, uses: list[Use]) -> Bid | None:
    if now.toll < now.item_price():
        return None
    state = now.state

    def bid(use: Use) -> Bid:
        entry, beside = use.entry, state.plan.beside(use.target)
        worth = gain_on_all(now, standing_on(state, use.target), SURE, entry.damage)
        worth += gain_on_all(now, standing_on(state, *beside), SURE, entry.amount)
        if now.hero.square in beside:
            worth -= entry.amount if now.hero.hp > 3 * entry.amount else SURE
        return worth - now.item_price(), use

    return max(map(bid, uses), key=lambda each: each[0])


def _restoration(now: Situation, uses: list[Use]) -> Bid | None:
    if now.hero.ap > 1:
        return None
    return min(0.4 * now.toll, 0.5 * now.stats.max_ap) - now.item_price(), uses[0]


def _knockdown(now: Situation, uses: list[Use]) -> Bid | None:
    standing = [use for use in uses if not use.target.down and not use.target.just_arrived]
    if not standing:
        return None
    dice = [now.dice[now.monsters.index(use.target)] for use in standing]
    others = sum(dice[1:], ())
    spared = expected_loss(dice[0] + others, now.armor) - expected_loss(others, now.armor)
    return spared - now.price(standing[0].ap), standing[0]


def _back_swing(now: Situation, uses: list[Use]) -> Bid:
    assert now.weapon
    use = best_aimed(now, uses)
    return gain(now, use.target, now.weapon[0], now.weapon[1]) - now.price(use.ap), use


BEFORE_ACTING: dict[str, Trick] = {
    "battle-cry": _hinder_all,
    "ethereal-mist": _hinder_all,
    "blinding-dust": _blinding_dust,
    "focused-speed": _focused_speed,
    "mountain-stance": _mountain_stance,
    "serpents-stance": _serpents_stance,
    "berzerker": _berzerker,
    "ethereal-link": _ethereal_link,
    "radiance": _radiance,
    "cripple": _cripple,
    "set-trap": _set_trap,
    "ignite-potion": _ignite,
    "explodify-potion": _explodify,
    "restoration-potion": _restoration,
}
"""The round usually ends by itself after the action, so these cannot wait to see how it went."""

AFTER_ACTING: dict[str, Trick] = {
    "knockdown": _knockdown,
    "drive-back": _drive_back,
    "back-swing": _back_swing,
    "ignite-potion": _ignite,
}
