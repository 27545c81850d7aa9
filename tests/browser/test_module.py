"""The Dungeon module's solver, trainer and log checker."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import undercroft
from tests.browser.axe import serious_findings
from tests.browser.table import scrolls_sideways
from undercroft.games.ktane.trainer import right_press

KEYS = {"left": "ArrowLeft", "forward": "ArrowUp", "right": "r", "sword": "s", "shield": "b"}
LISTEN = "window.heard = []; speechSynthesis.speak = (utterance) => heard.push(utterance.text)"
LOG = Path(__file__).parents[1] / "ktane" / "sample.log"


def ready(page):
    page.locator("body[data-ready]").wait_for(state="attached")


def test_a_whole_module_is_solved_by_keyboard_with_the_solver(visitors, server):
    game = undercroft.new("ktane", 3, serial="AB0CD1", bob="yes", fights="frequent")
    page = visitors.arrive(server, LISTEN)
    page.goto("/tools/ktane/solver")
    page.locator("#serial:focus").wait_for()
    page.keyboard.type("ab0 cd1\n")
    ready(page)

    def report(key):
        before = page.url
        page.keyboard.press(key)
        page.wait_for_url(lambda url: url != before, wait_until="commit")

    page.keyboard.press("s")
    while not game.over:
        if "BOB" in page.inner_text("#press").upper():
            report("y")
        lit = game.state.fight is not None
        game.choose(page.text_content("#press"))
        report("l" if game.state.fight and not lit else " ")
    assert (game.outcome, game.state.strikes, page.text_content("#press")) == ("won", 0, "Solved")
    assert "Snake: shield, sword" in page.evaluate("heard")


def test_quick_keys_all_count_and_a_reload_keeps_the_bomb(page):
    page.goto("/tools/ktane/solver?serial=E76UB3")
    ready(page)
    page.keyboard.type("  xl bwa 1")
    page.wait_for_url("**modules=1-ddxl.2-d&shown=1")
    page.reload()
    expect(page.locator("#twitch")).to_have_text("!1 sword")
    expect(page.locator("#strikes")).to_have_text("1 strike")


def test_the_trainer_takes_a_burst_of_keys_and_explains_a_strike(sit):
    game = undercroft.new("ktane", 1, serial="E76UB3")
    page = sit(game).page
    page.click(".module .sword")
    expect(page.locator(".lesson")).to_contain_text("the manual says right")
    while not game.over:
        page.keyboard.press(KEYS[right_press(game.state)])
        game.choose(game.suggest())
    expect(page.locator(".ending")).to_contain_text("and 1 strike")


def test_a_phones_buttons_stay_put_and_no_key_is_stolen(visitors, server):
    page = visitors.arrive(server, viewport={"width": 390, "height": 740})
    places = set()
    for reports in ("le" * 12 + "l", "x", "d"):
        page.goto(f"/tools/ktane/solver?serial=AB0CD1&bob=no&modules=1-{reports}")
        places.add(page.locator("[data-report=done]").bounding_box()["y"])
    assert len(places) == 1
    ready(page)
    page.press("[name=id]", "Enter")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press(" ")
    page.wait_for_url("**modules=1-dd&*")


def test_the_longest_press_fits_on_one_line_of_a_phone(visitors, server):
    page = visitors.arrive(server, viewport={"width": 390, "height": 740})
    page.goto("/tools/ktane/solver?serial=E76UB3&bob=no&modules=1-ddd")
    expect(page.locator(".press")).to_have_text("forward", ignore_case=True)
    assert page.locator(".press").bounding_box()["height"] < 70


def test_the_arrow_keys_step_through_a_replay(page, server):
    game = undercroft.new("ktane", 1, serial="E76UB3")
    game.choose("right")
    page.goto(f"/games/{server.store.add(game)}/replay")
    ready(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#stage")).to_have_text("02")


def test_the_timer_ends_the_game_with_nothing_pressed(sit):
    page = sit(undercroft.new("ktane", 1, timer=1)).page
    page.keyboard.press("p")
    expect(page.locator(".ending")).to_contain_text("The time ran out.")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_page_fits_a_phone_with_no_serious_axe_finding(visitors, server, scheme):
    page = visitors.arrive(server, viewport={"width": 360, "height": 740}, color_scheme=scheme)
    table = f"/games/{server.store.add(undercroft.new('ktane', 1, seats='two'))}"
    solver = "/tools/ktane/solver?serial=0&modules=1-" + "le" * 8 + "ldd"
    for address in (solver, "/new/ktane", table, f"{table}?seat=expert", "/tools/ktane/log"):
        page.goto(address)
        if address.endswith("log"):
            page.set_input_files("[type=file]", LOG)
            page.click("text=Check it")
            expect(page.locator("#runs")).to_contain_text("2 strikes")
        assert serious_findings(page) == [], address
        assert not scrolls_sideways(page), address
