"""Frostgrave on screen: alone, at one screen, and in two browsers."""

import pytest
from playwright.sync_api import expect

import undercroft
from tests.browser.axe import serious_findings
from tests.browser.server import Server
from tests.browser.table import Table, scrolls_sideways


def versus():
    return undercroft.new("frostgrave", 2, mode="versus", warband="false-dawn", size=24)


def test_a_turn_is_played_by_clicking(sit):
    table = sit(undercroft.new("frostgrave", 3))
    table.play(lambda game: game.state.phase == "soldier" and game.view().topic == "activation")
    assert table.ways["map"]
    table.choose("order:follow")
    table.expect_up_to_date()


def test_two_browsers_take_turns_and_the_secret_stays_in_one(visitors, tmp_path):
    with Server(tmp_path, keyed=True) as server:
        game_id, tables = server.store.add(versus()), {}
        for seat in ("south", "north"):
            page = visitors.arrive(server)
            page.goto(f"/join/{server.store.keys.issue(game_id, seat)}")
            tables[seat] = Table(page, server)
        south, north = tables.values()
        expect(north.page.locator("[name=choice]")).to_have_count(0)
        game = south.choose("lair-2")
        while game.state.phase != "soldier":
            table, choice = tables[game.choices[0].seat], game.suggest()
            expect(table.page.locator("body")).to_have_attribute("data-revision", str(game.revision))
            game = table.choose(choice)
        assert {figure.side for figure in game.state.on_board} >= {0, 1}
        expect(south.log).to_contain_text("Fool's Gold")
        expect(north.page.locator('[data-figure="W"]')).to_have_count(1)
        assert "Fool" not in north.page.content()
        for table in tables.values():
            table.page.close()


def test_one_screen_follows_whoever_is_to_play_and_swaps_the_log(sit):
    table = sit(versus())
    game = table.play(
        lambda game: game.choices[0].seat == "north" and game.view("north").topic == "activation"
    )
    expect(table.page.locator(".member.acting b")).to_have_text(game.state.now.selected)
    expect(table.log).not_to_contain_text("Fool's Gold")


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_a_fight_has_no_serious_axe_finding_and_fits_the_screen(sit, scheme, width):
    game = undercroft.new("frostgrave", 3, mode="rival")
    while not (game.view().foes and game.view().topic == "activation"):
        game.choose(game.suggest())
    page = sit(game, viewport={"width": width, "height": 740}, color_scheme=scheme).page
    assert serious_findings(page) == []
    assert not scrolls_sideways(page)
