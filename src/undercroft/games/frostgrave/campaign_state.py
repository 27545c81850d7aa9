"""What a game remembers while its tally is made."""

from typing import Literal

from msgspec import Struct


class Chore(Struct, frozen=True):
    """One step of the tally."""

    kind: Literal["homecoming", "survival", "grimoires", "loot"]
    side: int
    number: int = 0  # The member's place in its warband, or which of the side's treasures.
