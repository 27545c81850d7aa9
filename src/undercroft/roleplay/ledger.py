"""What a roll changed, found by comparing the state before and after, and how to take it back.

Rules therefore need no undo code of their own. Later changes survive: a number is moved back by as much as
it was moved, and anything else is put back only if nobody has changed it since.
"""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from undercroft.roleplay.state import RESULTS_KEPT, Change, Result, Tabletop

_NOT_TAKEN_BACK = ("dice", "serial", "results", "roller", "standing_in")


def keep(state: Tabletop, result: Result) -> None:
    state.results[str(result.number)] = result
    for old in sorted(state.results, key=int)[:-RESULTS_KEPT]:
        del state.results[old]


def recording(state: Tabletop, number: int, work: Callable[[], object]) -> None:
    """Does the work, and counts what it changes as part of that roll."""
    result = state.results.get(str(number))
    if result is None or state.__dict__.get("recording"):
        work()
        return
    before, state.__dict__["recording"] = _plain(state), number
    work()
    state.__dict__["recording"] = 0
    result.changes += _differences((), before, _plain(state))


def being_recorded(state: Tabletop) -> int:
    """The number of the roll whose effects are being applied, or 0."""
    return int(state.__dict__.get("recording", 0))


def take_back(state: Tabletop, result: Result) -> None:
    """The state's parts are replaced, so look up afresh whatever was in hand."""
    plain = _plain(state)
    for change in reversed(result.changes):
        _undo(plain, change)
    result.changes = []
    kinds = {field.name: field.type for field in msgspec.structs.fields(state)}
    for name, value in plain.items():
        setattr(state, name, msgspec.convert(value, kinds[name]))


def _plain(state: Tabletop) -> dict[str, Any]:
    """Through JSON, so that a change equals itself after a save."""
    parts = {name: getattr(state, name) for name in state.__struct_fields__ if name not in _NOT_TAKEN_BACK}
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(parts))
    return plain


def _differences(path: tuple[str, ...], before: Any, after: Any) -> Iterator[Change]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if before.get(key) != after.get(key):
                yield from _differences((*path, key), before.get(key), after.get(key))
    else:
        yield Change(path, before, after)


def _undo(plain: Any, change: Change) -> None:
    *parents, key = change.path
    for parent in parents:
        if not isinstance(plain := plain.get(parent), dict):
            return
    now, before, after = plain.get(key), change.before, change.after
    if now == after or (before is None and isinstance(after, dict)):
        plain[key] = before
        if before is None and parents:
            del plain[key]
    elif all(type(each) is int for each in (now, before, after)):
        plain[key] = now + before - after
    elif all(isinstance(each, list) for each in (now, before, after)):
        plain[key] = _less(now, _less(after, before)) + _less(before, after)


def _less(items: list[Any], others: list[Any]) -> list[Any]:
    left = list(items)
    for each in others:
        if each in left:
            left.remove(each)
    return left
