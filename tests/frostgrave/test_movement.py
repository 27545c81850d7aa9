"""Distance, sight, passing other figures, coming in and going out."""

from itertools import combinations

import pytest

from tests.frostgrave.delving import offered, outside, passage, reloaded
from tests.frostgrave.scenario import Play, door, position
from undercroft.dungeon.squares import square_at
from undercroft.games.frostgrave.skirmish.crowd import opponents, sees_square
from undercroft.games.frostgrave.state import Conjured

FIELD = "1" + " ." * 11 + "\n" + (". " * 12 + "\n") * 7
GAUNTLET = """
    1 . . . . . . . . . . 2
    . . . r1 . . . . . . . .
"""


def sees(state, one, other):
    return sees_square(state, square_at(*one), square_at(*other))


def test_a_diagonal_is_one_point_four_inches():
    play = Play(position(FIELD))
    assert play.caption("move:5,5").cost == "1 action"  # 5.6"
    assert play.caption("move:6,5").cost == "2 actions"  # 6.6"
    assert ("move:7,7" in play.ids, "move:8,8" in play.ids) == (True, False)  # 8.4" and 9.8"


def test_a_move_goes_round_a_corner_and_cannot_cut_it():
    assert Play(position("1 .\n# .")).caption("move:2,2").detail == '2"'


def test_a_figure_passes_through_a_friend_but_cannot_stop_on_it():
    assert offered(Play(position("1 2 . .")), "move") == ["move:3,1", "move:4,1"]


def test_nobody_passes_through_an_enemy_even_one_that_is_busy():
    play = Play(position("1 . . c1 2 . ."))
    assert (offered(play, "move"), offered(play, "dash")) == (["move:2,1", "move:3,1"], [])


def test_a_creature_always_forces_combat():
    play = Play(position(GAUNTLET.replace("r1", "c1")))
    assert ("move:3,1" in play.ids, "move:4,1" in play.ids, offered(play, "dash")) == (True, False, [])


def test_an_enemy_already_in_combat_cannot_force_it():
    assert "move:7,1" in Play(position("1 . . . . . .\n. . . c1 . . .\n. . . 2 . . .")).ids


def test_a_rival_who_lets_a_figure_pass_is_asked_only_once():
    play = Play(position(GAUNTLET)).choose("dash:9,1")
    assert (play.game.choices[0].seat, play.ids) == ("north", ["force", "let-pass"])
    assert reloaded(play).choose("let-pass").at("1") == (9, 1)


def test_a_figure_stopped_in_its_first_move_keeps_its_second_action():
    play = Play(position(GAUNTLET)).choose("dash:9,1").choose("force")
    assert (play.at("1"), play["1"].actions, play.state.now.selected) == ((3, 1), 1, "1")
    assert "attack:r1" in play.ids


def test_a_figure_in_combat_cannot_move_or_open_a_door():
    play = Play(position("c1 1 . ,", doors=[door(1, (3, 1), (4, 1))]))
    assert not offered(play, "move") + offered(play, "open")


@pytest.mark.parametrize(("state", "through"), [("open", True), ("closed", False), ("locked", False)])
def test_only_an_open_door_lets_sight_and_blows_through(state, through):
    made = position(". . 1 , , ,", doors=[door(1, (3, 1), (4, 1), state=state)])
    made.figures += position(". . . c1").figures
    assert sees(made, (1, 1), (6, 1)) == through
    assert bool(opponents(made, made.figure("1"))) == through


def test_rock_blocks_sight_and_sight_is_mutual():
    state = position("1 . . . .\n. . # . .\n. . . . .\n. # . . .")
    assert (sees(state, (1, 2), (5, 2)), sees(state, (1, 1), (5, 1))) == (False, True)
    for one, other in combinations(state.board.owner, 2):
        assert sees_square(state, one, other) == sees_square(state, other, one)


def test_nobody_sees_between_two_corners_that_touch():
    assert not sees(position("1 #\n# ."), (1, 1), (2, 2))


def test_sight_ends_at_twenty_inches():
    state = position("1" + " ." * 22)
    assert (sees(state, (1, 1), (21, 1)), sees(state, (1, 1), (22, 1))) == (True, False)


