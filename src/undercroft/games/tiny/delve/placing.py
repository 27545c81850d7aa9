"""Makes a dungeon. All of it is placed at the start, so that what a scout finds is true."""

from collections.abc import Sequence

from undercroft.games.tiny import floor
from undercroft.games.tiny.delve.content import Site
from undercroft.games.tiny.state import Delve, Room, Tiny

_SPINE = 7  # The rooms from the gate to the lair. Three more open off them.


def delve_of(state: Tiny) -> Delve:
    assert state.delve is not None
    return state.delve


def site_of(state: Tiny) -> Site:
    return state.content.delve.sites[delve_of(state).site]


def here(state: Tiny) -> Room:
    return state.rooms[delve_of(state).at]


def party_size(state: Tiny) -> int:
    """Losing an adventurer makes nothing easier."""
    return max(1, delve_of(state).size, len(state.party))


def for_party(state: Tiny, by_size: Sequence[int]) -> int:
    size = party_size(state)
    return by_size[min(size, len(by_size)) - 1] * max(size, len(by_size)) // len(by_size)


def place_dungeon(state: Tiny) -> None:
    delve, dice, tables = delve_of(state), state.dice, state.content.delve
    delve.site = dice.any_of([key for key in tables.sites if key != delve.site] or [delve.site], floor.STREAM)
    delve.at, delve.hours, site = floor.GATE, tables.numbers.hours, site_of(state)
    state.title = state.title if state.setup.title else site.name
    floor.dig(
        state, [*range(-1, _SPINE - 1), *dice.shuffled(range(_SPINE - 1), floor.STREAM)[:3]], _SPINE - 1
    )
    gate, *middle = state.rooms.values()
    lair = middle.pop(_SPINE - 2)
    (gate.name, gate.text), gate.done = site.porch, True
    (lair.name, lair.text), lair.holds, lair.what = site.lair, "lair", site.foe
    plan = [*dice.shuffled(tables.on_the_way, floor.STREAM), *dice.shuffled(tables.aside, floor.STREAM)]
    for room, stock in zip(middle, plan, strict=True):
        room.holds, room.prize = stock.holds, stock.prize
    _stock(state, middle)
    state.enemies, state.ground, state.dark = {}, {}, False
    floor.gather(state, gate)


def _stock(state: Tiny, rooms: Sequence[Room]) -> None:
    dice, tables, site = state.dice, state.content.delve, site_of(state)
    for room in rooms:
        room.name = room.what = ""
    for room in rooms:
        names, used = (
            {each.name for each in state.rooms.values()},
            {each.what for each in state.rooms.values()},
        )
        room.name, room.text = dice.any_of(
            [each for each in site.rooms if each[0] not in names] or site.rooms, floor.STREAM
        )
        fitting = {
            "enemies": list(site.denizens),
            "trap": list(tables.traps),
            "obstacle": [key for key, each in tables.obstacles.items() if each.prize == room.prize]
            or list(tables.obstacles),
        }[room.holds]
        room.what = dice.any_of([key for key in fitting if key not in used] or fitting, floor.STREAM)
        room.dark = not dice.below(tables.numbers.dark_one_in, floor.STREAM)


def redraw_secrets(state: Tiny) -> None:
    """The dungeon keeps its shape, and its lair."""
    unknown = [
        room
        for room in state.rooms.values()
        if not (room.seen or room.scouted == "known" or room.holds == "lair")
    ]
    contents = state.dice.shuffled([(room.holds, room.prize) for room in unknown], floor.STREAM)
    for room, (holds, prize) in zip(unknown, contents, strict=True):
        room.holds, room.prize = holds, prize
    _stock(state, unknown)
