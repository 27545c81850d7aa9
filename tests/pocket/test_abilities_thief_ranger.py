"""The Thief's and the Ranger's abilities. A Goblin has Def 10 and 4 HP, and deals 3 on a 1 or 2."""

from functools import partial

import pytest

from tests.pocket.playing import NO_LOOT, SURROUNDED, WAY_ON, dealt, foes, next_room, offered, play
from tests.pocket.scenario import scenario

# Each has 10 AP and Movement 3. The Thief passes a test or hits a Goblin on a 3; the Ranger hits on a 4.
thief = partial(scenario, profession="thief", attributes=(3, 6, 5), wearing=["dagger"])
ranger = partial(scenario, profession="ranger", attributes=(3, 6, 5), wearing=["bow"])

AGILITY_TESTS = pytest.mark.parametrize(("agility", "needed"), [(2, 5), (3, 4), (5, 4), (6, 3)])
HALL = "H . . . . . . . . . g"


@AGILITY_TESTS
def test_pick_lock_opens_a_door_on_five_with_one_for_each_three_agility(agility, needed):
    room = thief("H", attributes=(9, agility, 3), doors={"1,1 south": "locked"})
    room.choose("pick-lock:door-1", dice=[needed - 1])
    assert ("open:door-1" in room.ids, room.hero.ap) == (False, 5)
    room.choose("pick-lock:door-1", dice=[needed])
    assert ("open:door-1" in room.ids, room.hero.ap) == (True, 4)


def test_pick_lock_opens_a_chest():
    assert thief("H $L").choose("pick-lock:chest-1", dice=[3, 6, 1]).pack == ["healing-potion"]


@AGILITY_TESTS
def test_disarm_trap_can_be_retried_and_failing_springs_nothing(agility, needed):
    room = thief("H $T", attributes=(9, agility, 3)).choose("disarm-trap:chest-1", dice=[needed - 1])
    room.choose("disarm-trap:chest-1", "open:chest-1", dice=[needed, 6, 1])
    assert (room.wounds, room.hero.ap, room.pack) == (0, 4, ["healing-potion"])


@pytest.mark.parametrize(("face", "wounds"), [(2, 1), (3, 0)])
def test_a_door_hurts_unless_its_trap_was_disarmed(face, wounds):
    room = thief("H", doors={"1,1 south": "trapped"}).choose("disarm-trap:door-1", dice=[face])
    assert room.choose("open:door-1", dice=[1, 1, 1, 1]).wounds == wounds


@AGILITY_TESTS
def test_monsters_do_nothing_while_a_sneak_holds(agility, needed):
    unseen = thief("g H g", attributes=(9, agility, 5)).choose("sneak", "wait", "wait", dice=[needed, needed])
    assert (unseen.wounds, unseen.hero.ap) == (0, 9)
    seen = thief("g H g", attributes=(9, agility, 5)).choose("sneak", "wait", dice=[needed, needed - 1, 1, 1])
    assert seen.choose("endure").wounds == 6


def test_sneak_is_rolled_once_for_a_monster_when_it_first_has_sight():
    fight = thief("H . .\n# # .\n# # g").choose("sneak")
    play(fight, "move:2,1")
    play(fight, "move:3,1", dice=[3])
    play(fight, "move:3,2")
    assert (fight.state.fight.sneaking, fight.at("A")) == (True, (3, 3))


def test_sneak_is_only_for_the_start_of_a_fight():
    assert not offered(thief("H g").choose("wait", dice=[6]), "sneak")


@pytest.mark.parametrize(("face", "again"), [(2, False), (3, True)])
def test_a_thief_who_was_caught_cannot_sneak_in_that_room_again(face, again):
    game = thief("g . .\n. . H\n# # .2", doors={"3,2 south": "open"}).choose("sneak", dice=[face])
    game.choose("move:3,3", "enter:door-1")
    assert bool(offered(game, "sneak")) is again


def test_a_room_sneaked_through_gives_nothing_and_nobody_follows():
    game = thief("k$ H .2", attributes=(3, 2, 5), monsters={"k": "kobold"}, doors={"2,1 east": "open"})
    game.choose("sneak", "move:3,1", dice=[5])
    assert (game.state.fight, game.state.explored, game.hero.ap) == (None, 1, 9)
    assert "open:chest-1" not in game.ids


def test_blinding_dust_spoils_one_adjacent_monsters_aim_for_the_fight():
    fight = thief("g H g g", ap=2)
    assert offered(fight, "blinding-dust") == ["blinding-dust:a", "blinding-dust:b"]
    fight.choose("blinding-dust:a")
    assert (fight.hero.ap, offered(fight, "blinding-dust")) == (1, [])
    assert fight.choose("wait", dice=[2, 2]).wounds == 3
    assert fight.choose("wait", dice=[2, 6]).wounds == 3
    assert fight.choose("wait", dice=[1, 6]).wounds == 6
    assert offered(fight, "blinding-dust") == ["blinding-dust:b"]


