"""What all acts share: their place on the action bar, and walking to where they are done."""

from collections.abc import Iterable
from typing import ClassVar

from undercroft.engine.choices import Choice
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish.crowd import opponents
from undercroft.games.frostgrave.skirmish.ground import FAR, ground, in_inches
from undercroft.games.frostgrave.skirmish.profile import actions_left, can_act
from undercroft.games.frostgrave.skirmish.reach import Reach, spend
from undercroft.games.frostgrave.skirmish.traps import spring_if_armed
from undercroft.games.frostgrave.skirmish.walking import first_stop, is_armed_for, tread
from undercroft.games.frostgrave.state import Figure, Frostgrave

MOVE, ACTION, MAGIC, WARBAND = SECTIONS = ("Move", "Action", "Magic", "Warband")


class Act(Choice, frozen=True):
    is_move: ClassVar[bool] = False

    @property
    def pressing(self) -> bool:
        """Whether a figure that has moved should stop and ask, on account of this."""
        return not self.is_move

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        raise NotImplementedError


class Errand(Act, frozen=True):
    """An action done on a square, with the move there thrown in."""

    reach: Reach
    square: int
    needs_peace: ClassVar[bool] = True

    @property
    def cost(self) -> str:
        return "" if self.square == self.reach.start else in_inches(self.reach.lengths[self.square])

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        arrived = go(table, state, figure, self.reach, self.square)
        if arrived and can_act(state, figure) and not (self.needs_peace and opponents(state, figure)):
            take_action(figure)
            self.on_the_spot(table, state, figure)

    def on_the_spot(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        raise NotImplementedError


def acting(state: Frostgrave) -> Figure:
    return state.figure(state.now.selected)


def take_action(figure: Figure) -> None:
    figure.acted, figure.actions, figure.stride = True, figure.actions + 1, 0


def go(table: Table, state: Frostgrave, figure: Figure, reach: Reach, square: int, further: int = 0) -> bool:
    """Whether the figure got there, and nothing befell it. If stopped, it pays only that far."""
    stop = first_stop(table, state, figure, reach, square)
    trapped = stop in state.board.owner and is_armed_for(state, figure, stop)
    arrives = stop == square and not trapped
    spend(state, figure, reach.lengths[stop] + further * arrives)
    unhindered = tread(table, state, figure, reach, stop)
    spring_if_armed(table, state, figure)
    return arrives and unhindered


def beside(state: Frostgrave, square: int) -> tuple[int, ...]:
    """It is among them."""
    return square, *ground(state).links[square]


def spot_among(
    state: Frostgrave, figure: Figure, reach: Reach, squares: Iterable[int], in_peace: bool = True
) -> int:
    """The nearest of them to which the figure could go and still have its action; or 0."""
    if not can_act(state, figure):
        return 0
    spare = actions_left(state, figure) - 1
    near = sorted(
        (reach.lengths[each], each)
        for each in squares
        if reach.actions_for(reach.lengths.get(each, FAR)) <= spare
    )
    free = (each for _, each in near if each == reach.start or each in reach.ends)
    return next((each for each in free if not (in_peace and opponents(state, figure, each))), 0)
