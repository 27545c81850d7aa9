"""What companion mode remembers besides the board and its treasure."""

from msgspec import Struct, structs


class Companion(Struct):
    side: int = 0  # Whose figure is acting.

    def copy(self) -> "Companion":
        return structs.replace(self)
