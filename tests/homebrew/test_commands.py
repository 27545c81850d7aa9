import json
import re
import shlex
import tomllib
from pathlib import Path

import pypdf
import pytest

import undercroft
from tests.homebrew.test_packages import CLEAN, PACK
from tests.web.visiting import stored

ROOT = Path(__file__).parent.parent.parent


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cave.csv").write_text(CLEAN, "utf-8")


def test_check_prints_it_as_understood_and_adds_nothing(cli):
    assert cli.json("pack", "check", "cave.csv") == PACK
    assert tomllib.loads(text := cli.text("pack", "check", "cave.csv")) == PACK
    assert "# Kobolds: Def 9, HP 3, R1 M2, Att 1-2 D2." in text
    assert cli.json("pack", "list") == []


def test_a_recovered_date_is_noted_apart_from_the_result(cli):
    Path("cave.csv").write_text(CLEAN.replace("1-3", "3-Jan"), "utf-8")
    status, out, err = cli.attempt("pack", "check", "cave.csv", "--json")
    assert (status, json.loads(out)) == (0, PACK)
    assert "In row 3" in err and "'3-Jan' is read as 1-3" in err


@pytest.mark.parametrize("ending", ["toml", "csv", "tsv", "txt"])
def test_new_writes_a_pack_that_can_be_played_and_never_over_a_file(cli, ending):
    cli.text("pack", "new", file := f"Болото 2.{ending}")
    assert cli.json("pack", "add", file)["options"] == {"monsters": "болото-2"}
    game = stored(cli.json("new", "pocket", "--set", "monsters=болото-2")["id"])
    assert game.state.content.monsters[game.state.content.lineup("болото-2", 1)[3]].name == "Mother Mire"
    assert "is there already" in cli.refusal("pack", "new", file)


def test_a_saved_game_plays_on_when_its_pack_is_changed_or_removed(cli):
    cli.text("pack", "add", "cave.csv")
    game_id = cli.json("new", "pocket", "--seed", 3, "--set", "monsters=cave")["id"]
    Path("cave.csv").write_text(CLEAN.replace("9,3", "9,30"), "utf-8")
    assert "replaced is kept" in cli.text("pack", "add", "cave.csv")
    later = cli.json("new", "pocket", "--set", "monsters=cave")["id"]
    kept = cli.json("pack", "remove", "Cave")["kept"]
    assert "no monster package 'cave'" in cli.refusal("new", "pocket", "--set", "monsters=cave")
    assert [stored(each).state.content.monsters["cave-kobolds"].hp for each in (game_id, later)] == [3, 30]
    cli.text("export", game_id, "-o", "game.json")
    assert undercroft.autoplay(undercroft.loads(Path("game.json").read_bytes()), limit=100).state.slain > 0
    cli.text("pack", "add", kept)
    assert [each["id"] for each in cli.json("pack", "list")] == ["cave"]


def test_stock_and_pack_choose_what_a_new_game_uses(cli):
    def whip(*flags):
        return stored(cli.json("new", "pocket", *flags)["id"]).state.content.items["whip"].damage

    Path("book.toml").write_text(cli.text("pack", "stock", "pocket", "items.whip"))
    usual = whip()
    Path("book.toml").write_text(re.sub(r"damage = \d", "damage = 8", Path("book.toml").read_text()))
    assert (whip("--pack", "book.toml"), whip()) == (8, usual)
    cli.text("pack", "add", "book.toml")
    assert (whip(), whip("--stock")) == (8, usual)
    assert "D8" in cli.text("rules", "pocket", "whip")


def test_a_pack_that_another_builds_on_is_not_removed(cli):
    cli.text("pack", "add", "cave.csv")
    Path("harder.toml").write_text('game = "pocket"\n[monsters.cave-kobolds]\nhp = 9')
    assert cli.attempt("pack", "add", "harder.toml")[0] == 0
    assert "would break the pack harder" in cli.refusal("pack", "remove", "cave")
    assert len(cli.json("pack", "list")) == 2


