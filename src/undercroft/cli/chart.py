"""Draws a map in characters. A square is four columns by two rows, with its walls on the lines between."""

from collections.abc import Mapping

from rich.text import Text

from undercroft.cli.terminal import ACCENT
from undercroft.engine.choices import Point
from undercroft.engine.text import printable
from undercroft.engine.views import MapDoor, MapView, Token

_JOINTS = " ─│┘──└┴│┐│┤┌┬├┼"
"""By which walls meet there: 1 west, 2 north, 4 east, 8 south."""
_DOORS = {
    "closed": ("+", "bold yellow"),
    "locked": ("L", "bold magenta"),
    "trapped": ("T", "bold red"),
    "blind": ("x", "dim"),
    "onward": ("?", "yellow"),
}
_PATCHES = {
    "pit": ("▓", "dim"),
    "growth": (",", "green"),
    "circle": ("o", "magenta"),
    "barrier": ("#", "bold"),
    "mist": ("░", "dim"),
}
_RIVAL = "bold magenta"
_TURNS = {"": "", "acting": " reverse", "done": " not bold dim"}
_TOKENS = {
    "hero": f"bold {ACCENT}",
    "foe": "bold red",
    "hazard": "red",
    "treasure": "yellow",
    "feature": "bold magenta",
    "scenery": "dim",
}
"""In order of importance, when a square is too small for all that is on it."""


