"""How the companion asks and answers. A choice carries its deed, so a rule is offered where it is written."""

from collections.abc import Callable, Sequence
from typing import Any

from undercroft.engine.choices import Blocked, Caption, Choice, Question
from undercroft.engine.events import Note, Tone
from undercroft.engine.table import Table
from undercroft.games.frostgrave.companion.state import Companion, Line, LineKind
from undercroft.games.frostgrave.state import SEATS, TABLE_SEAT, Frostgrave

# The sections of the main question, in order.
SECTIONS = ("Doors", "Here", "Treasure", "Creatures", "Turn", "More")
DOORS, HERE, TREASURE, CREATURES, TURN, MORE = SECTIONS

_TONES: dict[LineKind, Tone] = {"heading": "heading", "good": "good", "bad": "bad"}


def nothing(table: Table, state: Frostgrave) -> None:
    """The deed of a choice that only declines."""


class Act(Choice, frozen=True):
    """Its deed is called with the table, the state, and the value of each of its fields."""

    key: str
    shown: Caption
    deed: Callable[..., Any] = nothing

    @property
    def id(self) -> str:
        return self.key

    def caption(self, state: Any) -> Caption:
        return self.shown

    def do(self, table: Table, state: Frostgrave) -> Any:
        return self.deed(table, state, **{field.name: getattr(self, field.name) for field in self.fields})


Listing = list[Act | Blocked]


class Asking(Question, frozen=True):
    name: str
    text: str
    barred: Sequence[Blocked] = ()
    asked_of: str = TABLE_SEAT

    @property
    def topic(self) -> str:
        return self.name

    @property
    def has_default(self) -> bool:
        return False

    def prompt(self, state: Any) -> str:
        return self.text

    def seat(self, choice: Choice) -> str:
        return self.asked_of

    def blocked(self, state: Any) -> list[Blocked]:
        return list(self.barred)


def choose(
    table: Table, name: str, text: str, listing: Sequence[Act | Blocked], seat: str = TABLE_SEAT
) -> Act:
    barred = [each for each in listing if isinstance(each, Blocked)]
    return table.ask([each for each in listing if isinstance(each, Act)], Asking(name, text, barred, seat))


def memory(state: Frostgrave) -> Companion:
    assert state.companion is not None
    return state.companion


def hand_to(state: Frostgrave, side: int) -> None:
    """Each side comes back to where it last was, so that a find is seldom put down to the wrong one."""
    known = memory(state)
    if side != known.side:
        known.side, known.here, known.other_here = side, known.other_here, known.here


def show(state: Frostgrave, line: Line) -> None:
    memory(state).card += (line,)


def say(table: Table, state: Frostgrave, text: str, kind: LineKind = "plain") -> None:
    """On the card, and in the chronicle."""
    show(state, Line(text, kind))
    table.tell(Note(text, _TONES.get(kind, "plain")))


def side_name(state: Frostgrave, side: int) -> str:
    return SEATS[side].capitalize() if len(state.sides) > 1 else "Your warband"
