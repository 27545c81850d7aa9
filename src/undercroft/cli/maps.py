"""`undercroft map`."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from undercroft.cli import output
from undercroft.cli.arguments import read_pairs
from undercroft.cli.files import write_export
from undercroft.cli.helping import examples
from undercroft.cli.options import FILE, JSON, SET
from undercroft.engine.errors import BadSetup, quoted, unknown
from undercroft.engine.registry import game_names
from undercroft.engine.text import count, listing, printable
from undercroft.store import Store
from undercroft.store.database import FILE_NAME, data_folder
from undercroft.store.shelf import added_packs

if TYPE_CHECKING:
    from undercroft.draw.export.copies import Copy
    from undercroft.draw.export.orders import MapForm

LARGEST_BATCH = 200
_LONGEST_NAME = 200  # In bytes. It leaves room for a number, and for the ending of a picture's name.


@click.command(
    "map",
    short_help="Make a map for paper or a virtual tabletop.",
    epilog=examples(
        "map pocket-1 -o so-far.svg", "map frostgrave --seed 7 --player-safe --tile -o board.pdf"
    ),
)
@click.argument("target", metavar="GAME|ID")
@click.option(
    "-o",
    "--output",
    "file",
    type=FILE,
    required=True,
    help="A .svg, .png, .pdf, .dd2vtt, .json (Foundry) or .tmj (Tiled) file, or - for standard output.",
)
@click.option("--format", "format_name", help="svg, png, pdf, uvtt, foundry or tiled, whatever the ending.")
@click.option("--seed", type=int, help="The same seed gives the same dungeon.")
@SET
@click.option("--count", "number", type=int, default=1, help="A batch of new dungeons, in numbered files.")
@click.option(
    "--player-safe/--gm",
    "for_players",
    default=None,
    help="A copy with no secrets; or the Game Master's, with a key, which is the default.",
)
@click.option("--seat", help="For a saved game: only what this seat has seen.")
@click.option("--paper", help="For a PDF: a4 (the default) or letter.")
@click.option("--tile", is_flag=True, help="For a PDF: add sheets at an inch a square, for miniatures.")
@JSON
def export_map(
    target: str,
    file: Path,
    format_name: str | None,
    seed: int | None,
    settings: Sequence[str],
    number: int,
    for_players: bool | None,
    seat: str | None,
    paper: str | None,
    tile: bool,
    as_json: bool,
) -> None:
    """Make a map of a new dungeon, or of a saved game: a picture, a PDF or a virtual tabletop's file."""
    from undercroft.draw.export import orders

    form, name = _read_form(file, format_name, paper, tile), target.strip().lower()
    is_piped = str(file) == "-"
    if is_piped and (number != 1 or as_json or form.format.name in ("foundry", "tiled")):
        raise BadSetup("Standard output takes one file and nothing else: name a file with -o.")
    for_players = _is_for_players(for_players, seat)
    copies: Iterator[tuple[int | None, Copy]]
    if name in game_names():
        if seat:
            raise BadSetup("A new dungeon has no seats: use --player-safe, or give a saved game's id.")
        options, packs, seeds = (
            read_pairs(settings),
            added_packs(name),
            orders.batch_seeds(seed, number, LARGEST_BATCH),
        )
        copies = ((each, orders.new_dungeon(name, each, options, packs, for_players)) for each in seeds)
        database = data_folder() / FILE_NAME
    elif not name.rpartition("-")[2].isdecimal():
        raise BadSetup(f"{unknown('game', target, game_names())} Or give a saved game's id.")
    elif seed is not None or settings or number != 1:
        raise BadSetup(f"{quoted(target)} has its own dungeon: leave out --seed, --set and --count.")
    else:
        with Store() as store:
            game, database = store.load(target), store.path
        copies = iter([(None, orders.saved_dungeon(game, seat, for_players))])
    made = []
    for index, (own_seed, copy) in enumerate(copies):
        stem = orders.numbered(file.stem, index, number)
        content, beside = orders.write_map(copy, form, printable(stem))
        if is_piped:
            sys.stdout.buffer.write(content)
            return
        # The map itself comes last, so that it never names a picture that is missing.
        files = {file.with_name(each): data for each, data in beside.items()}
        files[file.with_name(stem + file.suffix)] = content
        for path, data in files.items():
            write_export(path, data, database)
        made.append({"seed": own_seed, "title": copy.title, "files": [str(path) for path in reversed(files)]})
    summary = {
        "of": name,
        "format": form.format.name,
        "copy": "players" if for_players else "gm",
        "maps": made,
    }
    output.done(_in_words(made, for_players), summary, as_json)


def check_length(file: Path) -> None:
    if any(len(os.fsencode(part)) > _LONGEST_NAME for part in file.parts):
        raise BadSetup(f"{quoted(str(file))} is too long a name: choose a shorter one.")


def _read_form(file: Path, format_name: str | None, paper: str | None, tile: bool) -> "MapForm":
    from undercroft.draw.export.orders import FORMATS, MapForm, find_format, find_paper

    check_length(file)
    if not file.name or os.path.isdir(file):  # noqa: PTH112 (it never raises)
        raise BadSetup(f"{file} is a folder: name a file in it, such as {file / 'dungeon.pdf'}.")
    endings = [f".{ending}" for each in FORMATS.values() for ending in each.endings]
    if format_name is None and file.suffix.lower() not in endings:
        raise BadSetup(
            f"Cannot tell the format of {file}: end its name with {listing(endings, 'or')}, or give --format."
        )
    chosen = find_format(file.suffix if format_name is None else format_name)
    if (tile or paper) and chosen.name != "pdf":
        raise BadSetup(f"{'--tile' if tile else '--paper'} is for a PDF: leave it out, or write a .pdf file.")
    return MapForm(chosen, find_paper(paper or "a4"), tile)


def _is_for_players(asked: bool | None, seat: str | None) -> bool:
    from undercroft.roleplay.state import GUIDE

    is_a_player = bool(seat) and seat != GUIDE
    if is_a_player and asked is False:
        raise BadSetup(
            "A Game Master's copy holds more than a player's seat has seen: leave out --gm or --seat."
        )
    return is_a_player or bool(asked)


def _in_words(made: Sequence[dict[str, Any]], for_players: bool) -> str:
    first, last = made[0], made[-1]
    copy = "player-safe" if for_players else "Game Master's"
    if len(made) > 1:
        files, seeds = f"{first['files'][0]} to {last['files'][0]}", f"{first['seed']} to {last['seed']}"
        return f"Wrote {count(len(made), f'{copy} map')}, {files}, from seeds {seeds}."
    origin = f", from seed {first['seed']}" * (first["seed"] is not None)
    return f"Wrote a {copy} map to {listing(first['files'])}{origin}."


COMMANDS: list[click.Command] = [export_map]
