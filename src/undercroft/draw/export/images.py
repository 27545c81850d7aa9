"""A map with its words, as SVG and as PNG; and the bare picture that a virtual tabletop shows."""

from undercroft.draw import svg
from undercroft.draw.export.copies import Copy, backdrop
from undercroft.draw.export.inking import PAPER, extent, inked, pictures_in
from undercroft.draw.export.poster import in_whole_squares, poster
from undercroft.draw.shapes import Box, Path, Shape, rectangle

_SHEET = 540, 780  # The lettering is as large as it would be on paper of this many points.
_MARGIN = 14
_MOST_PIXELS = 4600**2


def as_svg(copy: Copy) -> bytes:
    return _document(*_with_words(copy), copy.title)


def as_png(copy: Copy) -> bytes:
    from undercroft.draw.export import raster

    shapes, box = _with_words(copy)
    return raster.png(shapes, box, raster.pixels_a_square(box, _MOST_PIXELS))


def backdrop_svg(copy: Copy) -> bytes:
    return _document(inked(backdrop(copy.view)), extent(copy.view), copy.title)


def _with_words(copy: Copy) -> tuple[list[Shape], Box]:
    sheet = poster(copy, *_SHEET)
    return [*inked(copy.view), *sheet.words], in_whole_squares(sheet.box, round(_MARGIN / sheet.scale))


def _document(shapes: list[Shape], box: Box, title: str) -> bytes:
    return svg.document(box, pictures_in(shapes), [Path(rectangle(*box), PAPER), *shapes], title).encode()
