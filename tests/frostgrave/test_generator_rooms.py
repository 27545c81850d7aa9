"""Rooms, their features, secret doors and teleports, with scripted dice."""

import pytest
from msgspec import structs

from tests.frostgrave.exploring import (
    SOUTH_DOOR,
    ScriptedTable,
    bare_state,
    built,
    corridor,
    doors_from,
    face,
    facing_north,
    opened,
    passage,
    reachable,
    rectangle,
    room,
    size_of,
)
from undercroft.dungeon.squares import EAST, NORTH, point, square_at
from undercroft.games.frostgrave.board import Door
from undercroft.games.frostgrave.generator import (
    add_secret_door,
    appear_at,
    new_board,
    seal_entries,
    secret_door_places,
)


def test_a_room_has_the_size_and_the_doors_that_were_rolled():
    state = corridor()
    found, table = opened(state, 1, room("hall 9x6", doors="door + locked door"))
    assert (size_of(found.squares), found.adapted) == ((9, 6), "")
    assert sorted(door.state for door in doors_from(state.board, found.area)) == ["closed", "locked"]
    assert found.drawing[0] == 'A room 9" east to west by 6" north to south.' and "Hall 1" in table.told


def test_a_room_is_turned_or_cut_down_to_stay_on_the_board():
    def fitted(rows, kind):
        door = Door(1, square_at(18, rows + 1), square_at(18, rows))
        state = bare_state(board=built(("passage", rectangle(18, rows + 1, 19, 36)), doors=[door]))
        found, _ = opened(state, 1, room(kind))
        return size_of(found.squares), found.adapted

    assert fitted(7, "hall 7x8") == ((8, 7), "turned sideways")
    assert fitted(4, "treasure 5x5") == ((5, 4), 'shortened from 5" by 5"')


@pytest.mark.parametrize(("result", "made"), [("room", "small"), ("passageway", "passage")])
def test_a_rooms_door_leads_to_a_room_or_a_passageway(result, made):
    door = Door(1, square_at(18, 27), square_at(18, 26))
    state = bare_state(board=built(("plain", rectangle(16, 27, 20, 31)), doors=[door]))
    rest = room("small 4x4") if result == "room" else passage()
    found, _ = opened(state, 1, [face("behind-door", result), *rest])
    assert state.board.areas[found.area - 1].kind == made


@pytest.mark.parametrize(("roll", "kind", "met"), [(7, "lair", ["lair"]), (8, "treasure", [])])
def test_behind_a_locked_door_odd_is_a_lair_and_even_a_treasure_room(roll, kind, met):
    state = corridor("locked")
    state.board = state.board.with_door(structs.replace(state.board.door(1), broken=True, picked_on=3))
    found, _ = opened(state, 1, [roll, *room("hall 9x6")[1:]])
    assert state.board.areas[found.area - 1].kind == kind and len(state.treasures) == 1
    assert [encounter.kind for encounter in found.encounters] == met
    door = state.board.door(1)
    assert (door.state, door.broken, door.picked_on) == ("open", True, 3)


def test_a_door_between_known_areas_only_opens():
    door = Door(1, square_at(5, 5), square_at(6, 5))
    areas = ("small", rectangle(3, 3, 5, 5)), ("small", rectangle(6, 3, 8, 5))
    state = bare_state(board=built(*areas, doors=[door]))
    found, table = opened(state, 1, [])
    assert (found.area, found.squares, table.told, state.board.door(1).state) == (2, (), [], "open")


def test_a_door_with_no_space_behind_it_is_marked_blind():
    door = Door(1, square_at(18, 2), square_at(18, 1))
    state = bare_state(board=built(("passage", rectangle(18, 2, 19, 36)), doors=[door]))
    found, _ = opened(state, 1, room("small 4x4"))
    assert (found.area, state.board.door(1).state) == (0, "blind")


@pytest.mark.parametrize(
    ("kind", "result", "feature", "squares"),
    [
        ("small 4x4", "fireplace", "fireplace", 1),
        ("small 4x4", "cupboard", "cupboard", 1),
        ("small 4x4", "weapons rack", "rack", 1),
        ("small 4x4", "magic circle", "circle", 4),
        ("hazard 5x5", "mould", "mould", 0),
    ],
)
def test_a_feature_stands_in_its_room(kind, result, feature, squares):
    state = corridor()
    opened(state, 1, room(kind, result))
    area = state.board.areas[1]
    assert (area.feature, len(area.feature_squares)) == (feature, squares)
    assert square_at(18, 26) not in area.feature_squares and state.treasures == []


