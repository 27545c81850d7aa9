"""Weapons, armor, shields and aspects: what each does in play, and who may equip it."""

import pytest

from tests.pocket.playing import NO_LOOT, can_equip, dealt, equip, foes, offered, play
from tests.pocket.scenario import scenario

ATTRIBUTES = {"strength": 7, "agility": 5, "willpower": 1}
WEAPONS = {
    # Range, damage, hit, hands, attack skill, and the Strength to equip it.
    "hammer": (1, 2, 0, 1, "strength", 3),
    "sword": (1, 2, 0, 1, "strength", 3),
    "dagger": (1, 1, 1, 1, "agility", 0),
    "battle-axe": (1, 3, 0, 2, "strength", 5),
    "bow": (4, 2, 0, 2, "agility", 0),
    "mace": (1, 2, 0, 1, "strength", 3),
    "warhammer": (1, 3, 0, 2, "strength", 5),
    "pike": (2, 2, 0, 2, "strength", 5),
    "bladed-bracers": (1, 1, 1, 2, "agility", 0),
    "double-glaive": (1, 2, 0, 2, "strength", 3),
    "whip": (3, 1, 0, 1, "strength", 3),
    "elven-bow": (4, 2, 2, 2, "agility", 0),
    "dwarven-axehammer": (1, 3, 2, 2, "strength", 5),
    "wand": (3, 1, 1, 1, "willpower", 0),
    "archmages-staff": (1, 1, 1, 2, "willpower", 0),
}
DOUBLE = ["bladed-bracers", "double-glaive"]
PROTECTION = {
    # Armor value, and the Strength to equip it.
    "cloth-armor": (0, 0),
    "leather-armor": (1, 3),
    "platemail": (2, 5),
    "mithril-armor": (2, 0),
    "buckler": (0, 0),
    "heater-shield": (1, 3),
    "tower-shield": (2, 5),
}
ALL_GEAR = WEAPONS | PROTECTION
ONE_HANDED = {"hammer", "sword", "dagger", "mace", "whip", "wand"}
ROBES = {"cloth-armor", "mithril-armor"}
ALLOWED = {
    "warrior": set(ALL_GEAR),
    "thief": ONE_HANDED | ROBES | {"bladed-bracers", "bow", "elven-bow", "leather-armor", "buckler"},
    "wizard": ONE_HANDED | ROBES | {"archmages-staff"},
    "ranger": ONE_HANDED | ROBES | {"bow", "elven-bow", "leather-armor", "buckler", "heater-shield"},
    "cleric": {"hammer", "mace", "warhammer", *PROTECTION},
    "barbarian": set(ALL_GEAR) - {"platemail"},
    "monk": ROBES,
}


def bearing(*aspects, kind="cloth-armor"):
    return (kind, {"aspects": aspects})


def worn(game):
    return [item.kind for item in game.hero.worn()]


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapon_hits_with_its_skill_and_hit_value_for_its_damage(weapon):
    _, damage, hit, _, skill, _ = WEAPONS[weapon]
    second_blade = [1] * (weapon in DOUBLE)
    fight = scenario(
        "H g",
        attributes=ATTRIBUTES.values(),
        wearing=[weapon],
        tweak=foes(defense=4 + ATTRIBUTES[skill] + hit),
    )
    assert dealt(play(fight, "attack:a", dice=[3, *second_blade, 6])) == [0]
    assert dealt(play(fight, "attack:a", dice=[4, *second_blade, 6])) == [damage]


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapon_reaches_from_one_square_to_its_range(weapon):
    assert len(offered(scenario("H g g g g g", wearing=[weapon]), "attack")) == WEAPONS[weapon][0]


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_shield_goes_only_with_a_one_handed_weapon(weapon):
    room = scenario("H", wearing=[weapon], carrying=["buckler"])
    assert can_equip(room, "buckler") is (WEAPONS[weapon][3] == 1)


