"""The files for virtual tabletops, against what their importers need."""

import json
import re
from base64 import b64decode
from collections import Counter
from itertools import pairwise

import pytest
import pytiled_parser
from msgspec import structs

from tests.maps.samples import GAMES, MASTERS, PLAYERS, export, picture, read, rolled
from undercroft.draw.export.raster import pixels_a_square
from undercroft.draw.export.walls import barriers, polylines

INK, FLOOR = (0x2A, 0x21, 0x1B), (0xFF, 0xFA, 0xEC)


def sides(lines):
    """Each side of a square that the lines cover, as its midpoint."""
    covered = []
    for line in lines:
        for (x, y), (end_x, end_y) in map(sorted, pairwise(line)):
            assert (x == end_x) != (y == end_y), "a wall is level or upright, and has a length"
            covered += [(each + 0.5, y) for each in range(x, end_x)] + [
                (x, each + 0.5) for each in range(y, end_y)
            ]
    return covered


def corners(points):
    return [(point["x"], point["y"]) for point in points]


def flooded(start, blocked):
    seen = [start]
    for x, y in seen:
        for across, down in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            ahead = x + across, y + down
            if (x + 0.5 + across / 2, y + 0.5 + down / 2) not in blocked and ahead not in seen:
                seen.append(ahead)
                assert min(ahead) > 0 and max(ahead) < 100, "sight escapes"
    return set(seen)


@pytest.fixture(scope="module")
def uvtt():
    return read(MASTERS, "uvtt")


def test_uvtt_has_every_field_that_any_importer_needs(uvtt):
    assert uvtt["format"] == 0.3
    assert uvtt["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 8, "y": 8},
        "pixels_per_grid": 100,
    }
    assert type(uvtt["resolution"]["pixels_per_grid"]) is int
    image = b64decode(uvtt["image"], validate=True)
    assert image.startswith(b"\x89PNG") and picture(image).size == (800, 800)
    assert all(len(line) > 1 for line in uvtt["line_of_sight"]) and uvtt["objects_line_of_sight"] == []
    assert uvtt["environment"].keys() == {"baked_lighting", "ambient_light"}
    (light,) = uvtt["lights"]
    assert light.keys() == {"position", "range", "intensity", "color", "shadows"}
    assert light["position"] == {"x": 1.5, "y": 1.5} and re.fullmatch("ff[0-9a-f]{6}", light["color"])


def test_uvtt_doors_are_closed_portals_in_gaps_and_a_secret_one_is_wall(uvtt):
    assert uvtt["portals"] == [
        {
            "position": {"x": 1.5, "y": 3},
            "bounds": [{"x": 1, "y": 3}, {"x": 2, "y": 3}],
            "rotation": 0,
            "closed": True,
            "freestanding": False,
        },
        {
            "position": {"x": 3, "y": 1.5},
            "bounds": [{"x": 3, "y": 1}, {"x": 3, "y": 2}],
            "rotation": 1.570796,
            "closed": True,
            "freestanding": False,
        },
    ]
    level = [(x + 0.5, 1) for x in range(1, 7)] + [(x + 0.5, 3) for x in range(2, 7)]
    upright = [(x, y) for x in (1, 5, 7) for y in (1.5, 2.5)] + [(3, 2.5)]
    assert sorted(sides(map(corners, uvtt["line_of_sight"]))) == sorted(level + upright)


def test_uvtt_lists_are_there_when_empty_and_an_inner_archway_is_no_portal():
    doors = [structs.replace(MASTERS.view.doors[1], state="arch")]
    file = read(structs.replace(MASTERS, view=structs.replace(MASTERS.view, doors=doors, tokens=[])), "uvtt")
    assert file["portals"] == file["lights"] == []
    assert (3, 1.5) not in sides(map(corners, file["line_of_sight"]))


def test_an_open_door_is_closed_in_uvtt_and_open_in_foundry():
    doors = [structs.replace(MASTERS.view.doors[1], state="open")]
    copy = structs.replace(MASTERS, view=structs.replace(MASTERS.view, doors=doors))
    assert [portal["closed"] for portal in read(copy, "uvtt")["portals"]] == [True]
    assert [wall["ds"] for wall in read(copy, "foundry")["walls"] if wall["door"]] == [1]


@pytest.mark.parametrize("game", GAMES)
def test_walls_and_doors_shut_in_every_room_and_no_line_ends_where_another_starts(game):
    for seed in range(5):
        view = rolled(game, seed).view
        walls, doors = barriers(view, secret_doors=True)
        lines = polylines(walls)
        assert max(Counter(end for line in lines for end in {line[0], line[-1]}).values()) == 1
        blocked = sides([*lines, *doors])
        assert len(set(blocked)) == len(blocked)
        floor = {square for room in view.rooms for square in room.squares}
        arches = {square for door in view.doors if door.state == "arch" for square in (door.near, door.far)}
        for room in view.rooms:
            in_sight = flooded(room.squares[0], set(blocked))
            assert set(room.squares) <= in_sight <= floor
            assert in_sight == set(room.squares) or arches & set(room.squares)


