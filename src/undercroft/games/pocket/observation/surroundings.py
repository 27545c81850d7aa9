"""The features of the dungeon: the hero's room, the doors and chests that are left, and the map nearby."""

from array import array
from operator import itemgetter

from undercroft.dungeon.plan import Door, Plan
from undercroft.dungeon.squares import EAST, SOUTH, STRIDE, edge, point, square_at
from undercroft.engine.observer import Observer
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.observation.slots import CHESTS, DOORS, MAP_RADIUS, codes, offsets
from undercroft.games.pocket.state import Chest, Pocket, Room

_BARRIER = ("present", "here", "x", "y", "locked", "trapped")
_LAYERS = ("floor", "east", "south", "monsters", "spikes")
_DEPTH = len(_LAYERS)
_FLOOR, _EAST, _SOUTH, _MONSTERS, _SPIKES = range(_DEPTH)
_OPEN, _SHUT = 1, 2  # The way east or south of a square. A wall is 0.
_MARGIN = square_at(MAP_RADIUS, MAP_RADIUS)
_SIDE = 2 * MAP_RADIUS + 1
_WINDOW_LINES = itemgetter(*(slice(y * STRIDE * _DEPTH, (y * STRIDE + _SIDE) * _DEPTH) for y in range(_SIDE)))


class Places:
    def __init__(self, observer: Observer, content: Content) -> None:
        self._room = observer.add_features("room", ("number", "size", "held", "cleared", "boss", "special"))
        self._gifts = observer.add_features("uses_left", content.special_rooms)
        self._doors = observer.add_features("door", (*_BARRIER, "open", "lurkers"), range(DOORS))
        self._chests = observer.add_features("chest", (*_BARRIER, "foreseen"), range(CHESTS))
        self._specials, self._treasures = codes(content.special_rooms), codes(content.treasure)
        self.door_slots: dict[int, int] = {}
        """By the door's number."""
        self.chest_slots: dict[int, int] = {}
        self._here = 0
        self._seen_exits: object = None
        self._seen_rooms: list[Room] = []
        self._seen_chests: list[Chest] = []

    def update(self, state: Pocket) -> bool:
        """Whether the plan has changed."""
        plan, rooms, chests = state.plan, state.rooms, state.chests
        here = plan.owner.get(state.hero.square, -1)
        redrawn = plan.exits is not self._seen_exits
        self._seen_exits = plan.exits
        moved = redrawn or here != self._here
        if moved or rooms != self._seen_rooms:
            self._here, self._seen_rooms = here, rooms.copy()
            self._write_rooms(rooms, plan, here)
            self._write_doors(rooms, plan, here)
        if moved or chests != self._seen_chests:
            self._seen_chests = chests.copy()
            self._write_chests(chests, plan, here)
        return redrawn

    def _write_rooms(self, rooms: list[Room], plan: Plan, here: int) -> None:
        if here < 0:  # The hero is still being made.
            self._room.fill()
        else:
            room = rooms[here]
            held, cleared = room.status == "held", room.status == "cleared"
            special = self._specials.get(room.special, 0)
            self._room.write(room.number, len(plan.rooms[here]), held, cleared, room.boss, special)
        uses = dict.fromkeys(self._specials, 0)
        for room in rooms:
            if room.uses:
                uses[room.special] += room.uses
        self._gifts.write(*uses.values())

    def _write_doors(self, rooms: list[Room], plan: Plan, here: int) -> None:
        owner, row = plan.owner, self._doors.row
        rows: list[bytes] = []
        self.door_slots = slots = {}
        held = {index for index, room in enumerate(rooms) if room.status == "held" and index != here}
        for door in reversed(plan.doors.values() if held else plan.shut):
            near, lurkers = owner.get(door.near), 0
            if door.open:
                behind = owner[door.far] if owner[door.far] in held else near
                if near is None or behind is None or behind not in held:
                    continue
                lurkers = len(rooms[behind].lurkers)
            at_hand = near == here or (door.open and owner[door.far] == here)
            y, x = divmod(door.near, STRIDE)
            slots[door.number] = len(rows)
            rows.append(row(1, at_hand, x, y, door.locked, door.trapped, door.open, lurkers))
            if len(rows) == DOORS:
                break
        self._doors.fill(rows)

    def _write_chests(self, chests: list[Chest], plan: Plan, here: int) -> None:
        rows: list[bytes] = []
        self.chest_slots = slots = {}
        for chest in reversed(chests):
            if not chest.open and len(rows) < CHESTS:
                y, x = divmod(chest.square, STRIDE)
                at_hand, foreseen = plan.owner[chest.square] == here, self._treasures.get(chest.foreseen, 0)
                slots[chest.number] = len(rows)
                rows.append(self._chests.row(1, at_hand, x, y, chest.locked, chest.trapped, foreseen))
        self._chests.fill(rows)


