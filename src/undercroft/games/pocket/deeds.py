"""The choices at the top of a step: each knows how to carry itself out."""

from undercroft.engine.choices import Choice
from undercroft.engine.table import Table
from undercroft.games.pocket.state import Pocket


class Deed(Choice, frozen=True):
    def perform(self, table: Table, state: Pocket) -> None:
        raise TypeError(f"{type(self).__name__} must say how it is performed")
