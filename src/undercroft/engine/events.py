"""What rules tell the table. An event is data; it is put into words only if somebody listens."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct

Tone = Literal["plain", "heading", "good", "bad", "minor", "story"]
Modifier = tuple[str, int]
Modifiers = tuple[Modifier, ...]


class Event(Struct, frozen=True, gc=False):
    kind: ClassVar[str]

    def text(self) -> str:
        return self.kind

    def tone(self) -> Tone:
        return "plain"

    def audience(self) -> tuple[str, ...] | None:
        """The seats that may know of this, or None for all."""
        return None


class Note(Event, frozen=True):
    """A line of the story that no front end needs to animate."""

    kind = "note"
    words: str
    mood: Tone = "plain"
    seats: tuple[str, ...] | None = None

    def text(self) -> str:
        return self.words

    def tone(self) -> Tone:
        return self.mood

    def audience(self) -> tuple[str, ...] | None:
        return self.seats


class Rolled(Event, frozen=True):
    """One die, itemised. `natural` is the face as it fell, `face` the one that counts."""

    kind = "roll"
    what: str
    sides: int
    natural: int
    face: int
    result: str
    modifiers: Modifiers = ()
    against: str = ""
    mood: Tone = "minor"

    def text(self) -> str:
        face = self.face if self.face == self.natural else f"{self.face}, was {self.natural}"
        words = f"{self.what}: d{self.sides}[{face}]"
        if self.modifiers:
            total = self.face + added_up(self.modifiers)
            words += f" {itemised(self.modifiers)} = {total}"
        if self.against:
            words += f" vs {self.against}:"
        return f"{words} {self.result}".rstrip()

    def tone(self) -> Tone:
        return self.mood


def added_up(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for _, amount in modifiers:  # Twice as fast as `sum` over a generator, and this runs on every roll.
        total += amount
    return total


def itemised(modifiers: Modifiers) -> str:
    return " ".join(f"{amount:+} {name}" for name, amount in modifiers)
