import codecs
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ktane.checking import check_log
from undercroft import BadSetup
from undercroft.games.ktane import Move, solve

SAMPLE = (Path(__file__).parent / "sample.log").read_text()


def logged(serial="E76UB3", fights=(), module=1, widgets=""):
    lines = []
    for step in solve(serial, fights=fights).steps:
        if isinstance(step, Move):
            lines += [f"Stage {step.stage}", f"Roll = {step.roll}", f"Level = {step.level}"]
        else:
            lines += [f"Fighting {step.monster}", f"End of fight : Last monster fought = {step.number}"]
    head = f"[SerialNumber] Randomizing Serial Number: {serial}\n{widgets}"
    return head + "".join(f"[Dungeon #{module}] {line}\n" for line in [*lines, "Stage 16"])


def after(log, line, added):
    return log.replace(f"{line}\n", f"{line}\n[Dungeon #1] {added}\n", 1)


def remarks(run, kind):
    return [words for each in run.steps for words in getattr(each, kind)]


def test_two_dungeons_among_other_lines_are_told_apart():
    first, second = check_log(SAMPLE)
    assert [each.step.presses for each in first.steps] == [("right",), ("right",), ("sword",), ("left",)]
    assert remarks(first, "strikes") == [
        "A wrong arrow: the module wanted right. Roll = stage 2 + previous roll 7 = 9.",
        "A wrong press against the Bat: press 1 of 1 is sword.",
    ]
    assert (first.serial, first.bob, first.notes) == ("E76UB3", False, [])
    assert second.verdict == "unsolved, at stage 1; 0 strikes; 0 differences from the manual"


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r").encode(),
        codecs.BOM_UTF8 + SAMPLE.encode(),
        SAMPLE.replace(" ", "\xa0"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("utf-16-be"),
        b"caf\xe9\n" + SAMPLE.encode(),
        SAMPLE.replace("[", "12:00:01 [").replace("\n", " \n \n"),
    ],
    ids=["crlf", "cr", "bom", "nbsp", "utf-16", "utf-16-be", "latin-1", "prefixed"],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    assert check_log(saved) == check_log(SAMPLE)


def test_each_bomb_has_its_own_serial_even_when_ids_repeat():
    runs = check_log(logged(fights=[2, 6]) + logged("KL8DK7", range(1, 15)))
    assert [(run.serial, run.solved, run.differences) for run in runs] == [
        ("E76UB3", True, 0),
        ("KL8DK7", True, 0),
    ]


def test_runs_pasted_without_their_bombs_are_still_apart():
    runs = check_log("".join(logged(serial).partition("\n")[2] for serial in ("1", "2")))
    assert [(run.steps[0].step.roll, run.differences) for run in runs] == [(1, 0), (2, 0)]
    assert "no serial" in runs[0].notes[0]


def test_a_wrong_roll_is_reported_once_and_its_strike_is_not_the_players():
    # With no fight, stages 6 to 10 repeat stage 5's roll, which should be 1.
    log = "".join(logged().splitlines(keepends=True)[:22]).replace("Roll = 1", "Roll = 5")
    (run,) = check_log(
        after(log, "Stage 6", "Wrong move : the roll is 5, the correct direction was forward.")
    )
    assert remarks(run, "differences") == ["The module's roll is 5; the manual gives 1."]
    assert "not the player's fault" in remarks(run, "strikes")[0]


def test_a_wrong_level_is_reported():
    (run,) = check_log(SAMPLE.replace("[Dungeon #2]", "[Other]").replace("Level = 1", "Level = 2"))
    assert remarks(run, "differences")[0] == "The module's level is 2; the manual gives 1."


def test_the_swapped_ghoul_is_not_blamed_on_the_player():
    log = logged(fights=[6, 7, 8]).partition("[Dungeon #1] End of fight : Last monster fought = 7")[0]
    log = (
        log.replace("Lich", "Ghoul")
        + "[Dungeon #1] Wrong action : the action #1 against that monster was forward."
    )
    (run,) = check_log(log)
    assert "the wrong way round" in remarks(run, "differences")[0]
    assert "leads to the Lich" in remarks(run, "strikes")[0]


@pytest.mark.parametrize(
    ("widgets", "differences"), [("[IndicatorWidget] Randomizing Indicator Widget: unlit BOB\n", 0), ("", 1)]
)
def test_the_rabbit_follows_the_logs_indicators(widgets, differences):
    log = logged("AB0CD1", range(1, 12), widgets=widgets)
    (run,) = check_log(
        after(log, "Fighting Rabbit", "Wrong action : the action #4 against that monster was block.")
    )
    assert (run.strikes, run.differences) == (1, differences)


def test_a_fight_logged_after_the_next_stages_lines_is_put_before_that_stage():
    (run,) = check_log(after(logged(fights=[5]), "Roll = 1", "Stage 6"))
    assert (run.steps[5].step.monster, run.differences) == ("Bat", 0)


def test_a_log_that_starts_midway_is_shown_but_not_compared():
    (run,) = check_log(
        "[Dungeon #3] Stage 8\n[Dungeon #3] Roll = 4\n[Dungeon #3] Level = 2\n[Dungeon #3] Hello"
    )
    assert ([each.step for each in run.steps], run.differences) == ([Move(8, 2, 4, "forward")], 0)
    assert "Stage 1 is not in the log" in run.notes[1] and "Hello" in run.notes[2]


def dungeon(*lines):
    return "".join(f"[Dungeon #1] {line}\n" for line in lines)


def wrong_action(place, press):
    return f"Wrong action : the action #{place} against that monster was {press}."


