"""The map's grid, with the dungeon so far in signs that a pencil can copy."""

from collections import Counter
from collections.abc import Iterator

from reportlab.pdfgen.canvas import Canvas

from undercroft.draw.pdf import LIGHT_ON_INK, Painter
from undercroft.draw.shapes import SQUARE, Disc, Label, Paint, Path, Shape, centre, rectangle
from undercroft.draw.sheets import Block
from undercroft.dungeon.plan import Door, Plan
from undercroft.dungeon.squares import EAST, NORTH, SOUTH, WEST, point, square_at
from undercroft.games.pocket.printed.wording import room_name, row_name
from undercroft.games.pocket.state import Pocket

LEGEND = (
    "Key: @ you · A a monster · m one that waits · 3x a stack · $ chest · L locked · T trapped · "
    "S secret · 7! special room · (7) room not yet explored · a gap in a wall is an open door."
)
_EDGE = 60
"""For the names of the rows and columns."""
_TALLEST = 0.66
"""Of its width, so that a tall homebrew grid leaves room for the rest."""
_LARGEST_SQUARE = 17.8
"""In points. So the grid gives way on a crowded sheet, down to the 5 mm of graph paper."""
_PALETTE: dict[Paint, str] = LIGHT_ON_INK | {"floor": "#F2F2F2"}
"""Just enough grey to tell a room from the rock that others enclose."""
_WALLS = {NORTH: (0, 0, 1, 0), SOUTH: (0, 1, 1, 1), WEST: (0, 0, 0, 1), EAST: (1, 0, 1, 1)}


class Grid(Block):
    def __init__(self, width: int, height: int, state: Pocket | None) -> None:
        """With no game, it has only the entrance."""
        super().__init__()
        start = SQUARE - _EDGE
        self._box = start, start, width * SQUARE + _EDGE + 25, height * SQUARE + _EDGE + 25
        floor, drawn = ([_floor(state.plan)], _dungeon(state)) if state else ([], _entrance(width, height))
        self._shapes = [*floor, *_ruling(width, height), *drawn]

    def _scale(self, width: float) -> float:
        return min(width / self._box[2], width * _TALLEST / self._box[3], _LARGEST_SQUARE / SQUARE)

    def measure(self, width: float) -> float:
        return self._box[3] * self._scale(width)

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        scale = self._scale(width)
        Painter(canvas, {}, _PALETTE).paint(
            self._shapes, self._box, left + (width - self._box[2] * scale) / 2, top, scale
        )


def _line(x: float, y: float, to_x: float, to_y: float) -> str:
    return f"M{x * SQUARE:g} {y * SQUARE:g}L{to_x * SQUARE:g} {to_y * SQUARE:g}"


def _ruling(width: int, height: int) -> Iterator[Shape]:
    lines = [_line(x, 1, x, height + 1) for x in range(2, width + 1)]
    lines += [_line(1, y, width + 1, y) for y in range(2, height + 1)]
    yield Path("".join(lines), stroke="grid", width=2)
    yield Path(rectangle(SQUARE, SQUARE, width * SQUARE, height * SQUARE), stroke="hatch", width=3)
    beside = SQUARE - _EDGE / 2
    yield from (Label(centre((x, 0))[0], beside, str(x), 30, "quiet", "italic") for x in range(1, width + 1))
    yield from (
        Label(beside, centre((0, y))[1], row_name(y), 30, "quiet", "italic") for y in range(1, height + 1)
    )


def _entrance(width: int, height: int) -> Iterator[Shape]:
    x = (width + 1) // 2
    yield Path(_line(x, height + 1, x + 1, height + 1), stroke="ink", width=8)
    yield from _door(Door(0, square_at(x, height + 1), square_at(x, height)))


def _floor(plan: Plan) -> Shape:
    corners = map(point, sorted(plan.owner))
    return Path("".join(rectangle(x * SQUARE, y * SQUARE, SQUARE, SQUARE) for x, y in corners), "floor")


def _walls(plan: Plan) -> str:
    lines = []
    for square, room in plan.owner.items():
        x, y = point(square)
        for step, (left, top, right, bottom) in _WALLS.items():
            if plan.owner.get(square + step) != room:
                lines.append(_line(x + left, y + top, x + right, y + bottom))
    return "".join(sorted(set(lines)))


def _door(door: Door) -> Iterator[Shape]:
    (near_x, near_y), (far_x, far_y) = centre(point(door.near)), centre(point(door.far))
    x, y, level = (near_x + far_x) / 2, (near_y + far_y) / 2, near_x == far_x
    wide, tall = (52, 20) if level else (20, 52)
    # The way in cannot be used again, so it is drawn shut.
    is_open = door.open and door.number > 0
    leaf = rectangle(x - wide / 2, y - tall / 2, wide, tall)
    yield Path(leaf, "floor") if is_open else Path(leaf, "lit", "ink", 4)
    if not is_open and (sign := "L" * door.locked + "T" * door.trapped + "S" * door.secret):
        yield Label(x + (far_x - x) * 0.62, y + (far_y - y) * 0.62, sign, 36)


def _dungeon(state: Pocket) -> Iterator[Shape]:
    yield Path(_walls(state.plan), stroke="ink", width=8)
    for door in state.plan.doors.values():
        yield from _door(door)
    figures = _figures(state)
    things: dict[int, list[str]] = {}
    for chest in state.chests:
        if not chest.open:
            things.setdefault(chest.square, []).append("$" + "L" * chest.locked + "T" * chest.trapped)
    for square in state.fight.traps if state.fight else ():
        things.setdefault(square, []).append("^")
    numbers: dict[int, str] = {}
    for room, squares in zip(state.rooms, state.plan.rooms, strict=True):
        from_the_middle = squares[len(squares) // 2 :] + squares[: len(squares) // 2]
        emptiest = min(from_the_middle, key=lambda square: (square in things) * 2 + (square in figures))
        numbers[emptiest] = room_name(room) + "!" * bool(room.special)
    for square in dict.fromkeys([*figures, *things, *numbers]):
        below = " ".join(filter(None, [*things.get(square, ()), numbers.get(square)]))
        yield from _contents(square, figures.get(square, ""), below, boxed=square in things)


def _figures(state: Pocket) -> dict[int, str]:
    monsters = [
        *(state.fight.monsters if state.fight else ()),
        *(m for room in state.rooms for m in room.lurkers),
    ]
    crowds = Counter(monster.square for monster in monsters)
    marks = {m.square: f"{crowds[m.square]}x" if crowds[m.square] > 1 else m.letter or "m" for m in monsters}
    return marks | {state.hero.square: "@" + marks.get(state.hero.square, "")}


def _contents(square: int, figure: str, words: str, boxed: bool) -> Iterator[Shape]:
    """Where a square holds both, the figure stands above."""
    x, y = centre(point(square))
    shared, is_hero = bool(figure and words), figure.startswith("@")
    if figure:
        radius, level = (25, y - 18) if shared else (34, y)
        yield Disc(x, level, radius, "lit", "ink" if is_hero else "hatch", 6 if is_hero else 3)
        yield Label(x, level, figure, round(radius * min(1.3, 2.3 / len(figure))))
    if words:
        tall, level = (33, y + 27) if shared else (46, y)
        if boxed:
            yield Path(rectangle(x - 35, level - tall / 2, 70, tall), "lit", "hatch", 3)
        size = round(min(tall * 0.86, (115 if boxed else 165) / len(words)))
        yield Label(x, level, words, size, "ink" if boxed else "quiet")
