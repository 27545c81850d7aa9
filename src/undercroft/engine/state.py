"""What every game's state has."""

from typing import Any, Self, TypeVar

from msgspec import Struct

from undercroft.engine.dice import Dice


class State(Struct, kw_only=True, dict=True):
    """Plain typed data: no sets (their order changes across a save) and no tuple keys."""

    dice: Dice
    outcome: str | None = None

    def bind(self, content: Any) -> None:
        """Attach the game's content. It is no field, so copies share it and saves leave it out."""
        self.content = content

    def copy(self) -> Self:
        """A game extends this to copy each of its mutable fields: `deepcopy` is far too slow."""
        twin: Self = self.__copy__()  # type: ignore[attr-defined]
        twin.__dict__.update(self.__dict__)
        twin.dice = self.dice.copy()
        return twin


S = TypeVar("S", bound=State)
