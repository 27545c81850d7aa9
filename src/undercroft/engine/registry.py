"""Finds the installed games."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.rules import Rules

_registered: dict[str, Rules[Any]] = {}


@cache
def _entry_points() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group="undercroft.games")}


def register(rules: Rules[Any]) -> None:
    """Add a game for this process only, without installing it."""
    _registered[rules.name] = rules


def game_names() -> list[str]:
    return sorted(_entry_points().keys() | _registered.keys())


def find_rules(name: str) -> Rules[Any]:
    if name not in _registered:
        if name not in _entry_points():
            raise BadSetup(unknown("game", name, game_names()))
        _registered[name] = resolve_name(_entry_points()[name])
    return _registered[name]


def all_rules() -> list[Rules[Any]]:
    """In the order in which to offer them. It imports every game."""
    return sorted(map(find_rules, game_names()), key=lambda rules: rules.rank)
