"""What a side may know of the treasure, and what follows from the score.

Only this module reads `Treasure.faked_by`, and only to ask whether a token is the side's own fake.
"""

from undercroft.games.frostgrave.skirmish.profile import burden, is_caster
from undercroft.games.frostgrave.state import Figure, Frostgrave, Treasure

SOLO_PATIENCE = 18  # By this turn, wanderers come about every other turn.
FEWEST_TO_GO_ON = 3


def believed(state: Frostgrave, side: int) -> list[Treasure]:
    """All but its own fakes, and those that everyone saw crumble at a touch."""
    return [each for each in state.treasures if side not in each.faked_by and (each.touched or not each.gone)]


def loose(state: Frostgrave, side: int) -> list[Treasure]:
    return [each for each in believed(state, side) if not each.gone and not each.carrier]


def left_to_find(state: Frostgrave, side: int) -> int:
    """In the rooms that this side has yet to open."""
    share, alone = state.content.numbers.treasures // len(state.sides), len(state.sides) == 1
    return max(
        0, share - sum(not each.extra and (alone or each.finder == side) for each in believed(state, side))
    )


def should_withdraw(state: Frostgrave, side: int) -> bool:
    """Whether the game is won, and staying would only risk the warband or the lead."""
    inside = [each for each in believed(state, side) if not each.gone]
    if len(state.sides) > 1:
        return not inside and not left_to_find(state, side) and state.secured(side) > state.secured(1 - side)
    if state.secured(side) < state.content.numbers.solo_win:
        return False
    free = [each for each in state.on_board if each.side == side and not burden(state, each)]
    spent = len(free) < FEWEST_TO_GO_ON or all(map(is_caster, free))
    return spent or state.turn >= SOLO_PATIENCE


def may_leave(state: Frostgrave, figure: Figure) -> bool:
    """The last one out ends the game, and hands the rival whatever is still inside."""
    side, carried = figure.side, burden(state, figure)
    if any(each.side == side and each is not figure for each in state.on_board):
        return True
    ours, last_turn = state.secured(side) + bool(carried), state.turn >= state.content.numbers.last_turn
    if len(state.sides) == 1:
        return bool(carried) or last_turn or ours >= state.content.numbers.solo_win
    handed = sum(not each.gone and each is not carried for each in believed(state, side))
    if not handed:
        return bool(carried) or ours > state.secured(1 - side)
    # When time is up, what it carries counts only if it leaves: so it does, if that alters the result.
    lead = state.secured(side) - state.secured(1 - side)
    return last_turn and bool(carried) and _sign(lead + 1 - handed) > _sign(lead)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
