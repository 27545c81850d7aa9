"""Makes an adventure. Everything is placed now, so that what the Guide later says of it is true."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from undercroft.dungeon.warren import grow_warren
from undercroft.engine.text import capital
from undercroft.games.quest.solo.content import Holds
from undercroft.games.quest.solo.state import HOME, SITE, Adventure, Room
from undercroft.games.quest.solo.telling import hero_of, tale, villain_of
from undercroft.games.quest.state import Land, Place, Quest, Route
from undercroft.games.quest.things import FoeKind

T = TypeVar("T")
WIDTH, HEIGHT = 21, 14
_SPINE = 6  # The rooms from the entrance to the lair. Three more open off them.
_PLACED: tuple[Holds, ...] = ("hazard", "chest", "stranger", "shrine")
_BEARINGS = ((3, -1), (2, -2), (-3, -1), (-2, 2), (3, 1), (-2, -2))


def below(state: Quest, number: int) -> int:
    return state.dice.below(number, "adventure")


def any_of(state: Quest, things: Sequence[T]) -> T:
    return state.dice.any_of(things, "adventure")


def shuffled(state: Quest, things: Sequence[T]) -> list[T]:
    return state.dice.shuffled(things, "adventure")


def denizens(state: Quest, habitat: str) -> list[str]:
    """The foes of that place that a lone hero can face; failing those, the weakest of all."""
    foes, most, hardest = state.content.foes, pack_hp(state), state.content.solo.numbers.hardest_hit
    fair = [
        key
        for key, kind in foes.items()
        if habitat in kind.habitat and _toughness(state, kind) < most and 0 < kind.damage <= hardest
    ]
    return fair or [min(foes, key=lambda key: foes[key].hp)]


def pack_hp(state: Quest) -> int:
    numbers = state.content.solo.numbers
    return numbers.pack_hp + numbers.pack_growth * (hero_of(state).level - 1)


def pack_size(state: Quest, kind: str) -> int:
    most = state.content.solo.numbers.most_foes
    return max(1, min(most, pack_hp(state) // _toughness(state, state.content.foes[kind])))


def _toughness(state: Quest, kind: FoeKind) -> int:
    return kind.hp + state.content.solo.numbers.armor_hp * kind.armor


def minions(state: Quest) -> list[str]:
    """The site's lesser foes, from whom the villain's guards and any latecomers to a fight are drawn."""
    found = sorted(
        denizens(state, villain_of(state).site), key=lambda key: _toughness(state, state.content.foes[key])
    )
    most = state.content.solo.numbers.minion_hp
    return [key for key in found if _toughness(state, state.content.foes[key]) <= most] or found[:1]


def place_adventure(state: Quest) -> None:
    """The hero, the companion and the town carry over from the last one."""
    tables, last, home = state.content.solo, tale(state), state.land.places[HOME]
    villain = any_of(state, [key for key in tables.villains if key != last.villain] or [last.villain])
    wild, site = any_of(state, list(tables.wilds)), tables.sites[tables.villains[villain].site]
    state.adventure = Adventure(
        last.number + 1,
        "town",
        last.hero,
        last.friend,
        villain,
        wild,
        any_of(state, tables.wilds[wild].names),
        any_of(state, tables.patrons),
        any_of(state, site.history),
        any_of(state, denizens(state, wild)),
        deeds=last.deeds,
    )
    there = Place(any_of(state, site.names), *any_of(state, _BEARINGS))
    route = Route((HOME, SITE), tables.numbers.days, False)
    state.land = Land({HOME: home, SITE: there}, {f"{HOME}/{SITE}": route}, HOME, day=state.land.day)
    state.title = state.title if state.setup.title else capital(there.name)
    place_rooms(state)


def place_rooms(state: Quest) -> None:
    """Two fights bar the way to the lair. The villain's bane is down a side way, and never unguarded."""
    site = state.content.solo.sites[villain_of(state).site]
    parents = [*range(-1, _SPINE - 1), *shuffled(state, range(_SPINE - 1))[:3]]
    mixed = shuffled(state, _PLACED)
    guard: Holds = "foes"
    on_the_way, aside = shuffled(state, [guard, guard, *mixed[:2]]), shuffled(state, [guard, *mixed[2:]])
    holds: list[Holds] = ["nothing", *on_the_way, "lair", *aside]
    sizes = [18 if each == "lair" else 10 + below(state, 5) for each in holds]
    chambers = grow_warren(parents, sizes, WIDTH, HEIGHT, partial(below, state))
    looks, rooms = shuffled(state, site.rooms), {}
    for at, (chamber, each) in enumerate(zip(chambers, holds, strict=True)):
        name, text = site.porch if not at else site.lair if each == "lair" else looks.pop()
        parent = f"r{parents[at]}" if at else ""
        room = rooms[f"r{at}"] = Room(name, text, chamber.squares, chamber.threshold, parent, each)
        room.cue, room.bane = any_of(state, state.content.solo.cues[each]), at >= _SPINE and each == guard
        stock(state, room)
    tale(state).rooms = rooms


def stock(state: Quest, room: Room) -> None:
    tables = state.content.solo
    room.cache = room.holds != "lair" and not below(state, tables.numbers.cache_one_in)
    if room.holds == "foes":
        room.what = any_of(state, denizens(state, villain_of(state).site))
        room.number = pack_size(state, room.what)
    elif room.holds == "lair":
        room.what, room.number = any_of(state, minions(state)), max(tables.numbers.first_guards, room.number)
    elif room.holds == "hazard":
        room.what = any_of(state, [key for key, each in tables.hazards.items() if not each.outdoors])
    elif room.holds == "chest":
        room.trapped = bool(below(state, tables.numbers.safe_chest_one_in))
    elif room.holds != "nothing":
        room.what = any_of(state, list(tables.shrines if room.holds == "shrine" else tables.strangers))


def redraw_secrets(state: Quest) -> None:
    """Until something is known of it, the whole dungeon. After that its shape and its cues stand."""
    story = tale(state)
    if story.phase == "making":
        return
    if "prowler" not in story.known:
        story.prowler = any_of(state, denizens(state, story.wild))
    if "history" not in story.known:
        story.history = any_of(state, state.content.solo.sites[villain_of(state).site].history)
    if not any(room.visited or key in story.known for key, room in story.rooms.items()):
        guards = story.rooms[story.lair].number
        place_rooms(state)
        story.rooms[story.lair].number = guards
    for key, room in story.rooms.items():
        if not room.visited and key not in story.known:
            stock(state, room)
