import json
import os
import pty
import signal
import subprocess
import sys

import pytest

from tests.lab.positions import DEADLY_TOML, blundered, in_a_fight, last_stand
from tests.web.visiting import saved, stored

FEW = ("--games", 2, "--jobs", 1, "--seed", 1)


@pytest.fixture
def doom(tmp_path):
    (file := tmp_path / "doom.toml").write_text(DEADLY_TOML)
    return file


def test_simulate_prints_its_results_and_writes_each_file(cli, tmp_path, doom):
    files = [tmp_path / name for name in ("a.json", "b.CSV", "c.html")]
    text = cli.text(
        "simulate", "pocket", *FEW, "--pack", doom, *(part for file in files for part in ("-o", file))
    )
    assert "Won 0% (95% interval 0.0 to 65.8%): 2 died." in text and "Doom" in text
    assert json.loads(files[0].read_text())["games"] == 2
    assert "deaths: Doom" in files[1].read_text("utf-8") and "<svg" in files[2].read_text("utf-8")


def test_a_pack_is_compared_with_none(cli, doom):
    data = cli.json(
        "simulate", "pocket", *FEW, "--sweep", f"pack=none,{doom}", "--set", "profession=barbarian"
    )
    assert [each["wins"] for each in data["variants"]] == [2, 0]
    assert data["variants"][1]["against_first"]["difference"] == -1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_pack_is_read_however_it_was_saved(cli, doom, encoding):
    doom.write_bytes(DEADLY_TOML.replace("Doom", "Dööm").replace("\n", "\r\n").encode(encoding))
    assert cli.json("simulate", "pocket", *FEW, "--pack", doom)["deaths"][0]["cause"] == "Dööm"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("poket", "Did you mean 'pocket'"),
        ("pocket --games 0", "from 1 to"),
        ("pocket --games many", "'many' is not a valid integer"),
        ("pocket --jobs 0", "number of jobs"),
        ("pocket --limit -1", "move limit"),
        ("pocket --bot tactican", "Did you mean 'tactician'"),
        ("quest --bot advisor", "no quest bot 'advisor'"),
        ("pocket --set profesion=thief", "Did you mean 'profession'"),
        ("pocket --set tier=0", "tier takes 1"),
        ("pocket --set tier=2 --set last_tier=1", "comes before"),
        ("pocket --set build=strong", "as in s5a3w1"),
        ("pocket --set build=5/5/5", "exactly 9 points"),
        ("pocket --set build=5/3/1 --set agility=3", "leave those out"),
        ("pocket --sweep professions", "Did you mean 'profession'"),
        ("pocket --sweep profession=thief,wizzard", "With profession=wizzard"),
        ("pocket --sweep profession=", "empty value"),
        ("pocket --sweep race --sweep race", "swept twice"),
        ("pocket --sweep race --set race=elf", "both set and swept"),
        ("pocket --sweep race --sweep build --sweep profession --sweep monsters", "6,125 set-ups"),
        ("pocket --sweep pack", "pack=none,mine.toml"),
        ("pocket --pack no-such.toml", "Cannot read no-such.toml"),
        ("pocket -o results.txt", ".json, .csv, .html"),
        ("pocket -o no-such/results.csv", "Cannot write"),
        ("pocket --scheduler nowhere", "is like tcp://"),
        ("pocket --scheduler tcp://127.0.0.1:1 --jobs 2", "not both"),
        ("pocket --set guided=yes", "its own hero"),
        ("pocket --sweep dice=auto,own", "no dice of their own"),
        ("pocket --bot random --set bot=tactician", "given twice"),
        ("pocket --scheduler tcp://127.0.0.1:99999", "is like tcp://"),
        ("tiny --set players=2", "for mode=together"),
        ("frostgrave --set mode=solo --sweep rival", "has no rival"),
        ("tiny --set mode=table", "no end for a bot"),
        ("quest --set mode=table", "no end for a bot"),
        ("frostgrave --set mode=companion", "real table"),
    ],
)
def test_a_wrong_option_is_one_clear_line(cli, arguments, cause):
    assert cause in cli.refusal("simulate", *arguments.split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[monsters", "not valid TOML"),
        ("", "is empty"),
        ("[monsters.kobold]\nhp = 0", "hp"),
        ("a = " + "[" * 9999, "nested"),
    ],
)
def test_a_bad_pack_is_named(cli, doom, text, cause):
    doom.write_text(text)
    for given in (("--sweep", f"pack=none,{doom}"), ("--pack", doom)):
        assert cause in (refusal := cli.refusal("simulate", "pocket", *given)) and "doom.toml" in refusal


@pytest.mark.skipif(os.name == "nt", reason="It needs a pseudo-terminal.")
def test_a_terminal_shows_progress_and_ctrl_c_keeps_the_results(tmp_path):
    screen, terminal = pty.openpty()
    command = [
        "simulate",
        "pocket",
        "--games",
        "1000000",
        "--bot",
        "random",
        "--jobs",
        "2",
        "--json",
        "-o",
        "so-far.csv",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "undercroft", *command],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "100"},
        start_new_session=True,
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while not any(f"{digit}/1000000".encode() in shown for digit in range(1, 10)):
                shown += os.read(screen, 4096)
            os.killpg(process.pid, signal.SIGINT)  # As a terminal does: to the workers too.
            data = json.loads(process.communicate(timeout=60)[0])
            shown += os.read(screen, 65536)
        finally:
            process.kill()
            os.close(screen)
    assert (process.returncode, data["stopped"]) == (130, "It was stopped early.")
    assert 0 < data["games"] < 1_000_000 and b"Traceback" not in shown
    assert f",{data['games']}," in (tmp_path / "so-far.csv").read_text("utf-8")


def test_hint(cli):
    game_id = saved(last_stand().game)
    assert cli.json("hint", game_id)["suggestions"][0]["id"] == "attack:a"
    text = cli.text("hint", game_id)
    assert text.startswith("attack:a Attack Goblin A (best)\n   Survive ")
    assert "AP left 0.0 ±0.0" in text and "likelier to die" in text


def test_a_hint_in_play_can_be_taken_by_its_number(cli):
    game_id = saved(last_stand(preferences={"dice": "auto"}).game)
    assert "1 or 2 chooses" in cli.text("play", game_id, typed=["h", "", "hint", "1"])
    assert [entry.choice for entry in stored(game_id).journal()[1:]] == ["attack:a"]


def test_auto_play_in_the_terminal_plays_one_fight(cli, hasty):
    game_id = saved(game := in_a_fight(profession="barbarian"))
    text = cli.text("play", game_id, typed=["a", "1"])
    after = stored(game_id)
    assert text.count("The advisor chose") == after.moves - game.moves > 0
    assert after.state.fight is None and "over to you" in text


def test_review(cli, hasty):
    game_id = saved(blundered())
    for text in (cli.text("review", game_id), cli.text("play", game_id, typed=["r"])):
        assert "You chose Wait" in text and "Better was" in text


def test_a_game_with_no_advisor(cli):
    for command in ("hint", "review"):
        assert "Dungeon Quest has no advisor" in cli.refusal(command, saved("quest"))
