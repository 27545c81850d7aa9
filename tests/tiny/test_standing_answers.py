"""Standing answers, so that a round never waits for a die."""

import pytest

from tests.tiny.tabletop import HIT, MISS, Play, add_foe, add_hero, duel, fighting, party


def hit_while_evading():
    return duel().do("answers:h1", evade="ask").do("evade:h1").end("h1").be_attacked(*HIT)


@pytest.mark.parametrize(("key", "dice", "hp"), [("yes", (5,), 6), ("no", (), 5)])
def test_one_who_wants_to_be_asked_holds_up_the_round(key, dice, hp):
    play = hit_while_evading().end("e1")
    assert (play.movers(), play.ada.hp) == ([], 6)
    assert "Waiting for Ada" in play.game.view("guide").warnings[0]
    assert (play.pick("evade", key, *dice).ada.hp, play.movers()) == (hp, ["h1"])


def test_an_answer_may_stand_from_now_on():
    play = hit_while_evading().pick("evade", "always", 5).be_attacked(*HIT, 5)
    assert (play.ada.hp, play.waiting()) == (6, [])


def test_the_game_master_may_stop_waiting_for_an_answer_or_a_turn():
    play = hit_while_evading().do("hurry:h1", 5).end("e1").do("hurry:h1", *HIT, *HIT)
    assert (play.ada.hp, play.ogre.hp) == (6, 6) and "does not wait for Ada" in play.story("player-1")


def test_a_test_that_is_asked_for_holds_up_nobody():
    assert duel().do("ask", who="h1").end("h1").movers() == ["e1"]


def test_a_test_that_is_asked_for_may_be_rolled_at_once():
    assert Play(party()).do("answers:h1", asked="always").do("ask", *MISS, who="h1", damage=1).ada.hp == 5


def test_turns_may_be_handed_over():
    assert duel().do("answers:h1", *HIT, *HIT, turn="always").ogre.hp == 6


def test_a_question_is_answered_before_anything_else_is_done():
    assert "a question to answer first" in duel("lucky").attack(*MISS).refusal("focus:h1")


def test_only_the_questions_that_can_arise_are_on_the_form():
    fields = Play(party("lucky")).offer("answers:h1").fields
    assert [each.name for each in fields] == ["evade", "routine", "asked", "luck", "turn"]


@pytest.mark.parametrize(
    ("answer", "hp", "after"),
    [("always", 2, (1, 3)), ("never", 6, (6, 2)), ("sensible", 4, (3, 3)), ("sensible", 3, (3, 2))],
)
def test_a_defender_s_answers(answer, hp, after):
    state = party("defender", hp=hp, initiative="last", answers={"defend": answer})
    add_hero(state, hp=3, initiative="last"), add_foe(state)
    play = fighting(state).be_attacked(*HIT, target="h2")
    assert (play.ada.hp, play.bo.hp) == after


@pytest.mark.parametrize(
    ("answer", "kind", "dice"),
    [("always", "test", 4), ("never", "save", 2), ("sensible", "test", 2), ("sensible", "save", 4)],
)
def test_the_answers_of_the_lucky(answer, kind, dice):
    play = Play(party("lucky", answers={"luck": answer, "asked": "always"}))
    assert play.dice_for("ask", who="h1", kind=kind) == dice


def test_free_attacks_may_be_asked_about_and_then_refused_for_good():
    play = duel("opportunist", initiative="last", answers={"extra": "ask"}).be_attacked(*MISS)
    assert play.copy().pick("extra", "e1", 5).ogre.hp == 7
    assert play.pick("extra", "never").be_attacked(*MISS).waiting() == []


def test_handing_over_turns_answers_for_luck_as_well():
    play = duel("lucky").start("answers:h1", turn="always").roll(*MISS, *MISS)
    assert (play.waiting(), play.movers(), play.ada.spent) == ([], ["e1"], [])
