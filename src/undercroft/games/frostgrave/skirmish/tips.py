"""A newcomer's tips, most pressing first."""

from undercroft.engine.views import Fact
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.profile import burden, is_caster
from undercroft.games.frostgrave.state import Figure, Frostgrave


def tips(state: Frostgrave, figure: Figure) -> list[Fact]:
    solo_goal = f" Carry {state.content.numbers.solo_win} treasures out to win." * (len(state.sides) == 1)
    here, support = figure.where == "board", state.content.numbers.support
    fitting = {
        "enter": (not state.board.areas, f"Click one of your three doors to go in.{solo_goal}"),
        "carry": (burden(state, figure), "Treasure counts only once it is carried out, by any outer door."),
        "fight": (
            crowd.enemies_in_sight(state, figure),
            f"Click an enemy to attack it. Each friend also fighting it adds {support}.",
        ),
        "orders": (
            state.phase == "soldier",
            "Follow or Explore moves every soldier at once. Or move them one by one.",
        ),
        "move": (here, "Click a square for the whole move. The paler ones take both actions."),
        "cast": (
            here and is_caster(figure),
            "On a quiet turn, cast before you move: moving ends the activation.",
        ),
    }
    return [Fact(name, words) for name, (fits, words) in fitting.items() if fits]
