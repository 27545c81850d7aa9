"""`undercroft print`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from undercroft.cli import output
from undercroft.cli.arguments import read_pairs
from undercroft.cli.files import write_export
from undercroft.cli.helping import examples
from undercroft.cli.maps import check_length
from undercroft.cli.options import FILE, JSON
from undercroft.engine.errors import BadSetup, quoted
from undercroft.engine.registry import find_rules, game_names
from undercroft.engine.rules import Rules
from undercroft.engine.text import count, listing
from undercroft.store import Store
from undercroft.store.database import FILE_NAME, data_folder
from undercroft.store.shelf import added_packs

if TYPE_CHECKING:
    from undercroft.draw.sheets import Order


@click.command(
    "print",
    short_help="Make a PDF of a game's sheets, blank or filled in.",
    epilog=examples("print pocket --list", "print pocket adventure --set monsters=undead -o undead.pdf"),
)
@click.argument("target", metavar="GAME|ID")
@click.argument("names", metavar="[SHEET]...", nargs=-1)
@click.option("-o", "--output", "file", type=FILE, help="The PDF, or - for standard output.")
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="By default a4."
)
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="An option of the blank sheets.")
@click.option("--seat", help="For a saved game: whose sheets.")
@click.option("--list", "only_list", is_flag=True, help="Name the sheets and their options.")
@JSON
def print_command(
    target: str,
    names: Sequence[str],
    file: Path | None,
    paper: str,
    settings: Sequence[str],
    seat: str | None,
    only_list: bool,
    as_json: bool,
) -> None:
    """Make a PDF of a game's sheets: blank, or filled in from a saved game."""
    from undercroft.draw.sheets.press import print_sheets

    rules, order, database = _order(target.strip().lower(), settings, seat)
    if only_list:
        return _list(rules, order, as_json)
    if file is None:
        raise BadSetup(f"Name the file to write, as in -o {rules.name}.pdf, or see the sheets with --list.")
    if file.suffix.lower() not in ("", ".pdf"):
        raise BadSetup(
            f"Sheets are printed as PDF, not as {quoted(file.suffix)}: end the file's name in .pdf."
        )
    check_length(file)
    if str(file) == "-" and as_json:
        raise BadSetup("Standard output takes the PDF and nothing else: leave out --json, or name a file.")
    printout = print_sheets(rules, order, names, paper)
    if str(file) == "-":
        sys.stdout.buffer.write(printout.pdf)
        return None
    write_export(file, printout.pdf, database)
    words = f"Wrote {listing(printout.sheets)} to {file}: {count(printout.pages, 'page')} of {paper.title()}."
    data = {"game": rules.name, "file": str(file), "sheets": printout.sheets, "paper": paper}
    return output.done(words, data | {"pages": printout.pages}, as_json)


def _order(target: str, settings: Sequence[str], seat: str | None) -> tuple[Rules[Any], "Order", Path]:
    from undercroft.draw.sheets.press import blank_order, filled_order

    if target in game_names() or not target.rpartition("-")[2].isdecimal():
        rules = find_rules(target)
        if seat:
            raise BadSetup("--seat is for a saved game: give its id, or leave --seat out for blank sheets.")
        return (
            rules,
            blank_order(rules, read_pairs(settings), added_packs(rules.name)),
            data_folder() / FILE_NAME,
        )
    if settings:
        raise BadSetup("--set is for blank sheets: leave it out, or give the game's name instead of an id.")
    with Store() as store:
        game = store.load(target)
    return game.rules, filled_order(game, seat), store.path


def _list(rules: Rules[Any], order: "Order", as_json: bool) -> None:
    from undercroft.draw.sheets.press import sheets_of

    lines, described = [], []
    for name, sheet in sheets_of(rules).items():
        options, usual = () if order.game else sheet.options(order.content), sheet.usual(order)
        lines.append(f"{name:<11} {sheet.blurb}" + " (Only when named.)" * (not usual))
        lines += [
            f"{'':<11} --set {each.name}={'|'.join(each.values) or f'1..{each.most}'}" for each in options
        ]
        described.append(
            {"name": name, "title": sheet.title, "about": sheet.blurb, "default": usual, "options": options}
        )
    output.done("\n".join(lines), {"game": rules.name, "sheets": described}, as_json)


COMMANDS: list[click.Command] = [print_command]
