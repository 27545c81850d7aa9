"""The Warrior's and the Barbarian's abilities. A Goblin has Def 10 and 4 HP, and deals 3 on a 1 or 2."""

from functools import partial

import pytest

from tests.pocket.playing import NO_LOOT, SURROUNDED, WAY_ON, dealt, foes, next_room, offered, play
from tests.pocket.scenario import scenario

# Each has 10 AP, and hits a Goblin on a 4.
warrior = partial(scenario, profession="warrior", attributes=(6, 2, 5))
barbarian = partial(scenario, profession="barbarian", attributes=(6, 2, 5))


@pytest.mark.parametrize("profession", ["warrior", "barbarian"])
@pytest.mark.parametrize(("strength", "needed"), [(2, 5), (3, 4), (5, 4), (6, 3)])
def test_bash_forces_a_door_on_five_with_one_for_each_three_strength(profession, strength, needed):
    room = scenario(
        "H", profession=profession, attributes=(strength, 9, 3), wearing=[], doors={"1,1 south": "locked"}
    )
    room.choose("bash:door-1", dice=[needed - 1])
    assert ("open:door-1" in room.ids, room.hero.ap) == (False, 5)
    room.choose("bash:door-1", dice=[needed])
    assert ("open:door-1" in room.ids, room.hero.ap) == (True, 4)


@pytest.mark.parametrize("hero", [warrior, barbarian])
def test_bash_opens_a_locked_chest_but_does_nothing_for_a_trapped_one(hero):
    room = hero("H $L $T")
    assert offered(room, "bash") == ["bash:chest-1"]
    room.choose("bash:chest-1", dice=[3, 6, 1])
    assert room.pack == ["healing-potion"]


def test_an_ability_that_cannot_be_paid_for_is_not_offered():
    assert offered(warrior("H g", ap=4), "whirlwind")
    assert not offered(warrior("H g", ap=3), "whirlwind")
    assert not offered(warrior("H $L", ap=0), "bash")


def test_drive_back_pushes_a_whole_stack_straight_back_and_leaves_the_action():
    fight = warrior(". . .\nH gg .\n. . .").choose("drive-back:2,2", dice=[3])
    assert (fight.at(), fight.at("A"), fight.at("B")) == ((2, 2), (3, 2), (3, 2))
    assert fight.hero.ap == 9
    assert "attack:a" in fight.ids


def test_a_failed_drive_back_moves_nobody_and_waits_for_the_next_round():
    fight = warrior("H g .").choose("drive-back:2,1", dice=[2])
    assert (fight.at(), fight.at("A"), fight.hero.ap) == ((1, 1), (2, 1), 9)
    assert not offered(fight, "drive-back")
    assert offered(fight.choose("wait", dice=[6]), "drive-back")


def test_drive_back_pushes_sideways_from_a_wall_and_is_refused_in_a_dead_end():
    fight = warrior("H g\n# .").choose("drive-back:2,1", dice=[3])
    assert (fight.at(), fight.at("A")) == ((2, 1), (2, 2))
    assert not offered(warrior("H g"), "drive-back")


def test_drive_back_moves_a_boss_but_never_out_of_its_room():
    fight = warrior("H r .", monsters={"r": "ragnar"}).choose("drive-back:2,1", dice=[3])
    assert fight.at("A") == (3, 1)
    cornered = warrior("H r .2", monsters={"r": "ragnar"}, doors={"2,1 east": "open"})
    assert not offered(cornered, "drive-back")


@pytest.mark.parametrize(("face", "damage"), [(1, 0), (2, 1)])
def test_precision_strike_trades_one_damage_for_two_to_hit(face, damage):
    fight = play(warrior("H g"), "precision-strike", "attack:a", dice=[face, 6])
    assert (dealt(fight), fight.hero.ap) == ([damage], 9)


def test_precision_strike_lasts_one_round():
    fight = play(warrior("H g", tweak=foes()), "precision-strike", "attack:a", dice=[2, 6])
    assert dealt(play(fight, "attack:a", dice=[3, 6])) == [1]
    assert dealt(play(fight, "attack:a", dice=[4, 6])) == [1 + 2]


def test_precision_strike_warns_that_a_dagger_would_deal_nothing():
    fight = warrior("H g", wearing=["dagger"])
    assert "no dmg" in fight.caption("precision-strike").detail.lower()
    assert dealt(play(fight, "precision-strike", "attack:a", dice=[6, 6])) == [0]


