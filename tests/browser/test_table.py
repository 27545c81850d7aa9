"""The map, the prompts, and the pages round the table."""

import json

import pytest
from playwright.sync_api import expect

import undercroft
from tests.browser import positions
from tests.browser.positions import ids
from tests.browser.table import Table

MARKUP = "<img src=x onerror=alert(1)>"


def camera(page):
    """The left, top and width of what the map shows."""
    return [float(number) for number in page.locator("#map").get_attribute("viewBox").split()[:3]]


def test_the_map_pans_and_zooms_and_a_drag_is_no_move(sit):
    table = sit(positions.first_fight())
    page, revision = table.page, table.game.revision
    start = camera(page)
    page.get_by_role("button", name="Zoom in").click()
    assert camera(page)[2] < start[2]
    page.get_by_role("button", name="Back to the hero").click()
    assert camera(page) == pytest.approx(start, abs=1)

    table.spot(ids(table.game, "move:")[0]).hover()
    box = table.spot(ids(table.game, "move:")[0]).bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + 120, box["y"] + box["height"] / 2 - 60, steps=4)
    page.mouse.up()
    table.idle()
    left, top, width = camera(page)
    assert left < start[0] and top > start[1] and width == pytest.approx(start[2])
    assert table.game.revision == revision

    before = page.locator("#map").get_attribute("viewBox")
    page.mouse.wheel(0, 100)
    expect(page.locator("#map")).not_to_have_attribute("viewBox", before)
    assert camera(page)[2] > width

    left = camera(page)[0]
    table.press("Shift+ArrowRight")
    assert camera(page)[0] > left
    table.press("0")
    assert camera(page) == pytest.approx(start, abs=1)
    table.choose(ids(table.game, "move:")[0])
    assert table.ways == {"map": 1}


def test_a_room_is_laid_out_by_clicking_the_map(sit):
    table = sit(undercroft.new("pocket", 7, layout="hand"))
    game, drawn, topics = table.game, [], set()
    while (topic := game.view().topic).startswith("draw-"):
        offer = [offer for offer in game.choices if offer.caption.square][-1]
        drawn += [offer.caption.square] * (topic == "draw-shape")
        topics.add(topic)
        game = table.choose(offer.id)
    assert topics >= {"draw-shape", "draw-door"}
    assert set(table.ways) == {"map"}
    assert set(drawn) <= set(game.view().map.rooms[0].squares)
    table.expect_mode("bar")


def test_a_rooms_rolls_can_be_fudged_after_they_are_seen(sit):
    table = sit(positions.reach(lambda game: game.can_reopen and game.state.hero.fudge))
    points = table.game.state.hero.fudge
    table.page.get_by_role("button", name="Fudge this room's rolls").click()
    table.idle()
    table.expect_mode("prompt")
    game = table.choose(ids(table.game, "fudge")[0])
    assert game.state.hero.fudge < points
    table.play(until=lambda game: game.view().topic in ("fight", "explore"))
    expect(table.log).to_contain_text("You spend 1 Fudge Point")
    expect(table.log).to_contain_text("(was ")
    assert not table.game.rewound


def test_bonus_rating_is_assigned_in_place(sit):
    table = sit(positions.bonus_prompt())

    def hit_bonuses(game):
        return sum(item.hit for item in (*game.state.hero.pack, *game.state.hero.worn()))

    before, rating = hit_bonuses(table.game), table.game.state.hero.rating
    expect(table.page.get_by_role("heading", name=f"assign {rating} Bonus Rating")).to_be_visible()
    expect(table.page.locator('[data-figure="@"]')).to_be_in_viewport()
    assert hit_bonuses(table.choose("damage:0")) == before + rating


def test_a_tip_is_shown_until_it_is_dismissed_and_can_be_brought_back(sit):
    table = sit(positions.fight())
    page, shown = table.page, table.page.locator("[data-tip]:visible")
    expect(shown).to_have_count(1)
    tip = page.locator(f'[data-tip="{shown.get_attribute("data-tip")}"]')
    tip.get_by_role("button", name="Got it").click()
    expect(tip).to_be_hidden()
    page.reload()
    table.ready()
    expect(tip).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Show tips again").click()
    expect(tip).to_be_visible()


def test_the_rules_are_searched_as_one_types(page):
    page.goto("/rules/pocket")
    search = page.get_by_role("searchbox", name="Search the rules")
    expect(page.locator("#rule-campaign")).to_be_visible()
    search.press_sequentially("whirlwind")
    expect(page.locator("#rule-campaign")).to_have_count(0)
    expect(page.locator("[id^=rule-]").first).to_have_id("rule-whirlwind")
    expect(search).to_be_focused()
    search.fill("xyzzy")
    expect(page.get_by_role("status")).to_have_text("Nothing found.")


def test_an_exported_game_is_imported_as_a_copy_that_plays_on(sit, server, tmp_path):
    table = sit(positions.fight())
    page, file = table.page, tmp_path / "game.json"
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert download.value.suggested_filename == f"{table.id}.json"
    download.value.save_as(file)
    assert json.loads(file.read_bytes())["game"] == "pocket"

    page.goto("/")
    page.get_by_label("An exported game").set_input_files(file)
    page.get_by_role("button", name="Import a copy").click()
    copy = Table(page, server)
    assert copy.id != table.id
    assert copy.game.view() == table.game.view()
    assert copy.play_moves(1).moves == table.game.moves + 1


def test_a_file_that_is_no_game_is_refused_in_words(page, visitors):
    visitors.expect_error("status of 400")
    page.goto("/")
    file = {"name": "notes.json", "mimeType": "application/json", "buffer": b"[1, 2"}
    page.get_by_label("An exported game").set_input_files(file)
    page.get_by_role("button", name="Import a copy").click()
    expect(page.get_by_role("heading", name="That did not work")).to_be_visible()


def test_a_name_that_is_markup_stays_text_on_every_page(page, server, sit):
    def stays_text():
        expect(page.locator("body")).to_contain_text(MARKUP)
        expect(page.locator("img[src=x], [onerror]")).to_have_count(0)

    page.goto("/new/pocket?seed=7")
    name = page.get_by_label("Name", exact=True)
    name.fill(MARKUP)
    page.locator("label:has([name=race][value=dwarf])").click()
    page.wait_for_url("**/*race=dwarf*")
    page.reload()
    expect(name).to_have_value(MARKUP)
    page.get_by_role("button", name="Enter the dungeon").click()
    table = Table(page, server)
    stays_text()
    table.play_moves(2)
    stays_text()

    table = sit(positions.camp(name=MARKUP), page)
    stays_text()
    table.choose("retire")
    stays_text()
    for address in (f"/games/{table.id}{tail}" for tail in ("", "/story", "/replay")):
        page.goto(address)
        stays_text()
    table.ready()
    page.get_by_role("button", name="One move on").click()
    expect(page.locator("output")).to_have_text("1")
    stays_text()
    page.goto("/")
    stays_text()
    page.locator(f'form[action="/games/{table.id}/delete"] button').click()
    expect(page.get_by_role("status")).to_contain_text(MARKUP)
    stays_text()
