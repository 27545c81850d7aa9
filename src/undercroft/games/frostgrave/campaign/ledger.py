"""One side's share of a tally: its warband, its dice and its report."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from undercroft.engine.events import Note, Rolled, Tone
from undercroft.engine.table import Table
from undercroft.games.frostgrave.state import SEATS, Frostgrave, warband_of
from undercroft.games.frostgrave.warband import Warband

T = TypeVar("T")


class OwnRoll(Rolled, frozen=True):
    seat: str = ""

    def audience(self) -> tuple[str, ...]:
        return (self.seat,)


class Ledger:
    """It tells only its own seat: experience would show a spell cast in secret, and loot a spell learnt."""

    def __init__(self, table: Table, state: Frostgrave, side: int) -> None:
        self.table, self.state, self.content = table, state, state.content
        self.number, self.side = side, state.sides[side]

    @property
    def warband(self) -> Warband:
        return warband_of(self.state, self.number)

    @warband.setter
    def warband(self, warband: Warband) -> None:
        self.side.warband = warband

    def report(self, words: str, mood: Tone = "plain") -> None:
        self.side.report += (words,)
        self.table.tell(Note(words, mood, (SEATS[self.number],)))

    def roll_among(self, what: str, results: Sequence[T], words: Callable[[T], str]) -> T:
        """All are equally likely. It uses a d20 or a d6 where it can, for those who roll their own."""
        if len(results) == 1:
            return results[0]
        sides = next(sides for sides in (20, 6, len(results)) if sides % len(results) == 0)
        self.state.roller = self.number
        face = self.table.roll(sides, what, "tally")
        result = results[(face - 1) * len(results) // sides]
        self.table.tell(OwnRoll(what, sides, face, face, words(result), seat=SEATS[self.number]))
        return result
