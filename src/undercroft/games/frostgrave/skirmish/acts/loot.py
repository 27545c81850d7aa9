"""Treasure, and the list of all that a figure could pick up or use."""

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import Note, Rolled
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish import crowd, harm, profile
from undercroft.games.frostgrave.skirmish.acts.base import (
    ACTION,
    Act,
    Errand,
    beside,
    spot_among,
    take_action,
)
from undercroft.games.frostgrave.skirmish.acts.finds import Drink, Rummage, TakeItem, TakeTorch, finds
from undercroft.games.frostgrave.skirmish.placing import send_wanderers
from undercroft.games.frostgrave.skirmish.profile import called
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.traps import spring
from undercroft.games.frostgrave.skirmish.trials import d20
from undercroft.games.frostgrave.state import Figure, Frostgrave

__all__ = ["Drink", "Drop", "PickUp", "Rummage", "TakeItem", "TakeTorch", "loot", "why_no_pick_up"]


class PickUp(Errand, frozen=True):
    number: int

    @property
    def id(self) -> str:
        return f"pick-up:{self.number}"

    def caption(self, state: Frostgrave) -> Caption:
        square, slot = state.treasures[self.number - 1].square, Slot(ACTION, "gem", 4, "g", direct=True)
        return Caption(
            f"Pick up treasure {self.number}",
            f"Halves Move; {state.content.numbers.carrier_fight:+} Fight",
            self.cost,
            group="Pick up",
            square=point(square),
            badge="take",
            rule="treasure",
            slot=slot,
        )

    def on_the_spot(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        treasure, setup = state.treasures[self.number - 1], state.setup
        figure.conditions.pop("invisibility", None)
        table.reveal()
        if treasure.faked_by:
            treasure.gone = True
            return table.tell(
                Note(f"Treasure {self.number} crumbles as {called(figure)} touches it: Fool's Gold!", "bad")
            )
        first, treasure.touched, treasure.carrier = not treasure.touched, True, figure.mark
        table.tell(Note(f"{called(figure)} picks up treasure {self.number}."))
        if first and (setup.pickup_encounters or setup.trapped_treasure):
            face = d20(table, state, figure.side, "Lifting the treasure")
            trapped = face == 1 and setup.trapped_treasure
            heard = face >= state.content.numbers.pickup_encounter and setup.pickup_encounters
            table.tell(
                Rolled(
                    "Lifting the treasure",
                    20,
                    face,
                    face,
                    "a trap" if trapped else "an encounter" if heard else "all is quiet",
                )
            )
            if trapped:
                spring(table, state, figure)
            elif heard:
                send_wanderers(table, state, figure)
        return None


class Drop(Act, frozen=True):
    verb = "drop"

    @property
    def pressing(self) -> bool:
        return False

    def caption(self, state: Frostgrave) -> Caption:
        return Caption("Drop the treasure", rule="treasure", slot=Slot(ACTION, "arrow-down-to-line", 20))

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        take_action(figure)
        harm.drop_treasure(table, state, figure)


def why_no_pick_up(state: Frostgrave, figure: Figure) -> str:
    if not profile.has_hands(state, figure):
        return "an animal cannot carry treasure"
    if "cement-spray" in figure.conditions:
        return "its hands are cemented"
    return "it can carry only one" if profile.burden(state, figure) else ""


def loot(state: Frostgrave, figure: Figure, reach: Reach) -> list[Act]:
    if not profile.can_act(state, figure) or not profile.has_hands(state, figure):
        return []
    acts: list[Act] = []
    for treasure in () if why_no_pick_up(state, figure) else state.treasures:
        loose = (
            not treasure.gone and not treasure.carrier and not crowd.opponents(state, figure, treasure.square)
        )
        if loose and (square := spot_among(state, figure, reach, beside(state, treasure.square))):
            acts.append(PickUp(reach, square, treasure.number))
    acts += [Drop()] * bool(profile.burden(state, figure) and "cement-spray" not in figure.conditions)
    return acts + finds(state, figure, reach)
