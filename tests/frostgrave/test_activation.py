"""Phases, activations and group orders."""

import pytest

import undercroft
from tests.frostgrave.scenario import Play, door, position

HALL = """
    . . . . . . . . . . . . . . . . . . . . . .
    1 . . . . . . . . . . . . . . . . . . . . .
    2 . . . . . . . . . . . . . . . . . . . . .
"""
RETINUE = """
    W 1 2 . . . . . . . . . . . . . . . . . . .
    3 4 . . 5 . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . A
"""


def test_a_second_move_is_half_the_first_and_both_take_one_choice():
    play = Play(position(HALL))
    assert [play.caption(f"move:{x},2").cost for x in (7, 8, 10)] == ["1 action", "2 actions", "2 actions"]
    assert "move:11,2" not in play.ids
    assert play.choose("move:10,2")["1"].done
    assert play.state.now.selected == "2"


def test_an_illegal_move_is_refused_with_its_reason():
    play = Play(position(HALL))
    with pytest.raises(undercroft.IllegalChoice, match="further than it can go"):
        play.choose("move:11,2")
    with pytest.raises(undercroft.IllegalChoice, match="no bow"):
        play.choose("shoot:c1")
    with pytest.raises(undercroft.IllegalChoice, match="in combat"):
        Play(position("1 c1 . .")).choose("move:3,1")


def test_quick_play_ends_a_quiet_activation_after_its_move():
    assert Play(position(HALL), pace="quick").choose("move:3,2")["1"].done
    assert not Play(position(HALL)).choose("move:3,2")["1"].done
    assert "pick-up:1" in Play(position("1 . . . $ 2"), pace="quick").choose("move:4,1").ids


def test_a_caster_takes_up_to_three_soldiers_from_within_three_inches():
    play = Play(position(RETINUE, phase="wizard"))
    assert [each for each in play.ids if each.startswith("select")] == [f"select:{n}" for n in "1234"]
    for choice in ("end", "end", "end", "end", "end"):
        play.choose(choice)
    assert (play.state.phase, play.state.now.called) == ("soldier", ("4", "5"))


def test_the_three_inches_are_measured_as_the_phase_starts():
    play = Play(position(RETINUE, phase="wizard")).choose("move:9,1")
    assert (play.state.now.selected, "select:5" in play.ids) == ("1", False)


def test_in_a_group_activation_all_move_and_then_all_act():
    play = Play(position(RETINUE, phase="wizard", spells=["shield"])).choose("move:4,3").choose("select:1")
    play.choose("move:5,3").choose("select:w").choose("cast:shield:1", 20)
    assert (play.state.now.selected, play["1"].moves, "select:2" in play.ids) == ("1", 1, False)


def test_soldiers_left_for_later_act_in_the_soldier_phase():
    play = Play(position(RETINUE, phase="wizard")).choose("end").choose("end-phase").choose("end")
    assert play.state.now.called == ("1", "2", "3", "4", "5")


def test_one_order_has_the_soldiers_follow_and_a_carrier_leave():
    state = position(HALL.replace("2 . .", "2 $ ."), doors=[door(1, (1, 0), (1, 1), "entry", "open", side=0)])
    state.treasures[0].carrier = "2"
    state.figures += position(". " * 15 + "W").figures
    state.figure("W").done = True
    play = Play(state).choose("order:follow")
    assert play.at("1")[0] >= 9
    assert (play["2"].where, play.state.secured(0)) == ("left", 1)


def test_an_order_leaves_out_a_soldier_who_sees_an_enemy():
    play = Play(position("1 . . . . . . . . c1 # 2 , , , , $")).choose("order:explore", 5)
    assert (play.at("1"), play["1"].done, play.state.treasures[0].carrier) == ((1, 1), False, "2")


def test_heading_for_what_cannot_be_neared_ends_the_activation():
    play = Play(position("1 . . . 2 3 4 5 6 7 8 . . . . . . . $")).choose("move:4,1")
    assert play.choose("toward:treasure-1")["1"].done
    assert "can get no nearer" in play.story


def test_heading_for_a_far_treasure_opens_the_known_door_on_the_way():
    play = Play(position("1 . . , , , , , , , , , , , $", doors=[door(1, (3, 1), (4, 1))]))
    assert play.choose("toward:treasure-1").at("1") == (8, 1)  # 9" less 2" for the door.
