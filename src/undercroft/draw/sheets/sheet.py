"""What a game says about each of its sheets."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from undercroft.draw.sheets.blocks import Block
from undercroft.engine.game import Game


class SheetOption(Struct, frozen=True):
    """A choice for a blank sheet: one of `values`, each with its label, or else a number from 1 to `most`."""

    name: str
    label: str
    values: Mapping[str, str] = {}
    most: int = 0

    @property
    def default(self) -> str:
        return next(iter(self.values), "1")


class Order(Struct, frozen=True):
    """What to print from: options for a blank sheet, or a game and the seat whose copy it is."""

    content: Any
    options: Mapping[str, str] = {}
    game: Game | None = None
    seat: str | None = None  # With a game, None is an onlooker.

    @property
    def state(self) -> Any:
        """None for a blank sheet. It holds every seat's secrets."""
        return self.game.state if self.game else None


class Page(Struct, frozen=True):
    """It is set a little smaller if that keeps it to one side of paper, and otherwise runs on."""

    blocks: Sequence[Block | None]
    subject: str = ""
    small_print: str = ""  # Goes before the credits: what the marks mean, and any licence.
    largest: float = 1  # How far it may be enlarged to fill the paper.


class Sheet(Struct, frozen=True):
    title: str
    blurb: str
    pages: Callable[[Order], Iterable[Page]]
    options: Callable[[Any], Sequence[SheetOption]] = lambda content: ()
    usual: Callable[[Order], bool] = lambda order: True
    """Whether it is printed when no sheet is named."""
