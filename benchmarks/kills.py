"""Kills the server and the commands with SIGKILL at random moments, and checks what is there afterwards.

Every move is also made in a twin that lives in this process. After a kill, a saved game must equal its twin
with every answered move, and with the one unanswered move either whole or not at all.

Usage: python benchmarks/kills.py [KILLS] [SEED]
"""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import undercroft
from undercroft.store import Store

GAMES = ("pocket", "quest", "tiny", "ktane", "frostgrave")
AT_ONCE = 3
LONGEST_SERVING = 0.25  # Seconds from a server's first answer to its kill.
UNDO = "(undo)"


def story(game: undercroft.Game) -> object:
    return [
        (entry.number, entry.kind, entry.choice, entry.faces) for entry in game.save().journal
    ], game.state


def made(game: undercroft.Game, move: str) -> undercroft.Game:
    game = game.copy()
    game.undo() if move == UNDO else game.choose(move)
    return game


class Twin:
    """`answered` has every move that was answered. `sent` is one that was not."""

    def __init__(self, game_id: str, game: undercroft.Game, seed: int) -> None:
        self.id, self.answered, self.luck = game_id, game, random.Random(seed)
        self.sent: str | None = None

    def next_move(self) -> str:
        undoing = self.answered.over or (self.answered.can_undo and self.luck.random() < 0.05)
        self.sent = self.sent or (UNDO if undoing else self.answered.suggest("random"))
        return self.sent

    def heard(self) -> None:
        assert self.sent
        self.answered, self.sent = made(self.answered, self.sent), None


