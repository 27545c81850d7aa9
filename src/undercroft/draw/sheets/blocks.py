"""Blocks, and the three ways to put them together. Lengths are in points.

Platypus cannot break side-by-side columns over a page, nor hand spare room to the lines that are for
writing on. These can, so whatever a sheet holds is printed, and a sparse one still fills its page.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

INK, QUIET, FAINT = (Color(grey, grey, grey) for grey in (0, 0.33, 0.68))
GUTTER = 11
HAIRLINE = 0.35
_TALLEST_REPEATED = 60
"""A taller heading is printed once: repeated, it could leave no room for what it heads."""

Parts = tuple["Block | None", "Block | None"]
"""What fits, and what is left."""


class Block(ABC):
    grows = False
    """Whether it can use more height than it needs."""
    leads = False
    """Whether it must stay with the block after it."""

    def __init__(self) -> None:
        self._heights: dict[float, float] = {}

    def height(self, width: float) -> float:
        if width not in self._heights:
            self._heights[width] = self.measure(width)
        return self._heights[width]

    def split(self, width: float, room: float) -> Parts:
        return (self, None) if self.height(width) <= room else self.cut(width, room)

    def cut(self, width: float, room: float) -> Parts:
        """It is too tall for the room."""
        return None, self

    @abstractmethod
    def measure(self, width: float) -> float: ...

    @abstractmethod
    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None: ...


class Stack(Block):
    """One under another. `again` heads what runs on to another column or page.

    One that is no taller than `whole` moves there in one piece.
    """

    def __init__(
        self, blocks: Iterable[Block | None], gap: float = 0, again: Block | None = None, whole: float = 0
    ) -> None:
        super().__init__()
        self.whole = whole
        self.blocks, self.gap, self.again = [block for block in blocks if block], gap, again
        self.grows = any(block.grows for block in self.blocks)

    def measure(self, width: float) -> float:
        return sum(block.height(width) for block in self.blocks) + self.gap * max(0, len(self.blocks) - 1)

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        share = max(0, height - self.height(width)) / max(1, sum(block.grows for block in self.blocks))
        for block in self.blocks:
            tall = block.height(width) + share * block.grows
            block.draw(canvas, left, top, width, tall)
            top -= tall + self.gap

    def cut(self, width: float, room: float) -> Parts:
        if self.height(width) <= self.whole:
            return None, self
        kept: list[Block] = []
        left: list[Block] = []
        for index, block in enumerate(self.blocks):
            head, tail = block.split(width, room)
            kept += [head] if head else []
            if tail:
                left = [tail, *self.blocks[index + 1 :]]
                break
            room -= block.height(width) + self.gap
        while left and kept and kept[-1].leads:
            left.insert(0, kept.pop())
        if not kept:
            return None, self
        again = self.again if self.again and self.again.height(width) <= _TALLEST_REPEATED else None
        return Stack(kept, self.gap), Stack([again, *left], self.gap, again) if left else None


class Row(Block):
    """Side by side, sharing the width in proportion. A `rule` is a line of that weight underneath.

    It is at `least` so tall, and if `divided` has a hairline between each block and the next.
    """

    def __init__(
        self,
        blocks: Sequence[Block | None],
        shares: Sequence[float] = (),
        gap: float = GUTTER,
        padding: float = 0,
        rule: float = 0,
        least: float = 0,
        leads: bool = False,
        divided: bool = False,
    ) -> None:
        super().__init__()
        self.divided = divided
        self.blocks, self.shares = blocks, shares or [1] * len(blocks)
        self.gap, self.padding, self.rule, self.least, self.leads = gap, padding, rule, least, leads
        self.grows = any(block and block.grows for block in blocks)

    def _cells(self, width: float) -> Iterator[tuple[Block | None, float]]:
        unit = (width - self.gap * (len(self.blocks) - 1)) / sum(self.shares)
        return zip(self.blocks, (share * unit for share in self.shares), strict=True)

    def _tallest(self, width: float) -> float:
        return max((block.height(wide) for block, wide in self._cells(width) if block), default=0)

    def measure(self, width: float) -> float:
        return max(self.least, self._tallest(width) + 2 * self.padding)

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        if self.rule:
            draw_rule(canvas, left, top - height, width, self.rule)
        margin, right = (self.height(width) - self._tallest(width)) / 2, left + width
        for block, wide in self._cells(width):
            if block:
                block.draw(canvas, left, top - margin, wide, height - 2 * margin)
            left += wide + self.gap
            if self.divided and left < right:
                canvas.setStrokeColor(FAINT)
                canvas.setLineWidth(HAIRLINE)
                canvas.line(left - self.gap / 2, top, left - self.gap / 2, top - height)

    def cut(self, width: float, room: float) -> Parts:
        room -= 2 * self.padding
        parts = [block.split(wide, room) if block else (None, None) for block, wide in self._cells(width)]
        heads, tails = zip(*parts, strict=True)
        if not any(tails) or any(tail and not head for head, tail in parts):
            return None, self
        style = self.shares, self.gap, self.padding
        return Row(heads, *style, divided=self.divided), Row(tails, *style, self.rule, divided=self.divided)


class Columns(Block):
    """Runs down one column and on to the next, and makes them as even as it can."""

    _STEP = 3

    def __init__(self, blocks: Iterable[Block | None], count: int = 2, gap: float = 4) -> None:
        super().__init__()
        self.flow, self.count = Stack(blocks, gap), count
        self._rows: dict[float, Row] = {}

    def _poured(self, width: float, room: float) -> tuple[list[Block | None], Block | None]:
        columns: list[Block | None] = []
        left: Block | None = self.flow
        for _ in range(self.count):
            head, left = left.split(self._each(width), room) if left else (None, None)
            columns.append(head)
        return columns, left

    def _each(self, width: float) -> float:
        return (width - GUTTER * (self.count - 1)) / self.count

    def _even(self, width: float) -> Row:
        if width not in self._rows:
            enough = self.flow.height(self._each(width))
            short = enough / self.count - self._STEP
            while enough - short > self._STEP:
                middle = (short + enough) / 2
                short, enough = (middle, enough) if self._poured(width, middle)[1] else (short, middle)
            self._rows[width] = Row(self._poured(width, enough)[0])
        return self._rows[width]

    def measure(self, width: float) -> float:
        return self._even(width).height(width)

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        self._even(width).draw(canvas, left, top, width, height)

    def split(self, width: float, room: float) -> Parts:
        # Evening out a long run only to find that it is too tall would be most of the work.
        too_long = self.flow.height(self._each(width)) > 2 * room * self.count
        return self.cut(width, room) if too_long else super().split(width, room)

    def cut(self, width: float, room: float) -> Parts:
        columns, left = self._poured(width, room)
        return (Row(columns), Columns([left], self.count) if left else None) if any(columns) else (None, self)


def draw_rule(canvas: Canvas, left: float, level: float, width: float, weight: float) -> None:
    """A hairline is grey, and any heavier one black."""
    canvas.setStrokeColor(FAINT if weight <= HAIRLINE else INK)
    canvas.setLineWidth(weight)
    canvas.line(left, level, left + width, level)
