"""The figures in docs/limits.md are those in the code."""

import re
from pathlib import Path

from undercroft.engine import options, packs, saves, vetting
from undercroft.engine.homebrew import shape, text
from undercroft.games.ktane import checker, logs
from undercroft.games.pocket.brewing import rows
from undercroft.roleplay import characters, talk
from undercroft.roleplay.notation import chances, reading
from undercroft.web import forms, guard, live, maps, orders, tools
from undercroft.web.lab import bench

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
UNITS = {"": 1, " kB": 2**10, " MB": 2**20}
LIMITS = {
    "A saved game": [saves.LARGEST_SAVE, vetting.MOST_BRACKETS, vetting.MOST_COMMAS],
    "A position or a journal entry in a save": [vetting.MOST_VALUES, vetting.DEEPEST],
    "A list in a save; a text; a number": [vetting.LONGEST_LIST, vetting.LONGEST_TEXT, vetting.MOST_DIGITS],
    "A pack's file": [text.LARGEST_PACK, text.MOST_PARTS],
    "A pack's nesting": [packs.DEEPEST],
    "A table in a pack; a list": [packs.MOST_ENTRIES, shape.MOST_ROWS],
    "A text in a pack; a number": [shape.LONGEST_TEXT, shape.LARGEST_NUMBER],
    "A game's packs together, with die tables unfolded": [
        packs.MOST_PACKS,
        packs.MOST_VALUES,
        packs.MOST_CHARACTERS,
    ],
    "A package, as a spreadsheet or stat lines": [rows.LONGEST_PACKAGE, rows.MOST_TIERS, rows.LONGEST_CELL],
    "A module log": [logs.LARGEST_LOG, logs.MOST_LINES],
    "One run in a log": [checker.LONGEST_RUN],
    "Typed dice": [reading.LONGEST, reading.MOST_DICE, reading.MOST_SIDES, reading.LARGEST_NUMBER],
    "Exact odds": [chances.MOST_WORK],
    "A post": [talk.LONGEST_POST, talk.MOST_ROLLS_IN_A_POST],
    "A pasted character": [characters.LONGEST_FILE],
    "A set-up option": [options.LONGEST_OPTION],
    "An address": [guard.LONGEST_ADDRESS],
    "Headers": [guard.LARGEST_HEADERS],
    "A body": [guard.LARGEST_BODY],
    "A multipart form with a pack, to `/packs` or `/lab`": [guard.LARGEST_PACK_FORM],
    "A save to import, or a multipart form to `/tools`": [saves.LARGEST_SAVE],
    "Text pasted into a tool": [tools.LARGEST_PASTE],
    "A form's fields": [forms.MOST_FIELDS, forms.MOST_FIELDS_WITH_A_FILE],
    "Maps in one download": [maps.LARGEST_BATCH],
    "Games in one event stream": [live.MOST_GAMES],
    "Event streams open with one seat's key": [live.MOST_STREAMS],
    "Uploads to tools under way with seats' keys": [tools.MOST_UPLOADS],
    "Hints waiting; reviews and exports; simulations": [bench.MOST_WAITING],
    "A game's journal, past which only the host can add to it": [orders.LONGEST_JOURNAL],
}


def test_each_limit_on_the_page_is_the_one_that_is_enforced():
    tables = PAGE.read_text("utf-8").partition("## What it costs")[0]
    stated = {
        name: [
            int(digits.replace(",", "")) * UNITS[unit]
            for digits, unit in re.findall(r"(\d[\d,]*)( [kM]B|)", limit)
        ]
        for name, limit in re.findall(r"^\| (?!Input )(.+?) \| (.+?) \|", tables, re.MULTILINE)
    }
    assert stated == LIMITS
