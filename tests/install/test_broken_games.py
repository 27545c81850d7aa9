"""Another package's game may be broken, clash, or go away. The rest must not notice."""

import pytest

import undercroft
from tests.install.packages import example_named
from tests.web.visiting import serving
from undercroft.engine.registry import left_out

OURS = ["frostgrave", "ktane", "pocket", "quest", "tiny"]
CRYPT = example_named("crypt")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError: No module named 'no_such_module'"),
        ("def (", "SyntaxError"),
        ("raise SystemExit('two\\nlines')", "SystemExit: two lines"),
        ("", "no attribute 'RULES'"),
        (CRYPT.replace("RULES = Tallow()", "RULES = Tallow"), "not an instance of Rules"),
        (CRYPT.replace('title = "Tallow"', ""), "no title"),
        (CRYPT.replace('"sack"] = "rope"', '"sack"]'), "option kit has no default"),
        (example_named("tomb"), "call it 'tomb'"),
    ],
    ids=range(8),
)
def test_a_game_that_does_not_load_is_left_out_with_one_line(packages, cli, source, cause):
    packages.install("stranger", "crypt", source)
    refusal = cli.refusal("new", "crypt")
    assert cause in refusal and "uninstall stranger" in refusal
    assert cli.refusal("crypt") == refusal
    assert refusal in cli.text("--help")
    assert cli.json("new", "ktane")["id"] == "ktane-1"


def test_the_pages_and_the_lists_go_on_without_a_broken_game(packages, cli):
    packages.install("stranger", "crypt", "1 / 0")
    with serving() as client:
        home = client.get("/").text
        assert all(f"/new/{name}" in home for name in OURS) and "/new/crypt" not in home
        assert "ZeroDivisionError" in home
        assert [client.get(path).status_code for path in ("/lab/ktane", "/packs", "/print")] == [200] * 3
        assert "uninstall stranger" in client.get("/new/crypt").text
    assert "Pocket Dungeon" in cli.text("play", typed=["q"])
    assert cli.json("pack", "list") == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("pocket", "undercroft has a game of that name"), ("Crypt", "lower-case"), ("crypt-2", "lower-case")],
)
def test_a_name_that_is_ours_or_unusable_is_refused(packages, name, cause):
    packages.install("stranger", name)
    (line,) = left_out()
    assert cause in line and "uninstall stranger" in line
    assert undercroft.game_names() == OURS
    assert undercroft.new("pocket").rules.title == "Pocket Dungeon"


def test_of_two_outside_games_with_one_name_the_same_one_always_wins(packages):
    packages.install("zebra", "crypt")
    packages.install("aardvark", "crypt")
    assert type(undercroft.new("crypt").rules).__module__ == "aardvark"
    assert left_out() == [
        "The game 'crypt' is left out (aardvark has a game of that name): mend or uninstall zebra."
    ]


def test_a_game_with_a_commands_name_leaves_the_command_alone(packages, cli):
    packages.install("stranger", "list")
    cli.text("new", "list")
    assert [each["id"] for each in cli.json("list")] == ["list-1"]
    assert "use `undercroft play list`" in cli.text("--help")


def test_a_game_with_the_name_of_a_folder_of_templates_gets_the_plain_pages(packages):
    packages.install("stranger", "roleplay")
    with serving() as client:
        assert "sack" in client.get("/new/roleplay").text


def test_the_save_of_an_uninstalled_game_waits_for_it(packages, cli):
    packages.install("stranger", "crypt")
    before = cli.json("new", "crypt")["view"]
    packages.uninstall_all()
    assert "crypt-1" in cli.text("list")
    for command in ("show", "play", "replay", "undo"):
        assert "'crypt': install that game" in cli.refusal(command, "crypt-1")
    assert "crypt-1" not in cli.text("play", typed=["q"])
    with serving() as client:
        assert "/games/crypt-1" in client.get("/").text
        assert [each["id"] for each in client.get("/api/games").json()] == ["crypt-1"]
        assert "install that game" in client.get("/games/crypt-1").text
    cli.text("delete", "crypt-1")
    cli.text("restore", "crypt-1")
    packages.install("stranger", "crypt")
    assert cli.json("show", "crypt-1")["view"] == before
