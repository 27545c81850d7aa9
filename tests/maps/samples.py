"""A dungeon small enough to check by hand, and shorthand for reading exports back."""

import json
from functools import cache
from io import BytesIO

from PIL import Image

import undercroft
from undercroft.draw.atlas import Chart, KeyEntry
from undercroft.draw.export.copies import masters_copy, players_copy, walked
from undercroft.draw.export.orders import FORMATS, MapForm, new_dungeon, write_map
from undercroft.engine.views import MapDoor, MapRoom, MapView, Token

GAMES = ("pocket", "frostgrave", "tiny", "quest")


def block(left, top, right, bottom):
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


# Corners are numbered along the top and the side. L is locked, S is secret, and a gap is an archway.
#
#     1   2   3   4   5   6   7
#   1 +---+---+---+---+---+---+
#     | fire  L       |       |
#   2 +   1   +   2   +   3   +
#     |       |  trap S       |
#   3 +   +---+---+---+---+---+
VIEW = MapView(
    6,
    2,
    (1, 1),
    [
        MapRoom("1", block(1, 1, 2, 2), "explored"),
        MapRoom("2", block(3, 1, 4, 2), "explored"),
        MapRoom("3", block(5, 1, 6, 2), "explored"),
    ],
    [
        MapDoor("", (1, 2), (1, 3), "arch"),
        MapDoor("", (2, 1), (3, 1), "locked"),
        MapDoor("", (4, 2), (5, 2), "closed", secret=True),
    ],
    [
        Token("feature", (1, 1), "f", "Fireplace", "fireplace"),
        Token("hazard", (4, 2), "^", "Pit", "spikes"),
        Token("foe", (6, 1), "g", "Ghoul", "skull"),
    ],
)
CHART = Chart(
    "The crypt",
    VIEW,
    [KeyEntry("1", "Porch", ""), KeyEntry("2", "Hall", "A pit."), KeyEntry("3", "Vault", "Ghoul.")],
)
MASTERS = masters_copy(CHART, "By A. Writer.", "seed 4242")
PLAYERS = players_copy(CHART.title, walked(VIEW), "By A. Writer.")


def export(copy, name, **form):
    return write_map(copy, MapForm(FORMATS[name], **form), "map")


def read(copy, name):
    return json.loads(export(copy, name)[0])


def picture(content):
    return Image.open(BytesIO(content)).convert("RGB")


@cache
def rolled(game, seed=7, for_players=False):
    return new_dungeon(game, seed, {"size": "24"} if game == "frostgrave" else {}, [], for_players)


def played(game, seed, until, **options):
    started = undercroft.new(game, seed, **options)
    while not until(started.state):
        started.choose(started.suggest())
    return started
