"""Long ways made in one order: a figure towards something far off, or the whole warband on a quiet turn."""

from typing import Literal

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.acts.base import MOVE, WARBAND, Act, acting
from undercroft.games.frostgrave.skirmish.acts.loot import PickUp, loot, why_no_pick_up
from undercroft.games.frostgrave.skirmish.acts.moves import Leave, Move, Open, moves
from undercroft.games.frostgrave.skirmish.ground import FAR, INCH, ground, in_inches
from undercroft.games.frostgrave.skirmish.phases import ready
from undercroft.games.frostgrave.skirmish.profile import burden, called, is_caster
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.waking import finish, wake
from undercroft.games.frostgrave.state import Figure, Frostgrave

Aim = Literal["follow", "explore", "withdraw"]
EXIT = "the exit"
ELBOW_ROOM = 2 * INCH
_ORDERS = {
    "follow": ("Follow", "after the leader", "users", "f"),
    "explore": ("Explore", "to doors and treasure", "compass", ""),
    "withdraw": ("Withdraw", "out by an exit", "log-out", ""),
}


class Toward(Act, frozen=True):
    is_move = True
    name: str
    goals: tuple[int, ...]
    shown_at: int

    @property
    def id(self) -> str:
        return f"toward:{self.name.replace(' ', '-')}"

    def caption(self, state: Frostgrave) -> Caption:
        length = ground(state).field[(acting(state).square,)]
        detail = f"{in_inches(min(length.get(goal, FAR) for goal in self.goals))} away"
        slot = Slot(MOVE, "signpost", 6, "h", direct=True)
        return Caption(
            f"Head for {self.name}",
            detail,
            group="Head for",
            group_detail="Something further off",
            square=point(self.shown_at),
            rule="movement",
            slot=slot,
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        start = figure.square
        march(table, state, figure, self.goals)
        figure.stride = 0
        if figure.square == start:
            table.tell(Note(f"{called(figure)} can get no nearer to {self.name} in safety.", "minor"))
            finish(table, state, figure)


class Order(Act, frozen=True):
    """For each soldier yet to act who is in no danger. It stops at the first sign of an enemy."""

    aim: Aim

    @property
    def id(self) -> str:
        return f"order:{self.aim}"

    def caption(self, state: Frostgrave) -> Caption:
        label, detail, icon, key = _ORDERS[self.aim]
        slot = Slot(WARBAND, icon, 2 + list(_ORDERS).index(self.aim), key)
        return Caption(label, f"{len(at_ease(state))} go {detail}", rule="orders", slot=slot)

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        seen = state.creatures_seen
        for _ in state.figures[:]:
            if state.creatures_seen != seen or not (soldiers := at_ease(state)):
                break
            soldier = soldiers[0]
            state.now.selected = soldier.mark
            wake(table, state, soldier)
            soldier.begun = True
            if not soldier.done:
                self._obey(table, state, soldier)
            if not soldier.done and crowd.enemies_in_sight(state, soldier):
                break
            finish(table, state, soldier)

    def _obey(self, table: Table, state: Frostgrave, soldier: Figure) -> None:
        board = state.board
        if self.aim == "withdraw" or burden(state, soldier):
            if soldier.where == "board":
                march(table, state, soldier, tuple(door.far for door in board.exits), leaves=True)
            return
        leader = next(
            (each for each in crowd.friends(state, soldier) if each.done and not burden(state, each)), None
        )
        if self.aim == "follow" and leader:
            march(table, state, soldier, (leader.square,), ELBOW_ROOM)
            return
        prizes = () if why_no_pick_up(state, soldier) else _loose_treasure(state, soldier.side)
        doors = tuple(
            door.near for door in board.unexplored if door.state != "locked" and door.near in board.owner
        )
        lifts = [act for act in loot(state, soldier, Reach(state, soldier)) if isinstance(act, PickUp)]
        if lift := next((act for act in lifts if state.treasures[act.number - 1].square in prizes), None):
            lift.perform(table, state, soldier)
        else:
            march(table, state, soldier, prizes + doors, opens=True)


def march(
    table: Table,
    state: Frostgrave,
    figure: Figure,
    goals: tuple[int, ...],
    near_enough: int = 0,
    opens: bool = False,
    leaves: bool = False,
) -> None:
    """As far as it safely can. It opens known doors on the way, but never jumps, dashes or starts a fight."""
    while figure.where in ("board", "waiting") and not figure.done:
        lengths, reach = ground(state).field[goals], Reach(state, figure)
        options = moves(state, figure, reach)
        for act in options:
            explores = (
                isinstance(act, Open)
                and act.beyond not in state.board.owner
                and (act.square in goals or not reach.start)
            )
            if (opens and explores) or (leaves and isinstance(act, Leave)):
                return act.perform(table, state, figure)
        steps: list[tuple[int, Act]] = [
            (act.square, act) for act in options if isinstance(act, Move) and not act.reach.bold
        ]
        steps += [(act.beyond, act) for act in options if isinstance(act, Open)]
        left = [
            (max(near_enough, lengths.get(square, FAR)), at)
            for at, (square, _) in enumerate(steps)
            if not crowd.opponents(state, figure, square)
        ]
        if not left or min(left)[0] >= max(near_enough, lengths.get(reach.start, FAR)):
            break
        act = steps[min(left)[1]][1]
        act.perform(table, state, figure)
        if isinstance(act, Move):
            break
    return None


def at_ease(state: Frostgrave) -> list[Figure]:
    return [
        each
        for each in ready(state)
        if not each.begun and not is_caster(each) and not crowd.enemies_in_sight(state, each)
    ]


def orders(state: Frostgrave, figure: Figure) -> list[Act]:
    quiet = state.phase == "soldier" and not figure.begun and at_ease(state)
    return [Order("follow"), Order("explore"), Order("withdraw")] if quiet else []


def journeys(state: Frostgrave, figure: Figure, reach: Reach, nearer: list[Act]) -> list[Act]:
    """To what none of the `nearer` acts already deals with."""
    if not reach.start or not reach.ends:
        return []
    board, walkable = state.board, ground(state).field[(reach.start,)]
    dealt_with = {act.id.partition(":")[2] for act in nearer if not isinstance(act, Move)}
    found = [
        Toward(f"door {door.number}", (door.near,), door.far)
        for door in board.unexplored
        if f"door-{door.number}" not in dealt_with
    ]
    found += [
        Toward(f"treasure {each.number}", (each.square,), each.square)
        for each in state.treasures
        if not (each.gone or each.carrier or each.square in reach.lengths)
    ]
    exits = [door for door in board.exits if door.far in walkable]
    if exits and not any(isinstance(act, Leave) for act in nearer):
        nearest = min(exits, key=lambda door: walkable[door.far])
        found.append(Toward(EXIT, (nearest.far,), nearest.near))
    found = [act for act in found if walkable.get(act.goals[0])]
    found.sort(key=lambda act: walkable[act.goals[0]])
    return list(found)


def _loose_treasure(state: Frostgrave, side: int) -> tuple[int, ...]:
    return tuple(
        each.square for each in state.treasures if not (each.gone or each.carrier or side in each.faked_by)
    )
