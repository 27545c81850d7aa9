"""The role-playing table: a Guide and two players, dropped connections, and a solo game."""

import pytest
from playwright.sync_api import expect

import undercroft
from tests.browser.axe import serious_findings
from tests.browser.server import Server
from tests.browser.table import Table, scrolls_sideways
from tests.browser.test_access import COUNT_ANIMATIONS, PHONE
from tests.browser.test_seats import KEEP_ANSWERS
from tests.web.test_roleplay_pages import SECRETS, campaign, with_secrets

MARKUP = "<img src=x onerror=alert(1)>"
CONNECTION_ERRORS = "ERR_FAILED|ERR_INTERNET_DISCONNECTED"
_UNFOLD = """(button) => {
  for (let each = button; each; each = each.parentElement) if (each.matches("details")) each.open = true;
}"""


def give(table, command, **fields):
    """Fills in a command's form, if it has one, and presses its button."""
    button = table.page.locator(f'[name=choice][value="{command}"]').first
    button.evaluate(_UNFOLD)
    for name, value in fields.items():
        field = table.page.locator(f'[data-draft="{command}:{name}"]')
        field.select_option(value) if name == "to" else field.fill(value)
    button.click()
    table.idle()
    assert table.game.last_entry.choice == command


def open_seat(visitors, server, game_id, seat, **options):
    page = visitors.arrive(server, **options)
    page.goto(f"/games/{game_id}?seat={seat}")
    return Table(page, server)


def post_elsewhere(table, *texts):
    with table.server.store.editing(table.id) as game:
        for text in texts:
            game.choose("post@guide", text=text)


def test_a_guide_and_two_players_keep_their_secrets(visitors, tmp_path):
    with Server(tmp_path, keyed=True) as server:
        host = visitors.arrive(server)
        host.goto(server.link)
        host.get_by_role("link", name="Start a campaign as Guide").click()
        host.get_by_role("button", name="Begin").click()
        host.get_by_role("link", name="Get the seat links").click()
        players = []
        for seat in ("player-1", "player-2"):
            host.locator(f"form:has([name=seat][value={seat}]) [value=issue]").click()
            page = visitors.arrive(server, script=KEEP_ANSWERS)
            page.goto(host.locator(f"[data-link={seat}]").input_value())
            players.append(Table(page, server))
        host.get_by_role("link", name="Back to the game").click()
        guide, (brann, ilse) = Table(host, server), players
        give(brann, "hero:fighter@player-1", name=MARKUP)
        with server.store.editing(guide.id) as game:
            game.choose("hero:wizard@player-2", name="Ilse")
            with_secrets(game)
        expect(guide.log).to_contain_text("1d977")
        give(guide, "post@guide", text="Hushed again", to="player-1")
        give(brann, "post@player-1", text=f"**Onward** {MARKUP}")

        for table, known in ((guide, SECRETS), (brann, ("Hushed",)), (ilse, ())):
            expect(table.log.locator(".words").last).to_have_text(f"Onward {MARKUP}")
            expect(table.log.locator(".speaker").last).to_have_text(MARKUP)
            expect(table.page.locator("img")).to_have_count(0)
            received = "".join([table.page.content(), *table.page.evaluate("window.answers ?? []")])
            assert tuple(word for word in SECRETS if word in received) == known

        give(guide, "reveal-all@guide")
        expect(ilse.page.get_by_role("region", name="Ogre")).to_be_visible()
        with server.store.editing(guide.id) as game:
            game.choose("ask@guide", hero="Ilse", move="spout-lore")
        expect(brann.page.locator(".waiting")).to_contain_text("Waiting for Ilse")
        ilse.page.locator(".waiting").get_by_role("button", name="Roll Spout Lore").click()
        roll = brann.log.locator(".move-roll")
        expect(roll).to_contain_text("+2 INT")
        expect(guide.log.locator(".move-roll")).to_be_visible()
        give(guide, "strike@guide")
        expect(roll.get_by_text("struck out")).to_be_visible()
        host.get_by_role("button", name="Undo", exact=True).click()
        expect(roll.get_by_text("struck out")).to_be_hidden()
        expect(brann.log.locator(".undone")).to_contain_text("is struck out")
        for table in (guide, brann, ilse):
            table.page.close()


