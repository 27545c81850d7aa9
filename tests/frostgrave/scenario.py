"""Draws a position as an ASCII map, and plays it with scripted dice.

Cells are parted by spaces, and the top left one is square (1, 1). `.` is the floor of area 1, `,` of area 2,
`:` of area 3, and `#` is rock. `$` is a treasure, and `*` a square of its area's feature. Any other cell is a
figure's mark: `W`, `A` and digits for the south, the same after `r` for the north, and `c1`... for creatures.
Those stand in the area of the nearest floor in their row.
"""

from msgspec import structs

import undercroft
from undercroft.dungeon.squares import point, square_at
from undercroft.engine.starting import begin
from undercroft.games.frostgrave.board import Area, Board, Door
from undercroft.games.frostgrave.state import WILD, Figure, Treasure, Turn

FLOORS = ".,:"
USUAL_KINDS = {"W": "wizard", "A": "apprentice", "c": "ghoul"}


def door(number, near, far, kind="plain", state="closed", **more):
    return Door(number, square_at(*near), square_at(*far), kind, state, **more)


def position(picture, kinds=None, areas=None, doors=(), spells=None, phase="soldier", **setup):
    """A state in turn 2, with the south to act. `areas` gives each area's kind and feature, by number.

    `spells` replace both wizards', who are Elementalists. Change the state at will, and then `Play` it.
    """
    rows = [row.split() for row in picture.strip().splitlines()]
    cells = {
        square_at(x, y): cell for y, row in enumerate(rows, 1) for x, cell in enumerate(row, 1) if cell != "#"
    }
    mode = "versus" if any(cell.startswith("r") for cell in cells.values()) else "solo"
    state = undercroft.new("frostgrave", 1, **{"mode": mode} | setup).position.snapshot.copy()
    state.board = _board(cells, areas or {}, doors)
    state.figures = [
        _figure(state, cell, square, kinds or {})
        for square, cell in cells.items()
        if cell not in f"{FLOORS}$*"
    ]
    for side in range(len(state.sides)):
        own = [figure for figure in state.figures if figure.side == side]
        for place, figure in enumerate(sorted(own, key=lambda each: each.kind != "wizard")):
            figure.member = place
    loose = [square for square, cell in cells.items() if cell == "$"]
    state.treasures = [Treasure(number, square) for number, square in enumerate(loose, 1)]
    state.turn, state.phase, state.now = 2, phase, Turn(tuple(range(len(state.sides))))
    state.creatures_seen = sum(figure.side == WILD for figure in state.figures)
    for side in state.sides:
        side.prepared, side.wall_pass, side.reveals_secret, side.fools_room = True, False, False, None
        if spells is not None:
            side.warband = structs.replace(
                side.warband, school="elementalist", spells=dict.fromkeys(spells, 0)
            )
    return state


class Play:
    """Every die is typed in, so the game stops at the first one that a test has not given."""

    def __init__(self, state, dice=(), **preferences):
        rules = undercroft.new("frostgrave", 1).rules
        self.game = begin(rules, state, {"dice": "own", "pace": "ask", "after_a_win": "ask"} | preferences)
        self.roll(*dice)

    @property
    def state(self):
        return self.game.state

    @property
    def ids(self):
        return [choice.id for choice in self.game.choices]

    @property
    def topic(self):
        return self.game.view(self.game.choices[0].seat).topic

    @property
    def story(self):
        return " ".join(event.text for entry in self.game.save().journal for event in entry.events)

    def __getitem__(self, mark):
        return self.state.figure(mark)

    def at(self, mark):
        return point(self[mark].square)

    def caption(self, choice_id):
        return next(choice.caption for choice in self.game.choices if choice.id == choice_id)

    def choose(self, choice_id, *dice):
        self.game.choose(choice_id)
        return self.roll(*dice)

    def roll(self, *dice):
        for face in dice:
            self.game.choose(f"face:{face}")
        return self


def _board(cells, areas, doors):
    floors = {square: FLOORS.index(cell) + 1 for square, cell in cells.items() if cell in FLOORS}

    def area_of(square):
        x, y = point(square)
        return floors[min(floors, key=lambda each: (abs(point(each)[1] - y), abs(point(each)[0] - x)))]

    made = []
    for number in sorted(set(floors.values())):
        kind, feature = areas.get(number, ("plain", ""))
        squares = tuple(square for square in cells if area_of(square) == number)
        marked = tuple(square for square in squares if cells[square] == "*")
        made.append(Area(number, kind, number, squares, 0, feature, marked))
    return Board(36, tuple(made), tuple(doors), sealed=True)


def _figure(state, mark, square, kinds):
    side = WILD if mark[0] == "c" else int(mark[0] == "r")
    kind = kinds.get(mark) or USUAL_KINDS.get(mark.removeprefix("r")[0], "thug")
    profile = state.content.profile(kind)
    items = ("hand-weapon",) if kind in ("wizard", "apprentice") else ()
    return Figure(
        mark, kind, profile.name, side, profile.stats, profile.stats.health, square, "board", -1, items
    )
