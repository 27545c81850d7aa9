"""Stepping into a room that is not explored, and making sure that there is always one to step into."""

from undercroft.dungeon.ground import free_ground
from undercroft.dungeon.growth import outer_walls
from undercroft.dungeon.plan import Door, Plan
from undercroft.dungeon.squares import SOUTH, STEP_NAMES, STRIDE, square_at
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.pocket.effects import end_turn
from undercroft.games.pocket.encounter import wake_lurkers
from undercroft.games.pocket.events import RoomEntered
from undercroft.games.pocket.generation import generate_room, place_monsters
from undercroft.games.pocket.layout import claim_behind, is_free
from undercroft.games.pocket.pencil import Pencil
from undercroft.games.pocket.state import Pocket, Room


def enter_dungeon(table: Table, state: Pocket) -> None:
    """A fresh sheet, entered by the square at the bottom centre."""
    rules = state.content.dungeon
    state.plan, state.rooms, state.chests = Plan(rules.width, rules.height), [], []
    state.explored = state.kills = state.kills_credited = 0
    state.last_explored = None
    state.phase = "dungeon"
    entry = square_at((rules.width + 1) // 2, rules.height)
    enter_new_room(table, state, state.plan.add_door(entry + SOUTH, entry))


def enter_new_room(table: Table, state: Pocket, door: Door) -> None:
    end_turn(table, state)
    after_boss = boss_found(state)
    boss = not after_boss and state.explored + 1 >= state.content.dungeon.boss_room
    state.plan.change_door(door, open=True, claim=())
    state.plan.add_room((door.far,))
    state.rooms.append(Room(state.explored + 1, boss=boss))
    state.hero.square = door.far
    table.tell(RoomEntered(state.room.number, new=True))
    generate_room(table, state, after_boss)
    wake_lurkers(table, state)


def reenter_room(table: Table, state: Pocket) -> None:
    """The hero stands just inside a room that they left unexplored."""
    end_turn(table, state)
    room = state.room
    table.tell(RoomEntered(room.number, new=False))
    place_monsters(state, Pencil(table, state), list(room.lurkers))
    wake_lurkers(table, state)


def boss_found(state: Pocket) -> bool:
    return any(room.boss for room in state.rooms)


def ensure_way_on(table: Table, state: Pocket) -> None:
    """With nothing left to fight and no free door, a secret one is found. The rules assume a way exists."""
    plan = state.plan
    for door in reversed(plan.doors.values()):
        if is_free(door):
            return
    if any(room.status == "held" for room in state.rooms):
        return
    while plan.width < STRIDE - 1:
        ground = free_ground(plan)
        for index in reversed(range(len(plan.rooms))):
            for near, far in outer_walls(ground, plan.rooms[index]):
                if claim := claim_behind(state, ground, near, far):
                    plan.add_door(near, far, claim, secret=True)
                    wall = f"{STEP_NAMES[far - near]} wall of room {state.rooms[index].number}"
                    table.tell(
                        Note(f"No free door is left, but you find a secret one in the {wall}.", "good")
                    )
                    return
        if not any(square % STRIDE == plan.width for square in plan.owner):
            break
        plan.width += 1
    # Every wall is taken up by the claims of barred doors, so the newest of those gives way.
    barred = next(door for door in reversed(plan.doors.values()) if not door.open)
    plan.change_door(barred, locked=False, trapped=False, secret=True)
    table.tell(Note(f"No free door is left, but you find the hidden catch of door {barred.number}.", "good"))
