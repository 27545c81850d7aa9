"""The two pictures of where everyone stands: a map, and one figure's ranges."""

from textwrap import wrap

from msgspec import Struct, structs

from undercroft.dungeon.mapview import warren_doors, warren_rooms
from undercroft.dungeon.squares import point
from undercroft.dungeon.warren import inward
from undercroft.engine.views import MapRoom, MapView, Token
from undercroft.games.tiny import floor, measure, panels, sheet
from undercroft.games.tiny.state import Enemy, Figure, Hero, Room, Tiny

_SKETCH_WIDTH = 78


class Blip(Struct, frozen=True):
    id: str
    name: str
    icon: str
    foe: bool
    health: tuple[int, int]
    note: str = ""


class Ranges(Struct, frozen=True):
    """`bands` are Close, Near and Far."""

    viewer: Blip
    bands: list[list[Blip]]

    def in_words(self) -> list[str]:
        listed = (", ".join(each.name for each in band) or "nobody" for band in self.bands)
        return [f"{name}: {names}" for name, names in zip(measure.BANDS, listed, strict=True)]


def icon_of(figure: Figure) -> str:
    return figure.kind.icon if isinstance(figure, Enemy) else figure.icon if isinstance(figure, Hero) else ""


def present(state: Tiny) -> list[Figure]:
    return [*(hero for hero in state.party if not hero.fled), *state.foes]


def ranges_of(state: Tiny, viewer: Figure) -> Ranges:
    def blip(figure: Figure) -> Blip:
        moves = measure.gap(viewer.at, figure.at)
        note = "down" if figure.down else f"{moves} moves" * (moves > measure.FAR)
        return Blip(
            figure.id,
            figure.name,
            icon_of(figure),
            isinstance(figure, Enemy),
            (figure.hp, sheet.max_hp(state, figure)),
            note,
        )

    others = [each for each in present(state) if each is not viewer]
    return Ranges(
        blip(viewer),
        [
            [blip(each) for each in others if measure.band(state, viewer.at, each.at) == band]
            for band in range(3)
        ],
    )


def sketch(state: Tiny, viewer: Figure) -> list[str]:
    """A fight for a terminal, where sheets would crowd out the menu: a line a figure, or a line a range."""

    def brief(figure: Figure) -> str:
        notes = [each.label.lower() for each in panels.states_of(figure)]
        return f"{figure.name} {figure.hp}/{sheet.max_hp(state, figure)}" + f" ({', '.join(notes)})" * bool(
            notes
        )

    figures = sorted(present(state), key=lambda each: each is not viewer)
    if state.on_grid or not (state.fight or state.guided):
        return [f"{_mark(state, each)} {brief(each)}" for each in figures]
    lines = [f"From {brief(viewer)}:"]
    for band, name in enumerate(measure.BANDS):
        there = [brief(each) for each in figures[1:] if measure.band(state, viewer.at, each.at) == band]
        unbroken = " · ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in there) or "-"
        lines += wrap(unbroken, _SKETCH_WIDTH, initial_indent=f" {name:<6}", subsequent_indent=" " * 7)
    return [each.replace("\N{NO-BREAK SPACE}", " ") for each in lines]


def _mark(state: Tiny, figure: Figure) -> str:
    return (figure.mark or "?") if isinstance(figure, Enemy) else str(list(state.heroes).index(figure.id) + 1)


def dungeon_map(state: Tiny, viewer: Figure | None, sees_all: bool) -> MapView:
    seen = [room for room in state.rooms.values() if room.seen]
    current = (
        state.rooms[state.delve.at] if state.delve else floor.room_at(state, viewer.at) if viewer else None
    )
    current = current if current and current.seen else state.rooms[floor.GATE]
    rooms = warren_rooms(seen, current)
    fogged = [room for room in state.rooms.values() if sees_all and not room.seen]
    rooms += [MapRoom("", [point(each) for each in room.squares], "unexplored", room.name) for room in fogged]
    if state.guided:  # By the numbers in the Game Master's forms.
        rooms = [structs.replace(each, label=each.name.rpartition(" ")[2]) for each in rooms]
    ways = [
        (room, room.seen and state.rooms[room.parent].seen)
        for room in state.rooms.values()
        if room.parent and (sees_all or room.seen or state.rooms[room.parent].seen)
    ]
    figures = present(state) + [
        each for each in state.enemies.values() if sees_all and each.hidden and each.up
    ]
    places = {each.id: each.at for each in figures} if state.on_grid else _posed(figures, current)
    tokens = [token for room in seen for token in _feature(state, room)]
    tokens += [
        Token("treasure", point(each.at), "$", each.held.item.name, "dropped")
        for each in state.ground.values()
        if state.on_grid and floor.is_open_ground(state, each.at)
    ]
    tokens += [_token(state, each, places[each.id], viewer) for each in figures]
    focus = point(places[viewer.id] if viewer and viewer.id in places else current.squares[0])
    interest = [point(places[each.id]) for each in figures if each.fighting] + [
        point(each) for each in current.squares
    ]
    if sees_all and not state.fight:
        interest += [
            point(square)
            for room in state.rooms.values()
            if room.threshold in current.squares
            for square in room.squares
        ]
    doors = warren_doors(state.rooms[floor.GATE], ways)
    return MapView(
        floor.WIDTH,
        floor.HEIGHT,
        focus,
        rooms,
        doors,
        tokens,
        interest=interest if state.fight or sees_all else (),
    )


def _posed(figures: list[Figure], room: Room) -> dict[str, int]:
    """Off the grid, squares only picture the room."""
    free = inward(room)[:-1]
    return {
        each.id: free.pop(0 if isinstance(each, Hero) else -1) if len(free) > 1 else free[0]
        for each in figures
    }


def _token(state: Tiny, figure: Figure, square: int, viewer: Figure | None) -> Token:
    is_foe = isinstance(figure, Enemy)
    in_hand = figure is viewer and (figure.to_act or figure.id == state.chosen)
    return Token(
        "foe" if is_foe else "hero",
        point(square),
        _mark(state, figure),
        figure.name,
        icon_of(figure),
        (figure.hp, sheet.max_hp(state, figure)),
        turn="acting" if in_hand else "done" if figure.turn == "done" and not is_foe else "",
    )


def _feature(state: Tiny, room: Room) -> list[Token]:
    square, tables = point(inward(room)[-1]), state.content.delve
    if room.holds == "trap":
        return [Token("hazard", square, "^", tables.traps[room.what].name, "spikes")] * (
            room.done or not state.pending
        )
    if room.holds == "obstacle" and not room.done:
        obstacle = tables.obstacles[room.what]
        return [
            Token(
                "treasure" if obstacle.prize else "feature",
                square,
                "$" if obstacle.prize else "?",
                obstacle.name,
                obstacle.icon,
            )
        ]
    return []