def test_a_ghoul_numbered_7_leaves_the_ghouls_place_in_the_list_open():
    # Level 2's third and fourth fights are the Lich and the Ghoul; the first release swapped their names.
    log = logged(fights=[6, 7, 8, 9]).replace("Ghoul", "?").replace("Lich", "Ghoul").replace("?", "Lich")
    (run,) = check_log(log)
    assert [words.partition(" The first")[0] for words in remarks(run, "differences")] == [
        "The module's monster is the Ghoul; the manual gives the Lich.",
        "The module numbers it 7; the manual gives 8.",
        "The module's monster is the Lich; the manual gives the Ghoul.",
        "The module numbers it 8; the manual gives 7.",
    ]


@pytest.mark.parametrize(
    ("last", "ending"),
    [(16, "unsolved, at stage 16"), (19, "unsolved, at stage 19"), (22, "reached stage 22")],
)
def test_the_first_release_is_not_solved_at_stage_16_and_its_late_strikes_count(last, ending):
    log = logged().replace("Roll", "State") + dungeon(
        "Wrong move : the state is 1, the correct direction was left.",
        *(f"Stage {stage}" for stage in range(16, last + 1)),
    )
    (run,) = check_log(log)
    assert (run.solved, run.verdict.split("; ")[:2]) == (False, [ending, "1 strike"])
    assert "first release" in run.notes[0]


def test_a_log_that_ends_in_a_fight_says_so():
    (run,) = check_log(logged(fights=[3]).partition("[Dungeon #1] End")[0])
    assert run.ending == "unsolved, fighting the Bat after stage 3"


def test_a_strike_pasted_with_only_its_fight_is_explained():
    (run,) = check_log(dungeon("Fighting Golem", wrong_action(3, "sword"), wrong_action(0, "block")))
    assert remarks(run, "strikes")[1] == "A wrong press against the Golem: press 1 of 4 is shield."
    assert run.verdict == "unsolved, fighting the Golem; 2 strikes; 0 differences from the manual"


@pytest.mark.parametrize(("bat", "press"), [(0, 2), (1, 1)])
def test_one_strike_settles_how_a_run_numbers_its_actions(bat, press):
    # The Bat has one press. The Ghost's two are both the shield, so its #1 could be either.
    log = after(logged(fights=[1, 2, 3]), "Fighting Bat", wrong_action(bat, "sword"))
    (run,) = check_log(after(log, "Fighting Ghost", wrong_action(1, "block")))
    assert f"Ghost: press {press} of 2" in remarks(run, "strikes")[1]


def test_a_fight_with_no_line_for_its_end_does_not_hide_the_next():
    (run,) = check_log(logged(fights=[2, 4]).replace("[Dungeon #1] End", "[Other] End"))
    assert [each.step for each in run.steps] == solve("7", fights=[2, 4]).steps
    assert run.differences == 0


def test_a_strike_on_a_roll_that_differs_is_not_explained_by_the_manuals_sum():
    # Stage 2 should roll 2 + 7 = 9. An 8 is right too.
    log = logged().partition("[Dungeon #1] Stage 3")[0].replace("Roll = 9", "Roll = 8")
    (run,) = check_log(log + dungeon("Wrong move : the roll is 8, the correct direction was right."))
    assert remarks(run, "strikes") == ["A wrong arrow: the module wanted right."]


SERIAL = "[SerialNumber] Randomizing Serial Number: {}\n"
BOB = "[IndicatorWidget] Randomizing Indicator Widget: lit BOB\n"


def test_an_earlier_bomb_with_no_dungeon_lends_it_no_edgework():
    (run,) = check_log(f"{BOB}{SERIAL.format('AA7AA1')}[State] Enter GameplayState\n{logged()}")
    assert (run.serial, run.bob, run.notes) == ("E76UB3", False, [])


def test_bombs_made_together_are_told_apart_by_the_first_roll_or_not_at_all():
    (run,) = check_log(logged(widgets=SERIAL.format("AA1AA1")))
    assert (run.serial, run.bob, run.notes) == ("E76UB3", False, [])
    (run,) = check_log(logged(widgets=BOB + SERIAL.format("AA7AA1")))
    assert run.bob is None and "E76UB3 and AA7AA1 fit equally" in run.notes[0]


def test_a_bomb_made_in_the_middle_of_a_run_does_not_split_it():
    (run,) = check_log(logged().replace("Stage 9\n", f"Stage 9\n{BOB}{SERIAL.format('AA1AA1')}"))
    assert (run.serial, run.bob, run.solved, run.differences) == ("E76UB3", False, True, 0)


@pytest.mark.parametrize(
    "line",
    [
        "[EncryptedIndicatorWidget] Randomizing: lit ??? acting as lit BOB",
        "[MultipleWidgets #2] Indicator Red BOB",
        "[NumberedIndicator] Added UNLIT BOB, display is 123, color is RED",
    ],
)
def test_a_modded_bob_counts(line):
    assert check_log(logged(widgets=f"{line}\n"))[0].bob


def test_a_log_with_no_dungeon_says_so():
    with pytest.raises(BadSetup, match="no Dungeon lines"):
        check_log(b"[Wire Spaghetti #1] Stage 1\n\x00\xff")


LINES = st.builds(
    str.format,
    st.sampled_from(
        [
            *(
                "Stage {}",
                "Roll = {}",
                "Level = {}",
                "Fighting Last monster",
                "Fighting Rabbit",
                "Fighting {}",
            ),
            "End of fight : Last monster fought = {}",
            "Wrong move : the roll is {}, the correct direction was left.",
            "Wrong action : the action #{} against that monster was block.",
        ]
    ),
    st.integers(0, 20),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(LINES, min_size=1, max_size=40))
def test_lines_in_any_order_get_a_verdict(lines):
    assert all(
        "strike" in run.verdict for run in check_log("".join(f"[Dungeon #1] {line}\n" for line in lines))
    )
