"""The packs, as the rules use them."""

from msgspec import Struct

from undercroft.games.quest.solo.content import SoloTables
from undercroft.games.quest.things import Calling, FoeKind, Item, Talent


class MoveText(Struct, frozen=True, forbid_unknown_fields=True):
    """Our own words for a move, and for each option that its bands offer."""

    name: str
    section: str
    text: str
    options: dict[str, dict[str, str]] = {}


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    moves: dict[str, MoveText]
    items: dict[str, Item]
    classes: dict[str, Calling]
    talents: dict[str, Talent]
    foes: dict[str, FoeKind]
    solo: SoloTables
