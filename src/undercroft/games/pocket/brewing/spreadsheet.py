"""A package's rows, from CSV or TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from undercroft.engine.errors import nearest, quoted
from undercroft.engine.homebrew.problems import FaultyPack, Problem, refused
from undercroft.engine.text import listing
from undercroft.games.pocket.brewing.cells import cleaned, plain
from undercroft.games.pocket.brewing.rows import (
    COLUMNS,
    IN_A_TIER,
    MOST_TIERS,
    SPECIAL,
    TIER,
    Row,
    refuse_if_long,
)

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
    SPECIAL: ("specials", "ability", "abilities", "specialability"),
    TIER: (),
}
_HEADINGS = {name: column for column, names in _OTHER_NAMES.items() for name in (column, *names)}


def read_rows(text: str, file: str, notes: list[str]) -> list[Row] | None:
    """None if no line near the top is a header. Whatever lies above the header is a title."""
    found = max((_header(text, separator) for separator in _SEPARATORS), key=lambda each: each[0])
    known, separator, number, headings = found
    if known < _FEWEST_HEADINGS:
        return None
    refuse_if_long(text, file)
    columns = _columns(headings, file, number, notes)
    rows: list[Row] = []
    try:
        for at, cells in _records(text, separator):
            if at <= number or _is_no_monster(cells, columns):
                continue
            if words := _misfit(cells, headings, separator):
                raise FaultyPack(file, [Problem(f"row {at}", "", words)])
            by_column = {column: "".join(cells[place : place + 1]) for column, place in columns.items()}
            by_column["name"] = by_column["name"].replace(" ; ", " ")  # Only specials go a line each.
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
        if any(line.count(separator) >= len(COLUMNS) - 1 for cell in cells for line in cell.split("\n")[1:]):
            raise csv.Error(f"a cell in row {number} runs on over the rows below")
        yield number, [cleaned(cell.strip().replace("\n", " ; ")) for cell in cells] if any(cells) else []


def _header(text: str, separator: str) -> tuple[int, str, int, list[str]]:
    """With that separator: how many columns the likeliest header names, its row's number, and its cells."""
    rows: list[tuple[int, list[str]]] = []
    with suppress(csv.Error):  # What was read before it may hold the header.
        rows.extend(islice((each for each in _records(text[:100_000], separator) if each[1]), _HEADER_WITHIN))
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
        close = nearest(column, (plain(each[:60]) for each in others[:100]))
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


def _is_no_monster(cells: Sequence[str], columns: dict[str, int]) -> bool:
    """An empty row, a rule of dashes, the header again, or a remark such as "Tier 2" where no number goes."""
    filled = [place for place, cell in enumerate(cells) if cell.strip("-:= ")]
    numbers = [place for column, place in columns.items() if column not in ("name", TIER) and place]
    is_header = all(_column("".join(cells[place : place + 1])) == column for column, place in columns.items())
    return not filled or is_header or (len(filled) == 1 and filled[0] not in numbers)


def _misfit(cells: Sequence[str], headings: Sequence[str], separator: str) -> str:
    """Why some of the row would be lost, if it would."""
    if len(set(map(_column, cells))) > _FEWEST_HEADINGS + 1:
        return "It is a second header, with its columns in another order: keep to one."
    if any(cells[len(headings) :]):
        return f"It has more cells than the header: put quotes round any that holds a {separator!r}."
    for cell, heading in zip(cells, headings, strict=False):
        if cell and not heading and not cell.rstrip(".").isdecimal():  # Rows may be numbered.
            return f"{quoted(cell)} is in a column with no heading: give it one, such as {SPECIAL} or notes."
    return ""
