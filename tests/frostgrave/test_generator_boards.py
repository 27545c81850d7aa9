"""What holds for every board, however the dice fall; and the checks on saves and packs."""

import os
import subprocess
import sys
from collections import Counter
from random import Random
from statistics import median
from typing import get_args

import msgspec
import pytest
from msgspec import structs

from tests.frostgrave.exploring import bare_state, built, explore, reachable, rectangle, stock_content
from undercroft.dungeon.squares import STEPS, point, square_at
from undercroft.engine.table import Table
from undercroft.games.frostgrave.board import AreaKind, Board, Door, Feature
from undercroft.games.frostgrave.content import DieTable
from undercroft.games.frostgrave.generator import (
    add_secret_door,
    appear_at,
    board_faults,
    open_up,
    seal_entries,
    secret_door_places,
    table_faults,
)
from undercroft.games.frostgrave.mapview import board_map
from undercroft.games.frostgrave.state import Conjured, Dropped, Treasure


@pytest.fixture(scope="module")
def standard():
    return [explore(seed, sides=1 + (seed % 4 > 0), entries=1 + seed % 3) for seed in range(36)]


@pytest.fixture(scope="module")
def runs(standard):
    return standard + [explore(seed, size) for seed, size in enumerate((24, 24, 25, 29, 47, 60))]


def assert_sound(board):
    floor = [square for area in board.areas for square in area.squares]
    assert len(floor) == len(set(floor))
    assert all(1 <= each <= board.size for square in floor for each in point(square))
    assert reachable(board, floor[0]) == set(floor)
    for door in board.doors:
        assert door.kind == "entry" or door.state == "blind" or {door.near, door.far} <= board.owner.keys()
    assert board_faults(board) == []


def test_a_finished_board_is_in_bounds_and_in_one_piece_and_every_door_leads_somewhere(runs):
    for run in runs:
        assert_sound(run.state.board)


def test_no_side_finds_more_than_its_share_of_tokens(runs):
    for run in runs:
        finders = Counter(token.finder for token in run.state.treasures)
        assert max(finders.values()) <= (6 if run.state.setup.mode == "solo" else 3)
        squares = {token.square for token in run.state.treasures}
        furniture = {square for area in run.state.board.areas for square in area.feature_squares}
        assert squares <= run.state.board.owner.keys() - furniture


def test_boards_are_well_filled_and_hold_every_kind_of_thing(standard):
    boards = [run.state.board for run in standard]
    assert median(len(board.owner) for board in boards) >= 0.45 * 36**2
    assert sum(len(run.state.treasures) == 6 for run in standard) >= 0.9 * len(standard)
    assert {area.kind for board in boards for area in board.areas} == set(get_args(AreaKind))
    assert {area.feature for board in boards for area in board.areas} == set(get_args(Feature))


def test_passageways_are_two_wide_and_a_chasm_has_no_way_round(runs):
    for board in (run.state.board for run in runs):
        for area in board.areas:
            own = set(area.squares)
            if area.kind == "passage":
                assert not any(own >= set(rectangle(x, y, x + 2, y + 2)) for x, y in map(point, own))
                assert all(sum(square + step in own for step in STEPS) >= 2 for square in own)
            if area.kind == "chasm":
                assert sum(door.near in own or door.far in own for door in board.doors) == 2


def test_every_new_door_is_in_the_drawing(runs):
    for run in runs:
        words = " ".join(line for found in run.finds for line in found.drawing)
        assert all(f" {door.number}: " in words for door in run.state.board.doors if door.kind != "entry")


def meddled_with(seed):
    """A board explored with secret doors, teleports and other fits mixed in."""
    chance = Random(seed)
    state = bare_state(seed, size=chance.choice((24, 30, 36)), mode="versus")
    table = Table(state, {}, lambda _, __, choices: chance.choice(choices))
    for side, number in enumerate((chance.randint(1, 3), chance.randint(4, 6))):
        open_up(table, state, state.board.door(number), side)
    state.board = seal_entries(state.board)
    while (board := state.board).unexplored:
        side, deed = chance.randrange(2), chance.randrange(8)
        if deed == 0:
            target = square_at(chance.randint(1, board.size), chance.randint(1, board.size))
            assert appear_at(table, state, target, side)[1] in state.board.owner
        elif deed == 1 and (places := secret_door_places(board, chance.choice(board.areas).number)):
            state.board, _ = add_secret_door(board, *chance.choice(places))
        else:
            assert open_up(table, state, chance.choice(board.unexplored), side).area
    return state.board


