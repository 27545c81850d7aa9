"""What the role-playing games' sheets share: whose characters to print, and the foes in front of them."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from undercroft.draw.sheets.blocks import Block, Columns
from undercroft.draw.sheets.sheet import Order
from undercroft.draw.sheets.tables import section
from undercroft.draw.sheets.words import entry
from undercroft.engine.views import Panel
from undercroft.roleplay.state import GUIDE


class Seated(Protocol):
    seat: str


H = TypeVar("H", bound=Seated)


def heroes_to_print(order: Order, everyone: Iterable[H], living: Sequence[H]) -> list[H]:
    """A player's own; or the party, whose sheets are no secret. Failing the living, the last who fell."""
    all_of_them = order.state.solo or order.seat in (GUIDE, None)

    def wanted(heroes: Iterable[H]) -> list[H]:
        return [hero for hero in heroes if all_of_them or hero.seat == order.seat]

    return wanted(living) or wanted(everyone)[-1:]


def foes_in_sight(order: Order) -> Block | None:
    """Read from the seat's view, so that a hidden foe stays hidden."""
    if order.game is None:
        return None
    view = order.game.view(order.seat)
    foes = [entry(panel.title, _numbers(panel)) for panel in view.panels if panel.tone == "bad"]
    return section("Foes", Columns(foes, gap=1.5), hint=view.status) if foes else None


def _numbers(panel: Panel) -> str:
    parts = [panel.subtitle, *(f"{meter.value}/{meter.most} {meter.label}" for meter in panel.meters)]
    parts += [" ".join(filter(None, (fact.label, str(fact.value), fact.note))) for fact in panel.facts]
    return " · ".join(filter(None, parts))
