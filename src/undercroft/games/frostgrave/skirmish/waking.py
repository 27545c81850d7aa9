"""The start and the end of a figure's activation."""

from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish.profile import called
from undercroft.games.frostgrave.skirmish.trials import stat_trial
from undercroft.games.frostgrave.state import Figure, Frostgrave

STOPS_AN_ACTIVATION = ("petrify", "mind-maze", "smoke-bomb")
"""Each is 0 while it waits for the activation, and then holds the turn at whose end it goes."""


def wake(table: Table, state: Frostgrave, figure: Figure) -> None:
    """It may find that the figure cannot act. Its rolls are made once a turn."""
    # One that was passed over in a caster's phase may have been petrified since.
    for key in () if figure.woken and (figure.begun or figure.done) else STOPS_AN_ACTIVATION:
        if figure.conditions.get(key) == 0:
            figure.conditions[key], figure.done = state.turn, True
            table.tell(Note(f"{called(figure)} loses its activation: {state.content.conditions[key].name}."))
    if not figure.woken:
        figure.woken = True
        shake_off(table, state, figure, "furious-quill")
        shake_off(table, state, figure, "plague-of-insects")


def finish(table: Table, state: Frostgrave, figure: Figure) -> None:
    wake(table, state, figure)
    figure.done, figure.stride = True, 0
    shake_off(table, state, figure, "slow")


def shake_off(table: Table, state: Frostgrave, figure: Figure, key: str) -> None:
    """A Will roll against the total with which the spell was cast."""
    if key in figure.conditions and figure.where == "board":
        what = f"shaking off {state.content.spells[key].name}"
        if stat_trial(table, state, figure, what, "will", figure.conditions[key]):
            del figure.conditions[key]
