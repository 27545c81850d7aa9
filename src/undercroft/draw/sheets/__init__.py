"""Printed sheets. A game describes each as pages of blocks, which are then fitted to the paper."""

from undercroft.draw.sheets.blanks import Boxes, Lines, Ticks, written
from undercroft.draw.sheets.blocks import Block, Columns, Row, Stack
from undercroft.draw.sheets.sheet import Order, Page, Sheet, SheetOption
from undercroft.draw.sheets.tables import Column, section, table
from undercroft.draw.sheets.words import Text, Words, bold, entry, italic, joined, note, quiet, sized

__all__ = [
    "Block",
    "Boxes",
    "Column",
    "Columns",
    "Lines",
    "Order",
    "Page",
    "Row",
    "Sheet",
    "SheetOption",
    "Stack",
    "Text",
    "Ticks",
    "Words",
    "bold",
    "entry",
    "italic",
    "joined",
    "note",
    "quiet",
    "section",
    "sized",
    "table",
    "written",
]
