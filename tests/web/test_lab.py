"""The lab's routes. Their work is done in real worker processes."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

from tests.lab.positions import DEADLY_TOML, MARKUP, last_stand
from tests.web.visiting import JSON, Page, bearer, everything, host_key, saved, seat_key
from undercroft.lab.advisor.decision import Decision


def finished(client, response):
    address = response.headers["location"]
    client.app.state.bench.simulations[address.rpartition("/")[2]].results.result(60)
    return address


def test_the_advisor_works_in_another_process_and_changes_nothing(client, monkeypatch):
    monkeypatch.delattr(Decision, "trial")  # Here, any search would fail.
    game_id = saved(last_stand().game)
    before = everything()
    assert client.post(f"/games/{game_id}/advisor").status_code == 204
    assert client.get(f"/api/games/{game_id}/hint").json()["suggestions"][0]["id"] == "attack:a"
    page = Page(client.get(f"/games/{game_id}/hint").json()["html"])
    assert page.choices == {"attack:a", "wait"} and "likelier to die" in page.text
    assert client.get(f"/games/{game_id}/auto?span=fight").json()["move"]["id"] == "attack:a"
    assert client.get(f"/games/{game_id}/auto?span=life", headers=JSON).status_code == 400
    assert everything() == before

    # A worker that dies costs one request at most.
    hints = client.app.state.bench.hints
    with ThreadPoolExecutor(1) as thread:
        lost = thread.submit(client.portal.call, hints.ask, os._exit, 1)
    assert "ask again" in str(lost.exception())
    assert client.get(f"/api/games/{game_id}/hint").status_code == 200


def test_a_seat_is_advised_only_on_its_own_choices(keyed):
    game_id = saved("frostgrave", mode="versus")
    north = bearer(seat_key(game_id, "north"))
    for route in (
        "/api/games/{}/hint",
        "/api/games/{}/review",
        "/games/{}/hint",
        "/games/{}/auto",
        "/games/{}/review",
    ):
        assert keyed.get(route.format(game_id) + "?seat=south", headers=north).status_code == 403
    assert keyed.get("/lab/pocket", headers=north).status_code == 403
    assert keyed.get("/lab/pocket", headers=bearer(host_key())).status_code == 200


def test_only_a_table_with_an_advisor_offers_hints(client):
    def offers_hints(address):
        return "hint" in Page(client.get(address).text).values("id")

    for game, options in (("pocket", {}), ("tiny", {}), ("frostgrave", {})):
        assert offers_hints(f"/games/{saved(game, **options)}")
    for game, options in (
        ("quest", {}),
        ("ktane", {}),
        ("frostgrave", {"mode": "companion"}),
        ("tiny", {"mode": "table"}),
    ):
        assert not offers_hints(f"/games/{saved(game, **options)}")
    assert not offers_hints(f"/games/{saved()}/replay")
    assert "has no advisor" in client.get(f"/api/games/{saved('quest')}/hint").json()["error"]


def test_a_simulation_from_form_to_files(client):
    form = Page(client.get("/lab/pocket").text).forms[0]
    sent = form["values"] | {"games": "2", "seed": "1", "axis:profession": ["barbarian", "monk"]}
    del sent["file"]
    pack = {"file": (f"{MARKUP}.toml".replace('"', ""), DEADLY_TOML)}
    address = finished(client, client.post(form["action"], data=sent, files=pack))
    page = Page(client.get(address).text)
    assert "Barbarian Monk All No pack 100% 100% 100% <img" in page.text and "img" not in dict(page.elements)
    assert client.get(f"{address}/progress").json() == {"played": 8, "done": True}
    data = json.loads(client.get(f"{address}/results.json").text)
    assert (data["games"], data["wins"], data["seed"]) == (8, 4, 1)
    for ending in ("csv", "html"):
        assert (
            client.get(f"{address}/results.{ending}").headers["content-disposition"].startswith("attachment")
        )
    again = Page(client.get(next(link for link in page.links if link.startswith("/lab/"))).text)
    assert again.forms[0]["values"]["axis:profession"] == ["barbarian", "monk"] and address in again.links


def test_a_simulation_can_be_stopped(client):
    started = client.post("/lab/pocket", data={"games": "1000000"})
    address = started.headers["location"]
    assert "of 1000000 games played" in Page(client.get(address).text).text
    assert client.get(f"{address}/results.csv").status_code == 409
    client.post(f"{address}/stop")
    assert "It was stopped early." in client.get(finished(client, started)).text


def test_a_wrong_form_comes_back_as_it_was_sent(client):
    for sent, cause in (
        ({"games": "lots"}, "number of games"),
        ({"more": "monsters=dragons"}, "no monster package 'dragons'"),
        ({"more": "dragons"}, "key=value"),
    ):
        response = client.post("/lab/pocket", data=sent | {"axis:profession": "monk"})
        assert response.status_code == 400 and cause in (page := Page(response.text)).text
        assert page.forms[0]["values"]["axis:profession"] == ["monk"]
    assert "is gone" in client.get("/simulations/0").text