class NearbyMap:
    """Keeps the whole dungeon drawn on a sheet, and cuts out the part round the hero.

    It must be the last to add features, since it holds a view of them that stops them from growing.
    """

    def __init__(self, observer: Observer) -> None:
        nearby = offsets(MAP_RADIUS)
        start = observer.add_features("map", _LAYERS, nearby.values()).start
        self._window = memoryview(observer.values)[start:].cast("f")
        self._window_bytes = memoryview(observer.values)[start:]
        self._cells = {offset: place * _DEPTH for place, offset in enumerate(nearby)}
        self._plan: Plan | None = None
        self._sheet = array("f")
        self._doors: dict[int, Door] = {}
        self._squares = 0
        self._cuts: dict[int, bytes] = {}  # By the square at the centre.
        self._shown: bytes | None = None  # The cut in the window, if nothing lies over it.

    def update(self, state: Pocket) -> None:
        hero, fight = state.hero.square, state.fight
        cut = self._cuts.get(hero) or self._cut_out(hero)
        if cut is not self._shown:
            self._window_bytes[:] = cut
        self._shown = None if fight else cut
        if fight:
            window, cells = self._window, self._cells
            for monster in fight.monsters:
                if (cell := cells.get(monster.square - hero)) is not None:
                    window[cell + _MONSTERS] += 1.0
            for square in fight.traps:
                if square - hero in cells:
                    window[cells[square - hero] + _SPIKES] = 1

    def draw(self, plan: Plan) -> None:
        """Only what is new: a plan never loses a square or a door."""
        if plan is not self._plan:
            self._plan, self._doors, self._squares = plan, {}, 0
            self._sheet = array("f", [0]) * (_DEPTH * STRIDE * (plan.height + _SIDE + 1))
        sheet, owner = self._sheet, plan.owner
        for square in list(owner)[self._squares :]:
            cell, room = (square + _MARGIN) * _DEPTH, owner[square]
            sheet[cell + _FLOOR] = 1
            for step, layer in ((EAST, _EAST), (SOUTH, _SOUTH)):
                if owner.get(square + step) == room:
                    sheet[cell + layer] = _OPEN
                if owner.get(square - step) == room:
                    sheet[cell - step * _DEPTH + layer] = _OPEN
        for key, door in plan.doors.items():
            if self._doors.get(key) is not door and door.near in owner:
                layer = _EAST if abs(door.far - door.near) == EAST else _SOUTH
                sheet[(min(door.near, door.far) + _MARGIN) * _DEPTH + layer] = _OPEN if door.open else _SHUT
        self._doors, self._squares, self._cuts = plan.doors, len(owner), {}

    def _cut_out(self, hero: int) -> bytes:
        # The margin puts the window's top left corner at the hero's own number.
        cut = self._cuts[hero] = b"".join(_WINDOW_LINES(memoryview(self._sheet)[hero * _DEPTH :]))
        return cut


def sketch(state: Pocket) -> list[str]:
    """The hero's room in plain characters, with the marks of the terminal's map."""
    plan = state.plan
    if state.hero.square not in plan.owner:
        return []
    room, fight = plan.rooms[state.here], state.fight
    marks = dict.fromkeys(room, ".")
    marks |= {chest.square: "$" for chest in state.chests if not chest.open}
    if fight:
        marks |= dict.fromkeys(fight.traps, "^") | {each.square: each.letter[0] for each in fight.monsters}
    marks[state.hero.square] = "@"
    drawn: dict[tuple[int, int], str] = {}
    for square in room:
        x, y = point(square)
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                touching = (square_at(x + dx, y), square_at(x, y + dy), square_at(x + dx, y + dy))
                door = None if dx and dy else plan.doors.get(edge(square, touching[-1]))
                wall = " " if all(each in room for each in touching) else "#"
                drawn[2 * x + dx, 2 * y + dy] = _door_mark(door) if door and (dx or dy) else wall
        drawn[2 * x, 2 * y] = marks[square]
    columns, lines = (range(min(axis), max(axis) + 1) for axis in zip(*drawn, strict=True))
    return [" ".join(drawn.get((x, y), " ") for x in columns).rstrip() for y in lines]


def _door_mark(door: Door) -> str:
    return "'" if door.open else "L" if door.locked else "T" if door.trapped else "+"
