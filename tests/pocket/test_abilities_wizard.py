"""The Wizard's abilities. A Goblin has Def 10 and 4 HP, and deals 3 on a 1 or 2."""

from functools import partial

import pytest

from tests.pocket.playing import NO_LOOT, WAY_ON, dealt, foes, next_room, offered, play
from tests.pocket.scenario import scenario

# 12 AP, and a spell of H0 hits a Goblin on a 4.
wizard = partial(scenario, profession="wizard", attributes=(0, 2, 6), wearing=[], spells=["shocking-grasp"])


def test_dark_rituals_trade_four_hp_for_four_ap_once_a_round():
    fight = wizard("H g", ap=0, wearing=["mithril-armor"], carrying=["amulet-of-shielding"])
    fight.choose("dark-rituals")
    assert (fight.wounds, fight.hero.ap, fight.hero.pack[0].charges) == (4, 4, 5)
    assert offered(fight, "shocking-grasp")
    assert not offered(fight, "dark-rituals")


def test_dark_rituals_can_be_repeated_between_fights_up_to_max_ap():
    room = wizard("H", ap=5).choose("dark-rituals", "dark-rituals")
    assert (room.wounds, room.hero.ap) == (8, 12)


def test_dark_rituals_may_not_kill():
    assert wizard("H g", ap=0, hp=5).choose("dark-rituals").hero.hp == 1
    assert not offered(wizard("H g", ap=0, hp=4), "dark-rituals")


def test_spell_recall_swaps_one_spell_a_round_in_time_to_cast_it():
    fight = wizard("H g", spells=["knock", "haste", "fear", "shocking-grasp", "tangle"])
    assert not offered(fight, "shocking-grasp")
    fight.choose("spell-recall:shocking-grasp", "forget:haste")
    assert (sorted(fight.hero.memorized), fight.hero.ap) == (["fear", "knock", "shocking-grasp"], 11)
    assert not offered(fight, "spell-recall")
    assert dealt(play(fight, "shocking-grasp:a", dice=[4, 6])) == [3]


def test_empower_spell_adds_one_damage_for_two_ap_to_the_next_spell_only():
    fight = play(wizard("H g", tweak=foes()), "empower-spell:3", "shocking-grasp:a", dice=[4, 6])
    assert (dealt(fight), fight.hero.ap) == ([3 + 3], 12 - 6 - 1)
    assert dealt(play(fight, "shocking-grasp:a", dice=[4, 6])) == [6 + 3]


def test_empower_spell_waits_for_a_later_round_and_is_spent_by_a_miss():
    fight = wizard("H g", tweak=foes()).choose("empower-spell:1", "wait", dice=[6])
    assert dealt(play(fight, "shocking-grasp:a", dice=[4, 6])) == [4]
    play(fight, "empower-spell:1", "shocking-grasp:a", dice=[1, 6])
    assert dealt(play(fight, "shocking-grasp:a", dice=[4, 6])) == [4 + 3]


@pytest.mark.parametrize(
    ("spell", "choices", "dice", "damage"),
    [
        ("magic-missile", ["magic-missile:a", "target:b"], [3, 3], [2, 2]),
        ("fireball", ["fireball:3,1"], [4], [5, 5]),
        ("frost-bolt", ["frost-bolt:east"], [4], [3, 3]),
        ("tangle", ["tangle:a"], [4], [0, 0]),
    ],
)
def test_empower_spell_reaches_each_target_of_a_spell_that_deals_damage(spell, choices, dice, damage):
    fight = play(wizard("H . gg", spells=[spell], tweak=foes()), "empower-spell:1", *choices, dice=dice)
    assert dealt(fight) == damage


def test_empower_spell_does_nothing_for_a_weapon():
    fight = play(wizard("H g", wearing=["wand"]), "empower-spell:1", "attack:a", dice=[3, 6])
    assert dealt(fight) == [1]


def test_heighten_spell_doubles_the_range_of_the_next_spell_only():
    fight = wizard("H . . . g g", spells=["fireball"], tweak=foes()).choose("heighten-spell:range")
    assert (offered(fight, "fireball"), fight.hero.ap) == (["fireball:5,1"], 11)
    assert not offered(fight, "heighten-spell")
    assert dealt(play(fight, "fireball:5,1", dice=[4])) == [4, 0]
    assert not offered(fight, "fireball")


