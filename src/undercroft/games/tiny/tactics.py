"""What a figure does when nobody plays it. It sees only what is on the table, and rolls no dice to decide."""

from collections.abc import Iterator

from undercroft.games.tiny import measure, sheet, weapons
from undercroft.games.tiny.acts import aiding, carrying, fighting, moving, scrolls
from undercroft.games.tiny.acts.base import Act, evades_for_free, focuses_for_free, why_not
from undercroft.games.tiny.state import Figure, Hero, Tiny
from undercroft.games.tiny.things import Item

_LOW = 2  # HP.
_WORTH_A_SCROLL = 6  # The enemies' HP.


def best_act(state: Tiny, figure: Figure) -> Act:
    return next(each for each in _wishes(state, figure) if not why_not(state, figure, each))


def _wishes(state: Tiny, figure: Figure) -> Iterator[Act]:
    """Best first. Some are refused."""
    if evades_for_free(figure):
        yield fighting.evade(state, figure)
    if isinstance(figure, Hero) and figure.actions:
        yield from _first_aid(state, figure)
    if targets := _targets(state, figure):
        if focuses_for_free(figure):
            yield fighting.focus(figure, free=True)
        if sheet.may_use(figure, "unnerving"):
            yield fighting.unnerve(state, figure, targets[0])
        if "spell-reader" in figure.traits and sum(each.hp for each in targets) >= _WORTH_A_SCROLL:
            yield from _spells(state, figure, max(targets, key=lambda each: each.hp))
        yield from _offence(state, figure, targets)
        yield fighting.focus(figure)
        yield fighting.evade(state, figure)
    yield fighting.end_turn(figure)


def _targets(state: Tiny, figure: Figure) -> list[Figure]:
    """Nearest first. Adventurers finish off the weakest, and enemies share the party out."""
    targets = state.against(figure)
    if isinstance(figure, Hero):
        targets.sort(key=lambda each: each.hp)
    elif targets:
        turn = list(state.enemies).index(figure.id) + (state.fight.round if state.fight else 0)
        targets = targets[turn % len(targets) :] + targets[: turn % len(targets)]
    return sorted(targets, key=lambda each: measure.gap(figure.at, each.at))


def _first_aid(state: Tiny, hero: Hero) -> Iterator[Act]:
    potions = list(sheet.carried(hero, "heal").items())
    for ally in sorted(state.party, key=lambda each: each.hp):
        if ally.hp > _LOW or not ally.fighting:
            continue
        if "healer" in hero.traits and ally is not hero:
            yield aiding.tend(state, hero, ally)
        for key, held in potions:
            if held.item.kind != "potion":
                yield scrolls.cast(state, hero, key, ally if held.item.aim == "ally" else None)
            elif ally.hp <= 1:
                yield aiding.use(state, hero, key, ally)
        if ally.down:
            yield aiding.rouse(state, hero, ally)
            if (
                ally.status == "failing"
                and hero.actions > 1
                and measure.band(state, hero.at, ally.at) == measure.NEAR
            ):
                yield moving.approach(state, hero, ally.id, ally.name, ally.at)


def _spells(state: Tiny, figure: Figure, strongest: Figure) -> Iterator[Act]:
    for key, held in figure.items.items():
        scroll = held.item
        if (
            scroll.kind == "scroll"
            and scroll.aim in ("foe", "foes")
            and scroll.effect not in strongest.conditions
        ):
            yield scrolls.cast(state, figure, key, strongest if scroll.aim == "foe" else None)


def _skill_with(figure: Figure, weapon: Item) -> float:
    if "attack" in weapon.advantage:
        return weapon.deals * 3.5
    return weapon.deals * (
        3 if sheet.has_mastered(figure, weapon) else 2 * sheet.is_proficient(figure, weapon)
    )


def _offence(state: Tiny, figure: Figure, targets: list[Figure]) -> Iterator[Act]:
    arms = sheet.arms(state, figure)
    key, held = max(
        arms.items(),
        key=lambda each: _skill_with(figure, each[1].item) * (not (each[1].empty or each[1].broken)),
    )
    if isinstance(figure, Hero):
        yield from _rearm(state, figure, _skill_with(figure, held.item) * (not (held.empty or held.broken)))
    nearest, weapon = targets[0], held.item
    band = measure.band(state, figure.at, nearest.at)
    if weapon.reach == "melee" and band != measure.CLOSE:
        light = weapon.weight == "light"
        if not (light and "bolt" in arms) and (figure.actions > 1 or light or band == measure.FAR):
            yield moving.approach(state, figure, nearest.id, nearest.name, nearest.at)
    elif weapon.reach == "ranged" and "quick-shot" not in figure.traits:
        if held.unloaded:
            yield fighting.reload(figure, key)
        elif figure.actions > 1 and _gains_a_shot(state, figure, targets):
            yield moving.withdraw(state, figure)
    attacks = [
        (weapons.expected_damage(state, each.trial), each)
        for each in fighting.attack_acts(state, figure, targets[:3])
        if each.trial
    ]
    yield from (each for worth, each in sorted(attacks, key=lambda each: -each[0]) if worth > 0)
    for each in targets:
        yield moving.approach(state, figure, each.id, each.name, each.at)


def _gains_a_shot(state: Tiny, figure: Figure, targets: list[Figure]) -> bool:
    """By backing away from foes that are all too close."""
    if measure.band(state, figure.at, targets[-1].at) != measure.CLOSE:
        return False
    end = measure.away(state, figure)
    return measure.band(state, end, targets[0].at) != measure.CLOSE and measure.sees(
        state, end, targets[0].at
    )


def _rearm(state: Tiny, hero: Hero, in_hand: float) -> Iterator[Act]:
    for key, dropped in state.ground.items():
        if (
            dropped.held.item.reach
            and not dropped.held.broken
            and _skill_with(hero, dropped.held.item) > in_hand
        ):
            yield carrying.grab(state, hero, key)
    for key, held in hero.items.items():
        usable = held.item.reach and not (held.in_hand or held.broken or held.empty)
        if (
            usable
            and _skill_with(hero, held.item) > in_hand
            and not (held.item.reach == "ranged" and "claws" in hero.traits)
        ):
            yield carrying.draw(hero, key)
            yield from (carrying.stow(hero, other) for other, each in hero.items.items() if each.in_hand)
    if "barfighter" in hero.traits and not in_hand:
        yield carrying.improvise(state, hero)