def test_the_chasm_lies_between_two_doors_with_a_token_and_a_monster_beyond():
    state = corridor()
    found, _ = opened(state, 1, [face("room-type", "chasm 5x6")])  # It rolls no features and no doors.
    area, (door,) = state.board.areas[1], doors_from(state.board, found.area)
    assert area.feature_squares == tuple(each for each in area.squares if point(each)[1] in (24, 25))
    assert len(area.feature_squares) == 2 * 5
    assert (point(door.near), point(door.far)) == ((18, 21), (18, 20))
    assert point(state.treasures[0].square) in ((17, 21), (19, 21))
    (encounter,) = found.encounters
    assert encounter.kind == "wandering" and all(point(each)[1] < 24 for each in encounter.squares)
    assert secret_door_places(state.board, area.number) == []


def test_the_throne_has_a_token_beside_it_and_its_court_at_the_back():
    state = corridor()
    found, _ = opened(state, 1, [face("room-type", "throne 7x8"), face("room-doors", "door + door")])
    (throne,), (court,) = state.board.areas[1].feature_squares, found.encounters
    assert (court.kind, court.squares[0]) == ("court", throne)
    assert all(point(each)[1] in (19, 20) for each in court.squares[:6])
    assert abs(state.treasures[0].square - throne) in (EAST, -NORTH)
    assert len(doors_from(state.board, found.area)) == 2


def test_a_rooms_door_near_a_passageway_with_no_doors_is_a_secret_passage():
    state = corridor()
    blind = "passage", rectangle(10, 19, 28, 20)  # The room takes rows 23 to 26, which leaves two of rock.
    state.board = built(("passage", rectangle(18, 27, 19, 36)), blind, doors=state.board.doors)
    found, _ = opened(state, 1, room("small 4x4", doors="door"))
    board = state.board
    link = next(area for area in board.areas if area.kind == "link")
    (hidden,), way_in = doors_from(board, link.number), doors_from(board, found.area)[0]
    assert size_of(link.squares) == (1, 2) and board.owner[way_in.far] == link.number
    assert (hidden.kind, hidden.state, board.owner[hidden.far]) == ("secret", "hidden", 2)
    assert opened(state, hidden.number, [])[0].area == 2
    assert state.board.door(hidden.number).state == "open"


def test_a_dungeon_that_would_stop_short_is_given_another_door():
    state = bare_state()
    found, _ = opened(state, SOUTH_DOOR, passage(end="dead end"))
    assert found.adapted == "a door added so that the dungeon goes on"
    assert len(doors_from(state.board, found.area)) == 1


def test_an_unused_entry_door_that_the_dungeon_comes_to_is_an_exit():
    state = facing_north(9)
    north = [structs.replace(door, number=9) for door in seal_entries(new_board(36)).doors[4:5]]
    state.board = structs.replace(state.board, doors=(*state.board.doors, *north), sealed=True)
    found, _ = opened(state, 1, passage(6, end="dead end"))
    assert [door.number for door in state.board.exits] == [9]
    assert square_at(18, 1) in reachable(state.board, square_at(18, 36))
    assert "The dungeon reaches entry door 9, which is now an exit." in found.drawing


def test_a_secret_door_needs_dead_space_and_opens_like_any_other():
    state = bare_state(board=built(("plain", rectangle(1, 3, 8, 12))))
    places = secret_door_places(state.board, 1)
    # The west wall is the board's edge, and behind the north one lie only two rows.
    assert {far - near for near, far in places} == {EAST, -NORTH} and len(places) == 12
    state.board, door = add_secret_door(state.board, *places[0])
    assert (door.kind, door.state) == ("secret", "closed")
    found, _ = opened(state, door.number, [face("behind-door", "room"), *room("small 4x4")])
    assert door.far in found.squares and state.board.door(door.number).state == "open"


@pytest.mark.parametrize(
    ("roll", "rest", "kind"), [(15, passage(), "passage"), (16, room("lair 6x6"), "lair")]
)
def test_a_teleport_into_the_unknown_is_a_corridor_to_15_and_a_room_from_16(roll, rest, kind):
    state, target = corridor(), square_at(9, 12)
    found, landing = appear_at(ScriptedTable(state, [roll, *rest]), state, target, 0)
    assert (landing, state.board.area_at(landing).kind) == (target, kind)
    assert any(state.board.owner[door.near] == found.area for door in state.board.unexplored)
    assert all(landing not in encounter.squares for encounter in found.encounters)


def test_a_teleport_into_too_small_a_space_lands_on_the_nearest_floor():
    state = bare_state(board=built(("plain", rectangle(3, 1, 12, 12))))
    found, landing = appear_at(ScriptedTable(state), state, square_at(1, 5), 0)
    assert (point(landing), found.area, found.squares) == ((3, 5), 1, ())
