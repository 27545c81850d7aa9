"""Reading `key=value` arguments."""

from collections.abc import Iterable, Mapping
from typing import Any

from undercroft.engine.errors import BadSetup, quoted
from undercroft.engine.game import Game, new


def read_pairs(arguments: Iterable[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments:
        key, equals, value = argument.partition("=")
        if not equals or not key.strip():
            raise BadSetup(f"{quoted(argument)} names no value: write it as key=value.")
        if pairs.setdefault(key.strip(), value) != value:
            raise BadSetup(f"{quoted(key)} is given two different values: leave one out.")
    return pairs


def start_game(name: str, seed: int | None, options: Mapping[str, Any]) -> Game:
    if "seed" in options:
        raise BadSetup("The seed is no set-up option: give it as --seed N.")
    if "packs" in options:
        raise BadSetup("Packs are no set-up option: pass them to undercroft.new in Python.")
    return new(name.strip().lower(), seed, **options)
