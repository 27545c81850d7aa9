"""Entry doors, passageways, and agreeing on a fit, with scripted dice."""

import pytest

from tests.frostgrave.exploring import (
    SOUTH_DOOR,
    bare_state,
    corridor,
    doors_from,
    facing_north,
    opened,
    passage,
    rectangle,
    room,
    size_of,
)
from undercroft.dungeon.squares import EAST, NORTH, WEST, point
from undercroft.games.frostgrave.generator import (
    new_board,
    seal_entries,
)


def test_each_side_has_three_evenly_spaced_entry_doors():
    doors = [(door.side, point(door.near), point(door.far)) for door in new_board(36).doors]
    assert doors == [
        *((0, (x, 37), (x, 36)) for x in (6, 18, 30)),
        *((1, (x, 0), (x, 1)) for x in (6, 18, 30)),
    ]


@pytest.mark.parametrize("size", [23, 61])
def test_a_board_is_24_to_60_inches(size):
    with pytest.raises(ValueError, match="24 to 60"):
        new_board(size)


def test_after_the_first_turn_unused_entry_doors_keep_no_ground_and_cannot_be_explored():
    board = seal_entries(new_board(36))
    assert board.unexplored == [] and not any(door.claim for door in board.doors)


def test_an_entry_door_rolls_a_passageway_its_features_and_its_end():
    state = bare_state()
    found, table = opened(state, SOUTH_DOOR, passage(6, "nothing", "door"))
    assert size_of(found.squares) == (2, 6) and found.adapted == ""
    (end,) = doors_from(state.board, found.area)
    assert (point(end.near)[1], end.far - end.near, end.state) == (31, NORTH, "closed")
    assert found.drawing[0] == 'A passageway 2" wide runs 6" north.'
    assert table.told[3:] == ["Passageway 1", 'It is 6" long, with 1 door.']
    assert [door.number for door in state.board.exits] == [SOUTH_DOOR]


def test_a_passageways_monster_is_at_its_far_end_and_its_door_in_the_middle_of_a_side():
    state = bare_state()
    found, _ = opened(state, SOUTH_DOOR, passage(7, "door + monster", "dead end"))
    (encounter,), (door,) = found.encounters, doors_from(state.board, found.area)
    assert (encounter.kind, point(encounter.squares[0])[1]) == ("wandering", 30)
    assert point(door.near)[1] == 33 and door.far - door.near in (EAST, WEST)


def test_a_trap_is_left_for_whoever_enters():
    assert opened(bare_state(), SOUTH_DOOR, passage(feature="trap"))[0].trap
    assert opened(corridor(), 1, room("small 4x4", "trap"))[0].trap


@pytest.mark.parametrize(
    ("end", "ways"),
    [
        ("left turn", [WEST]),
        ("right turn", [EAST]),
        ("straight on", [NORTH]),
        ("junction", [WEST, EAST]),
        ("crossroads", [WEST, NORTH, EAST]),
    ],
)
def test_a_passageway_goes_on_the_ways_that_were_rolled(end, ways):
    state = bare_state()
    found, _ = opened(state, SOUTH_DOOR, passage(8, end=end))
    assert [(door.kind, door.far - door.near) for door in doors_from(state.board, found.area)] == [
        ("opening", way) for way in ways
    ]


def test_exploring_round_a_turn_lengthens_the_same_passageway():
    state = bare_state()
    opened(state, SOUTH_DOOR, passage(10, end="left turn"))
    found, _ = opened(state, 7, passage(5))
    assert found.area == 1 and len(state.board.areas[0].squares) == 2 * (10 + 5)
    assert size_of(found.squares) == (5, 2) and {point(square)[1] for square in found.squares} == {27, 28}
    assert not any(door.kind == "opening" for door in state.board.doors)


def test_a_turn_that_does_not_fit_is_mirrored():
    state = facing_north(27, ("plain", rectangle(10, 15, 15, 24)))
    found, table = opened(state, 1, passage(6, end="left turn"))
    assert found.adapted == "mirrored" and "Adapted: mirrored." in table.told
    assert [door.far - door.near for door in state.board.doors if door.kind == "opening"] == [EAST]


def test_a_passageway_too_long_for_the_board_folds_back():
    # Five rows are left: 5 out, 3 across and 2 back make the 10 that were rolled.
    found, _ = opened(facing_north(6), 1, passage(10, end="dead end"))
    assert found.adapted.startswith("folded into a U-turn")
    assert len(found.squares) == 2 * 10 and size_of(found.squares) == (5, 5)


def test_a_passageway_is_shortened_to_leave_space_for_its_door():
    # Of eight rows, the smallest room takes three.
    found, _ = opened(facing_north(9), 1, passage(7))
    assert (found.adapted, size_of(found.squares)) == ('shortened to 5"', (2, 5))


def test_when_nothing_else_fits_it_is_a_dead_end():
    found, _ = opened(facing_north(4), 1, passage(4))
    assert found.adapted.startswith('made a dead end 3" long')


@pytest.mark.parametrize(
    ("mode", "answers", "seats", "length"),
    [
        ("solo", [], [], 5),
        ("rival", [], [], 5),
        ("companion", ["keep"], ["table"], 5),
        ("companion", ["another", "keep"], ["table", "table"], 4),
        ("versus", ["keep", "keep"], ["north", "south"], 5),
        ("versus", ["keep", "another", "keep", "keep"], ["north", "south"] * 2, 4),
        ("versus", ["another", "keep", "keep"], ["north", "north", "south"], 4),
    ],
)
def test_people_agree_on_a_fit_which_the_board_shows(mode, answers, seats, length):
    state = facing_north(9, mode=mode)
    found, table = opened(state, 1, passage(7), side=1, answers=answers)
    assert [(topic, seat) for topic, seat, _ in table.questions] == [("fit", seat) for seat in seats]
    assert size_of(found.squares) == (2, length)
    assert not seats or table.questions[-1][2].areas == state.board.areas


def test_nobody_is_asked_about_what_fits_as_rolled():
    assert opened(corridor(mode="versus"), 1, room("small 4x4"))[1].questions == []
