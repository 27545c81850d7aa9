"""What a spell is worth if it is cast, and what trying for it is worth."""

from undercroft.engine.events import added_up
from undercroft.games.frostgrave.skirmish import aims, casting, crowd
from undercroft.games.frostgrave.skirmish.acts.magic import Cast
from undercroft.games.frostgrave.skirmish.ground import ground, inches
from undercroft.games.frostgrave.skirmish.profile import burden, has, is_caster, is_wounded, roll_parts
from undercroft.games.frostgrave.skirmish.spells import spell_shot
from undercroft.games.frostgrave.skirmish.trials import chance
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave
from undercroft.games.frostgrave.tactician.aiming import rating
from undercroft.games.frostgrave.tactician.footing import Footing
from undercroft.games.frostgrave.tactician.worth import (
    NEVER,
    aimed_worth,
    healing_worth,
    health_price,
    is_precious,
    shot_worth,
    worth,
)

_KEEPSAKE = 2.5  # A scroll or a stored spell is kept for a moment that is worth more than this.
_HEXES = {
    "blinding-light": 0.5,
    "curse": 0.2,
    "furious-quill": 0.25,
    "petrify": 0.25,
    "plague-of-insects": 0.35,
    "slow": 0.25,
}
"""The share of its worth that each takes from a figure that fails to resist."""


def cast_worth(footing: Footing, cast: Cast) -> float:
    """Over the twenty faces, empowering where that pays."""
    state, caster = footing.state, footing.figure
    gain = effect(footing, cast.spell, cast.target)
    if gain <= 0:
        return NEVER
    if cast.source != "cast":
        return gain - _KEEPSAKE
    number = casting.casting_number(state, caster.side, cast.spell)
    needed = number - added_up(casting.casting_parts(state, caster))
    total = gain * cast.chance(state) * 20
    for short in range(max(1, needed - 20), needed):
        failed = -health_price(state, caster, min(caster.health, casting.backlash(state, short)))
        may_empower = short < min(caster.health, 7) and number <= state.content.numbers.most_empowered
        total += max(failed, gain - health_price(state, caster, short)) if may_empower else failed
    return total / 20


def effect(footing: Footing, key: str, target: str) -> float:
    state, caster = footing.state, footing.figure
    if aims.needs_square(state, key, target):
        rate = rating(footing, key, target)
        return max(map(rate, aims.squares(state, caster, key, target)), default=0) if rate else 0
    if key == "raise-zombie":
        return 5
    if not target:
        return 0
    other = state.figure(target)
    return _boon(footing, key, other) if other.side == caster.side else _bane(state, caster, key, other)


def _bane(state: Frostgrave, caster: Figure, key: str, foe: Figure) -> float:
    spell, fighting = state.content.spells[key], crowd.opponents(state, foe)
    if key == "push":
        frees = any(each.side == caster.side and is_precious(state, each) for each in fighting)
        return 4 if frees else 1.5 * (not fighting and inches(caster.square, foe.square) <= 5)
    if spell.blast:
        caught = crowd.caught_in_blast(state, foe.square, spell.blast)
        return shot_worth(state, spell_shot(state, caster, key), caster.side, caught)
    if spell.shot is not None:
        poison = (
            1.6
            if key == "poison-dart"
            and not is_wounded(state, foe)
            and not has(state, foe, "undead", "construct")
            else 1
        )
        return poison * aimed_worth(state, spell_shot(state, caster, key), caster.side, foe)
    usual_total = (casting.casting_number(state, caster.side, key) + 20) // 2
    lands = 1 - chance(roll_parts(state, foe, "will"), usual_total)
    if key == "steal-health":
        stolen = state.content.spells[key].amount
        return lands * (
            min(1, stolen / foe.health) * worth(state, foe) + healing_worth(state, caster, stolen)
        )
    pressing = bool(fighting) or foe.side != WILD or inches(caster.square, foe.square) <= 10
    return lands * _HEXES.get(key, 0.2) * worth(state, foe) * (1.3 if fighting else 1 if pressing else 0.3)


def _boon(footing: Footing, key: str, friend: Figure) -> float:
    state = footing.state
    laden, foes = bool(burden(state, friend)), crowd.enemies(state, friend)
    pressed = any(inches(each.square, friend.square) <= 7 for each in foes) and bool(
        crowd.enemies_in_sight(state, friend, 7)
    )
    # A lasting boon is best on whoever will stay and fight.
    fighter = 0.3 if laden else 0.5 if is_caster(friend) else 0.7 + 0.1 * friend.base.fight
    fighter *= (1.5 if pressed else 1) * min(1, friend.health / 8)
    match key:
        case "heal":
            return healing_worth(state, friend, state.content.spells[key].amount)
        case "strength":
            return 3 * fighter
        case "shield":
            return 2.6 * max(fighter, 0.9 * is_caster(friend))
        case "enchant-weapon":
            return fighter * (6 if any(has(state, each, "magic-only") for each in foes) else 1.8)
        case "combat-awareness":
            return 2.5 * pressed
        case "fleet-feet":
            return 3.5 if laden else 1.2 if is_caster(friend) else 2.2
        case "will-power":
            return 2 if is_caster(friend) else 1.5 * has(state, friend, "searcher")
        case "invisibility":
            return 6 if laden and foes else 4 * (pressed and is_wounded(state, friend))
        case "slowfall":
            return (1 + 2 * laden) * any(inches(each, friend.square) <= 4 for each in ground(state).chasm)
    return 0
