import json
import os
import subprocess
import sys

import pytest

import undercroft


@pytest.fixture
def started(cli):
    return cli.json("new", "pocket", "--seed", 7, "--set", "profession=thief", "--set", "monsters=Undead")


def test_new_and_show_print_the_game_that_python_makes(cli, started):
    game = undercroft.new("pocket", seed=7, profession="thief", monsters="undead")
    shown = cli.json("show", "pocket-1")
    assert shown == {key: value for key, value in started.items() if key != "events"}
    assert [shown[key] for key in ("id", "game", "moves", "over", "outcome")] == [
        "pocket-1",
        "pocket",
        0,
        False,
        None,
    ]
    assert [(each["id"], each["label"], each["seat"], each["fields"]) for each in shown["choices"]] == [
        (each.id, each.label, "player", []) for each in game.choices
    ]
    assert shown["view"]["status"] == game.view().status


def test_act_makes_one_choice_and_undo_takes_it_back(cli, started):
    acted = cli.json("act", "pocket-1", started["choices"][0]["id"])
    assert acted["moves"] == cli.json("show", "pocket-1")["moves"] == 1
    assert all(event["text"] for event in acted["events"]) and acted["events"]
    assert cli.json("undo", "pocket-1")["choices"] == started["choices"]


def test_act_takes_fields(cli):
    shown = cli.json("new", "pocket", "--set", "guided=yes")
    shown = cli.json("act", "pocket-1", "custom")
    while shown["choices"][0]["id"] != "name":
        shown = cli.json("act", "pocket-1", shown["choices"][0]["id"])
    assert [(field["name"], field["required"]) for field in shown["choices"][0]["fields"]] == [
        ("name", False)
    ]
    cli.json("act", "pocket-1", "name", "name=A = [red]B")
    assert "A = [red]B" in cli.text("act", "pocket-1", "monsters:cult")
    assert "A = [red]B" in cli.text("list")


def test_show_lists_each_choice_by_its_id(cli, started):
    page = cli.text("show", "pocket-1")
    assert all(choice["id"] in page for choice in started["choices"])
    assert "@" in page and "\x1b" not in page


def test_an_import_is_a_copy_that_plays_on_alike(cli, started, tmp_path):
    cli.json("act", "pocket-1", started["choices"][0]["id"])
    cli.text("export", "pocket-1", "-o", tmp_path / "save.json")
    copy = cli.json("import", tmp_path / "save.json")
    assert copy == cli.json("show", "pocket-1") | {"id": "pocket-2"}
    assert cli.text("replay", "pocket-2") == cli.text("replay", "pocket-1")
    choice = copy["choices"][0]["id"]
    assert cli.json("act", "pocket-2", choice) == cli.json("act", "pocket-1", choice) | {"id": "pocket-2"}
    assert undercroft.loads((tmp_path / "save.json").read_text(encoding="utf-8")).moves == 1


def test_replay_tells_each_choice_and_roll(cli, started):
    cli.json("act", "pocket-1", started["choices"][0]["id"])
    story = cli.text("replay", "pocket-1")
    assert "Size: d6[" in story and f"> {started['choices'][0]['label']}" in story
    assert [entry["kind"] for entry in cli.json("replay", "pocket-1")["journal"]] == ["start", "move"]


def test_delete_can_be_taken_back(cli, started):
    assert "restore pocket-1" in cli.text("delete", "pocket-1")
    assert cli.json("list") == []
    assert [each["id"] for each in cli.json("list", "--deleted")] == ["pocket-1"]
    assert "restore" in cli.refusal("show", "pocket-1")
    cli.text("restore", "pocket-1")
    assert cli.json("show", "pocket-1")["view"] == started["view"]


def test_preferences_are_saved_with_the_game(cli, started):
    cli.json("prefer", "pocket-1", "fudge=every")
    assert cli.json("prefer", "pocket-1")["fudge"] == "every"
    assert "* fudge=every" in cli.text("prefer", "pocket-1")


