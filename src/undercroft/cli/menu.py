"""Open choices as a numbered menu, with each group of them folded into one row."""

from collections.abc import Sequence

from msgspec import Struct
from rich.text import Text

from undercroft.cli.terminal import ACCENT, fitted, joined, line
from undercroft.engine.choices import Offer, Point


class Row(Struct, frozen=True):
    """One choice, or a group of them to open."""

    offers: Sequence[Offer]
    group: str = ""

    def text(self) -> Text:
        caption = self.offers[0].caption
        if not self.group:
            return captioned(caption.label, caption.cost, caption.detail)
        cost = caption.cost if all(offer.caption.cost == caption.cost for offer in self.offers) else ""
        return captioned(f"{self.group}…", cost, caption.group_detail or f"{len(self.offers)} choices")


def captioned(label: str, cost: str = "", detail: str = "") -> Text:
    return joined(line(label), line(cost and f"({cost})", "yellow"), line(detail and f"· {detail}", "dim"))


def menu_rows(offers: Sequence[Offer], opened: str = "") -> list[Row]:
    """The top level, or the inside of the opened group."""
    if opened:
        return [Row([offer]) for offer in offers if offer.caption.group == opened]
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(offer.caption.group or f"\n{offer.id}", []).append(offer)
    if len(groups) == 1:
        return [Row([offer]) for offer in offers]
    return [Row(members, group if len(members) > 1 else "") for group, members in groups.items()]


def pins(rows: Sequence[Row]) -> dict[Point, str]:
    """The numbers of the rows that choose a square, for the map."""
    found: dict[Point, str] = {}
    for number, row in enumerate(rows, start=1):
        caption = row.offers[0].caption
        if caption.pin and caption.square and not row.group:
            found.setdefault(caption.square, str(number))
    return found


def numbered(texts: Sequence[Text], width: int, most_rows: int | None, page: int = 0) -> list[Text]:
    """In two columns where that cuts little or one would not fit; and in pages if two do not fit either."""
    digits = len(str(len(texts)))
    entries = [
        joined(line(f"{number:>{digits}}", f"bold {ACCENT}"), text) for number, text in enumerate(texts, 1)
    ]
    if most_rows is None:
        return entries
    half = (width - 1) // 2
    columns = 1
    if width >= 70 and len(entries) > 3:
        fits = all(entry.cell_len <= half for entry in entries)
        wordy = 2 * sum(entry.cell_len > half + 6 for entry in entries) > len(entries)
        columns = 2 if fits or (len(entries) > most_rows and not wordy) else 1
    footer = []
    if len(entries) > most_rows * columns:
        size = (most_rows - 1) * columns
        pages = -(-len(entries) // size)
        entries = entries[page % pages * size :][:size]
        footer = [line(f"Page {page % pages + 1} of {pages}: n for the next", "dim")]
    rows = -(-len(entries) // columns)
    cell = half if columns == 2 else width
    return [joined(*(fitted(entry, cell) for entry in entries[row::rows])) for row in range(rows)] + footer
