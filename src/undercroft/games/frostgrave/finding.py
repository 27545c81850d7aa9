"""What opening a door brings, for the skirmish to put on the board or the companion to announce."""

from typing import Literal

from msgspec import Struct


class Encounter(Struct, frozen=True):
    """`squares` are where its creatures go, best first. In a court the first is the throne."""

    kind: Literal["wandering", "lair", "court"]
    squares: tuple[int, ...]


class Found(Struct, frozen=True):
    """`area` is 0 if nothing could be fitted, and the door is blind."""

    area: int = 0
    squares: tuple[int, ...] = ()  # Those that are new. A door may open on a known area, and bring none.
    encounters: tuple[Encounter, ...] = ()
    trap: bool = False  # For whoever enters.
    drawing: tuple[str, ...] = ()  # What to draw on a gridded mat, in inches.
    adapted: str = ""  # How the result was changed to make it fit.
