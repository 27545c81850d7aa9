"""What is true of every sheet, and of the blocks that they are made of."""

import re
from io import BytesIO

import pytest

from tests.printing.paper import PAPERS, Printed, blank, every_sheet
from undercroft.draw.pdf import new_canvas
from undercroft.draw.sheets import Block, Column, Columns, Page, Row, Text, bold, section, table
from undercroft.draw.sheets.paging import print_page
from undercroft.draw.sheets.press import sheets_of
from undercroft.engine.registry import find_rules

SIZES = {"a4": (595, 842), "letter": (612, 792)}
AUTHORS = {
    "pocket": ("Jonathan Gilmour", "Matt Mason", "CC BY-NC-SA 3.0"),
    "ktane": ("Betshet",),
    "frostgrave": ("North Ayrshire Wargames Club", "Joseph A. McCullough"),
    "quest": ("Sage LaTorra and Adam Koebel",),
    "tiny": ("Gallant Knight Games",),
}


def page_of(*blocks):
    canvas = new_canvas(file := BytesIO(), SIZES["letter"], "")
    print_page(canvas, SIZES["letter"], Page(blocks), "Game", "Sheet", "Credits.")
    canvas.save()
    return Printed(file.getvalue())


def numbered(letter, many):
    return [f"{letter}{number}q" for number in range(many)]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", AUTHORS)
def test_each_blank_sheet_is_one_clean_page_with_its_credits(game, paper):
    names = list(sheets_of(find_rules(game)))
    printed = every_sheet(game, paper)
    assert len(printed) == len(names)
    assert {tuple(map(round, page.mediabox[2:])) for page in printed.reader.pages} == {SIZES[paper]}
    if paper == "letter":  # The shorter, and so the more crowded.
        assert printed.faults() == []
        assert all(author in page for page in printed.pages for author in AUTHORS[game])
        assert printed.ink() < 0.1


def test_the_same_input_gives_the_same_bytes():
    assert blank("ktane").pdf == blank("ktane").pdf


def test_markup_in_a_name_is_printed_as_it_stands():
    name = '<b>Bob</b> &amp; <img src="x"/> </para>'
    assert page_of(Text(name, bold(name))).text.count(name) == 2


def test_what_does_not_fit_runs_on_and_loses_no_word():
    left, right, rows, flow = numbered("a", 1400), numbered("b", 20), numbered("c", 90), numbered("d", 150)
    printed = page_of(
        Row([section("Left", Text(*left)), Text(bold(" ".join(right)))]),
        table([Column("Heading", 1)], [[each] for each in rows]),
        Columns(map(Text, flow)),
    )
    assert len(printed) > 2
    assert sorted(re.findall(r"[a-d]\d+q", printed.text)) == sorted(left + right + rows + flow)
    assert all("Credits." in page for page in printed.pages)
    assert all("Heading" in page for page in printed.pages if re.search(r"c\d+q", page))
    assert printed.faults() == []


def test_a_word_and_a_heading_longer_than_a_page_are_broken():
    printed = page_of(section("Ж" * 6000, Text("Ω" * 300)))
    assert (printed.text.count("Ж"), printed.text.count("Ω"), printed.faults()) == (6000, 300, [])


def test_a_block_that_cannot_break_is_shrunk_to_fit():
    class Tower(Block):
        def measure(self, width):
            return 2000

        def draw(self, canvas, left, top, width, height):
            canvas.drawString(left, top - 1990, "cellar")

    printed = page_of(Tower())
    assert "cellar" in printed.text
    assert not [fault for fault in printed.faults() if "off the page" in fault]
