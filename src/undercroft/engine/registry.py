"""Finds the installed games. One from another package may be broken, and must not stop the rest."""

import re
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from msgspec import structs

from undercroft.engine.errors import BadSetup, UndercroftError, quoted, unknown
from undercroft.engine.rules import Rules
from undercroft.engine.text import printable

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_OURS = "undercroft"
_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*")  # So that it cannot pass for a save's id.
_LONGEST_CAUSE = 200

_registered: dict[str, Rules[Any]] = {}
_broken: dict[str, str] = {}


class BrokenGame(UndercroftError):
    """A game that is installed, and cannot be loaded."""


def register(rules: Rules[Any]) -> None:
    """Add a game for this process only, without installing it."""
    _registered[rules.name] = rules


def game_names() -> list[str]:
    """The installed games. It imports none, so a broken one is among them."""
    return sorted(_installed()[0].keys() | _registered.keys())


def find_rules(name: str) -> Rules[Any]:
    if name not in _registered and name not in _broken:
        point = _installed()[0].get(name)
        if point is None:
            raise BadSetup(unknown("game", name, game_names()))
        _load(point)
    if name not in _registered:
        raise BrokenGame(_broken[name])
    return _registered[name]


def all_rules() -> list[Rules[Any]]:
    """Those that load, in the order in which to offer them. It imports every game."""
    found = []
    for name in game_names():
        with suppress(BrokenGame):
            found.append(find_rules(name))
    return sorted(found, key=lambda rules: rules.rank)


def left_out() -> list[str]:
    """A line for each installed game that `all_rules` lacks, saying why."""
    all_rules()
    return [*_installed()[1], *_broken.values()]


@cache
def _installed() -> tuple[dict[str, "EntryPoint"], list[str]]:
    """Each name's entry point; and a line for each that cannot have its name."""
    from importlib.metadata import entry_points

    claims: dict[str, list[EntryPoint]] = {}
    refused = []
    for point in entry_points(group="undercroft.games"):
        if _NAME.fullmatch(point.name):
            claims.setdefault(point.name, []).append(point)
        else:
            refused.append(_trouble(point, "a name is lower-case words, with hyphens between them"))
    for points in claims.values():
        if len(points) > 1:
            points.sort(key=lambda point: (_package(point) != _OURS, _package(point)))
            cause = f"{_package(points[0])} has a game of that name"
            refused += [_trouble(point, cause) for point in points[1:]]
    return {name: points[0] for name, points in claims.items()}, refused


def _load(point: "EntryPoint") -> None:
    try:
        rules = resolve_name(point.value)
        fault = _fault(rules, point)
    except (Exception, SystemExit) as error:
        if _package(point) == _OURS:
            raise
        fault = f"importing it raised {type(error).__name__}: {error}"
    if fault:
        _broken[point.name] = _trouble(point, fault)
    else:
        _registered[point.name] = rules


def _fault(rules: object, point: "EntryPoint") -> str:
    if not isinstance(rules, Rules):
        return f"{point.value} is not an instance of Rules"
    for member in ("name", "title", "state_type", "setup_type"):
        if not hasattr(rules, member):
            return f"its rules have no {member}"
    if rules.name != point.name:
        return f"its rules call it {quoted(rules.name)}"
    if not isinstance(rules.rank, int):
        return "its rank is not a whole number"
    for option in structs.fields(rules.setup_type):
        if option.required:
            return f"its option {option.name} has no default"
    return ""


def _package(point: "EntryPoint") -> str:
    return point.dist.name if point.dist else point.module


def _trouble(point: "EntryPoint", cause: str) -> str:
    cause = " ".join(cause.split())[:_LONGEST_CAUSE].rstrip(".")
    return printable(
        f"The game {quoted(point.name)} is left out ({cause}): mend or uninstall {_package(point)}."
    )
