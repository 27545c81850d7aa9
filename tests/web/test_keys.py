"""Who may open what, route by route, and what each seat can learn."""

import re

import pytest
from starlette.routing import Route

import undercroft
from tests.engine.bluff import RULES
from tests.web.visiting import (
    ADDRESS,
    JSON,
    KEYED,
    Page,
    bearer,
    everything,
    host_key,
    saved,
    seat_key,
    serving,
    stored,
)
from undercroft.store import Store
from undercroft.web.app import create_app
from undercroft.web.guard import Site

pytestmark = pytest.mark.usefixtures("bluff")

ANY_KEY = {
    "GET /tools/{game}/{tool}",
    "POST /tools/{game}/{tool}",
    "GET /",
    "GET /rules/{game}",
    "GET /api/games",
    "GET /api/events",
}
ADVICE = {
    "POST /games/{game_id}/advisor",
    "GET /games/{game_id}/hint",
    "GET /games/{game_id}/auto",
    "GET /games/{game_id}/review",
    "GET /api/games/{game_id}/hint",
    "GET /api/games/{game_id}/review",
}
SEATED = ADVICE | {
    "GET /games/{game_id}",
    "GET /games/{game_id}/frame",
    "GET /games/{game_id}/log",
    "GET /games/{game_id}/export/{form}",
    "GET /games/{game_id}/map",
    "GET /games/{game_id}/map/preview",
    "GET /games/{game_id}/map/download",
    "GET /games/{game_id}/print",
    "GET /games/{game_id}/print.pdf",
    "GET /games/{game_id}/story",
    "GET /games/{game_id}/replay",
    "POST /games/{game_id}/act",
    "GET /api/games/{game_id}",
    "GET /api/games/{game_id}/journal",
    "POST /api/games/{game_id}/act",
}
"""Every other route is the host's alone, and so is any new one until it is listed here."""
WANTING_MORE = ("POST /lab/", "/simulations/", "/packs", "/map", "/print")
JOIN = "GET /join/{key}"
ROUTES = [
    f"{method} {route.path}"
    for route in create_app(KEYED, ADDRESS).routes
    if isinstance(route, Route)
    for method in sorted(route.methods - {"HEAD"})
]


def own_export(game, seat):
    return str(game.journal(seat))


@pytest.fixture(autouse=True)
def bluff_has_an_export(monkeypatch):
    monkeypatch.setattr(RULES, "exports", {"markdown": (f"{__name__}:own_export", "md")}, raising=False)


def address_of(path, game_id):
    path = path.replace("{game}/{tool}", "ktane/solver")
    return path.format(game_id=game_id, game="bluff", key="no-such-key", form="markdown", ending="csv")


def visit(client, route, game_id, headers):
    """With all that the route needs to succeed, but for the key."""
    method, path = route.split()
    export = undercroft.new("bluff", 1).dumps()
    move = {"revision": 1, "choice": "play"}
    sent = {
        "POST /import": {"files": {"file": ("game.json", export)}},
        "POST /lab/{game}": {"data": {"games": "0"}},
        "POST /api/import": {"content": export},
        "POST /api/games": {"json": {"game": "bluff"}},
        "POST /games/{game_id}/act": {"data": move},
        "POST /api/games/{game_id}/act": {"json": move},
        "POST /games/{game_id}/seats": {"data": {"seat": "south", "do": "issue"}},
        "GET /api/events": {"params": {"game": "bluff-99"}},  # With no game to follow, the stream ends.
    }
    address = address_of(path, game_id)
    return client.request(method, address, headers=headers, **sent.get(route, {}))


def is_let_in(route, status):
    """Past the keys, some routes ask for what Bluff lacks, such as an advisor, a map or a pack."""
    lacking = route in ADVICE or any(part in route for part in WANTING_MORE)
    return status in (200, 400, 404) if lacking else status < 400


def test_only_the_static_files_are_outside_the_walk(keyed):
    assert all(route.path.startswith("/static") for route in keyed.app.routes if not isinstance(route, Route))
    assert ANY_KEY | SEATED | {JOIN} <= set(ROUTES)


def test_the_host_opens_every_route(keyed):
    for route in ROUTES:
        status = visit(keyed, route, saved("bluff"), bearer(host_key())).status_code
        assert status == 401 if route == JOIN else is_let_in(route, status), route


