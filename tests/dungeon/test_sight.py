"""Lines of sight, against hand-worked cases and exact geometry."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from undercroft.dungeon.plan import Plan
from undercroft.dungeon.sight import in_sight, ray
from undercroft.dungeon.squares import EAST, SOUTH, WEST, point, square_at

HALF = Fraction(1, 2)
CELLS = [(x, y) for x in range(1, 6) for y in range(1, 6)]


def drawn(picture, open_doors=()):
    """Rows are parted by slashes. A digit is a square of that room, and # is rock."""
    cells = {(x, y): c for y, row in enumerate(picture.split("/"), 1) for x, c in enumerate(row, 1)}
    plan = Plan(9, 9)
    for room in sorted(set(cells.values()) - {"#"}):
        plan.add_room(tuple(square_at(*cell) for cell in cells if cells[cell] == room))
    for near, far in open_doors:
        plan.add_door(square_at(*near), square_at(*far), open=True)
    return plan


def sees(plan, origin, target, **options):
    return in_sight(plan, square_at(*origin), square_at(*target), **options)


@pytest.mark.parametrize(
    ("picture", "target", "seen"),
    [
        ("111", (3, 1), True),
        ("11/11", (2, 2), True),
        ("11/#1", (2, 2), False),
        ("11/21", (2, 2), False),
        ("1#1/111", (3, 1), False),
        ("11#/#11", (3, 2), True),
        ("1111/#111", (4, 2), True),
        ("1111/##11", (4, 2), False),
        ("12", (2, 1), False),
    ],
)
def test_a_line_is_blocked_by_crossing_a_wall_or_touching_a_corner(picture, target, seen):
    assert sees(drawn(picture), (1, 1), target) == seen


def test_a_door_is_seen_through_only_when_open_and_only_by_those_who_may():
    plan = drawn("1122", [((2, 1), (3, 1))])
    assert sees(plan, (1, 1), (4, 1), through_doors=True)
    assert not sees(plan, (1, 1), (4, 1))
    plan.change_door(next(iter(plan.doors.values())), open=False)
    assert not sees(plan, (1, 1), (4, 1), through_doors=True)


def test_a_ray_stops_at_its_length_at_a_wall_and_at_an_open_door():
    plan, start = drawn("11122", [((3, 1), (4, 1))]), square_at(1, 1)
    assert [point(square) for square in ray(plan, start, EAST, 9)] == [(2, 1), (3, 1)]
    assert [point(square) for square in ray(plan, start, EAST, 1)] == [(2, 1)]
    assert ray(plan, start, WEST, 9) == ray(plan, start, SOUTH, 9) == []


def touches(origin, target, wall):
    """Whether the line between two centres meets the wall between two neighbours, ends included."""
    axis = 0 if wall[0][0] != wall[1][0] else 1
    run = target[axis] - origin[axis]
    if not run:
        return False
    share = (wall[0][axis] + HALF - origin[axis]) / run
    across = origin[1 - axis] + share * (target[1 - axis] - origin[1 - axis])
    return 0 <= share <= 1 and abs(across - wall[0][1 - axis]) <= HALF


@given(st.lists(st.sampled_from("1111122#"), min_size=25, max_size=25), st.data())
def test_sight_agrees_with_exact_geometry(marks, data):
    room = dict(zip(CELLS, marks, strict=True))
    floor = [cell for cell in CELLS if room[cell] != "#"] or data.draw(st.nothing())
    pairs = [((x, y), other) for x, y in CELLS for other in ((x + 1, y), (x, y + 1)) if other in room]
    walls = [pair for pair in pairs if room[pair[0]] != room[pair[1]]]
    # At most one door, so that each of its ends is also the end of a wall.
    doors = [wall for wall in walls if wall[0] in floor and wall[1] in floor]
    doors = [data.draw(st.sampled_from(doors))] if doors else []
    plan = drawn("/".join("".join(room[x, y] for x in range(1, 6)) for y in range(1, 6)), doors)
    origin = data.draw(st.sampled_from(floor))
    for target in floor:
        met = [wall for wall in walls if touches(origin, target, wall)]
        assert sees(plan, origin, target) == sees(plan, target, origin) == (not met)
        assert sees(plan, origin, target, through_doors=True) == all(wall in doors for wall in met)
