"""The shared table: posts, secrets, standing in, exports, and moves that cross in the post."""

import pytest

import undercroft
from tests.quest.tabletop import Play, add_foe, campaign
from tests.web.visiting import KEYED, bearer, host_key, saved, seat_key, serving, stored
from undercroft.engine.exports import exported


def three():
    return Play(campaign("Ada", "Bo"))


def test_a_post_rolls_its_dice_with_the_authors_stats():
    state = campaign()
    state.heroes["h1"].stats["str"] = 2
    play = Play(state).do("post", 3, 4, 5, text="I heave. [[2d6+STR]]\n/roll d8")
    assert "2d6 + 2 (STR): [3, 4] + 2 = 9 (7-9)" in play.story() and "1d8: [5] = 5" in play.story()


def test_a_post_with_bad_dice_is_refused_whole():
    play = three()
    with pytest.raises(undercroft.IllegalChoice, match="100 dice"):
        play.do("post", text="Hello [[999d6]]")
    assert play.game.moves == 0


def test_whispers_secret_rolls_and_notes_reach_only_their_seats():
    play = three().do("post", text="psst", to="guide").guide("roll", 6, dice="d20", to="me")
    play.guide("note", title="The butler", text="He did it")
    assert all(words in play.story("guide") for words in ("psst", "[6]", "butler"))
    assert "psst" in play.story("player-1") and "[6]" not in play.story("player-1")
    assert play.story("player-2") == ""
    assert "butler" not in str(play.game.view("player-2"))
    play.guide(next(each for each in play.ids("guide") if each.startswith("reveal:n")))
    assert "He did it" in play.story("player-2") and "butler" in str(play.game.view("player-2"))


def test_an_open_pick_blocks_nobody():
    play = three().do("discern-realities", 4, 4)
    play.do("defy:dex@player-2", 6, 6).do("post", text="Still thinking")
    assert play.waiting() == ["ask"]
    assert [each.who for each in play.game.view("guide").own.table.waiting] == ["Ada"]


def test_the_guide_asks_for_a_roll():
    play = three().guide("ask", hero="all", move="defy-con", why="The air is foul.")
    assert play.waiting() == ["asked", "asked"]
    assert "Ada, Defy Danger: d6[6] d6[5] +0 CON = 11: success" in play.pick("asked", "roll", 6, 5).story()


def test_the_guide_acts_for_an_absent_player_and_it_is_logged():
    play = three().guide("stand-in", player="Bo").guide("for-defy:str", 1, 1)
    assert play.state.heroes["h2"].xp == 1
    assert "The Guide acts for Bo." in play.story("player-1")
    assert not any(each.startswith("for-") for each in play.guide("stand-down").ids("guide"))


def test_a_foe_is_hidden_until_it_is_revealed():
    state = campaign()
    foe = add_foe(state, "hand", hidden=True)
    play = Play(state)
    assert "Ogre" not in str([play.game.view("player-1"), play.ids()])
    assert f"hack:{foe.id}:unarmed" in play.guide("reveal-all").ids()


def test_the_story_exports_without_others_secrets_or_undone_posts():
    play = three().do("post", text="A **bold** [b]move[/b] <script>").do("post", text="psst", to="guide")
    play.do("post", text="oops").game.undo()
    play.do("defy:str", 1, 1).guide("strike", roll=play.state.heroes["h1"].last_roll)
    markdown, bbcode = (exported(play.game, form, "player-2")[0] for form in ("markdown", "bbcode"))
    assert "A **bold** [b]move[/b] &lt;script>" in markdown and "> ~~" in markdown
    assert "A [b]bold[/b] [\u200bb]move[\u200b/b]" in bbcode and "[s]#" in bbcode
    assert not any(secret in text for secret in ("psst", "oops") for text in (markdown, bbcode))
    assert "psst" in exported(play.game, "markdown", "guide")[0]


def test_exports_by_command(cli, tmp_path):
    game_id = saved(three().do("post", text="psst", to="guide").game)
    assert "psst" not in cli.text("export", game_id, "-o", "-", "--as", "bbcode", "--seat", "player-2")
    assert '"Bo"' in cli.text("export", game_id, "-o", "-", "--as", "character", "--seat", "player-2")
    assert "no character" in cli.refusal("export", game_id, "-o", "-", "--as", "character")
    assert "only the whole game" in cli.refusal("export", saved(), "-o", "-", "--as", "markdown")


def test_a_command_outlasts_others_moves_but_is_never_carried_out_twice():
    game_id = saved("quest", mode="table")

    def send(seat, revision, choice="roll", **fields):
        order = {"revision": revision, "choice": f"{choice}@{seat}", "fields": fields or {"dice": "d20"}}
        return client.post(f"/api/games/{game_id}/act", json=order, headers=keys[seat])

    keys = {seat: bearer(seat_key(game_id, seat)) for seat in ("player-1", "player-2")}
    with serving(KEYED) as client:
        assert [send(seat, 1).json()["repeated"] for seat in [*keys, *keys]] == [False, False, True, True]
        assert send("player-1", 1, "post", text="From a stale tab").status_code == 409
    assert stored(game_id).moves == 2


def test_a_campaign_is_saved_on_the_server_and_imported_all_or_nothing():
    game_id = saved(three().do("post", text="Once upon a time").game)
    with serving() as client:
        export = client.get(f"/api/games/{game_id}/export").text
        assert client.post("/api/import", content=export.replace('"fighter"', '"bishop"')).status_code == 400
        assert len(client.get("/api/games").json()) == 1
        copy = client.post("/api/import", content=export).json()["id"]
    assert copy != game_id and stored(copy).dumps() == stored(game_id).dumps()


def test_a_player_cannot_delete_a_campaign_and_the_host_can_get_it_back():
    game_id = saved(three().game)
    player, host = bearer(seat_key(game_id, "player-1")), bearer(host_key())
    with serving(KEYED) as client:
        assert client.post(f"/games/{game_id}/delete", headers=player).status_code == 403
        for step in ("delete", "restore"):
            assert client.post(f"/games/{game_id}/{step}", headers=host).status_code == 303
        assert client.get(f"/games/{game_id}", headers=player).status_code == 200


def test_roles_survive_a_restart_and_weeks_idle():
    game = undercroft.new("quest", 1, mode="table")
    game.clock = lambda: 1.0
    game.choose("post@guide", text="Long ago")
    game_id = saved(game)
    key = bearer(seat_key(game_id, "guide"))
    for revision in (2, 3):
        with serving(KEYED) as client:
            order = {"revision": revision, "choice": "add-seat@guide"}
            assert client.post(f"/api/games/{game_id}/act", json=order, headers=key).status_code == 200
    assert len(stored(game_id).state.players) == 5


def test_revealing_one_of_several_does_not_give_the_rest_away():
    state = campaign()
    _, second = add_foe(state, hidden=True), add_foe(state, hidden=True)
    assert "Ogre appears" in Play(state).guide(f"reveal:{second.id}").story("player-1")


def test_what_the_guide_hides_leaves_no_gap_in_the_numbers_of_the_rolls():
    game = undercroft.new("quest", 1, mode="table")
    (before,) = game.choose("roll@player-1", dice="d6")
    game.choose("foe@guide", foe="ogre", number=2)
    game.choose("note@guide", title="The mayor", text="He lies.")
    game.choose(
        "place@guide",
        name="Keep",
        kind="site",
        shown="no",
        start="home",
        way="north",
        days=2,
        route="perilous",
    )
    (after,) = game.choose("roll@player-1", dice="d6")
    assert "#1 " in before.text and "#2 " in after.text
