"""The role-playing table's pages, as a browser with no scripts reads them."""

import re

import pytest

import undercroft
from tests.web.visiting import JSON, Page, bearer, host_key, saved, seat_key, stored
from undercroft.engine.journal import Entry, Report
from undercroft.store import Store
from undercroft.web.roleplay.log import table_log
from undercroft.web.roleplay.markdown import as_html

SECRETS = ("Ogre", "Traitorous", "Sunken", "Hushed", "d977")


def campaign(players=2):
    game = undercroft.new("quest", 1, mode="table", players=players)
    game.choose("hero:fighter@player-1", name="Brann")
    game.choose("hero:wizard@player-2", name="Ilse")
    return game


def with_secrets(game):
    """Each has one of `SECRETS` in it. Only the whisper is for a player: the first."""
    game.choose("foe@guide", foe="ogre")
    game.choose("note@guide", title="Traitorous mayor", text="He is *Traitorous*.")
    way = {"start": "home", "way": "north", "days": 2, "route": "perilous"}
    game.choose("place@guide", name="Sunken Keep", kind="site", shown="no", **way)
    game.choose("post@guide", text="Hushed words", to="player-1")
    game.choose("roll@guide", dice="1d977", to="me")
    return game


def log_of(client, game, seat="guide", path=""):
    return client.get(f"/games/{saved(game)}{path}?seat={seat}&move=99").text


def classes(markup, name):
    return [each for _, each in Page(markup).elements if name in each.get("class", "").split()]


def test_the_home_page_starts_a_solo_game_in_one_click_and_offers_a_campaign(client):
    home = Page(client.get("/").text)
    (form,) = (each for each in home.forms if each["action"] == "/new/quest")
    assert len(form["buttons"]) == 8 and "/new/quest?mode=table" in home.links
    table = client.post("/new/quest", data={"hero": form["buttons"][-1]}, follow_redirects=True)
    assert stored("quest-1").state.hero_at("player").calling == form["buttons"][-1]
    assert "post" in Page(table.text).choices


def test_a_new_campaigns_host_is_its_guide_and_is_sent_to_the_seat_links(client):
    (form,) = Page(client.get("/new/quest?mode=table").text).forms
    table = client.post("/new/quest", data=form["values"], follow_redirects=True).text
    assert "First, invite your players" in table and "/games/quest-1/act?seat=guide" in table
    with Store() as store, store.editing("quest-1") as game:
        game.prefer(dice="own")
        game.choose("hero:fighter@player-1", name="Brann")
        game.choose("roll@player-1", dice="d6")
    table = Page(client.get("/games/quest-1").text)
    assert "Waiting for Brann" in table.text and not table.choices
    assert "First, invite" not in table.text
    assert "Brann player-1" in Page(client.get("/games/quest-1/seats").text).text


@pytest.mark.parametrize("seat", ["guide", "player-1", "player-3"])
def test_every_open_command_is_on_its_seats_page_once(client, seat):
    game = with_secrets(campaign(3))
    game.choose("foe@guide", foe="goblin", number=2)
    game.choose("reveal-all@guide")
    game.choose("ask@guide", hero="all", move="parley")
    game.choose("stand-in@guide", player="player-2")
    page = Page(log_of(client, game, seat))
    assert page.choices == {offer.id for offer in game.choices if offer.seat == seat}
    ids = page.values("id")
    assert len(ids) == len(set(ids)) and set(page.values("popovertarget")) <= set(ids)