def test_knockdown_needs_no_roll_and_costs_one_monster_one_action():
    fight = warrior("g H g").choose("knockdown:a")
    assert fight.hero.ap == 9
    assert not offered(fight, "knockdown")
    assert fight.choose("wait", dice=[1]).wounds == 3
    assert fight.choose("wait", dice=[1, 1]).wounds == 3 + 6


def test_knockdown_can_follow_the_attack():
    fight = play(warrior("H g"), "attack:a", "knockdown:a", dice=[4])
    assert (dealt(fight), fight.wounds, fight.state.fight.round) == ([2], 0, 2)


def test_knockdown_reaches_neither_a_boss_nor_a_distant_monster():
    fight = warrior("r H g g", monsters={"r": "ragnar"})
    assert offered(fight, "knockdown") == ["knockdown:b"]


@pytest.mark.parametrize(("face", "damage"), [(4, [0, 0, 0]), (5, [2, 2, 0])])
def test_whirlwind_is_one_roll_against_the_best_adjacent_defense(face, damage):
    fight = warrior("g H h . r", monsters={"h": "hobgoblin", "r": "orc"})
    fight.choose("whirlwind", dice=[face])
    assert (dealt(fight), fight.hero.ap) == (damage, 6)
    assert not offered(fight, "attack")


def test_whirlwind_cannot_follow_an_attack():
    assert not offered(warrior("H g").choose("attack:a", dice=[1]), "whirlwind")


def test_precision_strike_applies_to_a_whirlwind():
    fight = warrior(SURROUNDED).choose("precision-strike", "whirlwind", dice=[2])
    assert dealt(fight) == [1, 1, 0]


def test_battle_cry_makes_every_monster_miss_on_a_two_for_the_whole_fight():
    fight = warrior("g H g").choose("battle-cry", "wait", dice=[2, 2])
    assert (fight.wounds, fight.hero.ap) == (0, 8)
    assert fight.choose("wait", dice=[2, 1]).wounds == 3
    assert not offered(fight, "battle-cry")


@pytest.mark.parametrize(("face", "wounds"), [(1, 5), (2, 6), (3, 6), (4, 0), (6, 0)])
def test_a_boss_reads_its_special_from_the_roll_that_battle_cry_has_raised(face, wounds):
    fight = warrior("H r", monsters={"r": "ragnar"}).choose("battle-cry", "wait", dice=[face])
    assert fight.wounds == wounds


def test_battle_cry_must_be_given_again_in_the_next_fight():
    game = warrior("H g", doors=WAY_ON, wearing=[("sword", {"damage": 2})])
    game.choose("battle-cry", "attack:a", dice=[4, NO_LOOT])
    assert offered(next_room(game, kobold=True), "battle-cry")


def test_flurry_of_blows_doubles_the_attack_for_one_round_only():
    fight = play(warrior("H g", tweak=foes()), "flurry-of-blows", "attack:a", dice=[4, 4, 6])
    assert (dealt(fight), fight.hero.ap) == ([4], 6)
    assert dealt(play(fight, "attack:a", dice=[4, 6])) == [6]


def test_the_second_blow_of_a_flurry_may_fall_on_another_monster():
    fight = warrior("g H g").choose("flurry-of-blows", "attack:a", "target:b", dice=[4, 4])
    assert dealt(fight) == [2, 2]


def test_flurry_of_blows_makes_two_pairs_with_a_double_weapon():
    fight = warrior("H g", wearing=["double-glaive"], tweak=foes())
    assert dealt(fight.choose("flurry-of-blows", "attack:a", dice=[4, 4, 4, 1])) == [3 + 3 + 2]


def test_flurry_of_blows_rolls_a_whirlwind_twice():
    fight = warrior(SURROUNDED, tweak=foes()).choose("flurry-of-blows", "whirlwind", dice=[4, 4])
    assert (dealt(fight), fight.hero.ap) == ([4, 4, 0], 2)


@pytest.mark.parametrize(
    ("weapon", "agility", "armor"),
    [
        ("battle-axe", 2, 0),
        ("battle-axe", 3, 1),
        ("warhammer", 5, 1),
        ("pike", 6, 2),
        ("dwarven-axehammer", 6, 2),
        ("sword", 6, 0),
        ("double-glaive", 6, 0),
    ],
)
def test_swath_of_destruction_turns_agility_into_armor_with_a_heavy_weapon(weapon, agility, armor):
    fight = barbarian("H g", attributes=(6, agility, 0), wearing=[weapon]).choose("wait", dice=[1])
    assert fight.wounds == 3 - armor


