"""More helpers for scenarios in which the dungeon grows."""

from functools import cache

import undercroft
from tests.frostgrave.scenario import Play, door, position
from undercroft.dungeon.squares import point
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.state import WILD

SKELETON = (1, 1)  # The dice for an encounter's level and row.


@cache
def face(table, result):
    """One that gives that result, or starts with it, so that retuning a table breaks no test."""
    faces = undercroft.new("frostgrave", 1).state.content.tables[table].faces
    exact = [at for at, row in enumerate(faces, 1) if row == result]
    return (exact or [at for at, row in enumerate(faces, 1) if row.startswith(result)])[0]


def passage(length="6", feature="nothing", end="dead end"):
    return face("passage-length", length), face("passage-feature", feature), face("passage-end", end)


def room(kind, feature="nothing"):
    table = {"small": "small-feature", "hazard": "hazard-feature"}.get(kind, "room-feature")
    features = () if kind in ("chasm", "throne") else (face(table, feature),)
    return face("room-type", kind), *features, *[face("room-doors", "door")] * (kind != "chasm")


def threshold(row="9 . . . 1", kind="plain", state="closed", **options):
    """A passageway from (1, 12) to (5, 12), with door 1 at its east end. Its last figure acts first."""
    doors = [door(1, (5, 12), (6, 12), kind, state)]
    made = position("#\n" * 11 + row, areas={1: ("passage", "")}, doors=doors, **options)
    made.figures.reverse()
    return made


def outside(marks="W A 1", phase="wizard", **options):
    """Turn 1, with nothing explored. The south's doors are 1 to 3, at columns 6, 18 and 30."""
    state = position(f". {marks}", phase=phase, **options)
    state.board, state.turn = generator.new_board(36), 1
    for figure in state.figures:
        figure.where, figure.square = "waiting", 0
    return state


def reloaded(play):
    play.game = undercroft.loads(play.game.dumps())
    return play


def wild(play: Play):
    return [figure for figure in play.state.on_board if figure.side == WILD]


def area_of(play: Play, mark):
    return play.state.board.area_at(play[mark].square)


def where(thing):
    return point(thing.square)


def offered(play: Play, verb):
    return [each for each in play.ids if each.partition(":")[0] == verb]


def asks_for_a_die(play: Play):
    return "face:1" in play.ids
