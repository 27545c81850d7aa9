"""`undercroft map`."""

import json
import subprocess
import sys

import pytest

from undercroft.store.database import FILE_NAME


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


@pytest.mark.parametrize(
    ("file", "start", "beside"),
    [
        ("a.svg", b"<svg", []),
        ("a.PNG", b"\x89PNG", []),
        ("a.pdf", b"%PDF", []),
        ("a.dd2vtt", b'{"format":0.3', []),
        ("a.uvtt", b'{"format":0.3', []),
        ("a.json", b'{"name"', ["a-foundry.png"]),
        ("a.tmj", b'{"type":"map"', ["a-tiled.png", "a-tileset.png"]),
    ],
)
def test_the_format_follows_the_ending(cli, folder, file, start, beside):
    (made,) = cli.json("map", cli.json("new", "pocket", "--seed", 1)["id"], "-o", file)["maps"]
    assert made["files"][0] == file and (folder / file).read_bytes().startswith(start)
    assert sorted(made["files"]) == sorted(each.name for each in folder.iterdir()) == sorted([file, *beside])


def test_a_batch_is_numbered_and_each_map_is_that_of_its_seed(cli, folder):
    batch = cli.json("map", "quest", "--seed", 5, "--count", 3, "--player-safe", "-o", "q.svg")
    assert [(each["seed"], each["files"]) for each in batch["maps"]] == [
        (5, ["q-1.svg"]),
        (6, ["q-2.svg"]),
        (7, ["q-3.svg"]),
    ]
    assert "from seed 6" in cli.text(
        "map", "Quest", "--seed", 6, "--player-safe", "--format", "svg", "-o", "one"
    )
    assert (
        (folder / "one").read_bytes()
        == (folder / "q-2.svg").read_bytes()
        != (folder / "q-1.svg").read_bytes()
    )


def test_the_same_seed_gives_the_same_bytes_in_another_process(cli, folder):
    arguments = ["map", "frostgrave", "--seed", "7", "--set", "size=24", "--format", "pdf", "-o"]
    cli.text(*arguments, "here.pdf")
    piped = subprocess.run(
        [sys.executable, "-m", "undercroft", *arguments, "-"], capture_output=True, check=True
    )
    assert piped.stdout == (folder / "here.pdf").read_bytes()


def test_a_players_seat_gets_the_player_safe_copy(cli, folder):
    table = cli.json("new", "tiny", "--set", "mode=table", "--set", "measure=grid")["id"]
    copies = [cli.json("map", table, "--seat", seat, "-o", "a.svg")["copy"] for seat in ("guide", "player-1")]
    assert copies == ["gm", "players"]
    assert "more than a player's seat" in cli.refusal(
        "map", table, "--seat", "player-1", "--gm", "-o", "a.svg"
    )
    assert "no seat 'nobody'" in cli.refusal("map", table, "--seat", "nobody", "-o", "a.svg")


def test_a_scene_finds_its_picture_whatever_its_name(cli, folder):
    cli.text("map", cli.json("new", "pocket")["id"], "-o", "my crypt #2.json")
    assert (
        json.loads((folder / "my crypt #2.json").read_text())["background"]["src"]
        == "my%20crypt%20%232-foundry.png"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("poket -o a.svg", "Did you mean 'pocket'"),
        ("ktane -o a.svg", "choose pocket, frostgrave, quest or tiny"),
        ("pocket-9 -o a.svg", "no saved game"),
        ("pocket-9 --seed 1 -o a.svg", "leave out --seed"),
        ("quest -o a.gif", "end its name with .svg"),
        ("quest -o .", "is a folder"),
        pytest.param(f"quest -o {'a' * 300}.svg", "too long a name", id="long-name"),
        ("quest -o nowhere/a.svg", "Cannot write"),
        ("quest --format pgn -o a", "Did you mean 'png'"),
        ("quest --tile -o a.png", "--tile is for a PDF"),
        ("quest --paper a3 -o a.pdf", "Choose from: a4, letter"),
        ("quest --count 0 -o a.svg", "1 to 200"),
        ("quest --count 2 --seed 9223372036854775807 -o a.svg", "largest seed"),
        ("quest --seat guide -o a.svg", "no seats"),
        ("quest --set seed=1 -o a.svg", "--seed N"),
        ("quest --format tiled -o -", "one file"),
        ("pocket --set monsters=undaed -o a.svg", "Did you mean 'undead'"),
        ("frostgrave --set size=900 -o a.png", "24 to 60"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(cli, folder, arguments, cause):
    assert cause in cli.refusal("map", *arguments.split()) and not list(folder.iterdir())


def test_no_map_is_written_over_the_saved_games(cli, home):
    cli.text("new", "quest")
    assert "holds your saved games" in cli.refusal("map", "quest", "--format", "svg", "-o", home / FILE_NAME)
