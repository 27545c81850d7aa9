"""What is impossible about a saved game."""

from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.campaign import warband_faults
from undercroft.games.frostgrave.companion import play as companion
from undercroft.games.frostgrave.pack_checks import content_faults
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave

__all__ = ["LARGEST", "SMALLEST", "content_faults", "state_faults"]

SMALLEST, LARGEST = 24, 60
MOST_FIGURES = 200


def state_faults(state: Frostgrave) -> list[str]:
    if not SMALLEST <= state.board.size <= LARGEST or not 1 <= len(state.sides) <= 2:
        return ["its board or its number of sides is impossible"]
    if faults := generator.board_faults(state.board):
        return faults
    if (state.phase == "companion") != (state.companion is not None):
        return ["it is only partly in companion mode"]
    if state.companion:
        return companion.faults(state)
    return [*warband_faults(state), *(fault for fault, holds in _skirmish_checks(state).items() if not holds)]


def _skirmish_checks(state: Frostgrave) -> dict[str, bool]:
    sides, floor, now = range(len(state.sides)), state.board.owner, state.now
    marks, squares = [each.mark for each in state.figures], [each.square for each in state.on_board]
    carriers = [each.carrier for each in state.treasures if each.carrier]
    in_a_phase = state.phase in ("wizard", "apprentice", "soldier")
    return {
        "a figure is impossible": len(marks) <= MOST_FIGURES
        and all(_is_sound(state, each) for each in state.figures),
        "two figures share a mark or a square": len(set(marks)) == len(marks)
        and len(set(squares)) == len(squares),
        "a treasure is impossible": all(
            each.number == at and each.square in floor for at, each in enumerate(state.treasures, 1)
        ),
        "a treasure's carrier is impossible": len(set(carriers)) == len(carriers)
        and set(carriers) <= set(marks),
        "something lies off the floor": all(
            each.square in floor and _is_item(state, each.item) for each in state.dropped
        )
        and all(each.squares and set(each.squares) <= floor.keys() for each in state.conjured),
        "the turn is impossible": not in_a_phase
        or (
            sorted(now.order) == list(sides)
            and now.place in sides
            and {now.selected, *(now.called or ())} <= {"", *marks}
        ),
        "the roller is no side": state.roller in sides,
        "a side has no warband": state.phase == "muster" or all(side.warband for side in state.sides),
        "a stored spell is unknown": all(side.banked in ("", *state.pack.spells) for side in state.sides),
    }


def _is_sound(state: Frostgrave, figure: Figure) -> bool:
    pack = state.pack
    return (
        (figure.kind in pack.figures or figure.kind in pack.creatures)
        and WILD <= figure.side < len(state.sides)
        and (figure.where == "down") <= (figure.health == 0) <= (figure.where != "board")
        and 0 <= figure.health <= figure.base.health <= 999
        and (figure.where not in ("board", "slipped") or figure.square in state.board.owner)
        and (figure.side != WILD or (figure.where != "waiting" and figure.kind in pack.creatures))
        and figure.conditions.keys() <= pack.conditions.keys()
        and all(_is_item(state, key) for key in figure.items)
        and 0 <= figure.moves <= figure.actions <= 3
    )


def _is_item(state: Frostgrave, key: str) -> bool:
    name, _, spell = key.partition(":")
    return name in state.pack.items and spell in ("", *state.pack.spells)
