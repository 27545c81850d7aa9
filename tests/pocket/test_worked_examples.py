"""The examples that the rule book works through, with its numbers."""

import pytest

import undercroft
from tests.pocket.scenario import scenario


def test_a_dwarf_must_pay_for_the_agility_that_the_race_takes():
    def dwarf(**points):
        hero = undercroft.new("pocket", seed=1, race="dwarf", **points).state.hero
        return hero.strength, hero.agility, hero.willpower

    assert dwarf(strength=5, agility=1, willpower=3) == (5, 0, 3)
    assert dwarf(strength=3, agility=5, willpower=1) == (3, 4, 1)
    with pytest.raises(undercroft.BadSetup, match="Agility would be negative"):
        dwarf(strength=5, agility=0, willpower=4)
    with pytest.raises(undercroft.BadSetup, match="0 to 5 points"):
        dwarf(strength=2, agility=6, willpower=1)


@pytest.mark.parametrize(("face", "hp_left"), [(3, 2), (2, 4)])
def test_a_three_with_strength_six_and_h1_just_hits_a_goblin(face, hp_left):
    fight = scenario("H g", attributes=(6, 2, 0), wearing=[("sword", {"hit": 1})])
    fight.choose("attack:a", dice=[face, 6])
    assert fight.hps == {"A": hp_left}


def test_armor_comes_off_the_rounds_total_once():
    fight = scenario(
        """
        . g .
        g H g
        """,
        wearing=["platemail", "heater-shield"],
    )
    fight.choose("wait", dice=[2, 6, 1])
    assert fight.wounds == 3


def test_a_rating_of_two_makes_three_different_swords():
    room = scenario("H $", rating=2)
    room.choose("open:chest-1", dice=[1, 2])
    assert [choice.caption.detail[:8] for choice in room.game.choices] == ["R1 D4 H0", "R1 D3 H1", "R1 D2 H2"]
    room.choose("damage:1")
    assert (room.hero.pack[-1].damage, room.hero.pack[-1].hit) == (1, 1)


def test_a_sword_of_rating_three_can_be_raised_three_more_by_a_hero_of_rating_six():
    def go_to_camp(state):
        state.phase = "camp"

    camp = scenario(
        "H", wearing=[("sword", {"rating": 3, "damage": 3})], rating=6, gold=100, tweak=go_to_camp
    )
    camp.choose("upgrade:sword-1:damage", "upgrade:sword-1:hit", "upgrade:sword-1:hit")
    assert (camp.hero.gold, camp.hero.weapon.damage, camp.hero.weapon.hit) == (70, 4, 2)
    assert not [choice for choice in camp.ids if choice.startswith("upgrade:sword")]


def test_strauds_fourth_hit_drains_four():
    def wound_straud(state):
        state.fight.monsters[0].hp = 1

    fight = scenario("H s", monsters={"s": "straud"}, max_hp=40, tweak=wound_straud)
    fight.choose("wait", "wait", "wait", dice=[1, 2, 3])
    assert (fight.wounds, fight.hps) == (3 * 4 + 1 + 2 + 3, {"A": 7})
    fight.choose("wait", dice=[1])
    assert (fight.wounds, fight.hps) == (18 + 4 + 4, {"A": 11})
