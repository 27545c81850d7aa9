"""Finds the entry and the field behind a fault that a game states in its own words."""

from typing import Any

import msgspec

from undercroft.engine.errors import BadPack, quoted
from undercroft.engine.homebrew.problems import Path, Problem, problem_at
from undercroft.engine.packs import Pack, merged
from undercroft.engine.rules import Rules
from undercroft.engine.text import capital

MOST_TRIES = 40
_PREFACE = "The pack cannot be used: "


def game_problem(rules: Rules[Any], pack: Pack, under: Pack) -> Problem | None:
    """The first thing that the game itself refuses. The pack has the right shape."""
    if not (fault := _fault(rules, pack, under)):
        return None
    words = capital(fault.removeprefix(_PREFACE))
    return problem_at(
        _quoted_in(fault, pack, ()) or _narrowed(rules, pack, under, fault), words.replace("....", "...")
    )


def _fault(rules: Rules[Any], pack: Pack, under: Pack) -> str:
    try:
        rules.read_content(merged(under, pack))
    except (BadPack, msgspec.ValidationError) as error:
        return str(error)
    return ""


def _quoted_in(fault: str, value: Any, path: Path) -> Path:
    """Where the pack has the first text that the fault quotes, as a key that is missing would be."""
    if isinstance(value, dict | list):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return next(filter(None, (_quoted_in(fault, part, (*path, key)) for key, part in parts)), ())
    is_quoted = isinstance(value, str) and f" {quoted(value)}" in fault.partition(" Did you mean")[0]
    return path if is_quoted and path[-1] != "name" else ()


def _narrowed(rules: Rules[Any], pack: Pack, under: Pack, fault: str) -> Path:
    """Level by level, the first key without which the fault is not the same."""
    path: tuple[str, ...] = ()
    table: Any = pack
    tries = MOST_TRIES
    while isinstance(table, dict) and table and tries > 0:
        keys = list(table)
        while len(keys) > 1 and tries > 0:
            tries -= 1
            first, rest = keys[: len(keys) // 2], keys[len(keys) // 2 :]
            left = _fault(rules, _without(pack, path, first), under)
            keys = rest if left == fault else first
        path, table = (*path, keys[0]), table[keys[0]]
        if _is_new_entry(under, path, table):
            return (*path, _field_to_blame(rules, pack, under, fault, path, table))
    return path


def _is_new_entry(under: Any, path: tuple[str, ...], table: Any) -> bool:
    for key in path:
        under = under.get(key) if isinstance(under, dict) else None
    return under is None and isinstance(table, dict)


def _field_to_blame(
    rules: Rules[Any], pack: Pack, under: Pack, fault: str, path: tuple[str, ...], entry: Pack
) -> str:
    """One whose leaving out mends the pack, or else one that the fault names."""
    named = (
        key
        for key in entry
        if key != "name" and f" {key.replace('_', ' ')}" in fault.lower().replace("_", " ")
    )
    mended = (
        key for key in list(entry)[:MOST_TRIES] if not _fault(rules, _without(pack, path, [key]), under)
    )
    return next(mended, "") or next(named, "")


def _without(table: Pack, path: tuple[str, ...], keys: list[str]) -> Pack:
    if path:
        return table | {path[0]: _without(table[path[0]], path[1:], keys)}
    gone = set(keys)
    return {key: value for key, value in table.items() if key not in gone}
