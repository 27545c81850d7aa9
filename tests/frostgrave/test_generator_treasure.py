"""The limits on treasure, Reveal Secret and Fool's Gold, with scripted dice."""

import pytest

from tests.frostgrave.exploring import (
    SOUTH_DOOR,
    bare_state,
    built,
    corridor,
    opened,
    passage,
    rectangle,
    room,
)
from undercroft.dungeon.squares import point
from undercroft.games.frostgrave.mapview import board_map
from undercroft.games.frostgrave.state import Treasure


@pytest.mark.parametrize(
    ("options", "finders", "appears"),
    [
        ({"mode": "rival"}, [0, 0, 1, 1, 1], True),
        ({"mode": "rival"}, [0, 0, 0], False),
        ({"mode": "companion", "players": 2}, [0, 0, 0], False),
        ({"mode": "companion", "players": 1}, [0] * 5, True),
        ({"mode": "solo"}, [0] * 5, True),
        ({"mode": "solo"}, [0] * 6, False),
    ],
)
def test_each_side_finds_three_tokens_and_a_lone_warband_six(options, finders, appears):
    state = corridor(**options)
    state.treasures = [Treasure(number, 0, finder, gone=True) for number, finder in enumerate(finders, 1)]
    opened(state, 1, room("treasure 5x5"))
    assert len(state.treasures) == len(finders) + appears


@pytest.mark.parametrize(("forced", "kind"), [(True, "treasure"), (False, "plain")])
def test_when_space_runs_short_the_next_room_is_a_treasure_room(forced, kind):
    state = corridor(force_treasure=forced)
    crowd = "plain", rectangle(1, 1, 36, 16)
    state.board = built(("passage", rectangle(18, 27, 19, 36)), crowd, doors=state.board.doors)
    found, _ = opened(state, 1, room("hall 9x6"))
    assert state.board.areas[found.area - 1].kind == kind and len(state.treasures) == forced


def test_reveal_secret_adds_a_token_within_six_inches_of_the_first_entry_door():
    state = bare_state(mode="rival")
    state.sides[0].reveals_secret = True
    opened(state, 5, passage(10), side=1)
    assert state.treasures == []
    opened(state, SOUTH_DOOR, passage(10))
    opened(state, 1, passage(10))
    (token,) = state.treasures
    x, y = point(token.square)
    assert token.extra and (x - 18) ** 2 + (y - 37) ** 2 <= 36 and not state.sides[0].reveals_secret


def test_fools_gold_appears_in_its_room_even_with_no_token_due():
    state = corridor(mode="rival")
    state.sides[1].fools_room = ("small", 1)
    opened(state, 1, room("small 4x4"))
    assert [token.faked_by for token in state.treasures] == [(1,)]


def test_fools_gold_waits_for_its_own_room_and_counts_towards_no_limit():
    state = corridor(mode="rival")
    state.sides[1].fools_room = ("treasure", 2)
    state.treasures = [
        Treasure(1, 0, 0),
        Treasure(2, 0, 0),
        Treasure(3, 0, 0, (1,)),
        Treasure(4, 0, 0, extra=True),
    ]
    opened(state, 1, room("treasure 5x5"))
    assert [(token.number, token.faked_by) for token in state.treasures[4:]] == [(5, ())]


def test_nothing_shows_that_a_token_is_fake():
    def seen(fools_room):
        state = corridor(mode="versus")
        state.sides[1].fools_room = fools_room
        found, table = opened(state, 1, room("treasure 5x5"))
        return found, table.told, board_map(state, 0), state.dice

    assert seen(("treasure", 1)) == seen(None)
