"""Both kinds of advancement."""

import pytest

from tests.tiny.tabletop import Play, add_hero, table

SEVEN = ("tough", "strong", "sneaky", "tracker", "educated", "acrobat", "martial-artist")


def veteran(*traits, setup=None, **hero):
    state = table(1, **setup or {})
    add_hero(state, *traits, **hero)
    return Play(state)


def by_xp(xp, *traits, **hero):
    return veteran(*traits, setup={"growth": "xp"}, xp=xp, **hero)


def options(play, command):
    return play.offer(command).fields[0].options


def test_every_third_session_gives_a_trait():
    play = veteran().do("session").do("session")
    assert "learn:h1" not in play.ids()
    assert play.do("session").do("learn:h1", trait="tough").ada.hp == 8 and "learn:h1" not in play.ids()


@pytest.mark.parametrize(("heritage", "traits"), [("dwarf", SEVEN), ("human", (*SEVEN, "lucky"))])
def test_at_the_cap_a_new_trait_replaces_one_that_is_not_the_heritage_s(heritage, traits):
    assert len(veteran(*traits[1:], heritage=heritage, traits_owed=1).offer("learn:h1").fields) == 1
    play = veteran(*traits, heritage=heritage, traits_owed=1)
    assert "needs its swap" in play.refusal("learn:h1", trait="healer")
    assert tuple(play.offer("learn:h1").fields[1].options) == traits
    hp = play.ada.hp
    play.do("learn:h1", trait="healer", swap="tough")
    assert (play.ada.traits[1:], play.ada.hp) == ([*traits[1:], "healer"], hp - 2)


def test_unarmed_mastery_goes_with_the_martial_art():
    play = veteran(*SEVEN, heritage="dwarf", traits_owed=1, groups=["unarmed"], mastered=["unarmed"])
    play.do("learn:h1", trait="healer", swap="martial-artist")
    assert (play.ada.groups, play.ada.mastered) == ([], [])


def test_a_session_gives_everyone_the_same_one_to_three_xp():
    state = table(growth="xp")
    add_hero(state), add_hero(state)
    play = Play(state).do("session", xp=3).do("session", xp=1)
    assert (play.ada.xp, play.bo.xp) == (4, 4) and "from 1 to 3" in play.refusal("session", xp=4)


@pytest.mark.parametrize(
    ("price", "command", "form", "part", "after"),
    [
        (6, "toughen:h1", {}, "hp", 7),
        (8, "train:h1", {"training": "group-heavy"}, "groups", ["light", "heavy"]),
        (8, "train:h1", {"training": "axe"}, "mastered", ["axe"]),
        (10, "learn:h1", {"trait": "lucky"}, "traits", ["versatile", "lucky"]),
    ],
)
def test_what_xp_buys(price, command, form, part, after):
    assert command not in by_xp(price - 1).ids()
    hero = by_xp(price).do(command, **form).ada
    assert (getattr(hero, part), hero.xp) == (after, 0)


def test_training_keeps_to_the_limits_of_a_new_adventurer():
    assert not {"spear", "group-ranged", "group-light"} & set(options(by_xp(8, heritage="karhu"), "train:h1"))
    assert list(options(by_xp(8, "barfighter"), "train:h1")) == ["group-heavy", "group-ranged"]


@pytest.mark.parametrize(
    ("prestige", "trait", "offered"),
    [(True, "spell-touched", True), (False, "spell-touched", False), (True, "lucky", False)],
)
def test_archmage_takes_spell_touched_and_a_table_that_allows_it(prestige, trait, offered):
    assert (
        "archmage" in options(veteran(trait, setup={"prestige": prestige}, traits_owed=1), "learn:h1")
    ) == offered


def test_a_trait_that_another_needs_is_not_given_up():
    play = veteran("spell-touched", "archmage", *SEVEN[:5], heritage="dwarf", traits_owed=1)
    assert "Archmage needs Spell-Touched" in play.refusal("learn:h1", trait="lucky", swap="spell-touched")
