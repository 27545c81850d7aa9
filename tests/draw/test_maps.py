"""Maps as shapes, and as SVG."""

import re
from xml.etree import ElementTree

import pytest

import undercroft
from tests.draw.drawing import whole_map
from undercroft.draw import maps, svg
from undercroft.draw.shapes import Label, Path, Stamp
from undercroft.draw.stock import stock
from undercroft.engine.packs import load_content
from undercroft.engine.views import MapDoor, MapRoom, MapView, Token
from undercroft.games.pocket.rules import RULES

SVG = "{http://www.w3.org/2000/svg}"
HALL = MapRoom("1", [(x, y) for x in range(2, 6) for y in range(2, 5)], "explored")


def chart(*rooms, doors=(), tokens=()):
    return MapView(30, 30, rooms[0].squares[0], rooms, doors, tokens)


def drawn(view, title="A map"):
    return svg.document(maps.bounds(view), stock(), whole_map(view), title)


def stamps(shapes, prefix=""):
    return [shape for shape in shapes if isinstance(shape, Stamp) and shape.name.startswith(prefix)]


@pytest.fixture(scope="module")
def explored():
    game = undercroft.new("pocket", 7)
    while not game.over and len(game.state.rooms) < 15:
        game.choose(game.suggest())
    return game.view().map


def test_a_document_is_xml_that_any_renderer_shows(explored):
    text = drawn(explored)
    root = ElementTree.fromstring(text)
    assert root.tag == f"{SVG}svg"
    assert not re.search(r"style=|<style|var\(|filter|<script", text.replace("font-style=", ""))
    ids = [element.get("id") for element in root.iter() if element.get("id")]
    assert len(ids) == len(set(ids))
    assert {use.get("href") for use in root.iter(f"{SVG}use")} <= {f"#{name}" for name in ids}


def test_paths_use_only_the_commands_that_every_writer_knows(explored):
    shapes = [*whole_map(explored), *maps.outline(explored)]
    shapes += [shape for picture in stock().values() for shape in picture]
    for path in (shape for shape in shapes if isinstance(shape, Path)):
        assert re.fullmatch(r"M[MLQCZ\d. -]+", path.d)
        for command, numbers in re.findall(r"([A-Z])([^A-Z]*)", path.d):
            assert len(numbers.split()) == {"M": 2, "L": 2, "Q": 4, "C": 6, "Z": 0}[command], path.d


def test_the_stock_has_a_picture_of_all_that_pocket_dungeon_holds():
    content = load_content(RULES)
    assert content.look.tokens.keys() == content.monsters.keys()
    wanted = {*content.look.tokens.values(), *content.professions, *content.special_rooms, "spikes", "claim"}
    wanted |= {f"chest-{state}" for state in ("open", "closed", "locked", "trapped")}
    assert wanted - stock().keys() == set()


def test_every_door_and_any_unknown_picture_is_drawn_from_the_stock():
    states = ("open", "closed", "locked", "trapped")
    doors = [MapDoor("", (x, 2), (x, 1), state, secret=True) for x, state in enumerate(states, start=2)]
    tokens = [Token(kind, (3, 3), "Q", "", "no-such-picture") for kind in ("hero", "foe", "feature")]
    shapes = whole_map(chart(HALL, doors=doors, tokens=tokens))
    assert {stamp.name for stamp in stamps(shapes)} <= stock().keys()
    assert len([shape for shape in shapes if isinstance(shape, Label) and shape.text == "Q"]) == 2


def test_words_stay_text():
    words = '</text><img src=x onerror=alert(1)> & "]]>'
    view = chart(MapRoom(words, HALL.squares, "explored"), tokens=[Token("foe", (2, 2), words, words, words)])
    root = ElementTree.fromstring(drawn(view, words))
    assert [each.text for tag in ("title", "text") for each in root.iter(SVG + tag)] == [words] * 3


@pytest.mark.parametrize("letter", ["\0", "\x1b", "\ufffe", "\uffff"], ids=ascii)
def test_a_character_that_xml_forbids_does_not_spoil_the_document(letter):
    ElementTree.fromstring(drawn(chart(HALL), f"Maud{letter}"))


def test_the_bounds_leave_a_square_all_round():
    # Squares 2 to 5 by 2 to 4 cover 200 to 600 by 200 to 500.
    assert maps.bounds(chart(HALL)) == (100, 100, 600, 500)


def test_a_door_lies_along_its_wall():
    doors = [MapDoor("1", (2, 2), (2, 1), "closed"), MapDoor("2", (5, 3), (6, 3), "open")]
    found = stamps(maps.ink(chart(HALL, doors=doors)), "door")
    assert [(door.x, door.y, door.turn) for door in found] == [(250, 200, 0), (600, 350, 90)]


def test_only_outer_walls_are_hatched():
    def lengths(*rooms):
        return len([each for each in stamps(maps.ink(chart(*rooms)), "hatch") if "corner" not in each.name])

    assert lengths(HALL) == 2 * (4 + 3)
    assert lengths(HALL, MapRoom("2", [(6, 2), (6, 3), (6, 4)], "current")) == 2 * (5 + 3)


def test_old_ink_stays_put_when_a_room_is_added():
    def marks(*rooms):
        shapes = maps.ink(chart(*rooms))
        lines = {line for shape in shapes if isinstance(shape, Path) for line in shape.d.split("M")}
        return lines | {shape for shape in shapes if not isinstance(shape, Path)}

    assert marks(HALL) <= marks(HALL, MapRoom("2", [(9, 9)], "current"))
    # A neighbour takes only the hatching of the wall that they share: the east one of square 5,3.
    (lost,) = marks(HALL) - marks(HALL, MapRoom("2", [(6, 3)], "current"))
    assert (lost.name[:5], lost.x, lost.y) == ("hatch", 600, 300)


@pytest.mark.parametrize("crowd", range(1, 10))
def test_figures_that_share_a_square_stand_apart_inside_it(crowd):
    tokens = [Token("foe", (3, 3), "A", "Goblin", "goblin")] * crowd
    places = [(x, y) for _, x, y, _ in maps.places(chart(HALL, tokens=tokens))]
    assert len(set(places)) == crowd
    assert all(300 < x < 400 and 300 < y < 400 for x, y in places)
