"""Every route, with each kind of key, at real tables whose secrets all contain one word."""

import io
import itertools

import pytest
from pypdf import PdfReader
from starlette.routing import Route

import undercroft
from tests.web.visiting import JSON, KEYED, bearer, everything, saved, seat_key, serving
from undercroft.store import Store

SECRET = "Xyzzy"
SEED = 987_654_321
HIDDEN = {
    "quest": (
        "place@guide",
        {"kind": "site", "start": "home", "way": "north", "days": 2, "route": "safe", "shown": "no"},
    ),
    "tiny": ("build-enemy@guide", {"threat": "low", "shown": "no"}),
}
ORDERS = [
    *({"choice": "post@guide", "field:text": "Mine."}, {"choice": "finish@guide"}),
    *({"choice": "post@player-2", "field:text": "Mine."}, {"do": "undo"}, {"do": "abandon"}),
    {"do": "prefer", "field:dice": "own"},
]


def table_with_secrets(name):
    game = undercroft.new(name, SEED, mode="table")
    for seat in ("player-1", "player-2"):
        game.choose(next(each.id for each in game.choices if each.seat == seat and "hero:" in each.id))
    game.choose(HIDDEN[name][0], name=f"{SECRET} the hidden", **HIDDEN[name][1])
    game.choose("note@guide", title=f"{SECRET} in a title", text=f"{SECRET} in a note")
    game.choose("post@guide", text=f"{SECRET} from the Guide [[1d6]]", to="player-2")
    game.choose("post@player-2", text=f"{SECRET} to the Guide", to="guide")
    return game


def requests(app, game):
    """Each route as each seat, with every order that is not player-1's to give."""
    game_id = f"{game.name}-1"
    for route in (each for each in app.routes if isinstance(each, Route)):
        forms = ("markdown", "bbcode", "character") if "{form}" in route.path else ("",)
        for method, form, seat in itertools.product(
            sorted(route.methods - {"HEAD"}), forms, ("", "guide", "player-2")
        ):
            parts = {"game_id": game_id, "game": game.name, "form": form, "key": "none", "ending": "csv"}
            path = route.path.format(tool="none", **parts)
            query = {"seat": seat, "move": game.moves, "game": "none-1", "secrets": "yes", "copy": "gm"}
            for order in ORDERS if path.endswith("/act") else [{"seat": "guide", "do": "issue"}]:
                order = {"revision": game.revision, **order}
                fields = {name[6:]: order[name] for name in order if name.startswith("field:")}
                as_json = {name: order[name] for name in order if ":" not in name} | {"fields": fields}
                body = {"json": as_json} if path.startswith("/api") else {"data": order}
                yield method, path, {"params": query, **(body if method == "POST" else {})}


def words_of(response):
    if response.content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages)
    return f"{response.headers} {response.text}"


@pytest.mark.parametrize("name", HIDDEN)
def test_no_route_gives_a_secret_away_or_makes_a_forbidden_change(name):
    game = table_with_secrets(name)
    game_id, revoked = saved(game), seat_key(f"{name}-1", "guide")
    with Store() as store:
        store.keys.revoke(game_id, "guide")
    elsewhere, player = seat_key(saved(name, mode="table"), "guide"), seat_key(game_id, "player-1")
    confidant = seat_key(game_id, "player-2")
    before, opened = everything(), set()
    with serving(KEYED) as client:
        assert SECRET in client.get(f"/games/{game_id}", headers=bearer(confidant)).text
        for method, path, sent in requests(client.app, game):
            for key in [player] if sent["params"]["seat"] else [None, revoked, elsewhere, player]:
                headers = (bearer(key) if key else {}) | (JSON if method == "POST" else {})
                response = client.request(method, path, headers=headers, **sent)
                words = words_of(response)
                assert not any(each in words for each in (SECRET, str(SEED), confidant)), (path, sent)
                if key != player and (key != elsewhere or game_id in path):
                    assert response.status_code == (403 if key == elsewhere else 401), (path, sent)
                if response.status_code == 200:
                    opened.add(path)
    assert everything() == before
    assert {
        f"/games/{game_id}/{each}" for each in ("story", "replay", "print.pdf", "export/bbcode")
    } <= opened