@pytest.mark.parametrize(("weapon", "damage"), [("bladed-bracers", 1), ("double-glaive", 2)])
def test_a_double_weapon_adds_one_damage_to_each_hit_if_both_land(weapon, damage):
    def attack(second, dice):
        fight = scenario("g H g", attributes=(5, 4, 1), wearing=[weapon], tweak=foes())
        return dealt(fight.choose("attack:a", f"target:{second}", dice=dice))

    assert attack("a", [5, 5]) == [2 * (damage + 1), 0]
    assert attack("b", [5, 5]) == [damage + 1, damage + 1]
    assert attack("b", [4, 5]) == [0, damage]


def test_damage_beyond_a_kill_is_lost():
    fight = scenario("H gg", wearing=[("sword", {"damage": 5})])
    assert play(fight, "attack:a", dice=[5, 6]).hps == {"B": 4}


@pytest.mark.parametrize("kind", PROTECTION)
def test_armor_or_a_shield_takes_its_value_off_a_hit(kind):
    assert scenario("H g", wearing=[kind]).choose("wait", dice=[1]).wounds == 3 - PROTECTION[kind][0]


def test_armor_and_shield_add_up_and_never_heal():
    fight = scenario("g H g", wearing=["platemail", "tower-shield"], hp=10)
    assert fight.choose("wait", dice=[1, 6]).hero.hp == 10
    assert fight.choose("wait", dice=[1, 1]).hero.hp == 8


@pytest.mark.parametrize("strength", [0, 2, 3, 4, 5])
def test_strength_limits_what_can_be_equipped(strength):
    room = scenario("H", attributes=(strength, 9, 9), wearing=[], carrying=ALL_GEAR)
    light_enough = {kind for kind, numbers in ALL_GEAR.items() if numbers[-1] <= strength}
    assert {kind for kind in ALL_GEAR if can_equip(room, kind)} == light_enough


@pytest.mark.parametrize("profession", ALLOWED)
def test_a_profession_may_equip_exactly_its_own_gear(profession):
    room = scenario("H", profession=profession, wearing=[], carrying=ALL_GEAR)
    assert {kind for kind in ALL_GEAR if can_equip(room, kind)} == ALLOWED[profession]


@pytest.mark.parametrize(
    ("old", "new"), [("sword", "mace"), ("cloth-armor", "platemail"), ("buckler", "tower-shield")]
)
def test_new_gear_sends_the_old_to_the_pack(old, new):
    room = equip(scenario("H", wearing=[old], carrying=[new]), new)
    assert (worn(room), room.pack) == ([new], [old])


def test_a_two_handed_weapon_takes_the_shield_off():
    room = equip(scenario("H", wearing=["sword", "heater-shield"], carrying=["pike"]), "pike")
    assert (worn(room), sorted(room.pack), room.stats.armor) == (["pike"], ["heater-shield", "sword"], 0)


def test_gear_cannot_be_changed_until_the_fight_is_over():
    game = scenario("H g", wearing=[("sword", {"damage": 2})], carrying=["bow"])
    assert not offered(game, "equip") + offered(game, "unequip")
    assert can_equip(game.choose("attack:a", dice=[5, NO_LOOT]), "bow")


def test_gear_in_the_pack_does_nothing():
    fight = scenario("H g", wearing=[], carrying=["sword", bearing("mountain", kind="platemail")])
    assert (fight.choose("wait", dice=[1]).wounds, fight.stats.max_hp) == (3, 20)
    assert not offered(fight, "attack")


def test_an_items_own_aspect_does_not_help_to_lift_it():
    room = scenario("H", attributes=(4, 2, 3), carrying=[bearing("bear", kind="platemail")])
    assert not can_equip(room, "platemail")


def test_only_gear_that_stays_on_lends_its_strength():
    shield = bearing("bear", kind="buckler")
    room = scenario(
        "H", attributes=(4, 2, 3), wearing=[shield], carrying=["platemail", "tower-shield", "pike"]
    )
    assert [can_equip(room, kind) for kind in room.pack] == [True, False, False]