def test_nothing_opens_without_a_good_key(keyed):
    game_id, old_host = saved("bluff"), host_key()
    replaced, revoked = seat_key(game_id, "north"), seat_key(game_id, "south")
    of_deleted = seat_key(gone := saved("bluff"), "north")
    with Store() as store:
        store.keys.issue(game_id, "north")
        store.keys.revoke(game_id, "south")
        store.delete(gone)
        host = store.keys.host(renew=True)
    before = everything()
    keys = [replaced, revoked, old_host, of_deleted, "", "%", host[:-1], host.swapcase()]
    for headers in [{}, *map(bearer, keys), {"cookie": f"undercroft-key={revoked}"}]:
        for route in ROUTES:
            response = visit(keyed, route, game_id, headers)
            assert (response.status_code, game_id in response.text) == (401, False), route
    assert [keyed.get(f"/join/{key}").status_code for key in keys[:4]] == [401] * 4
    assert everything() == before


def test_another_games_key_opens_nothing_of_this_one(keyed):
    game_id, headers = saved("bluff"), bearer(seat_key(saved("bluff"), "north"))
    before = everything()
    for route in set(ROUTES) - {JOIN}:
        response = visit(keyed, route, game_id, headers)
        assert response.status_code == (200 if route in ANY_KEY else 403), route
        assert game_id not in response.text, route
    assert everything() == before


def test_a_seats_key_opens_its_game_and_nothing_of_the_hosts(keyed):
    game_id = saved("bluff")
    headers, before = bearer(seat_key(game_id, "north")), everything()
    for route in set(ROUTES) - ANY_KEY - SEATED - {JOIN}:
        assert visit(keyed, route, game_id, headers).status_code == 403, route
    assert everything() == before
    for route in sorted(ANY_KEY | SEATED):
        assert is_let_in(route, visit(keyed, route, game_id, headers).status_code), route


def test_a_seat_makes_only_its_own_choices(keyed):
    game_id = saved("bluff")
    keyed.post(
        f"/api/games/{game_id}/act", headers=bearer(host_key()), json={"revision": 1, "choice": "play"}
    )
    south, before = bearer(seat_key(game_id, "south")), everything()
    orders = [{"choice": choice} for choice in ("pass", " PASS ", "guess:100", "nonsense")]
    for order in orders + [{"do": verb} for verb in ("undo", "reopen", "prefer", "abandon")]:
        order["revision"] = 2
        for response in (
            keyed.post(f"/api/games/{game_id}/act", json=order, headers=south),
            keyed.post(f"/games/{game_id}/act", data=order, headers=south),
        ):
            assert (response.status_code, "guess:101" in response.text) == (403, False), order
    assert everything() == before


def test_another_seats_move_is_not_confirmed_as_a_repeat(keyed):
    game_id, move = saved("bluff"), {"revision": 1, "choice": "play"}
    north, south = (bearer(seat_key(game_id, seat)) for seat in ("north", "south"))
    assert keyed.post(f"/api/games/{game_id}/act", json=move, headers=north).status_code == 200
    assert keyed.post(f"/api/games/{game_id}/act", json=move, headers=south).status_code == 409


def test_a_seat_cannot_look_from_another(keyed):
    game_id = saved("bluff")
    north = bearer(seat_key(game_id, "north"))
    for route in SEATED:
        if route.startswith("GET"):
            assert visit(keyed, f"{route}?seat=south", game_id, north).status_code == 403, route


@pytest.mark.parametrize(("prefix", "body"), [("/api", "json"), ("", "data")])
def test_a_move_that_is_refused_for_its_seat_is_not_made(keyed, prefix, body):
    game_id = saved("bluff")
    headers, move = bearer(seat_key(game_id, "north")) | JSON, {body: {"revision": 1, "choice": "play"}}
    assert keyed.post(f"{prefix}/games/{game_id}/act?seat=south", headers=headers, **move).status_code == 403
    assert stored(game_id).moves == 0


def test_not_even_the_host_sits_in_a_bots_seat(keyed):
    game_id, host = saved("bluff", rival=True), bearer(host_key())
    assert keyed.get(f"/games/{game_id}?seat=south", headers=host).status_code == 403
    form = {"seat": "south", "do": "issue"}
    assert keyed.post(f"/games/{game_id}/seats", data=form, headers=host).status_code == 400


def twins():
    """Two games that north cannot tell apart: only the seed and south's secret differ. South is to guess."""
    seen = {}
    for seed in range(987_654_000, 987_655_000):
        game = undercroft.new("bluff", seed)
        for choice in ("play", "pass", "play"):
            game.choose(choice)
        rolls = tuple(event.text for entry in game.journal("north") for event in entry.events)
        first = seen.setdefault(rolls, game)
        if first.state.secrets["south"] != game.state.secrets["south"]:
            return first, game
    raise AssertionError("No two of these seeds look alike to north.")


