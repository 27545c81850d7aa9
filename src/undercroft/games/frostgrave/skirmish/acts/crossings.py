"""Moves that pass something: a door, a chasm, a wall, or the way out."""

from msgspec import structs

from undercroft.dungeon.squares import bearing, point, square_id
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count, percent
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.board import Door
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.acts.base import MOVE, Act, acting, go
from undercroft.games.frostgrave.skirmish.casting import falls_gently
from undercroft.games.frostgrave.skirmish.ground import ground
from undercroft.games.frostgrave.skirmish.harm import remove
from undercroft.games.frostgrave.skirmish.placing import shift
from undercroft.games.frostgrave.skirmish.profile import burden, called, roll_parts
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.traps import let_out, settle
from undercroft.games.frostgrave.skirmish.trials import chance, mood, trial
from undercroft.games.frostgrave.state import Figure, Frostgrave

MOST_HEALTH_FOR_A_JUMP = 3
ENTRY_NAMES = ("The western", "The middle one", "The eastern")


class Crossing(Act, frozen=True):
    """A move to one square, and then past something to another."""

    is_move = True
    reach: Reach
    square: int
    beyond: int
    further: int

    @property
    def cost(self) -> str:
        actions = self.reach.actions_for(self.reach.lengths[self.square] + self.further)
        return count(min(2, actions), "action") if actions else ""

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        if go(table, state, figure, self.reach, self.square, self.further):
            self.cross(table, state, figure)

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        raise NotImplementedError

    def step_beyond(self, table: Table, state: Frostgrave, figure: Figure, words: str) -> None:
        if square := footing(state, figure, self.beyond):
            shift(table, figure, [square], words)


class Open(Crossing, frozen=True):
    door: Door

    @property
    def id(self) -> str:
        return f"open:door-{self.door.number}"

    @property
    def pressing(self) -> bool:
        return False

    def caption(self, state: Frostgrave) -> Caption:
        verb = {"entry": "Enter by door", "opening": "Go on by way"}.get(self.door.kind, "Open door")
        known = state.board.area_at(self.beyond).name if self.beyond in state.board.owner else ""
        entering = self.door.kind == "entry"
        where = (
            ENTRY_NAMES[(self.door.number - 1) % 3]
            if entering
            else bearing(self.reach.start or self.square, self.square)
        )
        slot = Slot(MOVE, "door-open", 2, "" if entering else "o", direct=True)
        return Caption(
            f"{verb} {self.door.number}",
            known or where,
            "" if entering else self.cost,
            group="" if entering else "Open",
            square=point(self.beyond),
            rule="doors",
            slot=slot,
        )

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        state.roller = figure.side
        found = generator.open_up(table, state, self.door, figure.side)
        self.step_beyond(table, state, figure, "goes on" if self.door.kind == "opening" else "goes through")
        let_out(table, state, figure, found, self.square, self.beyond)
        settle(table, state, figure)


class Jump(Crossing, frozen=True):
    @property
    def id(self) -> str:
        return f"jump:{square_id(self.beyond)}"

    @property
    def pressing(self) -> bool:
        return True

    def caption(self, state: Frostgrave) -> Caption:
        odds = chance(roll_parts(state, acting(state), "move"), state.content.numbers.chasm)
        detail = f"{percent(odds)}, and up to {MOST_HEALTH_FOR_A_JUMP} Health may be spent. A fall kills."
        label, slot = (
            f"Jump the chasm: {bearing(self.reach.start or self.square, self.beyond)}",
            Slot(MOVE, "chevrons-up", 3, "j", direct=True),
        )
        return Caption(
            label,
            detail,
            self.cost,
            odds,
            "Jump the chasm",
            detail,
            square=point(self.beyond),
            pin=True,
            badge=f"risk {percent(1 - odds)}",
            rule="chasm",
            slot=slot,
        )

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        parts, target = roll_parts(state, figure, "move"), state.content.numbers.chasm
        if trial(table, state, figure, "jumping the chasm", parts, target, MOST_HEALTH_FOR_A_JUMP):
            self.step_beyond(table, state, figure, "lands on the far side")
            settle(table, state, figure)
        elif falls_gently(table, state, figure):
            if figure.where == "board":
                table.tell(Note(f"{called(figure)} is out of this game, but will be back for the next."))
                remove(table, state, figure, "rescued")
        else:
            table.tell(Note(f"{called(figure)} falls into the chasm.", "bad"))
            figure.health = 0
            remove(table, state, figure, "down")


class Slip(Crossing, frozen=True):
    @property
    def id(self) -> str:
        return f"slip:{square_id(self.beyond)}"

    def caption(self, state: Frostgrave) -> Caption:
        label = f"Through the wall: {bearing(self.reach.start or self.square, self.beyond)}"
        slot = Slot(MOVE, "brick-wall", 4, direct=True)
        return Caption(
            label,
            "",
            self.cost,
            group="Through the wall",
            group_detail="Once, for your initiative roll",
            square=point(self.beyond),
            pin=True,
            badge="wall",
            rule="initiative",
            slot=slot,
        )

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        side = state.sides[figure.side]
        side.wall_pass, side.crossing = (
            False,
            (self.square, self.beyond) if state.phase != "soldier" else None,
        )
        self.step_beyond(table, state, figure, "finds a way through the wall")
        settle(table, state, figure)


class Leave(Crossing, frozen=True):
    door: Door
    laden: bool

    @property
    def id(self) -> str:
        return f"leave:door-{self.door.number}"

    @property
    def pressing(self) -> bool:
        return self.laden

    def caption(self, state: Frostgrave) -> Caption:
        detail = "Secures its treasure" if self.laden else "It cannot come back"
        slot = Slot(MOVE, "log-out", 5, "x", direct=self.laden)
        return Caption(
            f"Leave by door {self.door.number}",
            detail,
            self.cost,
            group="Leave",
            square=point(self.beyond),
            badge="exit",
            rule="treasure",
            slot=slot,
        )

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        if self.door.state != "open":
            state.board = state.board.with_door(
                structs.replace(self.door, state="open", picked_on=state.turn)
            )
        if treasure := burden(state, figure):
            treasure.carrier, treasure.gone, treasure.secured_by = "", True, figure.side
        words = f"carries treasure {treasure.number} out" if treasure else "leaves the dungeon"
        table.tell(Note(f"{called(figure)} {words}.", mood(state, figure, True) if treasure else "plain"))
        remove(table, state, figure, "left")


def footing(state: Frostgrave, figure: Figure, beyond: int) -> int:
    """Where a crossing would leave it: on that square, or just past a friend who stands there; or 0."""
    land, taken = ground(state), crowd.occupants(state)
    if not land.is_floor(beyond) or (beyond in taken and taken[beyond].side != figure.side):
        return 0
    past = sorted(land.links[beyond], key=land.links[beyond].__getitem__)
    free = (each for each in (beyond, *past) if each not in taken and land.owner[each] == land.owner[beyond])
    return next(free, 0)
