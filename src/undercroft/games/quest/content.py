"""The packs, as the rules use them."""

from typing import Annotated

from msgspec import Meta, Struct

from undercroft.games.quest.solo.content import SoloTables
from undercroft.games.quest.things import Calling, FoeKind, Item, Talent

Penalty = Annotated[int, Meta(ge=-5, le=0)]


class MoveText(Struct, frozen=True, forbid_unknown_fields=True):
    """Our own words for a move, and for each option that its bands offer."""

    name: Annotated[str, Meta(min_length=1)]
    section: str
    text: str
    options: dict[str, dict[str, str]] = {}


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the rules give none."""

    stats: Annotated[tuple[Annotated[int, Meta(ge=-3, le=3)], ...], Meta(min_length=6, max_length=6)]
    top_level: Annotated[int, Meta(ge=1, le=30)]
    full_cover: Annotated[int, Meta(ge=1, le=9)]
    further_attacker: Annotated[int, Meta(ge=0, le=9)]
    overloaded: Penalty
    dazed: Penalty
    counter: Annotated[int, Meta(ge=0, le=20)]
    good_time: Annotated[int, Meta(ge=1, le=30)]
    resale_percent: Annotated[int, Meta(ge=0, le=99)]
    debility: Penalty
    terrain: Annotated[int, Meta(ge=1, le=5)]
    wild_backlash: Annotated[int, Meta(ge=0, le=20)]
    treatment: Annotated[int, Meta(ge=1, le=99)]
    dull_discount_percent: Annotated[int, Meta(ge=0, le=90)]
    dull_resale_percent: Annotated[int, Meta(ge=0, le=100)]
    house: bool = False

    @property
    def best_first(self) -> tuple[int, ...]:
        return tuple(sorted(self.stats, reverse=True))

    def armor_of(self, cover: int) -> int:
        """For none, partial or full."""
        return (0, 1, self.full_cover)[cover]


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    moves: dict[str, MoveText]
    items: dict[str, Item]
    classes: dict[str, Calling]
    talents: dict[str, Talent]
    foes: dict[str, FoeKind]
    numbers: Numbers
    solo: SoloTables
