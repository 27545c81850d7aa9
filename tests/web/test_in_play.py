"""The server keeps games in memory, and must never show one that is not as it is on disk."""

import pytest

from tests.web.visiting import bearer, host_key, saved, seat_key, stored
from undercroft.store import Store, hosted
from undercroft.web import orders

pytestmark = pytest.mark.usefixtures("bluff")


def say(client, game_id, words="hello", **more):
    order = {"revision": stored(game_id).revision, "choice": "say:north", "fields": {"words": words}}
    return client.post(f"/api/games/{game_id}/act", json=order, **more)


def test_a_move_made_by_another_program_is_shown_at_once(client):
    game_id = saved("bluff")
    say(client, game_id)
    with Store() as store, store.editing(game_id) as game:
        game.choose("play")
    assert client.get(f"/api/games/{game_id}").json()["view"]["topic"] == "guess"


def test_undo_goes_back_past_what_is_in_memory(client):
    game_id = saved("bluff")
    for _ in range(3):
        say(client, game_id)
    undone = [
        client.post(f"/api/games/{game_id}/act", json={"revision": revision, "do": "undo"}).json()
        for revision in (4, 5, 6, 7)
    ]
    assert [each.get("moves") for each in undone] == [2, 1, 0, None]


def test_a_refused_move_leaves_nothing_in_memory(client):
    game_id = saved("bluff")
    assert say(client, game_id, "far too long " * 9).status_code == 400
    assert client.get(f"/api/games/{game_id}").json()["revision"] == 1


def test_more_games_than_are_kept_all_play_on(client, monkeypatch):
    monkeypatch.setattr(hosted, "MOST_IN_PLAY", 2)
    games = [saved("bluff") for _ in range(3)]
    assert [say(client, each).json()["moves"] for each in games * 2] == [1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize("after", [0, 3, 4, 5, 35])
def test_the_journal_is_whole_however_far_back_it_is_asked_for(client, after):
    game_id = saved("bluff")
    with Store() as store, store.editing(game_id) as game:
        for _ in range(34):
            game.choose("say:north", words="hello")
    journal = client.get(f"/api/games/{game_id}/journal?after={after}").json()["journal"]
    assert [entry["number"] for entry in journal] == list(range(after + 1, 36))


def test_only_the_host_can_grow_a_game_past_its_limit(keyed, monkeypatch):
    monkeypatch.setattr(orders, "LONGEST_JOURNAL", 400)  # An entry here is 200 to 300 bytes.
    game_id = saved("bluff")
    north = bearer(seat_key(game_id, "north"))
    assert [say(keyed, game_id, "x" * 30, headers=north).status_code for _ in range(3)] == [200, 200, 413]
    assert say(keyed, game_id, headers=bearer(host_key())).status_code == 200
