from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from undercroft.roleplay.notation import BadDice, distribution, parse


def rolled(text, *faces, **stats):
    dice = iter(faces)
    return parse(text, stats).roll(lambda sides: next(dice))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+STR", (3, 4), 9),
        ("2d6 - @str", (3, 4), 5),
        ("2d6+-1", (3, 4), 6),
        ("4d6kh3", (1, 5, 3, 6), 14),
        ("4d6dl1", (1, 5, 3, 6), 14),
        ("2d20kl", (17, 4), 4),
        ("d%", (100,), 100),
        ("d8 - d4 + 10", (2, 4), 8),
        ("3d6cs>=5", (5, 4, 6), 2),
        ("3d6 t5", (5, 4, 6), 2),
        ("3d6cs>5", (5, 4, 6), 1),
        ("3d6cs<=4", (5, 4, 6), 1),
        ("3d6cs=6", (5, 4, 6), 1),
    ],
)
def test_each_form_adds_up(text, faces, total):
    assert rolled(text, *faces, STR=2).total == total


def test_sums_have_bands_and_pools_have_successes_and_the_two_never_mix():
    assert rolled("2d6+1", 3, 3).words == "[3, 3] + 1 = 7 (7-9)"
    assert rolled("2d6 t5", 5, 3).words == "[5, 3] = 1 success"
    for mixed in ("3d6 t5 + 1", "3d6cs>=5+d6"):
        with pytest.raises(BadDice, match="adding to a count"):
            parse(mixed)


def test_case_is_ignored_and_the_meaning_is_echoed():
    assert parse("2D6 + 1") == parse("2d6+1")
    assert parse("4D6KH3+Str", {"STR": -1}).meaning == "the highest 3 of 4d6 - 1 (STR)"
    assert parse("3d6cs>=5").meaning == "how many of 3d6 show 5 or more"
    assert parse("3d6cs>4").meaning.startswith("how many of 3d6 show 5 or more (> is strict")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3d6>5", "Roll20 counts the dice"),
        ("3d6>=5", "compare the sum"),
        ("3d6!", "Dice Maiden"),
        ("3d6e5", "disagree on e"),
        ("(((1d6)))", "no brackets"),
        ("1d6" + "+1" * 99, "at most 200 characters"),
        ("101d6", "1 to 100 dice"),
        ("60d6+41d4", "at most 100 dice"),
        ("1d1001", "1,000 sides"),
        ("0d6", "1 to 100 dice"),
        ("2d6kh3", "must be kept"),
        ("3d6 t7", "No face"),
        ("2d6+LUCK", "no stat 'LUCK'"),
        ("2d6 3", "Cannot read"),
        ("", "Cannot read"),
        ("7", "no dice"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_its_cause(text, words):
    with pytest.raises(BadDice, match=words):
        parse(text)


@given(st.text("0123456789dDkhlcst%+-<>= !x\n²", max_size=30))
def test_any_text_is_either_rolled_within_its_odds_or_refused(text):
    try:
        expression = parse(text)
        chances = distribution(expression)
    except BadDice as error:
        assert str(error)
    else:
        assert sum(chances.values()) == 1
        assert expression.roll(lambda sides: sides).total in chances


@given(st.integers(1, 6), st.integers(1, 8), st.integers(1, 6), st.booleans())
def test_keeping_dice_agrees_with_icepool(number, sides, kept, highest):
    kept = min(kept, number)
    die = (icepool.d(sides).highest if highest else icepool.d(sides).lowest)(number, kept)
    found = distribution(parse(f"{number}d{sides}k{'h' if highest else 'l'}{kept}"))
    assert found == {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


def test_odds_by_hand():
    assert distribution(parse("2d6+1"))[8] == Fraction(6, 36)
    assert distribution(parse("3d6 t5"))[0] == Fraction(8, 27)
    assert distribution(parse("d4-d4"))[-3] == Fraction(1, 16)


@pytest.mark.parametrize("text", ["100d1000", "100d100kh50"])
def test_odds_that_would_take_too_long_are_refused(text):
    with pytest.raises(BadDice, match="too long"):
        distribution(parse(text))


def test_the_commands(cli):
    assert cli.json("odds", "2d6")["distribution"]["2"] == "1/36"
    assert "mean 6.00" in cli.text("odds", "2d6", "-1")
    roll = cli.json("roll", "2d6+STR", "--stat", "STR=2", "--seed", 1)
    assert (roll["understood"], roll["total"]) == ("2d6 + 2 (STR)", sum(roll["faces"][0]) + 2)
    assert "1 to 100 dice" in cli.refusal("roll", "1000d6")