def test_blinding_dust_spoils_each_attack_of_a_boss():
    fight = thief("H m", monsters={"m": "murke"}, ap=1).choose("blinding-dust:a", "wait", dice=[3, 3])
    assert fight.wounds == 0


@AGILITY_TESTS
def test_tumble_dodges_one_hit_of_two_and_is_paid_for_either_way(agility, needed):
    fight = thief("g H g", attributes=(9, agility, 5)).choose("wait", "tumble:a", dice=[1, 1, needed])
    assert (fight.wounds, fight.hero.ap, fight.topic) == (3, 7, "fight")
    fight.choose("wait", "tumble:a", dice=[1, 1, needed - 1])
    assert (fight.wounds, fight.hero.ap, fight.topic) == (3 + 6, 4, "fight")


def test_tumble_is_offered_only_against_an_attack_that_hit():
    fight = thief("g H g")
    assert not offered(fight, "tumble")
    assert offered(fight.choose("wait", dice=[6, 1]), "tumble") == ["tumble:b"]
    assert (fight.choose("endure").wounds, fight.hero.ap) == (3, 10)


def test_tumble_dodges_poison():
    fight = thief("H s", monsters={"s": "giant-spider"}).choose("wait", "tumble:a", dice=[3, 3])
    assert fight.wounds == 0


def test_blade_flurry_is_the_action_and_rolls_against_each_adjacent_monster():
    fight = play(thief(SURROUNDED), "blade-flurry", dice=[2, 3, 6, 6])
    assert (dealt(fight), fight.hero.ap, fight.state.fight.round) == ([0, 1, 0], 7, 2)


def test_blade_flurry_gives_each_monster_both_bladed_bracers():
    fight = thief("g H g", wearing=["bladed-bracers"], tweak=foes())
    assert dealt(play(fight, "blade-flurry", dice=[3, 3, 3, 2, 6, 6])) == [4, 1]


BLADES = pytest.mark.parametrize(
    ("weapon", "blade"),
    [
        ("sword", True),
        ("dagger", True),
        ("bladed-bracers", True),
        ("mace", False),
        ("whip", False),
        ("bow", False),
    ],
)


@BLADES
def test_blade_flurry_needs_a_blade(weapon, blade):
    assert bool(offered(thief("H g", wearing=[weapon]), "blade-flurry")) is blade


@BLADES
def test_backstab_needs_a_blade(weapon, blade):
    fight = thief("H g", attributes=(6, 6, 5), wearing=[weapon], tweak=foes()).choose("sneak", dice=[6])
    fight.dice += [6, 6]
    assert ("backstab" in fight.choose("attack:a").ids) is blade


@pytest.mark.parametrize(("answer", "damage", "ap"), [("backstab", 6, 7), ("decline", 3, 9)])
def test_backstab_is_paid_after_the_hit_doubles_it_and_ends_the_sneak(answer, damage, ap):
    fight = thief("H g", wearing=[("dagger", {"damage": 2})], tweak=foes())
    play(fight, "sneak", "attack:a", answer, dice=[3, 3, 6])
    assert (dealt(fight), fight.hero.ap) == ([damage], ap)
    assert dealt(play(fight, "attack:a", dice=[3, 6])) == [damage + 3]


def test_a_miss_ends_the_sneak_and_costs_no_backstab():
    fight = play(thief("H g"), "sneak", "attack:a", "endure", dice=[3, 2, 1])
    assert (fight.wounds, fight.hero.ap) == (3, 9)


def test_backstab_doubles_one_hit_of_a_pair_even_on_a_boss():
    fight = thief("H r", monsters={"r": "ragnar"}, wearing=["bladed-bracers"])
    assert dealt(play(fight, "sneak", "attack:a", "backstab", dice=[3, 6, 6, 6])) == [2 * 2 + 2]


def test_quick_strike_allows_a_move_and_then_an_attack():
    fight = play(ranger("H . . . . . g"), "quick-strike", "move:3,1", "attack:a", dice=[4])
    assert (fight.at(), dealt(fight), fight.hero.ap) == ((3, 1), [2], 9)


def test_quick_strike_allows_an_attack_and_then_a_move_but_no_more():
    fight = ranger(". . . H g").choose("attack:a", dice=[4])
    assert not offered(fight, "move")
    assert not offered(fight.choose("quick-strike"), "attack")
    play(fight, "move:1,1")
    assert (fight.at(), dealt(fight), fight.state.fight.round) == ((1, 1), [2], 2)


def test_quick_strike_gives_neither_a_second_move_nor_a_scroll():
    fight = ranger("H . . . g", carrying=["arcane-blast-scroll"]).choose("quick-strike", "move:2,1")
    assert offered(fight, "attack")
    assert not offered(fight, "move") + offered(fight, "arcane-blast-scroll")


@pytest.mark.parametrize(("face", "damage"), [(1, 0), (2, 2)])
def test_aimed_shot_adds_two_to_hit_for_one_round(face, damage):
    fight = play(ranger("H . . . g"), "aimed-shot", "attack:a", dice=[face])
    assert (dealt(fight), fight.hero.ap) == ([damage], 9)
    assert dealt(play(fight, "attack:a", dice=[3])) == [damage]


