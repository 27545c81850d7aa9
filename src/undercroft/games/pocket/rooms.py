"""Stepping into a room that is not explored: the five tables for a new one, or its waiting monsters."""

from msgspec import structs

from undercroft.dungeon.ground import free_ground
from undercroft.dungeon.growth import outer_walls
from undercroft.dungeon.plan import Door, Plan
from undercroft.dungeon.squares import SOUTH, STEP_NAMES, STRIDE, edge, square_at
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.pocket.effects import end_turn
from undercroft.games.pocket.encounter import wake_lurkers
from undercroft.games.pocket.events import RoomEntered
from undercroft.games.pocket.fudge import look_up, settle
from undercroft.games.pocket.layout import claim_behind, is_free, monster_squares
from undercroft.games.pocket.pencil import Pencil
from undercroft.games.pocket.rolls import roll_on
from undercroft.games.pocket.roster import make_monster
from undercroft.games.pocket.specials import horde_size
from undercroft.games.pocket.state import Chest, Monster, Pocket, Room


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
    _generate(table, state, after_boss)
    wake_lurkers(table, state)


def reenter_room(table: Table, state: Pocket) -> None:
    """The hero stands just inside a room that they left unexplored."""
    end_turn(table, state)
    table.tell(RoomEntered(state.room.number, new=False))
    _place_monsters(state, Pencil(table, state), list(state.room.lurkers))
    wake_lurkers(table, state)


def boss_found(state: Pocket) -> bool:
    return any(room.boss for room in state.rooms)


def monster_for_room(state: Pocket, number: int) -> str:
    band = max(1, sum(number >= first for first in state.content.dungeon.bands))
    return state.content.lineup(state.package, state.tier)[band - 1]


def ensure_way_on(table: Table, state: Pocket) -> None:
    """With nothing left to fight and no free door, a secret one is found. The rules assume a way exists."""
    plan = state.plan
    if any(map(is_free, reversed(plan.doors.values()))) or any(room.status == "held" for room in state.rooms):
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


def _generate(table: Table, state: Pocket, after_boss: bool) -> None:
    tables, room = state.content.tables, state.room
    key = (
        state.content.lineup(state.package, state.tier)[3]
        if room.boss
        else monster_for_room(state, room.number)
    )
    kind = state.content.monsters[key]

    def horde(rolled: int) -> str:
        size = horde_size(kind, rolled)
        return (f"{rolled} +{size - rolled} = " if size > rolled else "") + count(size, "monster")

    size = roll_on(table, "Size", tables.size, lambda row: count(row, "square"), "dungeon")
    doors = None if after_boss else roll_on(table, "Doors", tables.doors, _doors_in_words, "dungeon")
    monsters = None if room.boss else roll_on(table, "Monsters", tables.monsters, horde, "dungeon")
    chests = roll_on(table, "Chests", tables.chests, _chests_in_words, "dungeon")
    settle(table, state, [roll for roll in (size, doors, monsters, chests) if roll])
    if chests.row == "special":
        _make_special(table, state)

    pencil = Pencil(table, state)
    doorways = pencil.room_and_doors(size.row, doors.row if doors else 0)
    squares = state.plan.rooms[state.here]
    if len(squares) < size.row:
        table.tell(Note(f"Only {len(squares)} squares fit here.", "minor"))
    if doors and len(doorways) < doors.row:
        table.tell(Note(f"There is space for only {_doors_in_words(len(doorways))}.", "minor"))
    number = horde_size(kind, monsters.row) if monsters else 1
    _place_monsters(state, pencil, [make_monster(state, key, state.here) for _ in range(number)])
    new_chests = _place_chests(state, pencil, chests.row if isinstance(chests.row, int) else 0)
    _roll_locks(
        table, state, [state.plan.doors[edge(near, far)] for near, far, _ in doorways[1:]], new_chests
    )
    if room.boss:
        table.tell(Note(f"{kind.name} is here.", "bad"))


def _make_special(table: Table, state: Pocket) -> None:
    rooms, rows = state.content.special_rooms, state.content.tables.special
    seen = [room.special for room in state.rooms]
    if all(key in seen for key in rows):
        table.tell(Note("You have found every special room already: this one is bare.", "minor"))
        return

    def describe(key: str) -> str:
        return rooms[key].name + (" again, so roll again" if key in seen else "")

    while (key := look_up(table, state, "Special room", rows, describe, "dungeon")) in seen:
        pass
    state.change_room(state.here, special=key, uses=rooms[key].uses)


def _place_monsters(state: Pocket, pencil: Pencil, monsters: list[Monster]) -> None:
    taken = [monster.square for monster in state.fight.monsters] if state.fight else []
    placed: tuple[Monster, ...] = ()
    state.change_room(state.here, lurkers=placed)
    for number, monster in enumerate(monsters, start=1):
        prompt = f"Place {state.kind(monster).name}, {number} of {len(monsters)}."
        square = pencil.square_for("monster", prompt, monster_squares(state, taken))
        taken.append(square)
        placed += (structs.replace(monster, square=square),)
        state.change_room(state.here, lurkers=placed)


def _place_chests(state: Pocket, pencil: Pencil, number: int) -> list[Chest]:
    squares = state.plan.rooms[state.here]
    chests: list[Chest] = []
    for index in range(number):
        # The program keeps them apart only so that each shows on the map.
        clear = [square for square in squares[1:] if all(square != chest.square for chest in chests)]
        allowed = squares if pencil.by_hand or not clear else clear
        square = pencil.square_for("chest", f"Place chest {index + 1} of {number}.", allowed)
        chests.append(Chest(len(state.chests) + 1, square))
        state.chests.append(chests[-1])
    return chests


def _roll_locks(table: Table, state: Pocket, doors: list[Door], chests: list[Chest]) -> None:
    things: list[Door | Chest] = [*doors, *chests]
    rows = state.content.tables.locks
    rolls = [
        roll_on(table, f"{type(thing).__name__} {thing.number}", rows, str, "dungeon") for thing in things
    ]
    settle(table, state, rolls)
    for thing, roll in zip(things, rolls, strict=True):
        if roll.row != "unlocked":
            state.change_barrier(thing, **{roll.row: True})


def _doors_in_words(doors: int) -> str:
    return count(doors, "exit")


def _chests_in_words(row: int | str) -> str:
    return count(row, "chest") if isinstance(row, int) else "a special room"