def test_gear_comes_off_with_the_strength_that_it_relied_on():
    room = scenario("H", attributes=(4, 2, 3), wearing=[bearing("bear", kind="buckler"), "platemail"])
    assert worn(room.choose("unequip:shield")) == []


def test_gear_that_becomes_too_heavy_in_a_fight_stays_on_until_it_ends():
    game = scenario("H k", monsters={"k": "kobold"}, wearing=["battle-axe"], carrying=["unstable-potion"])
    assert worn(game.choose("unstable-potion", dice=[6])) == ["battle-axe"]
    assert worn(game.choose("attack:a", dice=[5, NO_LOOT])) == []


def test_a_spells_strength_does_not_help_to_lift_gear():
    room = scenario(
        "H", profession="wizard", attributes=(2, 2, 5), wearing=[], carrying=["sword"], spells=["strengthen"]
    )
    assert not can_equip(room.choose("strengthen:3"), "sword")


@pytest.mark.parametrize(
    ("aspect", "changes"),
    [
        ("bear", {"strength": 6}),
        ("cat", {"agility": 3, "movement": 2}),
        ("owl", {"willpower": 4, "max_ap": 8}),
        ("mountain", {"max_hp": 23}),
        ("youth", {"max_ap": 10}),
        ("stag", {"movement": 2}),
    ],
)
def test_an_aspect_raises_its_numbers_while_worn_but_neither_hp_nor_ap(aspect, changes):
    usual = {"strength": 5, "agility": 2, "willpower": 3, "max_hp": 20, "max_ap": 6, "movement": 1}
    room = equip(scenario("H", carrying=[bearing(aspect)]), "cloth-armor")
    assert {name: getattr(room.stats, name) for name in usual} == usual | changes
    assert (room.hero.hp, room.hero.ap) == (20, 6)
    room.choose("unequip:armor")
    assert {name: getattr(room.stats, name) for name in usual} == usual


@pytest.mark.parametrize(
    ("aspect", "choice", "weapon", "needed", "damage"),
    [
        ("bear", "attack:a", "sword", 4, 2),
        ("cat", "attack:a", "dagger", 3, 1),
        ("owl", "shocking-grasp:a", "sword", 4, 3),
        ("striking", "attack:a", "sword", 4, 2),
        ("striking", "shocking-grasp:a", "sword", 4, 3),
    ],
)
def test_an_aspect_adds_one_to_a_combat_roll(aspect, choice, weapon, needed, damage):
    fight = scenario(
        "H g",
        profession="wizard",
        attributes=(5, 5, 5),
        wearing=[weapon, bearing(aspect)],
        spells=["shocking-grasp"],
    )
    assert dealt(play(fight, choice, dice=[needed - 1, 6])) == [0]
    assert dealt(play(fight, choice, dice=[needed, 6])) == [damage]


@pytest.mark.parametrize(("aspect", "refill"), [("owl", 4), ("youth", 3)])
def test_willpower_from_an_aspect_raises_the_refill_and_max_ap_does_not(aspect, refill):
    game = scenario("H g", wearing=[("sword", {"damage": 2}), bearing(aspect)], ap=0)
    assert game.choose("attack:a", dice=[5, NO_LOOT]).hero.ap == refill


def test_taking_an_aspect_off_lowers_hp_and_ap_and_putting_it_back_returns_neither():
    room = scenario("H", wearing=[bearing("mountain", "youth")])
    assert (room.hero.hp, room.hero.ap) == (23, 10)
    equip(room.choose("unequip:armor"), "cloth-armor")
    assert (room.hero.hp, room.hero.ap) == (20, 6)


def test_the_same_aspect_on_armor_and_shield_stacks():
    fight = scenario("H . . . . g", wearing=[bearing("stag"), bearing("stag", kind="buckler")])
    assert offered(fight, "move")[-1] == "move:4,1"