@pytest.mark.parametrize("game", GAMES)
def test_walls_line_up_with_the_picture(game):
    copy = rolled(game)
    file = read(copy, "uvtt")
    image = picture(b64decode(file["image"]))
    walls = set(sides(map(corners, file["line_of_sight"])))
    doors = set(sides(corners(portal["bounds"]) for portal in file["portals"]))
    assert image.size == (file["resolution"]["map_size"]["x"] * 100,) * 2

    def is_inked(x, y):
        """Near both ends and in the middle."""
        spots = [(x + along * (x % 1), y + along * (y % 1)) for along in (-0.6, 0, 0.6)]
        return all(image.getpixel((round(x * 100), round(y * 100))) == INK for x, y in spots)

    patched = {square for each in copy.view.patches for square in each.squares}
    blind = {square for door in copy.view.doors if door.state == "blind" for square in (door.near, door.far)}
    floor = {square for room in copy.view.rooms for square in room.squares} - patched - blind
    for x, y in floor:
        for side in {(x + 0.5, y), (x + 0.5, y + 1), (x, y + 0.5), (x + 1, y + 0.5)} - doors:
            assert is_inked(*side) == (side in walls), side


def test_a_tabletops_picture_shows_no_secret_even_in_the_masters_copy():
    bare = structs.replace(MASTERS.view, doors=MASTERS.view.doors[:2], tokens=MASTERS.view.tokens[:1])
    assert export(MASTERS, "foundry")[1] == export(structs.replace(MASTERS, view=bare), "foundry")[1]


def test_foundry_has_locked_and_secret_doors_in_pixels_and_names_its_picture():
    content, beside = export(MASTERS, "foundry")
    scene = json.loads(content)
    assert (scene["name"], scene["width"], scene["height"], scene["padding"]) == ("The crypt", 800, 400, 0)
    assert scene["grid"]["size"] == 100 and [(each["x"], each["y"]) for each in scene["lights"]] == [
        (150, 150)
    ]
    assert scene["background"]["src"] == scene["levels"][0]["background"]["src"]
    image = picture(beside[scene["background"]["src"]])
    assert image.size == (800, 400) and image.getpixel((500, 250)) == INK
    assert [(wall["c"], wall["door"], wall["ds"]) for wall in scene["walls"] if wall["door"]] == [
        ([100, 300, 200, 300], 1, 0),
        ([300, 100, 300, 200], 1, 2),
        ([500, 200, 500, 300], 2, 0),
    ]
    assert {
        (each["sight"], each["light"], each["sound"], each["move"], each["dir"]) for each in scene["walls"]
    } == {(20, 20, 20, 20, 0)}
    blocked = sides(
        [(x // 100, y // 100), (end_x // 100, end_y // 100)]
        for x, y, end_x, end_y in (each["c"] for each in scene["walls"])
    )
    assert len(blocked) == 20 and flooded((3, 1), blocked) == {(3, 1), (4, 1), (3, 2), (4, 2)}


def test_the_players_foundry_scene_has_no_lock_and_no_secret_door():
    scene = read(PLAYERS, "foundry")
    assert scene["width"] == 600 and {(wall["door"], wall["ds"]) for wall in scene["walls"]} == {
        (0, 0),
        (1, 0),
    }


def parsed(copy, folder):
    content, beside = export(copy, "tiled")
    for name, data in {"map.tmj": content, **beside}.items():
        (folder / name).write_bytes(data)
    return pytiled_parser.parse_map(folder / "map.tmj"), json.loads(content), beside


def test_tiled_is_read_back(tmp_path):
    tiled, raw, beside = parsed(MASTERS, tmp_path)
    layers = {layer.name: layer for layer in tiled.layers}
    assert (tuple(tiled.map_size), tuple(tiled.tile_size), tiled.infinite) == ((8, 4), (100, 100), False)
    assert layers["Floor"].data == [[0] * 8, [0, 1, 1, 1, 1, 1, 1, 0], [0, 1, 1, 1, 1, 1, 1, 0], [0] * 8]
    # One more than the sum of its walls: north 1, east 2, south 4, west 8.
    assert layers["Wall tiles"].data[1] == [3, 10, 2, 2, 4, 10, 4, 9]
    assert [(tuple(each.coordinates), each.properties) for each in layers["Doors"].tiled_objects] == [
        ((100, 300), {"state": "closed"}),
        ((300, 100), {"state": "locked"}),
        ((500, 200), {"state": "closed", "secret": True}),
    ]
    vault = layers["Rooms"].tiled_objects[2]
    assert (vault.name, tuple(vault.coordinates), tuple(vault.size)) == ("3 Vault", (500, 100), (200, 200))
    assert vault.properties["notes"] == "Ghoul."
    assert picture(beside[layers["Picture"].image.name]).size == (800, 400)
    tileset = tiled.tilesets[1]
    tiles = picture(beside[tileset.image.name])
    assert tiles.size == (tileset.image_width, tileset.image_height) == (tileset.columns * 100, 100)
    assert tiles.getpixel((50, 50)) == FLOOR and tiles.getpixel((150, 2)) == tiles.getpixel((297, 50)) == INK
    ids = [each["id"] for layer in raw["layers"] for each in layer.get("objects", ())]
    assert ids == list(range(1, raw["nextobjectid"])) and raw["nextlayerid"] == len(layers) + 1
    assert raw["type"] == "map" and raw["tiledversion"]
    assert all({"id", "x", "y"} <= layer.keys() for layer in raw["layers"])


def test_a_picture_has_fewer_pixels_to_a_square_only_past_the_largest_board():
    assert [pixels_a_square((0, 0, side * 100, side * 100)) for side in (3, 62, 128)] == [100, 100, 50]
