"""Small helpers for wording, and for keeping users' text harmless."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")

# Control characters, line separators, direction overrides, and what XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with each character that could steer a terminal replaced. Newlines stay."""
    return _UNPRINTABLE.sub("\ufffd", text)


def slug(text: str) -> str:
    """A name as an id: 'Half Orc' and 'half_orc' are both 'half-orc'."""
    return re.sub(r"[\s_]+", "-", text.strip().lower())


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def percent(chance: float) -> str:
    return f"{round(chance * 100)}%"


def minutes(milliseconds: int) -> str:
    seconds = -(-milliseconds // 1000)
    return f"{seconds // 60}:{seconds % 60:02}"


def listing(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return words[:1].upper() + words[1:]


def times(name: str, number: int) -> str:
    """As in "Wolf x2", or just "Wolf"."""
    return f"{name} x{number}" if number > 1 else name


def counted(names: Iterable[str], between: str = ", ") -> str:
    """Each name once, as in "Wolf x2, Ghoul"."""
    return between.join(times(name, number) for name, number in Counter(names).items())


def by_faces(rows: Iterable[T]) -> Iterator[tuple[str, T]]:
    """A die's table, with like neighbours as one row: `1-2`."""
    for row, run in groupby(enumerate(rows, 1), key=lambda pair: pair[1]):
        first, *rest = (face for face, _ in run)
        yield f"{first}-{rest[-1]}" if rest else str(first), row
