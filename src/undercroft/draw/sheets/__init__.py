"""Printed sheets. A game describes each as pages of blocks, which are then fitted to the paper."""

from undercroft.draw.sheets.blanks import Boxes, Lines, Ticks, written
from undercroft.draw.sheets.blocks import Block, Columns, Row, Stack
from undercroft.draw.sheets.sheet import Option, Order, Page, Sheet
from undercroft.draw.sheets.tables import Column, section, table
from undercroft.draw.sheets.words import Text, Words, bold, entry, italic, joined, note, quiet, sized

__all__ = [
    "Block",
    "Boxes",
    "Column",
    "Columns",
    "Lines",
    "Option",
    "Order",
    "Page",
    "Row",
    "Sheet",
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
