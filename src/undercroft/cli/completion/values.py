"""What each parameter may be, given the rest of the line. It only reads the data folder."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

import click
from msgspec import Struct, structs

from undercroft.engine.game import Game
from undercroft.engine.packs import load_content, load_reference
from undercroft.engine.registry import find_rules, game_names
from undercroft.engine.rules import Rules
from undercroft.engine.text import slug
from undercroft.store import StoreError
from undercroft.store.glance import Glance
from undercroft.store.shelf import Shelf, added_packs

Values = dict[str, str]
"""Each word, with what it means."""

MOST_SAVES = 200


class Typed(Struct, frozen=True):
    command: str
    given: dict[str, list[str]]  # By parameter.
    begun: str

    def first(self, *names: str) -> str:
        return next((self.given[name][0].lower() for name in names if name in self.given), "")

    def pairs(self, name: str) -> dict[str, str]:
        return dict(each.split("=", 1) for each in self.given.get(name, ()) if "=" in each)

    @property
    def subject(self) -> str:
        return self.first("game", "game_id", "target")

    @property
    def rules(self) -> Rules[Any]:
        return find_rules(self.subject if self.subject in game_names() else self.subject.rpartition("-")[0])

    def load(self) -> Game:
        with Glance() as store:
            return store.load(self.subject)


def values_for(parameter: click.Parameter, typed: Typed) -> Values:
    if isinstance(parameter.type, click.Choice):
        return _bare(map(str, parameter.type.choices))
    source = _SOURCES.get(f"{typed.command} {parameter.name}") or _SOURCES.get(parameter.name or "")
    return source(typed) if source else {}


def _bare(words: Iterable[str]) -> Values:
    return dict.fromkeys(words, "")


def _pairs(typed: Typed, options: Mapping[str, Values], taken: Iterable[str]) -> Values:
    """`key=` until one is typed, and then its values."""
    key, equals, _ = typed.begun.partition("=")
    if equals:
        return {f"{key}={value}": meaning for value, meaning in options.get(key, {}).items()}
    return _bare(f"{name}=" for name in options if name not in taken)


def _saves(typed: Typed) -> Values:
    try:
        with Glance() as store:
            listings = store.list(deleted=typed.command == "restore")
    except StoreError:
        return {}
    fitting = [each for each in listings if each.id.startswith(typed.begun)]
    return {each.id: each.summary for each in fitting[:MOST_SAVES]}


def _fields(typed: Typed) -> Values:
    offers = (offer for offer in typed.load().choices if offer.id == typed.first("choice"))
    options = {field.name: field.options for offer in offers for field in offer.fields}
    return _pairs(typed, options, typed.pairs("fields"))


def _preferences(rules: Rules[Any]) -> dict[str, Values]:
    return {each.name: each.values for each in rules.preferences}


def _axes(typed: Typed) -> dict[str, Values]:
    from undercroft.lab.simulator.axes import axes_of

    axes = axes_of(typed.rules, typed.pairs("settings"), added_packs(typed.rules.name))
    return {name: axis.values for name, axis in axes.items()}


def _setup(typed: Typed) -> Values:
    """An option's type may list its values. The game's study knows those that come from its content."""
    from undercroft.lab.simulator.axes import as_text

    options: dict[str, Values] = {}
    axes = _axes(typed) if "=" in typed.begun or typed.command == "simulate" else {}
    for field in structs.fields(typed.rules.setup_type):
        listed = get_args(field.type) if get_origin(field.type) is Literal else ()
        values = _bare(map(as_text, (True, False) if field.type is bool else listed))
        options[field.name] = values or axes.get(field.name, {})
    if typed.command == "simulate":
        options |= axes
    if typed.command != "map":
        options |= _preferences(typed.rules)
    return _pairs(typed, options, typed.pairs("settings"))


def _sweeps(typed: Typed) -> Values:
    key, equals, listed = typed.begun.partition("=")
    if not equals:
        return _bare(_axes(typed))
    done = listed.split(",")[:-1]
    values = _axes(typed).get(key, {})
    return {f"{key}={','.join([*done, value])}": values[value] for value in values if value not in done}


def _sheets(typed: Typed) -> Values:
    from undercroft.draw.sheets.press import sheets_of

    sheets = sheets_of(typed.rules)
    return {name: sheet.title for name, sheet in sheets.items() if name not in typed.given.get("names", ())}


def _sheet_options(typed: Typed) -> Values:
    from undercroft.draw.sheets.press import options_of

    options = options_of(typed.rules, load_content(typed.rules, added_packs(typed.rules.name)))
    return _pairs(typed, {name: dict(each.values) for name, each in options.items()}, typed.pairs("settings"))


def _map_formats(typed: Typed) -> Values:
    from undercroft.draw.export.orders import FORMATS

    return _bare(FORMATS)


def _topics(typed: Typed) -> Values:
    topics = load_reference(typed.rules, added_packs(typed.rules.name))
    return {slug(topic.title): topic.section for topic in topics}


# By a parameter's name, or by a command's and a parameter's.
_SOURCES: dict[str, Callable[[Typed], Values]] = {
    "game": lambda typed: _bare(game_names()),
    "game_id": _saves,
    "target": lambda typed: _bare(game_names()) | _saves(typed),
    "seat": lambda typed: _bare(typed.load().seats),
    "settings": _setup,
    "act choice": lambda typed: {offer.id: offer.label for offer in typed.load().choices},
    "act fields": _fields,
    "prefer settings": lambda typed: _pairs(typed, _preferences(typed.rules), typed.pairs("settings")),
    "export form": lambda typed: _bare(typed.rules.exports),
    "rules words": _topics,
    "simulate bot": lambda typed: _axes(typed)["bot"],
    "simulate sweeps": _sweeps,
    "print names": _sheets,
    "print settings": _sheet_options,
    "map format_name": _map_formats,
    "map paper": lambda typed: _bare(("a4", "letter")),
    "remove name": lambda typed: {each.key: each.game for each in Shelf().every()},
}
