"""Free travel through explored rooms, the doors and chests within its reach, and finishing a room."""

from collections.abc import Sequence

from undercroft.dungeon.paths import route
from undercroft.dungeon.plan import Door
from undercroft.dungeon.squares import STEP_NAMES, point
from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.pocket.events import HeroMoved
from undercroft.games.pocket.harm import AMULET, hurt_hero, restore_ap
from undercroft.games.pocket.inventory import uses_left
from undercroft.games.pocket.state import Chest, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tallies import credit_room

Barrier = Door | Chest


def open_rooms(state: Pocket) -> Sequence[int]:
    """The rooms that the hero can walk to. One that is still held blocks the way."""
    here = state.plan.owner[state.hero.square]
    if len(state.rooms) == state.explored + (state.rooms[here].status == "cleared"):
        return range(len(state.rooms))
    return state.derived(_rooms_within_reach, (here, state.explored, state.plan.exits))


def _rooms_within_reach(state: Pocket) -> list[int]:
    owner, passages, reached = state.plan.owner, state.plan.passages, [state.here]
    for room in reached:
        for _, _, square in passages[room]:
            beyond = owner[square]
            if beyond not in reached and state.rooms[beyond].status != "held":
                reached.append(beyond)
    return reached


def rooms_at_hand(state: Pocket) -> Sequence[int]:
    """Those whose contents are within reach. Until a room is finished, that is only itself."""
    here = state.here
    return (here,) if state.rooms[here].status == "cleared" else open_rooms(state)


def closed_doors(state: Pocket) -> list[Door]:
    """Those within free travel, newest first."""
    plan, rooms = state.plan, open_rooms(state)
    if len(rooms) == len(plan.rooms):
        return plan.shut[::-1]
    return [door for door in reversed(plan.shut) if plan.owner[door.near] in rooms]


def closed_chests(state: Pocket) -> list[Chest]:
    """Those within reach, newest first."""
    if state.fight:
        return []
    chests: list[Chest] = []
    rooms: Sequence[int] = ()
    for chest in reversed(state.chests):
        if not chest.open:
            rooms = rooms or rooms_at_hand(state)
            if state.plan.owner[chest.square] in rooms:
                chests.append(chest)
    return chests


def barriers_at_hand(state: Pocket) -> list[Barrier]:
    """What an ability can work on. In a fight, that is a door of the hero's own square."""
    if state.fight:
        return list(state.plan.shut_doors.get(state.hero.square, ()))
    return [*closed_chests(state), *(() if state.room.status == "cleared" else closed_doors(state))]


def barrier_square(barrier: Barrier) -> int:
    return barrier.near if isinstance(barrier, Door) else barrier.square


def barrier_id(barrier: Barrier) -> str:
    return f"{type(barrier).__name__.lower()}-{barrier.number}"


def barrier_name(state: Pocket, barrier: Barrier) -> str:
    room = state.plan.owner[barrier_square(barrier)]
    where = [] if room == state.here else [f"room {state.rooms[room].number}"]
    if isinstance(barrier, Door):
        where.append(STEP_NAMES[barrier.far - barrier.near])
    return barrier_id(barrier).replace("-", " ") + (f" ({', '.join(where)})" if where else "")


def walk_to(table: Table, state: Pocket, square: int) -> None:
    """Free travel. It costs nothing, but leaving a room finishes it."""
    hero, plan = state.hero, state.plan
    room = plan.owner[square]
    if room == state.here:
        return
    finish_room(table, state)
    if table.listening:
        way = route(hero.square, plan.exits, (), lambda reached: reached == square)
        table.tell(HeroMoved(tuple(map(point, (hero.square, *way))), f"to room {state.rooms[room].number}"))
    hero.square = square


def finish_room(table: Table, state: Pocket) -> None:
    """The end of a turn: AP come back, and the room is tallied."""
    room = state.room
    if room.status == "cleared":
        restore_ap(table, state, stats(state).refill, f"Room {room.number} explored")
        state.change_room(state.here, status="explored")
        state.last_explored = state.here
        credit_room(table, state)


def trap_warning(state: Pocket, barrier: Barrier) -> str:
    if not barrier.trapped:
        return ""
    return (
        "trapped: it would kill you" if _fatal(state) else f"trapped: {state.content.dungeon.trap_damage} HP"
    )


def dares(table: Table, state: Pocket, barrier: Barrier) -> bool:
    """A trap that would kill is opened only on a second word from the player."""
    if not (barrier.trapped and _fatal(state)):
        return True
    question = Menu(
        "fatal-trap",
        f"The trap on {barrier_name(state, barrier)} will kill you.",
        lambda dare: Caption("Open it, and die" if dare else "Leave it shut", rule="locks"),
    )
    return table.pick({"leave": False, "open-anyway": True}, question)


def spring_trap(table: Table, state: Pocket, barrier: Barrier) -> None:
    if barrier.trapped:
        state.change_barrier(barrier, trapped=False)
        table.tell(Note("The trap springs.", "minor"))
        hurt_hero(table, state, (), (("trap", state.content.dungeon.trap_damage),), "a trap")


def _fatal(state: Pocket) -> bool:
    return state.content.dungeon.trap_damage >= state.hero.hp + uses_left(state, AMULET)
