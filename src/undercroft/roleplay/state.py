"""What every role-playing table remembers. Posts and history are in the journal, not here."""

from functools import cache
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct

from undercroft.engine.choices import SOLO_SEAT
from undercroft.engine.events import Modifier
from undercroft.engine.state import State

GUIDE = "guide"
MOST_PLAYERS = 8
RESULTS_KEPT = 12

Audience = tuple[str, ...] | None
"""The seats that may know of something, or None for all."""


class Pending(Struct, omit_defaults=True):
    """A decision that waits for somebody, and holds up nobody else. `kind` says what settles it.

    With no `options` it is answered in words, or just marked as dealt with.
    """

    kind: str
    prompt: str
    options: dict[str, str] = {}
    picks: int = 1
    owner: str = ""  # The character whose player decides, or "" for the Guide.
    about: str = ""  # The character that it concerns.
    target: str = ""
    detail: str = ""
    worded: bool = False  # Each option may come with words.
    result: int = 0  # The roll that it came of.
    number: int = 0


class Change(Struct, frozen=True, array_like=True):
    """One difference in the state. None stands for a key that is absent."""

    path: tuple[str, ...]
    before: Any
    after: Any


class Result(Struct, omit_defaults=True):
    """A recent roll, with all that came of it, so that it can be changed afterwards."""

    number: int
    actor: str
    move: str
    label: str
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    target: str = ""
    using: str = ""
    helper: str = ""  # Who aided it.
    changes: list[Change] = []
    verdict: str = ""  # For a roll that has no total.


class GuideNote(Struct):
    title: str
    text: str
    hidden: bool = True


class Tabletop(State, kw_only=True):
    """Whatever has an identity is kept in a dict by its id, so that changes to it can be taken back."""

    not_amounts: ClassVar[tuple[str, ...]] = ("number", "result")
    """The names of fields, at any depth, whose numbers stand for something: adding to them makes no sense."""

    title: str
    solo: bool
    players: list[str]  # Their seats.
    names: dict[str, str] = {}  # What to call each seat: its character's name.
    serial: int = 0
    pending: dict[str, Pending] = {}
    results: dict[str, Result] = {}
    notes: dict[str, GuideNote] = {}
    standing_in: str = ""  # The seat that the Guide is acting for.
    roller: str = SOLO_SEAT
    placed: int = 0  # As `serial`, for what may be hidden.

    @property
    def guided(self) -> bool:
        """Whether a person runs the game, from the Guide's seat."""
        return not self.solo

    @property
    def seats(self) -> list[str]:
        return [GUIDE, *self.players] if self.guided else self.players

    @property
    def the_guide(self) -> str:
        """Each game has its own name for whoever runs it."""
        return f"the {self.name_of(GUIDE)}"

    def name_of(self, seat: str) -> str:
        return self.names.get(seat) or seat.replace("-", " ").capitalize()

    def next_number(self) -> int:
        """Never given twice, so that a late click cannot land on something new."""
        self.serial += 1
        return self.serial

    def next_unseen_number(self) -> int:
        """For the id of what may be hidden: it leaves no telltale gap in the numbers of the rolls."""
        self.placed = max(self.placed, self.serial) + 1
        return self.placed

    def copy(self) -> Self:
        twin: Self = _decoder(type(self)).decode(msgspec.msgpack.encode(self))
        twin.__dict__.update(self.__dict__)
        return twin


@cache
def _decoder(kind: type) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(kind)


def player_seats(count: int) -> list[str]:
    return [f"player-{number}" for number in range(1, count + 1)]
