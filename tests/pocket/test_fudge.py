"""Spending Fudge Points, and when the game stops to offer them."""

import pytest

from tests.pocket.positions import (
    STRONG_SWORD,
    already_slain,
    at_a_door,
    facing,
    monster_hp,
    plain,
    starting_with,
)

EVERY, FLIP, NEVER = ({"fudge": wish} for wish in ("every", "flip", "never"))


def test_a_point_turns_a_miss_by_one_into_a_hit():
    fight = plain("H g", fudge=1, preferences=FLIP).choose("attack:a", "fudge:5", dice=[4, 6])
    assert (fight.hps, fight.hero.fudge) == ({"A": 2}, 0)


def test_a_roll_that_is_left_alone_costs_nothing():
    fight = plain("H g", fudge=1, preferences=FLIP).choose("attack:a", "keep", dice=[4, 6])
    assert (fight.hps, fight.hero.fudge) == ({"A": 4}, 1)


def test_several_points_move_one_roll_a_face_each():
    fight = plain("H g", fudge=4, preferences=FLIP).choose("attack:a", "fudge:5", dice=[2, 6])
    assert (fight.hps, fight.hero.fudge) == ({"A": 2}, 1)


@pytest.mark.parametrize(
    ("points", "face", "reach"), [(1, 3, [2, 4]), (2, 6, [4, 5]), (2, 1, [2, 3]), (9, 3, [1, 2, 4, 5, 6])]
)
def test_a_roll_moves_either_way_as_far_as_the_points_and_the_die_allow(points, face, reach):
    fight = plain("H g", fudge=points, preferences=EVERY).choose("attack:a", dice=[face])
    assert starting_with(fight, "fudge") == [f"fudge:{each}" for each in reach]


def test_a_point_turns_a_monsters_hit_into_a_miss():
    fight = plain("H g", fudge=1, preferences=FLIP).choose("wait", "fudge:3", dice=[2])
    assert (fight.wounds, fight.hero.fudge) == (0, 0)


def test_all_the_monsters_dice_are_seen_before_any_is_changed():
    fight = plain("g H g", fudge=1, preferences=FLIP).choose("wait", dice=[1, 2])
    assert fight.wounds == 0
    assert fight.choose("fudge:roll-2:3").wounds == 3


def test_a_fudged_die_can_fall_on_a_monsters_special():
    fight = facing("ragnar", fudge=1, preferences=EVERY).choose("wait", "fudge:3", dice=[2])
    assert fight.wounds == 6


def test_a_point_stops_a_summons():
    fight = facing("mozozar", 2, fudge=1, preferences=FLIP).choose("wait", "fudge:5", dice=[4])
    assert fight.hps == {"A": 12}


def test_a_point_slows_murkes_healing():
    fight = facing("murke", fudge=1, preferences=FLIP, tweak=monster_hp(10))
    assert fight.choose("wait", "fudge:4", dice=[6, 6, 5]).hps == {"A": 12}


def test_points_change_the_dice_of_a_new_room():
    play = at_a_door(fudge=2, preferences=EVERY).choose("open:door-1", dice=[2, 1, 2, 1])
    play.choose("fudge:roll-1:3", "fudge:roll-3:1")
    assert (len(play.state.plan.rooms[1]), play.monsters, play.hero.fudge) == (5, {}, 0)


def test_a_point_takes_the_lock_off_a_new_chest():
    play = at_a_door(fudge=1, preferences=EVERY).choose("open:door-1", "keep", dice=[1, 1, 1, 3, 4])
    assert "open:chest-1" in play.choose("fudge:3").ids


def test_points_change_the_treasure_type_and_the_item():
    play = plain("H $", fudge=2, preferences=EVERY)
    assert play.choose("open:chest-1", "fudge:8", "keep", "fudge:1", dice=[7, 2]).pack == ["mithril-armor"]


def test_a_point_passes_the_loot_check():
    play = plain("H g", fudge=1, preferences=FLIP, wearing=STRONG_SWORD)
    assert play.choose("attack:a", "fudge:1", dice=[1, 2, 6, 1]).pack == ["healing-potion"]


def test_a_point_is_not_there_to_spend_in_the_fight_that_earns_it():
    fight = plain("g H g", preferences=EVERY, wearing=STRONG_SWORD, tweak=already_slain(4))
    fight.choose("attack:a", dice=[1, 2])
    assert (fight.hero.fudge, fight.wounds) == (0, 3)


