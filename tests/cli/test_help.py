"""Every command's help has an example, and the example works."""

import re
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest

from undercroft.cli.commands import app
from undercroft.cli.helping import SECTIONS

ROOT = Path(__file__).resolve().parents[2]
# These run until they are stopped, or for long; or need a particular state. They are only parsed.
NOT_RUN = ("serve", "simulate", "ktane live", "act", "backup restore")
# What an example takes for granted, besides the game pocket-1 with one move made.
FIRST = {
    "import": ["export pocket-1 -o brokk.json"],
    "restore": ["delete pocket-1"],
    "pack check": ["pack new swamp.csv"],
    "pack add": ["pack new swamp.csv"],
    "pack remove": ["pack new swamp.csv", "pack add swamp.csv"],
}


def paths(command=app, path=()):
    yield " ".join(path)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from paths(command.get_command(context, name), (*path, name))


def parse(words):
    command, context = app, None
    while isinstance(command, click.Group) and words:
        context = click.Context(command, context)
        _, command, words = command.resolve_command(context, words)
    command.make_context("example", words, context).close()


@pytest.mark.parametrize("path", list(paths()))
def test_the_help_has_an_example_that_works(cli, tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests" / "ktane" / "sample.log", "output_log.txt")
    block = re.search(r"^  Examples?:(.*?)(\n\n|\Z)", cli.text(*path.split(), "--help"), re.M | re.S)
    assert block, "It has no example."
    started = cli.json("new", "pocket", "--seed", 7)
    cli.json("act", "pocket-1", started["choices"][0]["id"])
    for step in FIRST.get(path, ()):
        cli.text(*step.split())
    for example in block[1].strip().splitlines():
        assert example.strip().startswith(f"undercroft {path}"), "It is of another command, or was wrapped."
        words = shlex.split(example.partition(" > ")[0])[1:]
        parse(words)
        if not " ".join(words).startswith(NOT_RUN):
            assert cli.text(*words)


def test_the_main_help_begins_with_playing_and_names_each_command_and_game_whole(cli):
    page = cli.text("--help")
    listed = re.findall(r"^  (\w+)  +\S", page, re.MULTILINE)
    commands = [path for path in paths() if path and " " not in path]
    assert listed[:2] == ["serve", "play"]
    assert sorted(listed) == sorted([*commands, "pocket", "ktane", "frostgrave", "quest", "tiny"])
    assert {name for section in SECTIONS.values() for name in section} <= set(commands)
    assert "...\n" not in page.partition("\n")[2]


def test_the_manual_has_a_row_for_each_command():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [path for path in paths() if path and " " not in path and f"`{path}" not in manual] == []


def test_the_version_is_the_packages(cli):
    assert cli.text("--version") == f"undercroft {version('undercroft')}\n"


def test_a_group_alone_shows_its_help(cli):
    assert cli.text("pack") == cli.text("pack", "--help")


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("pocket", "`undercroft play pocket`"),
        ("Tiny", "`undercroft play tiny`"),
        ("pocket-3", "`undercroft play pocket-3`"),
        ("pockt", "`undercroft play pocket`"),
        ("lsit", "`undercroft list`"),
        ("ktan", "`undercroft ktane`"),
    ],
)
def test_a_word_that_is_no_command_says_what_to_type(cli, word, advice):
    assert advice in cli.refusal(word)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
@pytest.mark.parametrize("buffered", [True, False])
def test_output_that_cannot_be_written_is_one_line_and_the_change_is_kept(cli, monkeypatch, buffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", "" if buffered else "1")
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "undercroft", "new", "ktane", *["--json"] * buffered]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Cannot write the output (No space left on device)" in done.stderr
    assert [each["id"] for each in cli.json("list")] == ["ktane-1"]
