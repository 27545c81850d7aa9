"""What is refused before a route runs, and what no request can bring about: a server error."""

import json

import pytest

import undercroft
from tests.web.visiting import ADDRESS, JSON, everything, saved, stored
from undercroft.web import guard
from undercroft.web.guard import Site

NEW = {"game": "pocket", "seed": 7}
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=b"


def test_a_foreign_host_is_refused(client):
    for host in ("rebound.example", "127.0.0.1.example", "localhost.example:1234", "192.0.2.1", "", "[::2]"):
        for path in ("/", "/api/games", "/static/style.css"):
            response = client.get(path, headers={"host": host})
            assert (response.status_code, "Host" in response.text) == (400, True), host


def test_this_machines_own_names_are_answered(client):
    for host in ("127.0.0.1", "localhost:1234", "LOCALHOST", "[::1]:1234"):
        assert client.get("/api/games", headers={"host": host}).status_code == 200


def test_a_garbled_host_is_no_server_error(client):
    for host in ("127.0.0.1:[", "127.0.0.1:x", "[::1", "[::1]]", "localhost:99999999", "localhost:1/api/?"):
        for path in ("/nowhere", "/games/pocket-1/"):
            assert client.get(path, headers={"host": host}).status_code < 500, host


def test_behind_a_proxy_its_name_is_answered_and_no_other():
    site = Site(url="https://games.example")
    assert site.keyed and site.answers_to("games.example")
    assert not site.answers_to("other.example")


def test_any_address_but_loopback_needs_keys():
    assert [Site(host).keyed for host in ("127.0.0.1", "localhost", "::1")] == [False] * 3
    assert [Site(host).keyed for host in ("0.0.0.0", "::", "", "192.0.2.1")] == [True] * 4


