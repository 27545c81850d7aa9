"""SVG, PNG and PDF, read back."""

from io import BytesIO
from itertools import groupby, pairwise
from xml.etree import ElementTree

import pypdfium2
import pytest
from msgspec import structs
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader
from resvg_py import svg_to_bytes

from tests.maps.samples import GAMES, MASTERS, block, export, picture, rolled
from undercroft.draw import svg
from undercroft.draw.atlas import KeyEntry
from undercroft.draw.export import raster
from undercroft.draw.export.copies import Copy, backdrop
from undercroft.draw.export.inking import extent, inked, pictures
from undercroft.engine.registry import find_rules
from undercroft.engine.views import MapRoom, MapView

HALL = Copy("A hall", "", "", MapView(10, 12, (1, 1), [MapRoom("", block(1, 1, 10, 12), "explored")], [], []))


def pages(copy, **form):
    return PdfReader(BytesIO(export(copy, "pdf", **form)[0])).pages


def words(page):
    return " ".join(page.extract_text().split())


def svg_words(copy):
    root = ElementTree.fromstring(export(copy, "svg")[0])
    return " ".join(each.text for each in root.iter("{http://www.w3.org/2000/svg}text"))


@pytest.mark.parametrize("game", GAMES)
def test_one_page_holds_the_whole_key_and_the_credits(game):
    copy = rolled(game)
    (page,) = pypdfium2.PdfDocument(export(copy, "pdf")[0])
    for text in (" ".join(page.get_textpage().get_text_range().split()), svg_words(copy)):
        assert find_rules(game).credits in text and "seed 7" in text
        assert all(entry.name in text and entry.text in text for entry in copy.key)
    assert {entry.label for entry in copy.key} - {""} == {room.label for room in copy.view.rooms} - {""}


def test_the_key_tells_of_locked_and_secret_doors():
    assert "Porch Locked door east, to 2." in svg_words(MASTERS)
    assert "Hall A pit. Secret door east, to 3." in svg_words(MASTERS)


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_tiled_sheets_have_inch_squares(paper, size):
    content = export(HALL, "pdf", paper=paper, inch_squares=True)[0]
    whole, guide, *sheets = PdfReader(BytesIO(content)).pages
    assert len(sheets) == 4 and "A1 B1 A2 B2" in words(guide)
    assert "How the 4 sheets join" in words(guide) and "B2 (joins A2 left, B1 above)" in words(sheets[3])
    assert all(sorted(map(round, each.mediabox[2:])) == size for each in (whole, *sheets))
    image = pypdfium2.PdfDocument(content)[2].render(scale=100 / 72).to_pil().convert("L")
    for size in ((image.width, 1), (1, image.height)):
        is_line = [shade < 215 for shade in image.resize(size, Image.Resampling.BOX).tobytes()]
        runs = [list(run) for is_dark, run in groupby(range(len(is_line)), is_line.__getitem__) if is_dark]
        middles = [(run[0] + run[-1]) / 2 for run in runs][2:8]
        assert [after - before for before, after in pairwise(middles)] == pytest.approx([100] * 5, abs=1)


def test_a_sheet_with_no_floor_is_left_out():
    rooms = [MapRoom("", [(1, 1)], "explored"), MapRoom("", [(10, 12)], "explored")]
    sheets = pages(structs.replace(HALL, view=structs.replace(HALL.view, rooms=rooms)), inch_squares=True)[2:]
    assert [words(each).split()[1].rstrip(".") for each in sheets] == ["A1", "B2"]


def test_a_page_is_light_on_ink():
    image = pypdfium2.PdfDocument(export(rolled("pocket"), "pdf")[0])[0].render().to_pil().convert("L")
    assert ImageStat.Stat(image).mean[0] > 0.88 * 255


def test_the_pasted_png_is_the_picture_that_resvg_would_draw():
    view = backdrop(MASTERS.view)
    shapes = inked(view)
    whole = svg_to_bytes(svg.document(extent(view), pictures(), shapes, ""), background="#F0E6CE")
    difference = ImageChops.difference(picture(raster.png(shapes, extent(view), 100)), picture(bytes(whole)))
    assert max(ImageStat.Stat(difference).mean) < 1.5


def test_greek_and_cyrillic_names_are_drawn():
    name = "Ωμέγα Жёлудь Éowyn"
    copy = structs.replace(MASTERS, title=name)
    assert name in words(pages(copy)[0]) and name in svg_words(copy)
    titles = ("Ω", "Ж", "?", "", "龍")
    drawn = [export(structs.replace(MASTERS, title=f"A{each}"), "png")[0] for each in titles]
    assert len(set(drawn[:4])) == 4 and drawn[4] == drawn[2]


def test_users_text_stays_text_and_on_the_page():
    name = '</title><script>"&</script> \x1b[31m'
    tokens = [structs.replace(MASTERS.view.tokens[0], name=name)]
    key = [
        KeyEntry("1", name, "W" * 5000),
        *(KeyEntry(str(number), "Room", "word " * 300) for number in range(8)),
    ]
    copy = Copy(name, name, "", structs.replace(MASTERS.view, tokens=tokens), key)
    assert b"<script" not in export(copy, "svg")[0] and '</title><script>"&</script>' in svg_words(copy)
    (page,) = pypdfium2.PdfDocument(export(copy, "pdf")[0])
    text, (width, height) = page.get_textpage(), page.get_size()
    boxes = [text.get_rect(index) for index in range(text.count_rects())]
    assert "<script>" in text.get_text_range()
    assert all(
        15 < left < right < width - 15 and 15 < low < high < height - 15 for left, low, right, high in boxes
    )