class Chart:
    def __init__(self, view: MapView, pins: Mapping[Point, str] | None = None, narrow: bool = False) -> None:
        """`pins` are menu numbers to show on squares. A `narrow` square has one column inside."""
        self._view, self._pins = view, pins or {}
        self._pitch = 2 if narrow else 4
        self._cells: dict[Point, tuple[str, str]] = {}
        if view.framed:
            self._draw_frame()
        self._draw_rooms()
        self._draw_patches()
        if view.framed:
            self._draw_titles()
        for door in view.doors:
            self._draw_door(door)
        self._draw_tokens()

    def rows_wanted(self) -> int:
        """To show the current room, with the labels outside its doors."""
        _, top, _, bottom = self._interest()
        return bottom - top + 1

    def window(self, columns: int, rows: int) -> list[Text]:
        """As much as fits round the current room, never losing the focus."""
        left, top, right, bottom = self._interest()
        far_left, far_top, far_right, far_bottom = self._bounds()
        column, row = self._centre(self._view.focus)
        first_column = _frame(left, right, far_left, far_right, column, columns)
        return self._lines(first_column, _frame(top, bottom, far_top, far_bottom, row, rows), columns, rows)

    def whole(self) -> list[Text]:
        left, top, right, bottom = self._bounds()
        return self._lines(left, top, right - left + 1, bottom - top + 1)

    def _lines(self, left: int, top: int, columns: int, rows: int) -> list[Text]:
        return [
            Text.assemble(*(self._cells.get((column, row), " ") for column in range(left, left + columns)))
            for row in range(top, top + rows)
        ]

    def _bounds(self) -> tuple[int, int, int, int]:
        columns, rows = zip(*self._cells, self._centre(self._view.focus), strict=True)
        return min(columns), min(rows), max(columns), max(rows)

    def _interest(self) -> tuple[int, int, int, int]:
        squares = [square for room in self._view.rooms if room.state == "current" for square in room.squares]
        squares = [*(self._view.interest or squares), self._view.focus]
        spots = [
            (column + dx, row + dy)
            for column, row in map(self._centre, squares)
            for dx, dy in ((-2, -1), (2, 1))
        ]
        outside = [door.far for door in self._view.doors if door.near in squares and door.state != "open"]
        spots += [
            (column + dx, row) for column, row in map(self._centre, (*outside, *self._pins)) for dx in (-1, 1)
        ]
        columns, rows = zip(*spots, strict=True)
        return min(columns), min(rows), max(columns), max(rows)

    def _centre(self, square: Point) -> Point:
        return square[0] * self._pitch, square[1] * 2

    def _write(self, centre: Point, letters: list[tuple[str, str]]) -> None:
        letters = letters[: self._pitch - 1]
        for offset, letter in enumerate(letters, start=-(len(letters) // 2)):
            self._cells[centre[0] + offset, centre[1]] = letter

    def _label(self, square: Point, label: str, style: str) -> None:
        if len(label) < self._pitch:
            self._write(self._centre(square), [(letter, style) for letter in printable(label)])

    def _draw_frame(self) -> None:
        half = self._pitch // 2
        right, bottom = self._view.width * self._pitch + half, self._view.height * 2 + 1
        self._cells |= {
            (column, row): ("┈", "dim") for column in range(half, right + 1) for row in (1, bottom)
        }
        self._cells |= {(column, row): ("┊", "dim") for column in (half, right) for row in range(2, bottom)}

    def _draw_patches(self) -> None:
        for patch in self._view.patches:
            for square in patch.squares:
                wide = 1 if patch.kind in ("growth", "circle") else 3
                self._write(self._centre(square), [_PATCHES[patch.kind]] * wide)

    def _draw_titles(self) -> None:
        """A name is too long for a square, so it goes on the line between two rows, where nothing stands."""
        for room in self._view.rooms:
            squares, best = set(room.squares), (0, 0, 0)
            for x, y in room.squares:
                run = 0
                while {(x + run, y), (x + run, y + 1)} <= squares:
                    run += 1
                best = max(best, (run, -y, x))
            run, row, x = best[0], -best[1] * 2 + 1, best[2]
            space, title = run * self._pitch - 1, printable(room.label)
            if len(title) > space:  # Its last word tells it from others of its kind.
                first, _, last = title.rpartition(" ")
                title = (first[: max(0, space - len(last))] + last) if len(last) <= space else ""
            start = x * self._pitch - self._pitch // 2 + 1 + (space - len(title)) // 2
            self._cells |= {(start + index, row): (letter, "dim") for index, letter in enumerate(title)}

    def _draw_rooms(self) -> None:
        half = self._pitch // 2
        joints: dict[Point, int] = {}
        bright: set[Point] = set()
        for room in self._view.rooms:
            squares = set(room.squares)
            for x, y in squares:
                column, row = self._centre((x, y))
                if room.state != "explored":
                    self._cells[column, row] = ("·", "dim" if room.state == "current" else "red")
                for side in (-1, 1):
                    walls = []
                    if (x, y + side) not in squares:
                        walls += [
                            ((column + dx, row + side), (dx > -half) + 4 * (dx < half))
                            for dx in range(-half, half + 1)
                        ]
                    if (x + side, y) not in squares:
                        walls += [
                            ((column + side * half, row + dy), 2 * (dy > -1) + 8 * (dy < 1))
                            for dy in (-1, 0, 1)
                        ]
                    for spot, ways in walls:
                        joints[spot] = joints.get(spot, 0) | ways
                        if room.state == "current":
                            bright.add(spot)
            if room.state != "current" and not self._view.framed:
                self._label(room.squares[0], room.label, "dim")
        self._cells |= {
            spot: (_JOINTS[ways], "bold" if spot in bright else "dim") for spot, ways in joints.items()
        }

    def _draw_door(self, door: MapDoor) -> None:
        (column, row), (far_column, far_row) = self._centre(door.near), self._centre(door.far)
        mark, style = _DOORS.get(door.state, (" ", ""))
        if column == far_column and self._pitch > 2:
            mark = f" {mark} " if door.state in ("open", "arch", "onward") else f"[{mark}]"
        self._write(((column + far_column) // 2, (row + far_row) // 2), [(letter, style) for letter in mark])
        if door.state not in ("open", "arch", "blind"):
            inside = 1 <= door.near[0] <= self._view.width and 1 <= door.near[1] <= self._view.height
            self._label(door.far if inside else door.near, door.label, "yellow")
            if self._view.framed and len(door.label) >= self._pitch:
                self._spill_label(door)

    def _spill_label(self, door: MapDoor) -> None:
        """A number too long for a narrow square runs on over the rock, away from its door."""
        label, (column, row) = printable(door.label), self._centre(door.far)
        start = column - (len(label) - 1) * (door.far[0] < door.near[0])
        spots = [(start + index, row) for index in range(len(label))]
        if not any(spot in self._cells for spot in spots):
            self._cells |= {spot: (letter, "yellow") for spot, letter in zip(spots, label, strict=True)}

    def _draw_tokens(self) -> None:
        stacks: dict[Point, list[Token]] = {}
        for token in sorted(self._view.tokens, key=lambda token: list(_TOKENS).index(token.kind)):
            if token.mark:
                stacks.setdefault(token.square, []).append(token)
        for square, tokens in stacks.items():
            letters = [letter for token in tokens for letter in _letters(token)]
            if (foes := sum(token.kind == "foe" for token in tokens)) > 3:
                letters = [(letter, _TOKENS["foe"]) for letter in f"x{foes}"]
            if tokens[0].kind != "scenery" or self._centre(square) not in self._cells:
                self._write(self._centre(square), letters)
        for square, number in self._pins.items():
            if not any(token.kind in ("hero", "foe") for token in stacks.get(square, ())):
                self._label(square, f"{number:^3}"[:3], f"reverse {ACCENT}")


def _letters(token: Token) -> list[tuple[str, str]]:
    style = (_RIVAL if token.rival else _TOKENS[token.kind]) + _TURNS[token.turn]
    return [(letter, style) for letter in printable(token.mark)] + [("$", _TOKENS["treasure"])] * token.laden


def _frame(low: int, high: int, least: int, most: int, focus: int, size: int) -> int:
    """Where a window starts on one axis: round low..high, wasting no space, and holding the focus."""
    start = (low + high + 1 - size) // 2
    if most - least < size:
        return (least + most + 1 - size) // 2
    start = max(least, min(start, most + 1 - size))
    return max(focus + 2 - size, min(start, focus - 1))