def test_abandon_ends_the_game(cli, started):
    assert cli.json("abandon", "pocket-1")["outcome"] == "abandoned"
    assert "over" in cli.refusal("act", "pocket-1", "wait")


def test_rules_finds_a_topic_by_name_or_by_word(cli):
    assert cli.text("rules", "pocket", "Battle", "Cry").startswith("Battle Cry. 2 AP.")
    assert "inferred by us" in cli.text("rules", "pocket", "mace")
    assert "Fudge Points" in cli.text("rules", "pocket")
    assert not [topic for topic in cli.json("rules", "pocket") if "{" in topic["text"] or not topic["text"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("act pocket-1 fly", "no open choice 'fly'"),
        ("act pocket-1 pick-lock:door-99", "cannot be chosen now"),
        ("act pocket-1 wait oops", "key=value"),
        ("act pocket-1 wait --revision 9", "changed elsewhere"),
        ("act pocket-1", "Missing argument"),
        ("undo pocket-1", "nothing more to undo"),
        ("show pocket-9", "no saved game 'pocket-9'"),
        ("show pocket-1 --seat gm", "no seat 'gm'"),
        ("new chess", "no game 'chess'"),
        ("new pocket --seed x", "--seed"),
        ("new pocket --set seed=3", "--seed"),
        ("new pocket --set profession=bard", "no profession 'bard'"),
        ("new pocket --set strength=7", "0 to 5 points"),
        ("new pocket --set strength=many", "whole number"),
        ("new pocket --set profession=monk --set weapon=sword", "may not use"),
        ("new pocket --set colour=red", "no option 'colour'"),
        ("new pocket --set race=elf --set race=dwarf", "two different values"),
        ("prefer pocket-1 fudge=sometimes", "decisive, flip, every, never"),
        ("play pocket-1 --seed 3", "for a new game"),
        ("play pocket-8", "no saved game"),
        ("import missing.json", "Cannot read"),
        ("export pocket-1 -o missing/save.json", "Cannot write"),
        ("export pocket-1 -o .", "Cannot write"),
        ("export pocket-1 -o home/undercroft.db", "holds your saved games"),
        ("rules pocket zzz", "Nothing in the rules"),
        ("dance", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(cli, started, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    before = cli.json("list"), cli.json("replay", "pocket-1")
    assert cause in cli.refusal(*arguments.split())
    assert (cli.json("list"), cli.json("replay", "pocket-1")) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:500], "damaged"),
        (lambda text: '{"name": "package.json"}', "no Undercroft save"),
        (lambda text: text.replace('"version":1', '"version":7'), "upgrade Undercroft"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_not_imported(cli, tmp_path, spoil, cause):
    (tmp_path / "save.json").write_text(spoil(undercroft.new("pocket").dumps()))
    assert cause in cli.refusal("import", tmp_path / "save.json")
    assert cli.json("list") == []


def test_control_codes_in_an_edited_save_never_reach_the_terminal(cli, tmp_path):
    text = undercroft.new("pocket", 1, name="Mallory").dumps()
    (tmp_path / "save.json").write_text(text.replace("Mallory", json.dumps("\x1b[2J\x9b\u202e")[1:-1]))
    printed = cli.text("import", tmp_path / "save.json") + cli.text("list") + cli.text("replay", "pocket-1")
    assert "[2J" in printed and not {"\x1b", "\x9b", "\u202e"} & set(printed)


def test_the_real_program_plays_in_an_ascii_terminal():
    result = subprocess.run(
        [sys.executable, "-m", "undercroft", "play", "pocket", "--seed", "1", "--set", "name=Zoë"],
        input=b"1\nm\nq\n",
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert b"+---" in result.stdout and b"Saved." in result.stdout and result.stderr == b""


def test_show_as_json_imports_nothing_heavy(cli, started):
    program = (
        "import sys; from undercroft.cli.main import run; run(['show', 'pocket-1', '--json']);"
        "print([name for name in sys.modules if name.startswith('rich') or 'tactician' in name])"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.splitlines()[-1] == "[]"
