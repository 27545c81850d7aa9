"""What each action gains, apart from where it leaves the figure."""

from undercroft.games.frostgrave.skirmish import crowd, shooting
from undercroft.games.frostgrave.skirmish.acts.attacks import Attack, Reload, Shoot
from undercroft.games.frostgrave.skirmish.acts.base import Act
from undercroft.games.frostgrave.skirmish.acts.circle import Bank, Resurrect
from undercroft.games.frostgrave.skirmish.acts.doors import Search, WorkLock
from undercroft.games.frostgrave.skirmish.acts.finds import Drink, Rummage, TakeItem, TakeTorch
from undercroft.games.frostgrave.skirmish.acts.loot import PickUp
from undercroft.games.frostgrave.skirmish.acts.magic import Cast
from undercroft.games.frostgrave.skirmish.profile import burden, has, is_caster, melee_weapon, missile_weapon
from undercroft.games.frostgrave.skirmish.trials import chance
from undercroft.games.frostgrave.state import Figure, Frostgrave
from undercroft.games.frostgrave.tactician import tokens
from undercroft.games.frostgrave.tactician.errands import best_to_store
from undercroft.games.frostgrave.tactician.footing import Footing
from undercroft.games.frostgrave.tactician.jobs import can_search
from undercroft.games.frostgrave.tactician.spellcraft import cast_worth
from undercroft.games.frostgrave.tactician.worth import (
    NEVER,
    TREASURE,
    aimed_worth,
    harm,
    healing_worth,
    is_precious,
    worth,
)

BOLDNESS = 1.6  # An enemy that is left alone attacks anyway, and at a time of its own choosing.


def gain(footing: Footing, act: Act) -> float:
    """NEVER for what the bot has no use for, such as the orders that save a person clicks."""
    state, figure, job = footing.state, footing.figure, footing.job
    match act:
        case Attack():
            return _attack(footing, act)
        case Shoot():
            return _shoot(state, figure, act)
        case Cast():
            return cast_worth(footing, act)
        case Reload():
            return 3.0
        case PickUp():
            wanted = any(each.number == act.number for each in tokens.loose(state, figure.side))
            return TREASURE if wanted and (job.kind == "fetch" or not is_caster(figure)) else NEVER
        case WorkLock() if act.way != "lock" and (
            job.door == act.door or tokens.left_to_find(state, figure.side)
        ):
            return chance(*act.test(state, figure)) + (3 if job.door == act.door else 0)
        case Search() if can_search(state, figure):
            return 2.0 if job.kind == "search" else 0.3 if tokens.left_to_find(state, figure.side) else NEVER
        case Drink():
            return healing_worth(state, figure, state.content.item(act.item).heals) - 1.8
        case Resurrect():
            return worth(state, state.figure(act.target))
        case Bank():
            return 3.0 if act.spell == best_to_store(state, figure.side) else NEVER
        case TakeTorch():
            undead = any(has(state, each.foe, "undead") for each in footing.threats)
            return 6.0 if undead or job.kind == "torch" else NEVER if is_precious(state, figure) else 1.8
        case TakeItem() if _has_a_free_slot(state, figure):
            return item_worth(state, figure, act.lying.item) or NEVER
        case Rummage() if _has_a_free_slot(state, figure) and not burden(state, figure):
            quiet = not crowd.enemies_in_sight(state, figure) and job.kind != "fetch"
            return (2.8 if act.area.feature == "rack" else 1.6) if quiet else NEVER
    return NEVER


def item_worth(state: Frostgrave, figure: Figure, key: str) -> float:
    item, held = state.content.item(key), melee_weapon(state, figure)
    if item.hands:
        edge = 2 * (item.fight - held.fight) + item.damage - held.damage
        return 4.0 if key in figure.items and item is held else max(0.0, float(edge))
    return 2.0 if item.heals else 5.0


def _has_a_free_slot(state: Frostgrave, figure: Figure) -> bool:
    return len(figure.items) < state.content.profile(figure.kind).slots


def _attack(footing: Footing, act: Attack) -> float:
    state, figure = footing.state, footing.figure
    foe, (ours, theirs) = state.figure(act.target), act.outlooks(state)
    dealt, taken = harm(state, ours, foe), harm(state, theirs, figure)
    if crowd.opponents(state, figure):
        # Winning is the only way out of a fight, and the enemy will have its round in any case.
        escape = ours.wins * (5 if is_precious(state, figure) else 2)
        return BOLDNESS * dealt - 0.6 * footing.caution * taken + escape - footing.danger(act.square)
    if is_precious(state, figure):
        return dealt - footing.caution * taken - footing.danger(act.square)
    return BOLDNESS * dealt - footing.caution * taken + 1 - footing.danger(act.square)


def _shoot(state: Frostgrave, figure: Figure, act: Shoot) -> float:
    weapon = state.content.item(act.spear) if act.spear else missile_weapon(state, figure)
    assert weapon is not None
    shot = shooting.weapon_shot(state, figure, weapon)
    hurts = aimed_worth(state, shot, figure.side, state.figure(act.target))
    return BOLDNESS * hurts - 5 * bool(act.spear) if hurts > 0 else NEVER
