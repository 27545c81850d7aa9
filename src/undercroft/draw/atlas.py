"""What a game gives the map writers: a dungeon as one neutral value."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from msgspec import Struct

from undercroft.engine.choices import Point
from undercroft.engine.game import Game
from undercroft.engine.state import S
from undercroft.engine.views import MapView


class KeyEntry(Struct, frozen=True):
    """A paragraph of the key: for the room with that label or, with none, about the whole dungeon."""

    label: str
    name: str
    text: str


class Chart(Struct, frozen=True):
    """A dungeon with its secrets.

    Players may read the title, and nothing else in words. In the view, a door says whether it is secret,
    locked or trapped, a trap is a `hazard` token, and a room says whether it is `unexplored`.
    """

    title: str
    view: MapView
    key: Sequence[KeyEntry] = ()
    remark: str = ""  # A few words beneath the title.
    telltale: frozenset[Point] = frozenset()  # Passages that lead only to a secret door, and so point at it.


class Setting(Struct, frozen=True):
    """A set-up option that shapes a new dungeon, for the page to offer."""

    name: str
    label: str
    values: Mapping[str, str]  # Each with its label.
    default: str


class Atlas(ABC, Generic[S]):
    """A game names an instance in `Rules.atlas`."""

    fixed: ClassVar[Mapping[str, object]] = {}
    """Set-up options that a new dungeon always has, since the others would leave it to a person."""

    @abstractmethod
    def roll(self, state: S) -> Chart:
        """A whole dungeon, from the state of a game that has yet to begin. It may change the state."""

    @abstractmethod
    def chart(self, game: Game) -> Chart:
        """All of a saved game's dungeon, or UndercroftError if it has none."""

    def seen(self, game: Game, seat: str | None) -> MapView | None:
        """What a player's seat knows of it. The writers go on to take out secret doors and traps."""
        return game.view(seat).map

    def settings(self, content: Any) -> list[Setting]:
        return []


def sentences(*parts: str) -> str:
    """Those that are not empty, each with its full stop."""
    return " ".join(part if part[-1] in '.!?"' else f"{part}." for part in parts if part)
