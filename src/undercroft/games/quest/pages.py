"""What Dungeon Quest's own web pages need: the home page, the form for a new game, and the overland map."""

from collections.abc import Mapping
from datetime import date
from math import dist
from typing import Any

from msgspec import Struct

from undercroft.draw.shapes import noise
from undercroft.games.quest.content import Content
from undercroft.games.quest.state import Land, Place, Route, Setup
from undercroft.roleplay.state import MOST_PLAYERS

MODES = {
    "solo": ("Solo", "The program is your Guide, and deals you an adventure"),
    "table": ("A campaign", "You are the Guide, and friends play live or by post"),
}
SWITCHES = {
    "miss_xp": ("no", "A 6- marks XP only where its move says so"),
    "self_healing": ("yes", "A healer's kit may be used on oneself"),
}
# The table's sections of commands, in order, and those that lie above the foes' cards.
SECTIONS = (
    *("Guide", "Foes", "Moves", "Class", "Special", "Adventure", "Downtime", "Gear", "Shop", "Sheet"),
    *("Map", "Sheets", "Homebrew", "Results", "Notes", "Table"),
)
ABOVE_FOES = ("Scene",)

_LETTER_WIDTH = 8

Spot = tuple[int, int]


class Overland(Struct, frozen=True):
    """Where to ink each thing. A road has its ends, the point that bends it, and its middle."""

    places: list[tuple[Place, Spot]]
    roads: list[tuple[Route, Spot, Spot, Spot, Spot]]
    scenery: list[tuple[str, Spot]]
    party: Spot


def invitation(content: Content, today: date) -> dict[str, Any]:
    return {"classes": content.classes}


def setup_form(content: Content, given: Mapping[str, str]) -> dict[str, Any]:
    """Each set of picks maps a value to its label and its hint. The first is the default."""
    ready = {key: (each.name, each.text) for key, each in content.classes.items()}
    return {
        "modes": MODES,
        "heroes": ready | {"build": ("Build my own", "Choose the class and the stats, in the game")},
        "faces": {key: each.icon for key, each in content.classes.items()} | {"build": "pencil"},
        "players": {"usual": Setup().players, "most": MOST_PLAYERS},
        "switches": SWITCHES,
    }


def overland(land: Land, width: int, height: int) -> Overland:
    """Fits the places that the seat knows of onto a sheet, so that the layout gives away no others."""
    across = _spread([place.x for place in land.places.values()], width, 62)
    down = _spread([place.y for place in land.places.values()], height, 36)
    spots = dict(zip(land.places, zip(across, down, strict=True), strict=True))
    here = spots.get(land.at, (width // 2, height // 2))
    roads, party, taken = [], (here[0] - 25, here[1] - 8), list(spots.values())
    for route in land.routes.values():
        start, end = (spots[key] for key in (route.ends[::-1] if route.ends[1] == land.at else route.ends))
        bend = _bend(*sorted((start, end)))
        roads.append((route, start, bend, end, _along(start, bend, end, 0.5)))
        taken += [_along(start, bend, end, part / 8) for part in range(1, 8)]
        if set(route.ends) == {land.at, land.heading}:
            party = _along(start, bend, end, min(0.8, 0.2 + 0.6 * land.travelled / max(1, route.days)))
    return Overland(
        [(place, spots[key]) for key, place in land.places.items()],
        roads,
        _scenery(
            width, height, taken, [(x + aside, y + 18) for x, y in spots.values() for aside in (-35, 35)]
        ),
        party,
    )


def inset(name: str, x: int, width: int) -> int:
    """How far to shift a name that is centred on `x`, to keep it on the sheet."""
    half = len(name) * _LETTER_WIDTH // 2 + 6
    return min(max(x, half), width - half) - x


def _spread(values: list[int], length: int, margin: int) -> list[int]:
    least, most = min(values, default=0), max(values, default=0)
    step = min(length / 2.4, (length - 2 * margin) / max(1, most - least))
    return [round(length / 2 + (value - (least + most) / 2) * step) for value in values]


def _bend(start: Spot, end: Spot) -> Spot:
    (x, y), (far_x, far_y) = start, end
    lean = 0.2 if noise(x, far_y) % 2 else -0.2
    return round((x + far_x) / 2 + (far_y - y) * lean), round((y + far_y) / 2 - (far_x - x) * lean)


def _along(start: Spot, bend: Spot, end: Spot, part: float) -> Spot:
    x, y = (
        round((1 - part) ** 2 * first + 2 * part * (1 - part) * middle + part**2 * last)
        for first, middle, last in zip(start, bend, end, strict=True)
    )
    return x, y


def _scenery(width: int, height: int, *taken: list[Spot]) -> list[tuple[str, Spot]]:
    """Woods and hills in clumps, wherever there is no place, name or road."""
    found = []
    for y in range(22, height - 12, 22):
        for x in range(22, width - 16, 26):
            kind = ("tree", "hill", "tuft", "tree", "")[noise(x // 90, y // 60, 3) % 5]
            spot = x + noise(x, y) % 13 - 6, y + noise(x, y, 1) % 9 - 4
            clear = all(dist(spot, other) > 30 for spots in taken for other in spots)
            if kind and clear and noise(x, y, 2) % 5 < 3:
                found.append((kind, spot))
    return found
