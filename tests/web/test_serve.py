"""Starting and stopping the server."""

import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest
import uvicorn

from tests.web.visiting import ADDRESS, bearer, host_key, saved, seat_key
from undercroft import UndercroftError
from undercroft.web import serving

SERVE = [sys.executable, "-m", "undercroft", "serve", "--no-browser"]


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


@pytest.fixture
def start(monkeypatch, capsys):
    """Goes through start-up without serving. Gives the address listened on, and what was printed."""
    listened = []
    monkeypatch.setattr(uvicorn.Server, "run", lambda _, sockets: listened.append(sockets[0].getsockname()))

    def start(port=0, url=None, new_key=False):
        serving.serve_forever("127.0.0.1", port, url, new_key, open_browser=False)
        return listened.pop(), capsys.readouterr().out

    return start


def test_a_busy_default_port_gives_way_to_a_later_one(start, busy_port, monkeypatch):
    monkeypatch.setattr(serving, "DEFAULT_PORT", busy_port)
    (_, port), printed = start(port=None)
    assert busy_port < port < busy_port + 20
    assert f"http://127.0.0.1:{port}/" in printed and "/join/" not in printed


def test_a_busy_port_that_was_asked_for_is_a_one_line_error(busy_port):
    done = subprocess.run([*SERVE, "--port", str(busy_port)], capture_output=True, text=True, timeout=20)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert str(busy_port) in line and "--port" in line


@pytest.mark.parametrize(
    "url",
    [
        "games.example",
        "ftp://games.example",
        "https://",
        "https://games.example/play",
        "https://[::1",
        "https://games.example:port",
        "https://games example",
    ],
)
def test_a_bad_url_is_a_one_line_error(start, url):
    with pytest.raises(UndercroftError, match=r"\A--url .*\Z"):
        start(url=url)


def test_a_keyed_server_prints_the_hosts_link_and_a_qr_code(start):
    _, printed = start(url="https://Games.example/")
    assert f"https://games.example/join/{host_key()}\n" in printed
    assert len([line for line in printed.splitlines() if re.fullmatch("[ ▀▄█]{21,}", line)]) >= 11


def test_the_hosts_link_stays_the_same_until_a_new_key_is_asked_for(start, keyed):
    first, again, renewed = (
        re.search(r"/join/\S+", start(url=ADDRESS, new_key=new)[1])[0] for new in (False, False, True)
    )
    assert first == again
    assert [keyed.get(link).status_code for link in (first, renewed)] == [401, 303]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends Ctrl-C as a signal.")
def test_a_real_server_prints_nothing_after_start_up_whatever_it_is_sent():
    game_id = saved()
    seat = seat_key(game_id, "player")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    command = [*SERVE, "--port", str(port), "--url", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            link = re.search(r"http\S+", server.stdout.readline())[0]
            next(line for line in server.stdout if "Ctrl-C" in line)
            with httpx.Client(base_url=address, follow_redirects=True, trust_env=False) as client:
                assert client.get("/").status_code == 401
                assert client.get(f"/join/{seat}").status_code == client.get(link).status_code == 200
                head = (
                    f"POST /api/games HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {host_key()}\r\n"
                )
                with socket.create_connection(("127.0.0.1", port), timeout=5) as raw:
                    raw.sendall(f"{head}Content-Length: 9999999\r\n\r\n".encode())
                    assert b" 413 " in raw.recv(4096)  # Without waiting for the body.
                with socket.create_connection(("127.0.0.1", port), timeout=5) as raw:
                    raw.sendall(f"{head}Content-Length: 99\r\n\r\n{{".encode())  # And the line drops.
                assert client.post("/api/games", content=iter([b" " * 9000] * 30)).status_code == 413
                with client.stream("GET", f"/api/events?game={game_id}", headers=bearer(seat)) as stream:
                    lines = stream.iter_lines()
                    next(lines)
                    server.send_signal(signal.SIGINT)
                    server.wait(10)
            assert (server.returncode, server.stdout.read().strip()) == (0, "")
        finally:
            server.kill()
