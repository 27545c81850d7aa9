"""Fits pages to the paper, between a title and the credits."""

from bisect import bisect_left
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


def _scale_to_fit(body: Block, width: float, room: float, largest: float) -> float | None:
    """The largest at which it goes on one side. Each try wraps all the text again, so few are made."""

    def fill(scale: float) -> float:
        return body.height(width / scale) * scale / room

    def least_fill(scale: float) -> float:
        ratio = scale / _RUNNING_ON  # At best, text shrinks both ways, and grows only one.
        return fill(_RUNNING_ON) * min(ratio, ratio**2)

    steps = range(round((largest - SMALLEST) / _SCALE_STEP), -1, -1)
    scales = [each for step in steps if least_fill(each := round(SMALLEST + step * _SCALE_STEP, 2)) <= 1]
    if scales and fill(scales[0]) <= 1:
        return scales[0]
    first = bisect_left(scales, True, key=lambda scale: fill(scale) <= 1)
    return scales[first] if first < len(scales) else None


def _sides(body: Block, width: float, room: float, largest: float) -> Iterator[tuple[Block, float]]:
    """What goes on each side of paper, and at what scale."""
    if scale := _scale_to_fit(body, width, room, largest):
        yield body, scale
        return
    left: Block | None = body
    while left:
        side, rest = left.split(width / _RUNNING_ON, room / _RUNNING_ON)
        if side is None:  # It has no place to break, so it is shrunk, and never cut off.
            yield left, min(_RUNNING_ON, room / left.height(width / _RUNNING_ON))
            return
        yield side, _RUNNING_ON
        left = rest