@pytest.mark.parametrize("seed", range(16))
def test_secret_doors_teleports_and_other_fits_leave_a_sound_board(seed):
    assert_sound(meddled_with(seed))


def test_a_board_is_the_same_under_any_hash_seed_and_after_a_save(standard):
    board = standard[5].state.board
    code = "from tests.frostgrave.exploring import explore; import msgspec, sys\n"
    code += "sys.stdout.buffer.write(msgspec.json.encode(explore(5).state.board))"
    again = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    assert msgspec.json.decode(again.stdout, type=Board) == board


ROOM = "small", rectangle(3, 3, 5, 5)


@pytest.mark.parametrize(
    ("board", "fault"),
    [
        (Board(200), "200 inches"),
        (built(ROOM, ("lair", rectangle(5, 5, 8, 8))), "Lair 1 overlaps"),
        (built(("lair", rectangle(35, 1, 37, 3))), "Lair 1 leaves the board"),
        (built(("lair", ())), "Lair 1 has no floor"),
        (built(ROOM, doors=[Door(1, square_at(3, 3), square_at(9, 9))]), "not between neighbouring"),
        (built(ROOM, doors=[Door(1, square_at(9, 8), square_at(9, 9))]), "is in no wall"),
        (built(ROOM, doors=[Door(1, square_at(5, 3), square_at(6, 3), state="open")]), "open on rock"),
        (built(ROOM, doors=[Door(1, square_at(5, 3), square_at(6, 3), claim=(-1,))]), "not free"),
        (built(ROOM, doors=[Door(1, square_at(5, y), square_at(6, y)) for y in (3, 5)]), "same number"),
    ],
)
def test_a_damaged_board_is_named(board, fault):
    assert fault in "; ".join(board_faults(board))


def with_table(name, *results):
    content = stock_content()
    faces = tuple(results[index % len(results)] for index in range(20))
    return structs.replace(content, tables=content.tables | {name: DieTable(faces)})


@pytest.mark.parametrize(
    ("name", "result", "fault"),
    [
        ("passage-length", "1", "a length from 2 to 24"),
        ("passage-end", "stairs", "dead end"),
        ("room-type", "lair 2x9", "sides of 3 to 16"),
        ("room-type", "lair 5x5", "needs a treasure"),
        ("room-doors", "door + window", "joined by +"),
        ("small-feature", "mould + cupboard", "only one of"),
    ],
)
def test_a_homebrew_table_is_checked(name, result, fault):
    assert table_faults(stock_content()) == []
    assert fault in table_faults(with_table(name, result))[0]


@pytest.mark.parametrize(
    "table",
    [
        ("passage-length", "2", "24"),
        ("room-type", "lair 16x16", "treasure 3x16", "chasm 3x3", "chasm 16x4", "throne 3x3"),
        ("room-doors", " + ".join(["door"] * 9)),
        ("passage-end", "crossroads"),
    ],
    ids=lambda table: table[0],
)
def test_the_extremes_that_a_pack_may_hold_still_make_a_sound_board(table):
    content = with_table(*table)
    assert table_faults(content) == []
    assert_sound(explore(1, content=content).state.board)


def test_the_map_of_an_empty_board_has_its_frame_and_entry_doors():
    view = board_map(bare_state(), 0)
    assert (view.framed, view.width, view.focus, len(view.doors), view.rooms) == (True, 36, (18, 18), 6, [])


def test_the_map_names_rooms_and_shows_what_lies_on_the_floor():
    state = bare_state(board=built(("treasure", rectangle(3, 3, 6, 6)), ("treasure", rectangle(9, 3, 12, 6))))
    here = square_at(4, 4)
    state.treasures = [Treasure(1, here), Treasure(2, here, carrier="W"), Treasure(3, here, gone=True)]
    state.dropped = (Dropped("potion", here),)
    state.conjured = tuple(Conjured(kind, (here,), 1) for kind in ("wall", "fog", "rune"))
    view = board_map(state, here)
    assert [(room.label, room.state) for room in view.rooms] == [
        ("Treasure 1", "current"),
        ("Treasure 2", "explored"),
    ]
    assert [token.icon for token in view.tokens] == ["rune", "dropped", "token"]
    assert [patch.kind for patch in view.patches] == ["barrier", "mist"]
