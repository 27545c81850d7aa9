"""What a chest can hold, and how Bonus Rating is assigned to weapons, armor and spells."""

import pytest

from tests.pocket.playing import WAY_ON, dealt, equip, foes, next_room, offered, play
from tests.pocket.scenario import scenario

# The faces of the Treasure Type die and of the item's own die.
SWORD, WAND, STAFF = [1, 2], [3, 6], [8, 4]
LEATHER, HEATER, MITHRIL = [4, 2], [4, 5], [8, 1]
ASPECTS = ["add:bear", "add:cat", "add:owl", "add:striking", "add:mountain", "add:youth", "add:stag"]

WEAPONS = "hammer sword dagger battle-axe bow mace warhammer pike"
ARMOR = "cloth-armor leather-armor platemail buckler heater-shield tower-shield"
TABLES = {
    1: WEAPONS,
    2: WEAPONS,
    3: "bladed-bracers double-glaive whip elven-bow dwarven-axehammer wand",
    4: ARMOR,
    5: ARMOR,
    6: "healing-potion healing-potion restoration-potion restoration-potion "
    "vial-of-acid ignite-potion explodify-potion unstable-potion",
    7: "innervate-scroll stoneskin-scroll healing-scroll spell-scroll "
    "spell-scroll dark-energy-scroll arcane-blast-scroll ball-lightning-scroll",
    8: "mithril-armor lucky-coin spell-book-page archmages-staff "
    "boots-of-striding blinking-stone skeleton-key amulet-of-shielding",
}


def find(dice, rating, **changes):
    return scenario("H $", rating=rating, **changes).choose("open:chest-1", dice=dice)


def learn(spell, rating):
    room = scenario("H", profession="wizard", wearing=[], carrying=["spell-scroll"], rating=rating)
    return room.choose("spell-scroll", f"learn:{spell}")


@pytest.mark.parametrize("table", TABLES)
def test_each_face_of_a_treasure_table_gives_its_item(table):
    kinds = TABLES[table].split()
    assert [find([table, face], 0).pack[0] for face in range(1, len(kinds) + 1)] == kinds


@pytest.mark.parametrize(
    ("dice", "labels"),
    [
        (SWORD, ["R1 D3 H0", "R1 D2 H1"]),
        (WAND, ["R3 D2 H1", "R3 D1 H2"]),
        (STAFF, ["R1 D2 H1", "R1 D1 H2"]),
    ],
)
def test_a_weapon_of_any_table_gains_damage_or_hit_but_never_range(dice, labels):
    choices = find(dice, 1).game.choices
    assert [choice.label for choice in choices] == ["+1 damage, +0 hit", "+0 damage, +1 hit"]
    assert [choice.caption.detail[:8] for choice in choices] == labels


def test_a_weapons_bonus_shows_in_play():
    fight = scenario("H g", wearing=[("sword", {"damage": 1, "hit": 2})])
    assert dealt(play(fight, "attack:a", dice=[2, 6])) == [0]
    assert dealt(play(fight, "attack:a", dice=[3, 6])) == [3]


def test_the_rating_is_not_used_up_and_improves_only_what_is_new():
    room = scenario("H $ $", rating=3).choose("open:chest-1", "damage:1", dice=SWORD)
    room.choose("open:chest-2", "damage:3", dice=SWORD)
    assert [(item.damage, item.hit) for item in (room.hero.weapon, *room.hero.pack)] == [
        (0, 0),
        (1, 2),
        (3, 0),
    ]
    assert room.hero.rating == 3


def test_what_the_fifth_room_holds_is_found_before_its_rating_is_earned():
    game = scenario("H", doors=WAY_ON)
    for _ in range(3):
        next_room(game)
    game.choose(offered(game, "open")[0], dice=[1, 1, 1, 3, 1])
    game.choose("open:chest-1", dice=SWORD)
    assert (game.hero.rating, game.pack, game.hero.pack[0].rating) == (1, ["sword"], 0)


@pytest.mark.parametrize("dice", [LEATHER, HEATER, MITHRIL])
@pytest.mark.parametrize(("rating", "additions"), [(1, []), (2, ASPECTS), (3, ["add:armor", *ASPECTS])])
def test_an_aspect_costs_two_points_and_a_point_of_armor_three(dice, rating, additions):
    assert offered(find(dice, rating), "add") == additions


def test_armor_takes_points_and_aspects_until_too_little_is_left():
    room = find(LEATHER, 8).choose("add:armor", "add:bear", "add:stag")
    equip(room, "leather-armor")
    assert (room.stats.armor, room.stats.strength, room.stats.movement) == (2, 6, 2)
    assert room.hero.armor.rating == 7


def test_armor_can_be_raised_twice_but_an_aspect_added_only_once():
    assert equip(find(HEATER, 6).choose("add:armor", "add:armor"), "heater-shield").stats.armor == 3
    assert offered(find(HEATER, 4).choose("add:bear"), "add") == ASPECTS[1:]


@pytest.mark.parametrize("dice", [[6, 1], [7, 8], [8, 5]])
def test_potions_scrolls_and_trinkets_take_no_rating(dice):
    room = find(dice, 6)
    assert (room.topic != "bonus", room.hero.pack[0].rating) == (True, 0)


@pytest.mark.parametrize(
    ("answers", "numbers"),
    [(["damage:1"], (0, 1, 0)), (["damage:0", "hit:1"], (0, 0, 1)), (["damage:0", "hit:0"], (1, 0, 0))],
)
def test_a_point_gives_magic_missile_range_damage_or_hit(answers, numbers):
    [spell] = learn("magic-missile", 1).choose(*answers).hero.book
    assert (spell.range, spell.damage, spell.hit) == numbers


def test_a_spell_may_share_its_points_among_all_three_numbers():
    [spell] = learn("fireball", 6).choose("damage:1", "hit:2").hero.book
    assert (spell.range, spell.damage, spell.hit) == (3, 1, 2)


def test_a_spells_bonus_shows_in_play():
    spell = ("shocking-grasp", {"range": 2, "damage": 1, "hit": 2})
    fight = scenario("H . . g g", profession="wizard", spells=[spell], tweak=foes())
    assert offered(fight, "shocking-grasp") == ["shocking-grasp:a"]
    assert dealt(play(fight, "shocking-grasp:a", dice=[4])) == [0, 0]
    assert dealt(play(fight, "shocking-grasp:a", dice=[5])) == [4, 0]


@pytest.mark.parametrize("spell", ["enfeeble", "fear", "tangle"])
def test_a_spell_of_no_damage_may_be_given_some(spell):
    [learned] = learn(spell, 2).choose("damage:2").hero.book
    fight = scenario(
        "H . g", profession="wizard", attributes=(3, 2, 6), spells=[(spell, {"damage": learned.damage})]
    )
    assert dealt(play(fight, f"{spell}:a", dice=[4])) == [2]


@pytest.mark.parametrize(
    "spell", ["blink", "enchant-weapon", "enwizen", "haste", "knock", "quicken", "strengthen"]
)
def test_a_spell_without_a_combat_roll_takes_no_rating(spell):
    assert [(known.kind, known.rating) for known in learn(spell, 3).hero.book] == [(spell, 0)]


def test_both_spells_of_a_page_take_the_whole_rating():
    room = scenario("H", profession="wizard", carrying=["spell-book-page"], rating=2)
    room.choose("spell-book-page", "learn:fireball", "damage:2", "learn:frost-bolt", "damage:0", "hit:2")
    assert [(spell.damage, spell.hit) for spell in room.hero.book] == [(2, 0), (0, 2)]
