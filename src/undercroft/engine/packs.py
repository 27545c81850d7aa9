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


def _encoded(packs: Sequence[Mapping[str, Any]]) -> bytes:
    try:
        return msgspec.json.encode(packs)
    except (TypeError, RecursionError) as error:
        raise BadPack(f"A pack holds only tables, lists, text and numbers: {error}.") from None


@lru_cache(maxsize=16)
def _reference(rules: Rules[Any], encoded_packs: bytes) -> list[Topic]:
    return rules.reference(_content(rules, encoded_packs))


@lru_cache(maxsize=16)
def _content(rules: Rules[Any], encoded_packs: bytes) -> Any:
    try:
        whole = stock_pack(rules.pack_package)
        for pack in msgspec.json.decode(encoded_packs, type=list[Pack]):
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
