"""Pocket Dungeon's maps for export."""

from collections.abc import Iterator

from msgspec import structs

from undercroft.draw.atlas import Atlas, Chart, KeyEntry, Setting, sentences
from undercroft.dungeon.mapview import map_door
from undercroft.dungeon.plan import Door
from undercroft.dungeon.squares import SOUTH, square_at
from undercroft.engine.errors import BadSetup
from undercroft.engine.game import Game
from undercroft.engine.table import Table
from undercroft.engine.text import capital, counted, listing
from undercroft.engine.views import MapView
from undercroft.games.pocket import view
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.generation import generate_room
from undercroft.games.pocket.layout import is_free
from undercroft.games.pocket.monsters import make_monster
from undercroft.games.pocket.rooms import boss_found, ensure_way_on
from undercroft.games.pocket.specials import damage_of, special_in_words
from undercroft.games.pocket.state import Monster, Pocket, Room, Setup
from undercroft.games.pocket.threat import att_in_words


class PocketAtlas(Atlas[Pocket]):
    fixed = {"layout": "auto", "guided": False}

    def roll(self, state: Pocket) -> Chart:
        """Room by room up to the boss's. The doors that were never opened are then walled up."""
        state.phase, state.hero.fudge, state.hero.pack = "dungeon", 0, ()
        table, plan = Table(state, {}, lambda _, __, choices: choices[0]), state.plan
        entry = square_at((plan.width + 1) // 2, plan.height)
        plan.add_door(entry + SOUTH, entry)
        while not boss_found(state):
            _roll_room(table, state, _next_door(table, state))
        drawn = _drawn(state)
        doors = [drawn.doors[0], *map(map_door, _inner_doors(state))]
        # The rooms are so small that a token for every monster would hide the map. The key lists them.
        lair = drawn.rooms[-1].squares
        tokens = [
            structs.replace(each, health=None)
            for each in drawn.tokens
            if each.kind != "hero" and (each.kind != "foe" or each.square in lair)
        ]
        return _chart(state, "Pocket Dungeon", structs.replace(drawn, doors=doors, tokens=tokens))

    def chart(self, game: Game) -> Chart:
        state: Pocket = game.state
        if not state.rooms:
            raise BadSetup("The hero has not gone in yet: play on, or map a new dungeon instead.")
        return _chart(state, f"The dungeon of {state.hero.name}", _drawn(state))

    def seen(self, game: Game, seat: str | None) -> MapView:
        return _drawn(game.state)

    def settings(self, content: Content) -> list[Setting]:
        packages = {key: each.name for key, each in content.packages.items()}
        return [Setting("monsters", "Monsters", packages, Setup().monsters)]


def _next_door(table: Table, state: Pocket) -> Door:
    """The newest free door, behind which ground is kept for the way on; or as often a side way."""
    if not state.plan.shut:
        ensure_way_on(table, state)
    *sides, onward = sorted(state.plan.shut, key=lambda door: (is_free(door), door.number))
    is_last = len(state.rooms) + 1 == state.content.dungeon.boss_room
    if not sides or is_last or table.draw(2, "ways"):
        return onward
    return max(sides, key=lambda door: door.number)


def _inner_doors(state: Pocket) -> Iterator[Door]:
    """Shut again. With the free exits walled up, a lock before the boss would strand most heroes."""
    plan = state.plan
    _, *inner = (door for door in plan.doors.values() if door.open)
    towards_boss = {len(state.rooms) - 1}
    for door in sorted(inner, key=lambda door: -plan.owner[door.far]):
        if plan.owner[door.far] in towards_boss:
            towards_boss.add(plan.owner[door.near])
    for door in inner:
        yield structs.replace(
            door, open=False, locked=door.locked and plan.owner[door.far] not in towards_boss
        )


def _roll_room(table: Table, state: Pocket, door: Door) -> None:
    number = len(state.rooms) + 1
    state.plan.change_door(door, open=True, claim=())
    state.plan.add_room((door.far,))
    state.rooms.append(Room(number, "explored", boss=number == state.content.dungeon.boss_room))
    state.hero.square, state.explored = door.far, number - 1
    generate_room(table, state, after_boss=False)


def _drawn(state: Pocket) -> MapView:
    """The player's own map, which in camp is that of the dungeon just left."""
    inside = state.copy()
    inside.phase = "dungeon"
    drawn = view.scene(inside).map
    assert drawn is not None
    way_in, *doors = drawn.doors
    tokens = [each for each in drawn.tokens if each.icon != "claim"]
    return structs.replace(drawn, doors=[structs.replace(way_in, state="arch"), *doors], tokens=tokens)


def _chart(state: Pocket, title: str, drawn: MapView) -> Chart:
    """A room that was fled shares its number with the next, so a letter tells them apart."""
    numbers = [room.number for room in state.rooms]
    labels = [
        f"{number}{chr(ord('a') + numbers[:index].count(number) % 26) * (numbers.count(number) > 1)}"
        for index, number in enumerate(numbers)
    ]
    rooms = [structs.replace(room, label=label) for room, label in zip(drawn.rooms, labels, strict=True)]
    key = [*(_entry(state, index, label) for index, label in enumerate(labels)), *_bestiary(state)]
    remark = f"{state.content.packages[state.package].name}, tier {state.tier}"
    return Chart(title, structs.replace(drawn, rooms=rooms), key, remark)


def _monsters(state: Pocket) -> list[Monster]:
    return [
        *(each for room in state.rooms for each in room.lurkers),
        *(state.fight.monsters if state.fight else ()),
    ]


def _entry(state: Pocket, index: int, label: str) -> KeyEntry:
    room, owner = state.rooms[index], state.plan.owner
    special = state.content.special_rooms.get(room.special)
    chests = [
        "locked chest" if each.locked else "trapped chest" if each.trapped else "chest"
        for each in state.chests
        if owner[each.square] == index and not each.open
    ]
    text = sentences(
        counted(state.kind(each).name for each in _monsters(state) if owner[each.square] == index),
        capital(counted(chests)),
        capital(special.brief) + f", {room.uses} times" * (room.uses > 1) if special and room.uses else "",
    )
    return KeyEntry(
        label, ", ".join(filter(None, ("The boss" * room.boss, special.name if special else ""))), text
    )


def _bestiary(state: Pocket) -> Iterator[KeyEntry]:
    """Made afresh, since a slime that has split is smaller than its kind."""
    keys = list(dict.fromkeys(each.kind for each in _monsters(state)))
    for key in keys:  # It grows, by all that can be summoned.
        monster, kind = make_monster(state, key, 0), state.content.monsters[key]
        called = (each for rule in kind.specials for each in rule.monsters)
        keys += [each for each in dict.fromkeys(called) if each not in keys]
        attacks = [f"{att_in_words(each)} D{damage_of(monster, each.damage)}" for each in kind.attacks]
        numbers = f"Def{monster.defense} HP{monster.max_hp} R{kind.range} M{kind.move} {listing(attacks)}"
        specials = (
            capital(special_in_words(state.content, rule, monster.extra_damage)) for rule in kind.specials
        )
        yield KeyEntry("", kind.name, sentences(numbers, *specials))


ATLAS = PocketAtlas()