def test_no_secret_reaches_another_seat_by_any_route(keyed):
    game_id = saved(with_secrets(campaign()))
    paths = ("", "/frame", "/log", "/story", "/replay?move=99", "/export/markdown", "/export/bbcode")
    for seat, known in (("guide", SECRETS), ("player-1", ("Hushed",)), ("player-2", ())):
        headers = bearer(seat_key(game_id, seat))
        answers = [keyed.get(f"/games/{game_id}{path}", headers=headers) for path in paths]
        assert {each.status_code for each in answers} == {200}
        for path, answer in zip(paths, answers, strict=True):
            assert tuple(word for word in SECRETS if word in answer.text) == known, (seat, path)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "![a](https://example.org/a.png)",
        "[a](javascript:alert(1)) [b](JaVaScRiPt:alert(1)) <javascript:alert(1)> [c](data:image/png;AA)",
        "[a](/games/quest-1/delete) [b](//example.org)",
        '# Title\n[a](https://example.org "x\\" onclick=\\"alert(1)")',
    ],
)
def test_markdown_makes_no_script_image_or_unsafe_link(text):
    page = Page(as_html(text))
    assert {tag for tag, _ in page.elements} <= {"p", "a", "h4"}
    assert all(link.startswith("https://example.org") for link in page.links)
    assert {name for _, each in page.elements for name in each} <= {"href", "title", "rel", "target"}


def test_posts_show_their_voice_their_rolls_and_their_time(client):
    game = campaign()
    game.clock = lambda: 86400 * 365
    game.choose("post@player-1", text="I **heave** [[2D6+STR]]")
    game.choose("post@player-2", text="Back at six", voice="out", to="guide")
    markup = log_of(client, game)
    text = Page(markup).text
    assert "<strong>heave</strong>" in markup and "2d6 + 2 (STR)" in text
    assert "Ilse out of character whisper to Guide Back at six" in text
    assert Page(markup).values("datetime")[-2:] == ["1971-01-01T00:00:00+00:00"] * 2


def test_a_move_shows_its_modifiers_and_odds_before_and_after(client):
    game = campaign()
    assert "by force +2 83%" in Page(log_of(client, game, "player-1")).text
    game.choose("defy:str@player-1")
    text = Page(log_of(client, game, "player-2")).text
    odds = "success 42% · mixed 42% · miss 17%"  # At +2: 15, 15 and 6 ways of the 36.
    assert re.search(rf"Brann: Defy Danger #\d+ .*\d \+ \d \+2 STR Odds: {odds}", text)


def test_a_solo_pick_is_headed_by_its_question(client):
    game = undercroft.new("quest", 3)
    while not any(offer.id.endswith(":avoid") for offer in game.choices):
        game.choose(game.suggest())
    (ask,) = classes(log_of(client, game, "player"), "ask")
    assert ask["aria-label"] == "A clean hit. Open yourself to its attack, for more?"


def test_whoever_asked_to_build_a_hero_finds_that_form_open_with_their_name(client):
    page = Page(log_of(client, undercroft.new("quest", 1, hero="build", name="Ada"), "player"))
    folds = [each for _, each in page.elements if each.get("class") == "fold"]
    assert [each["data-keep"] for each in folds if "open" in each] == ["build"]
    assert next(each["value"] for _, each in page.elements if each.get("data-draft") == "build:name") == "Ada"


def test_a_group_with_a_section_to_itself_still_says_what_it_does(client):
    game, helps = undercroft.new("tiny", 1), []
    while game.state.fight or len(helps) < 2 or len({each.group for each in helps}) > 1:
        game.choose(game.suggest())
        helps = [offer.caption for offer in game.choices if offer.caption.slot.section == "Help"]
    text = Page(log_of(client, game, "player")).text
    assert all(": " in each.label and each.label in text for each in helps)


def test_each_range_names_the_weapons_that_work_there(client):
    game = campaign(3)
    game.choose("hero:ranger@player-3")
    game.choose("foe@guide", foe="goblin")
    game.choose("reveal-all@guide")
    assert "to hand Dagger to reach to near Bow to far Bow" in Page(log_of(client, game, "player-3")).text


def test_only_the_host_is_offered_an_invitation_for_an_empty_seat(keyed):
    game_id = saved(campaign(3))
    player = keyed.get(f"/games/{game_id}", headers=bearer(seat_key(game_id, "player-1"))).text
    host = keyed.get(f"/games/{game_id}", headers=bearer(host_key())).text
    assert "Player 3: no character Invite" in Page(host).text
    assert "Player 3: no character" in Page(player).text and "Invite" not in Page(player).text


