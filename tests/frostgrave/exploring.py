"""Drives the dungeon generator with no figures: a bare state, scripted dice, and whole explorations."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random

import msgspec

from undercroft.dungeon.squares import STEPS, edge, square_at
from undercroft.engine.dice import Dice
from undercroft.engine.packs import stock_pack
from undercroft.engine.table import Table
from undercroft.games.frostgrave.board import Area, Board, Door
from undercroft.games.frostgrave.companion.state import Companion
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.finding import Found
from undercroft.games.frostgrave.generator import board_faults, new_board, open_up, seal_entries
from undercroft.games.frostgrave.generator.ground import bounds
from undercroft.games.frostgrave.state import Frostgrave, Setup, Side, Turn

SOUTH_DOOR = 2  # The middle one, in column 18.


@cache
def stock_content() -> Content:
    return msgspec.convert(stock_pack("undercroft.games.frostgrave"), Content)


def face(table: str, result: str) -> int:
    return stock_content().tables[table].faces.index(result) + 1


def rectangle(west: int, north: int, east: int, south: int) -> tuple[int, ...]:
    return tuple(square_at(x, y) for y in range(north, south + 1) for x in range(west, east + 1))


def built(*areas: tuple[str, tuple[int, ...]], doors: Sequence[Door] = ()) -> Board:
    """A board of 36 inches with these areas, each a kind and its squares."""
    kinds = [kind for kind, _ in areas]
    made = [Area(n, kind, kinds[:n].count(kind), squares) for n, (kind, squares) in enumerate(areas, start=1)]
    return Board(36, tuple(made), tuple(doors))


def bare_state(seed: int = 0, board: Board | None = None, **options) -> Frostgrave:
    setup = Setup(**options)
    state = Frostgrave(
        dice=Dice(seed),
        setup=setup,
        phase="wizard",
        board=board or new_board(setup.size),
        sides=[Side(), Side()],
        now=Turn(),
        companion=Companion() if setup.mode == "companion" else None,
    )
    state.bind(stock_content())
    return state


class ScriptedTable(Table):
    """Rolls the given faces and gives the given answers, and keeps what it is told and asked."""

    listening = True

    def __init__(self, state: Frostgrave, faces: Sequence[int] = (), answers: Sequence[str] = ()) -> None:
        super().__init__(state, {}, self._answer)
        self.faces, self.answers = list(faces), list(answers)
        self.told: list[str] = []
        self.questions: list[tuple[str, str, Board]] = []

    def roll(self, sides: int, what: str, stream: str) -> int:
        assert self.faces, f"no face was scripted for: {what}"
        return self.faces.pop(0)

    def tell(self, event) -> None:
        self.told.append(event.text())

    def _answer(self, state, question, choices):
        self.questions.append((question.topic, question.seat(choices[0]), state.board))
        wanted = self.answers.pop(0) if self.answers else choices[0].id
        return next(choice for choice in choices if choice.id == wanted)


def passage(length=6, feature="nothing", end="door"):
    return [face("passage-length", str(length)), face("passage-feature", feature), face("passage-end", end)]


def room(kind, feature="nothing", doors="door"):
    name = kind.partition(" ")[0]
    features = f"{name}-feature" if name in ("small", "hazard") else "room-feature"
    return [face("room-type", kind), face(features, feature), face("room-doors", doors)]


def opened(state, number, faces, side=0, answers=()):
    table = ScriptedTable(state, faces, answers)
    found = open_up(table, state, state.board.door(number), side)
    assert table.faces == [] and board_faults(state.board) == []
    return found, table


def corridor(kind="plain", **options):
    """A passageway in columns 18 and 19, from the south edge to door 1 between rows 27 and 26."""
    state = "locked" if kind == "locked" else "closed"
    door = Door(1, square_at(18, 27), square_at(18, 26), kind, state)
    return bare_state(board=built(("passage", rectangle(18, 27, 19, 36)), doors=[door]), **options)


def facing_north(top, *others, **options):
    """As `corridor`, but with an opening at its north end, in row `top`."""
    way = Door(
        1, square_at(18, top), square_at(18, top - 1), "opening", claim=rectangle(18, top - 3, 19, top - 1)
    )
    return bare_state(board=built(("passage", rectangle(18, top, 19, 36)), *others, doors=[way]), **options)


def size_of(squares):
    west, north, east, south = bounds(squares)
    return east - west + 1, south - north + 1


def doors_from(board, number):
    return [door for door in board.doors if board.owner.get(door.near) == number]


def reachable(board: Board, start: int) -> set[int]:
    """Through any door that is not hidden or blind, and over chasms."""
    seen, edges = {start}, [start]
    while edges:
        square = edges.pop()
        for beyond in (square + step for step in STEPS):
            if beyond in board.owner and beyond not in seen:
                door = board.door_on_edge.get(edge(square, beyond))
                if board.owner[beyond] == board.owner[square] or (
                    door and door.state not in ("hidden", "blind")
                ):
                    seen.add(beyond)
                    edges.append(beyond)
    return seen


def areas_reached(board: Board, side: int) -> set[int]:
    reached = {board.owner[door.far] for door in board.exits if door.side == side and door.state == "open"}
    pairs = [
        {board.owner.get(door.near), board.owner.get(door.far)}
        for door in board.doors
        if door.state not in ("hidden", "blind")
    ]
    while more := [pair for pair in pairs if None not in pair and pair & reached and pair - reached]:
        reached = reached.union(*more)
    return reached


@dataclass
class Exploration:
    state: Frostgrave
    finds: list[Found] = field(default_factory=list)
    tokens_at: list[int] = field(default_factory=list)  # How many finds it took to bring each token.
    met_at: int = 0


def explore(
    seed: int, size: int = 36, sides: int = 2, entries: int = 3, content: Content | None = None
) -> Exploration:
    """The sides take turns to open a door that they can reach, locked or not, until none is left."""
    state = bare_state(seed, size=size, mode="rival" if sides == 2 else "solo")
    state.bind(content or stock_content())
    table, chance, run = Table(state, {}, lambda _, __, choices: choices[0]), Random(seed), Exploration(state)

    def open_door(door, side):
        run.finds.append(open_up(table, state, door, side))
        run.tokens_at += [len(run.finds)] * (len(state.treasures) - len(run.tokens_at))

    chosen = [
        chance.sample([door for door in state.board.doors if door.side == s], entries) for s in range(sides)
    ]
    for doors in zip(*chosen, strict=True):
        for door in doors:
            open_door(door, door.side)
    state.board = seal_entries(state.board)
    while state.board.unexplored:
        opened = len(run.finds)
        for side in range(sides):
            board = state.board
            doors = board.unexplored
            if sides == 2 and not run.met_at:
                reached = areas_reached(board, side)
                doors = [door for door in doors if board.owner[door.near] in reached]
                run.met_at = len(run.finds) if reached & areas_reached(board, 1 - side) else 0
            if doors:
                open_door(chance.choice(doors), side)
        assert len(run.finds) > opened, "some doors cannot be reached"
    run.met_at = run.met_at or len(run.finds)
    return run
