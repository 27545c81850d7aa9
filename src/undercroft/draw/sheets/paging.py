"""Fits pages to the paper, between a title and the credits."""

from collections.abc import Iterator

from reportlab.pdfgen.canvas import Canvas

from undercroft.draw.sheets.blocks import Block, Row, Stack
from undercroft.draw.sheets.sheet import Page
from undercroft.draw.sheets.words import Text, Words, bold, italic, quiet, sized

MARGIN = 28
"""Ten millimetres, which home printers can reach."""
SMALLEST = 0.8
_SCALE_STEP = 0.04
_RUNNING_ON = 0.96
_GAP = 6


def print_page(
    canvas: Canvas, paper: tuple[float, float], page: Page, game: str, title: str, credits: str
) -> None:
    width = paper[0] - 2 * MARGIN
    foot = Text(quiet(page.small_print), quiet(credits), quiet("Printed by Undercroft."), size=5.6)
    room = paper[1] - 2 * MARGIN - foot.height(width) - _GAP
    name = Text(bold(title), sized(quiet(game), 9), size=14)
    body = Stack([_masthead(name, page.subject), *page.blocks], _GAP, _masthead(name, italic("continued")))
    for side, scale in _sides(body, width, room, page.largest):
        canvas.saveState()
        canvas.translate(MARGIN, paper[1] - MARGIN)
        canvas.scale(scale, scale)
        side.draw(canvas, 0, 0, width / scale, room / scale)
        canvas.restoreState()
        foot.draw(canvas, MARGIN, MARGIN + foot.height(width), width, 0)
        canvas.showPage()


def _masthead(name: Text, subject: Words) -> Block:
    on_its_baseline = Row([Text(subject, size=10, align="right")], padding=4)
    return Row([name, on_its_baseline], (3, 2), leads=True)


def _sides(body: Block, width: float, room: float, largest: float) -> Iterator[tuple[Block, float]]:
    """What goes on each side of paper, and at what scale."""
    scales = [largest - step * _SCALE_STEP for step in range(round((largest - SMALLEST) / _SCALE_STEP) + 1)]
    for scale in scales:
        excess = body.height(width / scale) * scale / room
        if excess <= 1:
            yield body, scale
            return
        if excess * (SMALLEST / scale) ** 2 > 1.15:  # Text shrinks both ways, and even that would not do.
            break
    left: Block | None = body
    while left:
        side, rest = left.split(width / _RUNNING_ON, room / _RUNNING_ON)
        if side is None:  # It has no place to break, so it is shrunk, and never cut off.
            yield left, min(_RUNNING_ON, room / left.height(width / _RUNNING_ON))
            return
        yield side, _RUNNING_ON
        left = rest
