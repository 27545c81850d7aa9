import pytest

from tests.printing.paper import MARSH, NAME, Printed
from tests.web.visiting import saved
from undercroft.store import Store


def test_blank_sheets_need_no_store(cli, tmp_path, home):
    file = tmp_path / "undead.pdf"
    done = cli.json(
        "print",
        "Pocket",
        "adventure",
        "--set",
        "monsters=undead",
        "--set",
        "tier=2",
        "--paper",
        "Letter",
        "-o",
        file,
    )
    assert done == {
        "game": "pocket",
        "file": str(file),
        "sheets": ["adventure"],
        "paper": "letter",
        "pages": 1,
    }
    assert "Straud the Vampire" in Printed(file.read_bytes()).text
    assert not home.exists()


def test_a_saved_game_is_filled_in(cli, tmp_path):
    file = tmp_path / "hero.pdf"
    assert "1 page of A4" in cli.text("print", saved(name=NAME), "adventure", "-o", file)
    assert NAME in Printed(file.read_bytes()).text


def test_the_list_has_the_sheets_and_the_added_homebrew(cli, monkeypatch):
    monkeypatch.setattr("undercroft.cli.printing.added_packs", lambda game: [MARSH])
    sheets = cli.json("print", "pocket", "--list")["sheets"]
    assert [each["name"] for each in sheets] == ["adventure", "profession", "treasure", "spells", "rules"]
    assert "depths|marsh" in cli.text("print", "pocket", "--list")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("poket", "Did you mean 'pocket'?"),
        ("pocket-9", "pocket-9"),
        ("pocket spels", "Did you mean 'spells'?"),
        ("pocket --set monster=undead", "Did you mean 'monsters'?"),
        ("pocket --set monsters=unded", "Did you mean 'undead'?"),
        ("pocket --set tier=0", "takes 1 to 99"),
        ("pocket --paper a3", "letter"),
        ("pocket --seat guide", "for a saved game"),
        ("ktane --set tier=1", "no options"),
        ("pocket-1 --set tier=2", "for blank sheets"),
        ("pocket-1 --seat guide", "no seat"),
    ],
)
def test_bad_input_is_one_line_and_no_file(cli, tmp_path, arguments, words):
    if "pocket-1" in arguments:
        saved()
    assert words in cli.refusal("print", *arguments.split(), "-o", tmp_path / "out.pdf")
    assert not (tmp_path / "out.pdf").exists()


def test_a_file_must_be_named_and_be_a_pdf(cli, tmp_path):
    assert "-o ktane.pdf" in cli.refusal("print", "ktane")
    assert "end the file's name in .pdf" in cli.refusal("print", "ktane", "-o", tmp_path / "out.png")
    assert "too long a name" in cli.refusal("print", "ktane", "-o", tmp_path / f"{'a' * 300}.pdf")
    assert "leave out --json" in cli.refusal("print", "ktane", "-o", "-", "--json")


def test_the_saved_games_are_never_written_over(cli, tmp_path):
    game_id = saved("ktane")
    with Store() as store:
        (link := tmp_path / "out.pdf").symlink_to(store.path)
    for target in (game_id, "ktane"):
        assert "holds your saved games" in cli.refusal("print", target, "-o", link)
