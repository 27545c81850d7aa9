"""A Tiled map: tiles to edit, the finished picture over them, and all that is on it as objects."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import msgspec

from undercroft.draw.export import raster
from undercroft.draw.export.copies import Copy, backdrop, floor_of
from undercroft.draw.export.inking import PAPER, WALL_WIDTH, extent, inked
from undercroft.draw.export.walls import barriers, edge_between, polylines
from undercroft.draw.maps import SIDES
from undercroft.draw.shapes import PALETTE, SQUARE, Path, Shape, rectangle
from undercroft.engine.choices import Point
from undercroft.engine.text import printable

_COLUMNS = 16
"""The tileset is one row: the floor, then a tile for each mix of walls, with north 1, east 2 and so on."""
_FLOOR = 1

Json = dict[str, Any]


def as_tiled(copy: Copy, stem: str) -> tuple[bytes, dict[str, bytes]]:
    """The map, and the files that go beside it, whose names start with `stem`."""
    view, picture, tiles = copy.view, f"{stem}-tiled.png", f"{stem}-tileset.png"
    width, height, pixels = view.width + 2, view.height + 2, raster.pixels_a_square(extent(view))
    squares = [(x, y) for y in range(height) for x in range(width)]
    floor, walls = floor_of(view.rooms), set(barriers(view, secret_doors=True)[0])

    def wall_tile(x: int, y: int) -> int:
        edges = (edge_between((x, y), (x + across, y + down)) for across, down in SIDES)
        mix = sum(1 << side for side, edge in enumerate(edges) if edge in walls)
        return mix and _FLOOR + mix

    grid = {"type": "tilelayer", "width": width, "height": height}
    ids = count(1)
    layers: list[Json] = [
        {"name": "Floor", **grid, "data": [_FLOOR * (square in floor) for square in squares]},
        {"name": "Wall tiles", **grid, "data": [wall_tile(*square) for square in squares]},
        {
            "name": "Picture",
            "type": "imagelayer",
            "image": picture,
            "imagewidth": width * pixels,
            "imageheight": height * pixels,
        },
        *(
            {
                "name": name,
                "type": "objectgroup",
                "draworder": "index",
                "objects": [{"id": next(ids), **each} for each in objects],
            }
            for name, objects in _Objects(copy, pixels).layers().items()
        ),
    ]
    size = {"tilewidth": pixels, "tileheight": pixels}
    tileset = {"firstgid": _FLOOR, "name": "Dungeon", **size, "tilecount": _COLUMNS, "columns": _COLUMNS}
    tileset |= {
        "margin": 0,
        "spacing": 0,
        "image": tiles,
        "imagewidth": _COLUMNS * pixels,
        "imageheight": pixels,
    }
    notes = "\n".join(f"{each.name}: {each.text}" for each in copy.key if not each.label)
    whole = {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": width,
        "height": height,
        **size,
        "backgroundcolor": PALETTE[PAPER],
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties(title=copy.title, copy=copy.subtitle, credits=copy.credits, notes=notes),
        "tilesets": [tileset],
        "layers": [
            {"id": number, "x": 0, "y": 0, "opacity": 1, "visible": True, **layer}
            for number, layer in enumerate(layers, 1)
        ],
    }
    return msgspec.json.encode(whole), {
        picture: raster.png(inked(backdrop(view)), extent(view), pixels),
        tiles: raster.clear_png(list(_tiles()), (0, 0, _COLUMNS * SQUARE, SQUARE), pixels),
    }


class _Objects:
    def __init__(self, copy: Copy, pixels: int) -> None:
        self.copy, self.pixels = copy, pixels

    def layers(self) -> dict[str, list[Json]]:
        view = self.copy.view
        walls, doors = barriers(view, secret_doors=True)
        return {
            "Rooms": list(self._rooms()),
            "Walls": [self._line("wall", line) for line in polylines(walls)],
            "Doors": [
                self._line("door", edge) | {"properties": _properties(state=door.state, secret=door.secret)}
                for edge, door in doors.items()
            ],
            "Things": [
                *(
                    self._box(each.name, each.kind, [square])
                    for each in view.patches
                    for square in each.squares
                ),
                *(self._box(token.name, token.kind, [token.square]) for token in view.tokens),
            ],
        }

    def _rooms(self) -> Iterator[Json]:
        """A box round each, with its squares listed, since few are rectangles."""
        entries = {entry.label: entry for entry in self.copy.key if entry.label}
        for room in self.copy.view.rooms:
            entry = entries.get(room.label)
            name = f"{entry.label} {entry.name}".strip() if entry else ""
            squares = " ".join(f"{x},{y}" for x, y in sorted(room.squares))
            properties = _properties(squares=squares, notes=entry.text if entry else "")
            yield self._box(name, "room", room.squares) | {"properties": properties}

    def _box(self, name: str, kind: str, squares: Sequence[Point]) -> Json:
        xs, ys = zip(*squares, strict=True)
        sides = {"x": min(xs), "y": min(ys), "width": max(xs) + 1 - min(xs), "height": max(ys) + 1 - min(ys)}
        in_pixels = {side: length * self.pixels for side, length in sides.items()}
        return {"name": printable(name), "type": kind, **in_pixels, "rotation": 0, "visible": True}

    def _line(self, kind: str, corners: Sequence[Point]) -> Json:
        left, top = corners[0]
        points = [{"x": (x - left) * self.pixels, "y": (y - top) * self.pixels} for x, y in corners]
        return self._box("", kind, corners[:1]) | {"width": 0, "height": 0, "polyline": points}


def _properties(**values: str | bool) -> list[Json]:
    """Those that are empty or false are left out."""
    return [
        {"name": name, "type": "string", "value": printable(value)}
        if isinstance(value, str)
        else {"name": name, "type": "bool", "value": value}
        for name, value in values.items()
        if value
    ]


def _tiles() -> Iterator[Shape]:
    """A wall lies half on each of the squares beside it."""
    half = (WALL_WIDTH + 1) // 2
    yield Path(rectangle(0, 0, SQUARE, SQUARE), "grid")
    yield Path(rectangle(1, 1, SQUARE - 2, SQUARE - 2), "lit")
    strips = (
        (0, 0, SQUARE, half),
        (SQUARE - half, 0, half, SQUARE),
        (0, SQUARE - half, SQUARE, half),
        (0, 0, half, SQUARE),
    )
    for mix in range(1, _COLUMNS):
        for side, (left, top, width, height) in enumerate(strips):
            if mix >> side & 1:
                yield Path(rectangle(mix * SQUARE + left, top, width, height), "ink")
