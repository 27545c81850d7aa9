"""Headed sections, and ruled tables."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from undercroft.draw.sheets.blanks import PENCIL_LINE, Lines
from undercroft.draw.sheets.blocks import HAIRLINE, Block, Row, Stack
from undercroft.draw.sheets.words import SMALL, Align, Text, Words, bold, italic, quiet, sized

_CELL_GAP = 4
_KEPT_WHOLE = 190


class Column(Struct, frozen=True):
    title: Words
    share: float
    align: Align = "left"


def heading(title: str, hint: Words = "") -> Block:
    words = Text(bold(title), sized(quiet(hint), SMALL), size=9)
    return Row([words], padding=1, rule=0.8, leads=True)


def section(title: str, *blocks: Block | None, hint: Words = "", gap: float = 2) -> Block:
    return Stack(
        [heading(title, hint), *blocks], gap, again=heading(title, italic("continued")), whole=_KEPT_WHOLE
    )


def table(
    columns: Sequence[Column],
    rows: Iterable[Sequence[Words | Block]],
    spare: int = 0,
    grows: bool = False,
    pencil: bool = False,
    divided: bool = False,
) -> Block:
    """`spare` empty rows follow, and more if it `grows`. With `pencil`, any row can be written in."""
    shares = [column.share for column in columns]

    def ruled(row: Sequence[Words | Block]) -> Row:
        cells = [
            cell if isinstance(cell, Block) else Text(cell, align=column.align)
            for cell, column in zip(row, columns, strict=True)
        ]
        return Row(cells, shares, _CELL_GAP, 0.9, HAIRLINE, PENCIL_LINE * pencil, divided=divided)

    titles = [Text(quiet(column.title), size=SMALL, align=column.align) for column in columns]
    head = Row(titles, shares, _CELL_GAP, 0.9, HAIRLINE, leads=True)
    head_if_any = head if any(column.title for column in columns) else None
    blank = Row([Lines(spare, grows) for _ in columns], shares, _CELL_GAP) if spare or grows else None
    return Stack([head_if_any, *map(ruled, rows), blank], again=head_if_any)
