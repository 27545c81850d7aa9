"""A designer's visit: from the editor to the simulator, and then to a game."""

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.server import Server
from tests.browser.table import scrolls_sideways
from tests.browser.test_access import PHONE


def test_a_package_is_designed_simulated_and_added_on_a_phone(visitors, tmp_path):
    with Server(tmp_path) as server:  # Its own, since a pack would reach the other tests' games.
        page = visitors.arrive(server, **PHONE)
        page.goto("/packs")
        assert serious_findings(page) == []
        page.get_by_role("link", name="Design monsters").tap()
        page.get_by_label("Its name").fill("Bog")
        page.get_by_role("group", name="Rooms 1 to 9").get_by_label("Name").fill("Newt")
        assert not scrolls_sideways(page) and serious_findings(page) == []

        with page.context.expect_page() as opened:
            page.get_by_role("button", name="Simulate").tap()
        trial = opened.value
        trial.wait_for_function("() => document.querySelector('progress')?.value >= 42", timeout=60_000)
        trial.get_by_role("button", name="Stop").tap()
        rows = trial.get_by_role("group", name="as a heat map").locator("tbody th")
        expect(rows).to_have_text(["Humanoids", "Undead", "Cult", "Beast", "Plumbing the Depths", "Bog"])

        page.get_by_role("button", name="Add to my games").tap()
        page.get_by_role("link", name="Play").tap()
        expect(page.locator("[name=monsters][value=bog]")).to_be_checked()
        expect(page.get_by_text("Newt").first).to_be_visible()
        page.context.close()
