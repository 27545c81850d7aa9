"""Bows, crossbows and thrown spears. The shooter's die comes first."""

from bisect import bisect
from collections import Counter
from itertools import product

import pytest

from tests.frostgrave.scenario import Play, door, position
from undercroft.engine.dice import Dice

RANGE = "1 . . . . c1 . # 9"


def archery(picture=RANGE, shooter="archer", target="ghoul", **more):
    return position(picture, {"1": shooter, "c1": target}, **more)


def damage(state, ours, theirs, choice="shoot:c1"):
    return state.figure("c1").health - Play(state.copy()).choose(choice, ours, theirs)["c1"].health


def best_dodge_beaten(state):
    """The highest face that a shot of 12 beats. An archer's +2 matches a ghoul's, so in the open it is 11."""
    return bisect(range(1, 20), False, key=lambda face: not damage(state, 12, face))


def test_a_shot_must_beat_the_targets_fight_roll_and_never_hurts_the_shooter():
    assert [damage(archery(), 12, face) for face in (11, 12)] == [4, 0]
    assert Play(archery()).choose("shoot:c1", 1, 19)["1"].health == 10


def test_each_figure_in_the_way_adds_one():
    assert best_dodge_beaten(archery("1 2 . 3 . c1")) == 9


def test_furniture_in_the_way_adds_one_and_just_in_front_is_heavy_cover():
    cupboard = {1: ("small", "cupboard")}
    assert best_dodge_beaten(archery("1 . * . . c1 # 9", areas=cupboard)) == 10
    assert best_dodge_beaten(archery("1 . . . * c1 # 9", areas=cupboard)) == 7


def test_a_doorway_is_light_cover_and_a_shut_door_blocks_the_shot():
    picture = "1 . . c1 , , # 9"
    state = archery(picture.replace("c1 ,", ", c1"), doors=[door(1, (3, 1), (4, 1), state="open")])
    assert best_dodge_beaten(state) == 11
    state.figure("c1").square -= 1
    assert best_dodge_beaten(state) == 9
    assert "shoot:c1" not in Play(archery("1 . . , c1 , # 9", doors=[door(1, (3, 1), (4, 1))])).ids


def test_a_shooter_that_has_moved_gives_the_target_one():
    def health_left(dodge):
        return Play(archery()).choose("move:2,1").choose("shoot:c1", 12, dodge)["c1"].health

    assert [health_left(10), health_left(11)] == [6, 10]


def test_a_large_target_has_two_less():
    assert best_dodge_beaten(archery(target="bear")) == 11  # Its Fight is +4.


def test_a_natural_20_hits_for_double_or_dodges_anything():
    assert damage(archery(target="frost-giant"), 20, 19) == 2 * (22 - 15)
    assert damage(archery(target="frost-giant", criticals=False), 20, 1) == 22 - 15
    assert damage(archery(shooter="marksman", target="zombie"), 19, 20) == 0
    assert damage(archery(shooter="marksman", target="zombie", criticals=False), 19, 20) == 6


@pytest.mark.parametrize(("gap", "allowed"), [(19, True), (20, False)])
def test_nobody_sees_past_twenty_inches(gap, allowed):
    assert ("shoot:c1" in Play(archery(f"1{' .' * gap} c1")).ids) == allowed


def test_there_is_no_shooting_in_combat_nor_twice_in_an_activation():
    assert "shoot:c1" not in Play(archery("c2 1 . . c1")).ids
    ids = Play(archery()).choose("shoot:c1", 1, 1).ids
    assert ("shoot:c1" in ids, "move:2,1" in ids) == (False, True)


def test_an_invisible_archer_beside_an_enemy_cannot_shoot():
    state = archery("1 c1 . . # 9")
    state.figure("1").conditions["invisibility"] = 0
    assert ("shoot:c1" in Play(state).ids, "attack:c1" in Play(state).ids) == (False, True)


def test_a_crossbow_does_two_more_and_must_be_reloaded():
    play = Play(archery(shooter="crossbowman")).choose("shoot:c1", 12, 1)
    assert (play["c1"].health, "unloaded" in play["1"].conditions) == (4, True)
    play.choose("reload")
    assert (play["1"].done, play["1"].conditions) == (True, {})


def test_reloading_takes_the_place_of_the_move():
    state = archery(shooter="crossbowman")
    state.figure("1").conditions["unloaded"] = 0
    assert "shoot:c1" not in Play(state.copy()).ids
    assert Play(state.copy()).choose("reload").choose("shoot:c1", 12, 1)["1"].done
    assert Play(state).choose("move:2,1").choose("reload")["1"].done


def test_a_shot_into_a_melee_finds_any_of_those_in_it():
    struck, start = Counter(), archery("1 . . . c1 2 c2 . c3")
    for seed in range(60):
        state = start.copy()
        state.dice = Dice(seed)
        play = Play(state).choose("shoot:c1", 12, 1)
        struck.update(each.mark for each in play.state.figures if each.health < 10)
    assert set(struck) == {"c1", "2", "c2"}
    assert struck.total() == 60 and min(struck.values()) >= 10


def test_a_spear_is_thrown_twelve_inches_with_fight_and_is_lost():
    near, far = (archery(f"1{' .' * gap} c1", "thug") for gap in (11, 12))
    near.figure("1").items = far.figure("1").items = ("fine-spear",)
    assert "throw:c1" not in Play(far).ids
    play = Play(near).choose("throw:c1", 10, 11)
    assert (play["c1"].health, play["1"].items, play.state.dropped) == (6, (), ())


def test_an_arrow_cannot_hurt_a_wraith():
    assert damage(archery(target="wraith"), 19, 1) == 0
    assert Play(archery(target="wraith")).caption("shoot:c1").odds == 0


def test_the_odds_shown_are_those_of_all_400_rolls_and_allow_for_a_melee():
    # Shoot +2 against Fight +2 and a figure in the way. Armour 10 stops a face under 9.
    ways = sum(a > 8 and b < 20 and (a == 20 or a + 2 > b + 3) for a, b in product(range(1, 21), repeat=2))
    assert Play(archery("1 2 . . c1 . .")).caption("shoot:c1").odds == ways / 400
    assert Play(archery("1 2 . . c1 3 .")).caption("shoot:c1").odds == ways / 800
