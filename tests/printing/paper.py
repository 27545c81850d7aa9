"""Printing sheets, and reading them back."""

from functools import cache, cached_property
from io import BytesIO
from itertools import product

import pypdfium2
from pypdf import PdfReader

from undercroft.draw.sheets import press
from undercroft.engine.registry import find_rules

NAME = "Ζωή Дарья Éowyn"
PAPERS = ("a4", "letter")
PRINTABLE_MARGIN = 24
NARROW = "ilIj"
"""Side by side, these are as close as others would be on top of each other."""

MARSH = {
    "packages": {
        "marsh": {
            "name": "Πλάσματα <b>& the Things</b> of the Everlasting Whispering Marsh",
            "tiers": [["eel", "acidic-slime", "eel", "queen"]],
        }
    },
    "monsters": {
        "eel": {
            "name": "W" * 40,
            "defense": 10,
            "hp": 4,
            "range": 1,
            "move": 3,
            "attacks": [{"att": 2, "damage": 3}],
            "specials": [{"kind": "horde", "amount": 2}, {"kind": "poison", "on": [3, 3], "damage": 1}],
        },
        "queen": {
            "name": "Её Величество the Drowned Queen of Reeds",
            "defense": 14,
            "hp": 21,
            "range": 2,
            "move": 1,
            "boss": True,
            "attacks": [
                {"name": "strangling weed", "att": 2, "damage": 5},
                {"name": "bite", "att": 1, "damage": 7},
            ],
            "specials": [
                {"kind": "ranged", "name": "a gout of black water", "on": [3, 3], "range": 4, "damage": 6},
                {"kind": "summon", "on": [4, 5], "monsters": ["eel", "eel", "eel", "summoner"]},
                {"kind": "regenerate"},
                {"kind": "drain", "amount": 1},
            ],
        },
    },
}


class Printed:
    def __init__(self, pdf):
        self.pdf = pdf
        self.reader = PdfReader(BytesIO(pdf), strict=True)

    def __len__(self):
        return len(self.reader.pages)

    @cached_property
    def pages(self):
        return [
            " ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(self.pdf)
        ]

    @property
    def text(self):
        return " ".join(self.pages)

    def faults(self):
        """Letters that a printer could not reach, or that lie on top of each other."""
        found = []
        for page in pypdfium2.PdfDocument(self.pdf):
            (width, height), text, inked = page.get_size(), page.get_textpage(), {}
            for index in range(text.count_chars()):
                letter = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
                if letter.isalnum() and letter not in NARROW:
                    left, bottom, right, top = text.get_charbox(index)
                    if min(left, bottom, width - right, height - top) < PRINTABLE_MARGIN:
                        found.append(f"{letter} is off the page")
                    middle = int((left + right) / 2 * 1.5), int((bottom + top) / 2 * 1.5)
                    near = product(range(middle[0] - 1, middle[0] + 2), range(middle[1] - 2, middle[1] + 3))
                    found += [f"{letter} is on {inked[spot]} at {spot}" for spot in near if spot in inked]
                    inked[middle] = letter
        return found

    def ink(self):
        """The share of the darkest page that is black."""
        pictures = (page.render(scale=0.5, grayscale=True).buffer for page in pypdfium2.PdfDocument(self.pdf))
        return max(1 - sum(bytes(each)) / 255 / len(each) for each in pictures)


def blank(game, *sheets, paper="a4", packs=(), **settings):
    rules = find_rules(game)
    return Printed(press.print_sheets(rules, press.blank_order(rules, settings, packs), sheets, paper).pdf)


@cache
def every_sheet(game, paper):
    return blank(game, *press.sheets_of(find_rules(game)), paper=paper)


def stock(game, sheet):
    """The words of one blank sheet."""
    return every_sheet(game, "letter").pages[list(press.sheets_of(find_rules(game))).index(sheet)]


def filled(game, *sheets, paper="a4", seat=None):
    return Printed(press.print_sheets(game.rules, press.filled_order(game, seat), sheets, paper).pdf)


def played_until(game, reached):
    while not reached(game.state):
        game.choose(game.suggest())
    return game