def test_fog_blocks_sight_and_a_wall_blocks_steps_too():
    for kind, passable in (("fog", True), ("wall", False)):
        state = position("1 . . . .")
        state.conjured = (Conjured(kind, (square_at(3, 1),), 2),)
        assert (sees(state, (1, 1), (5, 1)), "move:5,1" in Play(state).ids) == (False, passable)


def test_the_wizard_must_come_in_first_by_one_of_its_own_three_doors():
    assert Play(outside()).ids == ["open:door-1", "open:door-2", "open:door-3"]


def test_coming_in_costs_the_doors_two_inches_and_rolls_a_passageway():
    play = Play(outside()).choose("open:door-2", *passage())
    assert (play.at("W"), play.state.board.areas[0].kind) == ((18, 36), "passage")
    assert [play.caption(f"move:18,{y}").cost for y in (33, 32)] == ["0 actions", "1 action"]


def test_the_rest_use_the_same_door_for_nothing_or_open_their_own():
    play = Play(outside()).choose("open:door-2", *passage("8")).choose("end")
    assert (play.state.now.selected, offered(play, "open")[:2]) == ("A", ["open:door-1", "open:door-3"])
    assert [play.caption(f"move:18,{y}").cost for y in (31, 30)] == ["1 action", "2 actions"]


def later(first="1"):
    """Turn 2: door 1 was used in turn 1, and the dungeon has reached door 2. Soldier 2 is still outside."""
    doors = [door(1, (1, 0), (1, 1), "entry", "open", side=0), door(2, (20, 0), (20, 1), "entry", side=0)]
    state = position(". " * 19 + "1 . 3 2", doors=[*doors, door(3, (30, 0), (30, 1), "entry", side=0)])
    state.figure("2").where, state.figure("2").square, state.now.selected = "waiting", 0, first
    return state


def test_after_turn_one_only_a_used_door_is_a_way_in():
    play = Play(later("2"))
    assert ("move:1,1" in play.ids, "move:21,1" in play.ids, offered(play, "open")) == (True, False, [])


def test_an_unused_door_that_the_dungeon_reaches_is_an_exit_and_never_a_way_in():
    play = Play(later()).choose("leave:door-2").choose("select:2")
    assert (play["1"].where, "move:1,1" in play.ids, "move:21,1" in play.ids) == ("left", True, False)


def test_the_first_turns_end_closes_the_unused_doors():
    play = Play(outside("W")).choose("open:door-2", *passage()).choose("end")
    assert play.state.board.sealed


def test_the_opponents_doors_are_exits_too_and_a_shut_one_costs_two_inches():
    for steps, state, cost in (
        (3, "closed", "1 action"),
        (4, "closed", "2 actions"),
        (5, "open", "1 action"),
    ):
        doors = [door(4, (1, 0), (1, 1), "entry", state, side=1)]
        assert Play(position(". " * steps + "1", doors=doors)).caption("leave:door-4").cost == cost


def test_an_enemy_in_the_doorway_keeps_a_latecomer_out():
    state = later("2")
    state.figures += position("c1 .").figures
    assert not offered(Play(state), "move")


def at_initiative(picture, **options):
    return position(picture, phase="initiative", **options)


@pytest.mark.parametrize(
    ("kind", "face", "passes"), [("thug", 20, True), ("thug", 19, False), ("tunnel-fighter", 19, True)]
)
def test_an_initiative_of_twenty_finds_a_way_through_a_wall(kind, face, passes):
    play = Play(at_initiative("1 . # , ,", kinds={"1": kind}), [face])
    assert offered(play, "slip") == ["slip:4,1"] * passes


def test_only_one_soldier_passes_the_wall():
    play = Play(at_initiative("1 2 . # , ,"), [20]).choose("slip:5,1").choose("end")
    assert (play.at("1"), play.state.now.selected, offered(play, "slip")) == ((5, 1), "2", [])


def test_a_casters_group_follows_it_through_while_there_is_room():
    play = Play(at_initiative("2 1 W . # , ,"), [20]).choose("slip:6,1").choose("end")
    play.choose("select:1").choose("slip:6,1").choose("end")
    assert (play.at("W"), play.at("1"), offered(play, "slip")) == ((6, 1), (7, 1), [])
