"""Tests, Advantage and Disadvantage, obstacles and Saves."""

import pytest

from tests.tiny.tabletop import HIT, MISS, Play, add_hero, duel, party


def asked(state, **form):
    return Play(state).do("ask", who="h1", **form)


@pytest.mark.parametrize(
    ("faces", "verdict"), [((5, 1), "Success"), ((1, 6), "Success"), ((4, 4), "Failure"), ((1, 1), "Failure")]
)
def test_a_test_is_two_dice_and_any_five_or_six_succeeds(faces, verdict):
    play = Play(party()).do("test:h1", *faces, what="Pole-vault")
    assert f"Ada, Pole-vault: d6[{faces[0]}] d6[{faces[1]}] {verdict}" in play.story("player-2")


@pytest.mark.parametrize(
    ("traits", "gear", "ruling", "dice", "reason"),
    [
        ((), (), "advantage", 3, "Advantage (the Game Master)"),
        ((), (), "disadvantage", 1, "Disadvantage (the Game Master)"),
        (("acrobat",), (), "advantage", 3, "Advantage (the Game Master, Acrobat)"),
        (("acrobat",), (), "disadvantage", 1, "Disadvantage (the Game Master) overrides Advantage (Acrobat)"),
        ((), ("cat-boots",), "disadvantage", 3, "Magic (Cat boots) overrides Disadvantage"),
        (("acrobat",), ("cat-boots",), "advantage", 3, "Magic (Cat boots)"),
    ],
)
def test_magic_beats_disadvantage_which_beats_advantage(traits, gear, ruling, dice, reason):
    play = asked(party(*traits, carrying=gear), skill="athletics", dice=ruling)
    assert reason in play.pick("asked", "yes", *[2] * dice).story("player-1")


@pytest.mark.parametrize(("needs", "face", "verdict"), [(6, 5, "Failure"), (3, 3, "Success")])
def test_the_game_master_may_name_another_face(needs, face, verdict):
    assert verdict in asked(party(), needs=needs).pick("asked", "yes", face, 1).story()


def test_a_family_trade_gives_advantage():
    assert Play(party(trade="Miner")).dice_for("test:h1", trade="yes") == 3
    assert (
        "family trade: Miner"
        in asked(party(trade="Miner"), trade="yes").pick("asked", "yes", 2, 2, 2).story()
    )


def test_an_obstacle_stays_until_a_test_overcomes_it():
    play = Play(party("nimble-fingers")).do("obstacle", name="A lock", skill="locks")
    assert play.do("tackle:h1:o101", 4, 4, 4).game.view("player-1").own.obstacles == ["A lock"]
    assert play.do("tackle:h1:o101", 1, 1, 5).state.obstacles == {}


@pytest.mark.parametrize(("verb", "told"), [("grant", "grants success"), ("clear", "it is gone")])
def test_the_game_master_may_end_an_obstacle_with_no_test(verb, told):
    play = Play(party()).do("obstacle", name="A guard").do(f"{verb}:o101")
    assert play.state.obstacles == {} and told in play.story("player-1")


def test_an_obstacle_may_need_a_trait():
    play = Play(party()).do("obstacle", name="A wary hound", skill="animals")
    assert "it takes the trait Beastspeaker" in play.refusal("tackle:h1:o101")


def test_success_may_be_granted_in_place_of_a_roll():
    play = asked(party(), kind="save", damage=2).do("grant:101")
    assert (play.ada.hp, play.waiting()) == (6, [])


@pytest.mark.parametrize(("faces", "hp"), [(HIT, 6), (MISS, 4)])
def test_a_save_keeps_harm_off(faces, hp):
    assert asked(party(), kind="save", damage=2).pick("asked", "yes", *faces).ada.hp == hp


def test_everyone_who_can_is_asked():
    state = party()
    add_hero(state, hp=0)
    add_hero(state)
    play = Play(state).do("ask", who="everyone")
    assert [each.owner for each in play.state.pending.values()] == ["h1", "h3"]
    assert "Bo is unconscious" in play.refusal("ask", who="h2")


@pytest.mark.parametrize(("faces", "status", "hp"), [(HIT, "up", 6), (MISS, "dead", 0)])
def test_nothing_prevents_the_death_of_a_failed_save_or_die(faces, status, hp):
    play = Play(party("diehard", "lucky", "armor-master", conditions={"warded": 0}))
    play.do("save-or-die", who="h1").pick("confirm", "yes").pick("asked", "yes", *faces)
    assert (play.ada.status, play.ada.hp, play.waiting()) == (status, hp, [])


def test_a_save_or_die_is_confirmed_first():
    play = Play(party(answers={"asked": "always"})).do("save-or-die", who="h1")
    assert not any(each.startswith("pick") for each in play.ids("player-1"))
    assert play.pick("confirm", "no").waiting() == [] and play.ada.up


def test_the_dying_can_face_a_save_or_die():
    state = party(hp=0)
    add_hero(state)
    play = Play(state).do("save-or-die", who="h1").pick("confirm", "yes").pick("asked", "yes", *MISS)
    assert play.ada.status == "dead"


def test_a_test_that_was_asked_for_lapses_if_its_adventurer_falls():
    state = party()
    add_hero(state)
    play = asked(state).do("damage", who="h1", amount=6).pick("asked", "yes")
    assert "cannot try" in play.story("player-1")


def test_a_test_in_a_fight_takes_an_action():
    assert duel().do("test:h1", *HIT, skill="force").ada.actions == 1


@pytest.mark.parametrize(
    ("hero", "skill", "dice"),
    [
        ({}, "noticing", 1),
        ({}, "force", 2),
        ({"holding": ("torch",)}, "noticing", 2),
        ({"carrying": ("torch",)}, "noticing", 1),
    ],
)
def test_darkness_hinders_what_needs_sight_unless_a_torch_is_held(hero, skill, dice):
    assert Play(party(**hero)).do("dark").dice_for("test:h1", skill=skill) == dice


def test_a_test_to_wake_has_disadvantage():
    assert Play(party()).dice_for("test:h1", skill="waking") == 1
