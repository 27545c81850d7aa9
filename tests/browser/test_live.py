"""Restarts, double clicks, other tabs and other processes."""

import time

from playwright.sync_api import expect

from tests.browser import positions
from tests.browser.positions import ids
from tests.browser.server import Server
from tests.browser.table import Table

NO_SHARED_WORKER = "delete window.SharedWorker"


def attack(game):
    return ids(game, "attack:")[0]


def test_a_fight_goes_on_after_the_server_is_killed_and_restarted(visitors, tmp_path):
    visitors.expect_error(r"net::ERR_(CONNECTION_(REFUSED|RESET|CLOSED)|EMPTY_RESPONSE|INCOMPLETE_CHUNKED)")
    with Server(tmp_path) as server:
        page = visitors.arrive(server)
        page.goto(f"/games/{server.store.add(positions.fight())}")
        table = Table(page, server)
        assert table.play_moves(1).state.fight
        lost = page.get_by_text("The connection is lost")

        server.kill()
        expect(lost).to_be_visible()
        server.start()
        expect(lost).to_be_hidden()

        table.play(until=lambda game: not game.state.fight)
        with server.store.editing(table.id) as game:  # The stream is back too.
            game.choose(game.suggest())
        table.expect_up_to_date()
        page.close()


def test_a_double_click_makes_one_move(sit):
    table = sit(positions.fight())
    page, revision = table.page, table.game.revision
    card = page.locator("[data-card][data-key=a]")
    card.dblclick()
    table.idle()
    assert table.game.revision == revision + 1


def test_a_double_click_makes_one_move_even_if_the_first_is_answered_in_between(sit):
    table = sit(positions.fight())
    page, revision = table.page, table.game.revision
    # Stamped, so that they stay 200 ms apart however slow this machine is.
    session, now = page.context.new_cdp_session(page), time.time()
    for count, key in ((1, "a"), (2, "w")):
        box = page.locator(f"[data-card][data-key={key}]").bounding_box()
        where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "clickCount": count, "timestamp": now + 0.2 * (count - 1)}
            session.send("Input.dispatchMouseEvent", where | event)
        table.idle()
    assert table.game.revision == revision + 1


def test_a_stale_tab_is_told_and_refreshed(sit, visitors, server):
    visitors.expect_error(r"status of 409")
    page = visitors.arrive(server, script=NO_SHARED_WORKER)
    clicked = []
    page.route("**/frame?*", lambda route: route.continue_() if clicked else route.fulfill(status=204))
    page.on("request", lambda request: request.method == "POST" and clicked.append(request))
    table = sit(positions.fight(), page)
    with server.store.editing(table.id) as game:
        game.choose(attack(game))

    table.card("wait").click()
    expect(page.get_by_role("alert")).to_contain_text("moved on elsewhere")
    table.idle()
    assert table.game.revision == game.revision
    table.expect_up_to_date()
    table.play_moves(1)


def test_a_move_made_by_the_command_appears_live(sit, server):
    table = sit(positions.fight())
    server.command("act", table.id, attack(table.game))
    table.expect_up_to_date()
    table.play_moves(1)


def test_eight_tabs_do_not_starve_a_move(sit, server):
    """A browser opens six connections to a server at most."""
    first = sit(positions.fight())
    context = first.page.context
    others = [sit(first.game, context.new_page()) for _ in range(6)]
    twin = context.new_page()
    twin.goto(first.page.url)
    twin = Table(twin, server)
    before = twin.log.text_content()

    for table in (others[-1], first):
        table.page.bring_to_front()
        table.choose(attack(table.game))
    twin.expect_up_to_date()
    expect(others[0].log).to_have_text(before)


def test_without_a_shared_worker_the_page_polls(sit, server):
    table = sit(positions.fight(), script=NO_SHARED_WORKER)
    assert table.page.evaluate("typeof SharedWorker") == "undefined"
    with server.store.editing(table.id) as game:
        game.choose(attack(game))
    table.expect_up_to_date()