def test_others_moves_disturb_no_caret_form_or_draft(visitors, server):
    guide = open_seat(visitors, server, server.store.add(campaign()), "guide")
    page = guide.page
    page.get_by_text("Ask for a roll").first.click()
    why, move, post = (
        page.locator(f'[data-draft="{name}"]')
        for name in ("ask@guide:why", "ask@guide:move", "post@guide:text")
    )
    why.fill("The rope frays")
    move.select_option("parley")
    post.fill("A wind")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    with server.store.editing(guide.id) as game:
        game.choose("defy:str@player-1")
    expect(guide.log).to_contain_text("Defy Danger")
    page.keyboard.type(" cold")
    page.keyboard.press("Control+Enter")
    expect(guide.log).to_contain_text("A cold wind")
    for reloaded in (False, True):
        if reloaded:
            page.reload()
            guide.ready()
        expect(post).to_have_value("")
        expect(why).to_be_visible()
        assert (why.input_value(), move.input_value()) == ("The rope frays", "parley")

    visitors.expect_error("status of 400")
    post.fill("[[1000d6]]")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).not_to_be_empty()
    expect(post).to_have_value("[[1000d6]]")


def test_a_dropped_player_catches_up_on_everything_with_its_draft(visitors, server):
    visitors.expect_error(CONNECTION_ERRORS)
    table = open_seat(visitors, server, server.store.add(campaign()), "player-1")
    page, draft = table.page, table.page.get_by_label("Your post")
    draft.fill("Half a thought")
    page.route("**/frame?*", lambda route: route.abort())
    post_elsewhere(table, *(f"Missed {number}." for number in range(40)))
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    page.unroute("**/frame?*")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(table.log.locator(".words")).to_have_text([f"Missed {number}." for number in range(40)])
    expect(table.log.locator(".unread + .entry")).to_contain_text("Missed 0.")
    expect(page.get_by_text("The connection is lost")).to_have_count(0)
    expect(draft).to_have_value("Half a thought")

    address = page.url
    page.goto("about:blank")
    post_elsewhere(table, "While you were away")
    page.goto(address)
    expect(table.log.locator(".unread + .entry")).to_contain_text("While you were away")
    expect(draft).to_have_value("Half a thought")
    page.get_by_role("button", name="Earlier entries").click()
    expect(table.log.locator(".words")).to_have_count(41)


def test_a_roll_whose_answer_is_lost_is_kept_and_never_made_twice(visitors, server):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    visitors.expect_error(CONNECTION_ERRORS)
    hurried = "const wait = setTimeout; window.setTimeout = (work, ms) => wait(work, ms < 2000 ? 0 : ms)"
    table = open_seat(visitors, server, server.store.add(campaign()), "player-1", script=hurried)
    page, dice = table.page, table.page.get_by_label("Dice, such as")
    page.route("**/act?*", lose_the_answer)
    dice.fill("2d6+STR")
    dice.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    page.unroute("**/act?*")
    page.reload()
    table.ready()
    expect(dice).to_have_value("2d6+STR")
    dice.press("Enter")
    expect(dice).to_have_value("")
    assert [entry.choice for entry in table.game.journal("player-1")].count("roll@player-1") == 1


