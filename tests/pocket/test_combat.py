"""The hero's half of a round: range, sight, moving, armor, free uses, and when the round ends."""

import pytest

from tests.pocket.positions import STRONG_SWORD, facing, monster_hp, plain, starting_with
from tests.pocket.scenario import scenario


@pytest.mark.parametrize(
    ("weapon", "distance", "allowed"),
    [("sword", 1, True), ("sword", 2, False), ("bow", 1, True), ("bow", 4, True), ("bow", 5, False)],
)
def test_a_weapon_reaches_as_far_as_its_range(weapon, distance, allowed):
    assert ("attack:a" in facing("goblin", distance, wearing=[weapon]).ids) == allowed


def test_range_is_counted_in_orthogonal_steps():
    picture = "H . . . \n . . . g \n . . g g"
    assert starting_with(plain(picture, wearing=["bow"]), "attack") == ["attack:a", "attack:b"]
    assert starting_with(plain("H . \n . g"), "attack") == []


@pytest.mark.parametrize(
    ("picture", "seen"),
    [
        ("H . \n . g", True),
        ("H . \n # g", False),
        ("H # g \n . . .", False),
        ("H . . \n # # g", False),
        ("H . # \n # . g", True),
        ("H $ g", True),
    ],
)
def test_walls_and_their_corners_block_a_shot(picture, seen):
    assert ("attack:a" in plain(picture, wearing=["bow"]).ids) == seen


def test_the_hero_shoots_past_a_nearer_monster():
    fight = plain("H g g", wearing=["bow"], attributes=(0, 5, 0)).choose("attack:b", dice=[5, 6])
    assert fight.hps == {"A": 4, "B": 2}


@pytest.mark.parametrize(("weapon", "face"), [("sword", 5), ("bow", 6), ("dagger", 5), ("wand", 6)])
def test_each_weapon_adds_its_own_attribute_and_must_reach_defense(weapon, face):
    def hp_after(die):
        fight = plain("H g", wearing=[weapon], attributes=(5, 4, 3), ap=0)
        return fight.choose("attack:a", dice=[die, 6]).hps["A"]

    assert hp_after(face - 1) == 4
    assert hp_after(face) < 4


def test_a_six_is_no_sure_hit_and_a_one_no_sure_miss():
    assert facing("ragnar").choose("attack:a", dice=[6, 6]).hps == {"A": 12}
    assert facing("acidic-slime").choose("attack:a", dice=[1, 6]).hps == {"A": 6}


def test_a_slain_monster_does_not_strike_back_and_spare_damage_is_lost():
    fight = plain("g H g", wearing=STRONG_SWORD).choose("attack:a", dice=[1, 1])
    assert (fight.hps, fight.wounds) == ({"B": 4}, 3)


def test_an_unarmed_warrior_has_no_attack():
    assert plain("H g", wearing=[]).ids == ["wait"]


