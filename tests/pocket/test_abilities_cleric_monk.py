"""The Cleric's and the Monk's abilities. A Goblin has Def 10 and 4 HP, and deals 3 on a 1 or 2."""

from functools import partial

import pytest

from tests.pocket.playing import NO_LOOT, SURROUNDED, WAY_ON, dealt, foes, next_room, offered, play
from tests.pocket.scenario import scenario

# 10 AP, +3 from Strength and Willpower together, and a 6 to hit a Goblin.
cleric = partial(scenario, profession="cleric", attributes=(4, 2, 5), wearing=["mace"])
# 10 AP and 2 Armor. The fists are +6 to hit, and deal 3.
monk = partial(scenario, profession="monk", attributes=(3, 2, 5), wearing=[])


def test_heal_restores_one_hp_once_a_round():
    fight = cleric("H g", hp=10).choose("heal")
    assert (fight.hero.hp, fight.hero.ap) == (11, 6)
    assert offered(fight, "attack")
    assert not offered(fight, "heal")


def test_heal_can_be_repeated_between_fights():
    room = cleric("H", hp=10).choose("heal", "heal")
    assert (room.hero.hp, room.hero.ap) == (12, 2)


def test_ward_of_protection_cancels_one_hit_a_round_without_a_roll():
    fight = cleric("g H h", monsters={"h": "hobgoblin"}, ap=8)
    play(fight, "attack:a", "ward-of-protection:b", dice=[1, 1, 1])
    assert (fight.wounds, fight.hero.ap, fight.topic) == (3, 4, "fight")


@pytest.mark.parametrize(("answer", "can_heal"), [("ward-of-protection:a", True), ("endure", False)])
def test_ward_of_protection_keeps_off_a_wights_chill(answer, can_heal):
    fight = cleric("H w", monsters={"w": "wight"}, hp=10).choose("wait", answer, dice=[1])
    assert bool(offered(fight, "heal")) is can_heal


def test_ward_of_protection_cannot_stop_a_summons():
    fight = cleric("H m .", monsters={"m": "mozozar"}).choose("wait", dice=[3])
    assert (fight.topic, len(fight.monsters)) == ("fight", 2)


@pytest.mark.parametrize(
    ("answer", "dice", "found"), [("accept", [6], "healing-potion"), ("reroll", [6, 1], "hammer")]
)
def test_divination_fixes_a_chests_treasure_with_one_reroll(answer, dice, found):
    room = cleric("H $").choose("divination:chest-1", answer, dice=dice)
    assert (room.hero.ap, room.pack, offered(room, "divination")) == (8, [], [])
    assert room.choose("open:chest-1", dice=[1]).pack == [found]


def test_divination_sees_into_a_locked_chest_and_leaves_it_locked():
    room = cleric("H $L", carrying=["vial-of-acid"]).choose("divination:chest-1", "accept", dice=[8])
    assert "open:chest-1" not in room.ids
    assert room.choose("vial-of-acid:chest-1", dice=[1]).pack == ["mithril-armor"]


@pytest.mark.parametrize(("face", "squares"), [(2, (2, 4)), (3, (1, 5)), (4, (1, 5))])
def test_radiance_drives_the_undead_back_one_square_from_a_six(face, squares):
    fight = cleric(". s H s .", monsters={"s": "skeleton"}).choose("radiance", dice=[face])
    assert ((fight.at("A")[0], fight.at("B")[0]), fight.hero.ap) == (squares, 6)
    assert "wait" in fight.ids
    assert not offered(fight, "radiance")


def test_radiance_slays_one_of_the_players_choice_from_an_eight():
    fight = cleric(". s H s g .", monsters={"s": "ghoul"}).choose("radiance", dice=[5])
    assert fight.ids == ["target:a", "target:b"]
    fight.choose("target:b")
    assert (fight.hps, fight.at("A"), fight.at("C")) == ({"A": 6, "C": 4}, (1, 1), (5, 1))


def test_an_undead_monster_with_its_back_to_the_wall_stays_unhurt():
    fight = cleric("H s", monsters={"s": "skeleton"}).choose("radiance", dice=[3])
    assert (fight.at("A"), dealt(fight)) == ((2, 1), [0])


@pytest.mark.parametrize(
    "kind", ["skeleton", "zombie", "ghoul", "skeletal-archer", "wight", "nosferatu", "imp"]
)
def test_radiance_works_on_each_listed_monster(kind):
    assert cleric("g H u", monsters={"u": kind}).choose("radiance", dice=[5]).hps == {"A": 4}


@pytest.mark.parametrize("kind", ["goblin", "cultist", "shadow-priest", "arkanos", "straud", "magus"])
def test_radiance_does_not_work_on_the_living_or_on_bosses(kind):
    assert not offered(cleric("H u .", monsters={"u": kind}), "radiance")


@pytest.mark.parametrize(("face", "damage"), [(3, 0), (4, 3)])
def test_smite_adds_two_to_hit_and_one_damage_for_one_round(face, damage):
    fight = play(cleric("H g", tweak=foes()), "smite", "attack:a", dice=[face, 6])
    assert (dealt(fight), fight.hero.ap) == ([damage], 8)
    assert dealt(play(fight, "attack:a", dice=[5, 6])) == [damage]
    assert dealt(play(fight, "attack:a", dice=[6, 6])) == [damage + 2]


