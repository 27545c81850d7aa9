"""What the games' checks of a state share. Each fault is one phrase, in lower case."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from operator import attrgetter

from msgspec import Struct, structs

from undercroft.engine.errors import quoted


def failed(checks: Mapping[str, object]) -> list[str]:
    """`checks` has each fault, with what must be true for it not to be one."""
    return [fault for fault, holds in checks.items() if not holds]


def unknown_keys(what: str, keys: Iterable[str], known: Container[str]) -> Iterator[str]:
    return (f"there is no {what} {quoted(key)}" for key in keys if key not in known)


def all_differ(things: Iterable[object]) -> bool:
    listed = list(things)
    return len(set(listed)) == len(listed)


def numbers_within(least: int, most: int, parts: Iterable[Struct | None], but: tuple[str, ...] = ()) -> bool:
    """Whether every field of each part that is declared an `int` is in that range."""
    for part in parts:
        if part is not None:
            for read in _number_readers(type(part), but):
                if not least <= read(part) <= most:
                    return False
    return True


@cache
def _number_readers(kind: type[Struct], but: tuple[str, ...]) -> list["attrgetter[int]"]:
    return [
        attrgetter(each.name) for each in structs.fields(kind) if each.type is int and each.name not in but
    ]