@pytest.mark.parametrize("ability", ["aimed-shot", "triple-shot"])
@pytest.mark.parametrize(
    ("weapon", "bow"), [("bow", True), ("elven-bow", True), ("wand", False), ("dagger", False)]
)
def test_the_shots_need_a_bow(ability, weapon, bow):
    assert bool(offered(ranger("H g", wearing=[weapon]), ability)) is bow


def test_striders_legs_add_two_movement_in_every_round_and_do_not_stack():
    fight = ranger(HALL)
    assert offered(fight, "move")[-1] == "move:4,1"
    fight.choose("striders-legs", "wait")
    assert (offered(fight, "move")[-1], fight.hero.ap) == ("move:6,1", 9)
    assert not offered(fight, "striders-legs")


def test_focused_speed_doubles_agility_for_attacks_and_movement_once():
    fight = ranger("H . . . g", attributes=(0, 4, 5)).choose("focused-speed")
    assert (fight.stats.movement, fight.hero.ap) == (4, 6)
    assert dealt(play(fight, "attack:a", dice=[1])) == [0]
    assert dealt(play(fight, "attack:a", dice=[2])) == [2]
    assert not offered(fight, "focused-speed")


def test_bonuses_are_added_before_agility_is_doubled():
    fight = ranger(HALL, spells=["quicken"]).choose("focused-speed", "quicken:2")
    assert fight.stats.agility == (6 + 2) * 2


@pytest.mark.parametrize(("ability", "movement"), [("striders-legs", 5), ("focused-speed", 6)])
def test_a_rangers_speed_outlasts_the_fight_and_ends_at_the_next_door(ability, movement):
    game = ranger("H g", wearing=[("bow", {"damage": 2})], doors=WAY_ON)
    assert game.choose(ability, "attack:a", dice=[6, NO_LOOT]).stats.movement == movement
    assert next_room(game).stats.movement == 3


@pytest.mark.parametrize(("kind", "steps"), [("kobold", 1), ("imp", 2)])
def test_cripple_halves_move_rounding_up_for_the_fight(kind, steps):
    fight = ranger(". . . H . . . m", monsters={"m": kind}).choose("cripple:a")
    assert fight.hero.ap == 9
    assert play(fight, "move:1,1").at("A") == (8 - steps, 1)
    assert fight.choose("wait").at("A") == (8 - 2 * steps, 1)


def test_a_crippled_monster_of_move_one_moves_every_other_round():
    fight = ranger("H . . . g").choose("cripple:a")
    assert [fight.choose("wait").at("A")[0] for _ in range(5)] == [5, 4, 4, 3, 3]


def test_cripple_needs_the_weapons_range_and_sight():
    assert offered(ranger("H . . . g g\n# # # # # #"), "cripple") == ["cripple:a"]
    assert offered(ranger("H g g", wearing=["dagger"]), "cripple") == ["cripple:a"]
    assert not offered(ranger("H .\n# .\n# g"), "cripple")


def test_a_trap_is_set_on_an_empty_adjacent_square():
    fight = ranger(". . .\n. H g")
    assert sorted(offered(fight, "set-trap")) == ["set-trap:1,2", "set-trap:2,1"]
    assert fight.choose("set-trap:1,2").hero.ap == 8
    assert not offered(fight, "set-trap")


def test_monsters_walk_round_a_trap_if_they_can():
    fight = ranger("H . k\n. . .", monsters={"k": "kobold"}).choose("set-trap:2,1", "wait", "wait")
    assert (fight.at("A"), dealt(fight)) == ((1, 2), [0])


def test_a_trap_deals_two_to_each_monster_that_has_to_enter_it():
    fight = ranger("H . gg").choose("set-trap:2,1", "wait")
    assert (fight.at("A"), dealt(fight)) == ((2, 1), [2, 0])
    play(fight, "attack:a", dice=[4])
    assert (fight.at("B"), fight.hps) == ((2, 1), {"B": 2})


def test_a_trap_hurts_a_monster_that_only_passes_through():
    fight = play(ranger(". . . H . k", monsters={"k": "kobold"}), "set-trap:5,1", "move:3,1")
    assert (fight.at("A"), dealt(fight)) == ((4, 1), [2])


def test_the_ranger_is_safe_from_their_own_trap():
    fight = play(ranger(HALL), "set-trap:2,1", "move:2,1")
    assert (fight.at(), fight.wounds) == ((2, 1), 0)


def test_triple_shot_is_three_rolls_at_minus_one_that_may_change_target():
    fight = play(ranger("H . . g g"), "triple-shot:a", "target:a", "target:b", dice=[4, 5, 5])
    assert (dealt(fight), fight.hero.ap, fight.state.fight.round) == ([2, 2], 7, 2)


def test_aimed_shot_helps_all_three_shots():
    fight = play(ranger("H . . g", tweak=foes()), "aimed-shot", "triple-shot:a", dice=[3, 3, 3])
    assert dealt(fight) == [6]
