"""A Foundry VTT scene, and its picture. Lengths are in pixels."""

from itertools import pairwise
from urllib.parse import quote

import msgspec

from undercroft.draw.export import raster
from undercroft.draw.export.copies import Copy, backdrop, is_hidden
from undercroft.draw.export.inking import extent, inked
from undercroft.draw.export.uvtt import FIRELIGHT, FIRELIGHT_RANGE, fires
from undercroft.draw.export.walls import Edge, barriers, polylines
from undercroft.engine.text import printable

_FEET = 5  # To a square.
_BLOCKS = 20
_WALL, _DOOR, _SECRET_DOOR = 0, 1, 2
_CLOSED, _DOOR_STATES = 0, {"open": 1, "locked": 2}


def as_foundry(copy: Copy, stem: str) -> tuple[bytes, dict[str, bytes]]:
    """The scene, and the files that go beside it, whose names start with `stem`."""
    view, picture = copy.view, f"{stem}-foundry.png"
    pixels = raster.pixels_a_square(extent(view))
    walls, doors = barriers(view, secret_doors=True)

    def wall(edge: Edge, door: int = _WALL, state: int = _CLOSED) -> dict[str, object]:
        blocks = dict.fromkeys(("move", "sight", "light", "sound"), _BLOCKS)
        return {
            "c": [each * pixels for end in edge for each in end],
            **blocks,
            "dir": 0,
            "door": door,
            "ds": state,
        }

    background = {"src": quote(picture)}
    glow = {"dim": FIRELIGHT_RANGE * _FEET, "bright": FIRELIGHT_RANGE * _FEET // 2, "color": f"#{FIRELIGHT}"}
    scene = {
        "name": printable(copy.title),
        "width": (view.width + 2) * pixels,
        "height": (view.height + 2) * pixels,
        "padding": 0,
        "grid": {"type": 1, "size": pixels, "distance": _FEET, "units": "ft"},
        "background": background,  # Up to version 13.
        "levels": [{"name": "Dungeon", "background": background}],
        "tokenVision": True,
        "walls": [
            *(wall(ends) for line in polylines(walls) for ends in pairwise(line)),
            *(
                wall(edge, _SECRET_DOOR if is_hidden(door) else _DOOR, _DOOR_STATES.get(door.state, _CLOSED))
                for edge, door in doors.items()
            ),
        ],
        "lights": [{"x": round(x * pixels), "y": round(y * pixels), "config": glow} for x, y in fires(view)],
        "flags": {"undercroft": {"credits": copy.credits}},
    }
    return msgspec.json.encode(scene), {picture: raster.png(inked(backdrop(view)), extent(view), pixels)}
