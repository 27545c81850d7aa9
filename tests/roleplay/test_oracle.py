"""The yes/no oracle."""

import pytest

import undercroft
from undercroft.roleplay.oracle import LIKELIHOODS, SIDES, answer


@pytest.mark.parametrize("likelihood", LIKELIHOODS)
def test_the_odds_shown_are_the_real_ones(likelihood):
    yeses = sum(answer(likelihood, face, 3) == "Yes." for face in range(1, SIDES + 1))
    offer = next(each for each in undercroft.new("quest", 1).choices if each.id == f"oracle:{likelihood}")
    assert offer.caption.odds == yeses / SIDES


def test_a_one_softens_either_answer_and_a_six_adds_to_it():
    assert [answer("even", face, twist) for face in (6, 5) for twist in (1, 2, 6)] == [
        *("Yes, but...", "Yes.", "Yes, and..."),
        *("No, but...", "No.", "No, and..."),
    ]


def test_it_logs_the_question_with_its_dice_and_changes_nothing():
    game = undercroft.new("quest", 1, dice="own")
    before = game.state.copy()
    game.choose("oracle:likely", question="Is it raining?")
    game.choose("face:4")
    (told,) = game.choose("face:6")
    assert told.text == "Oracle (likely, d10[4] d6[6]): Is it raining? Yes, and..."
    before.dice = game.state.dice
    assert game.state == before