def test_a_post_that_could_not_be_saved_says_so_beside_its_text_until_it_is(visitors, server):
    visitors.expect_error("status of 503")
    hurried = "const wait = setTimeout; window.setTimeout = (work) => wait(work, 0)"
    table = open_seat(visitors, server, server.store.add(campaign()), "player-1", script=hurried, **PHONE)
    page, draft, alert = table.page, table.page.get_by_label("Your post"), table.page.get_by_role("alert")
    page.get_by_role("button", name="Write").tap()
    page.route("**/act?*", lambda route: route.fulfill(status=503, json={"error": "The disk is full."}))
    draft.fill("I knock twice.")
    draft.press("Control+Enter")
    table.idle()
    post_elsewhere(table, "Nobody answers.")
    expect(table.log).to_contain_text("Nobody answers.")
    expect(alert).to_have_text("The disk is full.")
    expect(alert).to_be_in_viewport()
    expect(draft).to_have_value("I knock twice.")
    page.unroute("**/act?*")
    draft.press("Control+Enter")
    expect(table.log).to_contain_text("I knock twice.")
    expect(alert).to_be_empty()


def test_a_foe_that_appears_is_scrolled_to_and_the_words_are_explained(visitors, server):
    table = open_seat(visitors, server, server.store.add(with_secrets(campaign())), "player-1", **PHONE)
    page = table.page
    page.locator(".dock > :last-child").scroll_into_view_if_needed()
    with server.store.editing(table.id) as game:
        game.choose("reveal-all@guide")
    expect(page.get_by_role("heading", name="Ogre")).to_be_in_viewport()
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="How to play").tap()
    expect(page.get_by_text("A forward is added to your next roll")).to_be_visible()
    expect(page.locator("#menu")).to_be_hidden()


def test_catching_up_tumbles_no_dice(visitors, server):
    options = {"script": COUNT_ANIMATIONS, "reduced_motion": "no-preference"}
    table = open_seat(visitors, server, server.store.add(campaign()), "player-2", **options)
    with server.store.editing(table.id) as game:
        for stat in ("str", "dex", "con"):
            game.choose(f"defy:{stat}@player-1")
    expect(table.log.locator(".move-roll")).to_have_count(3)
    table.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert table.page.evaluate("animations") == 0
    give(table, "defy:int@player-2")
    table.page.wait_for_function("() => animations === 2")


def test_a_solo_game_is_played_by_clicking(sit):
    game = undercroft.new("quest", 3)
    while not any(offer.caption.square for offer in game.choices):
        game.choose(game.suggest())
    table = sit(game)
    doors = table.page.locator("#map [data-choice]")
    door = doors.first.get_attribute("data-choice")
    doors.first.click()
    table.idle()
    assert table.game.last_entry.choice == door
    for _ in range(3):
        give(table, table.game.suggest())
    assert not serious_findings(table.page)


@pytest.mark.parametrize(("seat", "options"), [("guide", {"color_scheme": "dark"}), ("player-1", PHONE)])
def test_axe_finds_nothing_serious_and_nothing_scrolls_sideways(visitors, server, seat, options):
    game = with_secrets(campaign())
    game.choose("post@player-1", text="W" * 200 + "\n\n    " + "code " * 40 + "\n\n[[2d6]]")
    game.choose("defy:str@player-1")
    game.choose("ask@guide", hero="all", move="parley")
    page = open_seat(visitors, server, server.store.add(game), seat, **options).page
    assert not serious_findings(page)
    for tab in page.locator("[data-shows]:visible").all():
        tab.tap()
        assert not scrolls_sideways(page)
    assert not scrolls_sideways(page)
    assert page.evaluate("document.querySelector('#scroll').scrollWidth <= innerWidth")


def test_a_post_waits_for_a_die_and_is_kept(visitors, server):
    game = campaign()
    game.prefer(dice="own")
    table = open_seat(visitors, server, server.store.add(game), "guide")
    page, draft = table.page, table.page.locator("#post textarea")
    draft.fill("Meanwhile")
    give(table, "roll@guide", dice="d6")
    page.locator("#post .send").click()
    expect(page.get_by_role("alert")).to_contain_text("waiting for a die's face")
    table.choose("face:3")
    expect(page.locator("#notice")).to_be_empty()
    expect(draft).to_have_value("Meanwhile")
