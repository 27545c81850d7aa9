"""From the home page to the hall of heroes, by clicks alone."""

import re

from playwright.sync_api import expect

import undercroft
from tests.browser.table import Table

DWARF = {"profession": "warrior", "race": "dwarf", "strength": 5, "agility": 2, "willpower": 2}


def pick(page, name, value):
    """Clicks the label, and waits for the form to be drawn again."""
    page.locator(f'label:has([name="{name}"][value="{value}"])').click()
    page.wait_for_url(re.compile(rf"[?&]{name}={value}(&|$)"))


def winning_seed():
    """The first two are short wins."""
    for seed in (88, 53, *range(20)):
        game = undercroft.new("pocket", seed, weapon="sword", **DWARF)
        while not game.over and game.state.phase != "camp":
            game.choose(game.suggest())
        if not game.over:
            return seed
    raise AssertionError("The tactician wins with no seed.")


def test_a_hero_made_on_the_form_wins_a_dungeon_by_clicks(page, server):
    page.goto("/")
    page.get_by_role("link", name="Make your own hero").click()
    for name in ("race", "agility", "willpower"):
        pick(page, name, DWARF[name])
    page.get_by_label("Name", exact=True).fill("Hilde")
    page.get_by_text("Seed, dice and house rules").click()
    page.locator("[name=seed]").fill(str(winning_seed()))
    page.get_by_role("button", name="Enter the dungeon").click()
    table = Table(page, server)
    assert table.game.setup.items() >= DWARF.items()

    table.play(until=lambda game: game.state.phase == "camp")
    assert min(table.ways[way] for way in ("map", "card", "option")) >= 10, table.ways

    table.expect_mode("desk")
    sale = next(offer.id for offer in table.game.choices if offer.caption.group == "Sell")
    assert table.choose(sale).state.hero.gold > 0
    game = table.choose("retire")
    assert game.outcome == "won"
    expect(page.get_by_role("heading", name="Victory")).to_be_visible()
    expect(page.locator("[data-region=centre]")).to_contain_text("Hilde")
    expect(page.locator("[data-region=ink]")).to_be_visible()

    page.locator("[data-region=centre]").get_by_role("link", name="Replay").click()
    table.ready()
    move, opening = page.locator("output"), table.log.text_content()
    page.get_by_role("button", name="One move on").click()
    expect(move).to_have_text("1")
    expect(table.log).not_to_have_text(opening)
    page.get_by_role("button", name="One move back").click()
    expect(move).to_have_text("0")
    page.get_by_role("slider", name="Move").press("End")
    expect(move).to_have_text(str(game.moves))
    expect(table.log).to_contain_text("conquered")
    assert table.game.revision == game.revision

    page.goto("/")
    hall = page.locator("section", has=page.get_by_role("heading", name="Hall of heroes"))
    expect(hall.locator(f'a[href="/games/{table.id}"]')).to_contain_text("Hilde")


def test_one_click_leads_from_the_home_page_to_the_first_room(page, server):
    page.goto("/")
    page.locator("button[name=profession][value=thief]").click()
    table = Table(page, server)
    game = table.game
    assert (game.setup["profession"], game.state.phase, game.state.here) == ("thief", "dungeon", 0)
    expect(page.locator('[data-figure="@"]')).to_be_in_viewport()
    expect(page.locator("[name=choice]:visible").first).to_be_in_viewport()


def test_the_form_shows_the_hero_as_it_is_made(page):
    page.goto("/new/pocket")
    hero = page.get_by_role("complementary", name="Your hero")
    begin = page.get_by_role("button", name="Enter the dungeon")
    expect(hero).to_contain_text(re.compile(r"6\s*Strength"))
    pick(page, "race", "human")
    expect(hero).to_contain_text("Human Warrior")
    expect(hero).to_contain_text(re.compile(r"5\s*Strength"))

    pick(page, "strength", 4)
    expect(hero).to_contain_text("spent 8 of your 9 points")
    expect(begin).to_be_disabled()
    pick(page, "strength", 5)
    expect(begin).to_be_enabled()


def test_the_form_disables_illegal_gear_and_says_why(page):
    page.goto("/new/pocket")
    bow, spells = page.locator("[name=weapon][value=bow]"), page.locator('[name=weapon][value=""]')
    expect(bow).to_be_enabled()
    expect(spells).to_be_disabled()
    pick(page, "profession", "wizard")
    expect(bow).to_be_disabled()
    expect(bow).to_have_accessible_name(re.compile("not for a Wizard"))
    expect(spells).to_be_enabled()


def test_the_form_warns_of_a_hopeless_build_but_allows_it(page):
    page.goto("/new/pocket")
    hero = page.get_by_role("complementary", name="Your hero")
    expect(hero).not_to_contain_text("weakest monsters")
    pick(page, "weapon", "bow")  # With Agility 0.
    expect(hero).to_contain_text("will hit even the weakest monsters only")
    expect(page.get_by_role("button", name="Enter the dungeon")).to_be_enabled()
