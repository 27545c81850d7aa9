"""Keyboards, phones, screen readers and those who want no motion."""

import pytest
from playwright.sync_api import expect

from tests.browser import positions
from tests.browser.axe import serious_findings
from tests.browser.positions import ids
from tests.browser.table import Table, scrolls_sideways

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
ARROWS = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft"}
COUNT_ANIMATIONS = """window.animations = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) { animations++; return animate.apply(this, given); };
  for (const type of ["animationstart", "transitionrun"]) addEventListener(type, () => animations++, true);"""


@pytest.fixture(scope="module")
def addresses(server):
    """One of each kind of page."""
    games = {
        "fight": positions.fight(),
        "crowd": positions.reach(lambda game: len(game.view().foes) > 3, name="W" * 40),
        "prompt": positions.bonus_prompt(),
        "camp": positions.camp(),
        "end": positions.ending(),
    }
    tables = {name: f"/games/{server.store.add(game)}" for name, game in games.items()}
    others = {name: f"{tables['crowd']}/{name}" for name in ("story", "replay", "seats")}
    return {"home": "/", "form": "/new/pocket", "rules": "/rules/pocket"} | tables | others


def visit(page, address):
    page.goto(address)
    page.locator("body[data-ready], body:not([data-game])").wait_for(state="attached")


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}.")


def choose_by_keys(table, choice):
    page, card = table.page, table.card(choice)
    option = f'[name=choice][value="{choice}"]'
    picker = page.locator(f"[data-picker]:has({option})")
    if card.count() and card.get_attribute("data-key") and page.locator("[data-mode=bar]").count():
        table.press(card.get_attribute("data-key"))
    else:
        if picker.count():
            opener = page.locator(f'[data-card="{picker.get_attribute("data-picker")}"]')
            table.press(f"Shift+{opener.get_attribute('data-key')}")
        tab_to(page, option)
        table.press("Enter")
    assert table.game.last_entry.choice == choice


def test_a_game_is_started_and_played_by_keyboard_alone(page, server):
    page.goto("/new/pocket?seed=7")
    tab_to(page, "#begin")
    page.keyboard.press("Enter")
    table = Table(page, server)
    while (game := table.game).state.here < 2:
        choose_by_keys(table, game.suggest())


def test_an_arrow_steps_and_z_takes_it_back(sit):
    table = sit(positions.first_fight())
    start = table.game.view().map.focus
    key, choice = next(
        (key, choice)
        for (across, down), key in ARROWS.items()
        if (choice := f"move:{start[0] + across},{start[1] + down}") in ids(table.game)
    )
    moves = table.game.moves
    table.press(key)
    assert table.game.last_entry.choice == choice
    table.press("z")
    assert (table.game.moves, table.game.view().map.focus) == (moves, start)
    expect(table.log).to_contain_text("Undone")


def test_a_picker_takes_the_focus_and_escape_gives_it_back(sit):
    table = sit(positions.fight())
    page, revision = table.page, table.game.revision
    picker = page.locator("[data-picker]:visible")
    table.press("Shift+A")
    expect(picker.locator("[name=choice]").first).to_be_focused()
    table.press("Escape")
    expect(picker).to_have_count(0)
    expect(page.locator("[data-card][data-key=a]")).to_be_focused()
    assert table.game.revision == revision

    table.press("Shift+A")
    second = picker.locator('[data-key="2"]').get_attribute("value")
    table.press("2")
    assert table.game.last_entry.choice == second
    assert page.evaluate("document.activeElement !== document.body"), "The focus was lost with the picker."

    table.press("d")
    expect(page.get_by_role("alert")).to_have_text(table.game.view().description)
    table.press("?")
    expect(page.get_by_role("dialog")).to_be_visible()
    table.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_phone_plays_by_touch(sit):
    table = sit(positions.first_fight(), **PHONE)
    while table.game.state.here < 2 or not table.ways["option"]:
        table.play_moves(1)
        assert not scrolls_sideways(table.page)
    assert table.ways["map"] and table.ways["card"], table.ways
    for name in ("sheet", "chronicle"):
        handle = table.page.locator(f"[data-drawer={name}]")
        handle.tap()
        expect(handle).to_have_attribute("aria-expanded", "true")
        assert not scrolls_sideways(table.page)
        handle.tap()
        expect(handle).to_have_attribute("aria-expanded", "false")


def test_no_page_scrolls_sideways_on_a_phone(visitors, server, addresses):
    page, too_wide = visitors.arrive(server, **PHONE), []
    for name, address in addresses.items():
        visit(page, address)
        too_wide += [name] * scrolls_sideways(page)
    assert too_wide == []


@pytest.mark.parametrize("name", ["home", "form", "fight", "prompt", "camp", "end", "rules"])
def test_axe_finds_nothing_serious_in_light_or_dark(page, addresses, name):
    visit(page, addresses[name])
    assert serious_findings(page) == []
    light = page.evaluate("getComputedStyle(document.body).color")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).color") != light
    assert serious_findings(page, "cat.color") == []  # Only the colours differ in the dark.


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_nothing_is_animated_under_reduced_motion(sit, motion):
    table = sit(positions.first_fight(), script=COUNT_ANIMATIONS, reduced_motion=motion)
    while table.game.state.fight:
        table.choose(table.game.suggest(), on_map=False)
    table.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert bool(table.page.evaluate("animations")) == (motion != "reduce")
