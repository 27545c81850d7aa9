"""Each expected value is worked from the manual, with the working beside it."""

from pathlib import Path

import pytest

import undercroft
from undercroft.games.ktane import Fight, Move, solve
from undercroft.games.ktane.content import stock_codex
from undercroft.games.ktane.manual import Trail, direction

EVERY_STAGE = range(1, 15)
SOLVES = [line.split() for line in (Path(__file__).parent / "solves.txt").read_text().splitlines()[2:]]


def digits(solution, name):
    return "".join(str(getattr(step, name)) for step in solution.steps if isinstance(step, Move))


def fights(solution):
    return [step for step in solution.steps if isinstance(step, Fight)]


@pytest.mark.parametrize("row", SOLVES, ids=lambda row: row[0])
def test_an_independent_solve_matches(row):
    serial, bob, levels, rolls, *fought = row
    solution = solve(serial, bob == "yes", [int(each.split(":")[0]) for each in fought])
    assert (digits(solution, "level"), digits(solution, "roll")) == (levels, rolls)
    assert [f"{each.after_stage}:{each.level}:{each.number}" for each in fights(solution)] == fought


def test_the_bands_of_the_roll():
    assert [direction(roll) for roll in range(10)] == ["left"] * 3 + ["forward"] * 4 + ["right"] * 3


def test_stages_2_to_5_add_the_stage_and_drop_tens():
    assert digits(solve("AB7CD1"), "roll")[:5] == "79261"  # 7, 2+7, 3+9, 4+2, 5+6
    assert digits(solve("AB0CD9"), "roll")[:5] == "02594"


def test_stages_6_to_10_take_the_difference_from_the_last_monster():
    # Stage 5 rolls 1. Bat: |1-1|, |0-1|. Cyclops: |1-5|, |4-5|, |1-5|.
    assert digits(solve("AB7CD1", fights=[3, 7]), "roll")[5:10] == "01414"


def test_a_monster_number_is_not_reduced_before_it_is_used():
    assert Trail(0, [0, 0, 0, 0, 5], fought=[12]).next_move().roll == 7
    assert Trail(0, [0, 0, 0, 0, 1], fought=[13]).next_move().roll == 2  # 12, less 10.


@pytest.mark.parametrize(
    ("serial", "rolls", "levels"),
    [
        # 11: stage 6. 12: stage 10 is 1, so down. 13: stage 3, and up. 14: stage 11, down. 15: stage 5.
        ("7", "792611111111211", "111112222232121"),
        # 12: stage 3 is 9, so up. 13: stage 8, and down. 14: stage 5 is 8, so up. 15: stage 10.
        ("4", "469388888889888", "111112222232323"),
        # 12: stage 4 is 2, and 13: stage 10 is 7. Neither changes the level.
        ("3", "358277777772777", "111112222232222"),
    ],
)
def test_stages_11_to_15_and_each_level_change(serial, rolls, levels):
    solution = solve(serial)
    assert (digits(solution, "roll"), digits(solution, "level")) == (rolls, levels)


def test_a_fight_comes_after_a_stages_own_change_and_before_the_next_stages():
    found = fights(solve("7", fights=[5, 10, 11]))
    assert [(each.level, each.monster) for each in found] == [(1, "Bat"), (2, "Cyclops"), (2, "Golem")]


def test_a_fight_after_every_stage_overflows_each_list():
    solution = solve("0", fights=EVERY_STAGE)
    assert [each.number for each in fights(solution)] == [*range(1, 14), 13]
    # |4-5| |1-6| |5-7| |2-8| |6-9|; then 1+10; and stages 10, 9, 7 and 9.
    assert digits(solution, "roll") == "025941526313656"
    assert digits(solution, "level") == "111112222232222"


def test_lists_overflow_upward_only():
    assert (
        Trail(0, level=3, fought=[9, 10, 11, 12]).next_fight(stock_codex(), False).monster == "Last monster"
    )
    assert Trail(0, level=2, fought=[5, 6, 7, 8]).next_fight(stock_codex(), False).monster == "Dragon"
    assert Trail(0, level=1, fought=[1, 5, 9]).next_fight(stock_codex(), False).monster == "Snake"


def test_the_whole_codex():
    letters = {"sword": "S", "shield": "B", "left": "L", "right": "R", "forward": "F"}
    found = ["".join(map(letters.get, each.presses)) for each in fights(solve("0", fights=EVERY_STAGE))]
    assert found[:8] == ["S", "BS", "BB", "SS", "SBS", "BBSS", "SLBRBS", "SFBFSS"]
    assert found[8:12] == ["BBBSBBSBBS", "SRLLRBSFRS", "BSS", "SSFBSRBSBLS"]
    # The ? is the Vampire's left, and then the Last monster's own sword.
    assert found[12:] == ["SBBBLFLBRFBSSFSLBSS", "SBBBLFSBRFBSSFSLBSS"]


def test_bob_changes_the_rabbit_and_a_question_mark_after_it():
    rabbit = fights(solve("0", bob=True, fights=EVERY_STAGE))[10]
    assert (rabbit.number, rabbit.presses) == (11, ("shield",) * 5 + ("left", "shield", "right", "shield"))
    trail = Trail(0)
    trail.complete(rabbit)
    assert trail.fight_with(stock_codex().last, True).presses[6] == "right"


def test_the_working_shows_formula_values_and_level():
    working = [lines for _, lines in solve("0", fights=EVERY_STAGE).with_working()]
    assert working[20] == [
        "Level 3: up from 2 on entering stage 11.",
        "Roll = 1, the roll of stage 6 (11 - 5), + last monster 10 (Demon) = 11, less 10 = 1.",
        "A roll of 0 to 2 is left.",
        "The level then falls to 2.",
    ]
    assert "level 1 has none left" in working[9][1]
    assert working[25][-1] == "Press 7 is left: the last press but one against the Vampire."


@pytest.mark.parametrize("typed", ["e76ub3", " E76 UB3\n", "Ｅ７６ＵＢ３"])  # noqa: RUF001
def test_a_serial_in_any_case_or_with_spaces(typed):
    serial = solve(typed).serial
    assert (serial.text, serial.first_digit, serial.warning) == ("E76UB3", 7, "")


def test_an_unusual_serial_is_solved_with_a_warning():
    assert "is a zero" in solve("AO6UB3").serial.warning
    assert "usual shape" in solve("BIG-42").serial.warning
    assert solve("MODDED-42").steps[0].roll == 4


@pytest.mark.parametrize(
    ("serial", "after", "words"),
    [
        ("ABCDEF", (), "has no digit"),
        ("", (), "has no digit"),
        ("1" * 41, (), "over 40"),
        ("E76UB3", [0], "after stage 0"),
        ("E76UB3", [15], "solves the module"),
        ("E76UB3", "2,six", "after stage 'six'"),
        ("E76UB3", [True], "after stage True"),
        ("E76UB3", [3, 3], "given twice"),
    ],
)
def test_bad_input_names_its_cause(serial, after, words):
    with pytest.raises(undercroft.BadSetup, match=words):
        solve(serial, fights=after)


def test_a_pack_can_change_a_sequence_but_not_invent_a_button():
    game = undercroft.new("ktane", packs=[{"monsters": {"bat": {"presses": "left left"}}}])
    assert fights(solve("7", fights=[1], codex=game.state.content))[0].presses == ("left", "left")
    with pytest.raises(undercroft.BadPack, match="no button 'kick'"):
        undercroft.new("ktane", packs=[{"monsters": {"bat": {"presses": "kick"}}}])
