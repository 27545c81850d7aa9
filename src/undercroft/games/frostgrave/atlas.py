"""Frostgrave's boards for export."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from undercroft.draw.atlas import Atlas, Chart, KeyEntry, Setting, sentences
from undercroft.dungeon.squares import point
from undercroft.engine.choices import Point
from undercroft.engine.game import Game
from undercroft.engine.table import Table
from undercroft.engine.text import count, counted
from undercroft.engine.views import MapDoor, MapView, Token
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.board import Area, Door
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.finding import Found
from undercroft.games.frostgrave.mapview import board_map
from undercroft.games.frostgrave.state import WILD, Frostgrave, Setup, Side
from undercroft.games.frostgrave.tables import roll_court, roll_encounter, roll_trap

_TITLE = "A Frostgrave dungeon"
_SIZES = (24, 30, 36, 48, 60)
_FEATURES = {"rack": "Weapons rack", "circle": "Magic circle"}


class FrostgraveAtlas(Atlas[Frostgrave]):
    fixed = {"mode": "versus"}

    def roll(self, state: Frostgrave) -> Chart:
        """Every entry door is opened, and then always the oldest door, so that the two sides grow alike."""
        state.sides = [Side(), Side()]
        table = Table(state, {}, lambda _, __, choices: choices[0])
        stocked = _Stock(table, state)
        for door in sorted(state.board.doors, key=lambda door: point(door.far)):
            stocked.open(door, door.side)
        state.board = generator.seal_entries(state.board)
        while state.board.unexplored:
            door = state.board.unexplored[0]
            stocked.open(door, max(0, state.board.area_at(door.near).finder))
        drawn = board_map(state, 0)
        doors = [_shut(state, door) for door in drawn.doors]
        drawn = structs.replace(drawn, doors=doors, tokens=[*drawn.tokens, *stocked.tokens])
        chart = _chart(state, drawn, stocked.creatures, stocked.traps)
        # "Lair 3" is its name in a game's log. With no game, a second number would only confuse.
        key = [
            structs.replace(each, name=each.name.rpartition(" ")[0]) if each.label else each
            for each in chart.key
        ]
        return structs.replace(chart, key=key, telltale=_secret_passages(state, doors))

    def chart(self, game: Game) -> Chart:
        state: Frostgrave = game.state
        drawn, owner = self.seen(game, None), state.board.owner
        creatures = [(owner[each.square], each.kind) for each in state.on_board if each.side == WILD]
        if state.companion:
            creatures += [(band.area, kind) for band in state.companion.bands for kind in band.kinds]
        tokens = list(drawn.tokens)
        for number in state.armed:
            tokens += _trap_token(state.board.areas[number - 1], tokens, "Trap")
        traps = dict.fromkeys(state.armed, "A trap, to be rolled when it is sprung")
        return _chart(state, structs.replace(drawn, tokens=tokens), creatures, traps)

    def seen(self, game: Game, seat: str | None) -> MapView:
        """Both sides see the whole board, and between games the last one."""
        return game.view(seat).map or board_map(game.state, 0)

    def settings(self, content: Content) -> list[Setting]:
        return [Setting("size", "Board", {str(size): f"{size} inches" for size in _SIZES}, str(Setup().size))]


class _Stock:
    """Opens doors, and rolls at once the creatures and traps that play would roll later."""

    def __init__(self, table: Table, state: Frostgrave) -> None:
        self.table, self.state = table, state
        self.tokens: list[Token] = []
        self.creatures: list[tuple[int, str]] = []
        self.traps: dict[int, str] = {}

    def open(self, door: Door, side: int) -> None:
        found = generator.open_up(self.table, self.state, door, side)
        self._populate(found)
        if found.trap and found.area not in self.traps:
            trap = self.state.content.traps[roll_trap(self.table, self.state.content)]
            test = (
                f"Unless the first in passes {trap.stat.capitalize()} {trap.target}"
                if trap.stat
                else "On the first in"
            )
            self.traps[found.area] = f"Trap: {trap.name}. {test}: {trap.text}"
            taken = [*board_map(self.state, 0).tokens, *self.tokens]
            self.tokens += _trap_token(self.state.board.areas[found.area - 1], taken, trap.name)

    def _populate(self, found: Found) -> None:
        content = self.state.content
        for encounter in found.encounters:
            kinds = (roll_court if encounter.kind == "court" else roll_encounter)(self.table, content)
            taken = {point(each.square) for each in self.state.treasures} | {
                each.square for each in self.tokens
            }
            free = [point(square) for square in encounter.squares if point(square) not in taken]
            self.creatures += [(found.area, kind) for kind in kinds]
            self.tokens += [
                Token(
                    "foe",
                    square,
                    content.creatures[kind].name[:1].lower(),
                    content.creatures[kind].name,
                    content.creatures[kind].icon,
                )
                for kind, square in zip(kinds, free, strict=False)
            ]


def _shut(state: Frostgrave, door: MapDoor) -> MapDoor:
    """As it was before it was opened to roll what lies behind."""
    if door.state != "open":
        return door
    return structs.replace(
        door, state="locked" if state.board.door(int(door.label)).kind == "locked" else "closed"
    )


def _secret_passages(state: Frostgrave, doors: Sequence[MapDoor]) -> frozenset[Point]:
    """The links that have a plain door at one end, a secret one at the other, and no more."""
    found: set[Point] = set()
    for area in state.board.areas:
        squares = set(map(point, area.squares))
        ends = [door for door in doors if not squares.isdisjoint((door.near, door.far))]
        if area.kind == "link" and len(ends) == 2 and any(door.secret for door in ends):
            found |= squares
    return frozenset(found)


def _trap_token(area: Area, others: Sequence[Token], name: str) -> list[Token]:
    """A trap is the whole area's. Its sign goes on any clear square."""
    taken = {each.square for each in others} | set(map(point, area.feature_squares))
    clear = [square for square in map(point, area.squares) if square not in taken]
    return [Token("hazard", clear[len(clear) // 3], "^", name, "spikes")] if clear else []


def _chart(
    state: Frostgrave, drawn: MapView, creatures: Sequence[tuple[int, str]], traps: Mapping[int, str]
) -> Chart:
    """Rooms are numbered from the north-west. A passageway gets a number only if something is in it."""
    marked = {door.near for door in drawn.doors if door.state == "locked"}
    marked |= {door.far for door in drawn.doors if door.secret}
    labels: dict[int, str] = {}
    key = []
    for area in sorted(state.board.areas, key=_reading_order):
        here = counted(
            state.content.profile(kind).name for number, kind in creatures if number == area.number
        )
        text = sentences(here, *_contents(state, area), traps.get(area.number, ""))
        if text or area.kind not in ("passage", "link") or not marked.isdisjoint(map(point, area.squares)):
            labels[area.number] = str(len(labels) + 1)
            key.append(KeyEntry(labels[area.number], area.name, text))
    rooms = [
        structs.replace(room, label=labels.get(area.number, ""))
        for room, area in zip(drawn.rooms, state.board.areas, strict=True)
    ]
    bestiary = [_profile(state.content, kind) for kind in sorted({kind for _, kind in creatures})]
    return Chart(
        _TITLE, structs.replace(drawn, rooms=rooms), [*key, *bestiary], f"{state.board.size} inches square"
    )


def _reading_order(area: Area) -> tuple[int, int]:
    x, y = (sum(axis) // len(area.squares) for axis in zip(*map(point, area.squares), strict=True))
    return (y - 1) // 9, x


def _contents(state: Frostgrave, area: Area) -> Iterator[str]:
    if area.feature:
        numbers = state.content.numbers
        tests = {
            "mould": f" (Move {numbers.mould}, or be Wounded)",
            "chasm": f" (Move {numbers.chasm} to jump)",
        }
        yield _FEATURES.get(area.feature, area.feature.capitalize()) + (
            " (used up)" if area.spent else tests.get(area.feature, "")
        )
    lying = [
        each for each in state.treasures if each.square in area.squares and not (each.gone or each.carrier)
    ]
    if lying:
        fakes = sum(bool(each.faked_by) for each in lying)
        yield count(len(lying), "treasure token") + f" ({fakes} of Fool's Gold)" * bool(fakes)


def _profile(content: Content, kind: str) -> KeyEntry:
    profile = content.profile(kind)
    stats = profile.stats
    numbers = (
        f"M{stats.move} F{stats.fight:+} S{stats.shoot:+} A{stats.armour} W{stats.will:+} H{stats.health}"
    )
    extras = [content.item_name(key).lower() for key in profile.gear]
    extras += [each.replace("-", " ") for each in profile.traits]
    extras += [f"x{profile.multiplier} damage"] * (profile.multiplier > 1)
    extras += [f"{profile.bounty} gold bounty"] * bool(profile.bounty)
    return KeyEntry("", profile.name + " (ours)" * profile.house, ", ".join((numbers, *extras)))


ATLAS = FrostgraveAtlas()
