"""The trainer's set-up and state."""

from typing import Literal, Self

from msgspec import Struct, structs

from undercroft.engine.choices import SOLO_SEAT
from undercroft.engine.state import State
from undercroft.games.ktane.manual import Fight, Trail

DEFUSER, EXPERT = "defuser", "expert"


class Setup(Struct, frozen=True):
    mode: Literal["module", "drill"] = "module"
    fights: Literal["real", "frequent"] = "real"
    strikes: int = 3
    timer: int = 0  # In seconds, or 0 for none.
    seats: Literal["one", "two"] = "one"
    serial: str = ""
    bob: Literal["any", "yes", "no"] = "any"
    monsters: int = 10  # In a round of the drill.
    missed: tuple[str, ...] = ()  # Cards that the drill favours from the start.


class Indicator(Struct, frozen=True):
    label: str
    lit: bool


class Timer(Struct):
    """In milliseconds."""

    left: int
    running: bool = False
    since: int = 0


class Drill(Struct):
    """A card is a monster's key in the pack, with "-bob" after it for its other sequence."""

    card: str = ""
    after: str = ""  # The card of the fight before, for a sequence with a `?` in it.
    left: int = 0  # In this round, with the card on show.
    beaten: int = 0
    clean: int = 0


class Trainer(State, kw_only=True):
    setup: Setup
    serial: str
    indicators: tuple[Indicator, ...]
    trail: Trail
    fight: Fight | None = None
    place: int = 0  # The presses already made against the monster.
    slipped: bool = False  # Whether this fight has had a strike.
    strikes: int = 0
    arrows: int = 0  # Pressed since the last fight, rightly or wrongly.
    arrows_without_fight: int = 0  # As many as there were at the last right one.
    spared: bool = False  # With frequent fights: whether the one stage with none has passed.
    misses: dict[str, int] = {}  # By card.
    lesson: tuple[str, ...] = ()  # Why the last press was a strike.
    timer: Timer | None = None
    drill: Drill | None = None

    @property
    def bob(self) -> bool:
        return any(each.label == "BOB" for each in self.indicators)

    @property
    def defuser(self) -> str:
        return DEFUSER if self.setup.seats == "two" else SOLO_SEAT

    def copy(self) -> Self:
        twin = super().copy()
        twin.trail, twin.misses = self.trail.copy(), self.misses.copy()
        twin.timer = self.timer and structs.replace(self.timer)
        twin.drill = self.drill and structs.replace(self.drill)
        return twin
