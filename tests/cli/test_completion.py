import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import undercroft
from undercroft.store import Store


@pytest.fixture
def offered(cli):
    def ask(line):
        answer = cli.text("completion", "bash", "--line", f"undercroft {line}")
        return [each.partition("\t")[0] for each in answer.splitlines()]

    return ask


@pytest.fixture
def saves(bluff):
    with Store() as store:
        for name in ("pocket", "bluff", "ktane"):
            store.add(undercroft.new(name, 7))
        store.delete("ktane-3")


def contents(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("re", "replay restore review"),
        ("k", "ktane"),
        ("po", ""),
        ("ktane ", "solve live check"),
        ("pack st", "stock"),
        ("--v", "--version"),
        ("new pocket --se", "--seed --set"),
        ("map pocket --g", "--gm"),
        ("completion ", "bash zsh fish"),
        ("completion bash --l", ""),
        ("new ", "bluff frostgrave ktane pocket quest tiny"),
        ("play p", "pocket pocket-1"),
        ("show ", "bluff-2 pocket-1"),
        ("show --json 'po", "pocket-1"),
        ("restore ", "ktane-3"),
        ("show pocket-1 ", ""),
        ("show bluff-2 --seat ", "north south"),
        ("act bluff-2 ", "play say:north say:south"),
        ("act bluff-2 --revision 1 say:s", "say:south"),
        ("act bluff-2 say:north ", "words= times="),
        ("act bluff-2 say:north 'words=a b' ", "times="),
        ("new bluff --set ", "rival= dice="),
        ("new bluff --set rival=yes --set ", "dice="),
        ("new bluff --set rival=", "rival=yes rival=no"),
        ("new bluff --set=dice=o", "--set=dice=own"),
        ("play pocket --seed 3 --set profession=w", "profession=warrior profession=wizard"),
        ("new tiny --set mode=t", "mode=together mode=table"),
        ("prefer pocket-1 fudge=f", "fudge=flip"),
        ("simulate pocket --bot ", "random tactician advisor"),
        ("simulate pocket --sweep prof", "profession"),
        ("simulate pocket --sweep profession=warrior,w", "profession=warrior,wizard"),
        ("rules pocket battle-c", "battle-cry"),
        ("print pocket adv", "adventure"),
        ("print pocket --set monsters=u", "monsters=undead"),
        ("print pocket --paper ", "a4 letter"),
        ("map pocket --format f", "foundry"),
        ("export quest-9 --as m", "markdown"),
        ("export pocket-1 -o ", "<files>"),
        ("export pocket-1 --output=sa", "<files>"),
        ("import ", "<files>"),
        ("ktane check ", "<files>"),
        ("act pocket-9 ", ""),
        ("new chess --set ", ""),
        ("dance --with=", ""),
        ("print bluff ", ""),
    ],
)
def test_what_is_offered(saves, offered, line, words):
    assert sorted(offered(line)) == sorted(words.split())


def test_an_added_pack_is_offered_and_so_are_its_monsters(cli, offered, tmp_path):
    cli.text("pack", "new", tmp_path / "swamp.csv")
    cli.text("pack", "add", tmp_path / "swamp.csv")
    assert offered("pack remove ") == ["swamp"]
    assert offered("new pocket --set monsters=s") == ["monsters=swamp"]


def test_no_data_folder_is_made(offered, home):
    assert offered("play p") == ["pocket"]
    assert offered("act pocket-1 ") == offered("pack remove ") == []
    assert not home.exists()


def test_the_data_folder_is_left_as_it_was(saves, offered, home):
    before = contents(home), home.stat().st_mtime_ns
    assert offered("act bluff-2 p") == ["play"]
    assert (contents(home), home.stat().st_mtime_ns) == before


def test_a_move_still_in_another_programs_log_is_seen(saves, offered, home):
    with Store() as server:
        with server.editing("bluff-2") as game:
            game.choose("play")
        assert offered("act bluff-2 p") == ["pass"]


def test_a_damaged_database_is_passed_over_in_silence(offered, home):
    home.mkdir()
    (home / "undercroft.db").write_bytes(b"no database" * 100)
    before = contents(home)
    assert (offered("play t"), offered("act pocket-1 ")) == (["tiny"], [])
    assert contents(home) == before


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_each_shell_has_a_script_that_asks_this_command(cli, shell):
    assert f"completion {shell} --line" in cli.text("completion", shell)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="It needs bash.")
def test_bash_is_given_only_the_piece_after_a_colon(cli):
    """Bash takes `:` for the end of a word, and would otherwise write `face:face:1`."""
    cli.json("new", "pocket", "--seed", 7, "--set", "dice=own")
    program = shlex.quote(str(Path(sys.executable).with_name("undercroft")))
    script = f"""{cli.text("completion", "bash")}
        COMP_LINE='undercroft act pocket-1 face:'; COMP_POINT=${{#COMP_LINE}}
        _undercroft {program} ''; echo "${{COMPREPLY[*]}}" """
    done = subprocess.run(["bash", "--norc", "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1 2 3 4 5 6\n", "")
