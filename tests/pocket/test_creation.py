"""Making a hero, from options or by answering questions."""

import pytest

import undercroft
from tests.pocket.positions import EMPTY_ROOM, plain, starting_with
from tests.pocket.scenario import new_game

PROFESSION_HP = {"warrior": 10, "thief": 8, "wizard": 6, "ranger": 8, "cleric": 8, "barbarian": 10, "monk": 8}
EVEN = {"profession": "warrior", "race": "human", "strength": 3, "agility": 3, "willpower": 3}
FIRST_DICE = [1, 1, *EMPTY_ROOM]


def born(hp_dice=(1, 1), **options):
    return new_game([*hp_dice, *EMPTY_ROOM], **EVEN | options)


def scores(play):
    return play.hero.strength, play.hero.agility, play.hero.willpower


@pytest.mark.parametrize(
    ("race", "bonus", "attributes", "max_hp", "rating"),
    [
        ("human", "", (3, 3, 3), 11, 0),
        ("elf", "agility", (3, 4, 3), 8, 0),
        ("elf", "willpower", (3, 3, 4), 8, 0),
        ("half-elf", "", (3, 3, 3), 8, 0),
        ("dwarf", "", (3, 2, 3), 14, 0),
        ("gnome", "agility", (2, 4, 3), 8, 1),
        ("gnome", "willpower", (2, 3, 4), 8, 1),
        ("halfling", "", (2, 4, 3), 11, 0),
        ("half-orc", "", (4, 3, 1), 14, 0),
    ],
)
def test_each_race_makes_its_changes(race, bonus, attributes, max_hp, rating):
    play = born(race=race, race_bonus=bonus)
    assert (scores(play), play.hero.max_hp, play.hero.rating) == (attributes, max_hp, rating)


def test_a_race_can_lift_an_attribute_to_six():
    assert scores(born(race="half-orc", strength=5, agility=2, willpower=2)) == (6, 2, 0)


@pytest.mark.parametrize(("dice", "best"), [((2, 5), 5), ((6, 1), 6), ((3, 3), 3)])
@pytest.mark.parametrize("profession", PROFESSION_HP)
def test_max_hp_is_the_professions_base_and_the_better_of_two_dice(profession, dice, best):
    assert born(dice, profession=profession).hero.max_hp == PROFESSION_HP[profession] + best


def test_a_hero_starts_rested_with_nothing_earned():
    hero = new_game([4, 1, 1, 1, 2, 1], **EVEN).hero
    assert (hero.hp, hero.ap, hero.fudge, hero.rating, hero.gold) == (14, 6, 0, 0, 0)


@pytest.mark.parametrize("weapon", ["hammer", "sword", "bow", "mace", "dagger"])
def test_the_kit_is_a_weapon_cloth_armor_and_two_healing_potions(weapon):
    play = born(weapon=weapon)
    assert [item.kind for item in play.hero.worn()] == [weapon, "cloth-armor"]
    assert (play.pack, play.hero.book) == (["healing-potion"] * 2, ())


def test_a_gnomes_rating_does_not_improve_the_kit():
    assert [item.rating for item in born(race="gnome", weapon="dagger").hero.worn()] == [0, 0]


@pytest.mark.parametrize(("profession", "memorized"), [("wizard", 2), ("ranger", 1)])
def test_a_caster_may_take_two_spells_in_place_of_the_weapon(profession, memorized):
    hero = born(profession=profession, spells="fireball, knock").hero
    assert (hero.weapon, [spell.kind for spell in hero.book]) == (None, ["fireball", "knock"])
    assert len(hero.memorized) == memorized


def test_a_monk_takes_no_weapon():
    play = born(profession="monk")
    assert (play.hero.weapon, play.pack) == (None, ["healing-potion"] * 2)


def test_a_weak_cleric_carries_a_mace_and_is_warned():
    play = born(profession="cleric", strength=2, agility=4, weapon="mace")
    assert (play.hero.weapon, "mace" in play.pack) == (None, True)
    assert "cannot wield" in play.log


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"spells": "knock, blink"}, "Neither of your spells does damage"),
        ({"spells": "knock, fireball", "strength": 5, "agility": 4, "willpower": 0}, "cannot cast"),
    ],
)
def test_a_hopeless_caster_is_warned(options, warning):
    assert warning in born(profession="wizard", **options).log