def all_that_north_is_sent(game, folder, wrong_guess):
    with Store(folder) as store, serving(KEYED, folder) as client:
        game_id = store.add(game)
        client.headers.update(bearer(store.keys.issue(game_id, "north")))
        paths = [route.split()[1] for route in ROUTES if route.startswith("GET") and route != JOIN]
        reads = [address_of(path, game_id) for path in paths]
        reads += [f"/games/{game_id}/replay?move={move}&from={move - 1}" for move in range(1, 5)]

        def look():
            return [client.get(path, headers=headers) for path in reads for headers in ({}, JSON)]

        def act(revision, choice):
            order = {"revision": revision, "choice": choice}
            return [
                client.post(f"/games/{game_id}/act", data=order, headers=JSON),
                client.post(f"/api/games/{game_id}/act", json=order),
            ]

        responses = look() + act(4, "nonsense")
        with store.editing(game_id) as edited:
            edited.choose(wrong_guess)
        responses += look() + act(4, "guess:100") + act(4, "guess:101") + act(5, "say:north")
    return [re.sub(r"\d{4}-\d\d-\d\d(T[\d:.+]+)?", "", each.text) for each in responses]


def test_nothing_that_a_seat_is_sent_depends_on_the_seed_or_anothers_secrets(tmp_path):
    one, other = twins()
    wrong = [f"guess:{number}" for number in range(100, 106) if number != one.state.secrets["north"]]
    sent = all_that_north_is_sent(one, tmp_path / "one", wrong[0])
    assert sent == all_that_north_is_sent(other, tmp_path / "other", wrong[1])
    assert any(f"yours is {one.state.secrets['north']}" in text for text in sent)


def test_the_hosts_page_does_not_show_the_seed_of_a_game_with_secrets(client):
    game_id = saved("bluff", 987_654_321)
    for path in (
        "/games/{}",
        "/games/{}/frame",
        "/games/{}/replay",
        "/api/games/{}",
        "/api/games/{}/journal",
    ):
        assert "987654321" not in client.get(path.format(game_id)).text


def test_a_link_moves_its_key_into_a_cookie_that_scripts_cannot_read(keyed):
    game_id = saved("bluff")
    key = seat_key(game_id, "south")
    response = keyed.get(f"/join/{key}")
    assert response.headers["location"] == f"/games/{game_id}?seat=south"
    assert "httponly" in response.headers["set-cookie"].lower()
    page = keyed.get(response.headers["location"])
    assert (page.status_code, key in page.text) == (200, False)


def test_behind_https_the_cookie_is_secure():
    with serving(Site(url="https://games.example")) as client:
        assert "; secure" in client.get(f"/join/{host_key()}").headers["set-cookie"].lower()


def test_one_browser_holds_several_keys(keyed):
    one, other = saved("bluff"), saved("bluff")
    for key in (seat_key(one, "north"), seat_key(other, "south")):
        keyed.get(f"/join/{key}")
    assert [keyed.get(f"/api/games/{each}").json()["view"]["seat"] for each in (one, other)] == [
        "north",
        "south",
    ]
    keyed.get(f"/join/{host_key()}")
    keyed.get(f"/join/{seat_key(one, 'south')}")
    assert keyed.get(f"/games/{one}/seats").status_code == 200


def test_the_host_makes_replaces_and_revokes_a_link(keyed):
    game_id, host = saved("bluff"), bearer(host_key())

    def change(verb):
        keyed.post(f"/games/{game_id}/seats", data={"seat": "south", "do": verb}, headers=host)
        page = keyed.get(f"/games/{game_id}/seats", headers=host).text
        return set(re.findall(rf"{ADDRESS}/join/([\w-]+)", page))

    def opens(key):
        return keyed.get(f"/games/{game_id}", headers=bearer(key)).status_code == 200

    (first,) = change("issue")
    assert opens(first) and len(first) >= 22  # 128 bits
    (second,) = change("issue")
    assert opens(second) and not opens(first)
    assert not change("revoke") and not opens(second)


def test_a_seat_is_offered_no_link_that_it_cannot_open(keyed):
    game_id = saved()
    keyed.get(f"/join/{seat_key(game_id, 'player')}")
    for link in {link for path in ("/", f"/games/{game_id}") for link in Page(keyed.get(path).text).links}:
        assert keyed.get(link).status_code == 200, link


def test_keys_survive_a_restart_and_stay_out_of_exports_and_copies():
    game_id = saved("bluff")
    host, seat = host_key(), seat_key(game_id, "north")
    for _ in range(2):
        with serving(KEYED) as client:
            assert client.get(f"/games/{game_id}", headers=bearer(seat)).status_code == 200
            export = client.get(f"/api/games/{game_id}/export", headers=bearer(host)).text
            assert host not in export and seat not in export
            copy = client.post("/api/import", content=export, headers=bearer(host)).json()["id"]
            assert client.get(f"/games/{copy}", headers=bearer(seat)).status_code == 403
