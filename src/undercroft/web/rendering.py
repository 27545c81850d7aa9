"""Templates. A game's own folder is searched first for names that begin with the game's name."""

import re
from collections.abc import MutableMapping
from functools import cache, lru_cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from secrets import token_urlsafe
from typing import Any
from zipfile import ZipFile

import jinja2
from markupsafe import Markup
from starlette.responses import HTMLResponse

from undercroft.draw import svg
from undercroft.draw.stock import stock
from undercroft.engine.registry import find_rules, game_names
from undercroft.engine.text import minutes, percent, printable
from undercroft.web.fragments import KeptMacros

_PIPS = {
    1: [(12, 12)],
    2: [(7, 17), (17, 7)],
    4: [(7, 7), (7, 17), (17, 7), (17, 17)],
}
_PIPS |= {3: _PIPS[1] + _PIPS[2], 5: _PIPS[1] + _PIPS[4], 6: [*_PIPS[4], (7, 12), (17, 12)]}


def page(template: str | list[str], status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, status=status, **context), status)


def render(template: str | list[str], **context: Any) -> str:
    """With a list, the first that exists."""
    found = _template(template) if isinstance(template, str) else _environment().select_template(template)
    return found.render(context)


@cache
def own_or_shared(game: str, name: str) -> str:
    """A game's own template of that name, or else the shared one."""
    if pages_of(game) is None:
        return name
    return _environment().select_template([f"{game}/{name}", name]).name or name


def pages_of(game: str) -> Any:
    """The game's module for its own pages, if it has one."""
    module = find_rules(game).pages
    return import_module(module) if module else None


def folder_of(game: str) -> Traversable | None:
    """Where the game's own templates and static files are, if it has any."""
    module = find_rules(game).pages
    return files(module.rpartition(".")[0]) if module else None


@lru_cache(maxsize=256)
def icon(name: str) -> Markup:
    """A Lucide icon. One that does not exist, as a pack might name, is a dot."""
    try:
        picture = _icons().read(f"{name}.svg").decode()
    except KeyError:
        picture = _icons().read("dot.svg").decode()
    inside = " ".join(picture[picture.index(">", picture.index("<svg")) + 1 :].split())
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{inside}')


@cache
def stock_pictures() -> Markup:
    return Markup(svg.definitions(stock()))


@cache
def _template(name: str) -> jinja2.Template:
    return _environment().get_template(name)


@cache
def _kept(name: str) -> KeptMacros:
    return KeptMacros(_template(name))


@cache
def _icons() -> ZipFile:
    return ZipFile((files("lucide") / "lucide.zip").open("rb"))


def _game_template(path: str) -> str | None:
    game, _, name = path.partition("/")
    folder = folder_of(game) if game in game_names() else None
    file = folder / "templates" / name if folder else None
    return file.read_text(encoding="utf-8") if file and file.is_file() else None


def _once() -> Markup:
    """A field that tells one showing of a form from every other."""
    return Markup('<input type="hidden" name="once" value="{}">').format(token_urlsafe(9))


def _with_arrows(text: str) -> str:
    """Rules write a change in plain ASCII, for any terminal."""
    return re.sub(r"(?<=\d) -> (?=\d)", " \N{RIGHTWARDS ARROW} ", text)


def _dice_apart(text: str) -> list[tuple[str, int, int]]:
    """A roll's words in pieces, each with the sides and face of the die written after it, if there is one."""
    parts = [*re.split(r"\bd([1-9]\d?)\[([1-9]\d?)[^]]*]", text), "0", "0"]
    return [(parts[at], int(parts[at + 1]), int(parts[at + 2])) for at in range(0, len(parts), 3)]


def _harmless(value: object) -> object:
    return printable(value) if type(value) is str else value


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Ours never change. Jinja's own chain of them is slow to copy, which every rendering does."""
        return {**self.globals, **(d or {})}


@cache
def _environment() -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.PackageLoader("undercroft.web"), jinja2.FunctionLoader(_game_template)]
        ),
        autoescape=True,
        auto_reload=False,
        finalize=_harmless,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals |= {
        "icon": icon,
        "kept": _kept,
        "once": _once,
        "pages_of": pages_of,
        "stock_pictures": stock_pictures,
        "pips": _PIPS,
        "pictures": stock(),
    }
    environment.filters |= {
        "percent": percent,
        "minutes": minutes,
        "zip": zip,
        "arrows": _with_arrows,
        "dice_apart": _dice_apart,
    }
    return environment