def test_a_write_from_another_origin_changes_nothing(client):
    game_id, before = saved(), everything()
    for headers in (
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1235"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ):
        assert client.post("/api/games", json=NEW, headers=headers).status_code == 403
        assert client.post(f"/games/{game_id}/delete", headers=headers).status_code == 403
    assert everything() == before


def test_our_own_pages_may_write_and_anyones_may_link(client):
    ours = {"origin": ADDRESS, "sec-fetch-site": "same-origin"}
    assert client.post("/api/games", json=NEW, headers=ours).status_code == 201
    assert client.get("/", headers={"sec-fetch-site": "cross-site"}).status_code == 200


def test_every_kind_of_response_has_the_strict_policy(client):
    game_id = saved()
    paths = ["/", "/static/style.css", "/static/none", "/nowhere", "/api/games", "/join/none", "/import"]
    responses = [client.get(path) for path in [*paths, f"/games/{game_id}/frame?after=1"]]
    responses += [
        client.get("/api/events?game=pocket-99"),
        client.get("/", headers={"host": "other.example"}),
        client.post("/new/pocket"),
        client.post("/api/games", content=bytes(guard.LARGEST_BODY + 1)),
    ]
    assert {each.status_code for each in responses} == {200, 204, 303, 400, 401, 404, 405, 413}
    for response in responses:
        policy = dict(rule.split(None, 1) for rule in response.headers["content-security-policy"].split(";"))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert set(policy.values()) <= {"'none'", "'self'"}
        assert response.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused_with_the_limit(client, chunked):
    game_id, before = saved(), everything()
    body = b"a=" + b"x" * 256 * 1024
    for path in ("/api/games", f"/api/games/{game_id}/act", f"/games/{game_id}/act", "/new/pocket"):
        response = client.post(
            path, content=iter([body]) if chunked else body, headers={"content-type": FORM}
        )
        assert (response.status_code, "256 kB" in response.text) == (413, True), path
    assert everything() == before


def test_an_import_has_a_larger_limit(client, monkeypatch):
    padded = undercroft.new("pocket", 7).dumps().encode() + b" " * 2**20
    assert client.post("/api/import", content=padded).status_code == 201
    response = client.post("/api/import", headers={"content-length": str(65 * 2**20)})
    assert (response.status_code, "64 MB" in response.text) == (413, True)
    monkeypatch.setattr(guard, "LARGEST_SAVE", 2**20)
    response = client.post("/api/import", content=iter([padded]))
    assert (response.status_code, "1 MB" in response.text) == (413, True)


def test_an_overlong_address_is_refused_with_the_limit(client):
    response = client.get("/rules/pocket", params={"q": "x" * 5000})
    assert (response.status_code, "4 kB" in response.text) == (414, True)


def test_too_many_fields_are_refused_with_the_limit(client):
    response = client.post("/new/pocket", data={f"f{number}": "1" for number in range(200)})
    assert (response.status_code, "100" in response.text) == (400, True)


def _part(disposition, value=b"1"):
    return b"--b\r\nContent-Disposition: form-data" + disposition + b"\r\n\r\n" + value + b"\r\n--b--\r\n"


MALFORMED = {
    "cut JSON": ("application/json", b'{"revision": 1'),
    "a list": ("application/json", b"[]"),
    "deep JSON": ("application/json", b'{"fields":' + b"[" * 50_000),
    "not UTF-8": ("application/json", b'{"game": "\xff", "choice": "\xff"}'),
    "half a character": ("application/json", b'{"game": "\\ud800"}'),
    "a huge number": ("application/json", b'{"revision": ' + b"9" * 5000 + b"}"),
    "bytes in a form": (FORM, b"\xff\x00=%ff%00&revision=%ed%a0%80&seed=%00"),
    "no boundary": ("multipart/form-data", b"x"),
    "a long boundary": ("multipart/form-data; boundary=" + "b" * 500, b"x"),
    "no parts": (MULTIPART, b"not multipart at all"),
    "a nameless part": (MULTIPART, _part(b"")),
    "a file for a field": (MULTIPART, _part(b'; name="revision"; filename="a"')),
    "an unknown charset": (MULTIPART + "; charset=nonsense", _part(b'; name="seed"', b"\xff")),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_body_is_refused_and_changes_nothing(client, name):
    kind, body = MALFORMED[name]
    game_id, before = saved(), everything()
    paths = ["/api/games", "/api/import", f"/api/games/{game_id}/act"]
    paths += ["/import", f"/games/{game_id}/act", f"/games/{game_id}/seats"]
    for path in paths + ["/new/pocket"] * (kind != "application/json"):
        response = client.post(path, content=body, headers={"content-type": kind})
        assert 400 <= response.status_code < 500, path
    assert everything() == before


def test_junk_in_an_address_is_no_server_error(client):
    game_id = saved()
    places = [f"/games/{game_id}/{each}" for each in ("frame?after=", "replay?move=", "story?seat=")]
    places += [f"/api/games/{game_id}/journal?after=", "/games/", "/games/pocket-", "/new/", "/join/"]
    places += ["/static/", "/rules/pocket?q=", "/api/events?game=pocket-9x", "/?deleted="]
    for junk in ("-1", "9" * 19, "9" * 300, "%00", "%ff", "%C2%B2", "%D9%A3", "1e3", "..%2f", "%20", "--1"):
        for place in places:
            assert client.get(place + junk, headers=JSON).status_code < 500, place + junk


def test_a_bad_number_is_named(client):
    response = client.get(f"/api/games/{saved()}/journal?after=soon")
    assert response.status_code == 400
    assert "whole number" in response.json()["error"] and "soon" in response.json()["error"]


@pytest.mark.parametrize(
    "data", [{}, {"sides": 6, "face": 7, "natural": 7, "what": "", "result": "", "modifiers": [1]}]
)
def test_a_save_with_a_damaged_roll_is_refused_or_shown(client, data):
    save = json.loads(stored(saved()).dumps())
    save["journal"][-1]["events"].append({"kind": "roll", "text": "A roll.", "data": data})
    response = client.post("/api/import", json=save)
    if response.status_code != 400:
        for page in ("", "/story", "/frame"):
            assert client.get(f"/games/{response.json()['id']}{page}").status_code == 200


def test_a_save_with_a_damaged_setup_is_refused_or_shown(client):
    save = json.loads(stored(saved()).dumps())
    for setup in ({}, {"monsters": "cult", "seed": 1}, {"monsters": "cult", "dice": "own"}):
        response = client.post("/api/import", json=save | {"setup": setup})
        if response.status_code != 400:
            for page in ("", "/replay"):
                assert client.get(f"/games/{response.json()['id']}{page}").status_code < 500
