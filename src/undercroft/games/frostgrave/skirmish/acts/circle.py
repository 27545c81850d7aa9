"""The two uses of a magic circle that drain it."""

from collections.abc import Sequence

from msgspec import structs

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.acts.base import MAGIC, Act, take_action
from undercroft.games.frostgrave.skirmish.profile import called
from undercroft.games.frostgrave.skirmish.traps import settle
from undercroft.games.frostgrave.state import Figure, Frostgrave


class Bank(Act, frozen=True):
    spell: str

    @property
    def id(self) -> str:
        return f"store:{self.spell}"

    def caption(self, state: Frostgrave) -> Caption:
        detail, slot = "To cast later as a 20. It drains the circle.", Slot(MAGIC, "battery-charging", 90)
        return Caption(
            f"Store a spell: {state.content.spells[self.spell].name}",
            detail,
            group="Store a spell",
            group_detail=detail,
            rule="magic-circle",
            slot=slot,
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        _drain(state, figure)
        state.sides[figure.side].banked = self.spell
        table.tell(
            Note(f"{called(figure)} drains the circle, and stores {state.content.spells[self.spell].name}.")
        )


class Resurrect(Act, frozen=True):
    target: str

    @property
    def id(self) -> str:
        return f"resurrect:{self.target.lower()}"

    def caption(self, state: Frostgrave) -> Caption:
        detail, slot = "At full Health. It drains the circle.", Slot(MAGIC, "heart-pulse", 91)
        return Caption(
            f"Resurrect {called(state.figure(self.target))}",
            detail,
            group="Resurrect",
            group_detail=detail,
            rule="magic-circle",
            slot=slot,
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        circle, risen = state.board.area_at(figure.square).feature_squares, state.figure(self.target)
        _drain(state, figure)
        taken = crowd.occupants(state)
        square = next(
            crowd.free_squares_from(state, next((each for each in circle if each not in taken), circle[0]))
        )
        risen.square, risen.where, risen.health, risen.conditions = square, "board", risen.base.health, {}
        table.tell(Note(f"{called(figure)} drains the circle, and {called(risen)} lives again.", "good"))
        settle(table, state, risen)


def circle_acts(state: Frostgrave, caster: Figure, spells: Sequence[str]) -> list[Act]:
    """For a caster who stands in one, and could cast."""
    may_store = caster.kind == "wizard" and not state.sides[caster.side].banked
    acts: list[Act] = [Bank(key) for key in spells if may_store]
    fallen = [
        each
        for each in state.figures
        if each.side == caster.side and each.where == "down" and each.member >= 0
    ]
    has_room = fallen and any(crowd.free_squares_from(state, caster.square))
    return acts + [Resurrect(each.mark) for each in fallen if has_room]


def _drain(state: Frostgrave, figure: Figure) -> None:
    take_action(figure)
    figure.conditions.pop("invisibility", None)
    state.board = state.board.with_area(structs.replace(state.board.area_at(figure.square), spent=True))
