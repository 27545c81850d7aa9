"""Frostgrave's companion, on the phone that the players share."""

from playwright.sync_api import expect

import undercroft
from tests.browser.axe import serious_findings
from tests.browser.table import scrolls_sideways

TABLES = {"passage-feature": "monster", "passage-end": "door", "room-type": "chasm 5x6"}


def test_a_secret_is_kept_and_a_chasm_is_jumped_on_a_phone(sit):
    pack = {"tables": {name: {"faces": [face] * 20} for name, face in TABLES.items()}}
    pack["tables"]["room-type"]["faces"][:2] = "lair 6x6", "treasure 5x5"  # A pack must size both.
    game = undercroft.new("frostgrave", 1, mode="companion", packs=[pack])
    table = sit(game, viewport={"width": 360, "height": 740}, has_touch=True)
    page, guide = table.page, table.page.locator(".guide")

    table.choose("fools-gold-north:done")
    expect(guide).to_contain_text("For North's eyes only")
    table.choose("lair:3")
    expect(guide).to_contain_text("North has named a room")
    assert "Lair 3" not in page.content()

    table.choose("next-turn")
    table.choose("open:2")
    table.choose("open:7", on_map=False)
    expect(guide).to_contain_text("Chasm room 1")
    expect(guide.locator(".draw").first).to_be_in_viewport()
    assert table.ways["map"] == 1 and not scrolls_sideways(page)
    assert serious_findings(page) == []

    table.choose("jump:move8")
    expect(guide).to_contain_text("against 10")