@pytest.mark.parametrize(("strength", "willpower", "ap"), [(3, 2, 1), (4, 2, 2), (5, 3, 2), (4, 5, 3)])
def test_prayer_returns_one_ap_for_each_three_strength_and_willpower_together(strength, willpower, ap):
    assert cleric("H g", attributes=(strength, 9, willpower), ap=0).choose("wait", dice=[6]).hero.ap == ap


@pytest.mark.parametrize(("action", "dice"), [("attack:a", [1, 6]), ("move:1,1", [])])
def test_a_round_with_an_action_brings_no_prayer(action, dice):
    assert play(cleric(". H g", ap=0), action, dice=dice).hero.ap == 0


def test_prayer_allows_free_uses_and_stops_at_max_ap():
    fight = cleric("H g", hp=10, carrying=["healing-potion"])
    assert fight.choose("heal", "healing-potion", "wait", dice=[6]).hero.ap == 10 - 4 + 3
    assert fight.choose("wait", dice=[6]).hero.ap == 10


def test_a_stunned_cleric_may_pray():
    fight = cleric("H b", monsters={"b": "basilisk"}, ap=0).choose("wait", dice=[3])
    assert not offered(fight, "attack")
    assert fight.choose("wait", dice=[6]).hero.ap == 6


def test_prayer_and_heal_can_be_repeated_until_full_beside_a_harmless_monster():
    fight = cleric("H k", monsters={"k": "kobold"}, wearing=["mithril-armor"], hp=17)
    fight.dice += [1] * 5
    assert fight.choose("pray-until-healed").wounds == 0
    assert "pray-until-healed" not in cleric("H g", hp=17).ids


@pytest.mark.parametrize(
    ("agility", "willpower", "wearing", "armor"),
    [
        (1, 1, [], 0),
        (2, 1, [], 1),
        (4, 4, ["cloth-armor"], 2),
        (4, 5, ["cloth-armor"], 3),
        (4, 5, [("cloth-armor", {"armor": 1})], 4),
        (4, 5, ["mithril-armor"], 2),
    ],
)
def test_ki_defense_is_armor_from_agility_and_willpower_that_mithril_dispels(
    agility, willpower, wearing, armor
):
    fight = monk("H o", monsters={"o": "orc"}, attributes=(9, agility, willpower), wearing=wearing)
    assert fight.choose("wait", dice=[1]).wounds == 5 - armor


@pytest.mark.parametrize(("strength", "agility", "defense"), [(2, 0, 6), (0, 2, 6), (2, 5, 9)])
def test_unarmed_combat_is_h1_d1_with_the_better_of_strength_and_agility(strength, agility, defense):
    fight = monk("H g g", attributes=(strength, agility, 0), tweak=foes(defense=defense))
    assert offered(fight, "attack") == ["attack:a"]
    assert dealt(play(fight, "attack:a", dice=[2, 6])) == [0, 0]
    assert dealt(play(fight, "attack:a", dice=[3, 6])) == [1, 0]


def test_only_a_monk_fights_unarmed():
    assert not offered(scenario("H g", wearing=[]), "attack")


@pytest.mark.parametrize(("strength", "willpower", "bonus"), [(2, 1, 1), (4, 4, 2), (5, 4, 3)])
def test_ki_strike_adds_to_hit_and_damage_from_strength_and_willpower(strength, willpower, bonus):
    fight = monk("H g", attributes=(strength, 0, willpower), tweak=foes(defense=3 + strength + 1 + bonus))
    assert dealt(play(fight, "attack:a", dice=[2, 6])) == [0]
    assert dealt(play(fight, "attack:a", dice=[3, 6])) == [1 + bonus]


def test_ki_speed_adds_two_movement_for_one_round():
    fight = monk("H . . . . . . . . g").choose("ki-speed")
    assert (offered(fight, "move")[-1], fight.hero.ap, offered(fight, "ki-speed")) == ("move:4,1", 9, [])
    assert offered(fight.choose("wait"), "move") == ["move:2,1"]


def test_serpents_stance_doubles_agility_for_attack_and_ki_defense():
    fight = monk("H o", monsters={"o": "orc"}, attributes=(0, 4, 5)).choose("serpents-stance")
    play(fight, "attack:a", dice=[2, 1])
    assert (dealt(fight), fight.wounds, fight.hero.ap) == ([2], 5 - (8 + 5) // 3, 6)
    assert not offered(fight, "serpents-stance")


def test_mountain_stance_doubles_strength_for_attack_and_ki_strike():
    fight = monk("H o", monsters={"o": "orc"}).choose("mountain-stance")
    assert (dealt(play(fight, "attack:a", dice=[1, 6])), fight.hero.ap) == ([0], 6)
    assert dealt(play(fight, "attack:a", dice=[2, 6])) == [1 + (6 + 5) // 3]
    assert not offered(fight, "mountain-stance")


def test_both_stances_outlast_the_fight_and_end_at_the_next_door():
    game = monk("H g", doors=WAY_ON)
    game.choose("serpents-stance", "mountain-stance", "attack:a", dice=[6, NO_LOOT])
    assert (game.stats.strength, game.stats.agility) == (6, 4)
    assert (next_room(game).stats.strength, game.stats.agility) == (3, 2)


def test_fist_and_foot_is_the_action_and_rolls_against_each_adjacent_monster():
    fight = play(monk(SURROUNDED), "fist-and-foot", dice=[3, 4, 6, 6])
    assert (dealt(fight), fight.hero.ap, fight.state.fight.round) == ([0, 3, 0], 6, 2)
    assert not offered(monk("H . g"), "fist-and-foot")
