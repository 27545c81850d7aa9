"""The example game, installed by pip, has no pages of its own and is played from the home page on."""

from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.table import Table, scrolls_sideways
from tests.install.packages import installed_example


def test_the_installed_example_is_won_by_clicks(visitors, tmp_path_factory, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed_example(tmp_path_factory.getbasetemp())))
    with Server(tmp_path) as server:
        page = visitors.arrive(server, viewport={"width": 390, "height": 800})
        page.goto("/")
        page.locator("section", has_text="Tallow").get_by_role("link", name="Set up a game").click()
        page.get_by_label("Kit").select_option("sack")
        page.get_by_label("Seed").fill("3")
        page.get_by_role("button", name="Begin").click()
        table = Table(page, server)

        def press(name):
            page.get_by_role("button", name=name).click()
            table.idle()

        # With one's own dice: a 6 clears any chamber, and the six of them hold 19 gold, of 16 owed.
        press("Menu")
        page.get_by_label("Dice").select_option("own")
        table.idle()
        page.keyboard.press("Escape")
        for _ in range(6):
            press("Go deeper")
            press("I rolled 6")
        assert not scrolls_sideways(page)
        press("Climb out")
        expect(page.get_by_role("heading", name="Victory")).to_be_visible()
        expect(table.log).to_contain_text("You climb out, and pay 19 gold.")
        page.goto("/")
        expect(page.get_by_role("link", name="Tallow: 19 of 16 gold paid").first).to_be_visible()
        page.close()
