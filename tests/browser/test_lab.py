"""Hints, auto-play, the review and the simulator, as a person meets them."""

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.table import scrolls_sideways
from tests.browser.test_access import PHONE
from tests.lab.positions import in_a_fight, last_stand

SLOW_MS = 60_000
NO_PAUSES = "{ const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms === 900 ? 20 : ms) }"


def test_a_hint_is_asked_for_by_key_and_taken_by_a_click(sit):
    table = sit(last_stand(preferences={"dice": "auto"}).game)
    table.page.keyboard.press("h")
    advice = table.page.get_by_role("region", name="The advisor")
    expect(best := advice.locator(".option").first).to_contain_text("HP left", timeout=SLOW_MS)
    assert serious_findings(table.page) == []
    best.click()
    expect(advice).to_be_hidden()
    assert table.game.last_entry.choice == "attack:a"


def test_auto_play_on_a_phone_can_be_stopped_and_ends_with_the_fight(sit):
    table = sit(game := in_a_fight(profession="barbarian"), script=NO_PAUSES, **PHONE)
    page = table.page

    def auto_play(span):
        page.get_by_role("button", name="Hint").tap()
        page.get_by_role("button", name=f"Auto-play the {span}").tap(timeout=SLOW_MS)

    auto_play("fight")
    assert not scrolls_sideways(page)
    expect(page.locator("#notice")).to_contain_text("over to you", timeout=SLOW_MS)
    won = table.game
    assert won.moves > game.moves and won.state.fight is None
    auto_play("dungeon")
    expect(page.locator("body")).not_to_have_attribute("data-revision", str(won.revision), timeout=SLOW_MS)
    page.get_by_role("button", name="Stop").tap()
    expect(page.locator("#autoplay")).to_be_hidden()
    assert not table.game.over


def test_the_ending_leads_to_a_review_and_that_to_the_moment(sit):
    game = in_a_fight(profession="thief")
    game.choose("wait")
    game.abandon()
    page = sit(game).page
    page.locator(".ending").get_by_role("link", name="Review").click()
    expect(page.get_by_text("You chose")).to_be_visible(timeout=SLOW_MS)
    assert serious_findings(page) == []
    page.get_by_role("link", name="See that moment").click()
    expect(page.locator(".reel output")).to_have_text(str(game.moves - 2))


def test_a_simulation_on_a_phone(visitors, server):
    page = visitors.arrive(server, **PHONE)
    page.goto("/")
    page.get_by_role("link", name="Open the simulator").tap()
    page.get_by_label("Ranger").check()
    page.get_by_label("Beast").check()
    page.get_by_label("Games of each").fill("4")
    page.get_by_label("Seed").fill("1")
    expect(page.get_by_text("4 set-ups, 16 games in all")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("button", name="Simulate").tap()
    expect(page.get_by_role("group", name="as a heat map").locator("tbody td[title]")).to_have_count(
        4, timeout=SLOW_MS
    )
    expect(page.locator(".plot .curve")).to_have_count(4)
    assert not scrolls_sideways(page) and serious_findings(page) == []
