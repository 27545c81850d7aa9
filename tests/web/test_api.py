"""The JSON API, and the requests with which an open page acts and catches up."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import undercroft
from tests.web.visiting import JSON, Page, everything, saved, stored

pytestmark = pytest.mark.usefixtures("bluff")


def act(client, game_id, revision, choice="", **order):
    return client.post(f"/api/games/{game_id}/act", json={"revision": revision, "choice": choice, **order})


def chatter(lines):
    """A game whose entry number N says 'line N.'"""
    game = undercroft.new("bluff", 1)
    for number in range(2, lines + 1):
        game.choose("say:north", words=f"line {number}.")
    return saved(game)


def test_a_game_started_and_played_here_is_the_same_as_in_python(client):
    options = {"profession": "thief", "monsters": "undead"}
    response = client.post("/api/games", json={"game": "pocket", "seed": 7, "options": options})
    game, shown = undercroft.new("pocket", 7, **options), response.json()
    assert (response.status_code, shown["moves"], shown["over"], shown["outcome"]) == (201, 0, False, None)
    for _ in range(8):
        assert [each["id"] for each in shown["choices"]] == [each.id for each in game.choices]
        assert {"id", "label", "seat", "fields"} <= shown["choices"][0].keys()
        choice = game.suggest()
        shown = act(client, shown["id"], shown["revision"], choice).json()
        assert [each["text"] for each in shown["events"]] == [each.text for each in game.choose(choice)]
    assert client.get(f"/api/games/{shown['id']}").json()["view"] == shown["view"]
    assert stored(shown["id"]).dumps() == game.dumps()


def test_a_bad_start_names_its_cause(client):
    for body, named in (
        ({"game": "poker"}, "poker"),
        ({"game": "pocket", "seed": "x"}, "seed"),
        ({"game": "pocket", "seed": 2**63}, "seed"),
        ({"game": "pocket", "colour": 1}, "colour"),
        ({"game": "pocket", "options": {"profession": "bard"}}, "bard"),
        ({"game": "pocket", "options": {"packs": ["a"]}}, "Packs"),
        ({"game": "pocket", "options": {"strength": 99}}, "99"),
    ):
        response = client.post("/api/games", json=body)
        assert (response.status_code, named in response.json()["error"]) == (400, True), response.text
    assert client.get("/api/games").json() == []


def test_games_are_listed_deleted_and_restored(client):
    one, other = saved("bluff"), saved("bluff")

    def listed():
        return {each["id"] for each in client.get("/api/games").json()}

    client.post(f"/games/{one}/delete")
    assert (listed(), client.get(f"/api/games/{one}").status_code) == ({other}, 404)
    client.post(f"/games/{one}/restore")
    assert listed() == {one, other}


def test_an_export_comes_back_as_a_copy(client):
    game_id = chatter(40)
    export = client.get(f"/api/games/{game_id}/export")
    assert export.headers["content-disposition"].startswith("attachment")
    by_api = client.post("/api/import", content=export.content).json()["id"]
    by_form = client.post("/import", files={"file": ("a.json", export.content)}).headers["location"]
    copies = {game_id, by_api, by_form.removeprefix("/games/")}
    assert [stored(each).dumps() for each in copies] == [export.text] * 3


def test_an_illegal_choice_names_its_cause_and_changes_nothing(client):
    game_id, before = saved("bluff"), everything()
    for choice, fields, named in (
        ("dance", {}, "dance"),
        ("say:north", {}, "words"),
        ("say:north", {"words": "x" * 31}, "30"),
        ("say:north", {"words": "x", "times": 4}, "1 to 3"),
        ("play", {"choice_id": "x"}, "choice_id"),
    ):
        response = act(client, game_id, 1, choice, fields=fields)
        assert (response.status_code, named in response.json()["error"]) == (400, True)
    assert client.post(f"/api/games/{game_id}/act", json={"choice": "play"}).status_code == 400
    assert everything() == before


def test_a_request_sent_eight_times_at_once_acts_once(client):
    game_id, fields = saved("bluff"), {"words": " hello ", "times": "2"}
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: act(client, game_id, 1, "say:north", fields=fields), range(8)))
    assert sorted(each.json()["repeated"] for each in answers) == [False] + [True] * 7
    assert {each.json()["events"][0]["text"] for each in answers} == {"hello hello"}
    assert stored(game_id).moves == 1


def test_a_form_sent_twice_acts_once(client):
    game_id, form = saved("bluff"), {"revision": 1, "choice": "say:north", "field:words": "a\r\nb"}
    statuses = [client.post(f"/games/{game_id}/act", data=form | {"field:times": ""}) for _ in range(2)]
    assert stored(game_id).moves == 1
    assert [each.status_code for each in statuses] == [303, 303]


def test_a_stale_revision_is_told_so(client):
    game_id, before = chatter(3), everything()
    assert act(client, game_id, 2, "play").status_code == 409
    assert act(client, game_id, 2, "say:north", fields={"words": "other words"}).status_code == 409
    assert act(client, game_id, 4, "play").status_code == 409
    form = {"revision": 1, "choice": "play"}
    assert client.post(f"/games/{game_id}/act", data=form, headers=JSON).status_code == 409
    assert everything() == before


def test_an_undo_sent_twice_undoes_once_and_revisions_only_rise(client):
    game_id = chatter(3)
    shown = act(client, game_id, 3, do="undo").json()
    act(client, game_id, 3, do="undo")
    assert (shown["moves"], shown["revision"], stored(game_id).moves) == (1, 4, 1)


def test_preferring_and_abandoning(client):
    game_id = saved()
    assert act(client, game_id, 1, do="prefer", fields={"dice": "loaded"}).status_code == 400
    act(client, game_id, 1, do="prefer", fields={"dice": "own"})
    assert stored(game_id).preferences["dice"] == "own"
    shown = act(client, game_id, 2, do="abandon").json()
    assert (shown["over"], shown["outcome"], shown["choices"]) == (True, "abandoned", [])
    assert act(client, game_id, 3, "wait").status_code == 400


def test_the_journal_is_read_from_any_entry(client):
    game_id = chatter(50)
    for after in (0, 5, 49, 50):
        journal = client.get(f"/api/games/{game_id}/journal?after={after}").json()["journal"]
        assert [entry["number"] for entry in journal] == list(range(after + 1, 51))


def test_a_page_catches_up_on_just_what_it_missed(client):
    game_id = chatter(50)
    assert client.get(f"/games/{game_id}/frame?after=50").status_code == 204
    frame = client.get(f"/games/{game_id}/frame?after=47").json()
    assert (frame["revision"], frame["followsOn"]) == (50, True)
    assert Page(frame["log"]).text == "line 48. line 49. line 50."


def test_a_page_never_gets_a_log_with_a_gap(client):
    game_id = chatter(50)
    for after in (1, 10, 18, 19, 20, 21, 22, 99):
        frame = client.get(f"/games/{game_id}/frame?after={after}").json()
        text = Page(frame["log"]).text
        assert text.endswith("line 50.")
        assert text.startswith(f"line {after + 1}.") or not frame["followsOn"]
    assert "line 2. line 3." in Page(client.get(f"/games/{game_id}/story").text).text


def test_the_ink_is_sent_only_to_a_page_that_lacks_it(client):
    path = f"/games/{saved()}/frame"
    first = client.get(path).json()
    assert "ink" in first["regions"]
    assert "ink" not in client.get(path, params={"ink": first["ink"]}).json()["regions"]