def test_packs_that_touch_the_same_thing_say_so_and_keep_their_order(cli):
    cli.text("pack", "add", "cave.csv")
    Path("harder.toml").write_text('game = "pocket"\n[monsters.cave-kobolds]\nhp = 9')
    assert "later in the alphabet" in cli.refusal("pack", "add", "harder.toml", "--name", "a")
    assert "The pack cave also sets monsters.cave-kobolds" in cli.attempt("pack", "add", "harder.toml")[2]
    game = stored(cli.json("new", "pocket", "--pack", "cave.csv")["id"])
    assert game.state.content.monsters["cave-kobolds"].hp == 9


def test_the_modules_solver_uses_added_packs(cli):
    names = "".join(
        f'[monsters.{key}]\nname = "Grue"\n' for key in cli.json("pack", "stock", "ktane")["monsters"]
    )
    Path("grues.toml").write_text(f'game = "ktane"\n{names}')
    cli.text("pack", "add", "grues.toml")
    assert "Grue" in cli.text("ktane", "solve", "--serial", "E76UB3", "--fights", "2")


def test_a_pack_spoiled_by_hand_is_named_and_can_be_removed(cli):
    cli.text("pack", "add", "cave.csv")
    file = Path(cli.json("pack", "list")[0]["file"])
    file.write_text(file.read_text("utf-8").replace("hp = 3", "hp = 0"), "utf-8")
    assert "Mend it, or run `undercroft pack remove cave`" in cli.refusal("new", "pocket")
    assert "[monsters.cave-kobolds], hp" in cli.text("pack", "list")
    assert "hp = 0" in Path(cli.json("pack", "remove", "cave")["kept"]).read_text("utf-8")
    assert cli.json("new", "pocket")["choices"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pack check nothing.toml", "Cannot read nothing.toml"),
        ("pack check cave.csv --game poket", "Did you mean 'pocket'"),
        ("pack add cave.csv --name ../..", "name: It takes up to 60 characters"),
        ("pack new x.csv --game tiny", "is a .toml file"),
        ("pack remove cave", "no added pack 'cave'"),
        ("pack stock pocket items.wip", "Did you mean 'whip'"),
    ],
)
def test_refusals(cli, arguments, cause):
    assert cause in cli.refusal(*arguments.split())


def test_a_format_1_pack_opens(cli, home):
    (home / "packs" / "pocket").mkdir(parents=True)
    (home / "packs/pocket/swamp.toml").write_bytes((ROOT / "tests/samples/format-1/pack.toml").read_bytes())
    game = stored(cli.json("new", "pocket", "--seed", 3, "--set", "monsters=swamp")["id"])
    assert game.state.content.monsters["bog-lurker"].specials[0].on == (3, 3)
    assert undercroft.autoplay(game, limit=100).state.slain > 0


def test_the_manuals_pack_is_sound():
    (text,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/homebrew.md").read_text("utf-8"), re.DOTALL)
    assert undercroft.read_pack(text.encode(), "book.toml")["tables"]["locks"].count("unlocked") == 4


def test_the_guide_goes_from_an_empty_file_to_a_printed_package(cli):
    trials = []
    for kind, text in re.findall(
        r"```(\w+)\n(.*?)```", (ROOT / "docs/designing.md").read_text("utf-8"), re.DOTALL
    ):
        if kind == "csv":
            Path("swamp.csv").write_text(text)
        for _, *command in map(shlex.split, text.splitlines() if kind == "sh" else ()):
            if command[0] == "simulate":
                results = cli.json(*command, "--games", 2, "--jobs", 1)
                trials.append(
                    sum(each["wins"] for each in results["variants"] if each["swept"]["monsters"] == "swamp")
                )
            else:
                cli.text(*command)
    assert trials[0] < trials[1] and Path("swamp.html").exists()
    printed = pypdf.PdfReader("swamp.pdf").pages[0].extract_text()
    assert all(name in printed for name in ("Leech", "Bog Lurker", "Marsh Troll", "Mother Mire"))