@pytest.mark.parametrize(
    ("weapon", "strength", "damage"),
    [("sword", 5, 2 + 1), ("sword", 6, 2 + 2), ("whip", 9, 1 + 3), ("dagger", 6, 1), ("bow", 6, 2)],
)
def test_mighty_blow_adds_damage_only_to_a_strength_weapon(weapon, strength, damage):
    fight = barbarian("H g", attributes=(strength, 5, 0), wearing=[weapon], tweak=foes())
    assert dealt(play(fight, "attack:a", dice=[6, 6])) == [damage]


@pytest.mark.parametrize(("face", "damage"), [(1, 0), (2, 4)])
def test_fury_adds_two_to_hit_for_one_round(face, damage):
    fight = play(barbarian("H g", tweak=foes()), "fury", "attack:a", dice=[face, 6])
    assert (dealt(fight), fight.hero.ap) == ([damage], 9)
    assert dealt(play(fight, "attack:a", dice=[3, 6])) == [damage]


@pytest.mark.parametrize("wearing", [["dagger"], ["bow"], ["wand"], []])
def test_fury_needs_a_strength_weapon(wearing):
    assert not offered(barbarian("H g", wearing=wearing), "fury")


def test_berzerker_buys_strength_and_agility_that_feed_both_passives():
    fight = barbarian("H g", wearing=["battle-axe"], tweak=foes()).choose("berzerker:3")
    assert (fight.wounds, fight.hero.ap, fight.stats.strength, fight.stats.agility) == (3, 10, 9, 5)
    play(fight, "attack:a", dice=[1, 1])
    assert (dealt(fight), fight.wounds) == ([3 + 3], 3 + 3 - 1)


def test_berzerker_may_be_repeated_in_a_later_round_and_leaves_one_hp():
    fight = barbarian("H g", hp=4)
    assert offered(fight, "berzerker") == ["berzerker:1", "berzerker:2", "berzerker:3"]
    assert not offered(fight.choose("berzerker:1"), "berzerker")
    fight.choose("wait", "berzerker:2", "wait", dice=[6, 6])
    assert (fight.hero.hp, fight.stats.strength) == (1, 9)
    assert not offered(fight, "berzerker")


def test_the_rage_ends_with_the_fight_and_its_price_stays_paid():
    game = barbarian("H g", wearing=["sword", "leather-armor"], carrying=["amulet-of-shielding"])
    game.choose("berzerker:2", "attack:a", dice=[2, NO_LOOT])
    assert (game.stats.strength, game.stats.agility, game.wounds) == (6, 2, 2)
    assert not offered(game, "berzerker")


@pytest.mark.parametrize(("first", "second", "damage"), [(4, 4, 8), (3, 4, 4), (4, 3, 4)])
def test_back_swing_is_a_fresh_roll_after_a_hit_or_a_miss(first, second, damage):
    fight = play(barbarian("H g", tweak=foes()), "attack:a", "back-swing:a", dice=[first, second, 6])
    assert (dealt(fight), fight.hero.ap, fight.state.fight.round) == ([damage], 8, 2)


def test_back_swing_only_follows_this_rounds_attack_on_the_same_monster():
    fight = barbarian("g H g", tweak=foes())
    assert not offered(fight, "back-swing")
    assert offered(fight.choose("attack:b", dice=[4]), "back-swing") == ["back-swing:b"]
    assert not offered(fight.choose("end-round", dice=[6, 6]), "back-swing")


@pytest.mark.parametrize("weapon", ["pike", "whip", "bow"])
def test_back_swing_needs_a_weapon_of_range_one(weapon):
    fight = barbarian("H g", wearing=[weapon], preferences={"round_end": "ask"}).choose("attack:a", dice=[1])
    assert "end-round" in fight.ids
    assert not offered(fight, "back-swing")


def test_fury_helps_the_back_swing_too():
    fight = play(barbarian("H g", tweak=foes()), "fury", "attack:a", "back-swing:a", dice=[2, 2, 6])
    assert dealt(fight) == [8]


def test_back_swing_adds_one_roll_to_a_double_weapons_two():
    fight = barbarian("H g", wearing=["double-glaive"], tweak=foes())
    assert dealt(play(fight, "attack:a", "back-swing:a", dice=[4, 4, 4, 6])) == [5 + 5 + 4]
