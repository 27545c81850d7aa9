"""A game's own tools and files, by way of the Dungeon module's."""

from pathlib import Path

from tests.web.visiting import bearer, host_key, saved, seat_key

LOG = (Path(__file__).parents[1] / "ktane" / "sample.log").read_bytes()


def test_a_tool_takes_a_large_log_as_a_file_or_as_pasted_text(client):
    large = b"[Other #1] Chatter\n" * 120_000 + LOG
    assert "2 strikes" in client.post("/tools/ktane/log", files={"file": ("log.txt", large)}).text
    assert "2 strikes" in client.post("/tools/ktane/log", files={"log": (None, large)}).text


def test_what_a_log_or_a_serial_says_stays_text(client):
    log = "[Dungeon #1] Stage 1\n[Dungeon #1] Fighting <img src=x>\n[Dungeon #1] </textarea><img src=x>"
    pages = (
        client.post("/tools/ktane/log", data={"log": log}),
        client.get("/tools/ktane/solver?serial=<img1>"),
    )
    assert all("&lt;img" in page.text.lower() and "<img" not in page.text.lower() for page in pages)


def test_bad_input_to_a_tool_is_explained(client):
    for query, words in {
        "serial=abc": "no digit",
        "serial=1&modules=1-e": "cut",
        "serial=1&shown=2": "1 to 1",
    }.items():
        page = client.get(f"/tools/ktane/solver?{query}")
        assert (page.status_code, words in page.text) == (400, True)
    assert "no Dungeon lines" in client.post("/tools/ktane/log", data={"log": ""}).text
    assert {
        client.get(path).status_code for path in ("/tools/ktane/x", "/tools/pocket/log", "/tools/x/x")
    } == {404}


def test_a_tool_needs_a_key_and_a_games_stylesheet_does_not(keyed):
    assert keyed.get("/tools/ktane/solver").status_code == 401
    assert keyed.get("/tools/ktane/solver", headers=bearer(host_key())).status_code == 200
    assert keyed.get("/static/games/ktane/module.css").status_code == 200


def test_nothing_sent_to_the_expert_holds_the_serial(keyed):
    game_id = saved("ktane", seats="two", serial="E76UB3")
    headers = bearer(seat_key(game_id, "expert"))
    paths = ["/", "/api/games", f"/api/games/{game_id}", f"/api/games/{game_id}/journal"]
    for path in [*paths, *(f"/games/{game_id}{page}" for page in ("", "/frame", "/story", "/replay"))]:
        response = keyed.get(path, headers=headers)
        assert (response.status_code, "E76UB3" in response.text) == (200, False), path
