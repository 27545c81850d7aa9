"""Dice that have been seen but have not yet taken effect."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from undercroft.engine.events import Modifiers, Rolled, Tone, added_up
from undercroft.engine.table import Table

T = TypeVar("T")

_PLAIN_WORDS = ("failure", "success")


class Roll(Struct, gc=False):
    what: str
    sides: int
    natural: int
    face: int
    modifiers: Modifiers

    def total(self, face: int) -> int:
        return face + added_up(self.modifiers) if self.modifiers else face

    def reading(self, face: int) -> str:
        """What that face would mean, in a word or two."""
        return ""

    def worth(self, face: int) -> int:
        """Higher is better for the hero. A table's results are all worth the same."""
        return 0

    def against(self) -> str:
        return ""

    def tone(self) -> Tone:
        return "minor"

    def event(self) -> Rolled:
        reading, against = self.reading(self.face), self.against()
        return Rolled(
            self.what, self.sides, self.natural, self.face, reading, self.modifiers, against, self.tone()
        )


class Test(Roll):
    """A roll that succeeds when its total reaches a number."""

    needs: int
    target: str = ""
    words: tuple[str, str] = _PLAIN_WORDS

    @property
    def succeeded(self) -> bool:
        return self.face + added_up(self.modifiers) >= self.needs

    def reading(self, face: int) -> str:
        return self.words[self.total(face) >= self.needs]

    def worth(self, face: int) -> int:
        return self.total(face) >= self.needs

    def against(self) -> str:
        return f"{self.target} {self.needs}".lstrip()

    def tone(self) -> Tone:
        return "good" if self.succeeded else "plain"


class TableRoll(Roll, Generic[T]):
    """A roll on a table, with a row for each face. `rank` is for tables whose rows are better and worse."""

    rows: Sequence[T]
    describe: Callable[[T], str]
    rank: Callable[[T], int] | None = None

    @property
    def row(self) -> T:
        return self.rows[self.face - 1]

    def reading(self, face: int) -> str:
        return self.describe(self.rows[face - 1])

    def worth(self, face: int) -> int:
        return self.rank(self.rows[face - 1]) if self.rank else 0


def roll_test(
    table: Table,
    what: str,
    modifiers: Modifiers,
    needs: int,
    target: str = "",
    words: tuple[str, str] = _PLAIN_WORDS,
) -> Test:
    face = table.roll(6, what, "fights")
    return Test(what, 6, face, face, modifiers, needs, target, words)


def roll_on(
    table: Table,
    what: str,
    rows: Sequence[T],
    describe: Callable[[T], str],
    stream: str,
    rank: Callable[[T], int] | None = None,
) -> TableRoll[T]:
    face = table.roll(len(rows), what, stream)
    return TableRoll(what, len(rows), face, face, (), rows, describe, rank)


def chance(bonus: int, needs: int) -> float:
    """That a d6 and the bonus reach the number."""
    return min(6, max(0, 7 - needs + bonus)) / 6
