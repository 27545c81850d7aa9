"""The Warrior's abilities."""

from undercroft.dungeon.squares import EAST, SOUTH, bearing, point
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.pocket.abilities.common import (
    armed,
    attack_to_come,
    beside_a_monster,
    grants,
    sharpen,
    sharpened,
)
from undercroft.games.pocket.aims import adjacent, at_monsters, at_squares, standing_on
from undercroft.games.pocket.attacks import FLURRY, Forecast, attack_repeats, forecast, sweep, weapon
from undercroft.games.pocket.events import HeroMoved
from undercroft.games.pocket.marching import march
from undercroft.games.pocket.powers import Use, all_round, always, not_again, power
from undercroft.games.pocket.skills import skill_odds, skill_test
from undercroft.games.pocket.state import Pocket

power("precision-strike", needs=[armed, attack_to_come], preview=sharpened, echoes=True)(sharpen)
power("battle-cry", needs=[not_again], echoes=True)(grants("foes_penalty", "fight"))


def _pushed_to(state: Pocket, square: int) -> int | None:
    """Straight back if the room allows, otherwise sideways."""
    step = square - state.hero.square
    side = SOUTH if abs(step) == EAST else EAST
    beside = state.plan.beside(square)
    return next((square + way for way in (step, -side, side) if square + way in beside), None)


def _pushable(state: Pocket, key: str) -> list[int]:
    squares = dict.fromkeys(monster.square for monster in adjacent(state))
    return [square for square in squares if _pushed_to(state, square)]


def _push_odds(state: Pocket, use: Use) -> Forecast:
    odds = skill_odds(state, use.entry, "strength")
    return f"{percent(odds)} to shove", odds


@power(
    "drive-back", aim=at_squares(_pushable, "no monster beside you has space behind it"), preview=_push_odds
)
def drive_back(table: Table, state: Pocket, use: Use) -> None:
    hero, behind = state.hero, _pushed_to(state, use.target)
    if behind and skill_test(table, state, use.entry, "strength"):
        for monster in standing_on(state, use.target):
            march(table, state, monster, [behind], "is driven back")
        table.tell(HeroMoved((point(hero.square), point(use.target)), bearing(hero.square, use.target)))
        hero.square = use.target


_TOPPLEABLE = at_monsters(
    lambda state, _: [each for each in adjacent(state) if not (state.kind(each).boss or each.just_arrived)],
    "no monster is beside you, bosses aside",
)


@power("knockdown", aim=_TOPPLEABLE, echoes=True, follow_up=always)
def knockdown(table: Table, state: Pocket, use: Use) -> None:
    use.target.down = True


@power(
    "whirlwind",
    area=all_round,
    action="attack",
    needs=[armed, beside_a_monster],
    preview=lambda state, _: forecast(weapon(state), adjacent(state), attack_repeats(state)),
)
def whirlwind(table: Table, state: Pocket, use: Use) -> None:
    for _ in range(attack_repeats(state)):
        if monsters := adjacent(state):
            sweep(table, state, weapon(state), monsters)


@power(FLURRY, needs=[armed, attack_to_come], echoes=True)
def flurry_of_blows(table: Table, state: Pocket, use: Use) -> None:
    """Having been used this round is its whole effect: see `attack_repeats`."""
