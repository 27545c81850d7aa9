"""Measures the server: a move's answer, the time to the first page, a first load's bytes, and its memory.

Usage: python benchmarks/web.py   (on Linux or macOS, on a quiet machine)
"""

import compileall
import gzip
import json
import os
import re
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urljoin

import undercroft
from undercroft.store import Store

STARTS = 7
PROFESSIONS = ("warrior", "thief", "wizard", "cleric")
DUNGEONS_EACH = 3
FIRST_ROOM = 28
# What a page or a script makes the browser fetch. Only a replay loads its script with `import()`.
_FETCHED = re.compile(
    r'(?:<(?:link|script)\b[^>]*\b(?:href|src)=|\bfrom |^import |Worker\(|url\()"([^"#]+)"', re.MULTILINE
)


class Client:
    """One kept-alive connection, as a browser has."""

    def __init__(self, port: int, pid: int) -> None:
        self._connection, self.port, self.pid = HTTPConnection("127.0.0.1", port, timeout=30), port, pid

    def ask(self, path: str, form: dict[str, object] | None = None) -> tuple[bytes, int]:
        """The body, and the bytes that came for it, headers included."""
        headers = {"accept-encoding": "gzip"}
        if form:
            headers |= {"accept": "application/json", "content-type": "application/x-www-form-urlencoded"}
        self._connection.request("POST" if form else "GET", path, urlencode(form) if form else None, headers)
        response = self._connection.getresponse()
        body = response.read()
        if response.status != 200:
            raise SystemExit(f"{path} answered {response.status}.")
        size = len(body) + len(str(response.headers))
        return gzip.decompress(body) if response.getheader("content-encoding") else body, size

    def close(self) -> None:
        self._connection.close()


@contextmanager
def serving(home: str, *options: str) -> Iterator[Client]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [sys.executable, "-m", "undercroft", "serve", "--no-browser", "--port", str(port), *options]
    environment = os.environ | {"UNDERCROFT_HOME": home}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            if not server.stdout.readline():
                raise SystemExit("The server did not start.")
            with closing(Client(port, server.pid)) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)


def late_dungeons() -> Iterator[tuple[undercroft.Game, list[str]]]:
    """Games a few rooms short of the boss, each with the tactician's choices from there to the end."""
    for profession in PROFESSIONS:
        found = 0
        for seed in range(200):
            game, start, choices = undercroft.new("pocket", seed, profession=profession), None, []
            while not game.over and game.state.phase != "camp":
                if start is None and len(game.state.plan.rooms) >= FIRST_ROOM:
                    start = game.copy()
                choice = game.suggest()
                choices += [choice] if start else []
                game.choose(choice)
            if start and not game.over:
                yield start, choices
                if (found := found + 1) == DUNGEONS_EACH:
                    break


def seconds_to_first_page() -> float:
    """With no saves, as at a first run."""
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        with serving(home) as client:
            client.ask("/")
            return time.perf_counter() - started


def first_load(client: Client, game_id: str) -> tuple[int, int, int]:
    """The requests, the bytes transferred, and the bytes uncompressed, with nothing in the cache."""
    paths, transferred, uncompressed = [f"/games/{game_id}"], 0, 0
    for path in paths:
        body, size = client.ask(path)
        transferred, uncompressed = transferred + size, uncompressed + len(body)
        for name in _FETCHED.findall(body.decode(errors="replace")):
            if (found := urljoin(path, name)).startswith("/static/") and found not in paths:
                paths.append(found)
    return len(paths), transferred, uncompressed


def move_seconds(client: Client, game_id: str, choices: list[str]) -> Iterator[float]:
    """Each from sending the page's POST to having its frame decoded."""
    found = re.search(r"data-facts='([^']*)'", client.ask(f"/games/{game_id}")[0].decode())
    assert found is not None
    facts = json.loads(found[1])
    for choice in choices:
        query = urlencode({"seat": "player", "after": facts["revision"], "ink": facts["ink"]})
        started = time.perf_counter()
        body, _ = client.ask(
            f"/games/{game_id}/act?{query}", {"revision": facts["revision"], "choice": choice}
        )
        facts = json.loads(body)
        yield time.perf_counter() - started


def memory(pid: int) -> str:
    """Linux counts a parent's memory in a child's `ru_maxrss`, so this reads the process's own figure."""
    if sys.platform == "linux":
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        assert found is not None
        return f"{int(found[1]) / 2**10:.0f} MB at most"
    return f"{int(subprocess.check_output(['ps', '-o', 'rss=', '-p', str(pid)])) / 2**10:.0f} MB now"


def main() -> None:
    compileall.compile_dir(undercroft.__path__[0], quiet=1)  # As an install does.
    starts = [seconds_to_first_page() for _ in range(STARTS)]
    print(
        f"command to first page: {statistics.median(starts):.2f} s (slowest of {STARTS}: {max(starts):.2f} s)"
    )

    with tempfile.TemporaryDirectory() as home:
        with Store(home) as store:
            new_id = store.add(undercroft.new("pocket", 1))
            late = [(store.add(game), choices) for game, choices in late_dungeons()]
        with serving(home) as client:
            for room, game_id in ((1, new_id), (FIRST_ROOM, late[0][0])):
                requests, transferred, uncompressed = first_load(client, game_id)
                print(f"first load of the table, room {room}: {requests} requests, ", end="")
                print(f"{transferred / 1000:.0f} kB transferred, {uncompressed / 1000:.0f} kB uncompressed")

            times = [
                1000 * each for game_id, choices in late for each in move_seconds(client, game_id, choices)
            ]
            print(f"a move, from room {FIRST_ROOM} to the boss's death ({len(times)} moves): ", end="")
            print(f"median {statistics.median(times):.1f} ms, ", end="")
            print(
                f"95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms, slowest {max(times):.1f} ms"
            )
            print(f"the server, after those: {memory(client.pid)}")

            for game_id, _ in late[:3]:
                client.ask(f"/games/{game_id}/replay")
            print(f"and after replaying three whole dungeons: {memory(client.pid)}")


if __name__ == "__main__":
    main()