# What is done, the dice, and the preferences under which the game stops at the first of them.
MOMENTS = {
    "a hit that needs no help": ({}, "attack:a", [6, 6], {"every"}),
    "a miss that no point can mend": ({}, "attack:a", [1, 6], {"every"}),
    "an ordinary near miss": ({}, "attack:a", [4, 6], {"every", "flip"}),
    "a near miss that would end the fight": (
        {"tweak": monster_hp(2)},
        "attack:a",
        [4, 6],
        {"every", "flip", "decisive"},
    ),
    "a near miss at a boss": (
        {"monsters": {"g": "ragnar"}, "attributes": (8, 2, 0)},
        "attack:a",
        [4, 6],
        {"every", "flip", "decisive"},
    ),
    "a monster's miss": ({}, "wait", [6], {"every"}),
    "a hit that leaves more than a third": ({"max_hp": 18, "hp": 10}, "wait", [2], {"every", "flip"}),
    "a hit that leaves a third": ({"max_hp": 18, "hp": 9}, "wait", [2], {"every", "flip", "decisive"}),
    "a hit that kills": ({"hp": 3}, "wait", [2], {"every", "flip", "decisive"}),
}


@pytest.mark.parametrize("wish", ["decisive", "flip", "every", "never"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_the_preference_says_when_points_are_offered(moment, wish):
    options, deed, dice, stops_for = MOMENTS[moment]
    fight = plain("H g", fudge=1, preferences={"fudge": wish}, **options)
    fight.choose(deed, dice=dice[:1] if wish in stops_for else dice)
    assert ("keep" in fight.ids) == (wish in stops_for)
    assert fight.hero.fudge == 1


def test_only_decisive_rolls_stop_the_game_by_default():
    assert plain("H g", fudge=1).choose("wait", dice=[2]).wounds == 3
    assert plain("H g", fudge=1, hp=3).choose("wait", "fudge:3", dice=[2]).hero.hp == 3


def test_a_hero_without_points_is_never_asked():
    assert plain("H g", preferences=EVERY).choose("attack:a", dice=[4, 2]).wounds == 3


def test_turning_offers_off_answers_the_open_one():
    fight = plain("H g", fudge=1, preferences=EVERY).choose("wait", dice=[2])
    fight.game.prefer(fudge="never")
    assert (fight.wounds, fight.hero.fudge, fight.state.fight.round) == (3, 1, 2)


def test_turning_offers_off_keeps_a_fudge_made_earlier_in_the_step():
    fight = plain("g H g", fudge=2, preferences=EVERY).choose("wait", "fudge:roll-1:3", dice=[2, 2])
    fight.game.prefer(fudge="never")
    assert (fight.wounds, fight.hero.fudge) == (3, 1)


def test_turning_offers_on_in_mid_step_does_not_reopen_a_settled_roll():
    play = plain("H $", fudge=1, preferences=NEVER)
    play.game.choose("open:chest-1")
    play.game.choose("face:6")
    play.game.prefer(fudge="every")
    assert play.choose("face:2", "fudge:3").pack == ["restoration-potion"]


@pytest.mark.parametrize(
    ("purchase", "after"),
    [
        ("strength", (6, 2, 3, 20)),
        ("agility", (5, 3, 3, 20)),
        ("willpower", (5, 2, 4, 20)),
        ("max-hp", (5, 2, 3, 23)),
    ],
)
def test_three_points_buy_a_lasting_gain_that_fills_nothing(purchase, after):
    hero = plain("H", fudge=4, attributes=(5, 2, 3)).choose(f"train:{purchase}").hero
    assert (hero.strength, hero.agility, hero.willpower, hero.max_hp) == after
    assert (hero.fudge, hero.hp, hero.ap) == (1, 20, 6)


def test_movement_and_max_ap_follow_a_purchase():
    play = plain("H", fudge=6, attributes=(5, 2, 3)).choose("train:agility", "train:willpower")
    assert (play.stats.movement, play.stats.max_ap) == (2, 8)


def test_nothing_is_bought_with_two_points_or_in_a_fight():
    assert starting_with(plain("H", fudge=2), "train") == []
    assert starting_with(plain("H g", fudge=3), "train") == []
