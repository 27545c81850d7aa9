"""The Monk's abilities."""

from undercroft.games.pocket.abilities.common import (
    armed,
    beside_a_monster,
    grants,
    on_each,
    strike_each_adjacent,
)
from undercroft.games.pocket.aims import adjacent
from undercroft.games.pocket.powers import all_round, can_act, no_action, not_again, power
from undercroft.games.pocket.state import Pocket


def _move_to_come(state: Pocket, key: str) -> str | None:
    return None if can_act(state, "move") else no_action(state)


power("ki-speed", needs=[_move_to_come], echoes=True)(grants("movement", "round"))
power("serpents-stance", needs=[not_again], echoes=True)(grants("double_agility", "room"))
power("mountain-stance", needs=[not_again], echoes=True)(grants("double_strength", "room"))
power(
    "fist-and-foot",
    area=all_round,
    action="attack",
    needs=[armed, beside_a_monster],
    preview=on_each(adjacent),
)(strike_each_adjacent)
