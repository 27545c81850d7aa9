"""Copies of a plan share what is remembered of it, but no change."""

import msgspec
import pytest

from undercroft.dungeon.ground import free_ground, mask
from undercroft.dungeon.plan import Plan
from undercroft.dungeon.squares import square_at
from undercroft.engine.lazy import MOST_RECALLED

WEST, MIDDLE, EAST, BELOW = square_at(1, 1), square_at(2, 1), square_at(3, 1), square_at(1, 2)

CHANGES = {
    "a new room": lambda plan: plan.add_room((EAST,)),
    "a larger room": lambda plan: plan.extend_room(0, (BELOW,)),
    "a new door": lambda plan: plan.add_door(MIDDLE, EAST, (EAST,)),
    "an opened door": lambda plan: plan.change_door(plan.shut[0], open=True),
}


def two_rooms():
    plan = Plan(3, 2)
    plan.add_room((WEST,))
    plan.add_room((MIDDLE,))
    plan.add_door(WEST, MIDDLE)
    return plan


def ways_out(plan):
    return {square: plan.exits(square) for square in plan.owner}


def known_of(plan):
    return msgspec.json.encode(plan), plan.recall(ways_out), plan.shut_doors, plan.passages, free_ground(plan)


def reloaded(plan):
    return msgspec.json.decode(msgspec.json.encode(plan), type=Plan)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
@pytest.mark.parametrize("asked_before", [True, False])
def test_a_change_shows_in_its_own_plan_and_in_no_copy(change, asked_before):
    plan = two_rooms()
    twin, exits = plan.copy(), plan.exits
    if asked_before:
        known_of(twin)
    change(plan)
    assert known_of(twin) == known_of(two_rooms()) != known_of(plan) == known_of(reloaded(plan))
    assert twin.exits == exits != plan.exits
    assert plan.floor == mask(plan.owner)


def test_what_one_copy_works_out_serves_the_others():
    plan = two_rooms()
    assert plan.copy().recall(ways_out) is plan.copy().recall(ways_out)


def test_only_so_much_is_remembered():
    plan = two_rooms()
    assert not any(plan.recall(Plan.contains, -square) for square in range(MOST_RECALLED + 10))
    assert len(plan.memos) <= MOST_RECALLED
