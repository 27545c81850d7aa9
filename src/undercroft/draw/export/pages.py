"""A map as PDF: on one page, and then perhaps on sheets to join, at an inch a square."""

from io import BytesIO
from itertools import product
from string import ascii_uppercase

from msgspec import structs
from reportlab.lib.units import inch

from undercroft.draw.export import lettering
from undercroft.draw.export.copies import Copy, floor_of
from undercroft.draw.export.inking import inked, pictures
from undercroft.draw.export.poster import poster
from undercroft.draw.export.walls import barriers, polylines
from undercroft.draw.pdf import LIGHT_ON_INK, PAPERS, Painter, Paper, new_canvas
from undercroft.draw.shapes import SQUARE, Box, Label, Paint, Path, Shape, Shapes, rectangle
from undercroft.engine.views import MapView

_MARGIN = 30
_CAPTION = 36
_BLEED = 20  # Of the map, beyond the cutting line, so that a wall along it is whole.
_INKS: dict[Paint, str] = LIGHT_ON_INK | {
    "hatch": "#999999",
    "danger": "#555555",
    "hero": "#777777",
    "mat": "#E6E6E6",
    "void": "#999999",
}
_NEIGHBOURS = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}

Tiles = dict[tuple[int, int], Box]
"""By column and row."""


def as_pdf(copy: Copy, paper: Paper, tiled: bool) -> bytes:
    file = BytesIO()
    canvas = new_canvas(file, PAPERS[paper], copy.title)
    canvas.setViewerPreference("PrintScaling", "None")
    painter = Painter(canvas, pictures(), _INKS)
    tiles = _tiles(copy.view, paper) if tiled else {}
    _whole_page(painter, copy, paper, inked(copy.view))
    if len(tiles) > 1:
        bare_view = structs.replace(copy.view, doors=(), tokens=(), patches=(), rooms=())
        guide = Copy(copy.title, f"How the {len(tiles)} sheets join", copy.credits, bare_view)
        _whole_page(painter, guide, paper, _index(copy.view, tiles))
    bare = inked(copy.view, with_figures=False) if tiled else []
    for place in tiles:
        _tile_page(painter, copy, paper, bare, tiles, place)
    canvas.save()
    return file.getvalue()


def _whole_page(painter: Painter, copy: Copy, paper: Paper, drawing: Shapes) -> None:
    width, height = PAPERS[paper]
    sheet = poster(copy, width - 2 * _MARGIN, height - 2 * _MARGIN)
    if sheet.landscape:
        width, height = height, width
    left, top, across, down = sheet.box
    # A letter may reach a little outside its box.
    slack = round(_MARGIN / 2 / sheet.scale)
    box = left - slack, top - slack, across + 2 * slack, down + 2 * slack
    painter.canvas.setPageSize((width, height))
    shapes = [*drawing, *sheet.words]
    painter.paint(shapes, box, (width - box[2] * sheet.scale) / 2, height - _MARGIN / 2, sheet.scale)
    painter.canvas.showPage()


def _tiles(view: MapView, paper: Paper) -> Tiles:
    """Those with no floor on them are left out. The last of a row or a column is cut short."""
    width, height = PAPERS[paper]
    columns, rows = int((width - 2 * _MARGIN) / inch), int((height - 2 * _MARGIN - _CAPTION) / inch)
    used = {((y - 1) // rows, (x - 1) // columns) for x, y in floor_of(view.rooms)}
    return {
        (column, row): (
            (1 + column * columns) * SQUARE,
            (1 + row * rows) * SQUARE,
            min(columns, view.width - column * columns) * SQUARE,
            min(rows, view.height - row * rows) * SQUARE,
        )
        for row, column in sorted(used)
    }


def _name(place: tuple[int, int]) -> str:
    return f"{ascii_uppercase[place[0]]}{place[1] + 1}"


def _index(view: MapView, tiles: Tiles) -> list[Shape]:
    """Where each sheet goes, over a faint plan."""
    lines = polylines(barriers(view, secret_doors=False)[0])
    plan = "".join("M" + "L".join(f"{x * SQUARE} {y * SQUARE}" for x, y in line) for line in lines)
    shapes: list[Shape] = [Path(plan, stroke="grid", width=10)]
    for place, (left, top, width, height) in tiles.items():
        shapes.append(Path(rectangle(left, top, width, height), stroke="ink", width=6))
        shapes.append(
            Label(
                left + width / 2,
                top + height / 2,
                _name(place),
                min(150, width * 0.6, height * 0.7),
                face="bold",
            )
        )
    return shapes


def _tile_page(
    painter: Painter, copy: Copy, paper: Paper, shapes: Shapes, tiles: Tiles, place: tuple[int, int]
) -> None:
    width, height = PAPERS[paper]
    left, top, across, down = tiles[place]
    scale, edge = inch / SQUARE, (width - (width - 2 * _MARGIN) // inch * inch) / 2
    near = [
        shape
        for shape in shapes
        if isinstance(shape, Path)
        or (
            -2 * SQUARE < shape.x - left < across + 2 * SQUARE
            and -2 * SQUARE < shape.y - top < down + 2 * SQUARE
        )
    ]
    map_top = _MARGIN + _CAPTION - 6
    painter.canvas.setPageSize((width, height))
    bled = left - _BLEED, top - _BLEED, across + 2 * _BLEED, down + 2 * _BLEED
    painter.paint(near, bled, edge - _BLEED * scale, height - map_top + _BLEED * scale, scale)
    joins = ", ".join(
        f"{_name(other)} {side}"
        for side, (right, below) in _NEIGHBOURS.items()
        if (other := (place[0] + right, place[1] + below)) in tiles
    )
    caption = (
        f"Sheet {_name(place)}{f' (joins {joins})' * bool(joins)}. Print at 100%, and cut between the marks."
    )
    words = [
        *lettering.paragraph(caption, width, face="bold").placed(edge, _MARGIN - 10),
        *lettering.credits(copy, width - 2 * edge).placed(edge, height - _MARGIN - 10),
    ]
    marks = _cutting_marks(edge, map_top, across * scale, down * scale)
    painter.paint([marks, *words], (0, 0, round(width), round(height)), 0, height, 1)
    painter.canvas.showPage()


def _cutting_marks(left: float, top: float, width: float, height: float) -> Path:
    strokes = [
        f"M{x + out_x * 4:g} {y:g}L{x + out_x * 22:g} {y:g}M{x:g} {y + out_y * 4:g}L{x:g} {y + out_y * 22:g}"
        for (x, out_x), (y, out_y) in product(((left, -1), (left + width, 1)), ((top, -1), (top + height, 1)))
    ]
    return Path("".join(strokes), stroke="ink", width=0.5)
