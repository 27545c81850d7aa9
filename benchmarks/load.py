"""Fifty role-playing tables of four, each moving once a second, against one server on loopback.

Each player has a seat's key, an event stream and a connection of its own. With `pages` it asks for what a
browser asks for; with `api`, for what a program does. A time runs from when the move was due, so a server
that falls behind cannot hide it.

Usage: python benchmarks/load.py [pages|api] [TABLES] [SECONDS]   (on Linux, on a quiet machine)
"""

import asyncio
import gc
import os
import random
import re
import statistics
import sys
import tempfile
import time
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import msgspec
from campaigns import Move, campaign
from web import memory, serving

from undercroft.store import Store

_ENTRY = re.compile(r'data-entry="(\d+)"')
_REVISION = re.compile(rb'"revision": (\d+)')


class Connection:
    """As little HTTP as will do, since the load must cost far less than its answers."""

    def __init__(self, port: int, key: str) -> None:
        self.port = port
        self.headers = (
            f"host: 127.0.0.1:{port}\r\ncookie: undercroft-key={key}\r\naccept: application/json\r\n"
        )
        self.reader: asyncio.StreamReader | None = None

    async def send(self, path: str, body: bytes = b"", kind: str = "x-www-form-urlencoded") -> None:
        if self.reader is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        more = f"content-type: application/{kind}\r\ncontent-length: {len(body)}\r\n" if body else ""
        first = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\naccept-encoding: gzip\r\n"
        self.writer.write(f"{first}{self.headers}{more}\r\n".encode() + body)

    async def ask(self, path: str, body: bytes = b"", kind: str = "x-www-form-urlencoded") -> Any:
        await self.send(path, body, kind)
        head = await self.reader.readuntil(b"\r\n\r\n")
        if head.startswith(b"HTTP/1.1 204"):
            return None
        content = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert head.startswith(b"HTTP/1.1 200"), (head, content)
        return msgspec.json.decode(zlib.decompress(content, 31) if b"gzip" in head else content)


class Player:
    """`seen` has the number of each journal entry that it has been sent, in order."""

    def __init__(self, table: "Table", seat: str, port: int, key: str) -> None:
        self.table, self.seat = table, seat
        self.connection, self.stream = Connection(port, key), Connection(port, key)
        self.revision, self.ink, self.seen = table.first, "", []
        self.in_turn = asyncio.Lock()  # A page makes one request at a time.

    async def listen(self) -> None:
        await self.stream.send(f"/api/events?game={self.table.id}")
        while line := await self.stream.reader.readline():
            if found := _REVISION.search(line):
                async with self.in_turn:
                    if int(found[1]) > self.revision:
                        await self.catch_up()

    async def catch_up(self) -> None:
        self._show(await self.connection.ask(self._address("frame", self.revision)))

    async def move(self, move: Move) -> None:
        form = {"revision": self.revision, "choice": move.choice}
        form |= {f"field:{name}": value for name, value in move.fields.items()}
        self._show(await self.connection.ask(self._address("act", self.revision), urlencode(form).encode()))

    async def sit_down(self) -> None:
        self.ink = (await self.connection.ask(self._address("frame", 0)))["ink"]

    def _address(self, route: str, after: int) -> str:
        return f"/games/{self.table.id}/{route}?seat={self.seat}&after={after}&ink={self.ink}"

    def _show(self, update: Any) -> None:
        if update:
            self.ink = update["ink"]
            self._note([int(number) for number in _ENTRY.findall(update["log"])])

    def _note(self, numbers: list[int]) -> None:
        self.seen += numbers
        self.revision = self.seen[-1]
        for number in numbers:
            due, seat = self.table.due[number]
            what = "the mover has the answer" if seat == self.seat else "another player has the news"
            self.table.times[what].append(time.perf_counter() - due)


class Program(Player):
    async def catch_up(self) -> None:
        answer = await self.connection.ask(f"/api/games/{self.table.id}/journal?after={self.revision}")
        self._note([entry["number"] for entry in answer["journal"]])

    async def move(self, move: Move) -> None:
        order = msgspec.json.encode({"revision": self.revision, "choice": move.choice, "fields": move.fields})
        answer = await self.connection.ask(f"/api/games/{self.table.id}/act", order, "json")
        assert not answer["repeated"]
        await self.catch_up() if answer["revision"] > self.revision + 1 else self._note([answer["revision"]])

    async def sit_down(self) -> None:
        await self.connection.ask(f"/api/games/{self.table.id}")


class Table:
    def __init__(self, store: Store, number: int, seconds: int, times: dict[str, list[float]]) -> None:
        game, self.moves = campaign(number, seconds)
        self.id, self.first, self.times = store.add(game), game.revision, times
        self.keys = {seat: store.keys.issue(self.id, seat) for seat in game.seats}
        self.due: dict[int, tuple[float, str]] = {}
        self.players: dict[str, Player] = {}

    async def play(self, start: float) -> None:
        for made, move in enumerate(self.moves):
            self.due[self.first + made + 1] = start + made, move.seat
            await asyncio.sleep(start + made - time.perf_counter())
            async with (player := self.players[move.seat]).in_turn:
                await player.move(move)


async def play(tables: list[Table], kind: type[Player], port: int) -> None:
    for table in tables:
        table.players = {seat: kind(table, seat, port, key) for seat, key in table.keys.items()}
    players = [player for table in tables for player in table.players.values()]
    for player in players:
        await player.sit_down()
    async with asyncio.TaskGroup() as group:
        listeners = [group.create_task(player.listen()) for player in players]
        start, luck = time.perf_counter() + 1, random.Random(1)
        await asyncio.gather(*(table.play(start + luck.random()) for table in tables))
        await asyncio.sleep(3)
        for listener in listeners:
            listener.cancel()


def processor_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def main(mode: str = "pages", count: str = "50", seconds: str = "120") -> None:
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as home:
        with Store(home) as store:
            tables = [Table(store, number, int(seconds), times) for number in range(int(count))]
        gc.freeze()
        with serving(home, "--url", "https://games.example") as client:
            client.ask("/static/icon.svg")
            idle = processor_seconds(client.pid)
            asyncio.run(play(tables, {"pages": Player, "api": Program}[mode], client.port))
            busy, peak = processor_seconds(client.pid) - idle, memory(client.pid)
    for what, taken in times.items():
        median, high = 1000 * statistics.median(taken), 1000 * statistics.quantiles(taken, n=20)[-1]
        print(f"{what}: median {median:.0f} ms, 95th percentile {high:.0f} ms, ", end="")
        print(f"slowest {1000 * max(taken):.0f} ms, of {len(taken):,}")
    players = [player for table in tables for player in table.players.values()]
    wrong = sum(player.seen != sorted(player.table.due) for player in players)
    print(f"players who missed an entry or had one twice: {wrong} of {len(players)}")
    print(
        f"the server: {peak}, and {1000 * busy / len(tables) / int(seconds):.1f} ms of processor time a move"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
