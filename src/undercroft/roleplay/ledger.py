"""What a roll changed, found by comparing the state before and after, and how to take it back.

Rules therefore need no undo code of their own. Later changes survive: an amount is moved back by as much as
it was moved, a list loses what it gained, and anything else is put back only if nobody has changed it since.
"""

from collections.abc import Callable, Iterator
from functools import cache, singledispatch
from typing import Any

import msgspec
from msgspec import Struct

from undercroft.roleplay.state import RESULTS_KEPT, Change, Result, Tabletop

_NOT_TAKEN_BACK = ("dice", "serial", "placed", "results", "roller", "standing_in")
# Two marks may stand among a result's changes. The first has the number of a roll that this one led to.
_LED_TO = ("results", "led to")
_END_OF_COSTS = Change(("results", "costs"), None, None)


class _Recording(Struct):
    result: Result
    before: dict[str, Any]

    def catch_up(self, now: dict[str, Any]) -> None:
        self.result.changes += _differences((), self.before, now)
        self.before = now


@singledispatch
def mend(state: Tabletop) -> None:
    """Squares a roll that was taken back with all that has happened since. Each game registers its own."""


def _open(state: Tabletop) -> _Recording | None:
    return state.__dict__.get("recording") or None


def keep(state: Tabletop, result: Result) -> None:
    """A roll that comes of another, such as one to survive its wound, falls with it."""
    if cause := _open(state):
        cause.catch_up(_plain(state))
        cause.result.changes.append(Change(_LED_TO, None, result.number))
    state.results[str(result.number)] = result
    for old in sorted(state.results, key=int)[:-RESULTS_KEPT]:
        del state.results[old]


def renumber(state: Tabletop, result: Result) -> None:
    """So that the log can cross out the old number and show the new."""
    old, result.number = result.number, state.next_number()
    state.results[str(result.number)] = state.results.pop(str(old))
    link, new_link = Change(_LED_TO, None, old), Change(_LED_TO, None, result.number)
    for each in state.results.values():
        each.changes = [new_link if change == link else change for change in each.changes]
    for pending in state.pending.values():
        pending.result = result.number if pending.result == old else pending.result


def recording(state: Tabletop, number: int, work: Callable[[], object]) -> None:
    """Does the work, and counts what it changes as part of that roll, and of no other."""
    result, outer = state.results.get(str(number)), _open(state)
    if result is None or (outer and outer.result is result):
        work()
        return
    own = state.__dict__["recording"] = _Recording(result, _plain(state))
    if outer:
        outer.catch_up(own.before)
    try:
        work()
    finally:
        state.__dict__["recording"] = outer
    own.catch_up(_plain(state))
    if outer:
        outer.before = own.before


def paying(state: Tabletop, result: Result, work: Callable[[], object]) -> None:
    """Records what is spent on a roll, before anything has come of it."""
    recording(state, result.number, work)
    result.changes.append(_END_OF_COSTS)


def being_recorded(state: Tabletop) -> int:
    """The number of the roll whose effects are being applied, or 0."""
    return now.result.number if (now := _open(state)) else 0


def take_back(state: Tabletop, result: Result, refund: bool = True) -> list[int]:
    """Returns the rolls that fell with it. The state's parts are replaced: look up afresh any in hand."""
    plain, fallen, outer = _plain(state), list[int](), _open(state)
    if outer:
        outer.catch_up(_plain(state))
    paid = 0 if refund or _END_OF_COSTS not in result.changes else result.changes.index(_END_OF_COSTS) + 1
    undone, result.changes = list(_latest_first(state, result.changes[paid:], fallen)), result.changes[:paid]
    for change in undone:
        _undo(state, plain, change)
    for name in {change.path[0] for change in undone}:
        setattr(state, name, _decoder(type(state), name).decode(msgspec.json.encode(plain[name])))
    mend(state)
    if outer:
        outer.before = _plain(state)
    return fallen


def _latest_first(state: Tabletop, changes: list[Change], fallen: list[int]) -> Iterator[Change]:
    for change in reversed(changes):
        if change.path[0] != "results":
            yield change
        elif later := state.results.pop(str(change.after), None):
            fallen.append(later.number)
            yield from _latest_first(state, later.changes, fallen)


@cache
def _decoder(kind: type[Tabletop], name: str) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(next(each.type for each in msgspec.structs.fields(kind) if each.name == name))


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


def _found_at(part: Any, path: tuple[str, ...]) -> object:
    for key in path:
        part = part.get(key) if isinstance(part, dict) else getattr(part, key, None)
    return part


def _undo(state: Tabletop, plain: Any, change: Change) -> None:
    # JSON makes a list of a tuple too, but a tuple's members cannot be taken out one by one.
    is_list = isinstance(_found_at(state, change.path), list)
    *parents, key = change.path
    for parent in parents:
        if not isinstance(plain := plain.get(parent), dict):
            return
    now, before, after = plain.get(key), change.before, change.after
    if now == after or (before is None and isinstance(after, dict)):
        plain[key] = before
        if before is None and parents:
            del plain[key]
    elif key not in state.not_amounts and all(type(each) is int for each in (now, before, after)):
        plain[key] = now + before - after
    elif is_list and all(isinstance(each, list) for each in (now, before, after)):
        kept = _less(now, _less(after, before))
        plain[key] = kept + _less(_less(before, after), _less(kept, after))


def _less(items: list[Any], others: list[Any]) -> list[Any]:
    left = list(items)
    for each in others:
        if alike := [each] if each in left else [one for one in left if _has_grown_from(one, each)]:
            left.remove(alike[0])
    return left


def _has_grown_from(now: object, then: object) -> bool:
    """A record still counts as itself once a switch on it, which was left out while off, has been set."""
    return isinstance(now, dict) and isinstance(then, dict) and now | then == now
