"""Making adventurers, shopping, and carrying one to another table."""

import json

import pytest

from tests.tiny.tabletop import PACK, Play, party, table
from undercroft.games.tiny.making.characters import export

LEGAL = {"heritage": "dwarf", "traits": "Tough, Strong, Quick Shot", "group": "heavy", "mastered": "spear"}


def made(play):
    return play.state.hero_at("player-1")


def gear(hero):
    return [held.item.name for held in hero.items.values()]


def test_a_new_adventurer_has_its_weapon_a_kit_and_ten_gold():
    hero = made(Play(table(1)).do("build", **LEGAL, name="Gus", trade="Baker", belief="Bread first."))
    assert (hero.name, hero.trade, hero.belief, hero.hp, hero.gold) == (
        "Gus",
        "Baker",
        "Bread first.",
        10,
        10,
    )
    assert hero.traits == ["dark-vision", "tough", "strong", "quick-shot"]
    assert gear(hero) == ["Spear", "Adventurer's kit", "Torch"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"traits": "tough, strong"}, "starts with 3 traits, not 2"),
        ({"traits": "tough, strong, lucky, sneaky"}, "starts with 3 traits, not 4"),
        ({"heritage": "human"}, "starts with 4 traits, not 3"),
        ({"traits": "tough, tough, strong"}, "Tough is chosen twice"),
        ({"traits": "tuff, lucky, strong"}, "tuff"),
        ({"traits": "claws, lucky, strong"}, "heritage trait"),
        ({"traits": "venomous, lucky, strong"}, "is an enemy trait"),
        ({"traits": "spell-touched, archmage, strong"}, "prestige trait"),
        ({"heritage": "karhu", "group": "ranged", "mastered": "sling"}, "cannot use ranged weapons"),
        ({"group": "unarmed", "mastered": "unarmed"}, "Only a Martial Artist"),
        ({"traits": "barfighter, lucky, strong"}, "masters no weapon"),
        ({"mastered": "dagger"}, "one of the Heavy melee group"),
        ({"mastered": ""}, "one of the Heavy melee group"),
    ],
)
def test_an_illegal_adventurer_is_refused_with_its_reason(change, reason):
    assert reason in Play(table(1)).refusal("build", **LEGAL | change)


@pytest.mark.parametrize(
    ("change", "item"),
    [
        ({"heritage": "fey"}, "Shortbow"),
        ({"traits": "shield-bearer, lucky, strong"}, "Shield"),
        ({"traits": "armor-master, lucky, strong"}, "Armor"),
        ({"traits": "spell-reader, lucky, strong"}, "Scroll of lightning"),
        ({"traits": "drunken-master, lucky, strong"}, "Flask of ale"),
        ({"traits": "barfighter, lucky, strong", "mastered": ""}, "Makeshift club"),
    ],
)
def test_a_trait_comes_with_what_it_needs(change, item):
    assert item in gear(made(Play(table(1)).do("build", **LEGAL | change)))


def test_the_maker_offers_only_legal_answers_and_fills_in_the_rest():
    play = Play(table(1)).do("make").do("make:fey").do("make-back").do("make:karhu").do("make:tough")
    assert not {"make:tough", "make:archmage", "make:claws", "make:venomous"} & set(play.ids())
    play.do("make:lucky").do("make:strong")
    assert [each for each in play.ids() if each.startswith("make:")] == ["make:light", "make:heavy"]
    hero = made(play.do("make:light").do("make:axe").do("make:finish"))
    assert (hero.heritage, hero.hp, hero.groups, hero.mastered) == ("karhu", 9, ["light"], ["axe"])
    assert hero.name and hero.trade and hero.belief and play.state.drafts == {}


def test_the_shop_sells_what_can_be_paid_for_and_buys_at_half():
    play = Play(party(gold=10)).do("buy:h1:potion")
    assert play.ada.gold == 2 and "buy:h1:spear" not in play.ids()
    assert (play.do("sell:h1:dagger").ada.gold, gear(play.ada)) == (3, ["Healing potion"])


def test_a_player_may_change_a_name_and_a_belief():
    play = Play(party()).do("reword:h1", name="Adela", belief="Onward.")
    assert (play.state.name_of("player-1"), play.ada.belief) == ("Adela", "Onward.")


@pytest.mark.parametrize("key", PACK.adventurers)
def test_each_ready_made_adventurer_survives_export_and_import(key):
    text = export(Play(table(1)).do(f"hero:{key}").game, "player-1")
    assert export(Play(table(1)).do("import", character=text).game, "player-1") == text


def imported(**change):
    file = json.loads(export(Play(party("strong")).game, "player-1"))
    file["sheet"] |= change
    return json.dumps(file)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"heritage": "elf"}, "unknown heritage"),
        ({"heritage": "dwarf"}, "not its heritage's"),
        ({"traits": ["versatile", "strong", "strong"]}, "a trait twice"),
        ({"traits": ["versatile", "regenerating"]}, "no trait that it could have learned"),
        ({"traits": ["versatile", "archmage"]}, "Archmage needs Spell-Touched"),
        ({"traits": ["versatile", *list(PACK.traits)[9:18]]}, "over 8 traits"),
        ({"mastered": ["spear"]}, "not proficient"),
        ({"heritage": "karhu", "traits": ["claws"], "groups": ["ranged"]}, "cannot use ranged"),
        ({"gold": -1}, "out of range"),
    ],
)
def test_an_illegal_file_is_refused_with_its_reason(change, reason):
    assert reason in Play(table(1)).refusal("import", character=imported(**change))


def test_an_import_gets_no_more_than_its_hp_and_a_known_icon():
    hero = made(Play(table(1)).do("import", character=imported(hp=50, icon="teapot")))
    assert (hero.hp, hero.icon) == (6, "warrior")
