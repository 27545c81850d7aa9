"""Writes shapes as PNG.

resvg takes seconds over a whole dungeon at 100 pixels a square. So it draws each different shape once, and
Pillow pastes them. A palette then makes the file smaller, and quicker to compress.
"""

import re
from functools import cache, lru_cache
from io import BytesIO
from math import ceil, cos, floor, radians, sin

from msgspec import structs
from PIL import Image, ImageColor, ImageDraw, ImageFont
from resvg_py import svg_to_bytes

from undercroft.draw import fonts, svg
from undercroft.draw.export.inking import PAPER, pictures, pictures_in
from undercroft.draw.shapes import BASELINE, PALETTE, SQUARE, Box, Disc, Label, Paint, Path, Shapes, Stamp

MOST_PIXELS = 6400**2
"""The largest board fits, at full size."""

_Spot = tuple[float, float]
_BLENDS: dict[Paint, tuple[Paint, ...]] = {
    "ink": ("lit", "floor", "rock", "wood", "gold", "danger", "hero", "rival", "reach", "moss"),
    "hatch": ("rock", "floor"),
    "quiet": ("lit", "floor"),
    "cream": ("danger", "hero", "rival", "gold"),
    "lit": ("moss", "void"),
}
"""The paints that meet along an edge, and so need the shades between them."""
_SHADES = 9


def pixels_a_square(box: Box, most: int = MOST_PIXELS) -> int:
    """100, unless the picture would be too large."""
    fitting = (size for size in range(SQUARE, 0, -5) if box[2] * box[3] * size**2 <= most * SQUARE**2)
    return next(fitting, 1)


def png(shapes: Shapes, box: Box, pixels: int) -> bytes:
    """`pixels` are to a square."""
    picture = _painted(shapes, box, pixels).quantize(palette=_palette(), dither=Image.Dither.NONE)
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def clear_png(shapes: Shapes, box: Box, pixels: int) -> bytes:
    """For something small, with no text and no background."""
    return _rendered(shapes, box, _size(box, pixels))


def _painted(shapes: Shapes, box: Box, pixels: int) -> Image.Image:
    picture = Image.new("RGB", _size(box, pixels), PALETTE[PAPER])
    scale, pen = pixels / SQUARE, ImageDraw.Draw(picture)
    for shape in shapes:
        x, y = (0, 0) if isinstance(shape, Path) else (shape.x, shape.y)
        x, y = (x - box[0]) * scale, (y - box[1]) * scale
        if isinstance(shape, Label):
            from undercroft.draw.pdf import legible  # Slow to import, and a tabletop's picture has no text.

            size, anchor = shape.size * scale, "ls" if shape.anchor == "start" else "ms"
            font = _font(fonts.FACES[shape.face], max(1, size))
            pen.text((x, y + BASELINE * size), legible(shape.text), PALETTE[shape.fill], font, anchor)
        else:
            sprite, left, top = _sprite(
                shape if isinstance(shape, Path) else structs.replace(shape, x=0, y=0), pixels
            )
            picture.paste(sprite, (round(x) + left, round(y) + top), sprite)
    return picture


def _size(box: Box, pixels: int) -> tuple[int, int]:
    return box[2] * pixels // SQUARE, box[3] * pixels // SQUARE


def _rendered(shapes: Shapes, box: tuple[float, ...], size: tuple[int, int]) -> bytes:
    frame = f'width="{size[0]}" height="{size[1]}" viewBox="{" ".join(map(str, box))}"'
    inside = svg.definitions(pictures_in(shapes)) + svg.markup(shapes)
    markup = f'<svg xmlns="http://www.w3.org/2000/svg" {frame} {svg.ROUND}>{inside}</svg>'
    return bytes(svg_to_bytes(markup, skip_system_fonts=True))


@lru_cache(maxsize=256)
def _sprite(shape: Path | Disc | Stamp, pixels: int) -> tuple[Image.Image, int, int]:
    """With its top left corner's distance from the origin, in pixels."""
    scale = pixels / SQUARE
    xs, ys = zip(*_corners([shape]), strict=True)
    left, top = floor(min(xs) * scale) - 1, floor(min(ys) * scale) - 1
    size = ceil(max(xs) * scale) + 1 - left, ceil(max(ys) * scale) + 1 - top
    box = tuple(each / scale for each in (left, top, *size))
    return Image.open(BytesIO(_rendered([shape], box, size))).convert("RGBA"), left, top


def _corners(shapes: Shapes) -> list[_Spot]:
    """Of a box round each shape."""
    corners: list[_Spot] = []
    for shape in shapes:
        if isinstance(shape, Stamp):
            along, over = (shape.scale * part(radians(shape.turn)) for part in (cos, sin))
            inner = _corners(pictures()[shape.name])
            corners += [(shape.x + x * along - y * over, shape.y + x * over + y * along) for x, y in inner]
        elif isinstance(shape, Disc):
            reach = shape.radius + shape.width
            corners += [(shape.x + x, shape.y + y) for x in (-reach, reach) for y in (-reach, reach)]
        elif isinstance(shape, Path):
            numbers = [float(word) for word in re.findall(r"-?[\d.]+", shape.d)] or [0, 0]
            xs, ys = (
                (min(axis) - shape.width, max(axis) + shape.width) for axis in (numbers[::2], numbers[1::2])
            )
            corners += [(x, y) for x in xs for y in ys]
    return corners


@lru_cache(maxsize=32)
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(fonts.FILES[name], size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _palette() -> Image.Image:
    paints: dict[Paint, tuple[int, ...]] = {
        paint: ImageColor.getrgb(colour) for paint, colour in PALETTE.items() if paint != "none"
    }
    shades = [
        tuple(
            start + (end - start) * step // _SHADES
            for start, end in zip(paints[one], paints[other], strict=True)
        )
        for one, others in _BLENDS.items()
        for other in others
        for step in range(1, _SHADES)
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in (*paints.values(), *shades) for part in colour])
    return palette
