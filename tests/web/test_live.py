"""Server-sent events, from a real server."""

import asyncio
import json
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
import uvicorn

from tests.web.visiting import ADDRESS, KEYED, bearer, host_key, saved, seat_key, stored
from undercroft.web import live
from undercroft.web.app import create_app

pytestmark = pytest.mark.usefixtures("bluff")


@pytest.fixture
def host():
    """The host's client."""
    config = uvicorn.Config(
        create_app(KEYED, ADDRESS), log_config=None, timeout_graceful_shutdown=1, ws="none"
    )
    server, headers = uvicorn.Server(config), bearer(host_key())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        with httpx.Client(base_url=address, headers=headers, timeout=8, trust_env=False) as client:
            yield client
        server.should_exit = True
        thread.join()


@contextmanager
def following(client, *game_ids, headers=None):
    """Each event, as (id, revision)."""
    with client.stream("GET", "/api/events", params={"game": game_ids}, headers=headers) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        events = (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))
        yield ((event.pop("id"), *event.values()) for event in events)


def play(client, game_id):
    client.post(f"/api/games/{game_id}/act", json={"revision": 1, "choice": "play"}).raise_for_status()


def test_a_stream_starts_with_each_revision_and_then_tells_only_what_changes(host):
    one, other = saved("bluff"), saved("bluff")
    with following(host, one, other) as events:
        assert [next(events), next(events)] == [(one, 1), (other, 1)]
        play(host, other)
        assert next(events) == (other, 2)
        host.post(f"/games/{one}/delete")
        assert next(events) == (one, -1)
    with following(host, other) as events:
        assert next(events) == (other, 2)


def test_a_move_by_a_command_is_told(host):
    game_id = saved()
    with following(host, game_id) as events:
        next(events)
        command = [sys.executable, "-m", "undercroft", "act", game_id, stored(game_id).suggest()]
        subprocess.run(command, check=True, capture_output=True)
        assert next(events) == (game_id, 2)


def test_a_seat_hears_nothing_of_other_games_and_no_more_once_revoked(host):
    mine, other = saved("bluff"), saved("bluff")
    with following(host, mine, other, headers=bearer(seat_key(mine, "south"))) as events:
        assert [next(events), next(events)] == [(mine, 1), (other, -1)]
        play(host, other)
        host.post(f"/games/{mine}/seats", data={"seat": "south", "do": "revoke"})
        play(host, mine)
        assert list(events) == [(mine, -1)]


def test_many_streams_all_hear_a_move(host):
    game_id = saved("bluff")
    with ExitStack() as stack:
        streams = [stack.enter_context(following(host, game_id)) for _ in range(50)]
        assert {next(events) for events in streams} == {(game_id, 1)}
        play(host, game_id)
        assert {next(events) for events in streams} == {(game_id, 2)}


def test_a_browser_that_leaves_just_before_a_burst_of_events_causes_no_warning(host, caplog, monkeypatch):
    leaver, left = socket.socket(), threading.Event()
    game_ids = [f"bluff-{number}" for number in range(20)]

    async def revisions_as_it_leaves(request, game_ids):
        await asyncio.sleep(0)  # For the headers to go out.
        leaver.close()
        left.set()
        return dict.fromkeys(game_ids, 1)

    with leaver, monkeypatch.context() as patch:
        patch.setattr(live, "_visible_revisions", revisions_as_it_leaves)
        leaver.connect(("127.0.0.1", host.base_url.port))
        leaver.sendall(
            f"GET /api/events?game={'&game='.join(game_ids)} HTTP/1.1\r\n"
            f"Host: 127.0.0.1\r\nAuthorization: Bearer {host_key()}\r\n\r\n".encode()
        )
        assert left.wait(8)
    host.get("/api/games").raise_for_status()  # By its answer, the burst is over.
    assert caplog.messages == []


def test_a_stream_of_no_games_or_too_many_names_the_limit(keyed):
    for games in ([], [f"bluff-{number}" for number in range(65)]):
        response = keyed.get("/api/events", params={"game": games}, headers=bearer(host_key()))
        assert (response.status_code, "64" in response.text) == (400, True)


def test_a_seats_key_opens_only_so_many_streams_at_once(host, monkeypatch):
    monkeypatch.setattr(live, "MOST_STREAMS", 2)
    game_id = saved("bluff")
    south = bearer(seat_key(game_id, "south"))
    with ExitStack() as stack:
        streams = [stack.enter_context(following(host, game_id, headers=south)) for _ in range(2)]
        assert [next(events) for events in streams] == [(game_id, 1)] * 2
        assert host.get("/api/events", params={"game": game_id}, headers=south).status_code == 429
        host.post(f"/games/{game_id}/seats", data={"seat": "south", "do": "revoke"})
        assert [list(events) for events in streams] == [[(game_id, -1)]] * 2
    with following(host, game_id, headers=bearer(seat_key(game_id, "south"))) as events:
        assert next(events) == (game_id, 1)
