"""Text that wraps. A plain string is always printed as it stands, and never read as markup."""

from collections.abc import Iterable
from copy import copy
from functools import cache
from html import escape
from typing import Literal

from msgspec import Struct
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from undercroft.draw import fonts
from undercroft.draw.pdf import legible
from undercroft.draw.sheets.blocks import Block, Parts

BODY, SMALL = 7.6, 6.4
_LEADING = 1.27
_KEPT_WHOLE = 12
"""A paragraph of up to so many lines moves to the next column in one piece."""

Align = Literal["left", "centre", "right"]


class Styled(Struct, frozen=True):
    markup: str

    def __bool__(self) -> bool:
        return bool(self.markup)


Words = str | int | Styled


def _markup(words: Words) -> str:
    if isinstance(words, Styled):
        return words.markup
    return escape(legible(str(words).replace("\t", " ").replace("\r", ""))).replace("\n", "<br/>")


def _tagged(words: Words, opening: str, closing: str) -> Styled:
    inner = _markup(words)
    return Styled(inner and f"<{opening}>{inner}</{closing}>")


def bold(words: Words) -> Styled:
    return _tagged(words, "b", "b")


def italic(words: Words) -> Styled:
    return _tagged(words, "i", "i")


def quiet(words: Words) -> Styled:
    return _tagged(words, 'font color="#555555"', "font")


def sized(words: Words, size: float) -> Styled:
    return _tagged(words, f'font size="{size}"', "font")


def joined(parts: Iterable[Words], between: str = " ") -> Styled:
    """Empty parts are left out."""
    return Styled(_markup(between).join(filter(None, map(_markup, parts))))


@cache
def _style(size: float, align: Align) -> ParagraphStyle:
    style = ParagraphStyle("", fontName=fonts.REGULAR, fontSize=size, leading=size * _LEADING)
    style.alignment = 0 if align == "left" else 1 if align == "centre" else 2
    return style


class Text(Block):
    """Its parts have spaces between them. A word too long for a line is broken."""

    def __init__(self, *parts: Words, size: float = BODY, align: Align = "left") -> None:
        super().__init__()
        self._markup, self._style = joined(parts).markup, _style(size, align)
        self._wrapped: dict[float, Paragraph] = {}

    def _at(self, width: float) -> Paragraph:
        # Wrapping breaks a paragraph's long words for good, so each width has its own.
        if width not in self._wrapped:
            self._wrapped[width] = Paragraph(self._markup, self._style)
            self._wrapped[width].wrap(width, 0)
        return self._wrapped[width]

    def measure(self, width: float) -> float:
        return self._at(width).height if self._markup else 0

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        if self._markup:
            self._at(width).drawOn(canvas, left, top - self.height(width))

    def cut(self, width: float, room: float) -> Parts:
        lines = round(self.height(width) / self._style.leading)
        if lines <= _KEPT_WHOLE:
            return None, self
        return _Excerpt(self._at(width), 0, lines).cut(width, room)


class _Excerpt(Block):
    """Some of a wrapped paragraph's lines. Platypus would wrap the rest anew after each break."""

    def __init__(self, whole: Paragraph, first: int, end: int) -> None:
        super().__init__()
        self._whole, self._first, self._end = whole, first, end

    def measure(self, width: float) -> float:
        return (self._end - self._first) * self._whole.style.leading

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        part = copy(self._whole)
        part.blPara = part.blPara.clone(lines=part.blPara.lines[self._first : self._end])  # type: ignore[attr-defined]
        part.height = self.height(width)
        part.drawOn(canvas, left, top - part.height)

    def cut(self, width: float, room: float) -> Parts:
        middle = min(self._end - 2, self._first + int(room // self._whole.style.leading))
        if middle < self._first + 2:
            return None, self
        return _Excerpt(self._whole, self._first, middle), _Excerpt(self._whole, middle, self._end)


def note(*parts: Words) -> Text:
    return Text(quiet(joined(parts)), size=SMALL)


def entry(name: Words, *parts: Words) -> Text:
    """A paragraph that starts with its name."""
    return Text(bold(name), *parts)