class Ordeal:
    def __init__(self, home: Path, seed: int) -> None:
        self.home, self.luck, self.tally = home, random.Random(seed), Counter[str]()
        self.database = home / "undercroft.db"
        self.twins: list[Twin] = []
        self.working_seconds: dict[str, float] = {}

    def run(self, kills: int) -> Counter[str]:
        while self.tally["kills"] < kills:
            self._seat_games()
            if self.luck.random() < 0.3:  # The next write then starts a backup, which may be killed too.
                shutil.rmtree(self.home / "backups", ignore_errors=True)
            on_server = self.tally["kills of the server"] * 2 <= self.tally["kills"]
            self._kill_server() if on_server else self._kill_command()
            self._check()
        return self.tally

    def _seat_games(self) -> None:
        self.twins = [each for each in self.twins if each.sent or not each.answered.over]
        with Store(self.home) as store:
            while len(self.twins) < len(GAMES):
                name = next(name for name in GAMES if all(each.answered.name != name for each in self.twins))
                game = undercroft.new(name, seed := self.luck.randrange(10**6))
                self.twins.append(Twin(store.add(game), game, seed))
            self.listed = len(store.list())

    def _start(self, *arguments: object) -> subprocess.Popen[str]:
        command = [sys.executable, "-m", "undercroft", *map(str, arguments)]
        environment = os.environ | {"UNDERCROFT_HOME": str(self.home)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=environment, text=True, **pipes)

    def _kill_server(self) -> None:
        playing = sorted(self.luck.sample(self.twins, len(GAMES)), key=lambda each: not each.sent)[:AT_ONCE]
        answering = threading.Event()
        with self._start("serve", "--no-browser", "--port", 0) as server, ThreadPoolExecutor() as pool:
            try:
                port = int(server.stdout.readline().rstrip("/\n").rpartition(":")[2])
                players = [pool.submit(self._play, port, twin, answering) for twin in playing]
                assert answering.wait(60), "The server answered nothing."
                time.sleep(self.luck.uniform(0, LONGEST_SERVING))
            finally:
                server.kill()
            for player in players:
                self.tally += player.result()
            assert not server.stderr.read()
        self.tally.update(["kills", "kills of the server"])

    def _play(self, port: int, twin: Twin, answering: threading.Event) -> Counter[str]:
        """A move that a kill left unanswered is sent again, as the page does."""
        tally = Counter[str]()
        with (
            closing(HTTPConnection("127.0.0.1", port, timeout=60)) as server,
            suppress(OSError, HTTPException),
        ):
            while True:
                again, move, revision = bool(twin.sent), twin.next_move(), twin.answered.revision
                order = {"revision": revision} | ({"do": "undo"} if move == UNDO else {"choice": move})
                server.request("POST", f"/api/games/{twin.id}/act", json.dumps(order))
                response = server.getresponse()
                answer = json.loads(response.read())
                answering.set()
                if not (again and move == UNDO and response.status == 409):
                    assert (response.status, answer.get("revision")) == (200, revision + 1), answer
                tally.update(["moves answered", *["moves sent again"] * again])
                twin.heard()
        return tally

    def _kill_command(self) -> None:
        kind = self.luck.choice(["move"] * 6 + ["new", "import", "export", "restore"])
        twin, export = self.luck.choice(self.twins), self.home / "export.json"
        export.write_text(twin.answered.dumps(), encoding="utf-8")
        if kind == "move":
            move = twin.next_move()
            arguments = ["undo", twin.id] if move == UNDO else ["act", twin.id, move]
            arguments += ["--revision", twin.answered.revision]
        else:
            arguments = {
                "new": ["new", "pocket"],
                "import": ["import", export],
                "export": ["export", twin.id, "-o", export],
                "restore": ["backup", "restore"],
            }[kind]
        with self._start(*arguments, "--json") as command:
            self._wait_to_kill(command, f"{kind} {twin.answered.name}")
            out, errors = command.communicate()
        refused_as_repeat = kind == "move" and "changed elsewhere" in errors
        assert not errors or refused_as_repeat, errors
        if kind == "move" and (out or refused_as_repeat):
            twin.heard()
            self.tally["moves answered"] += 1
        if kind == "restore" and not self.database.exists():  # Between its last two steps.
            assert self._start("backup", "restore").wait() == 0
        with Store(self.home) as store:
            added = store.list()[: len(store.list()) - self.listed]
            assert len(added) in ({1} if out else {0, 1}) if kind in ("new", "import") else not added
            for each in added:
                store.load(each.id, whole=True)
        undercroft.loads(export.read_bytes())
        if command.returncode < 0:
            self.tally.update(["kills", "kills of a command"])

    def _wait_to_kill(self, command: subprocess.Popen[str], kind: str) -> None:
        """Starting Python takes most of the time, so the moment comes after the database is opened."""
        log = self.database.with_name("undercroft.db-wal")
        _wait_until(lambda: log.exists() or command.poll() is not None)
        opened, usual = time.monotonic(), self.working_seconds.get(kind, 0.05)
        deadline = opened + self.luck.uniform(0, usual)
        _wait_until(lambda: time.monotonic() > deadline or command.poll() is not None)
        finished = command.poll() is not None
        command.kill()
        self.working_seconds[kind] = time.monotonic() - opened if finished else usual * 1.1

    def _check(self) -> None:
        with Store(self.home) as store:
            for twin in self.twins:
                saved = story(store.load(twin.id, whole=True))
                if saved != story(twin.answered):
                    assert twin.sent and saved == story(made(twin.answered, twin.sent)), twin.id
                    self.tally["checks that found an unanswered move saved"] += 1
        automatic = self.home.glob("backups/*-automatic.db")
        for file in (self.database, *sorted(automatic)[-1:]):
            with closing(sqlite3.connect(file)) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)], file


def _wait_until(condition: Callable[[], bool]) -> None:
    while not condition():
        time.sleep(0.0005)


def main(kills: int = 500, seed: int = 1) -> None:
    with tempfile.TemporaryDirectory() as home:
        for what, number in Ordeal(Path(home), seed).run(kills).items():
            print(f"{what}: {number:,}")
    print("No answered move was lost, and none was made twice.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
