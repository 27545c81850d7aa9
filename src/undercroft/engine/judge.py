"""What a game tells the advisor: how far to look ahead, and how good the place is where that ends."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Generic

from msgspec import Struct

from undercroft.engine.choices import Choice, Question
from undercroft.engine.state import S
from undercroft.engine.table import C


class Measure(Struct, frozen=True):
    name: str
    label: str
    shortfall: str  # How to say that a choice does worse on it, with {} for by how much.
    is_chance: bool = False


class Judge(ABC, Generic[S]):
    """Made for one decision, from a state whose secrets have been redrawn."""

    unit: ClassVar[str] = "HP"
    """What `worth` is counted in."""
    unmeasured: ClassVar[str] = "it spends more, or gains less"
    """Why a choice is worse, when none of the `measures` shows it."""
    trifle: ClassVar[float] = 0.5
    """A difference in worth that is too small to matter."""
    work: ClassVar[int] = 5000
    """The steps of play that one search may take. It should be under a second's worth."""

    def __init__(self, state: S, seat: str) -> None:
        self.state, self.seat = state, seat

    @property
    @abstractmethod
    def measures(self) -> Sequence[Measure]:
        """What is shown of each choice. The first is the chance to survive."""

    @property
    @abstractmethod
    def horizon(self) -> str:
        """How far a trial goes, as in "to the end of the fight"."""

    @abstractmethod
    def candidates(self, question: Question, choices: Sequence[Choice]) -> Sequence[Choice] | None:
        """Those worth trying, likeliest first. None if trials could say nothing of this decision."""

    def may_advise(self, choices: Sequence[Choice]) -> bool:
        """Whether the tactician has any sensible answer for this seat."""
        return True

    def is_weighable(self, choice: Choice) -> bool:
        """Whether a review should judge this choice: table talk is no mistake."""
        return True

    @abstractmethod
    def is_in_a_fight(self) -> bool:
        """A bot searches only then."""

    @abstractmethod
    def is_in_a_dungeon(self) -> bool:
        """Auto-play stops when it is not, and leaves what comes between dungeons to the player."""

    def is_calm(self, worths: Sequence[float]) -> bool:
        """Whether a bot need look no further, having seen these trials of the tactician's choice."""
        return max(worths) - min(worths) <= self.trifle

    def hasten(self, state: S) -> None:
        """Just after the choice on trial: cut out whatever would cost time and change little."""

    @abstractmethod
    def is_settled(self, state: S) -> bool:
        """Whether a trial has reached the horizon."""

    @abstractmethod
    def measure(self, state: S) -> Sequence[float]:
        """A number for each of the `measures`, at the end of a trial."""

    @abstractmethod
    def worth(self, state: S) -> float:
        """All that a trial has left the seat with, as one number. Only differences matter."""


def varied(choices: Iterable[C], sort_of: Callable[[C], object]) -> list[C]:
    """One of each sort before a second of any, and otherwise in the order given."""
    seen: Counter[object] = Counter()

    def turn(choice: C) -> int:
        seen[sort := sort_of(choice)] += 1
        return seen[sort]

    return sorted(choices, key=turn)
