"""A game with no page of its own, played by two people through their seat links."""

from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.table import Table
from tests.engine.bluff import SEATS

# Everything that the page's scripts are sent, whether or not they show it.
KEEP_ANSWERS = """window.answers = [];
  const fetchFirst = fetch;
  window.fetch = async (...given) => {
    const response = await fetchFirst(...given);
    answers.push(await response.clone().text());
    return response;
  };"""


def test_two_seats_play_the_generic_page_and_keep_their_secrets(visitors, bluff, tmp_path):
    with Server(tmp_path, keyed=True, bluff=True) as server:
        host = visitors.arrive(server)
        host.goto(server.link)
        host.get_by_role("link", name="Set up a game").click()
        host.get_by_label("Seed").fill("1")
        host.get_by_role("button", name="Begin").click()
        game_id = Table(host, server).id
        secrets = server.store.load(game_id).state.secrets
        assert secrets["north"] != secrets["south"]

        host.get_by_role("button", name="Menu").click()
        host.get_by_role("link", name="Seat links").click()
        tables = {}
        for seat in SEATS:
            host.locator(f"form:has([name=seat][value={seat}]) [value=issue]").click()
            link = host.locator(f"[data-link={seat}]").input_value()
            page = visitors.arrive(server, script=KEEP_ANSWERS)
            page.goto(link)
            assert link.rpartition("/")[2] not in page.url
            tables[seat] = Table(page, server)
        north, south = tables.values()

        # What south is typing outlasts north's moves.
        words = south.page.get_by_label("What do you say?")
        words.fill("<b>You go first</b>")
        expect(south.page.locator("[name=choice][value=play]")).to_have_count(0)
        north.page.get_by_label("What do you say?").fill("Ready?")
        north.choose("say:north")
        expect(south.log).to_contain_text("Ready?")
        expect(words).to_have_value("<b>You go first</b>")
        south.choose("say:south")
        expect(north.log).to_contain_text("<b>You go first</b>")

        north.choose("play")
        expect(south.page.get_by_text("Waiting for north")).to_be_visible()
        expect(south.page.locator("[name=choice]")).to_have_count(0)
        north.choose("pass")
        south.page.locator("[name=choice][value=play]").wait_for()
        south.choose("play")
        south.choose(f"guess:{secrets['north']}")

        for (seat, table), other in zip(tables.items(), reversed(SEATS), strict=True):
            table.expect_mode("over")
            page, sheet = table.page, table.page.locator("[data-region=sheet]")
            expect(sheet).to_contain_text(str(secrets[seat]))
            expect(sheet).not_to_contain_text(str(secrets[other]))
            expect(page.get_by_role("button", name="Undo")).to_have_count(0)
            received = [page.content(), *page.evaluate("answers")]
            for address in (
                "/games/{}",
                "/games/{}/story",
                "/games/{}/replay?move=9",
                "/api/games/{}/journal",
            ):
                received.append(page.request.get(address.format(game_id), fail_on_status_code=True).text())
            assert f"yours is {secrets[seat]}" in "".join(received)
            assert f"yours is {secrets[other]}" not in "".join(received)
            for address in (f"/games/{game_id}?seat={other}", f"/api/games/{game_id}/export"):
                assert page.request.get(address).status == 403

        visitors.expect_error("status of 401")
        host.locator("form:has([name=seat][value=south]) [value=revoke]").click()
        expect(south.page.get_by_text("it has been revoked")).to_be_visible()
        for page in (host, north.page, south.page):
            page.close()