def test_the_same_doubling_cannot_be_bought_twice():
    fight = wizard("H g").choose("heighten-spell:range", "wait", dice=[6])
    assert offered(fight, "heighten-spell") == ["heighten-spell:hit"]


def test_heighten_spell_doubles_the_hit_value_with_its_bonus_rating():
    fight = wizard("H . . g", spells=[("magic-missile", {"hit": 1})], tweak=foes(defense=13))
    assert dealt(play(fight, "heighten-spell:hit", "magic-missile:a", dice=[2, 3])) == [1]


def test_heightening_a_hit_value_of_zero_gains_nothing():
    assert dealt(play(wizard("H g"), "heighten-spell:hit", "shocking-grasp:a", dice=[3, 6])) == [0]


def test_ethereal_link_returns_two_ap_from_the_end_of_its_first_round():
    fight = wizard("H g", tweak=foes()).choose("ethereal-link")
    assert fight.hero.ap == 8
    assert play(fight, "shocking-grasp:a", dice=[4, 6]).hero.ap == 8 - 1 + 2
    assert play(fight, "shocking-grasp:a", dice=[4, 6]).hero.ap == 9 - 1 + 2
    assert not offered(fight, "ethereal-link")


@pytest.mark.parametrize(
    ("action", "dice"), [("wait", []), ("move:2,1", []), ("attack:a", [1]), ("arcane-blast-scroll", [])]
)
def test_anything_but_a_spell_breaks_the_ethereal_link(action, dice):
    fight = wizard(
        "H . . g", wearing=["wand"], carrying=["arcane-blast-scroll"], spells=["tangle"], tweak=foes(move=0)
    )
    assert play(fight, "ethereal-link", action, dice=dice).hero.ap == 8
    assert play(fight, "tangle:a", dice=[1]).hero.ap == 6


def test_a_potion_or_an_ability_leaves_the_ethereal_link_whole():
    fight = wizard("H g", hp=10, carrying=["healing-potion"])
    play(fight, "ethereal-link", "healing-potion", "heighten-spell:range", "shocking-grasp:a", dice=[1, 6])
    assert fight.hero.ap == 12 - 4 - 1 - 1 + 2


@pytest.mark.parametrize("ability", ["ethereal-link", "ethereal-mist"])
def test_link_and_mist_end_with_the_fight(ability):
    game = wizard("H k", monsters={"k": "kobold"}, doors=WAY_ON)
    game.choose(ability, "shocking-grasp:a", dice=[4, NO_LOOT])
    assert offered(next_room(game, kobold=True), ability)


def test_ethereal_shield_blocks_one_hit_a_round_without_a_roll():
    fight = wizard("g H h", monsters={"h": "hobgoblin"}).choose("wait", "ethereal-shield:b", dice=[1, 1])
    assert (fight.wounds, fight.hero.ap, fight.topic) == (3, 8, "fight")


def test_ethereal_shield_blocks_one_claw_of_two_before_armor_is_counted():
    fight = wizard("H m", monsters={"m": "murke"}, wearing=["mithril-armor"])
    assert fight.choose("wait", "ethereal-shield:a", dice=[1, 1]).wounds == 5 - 2


def test_ethereal_shield_blocks_a_stun():
    fight = wizard("H b", monsters={"b": "basilisk"}).choose("wait", "ethereal-shield:a", dice=[3])
    assert offered(fight, "shocking-grasp")


def test_ethereal_shield_is_not_offered_with_three_ap():
    fight = wizard("H g", ap=3).choose("wait", dice=[1])
    assert (fight.wounds, fight.topic) == (3, "fight")


def test_ethereal_mist_makes_every_monster_miss_on_a_two_and_does_not_stack():
    fight = wizard("g H g").choose("ethereal-mist", "wait", dice=[2, 2])
    assert (fight.wounds, fight.hero.ap) == (0, 8)
    assert fight.choose("wait", "endure", dice=[2, 1]).wounds == 3
    assert not offered(fight, "ethereal-mist")
