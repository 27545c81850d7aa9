"""The guide's game. tests/browser/test_outside_game.py plays the same install in Chromium."""

import ast
import json
import os
import re
import subprocess
import sys

import pytest

import undercroft
from tests.install.packages import EXAMPLE, ROOT, installed_example
from tests.web.visiting import serving
from undercroft import authoring

GUIDE = (ROOT / "docs" / "new-game.md").read_text(encoding="utf-8")
SOURCE = (EXAMPLE / "tallow.py").read_text(encoding="utf-8")


@pytest.fixture
def command(tmp_path_factory, tmp_path):
    """Runs `undercroft` in another process and folder, with the example installed."""
    site = installed_example(tmp_path_factory.getbasetemp())

    def run(*arguments, typed=""):
        done = subprocess.run(
            [sys.executable, "-m", "undercroft", *arguments],
            input=typed,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def test_the_installed_example_is_played_to_its_end_in_the_terminal(command, cli):
    """Four ones with no rope: every chamber's danger is at least 2, so each spends a candle."""
    played = command(
        "play", "tallow", "--set", "kit=sack", "--set", "dice=own", typed="1\nface:1\n" * 4 + "q\n"
    )
    assert len(re.findall(r"d6\[1\] vs \d: you flee with nothing", played)) == 4
    assert [(each["id"], each["outcome"], each["moves"]) for each in cli.json("list")] == [
        ("tallow-1", "lost", 8)
    ]


def test_the_installed_example_is_simulated_by_two_workers(command):
    arguments = "simulate", "tallow", "--games", "300", "--seed", "1", "--json"
    shared, alone = (json.loads(command(*arguments, "--jobs", jobs)) for jobs in "21")
    assert shared["games"] == 300 and 0 < shared["wins"] < 300
    assert (shared["wins"], shared["decisions"]) == (alone["wins"], alone["decisions"])


def test_sixes_clear_the_whole_barrow_for_19_gold_which_wins(tallow):
    game = undercroft.new("tallow", 1, kit="sack", dice="own")
    # Faces that clear dangers 2, 2, 3, 3, 4 and 5: 5 + 5 + 4 + 4 + 3 + 2 of 36.
    assert game.choices[0].caption.odds == 23 / 36
    for _ in range(6):
        game.choose("delve")
        game.choose("face:6")
    assert [offer.id for offer in game.choices] == ["climb"]
    game.choose("climb")
    assert (game.outcome, game.state.paid) == ("won", 19)


def test_a_roll_names_the_rope_and_the_load_and_undo_puts_the_chamber_back(tallow):
    game = undercroft.new("tallow", 1, dice="own")
    while game.state.carried < 3:
        game.choose("delve")
        game.choose("face:6")
    before, load = undercroft.loads(game.dumps()).state, game.state.carried // 3
    game.choose("delve")
    assert f"d6[6] +1 Rope -{load} Load = {7 - load}" in game.choose("face:6")[0].text
    game.undo()
    game.undo()
    assert game.state == before


def test_an_edited_save_is_refused(tallow):
    with pytest.raises(undercroft.BadSave, match="no chamber Crypt"):
        undercroft.loads(undercroft.new("tallow").dumps().replace("Tomb", "Crypt"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("map tallow -o m.svg", "no dungeon to map"),
        ("map tallow-1 -o m.svg", "no dungeon to map"),
        ("print tallow-1 -o s.pdf", "no sheets"),
        ("pack new p.toml --game tallow", "takes no packs"),
        ("pack stock tallow", "takes no packs"),
        ("hint tallow-1", "no advisor"),
        ("review tallow-1", "no advisor"),
        ("export tallow-1 -o s.md --as markdown", "only the whole game"),
        ("new tallow --set kit=torch", "rope or sack"),
        ("tallow", "undercroft play tallow"),
    ],
)
def test_what_the_game_lacks_is_refused_in_one_line(tallow, cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    cli.text("new", "tallow")
    assert cause in cli.refusal(*arguments.split())


def test_rules_export_and_import_need_no_work(tallow, cli, tmp_path):
    assert cli.text("rules", "tallow", "rope").startswith("Kit. A rope adds 1")
    cli.text("new", "tallow")
    cli.text("act", "tallow-1", "delve")
    cli.text("export", "tallow-1", "-o", tmp_path / "save.json")
    assert cli.json("import", tmp_path / "save.json") == cli.json("show", "tallow-1") | {"id": "tallow-2"}


def test_each_page_is_shown_or_refused(tallow, cli):
    cli.text("new", "tallow")
    shown = ["/lab/tallow", "/rules/tallow", "/games/tallow-1/story", "/games/tallow-1/replay"]
    refused = [f"/games/tallow-1/{page}" for page in ("print", "review", "hint", "map/preview")]
    refused += ["/maps?game=tallow", "/print/tallow.pdf", "/packs/tallow/starter.toml"]
    with serving() as client:
        pages = {path: client.get(path) for path in shown + refused}
    assert [path for path, page in pages.items() if page.status_code == 200] == shown
    assert [path for path, page in pages.items() if "Tallow" not in page.text] == []


def test_the_example_imports_only_what_is_public():
    nodes = list(ast.walk(ast.parse(SOURCE)))
    modules = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    modules |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert modules - sys.stdlib_module_names == {"msgspec", "undercroft.authoring"}
    assert set(re.findall(r"\buc\.(\w+)", SOURCE)) <= set(authoring.__all__)


def test_the_guide_shows_the_examples_own_code():
    blocks = re.findall(r"```(py|toml)\n(.*?)```", GUIDE, re.DOTALL)
    files = {"py": SOURCE, "toml": (EXAMPLE / "pyproject.toml").read_text(encoding="utf-8")}
    assert {kind for kind, _ in blocks} == set(files)
    assert [code for kind, code in blocks if code not in files[kind]] == []


def test_the_guide_lists_each_public_name_and_only_members_that_exist():
    rows = re.findall(r"^\| `([A-Z]\w+)` \|(.*?)\|", GUIDE.partition("## The interface")[2], re.MULTILINE)
    assert sorted(name for name, _ in rows) == sorted(authoring.__all__)
    for name, cell in rows:
        kind = getattr(authoring, name)
        for member in re.findall(r"`(\w+)", cell):
            assert hasattr(kind, member) or member in kind.__annotations__, f"{name}.{member}"
