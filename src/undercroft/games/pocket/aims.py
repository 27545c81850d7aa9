"""What a power can be aimed at: how its targets are found, named and identified."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from undercroft.dungeon.paths import spread
from undercroft.dungeon.plan import Plan
from undercroft.dungeon.sight import in_sight, ray
from undercroft.dungeon.squares import STEP_NAMES, STEPS, bearing, distance, square_id
from undercroft.games.pocket.state import Monster, Pocket
from undercroft.games.pocket.stats import spell_range, stats


class Aim(Struct, frozen=True):
    """`find` takes the key of the power. `missing` is the reason when it finds nothing."""

    find: Callable[[Pocket, str], Sequence[Any]]
    missing: str
    id: Callable[[Any], str]
    name: Callable[[Pocket, Any], str]
    square: Callable[[Pocket, Any], int | None]


def at_monsters(find: Callable[[Pocket, str], Sequence[Monster]], missing: str) -> Aim:
    return Aim(
        find, missing, lambda monster: monster.letter.lower(), Pocket.name, lambda _, each: each.square
    )


def at_squares(find: Callable[[Pocket, str], Sequence[int]], missing: str) -> Aim:
    return Aim(find, missing, square_id, _square_name, lambda _, square: square)


def one_of(
    find: Callable[[Pocket, str], Sequence[str]], missing: str, name: Callable[[Pocket, str], str]
) -> Aim:
    return Aim(find, missing, str, name, lambda *_: None)


def range_of(state: Pocket, key: str) -> int:
    """A spell's or an item's own range, and otherwise that of the hero's weapon."""
    if key in state.content.spells:
        return spell_range(state, key)
    if key in state.content.items:
        return state.content.items[key].range
    attack = stats(state).attack
    return attack.range if attack else 1


def can_reach(state: Pocket, square: int, reach: int) -> bool:
    return _can_reach(state.plan, state.hero.square, square, reach)


def _can_reach(plan: Plan, hero: int, square: int, reach: int) -> bool:
    """In range and in sight. The hero's sight stops at every door, open or not."""
    return distance(hero, square) <= reach and in_sight(plan, hero, square)


def in_range(state: Pocket, key: str) -> list[Monster]:
    plan, hero, reach = state.plan, state.hero.square, range_of(state, key)
    beside = plan.beside(hero) if reach else ()
    found = []
    for monster in state.combat.monsters:
        if monster.square in beside or (reach != 1 and _can_reach(plan, hero, monster.square, reach)):
            found.append(monster)
    return found


def adjacent(state: Pocket, key: str = "") -> list[Monster]:
    beside = state.plan.beside(state.hero.square)
    found = []
    for monster in state.combat.monsters:
        if monster.square in beside:
            found.append(monster)
    return found


def in_room(state: Pocket) -> list[Monster]:
    owner, here = state.plan.owner, state.here
    return [monster for monster in state.combat.monsters if owner[monster.square] == here]


def standing_on(state: Pocket, *squares: int) -> list[Monster]:
    return [monster for monster in state.combat.monsters if monster.square in squares]


def in_line(state: Pocket, key: str, step: int) -> list[Monster]:
    return standing_on(state, *ray(state.plan, state.hero.square, step, range_of(state, key)))


def _lines_with_monsters(state: Pocket, key: str) -> list[int]:
    plan, hero, reach = state.plan, state.hero.square, range_of(state, key)
    occupied = {monster.square for monster in state.combat.monsters}
    return [step for step in STEPS if not occupied.isdisjoint(ray(plan, hero, step, reach))]


def squares_in_range(state: Pocket, key: str) -> list[int]:
    return state.plan.recall(_squares_within, state.hero.square, range_of(state, key))


def _squares_within(plan: Plan, hero: int, reach: int) -> list[int]:
    nearby = spread(hero, plan.beside, (), reach)
    return [square for square in nearby if square != hero and _can_reach(plan, hero, square, reach)]


def _square_name(state: Pocket, square: int) -> str:
    letters = ", ".join(monster.letter for monster in standing_on(state, square))
    return bearing(state.hero.square, square) + (f" ({letters})" if letters else "")


NONE_ADJACENT = "no monster is beside you"
NONE_IN_RANGE = "no monster is in range and in sight"

IN_RANGE = at_monsters(in_range, NONE_IN_RANGE)
OCCUPIED_SQUARE = at_squares(
    lambda state, key: list(dict.fromkeys(monster.square for monster in in_range(state, key))), NONE_IN_RANGE
)
LINE = Aim(
    _lines_with_monsters,
    "no monster is in a straight line from you",
    STEP_NAMES.__getitem__,
    lambda _, step: STEP_NAMES[step],
    lambda state, step: state.hero.square + step,
)
