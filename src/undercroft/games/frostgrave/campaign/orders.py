"""The choices of a muster. Each holds the warband that it would leave, since a muster is never searched."""

from msgspec import Struct, structs

from undercroft.engine.choices import Blocked, Caption, Choice, Field, Slot
from undercroft.games.frostgrave.campaign.roster import LONGEST_NAME, with_member
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.state import Frostgrave
from undercroft.games.frostgrave.warband import Warband

MARCH = Slot("March", "footprints")
START = Slot("Start from", "flag")
LEVELS = Slot("Levels", "star")
SOLDIERS = Slot("Soldiers", "users")
SPELLS = Slot("Spells", "sparkles")
GEAR = Slot("Gear", "sword")
NAMES = Slot("Names", "pencil")
SECTIONS = [slot.section for slot in (MARCH, START, LEVELS, SOLDIERS, SPELLS, GEAR, NAMES)]


class Order(Choice, frozen=True):
    key: str
    shown: Caption
    after: Warband
    news: str = ""

    @property
    def id(self) -> str:
        return self.key

    def caption(self, state: Frostgrave) -> Caption:
        return self.shown

    def result(self) -> tuple[Warband, str]:
        """The warband, and what to tell its player."""
        return self.after, self.news


class Rename(Order, frozen=True):
    fields = (Field("name", "New name", required=False, most=LONGEST_NAME),)
    place: int | None = None  # The member's, or None for the warband itself.
    name: str = ""

    def result(self) -> tuple[Warband, str]:
        warband = self.after
        if not self.name:
            return warband, ""
        if self.place is None:
            return structs.replace(warband, name=self.name), f"The warband is now {self.name}."
        member = warband.members[self.place]
        renamed = with_member(warband, self.place, structs.replace(member, name=self.name))
        return renamed, f"{member.name} is now {self.name}."


Line = Order | Blocked


class Camp(Struct, frozen=True):
    """What a muster's choices depend on."""

    content: Content
    warband: Warband
    side: int
    new: bool  # Before the first game anything can be changed, and all gold comes back.

    def too_dear(self, price: int) -> str:
        gold = self.warband.gold
        return f"it costs {price} gc, and you have {gold}" if price > gold else ""


def unless(reason: str, order: Order) -> Line:
    shown = order.shown
    return Blocked(order.key, shown.label, reason, shown.cost, shown.slot) if reason else order
