"""From what was asked for to a PDF. The command and the pages both come through here."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

from undercroft.draw.pdf import PAPERS, new_canvas
from undercroft.draw.sheets.paging import print_page
from undercroft.draw.sheets.sheet import Order, Sheet, SheetOption
from undercroft.engine.errors import BadSetup, quoted, unknown
from undercroft.engine.game import Game
from undercroft.engine.packs import Pack, load_content
from undercroft.engine.rules import Rules
from undercroft.engine.text import slug


class Printout(Struct, frozen=True):
    pdf: bytes
    sheets: list[str]
    pages: int


def sheets_of(rules: Rules[Any]) -> Mapping[str, Sheet]:
    if not rules.sheets:
        raise BadSetup(f"{rules.title} has no sheets to print: choose another game.")
    sheets: Mapping[str, Sheet] = resolve_name(rules.sheets)
    return sheets


def options_of(rules: Rules[Any], content: Any) -> dict[str, SheetOption]:
    return {option.name: option for sheet in sheets_of(rules).values() for option in sheet.options(content)}


def blank_order(rules: Rules[Any], settings: Mapping[str, str], packs: Sequence[Pack] = ()) -> Order:
    content = load_content(rules, packs)
    options = options_of(rules, content)
    chosen = {name: option.default for name, option in options.items()}
    for name, given in settings.items():
        if not options:
            raise BadSetup(f"The sheets of {rules.title} have no options: leave out {quoted(name)}.")
        if slug(name) not in options:
            raise BadSetup(unknown("option", name, options))
        chosen[slug(name)] = _read(options[slug(name)], given)
    return Order(content, chosen)


def filled_order(game: Game, seat: str | None) -> Order:
    return Order(game.state.content, game=game, seat=game.view(seat).seat)


def chosen_sheets(rules: Rules[Any], order: Order, names: Sequence[str] = ()) -> list[str]:
    """With no names, the usual ones."""
    sheets = sheets_of(rules)
    for name in names:
        if slug(name) not in sheets:
            raise BadSetup(unknown("sheet", name, sheets))
    return list(dict.fromkeys(map(slug, names))) or [name for name in sheets if sheets[name].usual(order)]


def print_sheets(rules: Rules[Any], order: Order, names: Sequence[str] = (), paper: str = "a4") -> Printout:
    sheets, chosen = sheets_of(rules), chosen_sheets(rules, order, names)
    size = next((size for name, size in PAPERS.items() if name == slug(paper)), None)
    if size is None:
        raise BadSetup(unknown("paper", paper, PAPERS))
    file, game = BytesIO(), rules.title.partition(":")[0]
    canvas = new_canvas(file, size, f"{game}: {', '.join(sheets[name].title for name in chosen)}")
    for name in chosen:
        canvas.bookmarkPage(name)
        canvas.addOutlineEntry(sheets[name].title, name)
        for page in sheets[name].pages(order):
            print_page(canvas, size, page, game, sheets[name].title, rules.credits)
    pages = canvas.getPageNumber() - 1
    canvas.save()
    return Printout(file.getvalue(), chosen, pages)


def _read(option: SheetOption, given: str) -> str:
    if option.most:
        if given.strip() not in map(str, range(1, option.most + 1)):
            raise BadSetup(f"The option {option.name} takes 1 to {option.most}, not {quoted(given)}.")
        return given.strip()
    by_label = {slug(label): key for key, label in option.values.items()}
    found = (by_label | {slug(key): key for key in option.values}).get(slug(given))
    if given not in option.values and found is None:
        raise BadSetup(unknown(f"{option.name} setting", given, option.values))
    return given if given in option.values else str(found)
