import codecs
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from undercroft import BadSetup
from undercroft.games.ktane import Move, solve
from undercroft.games.ktane.checker import check_log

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
