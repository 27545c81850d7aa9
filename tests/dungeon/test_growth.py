"""Free ground, and growing rooms on it."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from undercroft.dungeon.ground import free_ground, holds, mask, space_from
from undercroft.dungeon.growth import grow, next_squares, outer_walls, stake_claim
from undercroft.dungeon.plan import Plan
from undercroft.dungeon.squares import EAST, distance, point, square_at

CELLS = [square_at(x, y) for x in range(1, 6) for y in range(1, 6)]
CENTRE = square_at(3, 3)
ROCK = st.sets(st.sampled_from([cell for cell in CELLS if cell != CENTRE]), max_size=16)


def squares(*points):
    return [square_at(x, y) for x, y in points]


def joined_to_centre(cells):
    reached = [CENTRE]
    for square in reached:
        reached += [cell for cell in cells if distance(cell, square) == 1 and cell not in reached]
    return reached


def test_free_ground_is_the_sheet_less_its_rooms_and_claims():
    plan = Plan(3, 2)
    plan.add_room(tuple(squares((1, 1), (1, 2))))
    plan.add_door(*squares((1, 1), (2, 1)), claim=tuple(squares((2, 1))))
    free = {(x, y) for x in range(5) for y in range(4) if holds(free_ground(plan), square_at(x, y))}
    assert free == {(3, 1), (2, 2), (3, 2)}


def test_only_walls_with_ground_behind_them_are_outer_walls():
    walls = outer_walls(free_ground(Plan(3, 1)), squares((1, 1), (2, 1)))
    assert [(point(near), point(far)) for near, far in walls] == [((2, 1), (3, 1))]


def test_the_last_square_of_a_shallow_room_must_deepen_it():
    last = next_squares(mask(CELLS), squares((3, 3), (2, 3), (4, 3)), 4)
    assert set(last) == set(squares((1, 3), (5, 3), (2, 2), (2, 4), (4, 2), (4, 4)))


def test_no_claim_is_staked_on_ground_that_is_too_small_or_too_shallow():
    line, tee = squares((3, 3), (4, 3), (5, 3)), squares((3, 3), (3, 2), (3, 4), (4, 3))
    assert stake_claim(mask(line), CENTRE, 4, EAST) == stake_claim(mask(tee), CENTRE, 4, EAST) == ()
    assert stake_claim(mask(line), CENTRE, 3, EAST) == tuple(line)


@given(ROCK, st.integers(1, 30))
def test_space_is_the_joined_ground_up_to_what_is_enough(rock, enough):
    free = set(CELLS) - rock
    assert space_from(mask(free), [CENTRE], enough) == min(enough, len(joined_to_centre(free)))


@given(ROCK, st.integers(4, 8), st.integers(0, 999))
def test_a_room_is_joined_deep_and_as_large_as_the_ground_allows(rock, size, seed):
    ground = joined_to_centre(set(CELLS) - rock)
    could_be_deep = any(distance(cell, CENTRE) > 1 for cell in ground)
    room = grow(mask(set(CELLS) - rock), [CENTRE], size, Random(seed).randrange)
    assert sorted(joined_to_centre(room)) == sorted(room)
    assert set(room) <= set(ground)
    if could_be_deep:
        assert len(room) == min(size, len(ground))
        assert any(distance(square, CENTRE) > 1 for square in room)
    assert bool(stake_claim(mask(ground), CENTRE, size, EAST)) == (could_be_deep and len(ground) >= size)
