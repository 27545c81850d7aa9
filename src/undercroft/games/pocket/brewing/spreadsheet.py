"""A package's rows, from CSV or TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from undercroft.engine.errors import nearest, quoted
from undercroft.engine.homebrew.problems import FaultyPack, Problem, refused
from undercroft.engine.text import listing
from undercroft.games.pocket.brewing.cells import cleaned, plain
from undercroft.games.pocket.brewing.rows import COLUMNS, IN_A_TIER, MOST_TIERS, SPECIAL, Row

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_FEWEST_HEADINGS = 3
_OTHER_NAMES = {
    "name": ("monster", "monstername", "creature"),
    "def": ("defense", "defence"),
    "hp": ("hitpoints", "health"),
    "range": ("r", "rng"),
    "move": ("m", "movement"),
    "att": ("attack", "atk"),
    "damage": ("d", "dmg"),
    SPECIAL: ("specials",),
}
_HEADINGS = {name: column for column, names in _OTHER_NAMES.items() for name in (column, *names)}


def read_rows(text: str, file: str, notes: list[str]) -> list[Row] | None:
    """None if no line near the top is a header. Whatever lies above the header is a title."""
    found = max((_header(text, separator) for separator in _SEPARATORS), key=lambda each: each[0])
    known, separator, number, headings = found
    if known < _FEWEST_HEADINGS:
        return None
    columns = _columns(headings, file, number, notes)
    rows: list[Row] = []
    try:
        for at, cells in _records(text, separator):
            if at <= number or not any(cells) or cells == headings or _is_a_remark(cells):
                continue
            if any(cell for place, cell in enumerate(cells) if place >= len(headings)):
                words = f"It has more cells than the header: put quotes round any that holds a {separator!r}."
                raise FaultyPack(file, [Problem(f"row {at}", "", words)])
            by_column = {column: "".join(cells[place : place + 1]) for column, place in columns.items()}
            rows.append(Row(f"row {at}", by_column))
            if len(rows) > 2 * IN_A_TIER * MOST_TIERS:
                raise refused(
                    file,
                    f"It has over {IN_A_TIER * MOST_TIERS} monsters: put each package in a file of its own.",
                )
    except csv.Error as error:
        raise refused(
            file, f"It is not valid CSV ({error}): look for a quote that is never closed."
        ) from None
    return rows


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        yield number, [cleaned(cell) for cell in cells] if any(cells) else []


def _header(text: str, separator: str) -> tuple[int, str, int, list[str]]:
    """With that separator: how many columns the likeliest header names, its row's number, and its cells."""
    try:
        rows = list(islice((each for each in _records(text[:100_000], separator) if each[1]), _HEADER_WITHIN))
    except csv.Error:
        rows = []
    scored = ((len(set(map(_column, cells)) - {""}), separator, number, cells) for number, cells in rows)
    return max(scored, key=lambda each: each[0], default=(0, separator, 0, []))


def _column(heading: str) -> str:
    """A heading may explain itself in brackets, as in Range (R)."""
    return _HEADINGS.get(re.sub(r"\(.*\)|[\W_]", "", plain(heading[:60])), "")


def _columns(headings: Sequence[str], file: str, number: int, notes: list[str]) -> dict[str, int]:
    named = [_column(heading) for heading in headings]
    others = [heading for heading, column in zip(headings, named, strict=True) if heading and not column]
    problems = []
    for column in (*COLUMNS, SPECIAL):
        close = nearest(column, map(plain, others))
        if named.count(column) > 1:
            problems.append(Problem(f"row {number}", column, "Two columns have this heading: remove one."))
        elif column not in named and (column != SPECIAL or close):
            guess = f"Did you mean it by {quoted(close)}? " * bool(close)
            words = (
                f"The header has no such column. {guess}It needs {listing(COLUMNS)}, and may have {SPECIAL}."
            )
            problems.append(Problem(f"row {number}", column, words))
    if problems:
        raise FaultyPack(file, problems)
    if others:
        notes.append(f"Columns that are not used: {listing([quoted(each) for each in others[:10]])}.")
    return {column: place for place, column in enumerate(named) if column}


def _is_a_remark(cells: Sequence[str]) -> bool:
    """One cell alone, such as "Tier 2", is no monster. If it was meant for one, the count of rows tells."""
    return sum(map(bool, cells)) == 1
