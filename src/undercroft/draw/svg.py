"""Writes shapes as SVG.

Colours are presentation attributes, so that any renderer shows them, and classes, so that a page can
restyle them. There are no style attributes, variables or filters.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from html import escape

from undercroft.draw.shapes import BASELINE, PALETTE, Box, Disc, Label, Paint, Path, Shape, Shapes
from undercroft.engine.text import printable

_SERIF = "font-family=\"'Iowan Old Style',Charter,'Sitka Text','Charis SIL',Georgia,serif\""
_MEASURED = "font-family=\"'Open Sans','Segoe UI',Helvetica,Arial,sans-serif\""
_FACES = {
    "plain": _MEASURED,
    "bold": f'{_MEASURED} font-weight="700"',
    "serif": f'{_SERIF} font-weight="700"',
    "italic": f'{_SERIF} font-style="italic"',
    "sans": 'font-family="system-ui,sans-serif" font-weight="700"',
}
ROUND = 'stroke-linecap="round" stroke-linejoin="round"'


def markup(shapes: Shapes) -> str:
    return "".join(map(_element, shapes))


def definitions(stock: Mapping[str, Shapes]) -> str:
    groups = "".join(f'<g id="{escape(name)}" {ROUND}>{markup(shapes)}</g>' for name, shapes in stock.items())
    return f"<defs>{groups}</defs>"


def document(box: Box, stock: Mapping[str, Shapes], shapes: Shapes, title: str) -> str:
    """A whole file."""
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, box))}" {ROUND}>'
    return f"{opening}<title>{_text(title)}</title>{definitions(stock)}{markup(shapes)}</svg>"


@lru_cache(maxsize=8192)
def _element(shape: Shape) -> str:
    if isinstance(shape, Path):
        dash = f' stroke-dasharray="{shape.dash}"' if shape.dash else ""
        return f'<path d="{escape(shape.d)}"{_paint(shape.fill, shape.stroke, shape.width)}{dash}/>'
    if isinstance(shape, Disc):
        paint = _paint(shape.fill, shape.stroke, shape.width)
        return f'<circle cx="{shape.x:g}" cy="{shape.y:g}" r="{shape.radius:g}"{paint}/>'
    if isinstance(shape, Label):
        place = f'x="{shape.x:g}" y="{shape.y + shape.size * BASELINE:g}" text-anchor="{shape.anchor}"'
        font = f'font-size="{shape.size:g}" {_FACES[shape.face]}'
        font += f' textLength="{shape.length:g}" lengthAdjust="spacingAndGlyphs"' if shape.length else ""
        return f"<text {place} {font}{_paint(shape.fill, 'none', 0)}>{_text(shape.text)}</text>"
    turn = f"rotate({shape.turn})" if shape.turn else ""
    scale = f"scale({shape.scale:g})" if shape.scale != 1 else ""
    tint = _paint(shape.tint, "none", 0) if shape.tint != "none" else ""
    place = f"translate({shape.x:g} {shape.y:g}){turn}{scale}"
    return f'<use href="#{escape(shape.name)}" transform="{place}"{tint}/>'


@cache
def _paint(fill: Paint, stroke: Paint, width: float) -> str:
    """A tint has no fill of its own, and so inherits its stamp's."""
    paints = (("f", fill), ("s", stroke))
    classes = " ".join(f"{kind}-{paint}" for kind, paint in paints if paint not in ("none", "tint"))
    line = f' stroke="{PALETTE[stroke]}" stroke-width="{width:g}"' if stroke != "none" else ""
    return (
        (f' class="{classes}"' if classes else "")
        + (f' fill="{PALETTE[fill]}"' if fill != "tint" else "")
        + line
    )


def _text(text: str) -> str:
    return escape(printable(text))
