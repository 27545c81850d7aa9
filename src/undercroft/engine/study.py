"""What a game tells the simulator. The defaults suit any game that can be won."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic

from msgspec import Struct

from undercroft.engine.choices import Choice
from undercroft.engine.events import Event
from undercroft.engine.state import S

Options = Mapping[str, str]
Death = tuple[int, str]
"""The stage at which a hero died, and to what."""


class Axis(Struct, frozen=True):
    """An option that can be swept, with a label for each of its values."""

    name: str
    label: str
    values: dict[str, str]
    default: str = ""  # Empty if the game fills it in to suit the rest.

    def naming(self, value: str) -> str:
        """A value's label, for where it stands alone: a bare "Yes" or "9" would not say what it answers."""
        label = self.values[value]
        return f"{self.label}: {label.lower()}" if value in ("yes", "no") or label.isdecimal() else label


class Study(Generic[S]):
    """Watches one game. `options` are those of the simulation, as text."""

    stage: ClassVar[str] = "stage"
    """What a game's progress is counted in, such as rooms or turns."""
    listens: ClassVar[bool] = False
    """Whether it needs `notice`, which makes the rules build every event."""
    unswept: ClassVar[tuple[str, ...]] = ()
    """The switches of the set-up that are not worth offering."""

    def __init__(self, content: Any, options: Options) -> None:
        self.content, self.options = content, options

    def axes(self) -> list[Axis]:
        """Any besides the set-up's switches. One may be no set-up option, if `setup` translates it."""
        return []

    def setup(self) -> Options:
        """The options to start the game with, or BadSetup if it could not be played out."""
        return self.options

    def is_prelude(self, state: S) -> bool:
        """Whether the part that counts has yet to begin. A hero who dies before it is replaced."""
        return False

    def notice(self, state: S, event: Event) -> None:
        pass

    def use(self, state: S, choice: Choice) -> tuple[str, str] | None:
        """The kind and the name of the ability, spell or item that a choice uses."""
        return None

    def is_over(self, state: S) -> bool:
        return state.outcome is not None

    # The rest is asked once the game has ended, or been cut off.

    def won(self, state: S) -> bool:
        return state.outcome == "won"

    def ending(self, state: S) -> str:
        return state.outcome or ""

    def reached(self, state: S) -> int:
        """The last stage."""
        return 1

    def heroes(self, state: S) -> int:
        return 1

    def deaths(self, state: S) -> list[Death]:
        return []


def names_of(things: Mapping[str, Any]) -> dict[str, str]:
    """Entries of a pack, as the values of an axis."""
    return {key: thing.name for key, thing in things.items()}
