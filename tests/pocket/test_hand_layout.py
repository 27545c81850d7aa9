"""Drawing rooms square by square. The first room grows from 16,19, at the bottom of the sheet."""

import pytest

import undercroft
from tests.pocket.scenario import new_game
from undercroft.dungeon.squares import point

CORRIDOR = ["square:16,18", "square:16,17", "square:16,16"]


def drawing(size=1, doors=1, monsters=1, chests=1, door_locks=()):
    """The arguments are the faces rolled."""
    return new_game([1, 1, size, doors, *door_locks, monsters, chests], profession="warrior", layout="hand")


def offered(play):
    return {choice.partition(":")[2] for choice in play.ids if ":" in choice}


def floor(play):
    return [point(square) for square in play.state.plan.rooms[0]]


def test_a_room_grows_only_onto_squares_of_the_sheet_that_touch_it():
    play = drawing()
    assert offered(play) == {"15,19", "17,19", "16,18"}
    assert offered(play.choose("square:15,19")) == {"14,19", "15,18", "16,18", "17,19"}
    with pytest.raises(undercroft.IllegalChoice):
        play.choose("square:17,18")


def test_the_room_is_the_one_drawn_and_has_the_rolled_size():
    play = drawing().choose(*CORRIDOR)
    assert (floor(play), play.topic) == ([(16, 19), (16, 18), (16, 17), (16, 16)], "draw-door")


def test_a_room_must_reach_two_squares_from_its_entry():
    assert offered(drawing().choose("square:15,19", "square:17,19")) == {"14,19", "18,19", "15,18", "17,18"}


def test_a_door_may_go_on_any_wall_with_ground_behind_it():
    walls = {f"16,{y}:{side}" for y in range(16, 20) for side in ("east", "west")} | {"16,16:north"}
    assert offered(drawing().choose(*CORRIDOR)) == walls


def test_the_first_door_drawn_is_the_free_one():
    play = drawing(doors=3, door_locks=[4]).choose(*CORRIDOR, "door:16,16:north", "door:16,19:west")
    doors = [(point(door.far), door.locked) for door in play.state.plan.doors.values() if not door.open]
    assert doors == [((16, 15), False), ((15, 19), True)]


def test_monsters_take_a_square_each_before_any_stack_and_none_stacks_beside_the_hero():
    play = drawing(monsters=8).choose(*CORRIDOR, "door:16,16:north")
    assert offered(play) == {"16,18", "16,17", "16,16"}
    assert offered(play.choose("square:16,16")) == {"16,18", "16,17"}
    assert offered(play.choose("square:16,17")) == {"16,17", "16,16"}
    play.choose("square:16,16")
    assert sorted(play.at(letter)[1] for letter in play.monsters) == [16, 16, 17, 18]


def test_chests_go_anywhere_even_together_under_a_monster():
    play = drawing(monsters=2, chests=6).choose(*CORRIDOR, "door:16,16:north", "square:16,17")
    assert offered(play) == {"16,19", "16,18", "16,17", "16,16"}
    play.choose("square:16,17", "square:16,17", dice=[1, 1])
    assert [point(chest.square) for chest in play.state.chests] == [play.at("A")] * 2


def test_the_program_can_finish_the_shape_and_hand_the_pencil_back():
    play = drawing(size=6).choose("square:15,19", "auto")
    assert (len(floor(play)), floor(play)[1], play.topic) == (8, (15, 19), "draw-door")


def test_the_program_can_finish_one_room_and_the_next_is_the_players_again():
    play = drawing(size=4).choose("square:15,19", "auto-room")
    assert (len(floor(play)), play.state.explored) == (6, 1)
    assert play.choose("open:door-1", dice=[1]).topic == "draw-shape"


def test_a_later_room_cannot_be_drawn_over_an_earlier_one():
    play = drawing().choose(*CORRIDOR, "door:16,17:east").choose("open:door-1", dice=[1])
    assert offered(play) == {"17,16", "17,18", "18,17"}


def test_each_part_is_drawn_before_the_next_is_rolled():
    play = new_game([1, 1, 1], profession="warrior", layout="hand")
    assert play.choose(*CORRIDOR, dice=[1]).topic == "draw-door"
    assert play.choose("door:16,16:north", dice=[2]).topic == "draw-monster"