@pytest.mark.parametrize("path", ["", "/story", "/replay"])
def test_what_is_struck_or_undone_stays_crossed_out(client, path):
    game = campaign()
    game.choose("defy:str@player-1")
    number = max(map(int, game.state.results))
    game.undo()
    game.choose("defy:dex@player-1")
    game.choose("strike@guide", roll=number)
    markup = log_of(client, game, path=path)
    assert [each["data-entry"] for each in classes(markup, "undone")] == ["4"]
    assert ["struck" in each["class"] for each in classes(markup, "move-roll")] == [False, True]
    game.undo()
    assert not classes(log_of(client, game, path=path), "struck")


def test_an_event_of_an_unknown_shape_shows_its_words():
    entry = Entry(1, "move", events=(Report("post", "<b>Old</b> words", data={"body": 3}),), at=10**30)
    assert "&lt;b&gt;Old&lt;/b&gt; words" in table_log([entry], "guide")


def test_forms_have_selects_and_start_from_their_defaults(client):
    game = campaign()
    game.choose("note@guide", title="Mayor", text="</textarea>")
    markup = log_of(client, game)
    assert re.search(r'<select name="field:range"[^>]*>.*?<option value="close" selected>', markup)
    assert re.search(r'<select name="field:strong_extra"[^>]*><option value="">', markup)
    assert "&lt;/textarea&gt;</textarea>" in markup and 'value="Mayor"' in markup


def test_blocked_moves_give_their_reason_and_rules_their_house_wording(client):
    game = campaign()
    game.choose("reword@guide", move="parley", text="Bribes always work.")
    text = Page(log_of(client, game, "player-1")).text.lower()
    assert "parley house wording bribes always work." in text
    assert all(f"{each.label} {each.reason}".lower() in text for each in game.view("player-1").blocked)


def test_leaving_is_a_link_and_only_the_host_can_delete(client, keyed):
    game_id = saved(campaign())
    player = Page(keyed.get(f"/games/{game_id}", headers=bearer(seat_key(game_id, "player-1"))).text)
    host, deleting = Page(client.get(f"/games/{game_id}").text), f"/games/{game_id}/delete"
    assert "Leave the table" in player.text and deleting not in player.values("action")
    assert "Delete this game for everyone" in host.text and deleting in host.values("action")
    assert f"/games/{game_id}/export/character?seat=player-1" in player.links


def test_the_log_is_paged_by_number_with_nothing_missed_or_repeated(client):
    game = campaign()
    for number in range(100):
        game.choose("post@guide", text=f"Post {number}")
    game_id = saved(game)
    numbers = list(map(int, Page(client.get(f"/games/{game_id}").text).values("data-entry")))
    assert len(numbers) < 50
    while numbers[0] > 1:
        page = client.get(f"/games/{game_id}/log?before={numbers[0]}").json()["log"]
        numbers[:0] = map(int, Page(page).values("data-entry"))
    assert numbers == list(range(1, game.revision + 1))
    news = client.get(f"/games/{game_id}/frame?after={game.revision - 2}", headers=JSON).json()
    assert news["followsOn"] and len(Page(news["log"]).values("data-entry")) == 2
    for before, status in (("-5", 200), ("9" * 19, 200), ("x", 400)):
        assert client.get(f"/games/{game_id}/log?before={before}").status_code == status


@pytest.mark.parametrize("name", ["pocket", "quest"])
def test_an_open_page_can_undo_again_and_again_back_to_the_start(client, name):
    game = undercroft.new(name, 1)
    for _ in range(2):
        game.choose(game.suggest())
    game_id, shut = saved(game), []
    for undone in range(2):
        order = {"do": "undo", "revision": game.revision + undone}
        update = client.post(f"/games/{game_id}/act", data=order, headers=JSON).json()
        shut.append("disabled" in update["regions"]["undo"])
    assert shut == [False, True]
