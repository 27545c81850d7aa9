"""`undercroft pack`, and the packs that other commands play with."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from undercroft.cli import output
from undercroft.cli.files import read_export, write_export
from undercroft.cli.options import FILE, GAME, JSON
from undercroft.engine.errors import BadSetup, UndercroftError
from undercroft.engine.packs import Pack, without_header
from undercroft.engine.registry import find_rules
from undercroft.engine.text import printable
from undercroft.store.shelf import Shelf

if TYPE_CHECKING:
    from undercroft.engine.homebrew.reading import Draft

FOR_GAME = click.option("--game", help="The game that it is for, if the file does not say.")
NAME = click.option(
    "--name", default="", help="What to call it. By default, what the file says, or the file's name."
)


@click.group(epilog="Example: undercroft pack new swamp.toml")
def pack() -> None:
    """Homebrew: your own monsters, gear, tables, traits and moves."""


@pack.command(epilog="Example: undercroft pack new swamp.csv")
@click.argument("file", type=FILE)
@click.option("--game", default="pocket", show_default=True, help="The game that it is for.")
@JSON
def new(file: Path, game: str, as_json: bool) -> None:
    """Write a pack to start from: .toml, or for a Pocket Dungeon package .csv, .tsv or .txt."""
    from undercroft.engine.homebrew.starters import starter

    if _is_taken(file):
        raise UndercroftError(f"{file} is there already: choose another name, or remove it.")
    write_export(file, starter(find_rules(game.lower()), file.name).rstrip("\n"))
    output.done(
        f"Wrote {file}. Edit it, and then run `undercroft pack check {file}`.", {"file": str(file)}, as_json
    )


@pack.command(epilog="Example: undercroft pack check swamp.csv")
@click.argument("file", type=FILE)
@FOR_GAME
@NAME
@JSON
def check(file: Path, game: str | None, name: str, as_json: bool) -> None:
    """Check a pack, a spreadsheet or pasted lines, and print it as understood. - is standard input."""
    from undercroft.engine.homebrew.contents import description, summary
    from undercroft.engine.homebrew.text import as_toml

    draft, checked, under = _read(file, game, name)
    remarks = [
        f"A sound pack for {find_rules(draft.game).title}.",
        *summary(checked),
        *description(checked, under),
    ]
    comments = "".join(f"# {' '.join(remark.split())}\n" for remark in remarks)
    output.done(f"{comments}\n{as_toml(checked)}".rstrip(), checked, as_json)


@pack.command(epilog="Example: undercroft pack add swamp.csv")
@click.argument("file", type=FILE)
@FOR_GAME
@NAME
@JSON
def add(file: Path, game: str | None, name: str, as_json: bool) -> None:
    """Use a pack in every new game. It replaces one of the same name."""
    from undercroft.engine.homebrew.brewer import brewer_of
    from undercroft.engine.homebrew.contents import summary

    draft, checked, _ = _read(file, game, name)
    replaced = Shelf().add(draft.key, checked)
    options = brewer_of(find_rules(draft.game)).options_to_play(checked)
    settings = "".join(f" --set {option}={value}" for option, value in options.items())
    lines = [f"Added {draft.key}, for every new game. {' '.join(summary(checked))}"]
    lines += [f"The one that it replaced is kept as {replaced}."] * bool(replaced)
    lines.append(f"To play it: undercroft play {draft.game}{settings}")
    output.done("\n".join(lines), _listed(draft.key, draft.game, checked) | {"options": options}, as_json)


@pack.command("list", epilog="Example: undercroft pack list")
@JSON
def list_packs(as_json: bool) -> None:
    """List the packs that have been added."""
    from undercroft.engine.homebrew.contents import summary

    every = Shelf().every()
    lines = [
        f"{each.key} ({each.game}): {' '.join(summary(each.pack)) if each.pack else each.trouble}"
        for each in every
    ]
    data = [
        _listed(each.key, each.game, each.pack or {}) | {"file": each.file, "trouble": each.trouble}
        for each in every
    ]
    output.done("\n".join(lines) or "No packs yet. Start one with `undercroft pack new FILE`.", data, as_json)


@pack.command(epilog="Example: undercroft pack remove swamp")
@click.argument("name")
@click.option("--game", help="Which game's, if several have one of that name.")
@JSON
def remove(name: str, game: str | None, as_json: bool) -> None:
    """Stop using a pack in new games. Saved games keep their own copy."""
    shelf = Shelf()
    shelved = shelf.find(name, game and find_rules(game.lower()).name)
    kept = shelf.remove(shelved)
    words = (
        f"Removed {shelved.key}. Saved games play on with it, and "
        f"`undercroft pack add {kept}` brings it back."
    )
    output.done(words, {"id": shelved.key, "game": shelved.game, "kept": str(kept)}, as_json)


@pack.command(epilog="Example: undercroft pack stock pocket items.whip > whip.toml")
@GAME
@click.argument("part", default="")
@click.option("--ours", is_flag=True, help="Only the entries with a value that we inferred or invented.")
@JSON
def stock(game: str, part: str, ours: bool, as_json: bool) -> None:
    """Print a game's own content, or a part of it, as a pack to edit."""
    from undercroft.engine.homebrew.contents import stock_part
    from undercroft.engine.homebrew.text import as_toml

    found = stock_part(find_rules(game.lower()), part, ours)
    if not without_header(found):
        raise BadSetup("Nothing there is marked as ours: leave out --ours to see it all.")
    output.done(as_toml(found).rstrip(), found, as_json)


def packs_to_play(game: str, files: Sequence[Path], only_these: bool, but: Sequence[str] = ()) -> list[Pack]:
    """Those added, and then those named, each of which stands in for an added one of its name."""
    game = find_rules(game.strip().lower()).name
    if not files:
        return [] if only_these else Shelf().packs(game, but)
    from undercroft.engine.homebrew.reading import checked

    drafts = {draft.key: draft for draft in (draft_of(file, game) for file in files)}
    added = [] if only_these else [each for each in Shelf().of_game(game) if each.key not in but]
    packs: list[Pack] = []
    for each in added:
        packs.append(checked(drafts.pop(each.key), packs) if each.key in drafts else each.usable())
    for draft in drafts.values():
        packs.append(checked(draft, packs))
    return packs


def draft_of(file: Path, game: str | None, name: str = "") -> "Draft":
    from undercroft.engine.homebrew.reading import read_draft
    from undercroft.engine.homebrew.text import LARGEST_PACK

    draft = read_draft(
        read_export(file, LARGEST_PACK), str(file), game and find_rules(game.lower()).name, name
    )
    for note in draft.notes:
        print(printable(f"{file}: {note}"), file=sys.stderr)
    return draft


def _read(file: Path, game: str | None, name: str) -> "tuple[Draft, Pack, list[Pack]]":
    from undercroft.engine.homebrew.contents import clashes

    draft, shelf = draft_of(file, game, name), Shelf()
    pack = shelf.checked(draft)
    for clash in clashes(pack, shelf.others(draft.game, draft.key)):
        print(printable(f"{file}: {clash}"), file=sys.stderr)
    return draft, pack, shelf.under(draft.game, draft.key)


def _is_taken(file: Path) -> bool:
    """An empty file is not. Any trouble with the path is left for the writing to report."""
    try:
        return file.stat().st_size > 0 or not file.is_file()
    except OSError:
        return False


def _listed(key: str, game: str, pack: Pack) -> dict[str, Any]:
    return {"id": key, "game": game, "name": pack.get("name", key)}
