"""Reading `key=value` arguments."""

from collections.abc import Iterable

from undercroft.engine.errors import BadSetup, quoted


def read_pairs(arguments: Iterable[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments:
        key, equals, value = argument.partition("=")
        if not equals or not key.strip():
            raise BadSetup(f"{quoted(argument)} names no value: write it as key=value.")
        if pairs.setdefault(key.strip(), value) != value:
            raise BadSetup(f"{quoted(key)} is given two different values: leave one out.")
    return pairs
