"""Open choices as a numbered menu, with each group of them folded into one row."""

import re
from collections.abc import Sequence

from msgspec import Struct
from rich.text import Text

from undercroft.cli.terminal import ACCENT, Terminal, fitted, joined, line, wrapped
from undercroft.engine.choices import Offer, Point
from undercroft.engine.views import View


class Row(Struct, frozen=True):
    """One choice, or a group of them to open."""

    offers: Sequence[Offer]
    group: str = ""

    def text(self) -> Text:
        caption = self.offers[0].caption
        if not self.group:
            return captioned(caption.label, caption.cost or caption.letter, caption.detail)
        cost = caption.cost if all(offer.caption.cost == caption.cost for offer in self.offers) else ""
        return captioned(
            f"{self.group}…",
            cost,
            (caption.group == self.group and caption.group_detail) or f"{len(self.offers)} choices",
        )


def captioned(label: str, cost: str = "", detail: str = "") -> Text:
    divider = line(f"({cost})", "yellow") if cost else line(detail and "·", "dim")
    return joined(line(label), divider, line(detail, "dim"))


def menu_rows(offers: Sequence[Offer], opened: str = "", view: View | None = None) -> list[Row]:
    """The top level, or the inside of the opened group.

    A section that the view tucks away is one group, and the answers to its prompt are in none.
    """

    def group_of(offer: Offer) -> str:
        slot, group = offer.caption.slot, offer.caption.group
        if view and slot and slot.section in view.tucked:
            return slot.section
        return "" if view and group == view.prompt else group

    if opened:
        return [Row([offer]) for offer in offers if group_of(offer) == opened]
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(group_of(offer) or f"\n{offer.id}", []).append(offer)
    rows: list[Row] = []
    for group, members in groups.items():
        # The first group is the likeliest, so it saves a key to leave it open if it is short.
        folded = len(members) > (1 if rows else 3) and len(groups) > 1
        rows += [Row(members, group)] if folded else [Row([offer]) for offer in members]
    return rows


def pins(rows: Sequence[Row]) -> dict[Point, str]:
    """For a menu that is mostly of squares: each row's number, to show on its square."""
    found: dict[Point, str] = {}
    pinned = 0
    for number, row in enumerate(rows, start=1):
        caption = row.offers[0].caption
        if caption.pin and caption.square and not row.group:
            found.setdefault(caption.square, str(number))
            pinned += 1
    return found if 2 * pinned >= len(rows) else {}


def numbered(texts: Sequence[Text], width: int, most_rows: int | None, page: int = 0) -> list[Text]:
    """The first layout that fits: two whole columns, one, two cut short, or pages."""
    digits = len(str(len(texts)))
    entries = [
        joined(line(f"{number:>{digits}}", f"bold {ACCENT}"), text) for number, text in enumerate(texts, 1)
    ]
    if most_rows is None or not entries:
        return entries
    if 3 < len(entries) <= 2 * most_rows and sum(_column_widths(entries)) + 2 <= width:
        return _two_columns(entries, width)
    whole = [each for entry in entries for each in wrapped(entry, width, digits + 3)]
    if len(whole) <= most_rows:
        return whole
    wordy = 2 * sum(entry.cell_len > width // 2 + 6 for entry in entries) > len(entries)
    columns = 1 if wordy or len(entries) <= most_rows else 2
    footer = []
    if len(entries) > most_rows * columns:
        size = (most_rows - 1) * columns
        pages = -(-len(entries) // size)
        entries = entries[page % pages * size :][:size]
        footer = [line(f"Page {page % pages + 1} of {pages}: n for the next", "dim")]
    return (
        _two_columns(entries, width) if columns == 2 else [_cut(each, width) for each in entries]
    ) + footer


def _cut(entry: Text, width: int) -> Text:
    """The odds outlast the words before them."""
    odds = re.search(r"\b\d{1,3}%", entry.plain)
    if odds and entry.cell_len > width and odds.end() >= width > 12:
        return joined(fitted(entry, width - len(odds[0]) - 1), line(odds[0], "dim"))
    return fitted(entry, width)


def _column_widths(entries: Sequence[Text]) -> tuple[int, int]:
    rows = (len(entries) + 1) // 2
    return max(each.cell_len for each in entries[:rows]), max(
        (each.cell_len for each in entries[rows:]), default=0
    )


def _two_columns(entries: Sequence[Text], width: int) -> list[Text]:
    rows, half = (len(entries) + 1) // 2, (width - 2) // 2
    left, right = _column_widths(entries)
    # Halves, unless one side needs more and the other can spare it.
    left = max(min(half, max(left, width - 2 - right)), min(left, width - 2 - right))
    return [joined(*map(_cut, entries[row::rows], (left, width - 2 - left)), gap="  ") for row in range(rows)]


def choose_from(terminal: Terminal, title: str, texts: Sequence[Text], hint: str) -> int | None:
    """A plain numbered list. None if the player answers with no number."""
    terminal.clear()
    entries, indent = numbered(texts, terminal.width, None), len(str(len(texts))) + 3
    terminal.print(
        [line(title, "bold"), *(row for each in entries for row in wrapped(each, terminal.width, indent))]
    )
    while (typed := terminal.read(line(f"{hint} ", "dim") + line("> ", f"bold {ACCENT}"))).isdecimal():
        if len(typed) < 4 and 1 <= int(typed) <= len(texts):
            return int(typed) - 1
        terminal.print([line(f"Type a number from 1 to {len(texts)}.", "bold yellow")])
    return None
