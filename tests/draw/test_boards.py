"""What a skirmish needs of a map: a frame, patches, more kinds of door, and two sides of figures."""

from typing import get_args, get_type_hints
from xml.etree import ElementTree

import pytest

from tests.draw.drawing import whole_map
from undercroft.cli.chart import Chart
from undercroft.draw import maps, svg
from undercroft.draw.faces import FOES, HEROES
from undercroft.draw.shapes import PALETTE, Label, Stamp
from undercroft.draw.stock import stock
from undercroft.engine.views import MapDoor, MapRoom, MapView, Patch, Token

HALL = MapRoom("Treasure 2", [(x, y) for x in range(2, 6) for y in range(2, 5)], "current")
DOOR_STATES = get_args(get_type_hints(MapDoor)["state"])
PATCH_KINDS = get_args(get_type_hints(Patch)["kind"])


def board(doors=(), tokens=(), rooms=(HALL,), **parts):
    return MapView(24, 24, (3, 3), rooms, doors, tokens, framed=True, **parts)


def labels(shapes):
    return [shape.text for shape in shapes if isinstance(shape, Label)]


def stamps(shapes):
    return [shape for shape in shapes if isinstance(shape, Stamp)]


def typed(view, **options):
    return "\n".join(line.plain for line in Chart(view, **options).whole())


def test_an_empty_board_is_drawn_whole():
    view = board(rooms=())
    assert maps.bounds(view) == (0, 0, 2600, 2600)
    ElementTree.fromstring(svg.document(maps.bounds(view), stock(), whole_map(view), "A board"))
    assert maps.outline(view) and len(typed(view).splitlines()) == 2 * 24 + 1


@pytest.mark.parametrize("state", DOOR_STATES)
def test_every_kind_of_door_has_its_picture(state):
    shapes = maps.ink(board([MapDoor("7", (5, 3), (6, 3), state)]))
    assert f"door-{state}" in {stamp.name for stamp in stamps(shapes)} <= stock().keys()
    assert ("7" in labels(shapes)) == (state not in ("open", "arch", "blind"))


def test_a_way_onward_has_no_wall_across_it():
    def lengths(*doors):
        names = [stamp.name for stamp in stamps(maps.ink(board(doors)))]
        return sum(name.startswith("hatch") and "corner" not in name for name in names)

    assert lengths(MapDoor("7", (5, 3), (6, 3), "onward")) == lengths() - 1


@pytest.mark.parametrize("kind", PATCH_KINDS)
def test_every_kind_of_patch_shows(kind):
    view = board(patches=[Patch(kind, [(2, 2), (3, 2), (2, 3), (3, 3)], "")])
    added = [shape for shape in maps.ink(view) if shape not in maps.ink(board())]
    assert [shape for shape in added if not isinstance(shape, Label)]
    assert {stamp.name for stamp in stamps(added)} <= stock().keys()
    assert typed(view) != typed(board())


def test_a_board_names_even_the_current_room():
    assert "Treasure 2" in labels(maps.ink(board())) and "Treasure 2" in typed(board())
    assert "Treasu2" in typed(board(), narrow=True)


@pytest.mark.parametrize("icon", ["fireplace", "cupboard", "rack", "throne", "token", "dropped", "rune"])
def test_the_stock_has_a_boards_furniture(icon):
    assert stamps(maps.ink(board(tokens=[Token("feature", (2, 2), "f", "", icon)])))[-1].name == icon


@pytest.mark.parametrize(
    ("kind", "rival", "paint"), [("hero", False, "hero"), ("hero", True, "rival"), ("foe", False, "danger")]
)
def test_any_face_takes_any_sides_colour(kind, rival, paint):
    for icon in HEROES | FOES:
        ((_, shapes),) = maps.figures(board(tokens=[Token(kind, (2, 2), "A", "", icon, rival=rival)]))
        assert shapes[0].name == f"face-{icon}" and f'fill="{PALETTE[paint]}"' in svg.markup(shapes[:1])


def test_a_hero_shows_its_mark_only_in_company():
    def marks(*names):
        tokens = [Token("hero", (2 + index, 2), name, "", "thief") for index, name in enumerate(names)]
        view = MapView(24, 24, (2, 2), [HALL], (), tokens)
        return [text for _, shapes in maps.figures(view) for text in labels(shapes)]

    assert (marks("@"), marks("W", "3")) == ([], ["W", "3"])


def test_a_figures_turn_and_its_load_show():
    looks = [{}, {"turn": "acting"}, {"turn": "done"}, {"laden": True}, {"rival": True}]
    views = [board(tokens=[Token("hero", (2, 2), "W", "", "wizard", **look)]) for look in looks]
    assert len({svg.markup(maps.figures(view)[0][1]) for view in views}) == len(looks)
    assert len({tuple(line.markup for line in Chart(view).whole()) for view in views}) == len(looks)


def test_a_narrow_chart_still_numbers_its_doors():
    assert "+12" in typed(board([MapDoor("12", (5, 3), (6, 3), "closed")]), narrow=True)
    assert "12?" in typed(board([MapDoor("12", (5, 3), (4, 3), "onward")], rooms=()), narrow=True)


def test_a_terminals_window_holds_what_is_of_interest():
    assert Chart(board()).rows_wanted() == 2 * 3 + 1
    assert Chart(board(interest=[(3, 12)])).rows_wanted() == 2 * 10 + 1
