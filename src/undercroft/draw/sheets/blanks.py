"""Places for a pencil: lines, labelled boxes and tallies."""

from collections.abc import Mapping, Sequence

from reportlab.pdfgen.canvas import Canvas

from undercroft.draw import fonts
from undercroft.draw.sheets.blocks import HAIRLINE, INK, QUIET, Block, Row, Stack, draw_rule
from undercroft.draw.sheets.words import SMALL, Text, Words, bold, quiet, sized

PENCIL_LINE = 15
_NOTHING_YET = "\N{NO-BREAK SPACE}"
"""Keeps a label on the baseline that it would have beside a value."""


class Lines(Block):
    """At least so many. If it `grows`, it rules all the room that it is given."""

    def __init__(self, count: int = 1, grows: bool = True) -> None:
        super().__init__()
        self._count, self.grows = count, grows

    def measure(self, width: float) -> float:
        return self._count * PENCIL_LINE

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        count = int(height / PENCIL_LINE + 0.1) if self.grows else self._count
        pitch = min(height / max(1, count), 1.2 * PENCIL_LINE) if self.grows else PENCIL_LINE
        for line in range(1, count + 1):
            draw_rule(canvas, left, top - line * pitch, width, HAIRLINE)


def written(values: Mapping[str, Words], shares: Sequence[float] = ()) -> Block:
    """Labelled lines, side by side, each with what is already written on it."""
    lines = [
        Row(
            [Text(sized(quiet(label), SMALL), value if value != "" else _NOTHING_YET, size=8.6)],
            padding=1,
            rule=HAIRLINE,
            least=PENCIL_LINE,
        )
        for label, value in values.items()
    ]
    return Row(lines, shares, gap=7)


class _Box(Block):
    def __init__(self, label: str, value: Words, tall: float) -> None:
        super().__init__()
        self._tall = tall
        self._inside = Stack([Text(quiet(label), size=SMALL), Text(bold(value), size=10)])

    def measure(self, width: float) -> float:
        return max(self._tall, self._inside.height(width - 5) + 3)

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        canvas.setStrokeColor(QUIET)
        canvas.setLineWidth(0.5)
        canvas.roundRect(left, top - height, width, height, 2.5)
        self._inside.draw(canvas, left + 3, top - 1.5, width - 5, 0)


class Boxes(Row):
    """Labelled boxes for numbers. A value keeps to the left, to leave room for its next one."""

    def __init__(self, values: Mapping[str, Words], shares: Sequence[float] = (), tall: float = 27) -> None:
        super().__init__([_Box(label, value, tall) for label, value in values.items()], shares, gap=3)


class Ticks(Block):
    """A tally in groups, with the first `done` struck through. Each group's last box bears its number.

    One that `fills` has enough more boxes to complete its last row.
    """

    MOST = 200
    _GAP = 2.5

    def __init__(
        self, count: int, done: int = 0, group: int = 5, side: float = 8.5, fills: bool = False
    ) -> None:
        super().__init__()
        self._fills = fills
        self._count, self._done, self._group, self._side = min(count, self.MOST), done, group, side

    def _places(self, width: float) -> list[tuple[float, float]]:
        group, side = self._group, self._side
        groups = int((width + self._GAP) // (group * side + self._GAP))
        across = groups * group or max(1, int((width - self._GAP) // side))
        count = self._count + -self._count % across * self._fills
        columns = [index % across for index in range(count)]
        return [
            (column * side + column // group * self._GAP, index // across * (side + self._GAP))
            for index, column in enumerate(columns)
        ]

    def measure(self, width: float) -> float:
        return self._places(width)[-1][1] + self._side + 1 if self._count > 0 else 0

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        side = self._side
        canvas.setFont(fonts.REGULAR, side * 0.5)
        canvas.setFillColor(QUIET)
        for number, (across, down) in enumerate(self._places(width), 1):
            x, y = left + across, top - 0.5 - down - side
            canvas.setStrokeColor(QUIET)
            canvas.setLineWidth(HAIRLINE)
            canvas.rect(x, y, side, side)
            if number <= self._done:
                canvas.setStrokeColor(INK)
                canvas.setLineWidth(0.7)
                canvas.line(x + 1, y + 1, x + side - 1, y + side - 1)
            elif number % self._group == 0:
                canvas.drawCentredString(x + side / 2, y + side * 0.32, str(number))
