"""Nothing that a Frostgrave seat is sent depends on the opponent's Fool's Gold."""

import re

import undercroft
from tests.web.visiting import JSON, KEYED, bearer, serving
from undercroft.store import Store

PAGES = ("", "/frame", "/story", "/replay?move=3")


def twins():
    """Alike, but that north has faked the first Treasure room's token in one. That token is now in view."""
    for seed in range(50):
        games = [undercroft.new("frostgrave", seed, mode="versus", rival="false-dawn") for _ in range(2)]
        for game, room in zip(games, ("treasure-1", "throne-3"), strict=True):
            game.choose(room)
        faked = games[0].state
        while games[0].state.sides[1].fools_room and not faked.treasures and faked.turn < 3:
            choice = games[1].suggest()
            for game in games:
                game.choose(choice)
            faked = games[0].state
        if any(each.faked_by and not each.gone for each in faked.treasures) and games[1].state.treasures:
            return games
    raise AssertionError("No seed brings a fake into view.")


def all_that_is_sent(game, seat, folder):
    with Store(folder) as store, serving(KEYED, folder) as client:
        game_id = store.add(game)
        client.headers.update(bearer(store.keys.issue(game_id, seat)))
        paths = ["/", "/api/games", *(f"/api/games/{game_id}{part}" for part in ("", "/journal", "/export"))]
        paths += [f"/games/{game_id}{page}" for page in PAGES]
        texts = [client.get(path, headers=headers).text for path in paths for headers in ({}, JSON)]
    return [re.sub(r"\d{4}-\d\d-\d\d(T[\d:.+]+)?", "", text) for text in texts]


def test_south_is_sent_the_same_whether_or_not_a_token_is_fake(tmp_path):
    faked, honest = twins()
    sent = all_that_is_sent(faked, "south", tmp_path / "faked")
    assert sent == all_that_is_sent(honest, "south", tmp_path / "honest")
    assert not any("Fool" in text for text in sent)
    assert any("your fake" in text for text in all_that_is_sent(faked, "north", tmp_path / "north"))
