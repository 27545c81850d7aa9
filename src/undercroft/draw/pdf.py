"""Writes shapes on a PDF's canvas."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import BinaryIO, Literal

from reportlab.lib import pagesizes
from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from undercroft.draw import fonts
from undercroft.draw.shapes import BASELINE, PALETTE, Box, Disc, Face, Label, Paint, Path, Shape, Shapes
from undercroft.engine.text import printable

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
"""Width and height, in points."""

_BLACKS: tuple[Paint, ...] = ("ink", "danger", "hero", "rival", "void")
_GREYS: dict[Paint, str] = {"hatch": "#777777", "quiet": "#555555", "grid": "#BBBBBB", "moss": "#DDDDDD"}
LIGHT_ON_INK = {paint: _GREYS.get(paint, "#000000" if paint in _BLACKS else "#FFFFFF") for paint in PALETTE}

_FAR = 10_000  # No stock picture reaches so far from its origin.


def new_canvas(file: BinaryIO, size: tuple[float, float], title: str) -> Canvas:
    """The same drawing gives the same bytes."""
    _glyphs()
    canvas = Canvas(file, size, invariant=True, pageCompression=1, initialFontName=fonts.REGULAR)  # type: ignore[arg-type]
    canvas.setTitle(printable(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Undercroft")
    return canvas


def legible(text: str) -> str:
    """A letter that the font lacks loses its accents, or else is a question mark, and never a blank."""
    glyphs = _glyphs()

    def nearest(letter: str) -> str:
        bare = unicodedata.normalize("NFKD", letter)[0]
        return letter if ord(letter) in glyphs or letter == "\n" else bare if ord(bare) in glyphs else "?"

    return "".join(map(nearest, unicodedata.normalize("NFC", printable(text))))


def text_width(text: str, face: Face, size: float) -> float:
    _glyphs()
    return pdfmetrics.stringWidth(text, fonts.FACES[face], size)


class Painter:
    """Draws each stock picture once for the whole file, however often it is stamped."""

    def __init__(
        self, canvas: Canvas, stock: Mapping[str, Shapes], palette: Mapping[Paint, str] = LIGHT_ON_INK
    ) -> None:
        self.canvas, self.stock, self.palette = canvas, stock, palette

    def paint(self, shapes: Shapes, box: Box, left: float, top: float, scale: float) -> None:
        """The part inside `box`, with its top left at that point of the page. `scale` is points to a unit."""
        canvas = self.canvas
        canvas.saveState()
        canvas.transform(scale, 0, 0, -scale, left - box[0] * scale, top + box[1] * scale)
        frame = canvas.beginPath()
        frame.rect(*box)
        canvas.clipPath(frame, stroke=0)
        self._shapes(shapes, "none")
        canvas.restoreState()

    def _shapes(self, shapes: Shapes, tint: Paint) -> None:
        self.canvas.setLineCap(1)
        self.canvas.setLineJoin(1)
        for shape in shapes:
            self._shape(shape, tint)

    def _shape(self, shape: Shape, tint: Paint) -> None:
        canvas = self.canvas
        if isinstance(shape, Path):
            canvas.setDash([shape.dash] if shape.dash else [])
            if shape.d:
                canvas.drawPath(_traced(canvas, shape.d), *self._inks(shape, tint), fillMode=1)
        elif isinstance(shape, Disc):
            canvas.setDash([])
            canvas.circle(shape.x, shape.y, shape.radius, *self._inks(shape, tint))
        else:
            canvas.saveState()
            canvas.translate(shape.x, shape.y)
            if isinstance(shape, Label):
                canvas.scale(1, -1)
                canvas.setFont(fonts.FACES[shape.face], shape.size)
                canvas.setFillColor(HexColor(self.palette.get(shape.fill, "#000000")))
                write = canvas.drawString if shape.anchor == "start" else canvas.drawCentredString
                write(0, -BASELINE * shape.size, legible(shape.text))
            else:
                canvas.rotate(shape.turn)
                canvas.scale(shape.scale, shape.scale)
                canvas.doForm(self._form(shape.name, shape.tint if shape.tint != "none" else tint))
            canvas.restoreState()

    def _inks(self, shape: Path | Disc, tint: Paint) -> tuple[int, int]:
        """Sets the colours, and says whether to stroke and whether to fill."""
        fill = tint if shape.fill == "tint" else shape.fill
        if fill != "none":
            self.canvas.setFillColor(HexColor(self.palette[fill]))
        if shape.stroke != "none":
            self.canvas.setStrokeColor(HexColor(self.palette[shape.stroke]))
            self.canvas.setLineWidth(shape.width)
        return int(shape.stroke != "none"), int(fill != "none")

    def _form(self, picture: str, tint: Paint) -> str:
        canvas, name = self.canvas, f"{picture}-{tint}"
        if not canvas.hasForm(name):
            canvas.beginForm(name, -_FAR, -_FAR, _FAR, _FAR)
            self._shapes(self.stock[picture], tint)
            canvas.endForm()
        return name


@cache
def _glyphs() -> frozenset[int]:
    """Registers the fonts, and gives the characters that all of them have."""
    loaded = [TTFont(name, path) for name, path in fonts.FILES.items()]
    for font in loaded:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(fonts.REGULAR, fonts.REGULAR, fonts.BOLD, fonts.ITALIC, fonts.BOLD)
    return frozenset.intersection(*(frozenset(font.face.charToGlyph) for font in loaded))


def _traced(canvas: Canvas, data: str) -> PDFPathObject:
    path, x, y = canvas.beginPath(), 0.0, 0.0
    for verb, words in re.findall(r"([MLQCZ])([^MLQCZ]*)", data):
        numbers = [float(word) for word in words.replace(",", " ").split()]
        if verb == "Q":  # A PDF has only cubic curves.
            pull_x, pull_y, end_x, end_y = numbers
            first = (x + 2 * pull_x) / 3, (y + 2 * pull_y) / 3
            path.curveTo(*first, (end_x + 2 * pull_x) / 3, (end_y + 2 * pull_y) / 3, end_x, end_y)
        else:
            {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}[verb](*numbers)  # type: ignore[operator]
        x, y = numbers[-2:] or (x, y)
    return path
