"""A game as numbers, for programs that learn: an observation of a fixed size, and numbered actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from struct import Struct
from typing import Any, ClassVar

from undercroft.engine.choices import Choice, Question

UNNUMBERED = -1
LARGEST_NUMBER = 2**24
"""No feature is further from 0. Up to here a 32-bit float holds every whole number."""


class Features:
    """A run of features, in rows of equal width. What is written stays until it is written over."""

    def __init__(self, values: bytearray, width: int, rows: int) -> None:
        row = Struct(f"{width}f")
        self.start, self._size, self._values = len(values), row.size * rows, values
        self._span = slice(self.start, self.start + self._size)
        values += bytes(self._size)
        self.row: Callable[..., bytes] = row.pack
        """Packs one row's numbers, for `fill`."""
        self.write: Callable[..., None] = partial(row.pack_into, values, self.start)
        """Sets the first row's numbers."""

    def fill(self, packed: Iterable[bytes] = ()) -> None:
        """Set the whole block. What does not fit is left out, and what is left over is 0."""
        self._values[self._span] = b"".join(packed)[: self._size].ljust(self._size, b"\0")


class Observer(ABC):
    """A game names its subclass in `Rules.observations`. One instance watches one game after another.

    The subclass declares all its features and actions as it is made, from the content alone.
    It is for games of one seat: the agent answers every question.
    """

    default_options: ClassVar[Mapping[str, object]] = {}
    """Where an episode's set-up differs from that of a person's game."""

    def __init__(self, content: Any) -> None:
        self.feature_names: list[str] = []
        self.action_names: list[str] = []
        self.values = bytearray()
        """The observation: a 32-bit float for each feature."""

    def add_features(
        self, name: str, columns: Iterable[str], rows: Iterable[object] | None = None
    ) -> Features:
        """They are called `name.column`, or `name.row.column`."""
        columns = list(columns)
        prefixes = [name] if rows is None else [f"{name}.{row}" for row in rows]
        self.feature_names += [f"{prefix}.{column}" for prefix in prefixes for column in columns]
        return Features(self.values, len(columns), len(prefixes))

    def add_actions(self, names: Iterable[str]) -> range:
        """The numbers that they are given."""
        first = len(self.action_names)
        self.action_names += names
        return range(first, len(self.action_names))

    def check_setup(self, setup: Any) -> None:  # noqa: B027 (most games have nothing to refuse)
        """BadSetup, if it would ask questions that the observation cannot describe."""

    def sketch(self, state: Any) -> list[str]:
        """Lines for the text rendering, beyond the scene's status and description."""
        return []

    @abstractmethod
    def observe(self, state: Any, question: Question | None, choices: Sequence[Choice]) -> list[int]:
        """Bring `values` up to date, and return each choice's action or UNNUMBERED.

        There is no question once the game is over. Nothing may be read that the player could not know.
        """