@pytest.mark.parametrize("race", ["human", "elf", "half-elf", "dwarf", "gnome", "halfling", "half-orc"])
@pytest.mark.parametrize("profession", PROFESSION_HP)
def test_points_that_are_left_out_are_filled_in_legally(profession, race):
    play = new_game(FIRST_DICE, profession=profession, race=race)
    assert sum(scores(play)) == 9 + {"elf": 1, "dwarf": -1, "half-orc": -1}.get(race, 0)
    assert min(scores(play)) >= 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"strength": 2}, "exactly 9 points"),
        ({"strength": 4}, "exactly 9 points"),
        ({"points": 10}, "exactly 10 points"),
        ({"points": 11}, "9 or 10"),
        ({"strength": 6, "agility": 0}, "0 to 5 points"),
        ({"strength": -1, "agility": 5, "willpower": 5}, "0 to 5 points"),
        ({"strength": "lots"}, "whole number"),
        ({"race": "half-orc", "strength": 5, "willpower": 1}, "Willpower would be negative"),
        ({"race": "halfling", "strength": 0, "agility": 5, "willpower": 4}, "Strength would be negative"),
        ({"race": "gnome", "strength": 0, "agility": 5, "willpower": 4}, "Strength would be negative"),
        ({"race": "troll"}, "troll"),
        ({"profession": "bard"}, "bard"),
        ({"monsters": "dragons"}, "dragons"),
        ({"race_bonus": "agility"}, r"no \+1"),
        ({"race": "elf", "race_bonus": "strength"}, "strength"),
        ({"weapon": "pike"}, "pike"),
        ({"weapon": "sword", "strength": 2, "agility": 4}, "needs Strength 3"),
        ({"weapon": "sword", "race": "halfling"}, "needs Strength 3"),
        ({"profession": "cleric", "weapon": "sword"}, "may not use"),
        ({"profession": "wizard", "weapon": "bow"}, "may not use"),
        ({"profession": "monk", "weapon": "dagger"}, "may not use"),
        ({"spells": "fireball, knock"}, "cannot cast"),
        ({"profession": "cleric", "spells": "fireball, knock"}, "cannot cast"),
        ({"profession": "wizard", "spells": "fireball"}, "exactly 2"),
        ({"profession": "wizard", "spells": "fireball, fireball"}, "exactly 2"),
        ({"profession": "wizard", "spells": "fireball, knock, fear"}, "exactly 2"),
        ({"profession": "wizard", "spells": "fireball, wish"}, "wish"),
        ({"profession": "wizard", "spells": "fireball, knock", "weapon": "dagger"}, "not both"),
        ({"name": "x" * 41}, "40"),
        ({"last_tier": -1}, "last_tier"),
    ],
)
def test_an_illegal_hero_is_refused_in_one_line(options, words):
    with pytest.raises(undercroft.BadSetup, match=words) as refusal:
        undercroft.new("pocket", seed=1, **EVEN | options)
    assert "\n" not in str(refusal.value)


def test_the_easier_game_has_ten_points():
    assert scores(born(points=10, strength=5, agility=5, willpower=0)) == (5, 5, 0)


def test_the_punch_switch_gives_the_unarmed_one_damage_at_range_one():
    fight = plain("H g g", wearing=[], setup={"punch": True})
    assert starting_with(fight, "attack") == ["attack:a"]
    assert fight.choose("attack:a", dice=[5, 6]).hps == {"A": 3, "B": 4}


def guided(*answers):
    return new_game(guided=True).choose(*answers)


def test_the_guide_builds_the_hero_that_the_answers_describe():
    play = guided("custom", "profession:wizard", "race:gnome", "bonus-to:willpower")
    points = {"willpower": 5, "agility": 2, "strength": 2}
    while play.topic in points:
        play.choose(f"{play.topic}:{points[play.topic]}")
    play.choose("kit:spells", "spell:fireball")
    assert "spell:fireball" not in play.ids
    play.choose("spell:knock").choose("name", name="Pim").choose("monsters:undead", dice=[2, 4, 1, 1, 2, 1])
    assert (play.hero.name, scores(play), play.hero.max_hp) == ("Pim", (1, 2, 6), 6 + 4 - 3)
    assert (play.hero.memorized, play.monsters["A"].kind) == (("fireball", "knock"), "skeleton")


def test_the_guide_offers_only_points_that_leave_a_legal_hero():
    play = guided("custom", "profession:warrior", "race:half-orc")
    assert sorted(play.ids) == [f"strength:{points}" for points in range(6)]
    play.choose("strength:5")
    legal = {"willpower": range(2, 5), "agility": range(3)}[play.topic]
    assert sorted(play.ids) == [f"{play.topic}:{points}" for points in legal]


def test_the_guide_offers_only_weapons_that_the_hero_can_use():
    play = guided("custom", "profession:warrior", "race:human", "strength:2")
    assert sorted(play.choose(play.ids[0]).ids) == ["kit:bow", "kit:dagger"]


@pytest.mark.parametrize("profession", PROFESSION_HP)
def test_the_guide_has_a_ready_made_hero_of_each_profession(profession):
    play = guided(f"ready:{profession}").choose("monsters:cult", dice=[1, 1, 1, 1, 2, 1])
    assert (play.hero.profession, play.monsters["A"].kind) == (profession, "cultist")


@pytest.mark.parametrize(
    ("switch", "off", "on"),
    [
        ("layout", "auto", "hand"),
        ("points", 9, 10),
        ("ties-pursue", False, True),
        ("spawn-fudge", False, True),
        ("punch", False, True),
    ],
)
def test_a_switch_in_the_guide_toggles_and_holds_for_the_game(switch, off, on):
    play, field = guided(), switch.replace("-", "_")
    assert getattr(play.state.setup, field) == off
    assert getattr(play.choose(f"switch:{switch}", f"switch:{switch}").state.setup, field) == off
    play.dice += FIRST_DICE
    play.choose(f"switch:{switch}", "ready:warrior", "monsters:cult")
    assert (play.state.phase, getattr(play.state.setup, field)) == ("dungeon", on)
