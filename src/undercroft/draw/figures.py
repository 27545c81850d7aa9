"""The heroes and foes that stand on a map, with their marks, health and badges."""

from collections.abc import Iterator

from undercroft.draw.faces import RADIUS, face
from undercroft.draw.shapes import Disc, Label, Paint, Path, Shape, Shapes, Stamp, centre, rectangle
from undercroft.draw.stock import stock
from undercroft.engine.choices import Point
from undercroft.engine.views import MapView, Token

_HUDDLES = {
    1: (1.0, [(0, 0)]),
    2: (0.66, [(-21, -17), (21, 17)]),
    4: (0.56, [(-23, -23), (23, 23), (23, -23), (-23, 23)]),
    9: (0.4, [(x, y) for y in (-30, 0, 30) for x in (-30, 0, 30)]),
}
"""For so many figures on one square: their size, and where each stands."""


def places(view: MapView) -> Iterator[tuple[Token, float, float, float]]:
    """Where each hero and foe stands, and its size. Those that share a square are smaller, side by side."""
    crowds: dict[Point, list[Token]] = {}
    for token in view.tokens:
        if token.kind in ("hero", "foe"):
            crowds.setdefault(token.square, []).append(token)
    for square, crowd in crowds.items():
        scale, offsets = _HUDDLES[next((most for most in _HUDDLES if len(crowd) <= most), 9)]
        x, y = centre(square)
        for index, token in enumerate(crowd):
            across, down = offsets[index % len(offsets)]
            yield token, x + across, y + down, scale


def figures(view: MapView) -> list[tuple[Token, Shapes]]:
    # A lone hero needs no mark. A board is seen from further off, so its marks are larger.
    party = view.framed or sum(token.kind == "hero" for token in view.tokens) > 1
    return [(token, _figure(token, x, y, scale, party)) for token, x, y, scale in places(view)]


def _figure(token: Token, x: float, y: float, scale: float, party: bool) -> Shapes:
    paint: Paint = "danger" if token.kind == "foe" else "rival" if token.rival else "hero"
    known = face(token.icon) in stock()
    shapes: list[Shape] = [Stamp(face(token.icon if known else "blank"), x, y, scale=scale, tint=paint)]
    if token.rival:  # So that the two sides differ by more than colour.
        shapes.append(Disc(x, y, (RADIUS - 4) * scale, stroke="cream", width=2.5 * scale))
    if token.turn == "acting":
        shapes.insert(0, Disc(x, y, (RADIUS + 9) * scale, "gold", "ink", 2 * scale))
    if not known:
        shapes.append(Label(x, y, token.mark, round(40 * scale), "cream", "serif"))
    elif party and token.mark:
        shapes += _mark(token.mark, x - 28 * scale, y - 28 * scale, max(scale, 0.75) * 1.5)
    elif token.kind == "foe" and token.mark.isupper():
        shapes += _mark(token.mark, x - 28 * scale, y - 28 * scale, max(scale, 0.75))
    if token.health:
        now, most = token.health
        left, top, width = x - 25 * scale, y + 35 * scale, 50 * scale
        shapes.append(Path(rectangle(left, top, width, 9 * scale), "cream", "ink", 2 * scale))
        shapes.append(Path(rectangle(left, top, round(width * now / most, 1), 9 * scale), paint, "ink", 1))
    if token.turn == "done":
        shapes.append(Stamp("sign-done", x + 29 * scale, y - 29 * scale, scale=scale))
    if token.laden:
        shapes.append(Stamp("token", x + 31 * scale, y + 17 * scale, scale=0.55 * scale))
    return shapes


def _mark(mark: str, x: float, y: float, size: float) -> Shapes:
    letters = round(size * (16 if len(mark) < 2 else 27 / len(mark) if size > 1 else 16))
    return [Disc(x, y, 12 * size, "hatch", "cream", 1.5), Label(x, y, mark, letters, "cream")]
