"""One cell of a monster's row, as people and spreadsheets write it. Each reader raises BadCell."""

import re
import unicodedata
from datetime import date, timedelta

from undercroft.engine.errors import quoted

DIE = 6
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
# How January to June begin, in the languages that spreadsheets are most often set to.
_MONTHS = (
    ("ja", "jä", "ene", "gen", "sty", "янв"),
    ("fe", "fé", "lut", "фев"),
    ("mar", "mär", "mrz", "mrt", "maa", "мар"),
    ("ap", "avr", "abr", "kwi", "апр"),
    ("may", "mai", "mag", "mei", "maj", "май", "мая"),
    ("jun", "juin", "giu", "cze", "июн"),
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SERIALS = range(36526, 73051)  # The years 2000 to 2099.
_AS_TEXT = "Format the column as text, and type it again, as in 1-2."


class BadCell(Exception):
    """Its message gives the cause and the fix."""


def cleaned(cell: str) -> str:
    """Without stray spaces, or the quoting that keeps a spreadsheet from making a date or a formula."""
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).split())
    if quoting := re.fullmatch(r'="(.*)"', text):
        return quoting[1].strip()
    return text[1:] if re.match(r"'[\d=+@-]", text) else text


def plain(cell: str) -> str:
    """For what is not a name: small letters, and plain digits and dashes."""
    return _DASHES.sub("-", unicodedata.normalize("NFKC", cell)).lower()


def whole_number(cell: str, prefix: str, least: int) -> int:
    """It may keep the booklet's prefix, as in R3."""
    found = re.fullmatch(
        rf"(?:{prefix} ?)?\+?([0-9]{{1,3}}(?:[.,][0-9]{{1,2}})?(?:e\+0{{1,2}}[0-2])?)", plain(cell)
    )
    number = round(float(found[1].replace(",", ".")), 6) if found else -1.0
    if not (number.is_integer() and least <= number <= 999):
        raise BadCell(
            f"It takes a whole number from {least} to 999, not {quoted(cell) if cell else 'nothing'}."
        )
    return int(number)


def att(cell: str) -> tuple[int, bool]:
    """The highest face that hits, and whether it had to be recovered from a date."""
    text = re.sub(r"^att ?", "", plain(cell))
    if faces := re.fullmatch(r"(?:([0-9]) ?(?:-+|to|\.\.) ?)?([0-9])(?:[.,]0{1,2})?", text):
        if (faces[1] or "1") == "1" and 1 <= int(faces[2]) <= DIE:
            return int(faces[2]), False
        raise BadCell(f"An attack hits on a range from 1, up to {DIE}, such as 1-2, not {quoted(cell)}.")
    pair = _day_and_month(text)
    if pair is None:
        raise BadCell(
            f"It takes a range such as 1-2, not {quoted(cell) if cell else 'nothing'}. If a "
            "spreadsheet made a date of it, format the column as text."
        )
    legal = {high for low, high in (pair, pair[::-1]) if low == 1 and 1 <= high <= DIE}
    if len(legal) != 1:
        raise BadCell(
            f"{quoted(cell)} is a date that a spreadsheet made, and no "
            f"reading of it is a range from 1. {_AS_TEXT}"
        )
    return legal.pop(), True


def _day_and_month(text: str) -> tuple[int, int] | None:
    """In either order, if the text is a date."""
    text = re.sub(r"[ t]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m|z)?$", "", text)
    if re.fullmatch(r"\d{5}([.,]0+)?", text) and int(text[:5]) in _SERIALS:
        day = _SPREADSHEET_EPOCH + timedelta(int(text[:5]))
        return day.day, day.month
    if re.fullmatch(r"\d\.\d+|[\d ,;+]+", text):  # A decimal is no date, and nor is a list of faces.
        return None
    parts = re.findall(r"\d+|[^\W\d]+", text)
    numbers = [int(part) for part in parts if part.isdecimal() and len(part) <= 4]
    words = [
        part
        for part in parts
        if not part.isdecimal() and part not in ("st", "nd", "rd", "th", "de", "年", "月", "日")
    ]
    months = [
        next((at for at, starts in enumerate(_MONTHS, 1) if word.startswith(starts)), 0) for word in words
    ]
    if len(words) + len(numbers) == 3:
        years = [number for number in numbers if number >= 20]
        numbers = [number for number in numbers if number not in years[-1:]]
    pair = [*numbers, *months]
    is_date = len(pair) == 2 and numbers and (words or len(text) <= 12)
    return (pair[0], pair[1]) if is_date and (all(months) or len(words[0]) <= 9) else None
