"""Universal VTT, written for the strictest of its importers. Lengths are in squares."""

from base64 import b64encode
from math import pi

import msgspec

from undercroft.draw.export import raster
from undercroft.draw.export.copies import Copy, backdrop
from undercroft.draw.export.inking import inked
from undercroft.draw.export.walls import Edge, barriers, polylines
from undercroft.draw.shapes import SQUARE
from undercroft.engine.views import MapView

FIRELIGHT, FIRELIGHT_RANGE = "ffb35c", 4


def fires(view: MapView) -> list[tuple[float, float]]:
    lit = (token.square for token in view.tokens if token.icon in ("fireplace", "forge"))
    return [(x + 0.5, y + 0.5) for x, y in lit]


def as_uvtt(copy: Copy) -> bytes:
    view = copy.view
    side = max(view.width, view.height) + 2  # Foundry's importer takes the width for the height too.
    box = 0, 0, side * SQUARE, side * SQUARE
    pixels = raster.pixels_a_square(box)
    walls, doors = barriers(view, secret_doors=False)
    light = {"range": FIRELIGHT_RANGE, "intensity": 1, "color": f"ff{FIRELIGHT}", "shadows": True}
    return msgspec.json.encode(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": _point(0, 0),
                "map_size": _point(side, side),
                "pixels_per_grid": pixels,
            },
            "line_of_sight": [[_point(*corner) for corner in line] for line in polylines(walls)],
            "objects_line_of_sight": [],
            "portals": [_portal(edge) for edge in doors],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "lights": [{"position": _point(*place), **light} for place in fires(view)],
            "image": b64encode(raster.png(inked(backdrop(view)), box, pixels)).decode(),
        }
    )


def _point(x: float, y: float) -> dict[str, float]:
    return {"x": x, "y": y}


def _portal(edge: Edge) -> dict[str, object]:
    (x, y), (end_x, end_y) = edge
    return {
        "position": _point((x + end_x) / 2, (y + end_y) / 2),
        "bounds": [_point(x, y), _point(end_x, end_y)],
        "rotation": round(pi / 2, 6) if x == end_x else 0.0,
        "closed": True,  # Foundry's importer makes an open one a window, which nobody can pass.
        "freestanding": False,
    }
