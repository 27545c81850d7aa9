"""What companion mode remembers besides the board and its treasure."""

from typing import Literal

from msgspec import Struct, structs

LineKind = Literal["heading", "draw", "plain", "minor", "good", "bad"]


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    kind: LineKind = "plain"
    face: int = 0  # Of the d20 that it reports.


class Band(Struct, frozen=True):
    """Creatures that were rolled together. They are listed until the players say that they are gone."""

    number: int
    area: int
    kinds: tuple[str, ...]
    court: bool = False


class Companion(Struct, omit_defaults=True):
    """Every field is immutable, so a shallow copy is a whole one."""

    side: int = 0  # Whose figure is acting.
    here: int = 0  # The area whose rules and actions are shown.
    other_here: int = 0  # The same for the side that is not acting, to come back to.
    bound_for: int = 0  # While something is being fitted, a square of it, for the map to show.
    card: tuple[Line, ...] = ()  # What the last action brought.
    drawings: tuple[tuple[int, tuple[str, ...]], ...] = ()  # By area.
    bands: tuple[Band, ...] = ()
    bands_seen: int = 0
    left: tuple[tuple[int, str], ...] = ()  # Items, each after the area that it lies in.
    stored: tuple[tuple[int, str], ...] = ()  # Spells from a magic circle, each after its wizard's side.
    castings: tuple[tuple[int, str, bool], ...] = ()  # Before the game: the side, the spell, and its success.
    torch_taken: bool = False
    slipped: int = 0  # How many figures are in a time slip.

    def copy(self) -> "Companion":
        return structs.replace(self)
