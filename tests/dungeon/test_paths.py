"""Squares, and the ways between them."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from undercroft.dungeon.paths import route, spread, way_to
from undercroft.dungeon.plan import Plan
from undercroft.dungeon.squares import bearing, distance, point, square_at

CELLS = [square_at(x, y) for x in range(1, 6) for y in range(1, 6)]
START = square_at(1, 1)


def hall():
    plan = Plan(5, 5)
    plan.add_room(tuple(CELLS))
    return plan


def test_distance_and_bearing_count_orthogonal_steps():
    here, there = square_at(4, 5), square_at(5, 3)
    assert (distance(here, there), bearing(here, there)) == (3, "2 north, 1 east")
    assert (bearing(there, here), bearing(here, here)) == ("2 south, 1 west", "here")


def test_two_steps_from_a_corner_reach_a_triangle():
    reached = {point(square) for square in spread(START, hall().exits, (), 2)}
    assert reached == {(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (1, 3)}


def test_only_an_open_door_leads_into_another_room():
    plan, beyond = Plan(5, 5), square_at(2, 1)
    plan.add_room((START,))
    plan.add_room((beyond,))
    assert not plan.exits(START)
    door = plan.add_door(START, beyond)
    assert not plan.exits(START)
    plan.change_door(door, open=True)
    assert [*plan.exits(START), *plan.exits(beyond)] == [beyond, START]
    assert not plan.beside(START)


def test_a_route_goes_round_what_is_blocked():
    way = route(START, hall().exits, [square_at(2, 1)], lambda square: square == square_at(3, 1))
    assert [point(square) for square in way] == [(1, 2), (2, 2), (3, 2), (3, 1)]


def test_a_route_ends_at_the_nearest_goal_other_than_its_start():
    goals = [START, square_at(5, 1), square_at(1, 3)]
    assert route(START, hall().exits, (), goals.__contains__) == [square_at(1, 2), square_at(1, 3)]


@given(st.sets(st.sampled_from(CELLS[1:]), max_size=9), st.integers(0, 12))
def test_ways_are_legal_and_as_short_as_can_be(blocked, steps):
    fewest = {START: 0}
    for length in range(1, len(CELLS)):
        rim = [square for square in fewest if fewest[square] == length - 1]
        beside = [cell for cell in CELLS if any(distance(cell, square) == 1 for square in rim)]
        fewest = {cell: length for cell in beside if cell not in blocked} | fewest
    exits = hall().exits
    trail = spread(START, exits, blocked, steps)
    assert {square: len(way_to(trail, square)) for square in trail} == {
        square: length for square, length in fewest.items() if length <= steps
    }
    for goal in CELLS[1:]:
        way = route(START, exits, blocked, goal.__eq__)
        assert len(way) == fewest.get(goal, 0)
        assert all(distance(*step) == 1 and step[1] not in blocked for step in pairwise([START, *way]))
