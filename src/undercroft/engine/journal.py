"""The record of a game. It only grows: even an undo is a new entry."""

from typing import Any, Literal

from msgspec import Struct, structs
from msgspec.json import decode, encode

from undercroft.engine.choices import FieldValues
from undercroft.engine.events import Event, Tone

EntryKind = Literal["start", "move", "undo", "reopen", "prefer", "abandon", "repair"]


class Report(Struct, frozen=True):
    """An event as recorded. It keeps its words, so an old journal reads the same in every release."""

    kind: str
    text: str
    tone: Tone = "plain"
    data: dict[str, Any] = {}
    seats: tuple[str, ...] | None = None

    def reaches(self, seat: str | None) -> bool:
        return self.seats is None or seat in self.seats


class Entry(Struct, frozen=True, omit_defaults=True):
    number: int
    kind: EntryKind
    label: str = ""
    seat: str | None = None
    choice: str = ""
    fields: FieldValues = {}
    faces: tuple[int, ...] = ()
    events: tuple[Report, ...] = ()
    at: int = 0  # When a timed question was answered, in milliseconds since 1970.

    def seen_by(self, seat: str | None) -> "Entry":
        """Without others' secrets. A choice is its seat's own affair: the events say what was public."""
        events = tuple(event for event in self.events if event.reaches(seat))
        faces = self.faces if len(events) == len(self.events) else ()
        if self.seat is None or self.seat == seat:
            return structs.replace(self, events=events, faces=faces)
        return Entry(self.number, self.kind, seat=self.seat, events=events)


def report(event: Event) -> Report:
    # Through JSON, so that a report equals itself after a save: tuples become lists.
    data = {} if event.kind == "note" else decode(encode(event))
    return Report(event.kind, event.text(), event.tone(), data, event.audience())
