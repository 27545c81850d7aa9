"""Content packs: a game's stock TOML files, with any of the player's own laid over them."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import msgspec

from undercroft.engine.errors import BadPack
from undercroft.engine.rules import Rules
from undercroft.engine.views import Topic

Pack = dict[str, Any]

HEADER = ("format", "game", "name")
"""The keys with which a pack says what it is. They are no part of the content."""

MOST_PACKS = 100
MOST_VALUES = 100_000
MOST_CHARACTERS = 5 * 2**20
MOST_ENTRIES = 1000
DEEPEST = 32
TOO_DEEP = "It is nested too deeply to be a pack: no table lies more than a few within another."
TOO_MUCH = (
    f"It comes to over {MOST_VALUES:,} values or {MOST_CHARACTERS >> 20} MB of text, "
    "the limit for all of a game's packs together: leave some out."
)
_ABSURD_NUMBER = 10**100


def load_content(rules: Rules[Any], packs: Sequence[Mapping[str, Any]] = ()) -> Any:
    """The content for a game with these packs. It is shared between games, and never changed."""
    return _content(rules, _encoded(packs))


def load_reference(rules: Rules[Any], packs: Sequence[Mapping[str, Any]] = ()) -> list[Topic]:
    return list(_reference(rules, _encoded(packs)))


def without_header(pack: Pack) -> Pack:
    return {key: value for key, value in pack.items() if key not in HEADER}


def refuse_faults(faults: Iterable[str]) -> None:
    """BadPack, for the first of them."""
    for fault in faults:
        raise BadPack(f"The pack cannot be used: {fault}.")


def excess(packs: Sequence[Pack]) -> str:
    """Why they are too much for any game, if they are. It stops as soon as that is known."""
    if len(packs) > MOST_PACKS:
        return f"A game takes at most {MOST_PACKS} packs: merge some, or remove some."
    level: list[Any] = list(packs)
    values = characters = 0
    for _ in range(DEEPEST + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                if len(value) > MOST_ENTRIES:
                    return (
                        f"A table has {len(value):,} entries, and the limit is {MOST_ENTRIES:,}: split it up."
                    )
                characters += sum(map(len, value))
                below += value.values()
            elif isinstance(value, list):
                below += value
            elif isinstance(value, str):
                characters += len(value)
            elif isinstance(value, int) and abs(value) >= _ABSURD_NUMBER:
                return "A number in it has over 100 digits: make it smaller."
            if values + len(below) > MOST_VALUES or characters > MOST_CHARACTERS:
                return TOO_MUCH
        if not below:
            return ""
        level, values = below, values + len(below)
    return TOO_DEEP


def _encoded(packs: Sequence[Mapping[str, Any]]) -> bytes:
    try:
        return msgspec.json.encode(packs)
    except (TypeError, ValueError, RecursionError) as error:
        raise BadPack(f"A pack holds only tables, lists, text and numbers: {error}.") from None


@lru_cache(maxsize=16)
def _reference(rules: Rules[Any], encoded_packs: bytes) -> list[Topic]:
    return rules.reference(_content(rules, encoded_packs))


@lru_cache(maxsize=16)
def _content(rules: Rules[Any], encoded_packs: bytes) -> Any:
    try:
        whole, packs = stock_pack(rules.pack_package), msgspec.json.decode(encoded_packs, type=list[Pack])
        if words := excess(packs):  # Those in a save or from Python have come through no file's checks.
            raise BadPack(f"The pack cannot be used. {words}")
        for pack in packs:
            whole = merged(whole, without_header(pack))
        return rules.read_content(whole)
    except msgspec.ValidationError as error:
        raise BadPack(f"The pack cannot be used: {error}.") from None


@cache
def stock_pack(package: str | None) -> Pack:
    whole: Pack = {}
    if package:
        for file in sorted((files(package) / "pack").iterdir(), key=lambda file: file.name):
            if file.name.endswith(".toml"):
                whole = merged(whole, tomllib.loads(file.read_text(encoding="utf-8")))
    return whole


def merged(under: Pack, over: Pack) -> Pack:
    """Tables merge key by key; anything else is replaced."""
    whole = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        whole[key] = merged(under[key], value) if both_tables else value
    return whole