@pytest.mark.parametrize(("agility", "squares"), [(0, 1), (1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (7, 4)])
def test_movement_is_half_of_agility_rounded_up_and_at_least_one(agility, squares):
    fight = facing("goblin", 8, attributes=(5, agility, 0))
    assert starting_with(fight, "move") == [f"move:{x},1" for x in range(2, 2 + squares)]


def test_the_hero_moves_neither_onto_a_monster_nor_through_it_nor_diagonally():
    assert starting_with(plain(". H g .", attributes=(5, 6, 0)), "move") == ["move:1,1"]
    assert sorted(starting_with(plain("H . g \n . . ."), "move")) == ["move:1,2", "move:2,1"]


def test_moving_is_the_rounds_one_action():
    fight = plain("H . g").choose("move:2,1", dice=[1])
    assert (fight.state.fight.round, fight.wounds, fight.hps) == (2, 3, {"A": 4})


@pytest.mark.parametrize(
    ("gear", "wounds"),
    [([], 6), (["cloth-armor", "buckler"], 6), (["leather-armor"], 5), (["platemail", "tower-shield"], 2)],
)
def test_armor_and_shield_add_up_and_count_afresh_each_round(gear, wounds):
    fight = plain("g H g", wearing=gear)
    assert fight.choose("wait", dice=[1, 2]).wounds == wounds
    assert fight.choose("wait", dice=[1, 2]).wounds == 2 * wounds


def test_spare_armor_heals_nothing():
    fight = facing("kobold", hp=10, wearing=["platemail", "tower-shield"])
    assert fight.choose("wait", dice=[1]).hero.hp == 10


@pytest.mark.parametrize(("hp", "outcome"), [(4, None), (3, "lost"), (1, "lost")])
def test_the_game_is_lost_at_zero_hp(hp, outcome):
    assert plain("H g", hp=hp).choose("wait", dice=[1]).game.outcome == outcome


def test_each_kind_of_potion_is_free_once_a_round():
    fight = plain("H g", hp=5, carrying=["healing-potion", "healing-potion", "ignite-potion"])
    fight.choose("healing-potion", "ignite-potion:a")
    assert (fight.hero.hp, fight.hps) == (9, {"A": 1})
    assert "attack:a" in fight.ids
    assert "healing-potion" not in fight.ids
    assert fight.choose("wait", "healing-potion", dice=[6]).hero.hp == 13


def test_each_ability_is_free_once_a_round():
    fight = scenario("g H g").choose("knockdown:a")
    assert starting_with(fight, "knockdown") == []
    assert {"battle-cry", "attack:a"} <= set(fight.ids)
    assert "knockdown:b" in fight.choose("wait", dice=[6]).ids


def test_potions_have_no_limit_between_fights():
    room = plain("H", hp=5, carrying=["healing-potion"] * 2)
    assert room.choose("healing-potion", "healing-potion").hero.hp == 13


def test_gear_is_changed_only_between_fights():
    fight = plain("H g", carrying=["bow"], tweak=monster_hp(1))
    assert starting_with(fight, "equip") == starting_with(fight, "unequip") == []
    assert fight.choose("attack:a", "equip:bow-2", dice=[5, 6]).hero.weapon.kind == "bow"


def with_a_potion(hp, round_end):
    return plain("H g", hp=hp, carrying=["healing-potion"], preferences={"round_end": round_end})


def test_the_round_ends_by_itself_when_the_hero_is_sure_to_live():
    fight = with_a_potion(4, "auto").choose("attack:a", dice=[1, 1])
    assert (fight.hero.hp, fight.state.fight.round) == (1, 2)


def test_the_round_waits_for_a_potion_when_the_hero_could_die():
    fight = with_a_potion(3, "auto").choose("attack:a", dice=[1])
    assert fight.ids == ["end-round", "healing-potion"]
    assert fight.choose("healing-potion", dice=[1]).hero.hp == 4


def test_the_round_waits_for_any_free_use_if_the_player_asks_it_to():
    fight = with_a_potion(10, "ask").choose("attack:a", dice=[1])
    assert fight.ids == ["end-round", "healing-potion"]
    assert fight.choose("end-round", dice=[1]).hero.hp == 7


@pytest.mark.parametrize("round_end", ["auto", "ask"])
def test_the_round_never_waits_when_nothing_is_left_to_use(round_end):
    fight = plain("H g", hp=1, preferences={"round_end": round_end})
    assert fight.choose("attack:a", dice=[1, 6]).state.fight.round == 2


def test_the_round_waits_for_a_follow_up():
    fight = scenario("H g", profession="barbarian").choose("attack:a", dice=[1])
    assert fight.state.fight.round == 1
    assert starting_with(fight, "back-swing")


def test_the_round_waits_when_a_move_brings_a_throw_into_range():
    fight = facing("goblin", 4, carrying=["ignite-potion"]).choose("move:2,1")
    assert fight.choose("ignite-potion:a").hps == {"A": 1}
