"""Lays out a map with its heading, legend, key and credits on one sheet."""

from math import ceil

from msgspec import Struct

from undercroft.draw.export import lettering
from undercroft.draw.export.copies import Copy
from undercroft.draw.export.inking import extent
from undercroft.draw.export.lettering import GUTTER, Lettering, stacked
from undercroft.draw.shapes import SQUARE, Box, Shape

_COLUMN = 165  # Points, at the least.
_LARGEST_SQUARE = 48
_SHRINKINGS = (1, 1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3, 4, 6)
"""The words are made so many times smaller, until they leave the map its share of the sheet."""
_MAPS_SHARE = 0.5


class Poster(Struct, frozen=True):
    """The words, and a box round them and the map, in the map's own units."""

    words: list[Shape]
    box: Box
    scale: float  # Points to a unit, to fit the sheet.
    landscape: bool


def poster(copy: Copy, width: float, height: float) -> Poster:
    """The way up, and the place for the key, that leave the map largest. The sheet is in points."""
    _, _, across, down = extent(copy.view)
    alone = min(
        max(min(width / across, height / down), min(height / across, width / down)), _LARGEST_SQUARE / SQUARE
    )
    for shrinking in _SHRINKINGS:
        ways = [
            (width, height, 0),
            (height, width, 0),
            *((height, width, side) for side in (1, 2) if copy.key),
        ]
        best = max((_laid_out(copy, *way, shrinking) for way in ways), key=lambda each: each.scale)
        if best.scale >= alone * _MAPS_SHARE**0.5:
            break
    return best


def in_whole_squares(box: Box, margin: int) -> Box:
    """So that a grid laid from the picture's corner meets the map's."""
    left, top = ((side - margin) // SQUARE * SQUARE for side in box[:2])
    right, bottom = (ceil((box[axis] + box[axis + 2] + margin) / SQUARE) * SQUARE for axis in (0, 1))
    return left, top, right - left, bottom - top


def _laid_out(copy: Copy, width: float, height: float, side_columns: int, shrinking: float) -> Poster:
    """With no `side_columns`, the key goes beneath the map."""
    width, height = width * shrinking, height * shrinking
    side_width = side_columns * (_COLUMN + 2 * GUTTER)
    main = width - side_width
    above, side = lettering.heading(copy, main), Lettering([], 0)
    beneath = [lettering.legend(copy.view, main), lettering.credits(copy, main)]
    if side_columns:
        side = lettering.key(copy.key, side_width - GUTTER, side_columns)
    else:
        beneath.insert(1, lettering.key(copy.key, width, int((width + GUTTER) / (_COLUMN + GUTTER))))
    below = stacked(*beneath, gap=8)
    _, _, across, down = extent(copy.view)
    fit = min(
        main / across, (height - above.height - below.height) / down, _LARGEST_SQUARE / SQUARE * shrinking
    )
    unit = 1 / max(fit, 0.02)
    left, top = (across - main * unit) / 2, -above.height * unit
    words: list[Shape] = [
        *above.placed(left, top, unit),
        *below.placed(left, down, unit),
        *side.placed(left + (main + GUTTER) * unit, top + 6 * unit, unit),
    ]
    used = max(above.height + down / unit + below.height, side.height + 6)
    box = round(left), round(top), round(width * unit), round(used * unit)
    return Poster(words, box, min(1, height / used) / unit / shrinking, width > height)
