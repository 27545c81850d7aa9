"""Before a game: building a warband, or seeing to one that has fought."""

from undercroft.engine.choices import Blocked, Caption, Choice, Question
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.frostgrave.campaign.equipping import vault_orders, weapon_orders
from undercroft.games.frostgrave.campaign.hiring import dismissals, hirings, renamings
from undercroft.games.frostgrave.campaign.orders import MARCH, Camp, Line, Order
from undercroft.games.frostgrave.campaign.roster import levels_to_spend, soldiers
from undercroft.games.frostgrave.campaign.wizardry import fresh_starts, level_orders, spell_swaps
from undercroft.games.frostgrave.state import SEATS, Frostgrave, warband_of


class Muster(Question, frozen=True):
    side: int

    @property
    def has_default(self) -> bool:
        # Marching cannot be taken back without a rewind, so a stray Enter must not do it.
        return False

    def seat(self, choice: Choice) -> str:
        return SEATS[self.side]

    def prompt(self, state: Frostgrave) -> str:
        camp = camp_of(state, self.side)
        levels = levels_to_spend(camp.content, camp.warband)
        room = camp.content.campaign.most_soldiers - len(soldiers(camp.warband))
        means = f"You have {camp.warband.gold} gc" + f", {count(levels, 'level')} to spend" * bool(levels)
        if room:
            return f"{means} and room for {count(room, 'soldier')}."
        return f"{means} and a full roster: dismiss to hire."

    def blocked(self, state: Frostgrave) -> list[Blocked]:
        return [line for line in _lines(camp_of(state, self.side)) if isinstance(line, Blocked)]


def muster_step(table: Table, state: Frostgrave) -> None:
    number, side = next((number, side) for number, side in enumerate(state.sides) if not side.mustered)
    order = table.ask(open_orders(camp_of(state, number)), Muster(number))
    side.warband, news = order.result()
    side.mustered = order.id == "march"
    if news:
        table.tell(Note(news, seats=None if side.mustered else (SEATS[number],)))


def camp_of(state: Frostgrave, side: int) -> Camp:
    return Camp(state.content, warband_of(state, side), side, new=state.game == 1)


def open_orders(camp: Camp) -> list[Order]:
    """No order leads to an illegal warband, so marching is always open, and first."""
    return [line for line in _lines(camp) if isinstance(line, Order)]


def _lines(camp: Camp) -> list[Line]:
    warband = camp.warband
    figures = count(sum(not member.absent for member in warband.members), "figure")
    shown = Caption("March", f"with {figures}", rule="warband", slot=MARCH)
    parts = (
        (fresh_starts, hirings, dismissals, weapon_orders, renamings, spell_swaps)
        if camp.new
        else (level_orders, hirings, dismissals, vault_orders, weapon_orders, renamings)
    )
    march = Order("march", shown, warband, f"{warband.name}: ready, with {figures}.")
    return [march, *(line for part in parts for line in part(camp))]
