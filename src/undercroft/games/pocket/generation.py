"""The five tables, which make a new room and fill it."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import structs

from undercroft.dungeon.plan import Door
from undercroft.dungeon.squares import edge
from undercroft.engine.dice import derive
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.fudge import look_up, settle, settled
from undercroft.games.pocket.layout import monster_squares
from undercroft.games.pocket.monsters import make_monster
from undercroft.games.pocket.pencil import Pencil
from undercroft.games.pocket.rolls import roll_on
from undercroft.games.pocket.specials import horde_size
from undercroft.games.pocket.state import Chest, Monster, Pocket

_Table = tuple[Sequence[Any], Callable[[Any], str], str, Callable[[Any], int] | None]
"""What `roll_on` takes: the rows, how to say one, the stream, and how good a row is for the hero."""


def monster_for_room(state: Pocket, number: int) -> str:
    return state.content.recall(_monster_for, state.package, state.tier, number)


def _monster_for(content: Content, package: str, tier: int, number: int) -> str:
    band = max(1, sum(number >= first for first in content.dungeon.bands))
    return content.lineup(package, tier)[band - 1]


def generate_room(table: Table, state: Pocket, after_boss: bool) -> None:
    """The hero stands on the room's first square.

    A player who draws must finish each part before the next is rolled. The program takes no advantage
    from knowing more, so for it the tables are rolled together, and can be fudged together.
    """
    content, room, pencil = state.content, state.room, Pencil(table, state)
    key = content.lineup(state.package, state.tier)[3] if room.boss else monster_for_room(state, room.number)
    tables = content.recall(_tables, key, room.boss, after_boss)
    in_order = pencil.by_hand
    rolled = {} if in_order else {what: roll_on(table, what, *rest) for what, rest in tables.items()}
    settle(table, state, list(rolled.values()), can_wait=state.fight is None)

    def result(what: str) -> Any:
        return (settled(table, state, roll_on(table, what, *tables[what])) if in_order else rolled[what]).row

    size = result("Size")
    pencil.begin_shape(size)
    doors = _finish_walls(table, state, pencil, size, 0 if after_boss else result("Doors"))
    if in_order:
        _roll_locks(table, state, doors[1:])
    number = 1 if room.boss else horde_size(content.monsters[key], result("Monsters"))
    if number:
        place_monsters(state, pencil, [make_monster(state, key, state.here)] * number)
    if (chests := result("Chests")) == "special":
        _make_special(table, state)
    placed = _place_chests(state, pencil, chests) if chests and chests != "special" else []
    _roll_locks(table, state, placed if in_order else [*doors[1:], *placed])
    if table.listening:
        table.tell(Note(_story(state, content.monsters[key].name, number), "story"))


def _story(state: Pocket, monster: str, number: int) -> str:
    """Picked by where the room lies, so that it takes nothing from the dice."""
    look, pick = state.content.look, derive(state.hero.square, str(state.room.number + state.tier))
    sights = look.boss if state.room.boss else look.occupied if number else look.empty
    one, _, many = sights[pick // 97 % len(sights)].partition("|")
    sight = (
        (many if number > 1 and many else one).replace("{monster}", monster).replace("{number}", str(number))
    )
    return f"{look.doorways[pick % len(look.doorways)]} {sight}"


def _tables(content: Content, monster: str, boss: bool, after_boss: bool) -> dict[str, _Table]:
    """Those that a room rolls on, in order."""

    def horde(rolled: int) -> str:
        size = horde_size(content.monsters[monster], rolled)
        return (f"{rolled} +{size - rolled} = " if size > rolled else "") + count(size, "monster")

    tables = content.tables
    return {
        "Size": (tables.size, lambda row: count(row, "square"), "dungeon", None),
        **({} if after_boss else {"Doors": (tables.doors, _doors_in_words, "dungeon", None)}),
        **({} if boss else {"Monsters": (tables.monsters, horde, "dungeon", lambda row: -row)}),
        "Chests": (tables.chests, _chests_in_words, "dungeon", lambda row: 99 if row == "special" else row),
    }


def _finish_walls(table: Table, state: Pocket, pencil: Pencil, size: int, doors: int) -> list[Door]:
    doorways = pencil.room_and_doors(size, doors)
    if (squares := len(state.plan.rooms[state.here])) < size:
        table.tell(Note(f"Only {squares} squares fit here.", "minor"))
    if len(doorways) < doors:
        table.tell(Note(f"There is space for only {_doors_in_words(len(doorways))}.", "minor"))
    return [state.plan.doors[edge(near, far)] for near, far, _ in doorways]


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


def place_monsters(state: Pocket, pencil: Pencil, monsters: list[Monster]) -> None:
    taken = [monster.square for monster in state.fight.monsters] if state.fight else []
    here = state.here
    placed: tuple[Monster, ...] = ()
    for monster in monsters:
        prompt = ""
        if pencil.by_hand:  # The player sees those placed so far.
            state.change_room(here, lurkers=placed)
            prompt = f"Place {state.kind(monster).name}, {len(placed) + 1} of {len(monsters)}."
        square = pencil.square_for("monster", prompt, monster_squares(state, taken))
        taken.append(square)
        placed += (structs.replace(monster, square=square),)
    state.change_room(here, lurkers=placed)


def _place_chests(state: Pocket, pencil: Pencil, number: int) -> list[Chest]:
    squares = state.plan.rooms[state.here]
    chests: list[Chest] = []
    clear = list(squares[1:])  # The program keeps them apart only so that each shows on the map.
    for index in range(number):
        allowed = squares if pencil.by_hand or not clear else clear
        square = pencil.square_for("chest", f"Place chest {index + 1} of {number}.", allowed)
        if square in clear:
            clear.remove(square)
        chests.append(Chest(len(state.chests) + 1, square))
        state.chests.append(chests[-1])
    return chests


def _roll_locks(table: Table, state: Pocket, things: Sequence[Door | Chest]) -> None:
    if not things:
        return
    rows = state.content.tables.locks
    rolls = [
        roll_on(table, f"{type(thing).__name__} {thing.number}", rows, str, "dungeon", "unlocked".__eq__)
        for thing in things
    ]
    settle(table, state, rolls)
    for thing, roll in zip(things, rolls, strict=True):
        if roll.row != "unlocked":
            state.change_barrier(thing, **{roll.row: True})


def _doors_in_words(doors: int) -> str:
    return count(doors, "exit")


def _chests_in_words(row: int | str) -> str:
    return count(row, "chest") if isinstance(row, int) else "a special room"
