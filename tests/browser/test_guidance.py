"""What the table tells a newcomer, and a player whose move was not saved."""

from playwright.sync_api import expect

import undercroft
from tests.browser import positions
from tests.browser.axe import serious_findings
from tests.browser.positions import ids

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def test_a_finger_can_learn_what_each_card_does(sit):
    page = sit(positions.first_fight(), **PHONE).page
    expect(page.locator("[data-tip]:visible")).to_contain_text("Tap a monster")
    page.locator("[data-card=bash]").tap(force=True)
    expect(page.locator("#notice")).to_contain_text("No lock is at hand")

    page.get_by_role("button", name="Explain the cards").tap()
    dialog = page.get_by_role("dialog", name="What the cards do")
    expect(dialog.locator("dt:text-is('Knockdown') + dd")).to_contain_text("loses its action")
    expect(dialog).to_contain_text("'R1 D2 H0' is a weapon")
    assert serious_findings(page) == []


def test_a_move_that_could_not_be_saved_says_so_until_one_is(sit, visitors):
    visitors.expect_error("status of 503")
    table = sit(positions.fight())
    page, revision, choice = table.page, table.game.revision, ids(table.game, "attack:")[0]
    page.clock.install()
    page.route(
        "**/act?*", lambda route: route.fulfill(status=503, json={"error": "The disk is full."}), times=1
    )
    table.spot(choice).click()
    table.idle()
    page.clock.fast_forward(60_000)
    expect(page.locator("#notice")).to_have_text("The disk is full.")
    assert table.game.revision == revision

    table.choose(choice)
    assert table.game.last_entry.choice == choice
    expect(page.locator("#notice")).to_be_empty()


def test_the_trainers_manual_opens_beside_the_module_and_keeps_its_place(sit):
    table = sit(undercroft.new("ktane", 1, serial="E76UB3"))
    page, manual = table.page, table.page.locator("[data-keep=manual]")
    manual.locator("summary").click()
    manual.evaluate("(panel) => (panel.scrollTop = 300)")
    table.press("r")
    expect(page.locator("#stage")).to_have_text("02")
    expect(page.locator(".module")).to_be_in_viewport(ratio=1)
    expect(manual).to_be_in_viewport(ratio=1)
    assert manual.evaluate("(panel) => panel.scrollTop") == 300
