"""The part of a seat's view that every role-playing page shows."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from undercroft.engine.views import Topic
from undercroft.roleplay.state import GUIDE, Tabletop


class Waiting(Struct, frozen=True):
    seat: str
    who: str
    prompt: str


class ShownNote(Struct, frozen=True):
    key: str
    title: str
    text: str
    hidden: bool


class ShownTable(Struct, frozen=True):
    title: str
    solo: bool
    is_guide: bool
    names: dict[str, str]  # By seat.
    standing_in: str  # A name, and only for the Guide.
    waiting: list[Waiting]
    notes: list[ShownNote]
    empty_seats: list[str]  # Those with no character yet.
    own_rules: Sequence[Topic] = ()  # The table's own moves, and its wording of stock ones.
    gathering: bool = False  # It has no Guide, and is waiting for players.
    turn: str = ""  # In a game with turns, on this seat's own: how that stands.

    def warnings(self, seat: str | None) -> list[str]:
        """The first few things that wait on other seats."""
        others = [each for each in self.waiting if each.seat != seat and not self.solo]
        return [f"Waiting for {each.who}: {each.prompt}" for each in others[:3]]


def shown_table(
    state: Tabletop, seat: str | None, seat_of: Callable[[str], str], own_rules: Sequence[Topic] = ()
) -> ShownTable:
    """`seat_of` gives a character's seat."""
    is_guide = seat == GUIDE
    owners = [(seat_of(each.owner) if each.owner else GUIDE, each) for each in state.pending.values()]
    return ShownTable(
        state.title,
        state.solo,
        is_guide,
        {each: state.name_of(each) for each in state.seats},
        state.name_of(state.standing_in) if is_guide and state.standing_in else "",
        [Waiting(owner, state.name_of(owner), each.prompt) for owner, each in owners],
        [
            ShownNote(key, each.title, each.text, each.hidden)
            for key, each in state.notes.items()
            if is_guide or not each.hidden
        ],
        [each for each in state.players if each not in state.names],
        own_rules,
    )
