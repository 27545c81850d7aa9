"""A package's rows, from lines such as `Kobolds (Def9 HP3 R1 M2 Att1-2 D2)`."""

import re

from undercroft.engine.errors import nearest, quoted
from undercroft.engine.homebrew.problems import FaultyPack, Problem, refused
from undercroft.games.pocket.brewing.cells import cleaned, plain
from undercroft.games.pocket.brewing.rows import (
    BOSS,
    IN_A_TIER,
    MOST_TIERS,
    SEVERAL,
    SPECIAL,
    Row,
    refuse_if_long,
)

EXAMPLE = "Kobolds (Def9 HP3 R1 M2 Att1-2 D2)"
_STATS = {"def": "def", "hp": "hp", "r": "range", "m": "move", "att": "att", "d": "damage"}
_STATS |= {
    "defense": "def",
    "defence": "def",
    "range": "range",
    "move": "move",
    "damage": "damage",
    "dmg": "damage",
}
_STAT = re.compile(r"([a-z]+)[ :=.]*+([0-9]+(?: ?(?:-|to) ?[0-9]+)?)?[ ,;]*+")
_BRACKETS = re.compile(r"\(([^()]{0,200}+)\)")
_LOOKS_LIKE_STATS = re.compile(r"\b(?:def|hp|att)[ :=]*+\d", re.IGNORECASE)
_NUMBERING = re.compile(r"(?:^|\s)\d{1,2}[.)]\s(?!\d{1,2}[.)]\s)(?=[^(]*+\()")
_LEAD = re.compile(r"^(?:[-*\u2022]\s*)?(?P<boss>boss\s*:\s*)?", re.IGNORECASE)
_HEADING = re.compile(r"\btier\b|\bpackage\b|^[-=_*#\s]*$", re.IGNORECASE)
_SPECIAL = re.compile(r"\bspecials?(?: abilit(?:y|ies))? ?[:-]", re.IGNORECASE)
_FURTHER_ATTACK = re.compile(r"\s*attack\b", re.IGNORECASE)
_PUNCTUATION = ' ,;:."'
_LONGEST_LINE = 4000


def read_rows(text: str, file: str) -> list[Row] | None:
    """None if no line has a monster's numbers. Lines above the first monster are a title."""
    if not _LOOKS_LIKE_STATS.search(text[:100_000]):
        return None
    refuse_if_long(text, file)
    rows: list[Row] = []
    for number, line in enumerate(text.split("\n"), 1):
        place = f"line {number}"
        if len(line) > _LONGEST_LINE or len(rows) > 2 * IN_A_TIER * MOST_TIERS:
            raise refused(
                file, f"By {place} it is too long for a package: give each monster a line, as in {EXAMPLE}."
            )
        # The booklet runs a package's monsters together in one paragraph, each with its number.
        for part in _NUMBERING.split(cleaned(line)) if line else ():
            _read_part(part, place, rows, file)
    return rows


def _read_part(part: str, place: str, rows: list[Row], file: str) -> None:
    part, *specials = _SPECIAL.split(part)
    groups = [each for each in _BRACKETS.finditer(part) if _LOOKS_LIKE_STATS.search(each[1])]
    if not groups and _LOOKS_LIKE_STATS.search(part):
        raise FaultyPack(
            file, [Problem(place, "", f"Put the numbers in brackets after the name, as in {EXAMPLE}.")]
        )
    end = 0
    for group in groups:
        before, end = part[end : group.start()], group.end()
        if not (rows and _FURTHER_ATTACK.match(before) and "def" not in group[1].lower()):
            name = before.strip(_PUNCTUATION)
            is_boss = (lead := _LEAD.match(name)) and lead["boss"]
            rows.append(Row(place, {"name": _LEAD.sub("", name), BOSS: "yes" * bool(is_boss)}))
        _read_stats(group[1], rows[-1], file)
    if groups and (rest := part[end:].strip(_PUNCTUATION)):
        words = f"{quoted(rest)} is not understood: end the line at the bracket, or with `Special: ...`."
        raise FaultyPack(file, [Problem(f"{place} ({rows[-1].name[:30]})", "", words)])
    if rows and not groups and not _HEADING.search(part):
        words = f"{quoted(part)} is not understood: keep each monster, with its `Special: ...`, on one line."
        raise FaultyPack(file, [Problem(place, "", words)])
    if specials and rows:
        rows[-1].cells[SPECIAL] = ";".join((rows[-1].cells.get(SPECIAL, ""), *specials))


def _read_stats(text: str, row: Row, file: str) -> None:
    def refuse(field: str, words: str) -> FaultyPack:
        return FaultyPack(file, [Problem(f"{row.place} ({row.name[:30]})", field, words)])

    text, at = plain(text).strip(), 0
    while at < len(text):
        stat = _STAT.match(text, at)
        if not stat or stat[1] not in _STATS:
            close = nearest(stat[1], _STATS) if stat else ""
            guess = f"Did you mean {close!r}? " * bool(close)
            raise refuse("", f"{quoted(text[at:])} is not understood. {guess}Write it as in {EXAMPLE}.")
        column, at = _STATS[stat[1]], stat.end()
        if column in row.cells and column not in ("att", "damage"):
            raise refuse(column, "It is given twice: leave one out.")
        row.cells[column] = SEVERAL.join(filter(None, (row.cells.get(column), stat[2])))
