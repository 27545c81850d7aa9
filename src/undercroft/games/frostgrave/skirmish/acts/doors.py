"""Locks, and the search for secret doors."""

from typing import Literal

from msgspec import structs

from undercroft.dungeon.squares import STEP_NAMES, bearing, point, square_id
from undercroft.engine.choices import Caption, Menu, Slot
from undercroft.engine.events import Modifier, Note
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.board import Door
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.acts.base import (
    ACTION,
    Act,
    Errand,
    acting,
    spot_among,
    take_action,
)
from undercroft.games.frostgrave.skirmish.profile import (
    called,
    can_act,
    has,
    has_hands,
    is_caster,
    roll_parts,
    stat,
)
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.traps import let_out
from undercroft.games.frostgrave.skirmish.trials import ANY_AMOUNT, chance, trial
from undercroft.games.frostgrave.state import SEATS, WILD, Figure, Frostgrave

Way = Literal["pick", "break", "lock"]
_WAYS = {
    "pick": ("Pick the lock", "picking the lock", "key-round"),
    "break": ("Break it down", "breaking the door", "hammer"),
    "lock": ("Lock it again", "locking the door", "lock"),
}


def lock_parts(state: Frostgrave, figure: Figure) -> list[Modifier]:
    bonus = state.content.profile(figure.kind).trap_bonus
    return roll_parts(state, figure, "will") + [("Trap Bonus", bonus)] * bool(bonus)


def search_parts(state: Frostgrave, figure: Figure) -> list[Modifier]:
    return lock_parts(state, figure) + [("Fight", stat(state, figure, "fight"))] * has(
        state, figure, "searcher"
    )


class WorkLock(Errand, frozen=True):
    way: Way
    door: Door

    @property
    def id(self) -> str:
        return f"{self.way}:door-{self.door.number}"

    @property
    def pressing(self) -> bool:
        return self.way != "lock"

    def test(self, state: Frostgrave, figure: Figure) -> tuple[list[Modifier], int]:
        if self.way == "break":
            return roll_parts(state, figure, "fight"), state.content.numbers.break_door
        return lock_parts(state, figure), state.content.numbers.pick_lock

    def caption(self, state: Frostgrave) -> Caption:
        (group, _, icon), odds = _WAYS[self.way], chance(*self.test(state, acting(state)))
        beyond = self.door.far if self.square == self.door.near else self.door.near
        slot = Slot(ACTION, icon, 10 + list(_WAYS).index(self.way), direct=self.way != "lock")
        return Caption(
            f"{group}: door {self.door.number}",
            percent(odds),
            self.cost,
            odds,
            group,
            square=point(beyond),
            badge=percent(odds),
            rule="locked-doors",
            slot=slot,
        )

    def on_the_spot(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        most_health = ANY_AMOUNT if is_caster(figure) and self.way != "break" else 0
        if not trial(table, state, figure, _WAYS[self.way][1], *self.test(state, figure), most_health):
            return
        if self.way == "lock":
            state.board = state.board.with_door(structs.replace(self.door, state="locked"))
            return
        door = structs.replace(self.door, broken=self.way == "break", picked_on=state.turn)
        state.board = state.board.with_door(door)
        found = generator.open_up(table, state, door, figure.side)
        let_out(table, state, figure, found, self.square, door.near + door.far - self.square)


class Search(Act, frozen=True):
    verb = "search"

    @property
    def pressing(self) -> bool:
        return False

    def caption(self, state: Frostgrave) -> Caption:
        odds = chance(search_parts(state, acting(state)), state.content.numbers.secret_door)
        return Caption(
            "Seek a secret door",
            percent(odds),
            odds=odds,
            rule="secret-doors",
            slot=Slot(ACTION, "scan-search", 15),
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        take_action(figure)
        target, most_health = state.content.numbers.secret_door, ANY_AMOUNT * is_caster(figure)
        if not trial(
            table, state, figure, "seeking a secret door", search_parts(state, figure), target, most_health
        ):
            return
        if hidden := _hidden_door(state, figure):
            state.board = state.board.with_door(structs.replace(hidden, state="closed"))
        else:
            places = generator.secret_door_places(state.board, state.board.owner[figure.square])

            def describe(place: tuple[int, int]) -> Caption:
                label = f"In the {STEP_NAMES[place[1] - place[0]]} wall"
                return Caption(label, bearing(figure.square, place[0]), square=point(place[1]), pin=True)

            options = {
                f"wall:{square_id(near)}:{STEP_NAMES[far - near]}": (near, far) for near, far in places
            }
            place = table.pick(
                options, Menu("secret-door", "Where is the door?", describe, figure, SEATS[figure.side])
            )
            state.board, hidden = generator.add_secret_door(state.board, *place)
        table.tell(Note(f"{called(figure)} finds a secret door: door {hidden.number}.", "good"))


def why_no_search(state: Frostgrave, figure: Figure) -> str:
    board = state.board
    if figure.where != "board" or not has_hands(state, figure):
        return "this figure cannot search"
    area = board.owner[figure.square]
    if crowd.opponents(state, figure) or any(
        each.side == WILD and board.owner[each.square] == area for each in state.on_board
    ):
        return "there are enemies here"
    if _hidden_door(state, figure):
        return ""
    if any(board.owner.get(door.near) == area for door in board.unexplored):
        return "there is still another way on from here"
    return "" if generator.secret_door_places(board, area) else "there is no dead space behind these walls"


def door_work(state: Frostgrave, figure: Figure, reach: Reach) -> list[Act]:
    if not can_act(state, figure):
        return []
    acts: list[Act] = []
    for door in state.board.doors:
        if (
            door.kind != "locked"
            or door.broken
            or not (square := spot_among(state, figure, reach, (door.near, door.far)))
        ):
            continue
        ways: list[Way] = ["pick", "break"] if door.state == "locked" else []
        ways += ["lock"] if door.state == "open" and state.turn > door.picked_on else []
        work = [
            WorkLock(reach, square, way, door) for way in ways if way == "break" or has_hands(state, figure)
        ]
        acts += sorted(work, key=lambda act: -chance(*act.test(state, figure)))
    return acts + [Search()] * (not why_no_search(state, figure))


def _hidden_door(state: Frostgrave, figure: Figure) -> Door | None:
    owner = state.board.owner
    return next(
        (
            door
            for door in state.board.doors
            if door.state == "hidden" and owner.get(door.far) == owner[figure.square]
        ),
        None,
    )
