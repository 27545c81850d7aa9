"""The store as the server uses it: it keeps the games in play in memory, and can tell what has changed."""

import sqlite3
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from undercroft.engine.game import Game
from undercroft.engine.journal import Entry
from undercroft.store.games import RECENT_ENTRIES, Store
from undercroft.store.ids import UnknownGame, find_game
from undercroft.store.rows import read_entries

MOST_IN_PLAY = 100

Stamp = tuple[str, str, int]


class InPlay:
    """The games last used, for any thread. Each is good only while its row bears the same stamp."""

    def __init__(self) -> None:
        self._games: dict[int, tuple[Stamp, Game]] = {}
        self._lock = threading.Lock()

    def find(self, number: int, stamp: Stamp) -> Game | None:
        known, game = self._games.get(number, (None, None))
        return game.copy() if game and known == stamp else None

    def keep(self, number: int, stamp: Stamp, game: Game) -> None:
        # After an undo, the position before is on disk alone.
        if game.revision == stamp[-1] and (game.can_undo or not game.moves):
            with self._lock:
                self._games.pop(number, None)
                self._games[number] = stamp, game.trimmed(RECENT_ENTRIES, 1)
                if len(self._games) > MOST_IN_PLAY:
                    del self._games[next(iter(self._games))]


class HostedStore(Store):
    def __init__(self, folder: Path | None, in_play: InPlay) -> None:
        super().__init__(folder)
        self._in_play = in_play
        self._weighed: dict[tuple[int, int], tuple[int, int]] = {}

    def entries(self, game_id: str, before: int, limit: int) -> Sequence[Entry]:
        """The journal's last few before that number, oldest first, with every seat's secrets still in."""
        query = "SELECT entry FROM journal WHERE game = ? AND number < ? ORDER BY number DESC LIMIT ?"
        with self._opened(game_id, write=False) as (connection, number):
            return read_entries(connection.execute(query, (number, before, limit)))[::-1]

    def journal_size(self, game_id: str) -> int:
        """In bytes. A journal only grows, so each entry is weighed once."""
        query = "SELECT max(number), sum(length(entry)) FROM journal WHERE game = ? AND number > ?"
        with self._opened(game_id, write=False) as (connection, number):
            key = self._database.openings, number
            weighed, size = self._weighed.get(key, (0, 0))
            last, more = connection.execute(query, (number, weighed)).fetchone()
        self._weighed[key] = weighed, size = last or weighed, size + (more or 0)
        return size

    def revisions(self, game_ids: Iterable[str]) -> dict[str, int]:
        """Of those that exist. It reads no game's state."""
        found = {}
        with self._database.transaction(write=False) as connection:
            for game_id in game_ids:
                with suppress(UnknownGame):
                    found[game_id] = _stamp(connection, find_game(connection, game_id))[-1]
        return found

    def outside_changes(self) -> tuple[int, int]:
        """It changes whenever another connection has written, or the file has been replaced."""
        with self._database.transaction(write=False) as connection:
            return self._database.openings, connection.execute("PRAGMA data_version").fetchone()[0]

    def _read(self, connection: sqlite3.Connection, number: int) -> Game:
        stamp = _stamp(connection, number)
        if (game := self._in_play.find(number, stamp)) is None:
            game = super()._read(connection, number)
            self._in_play.keep(number, stamp, game)
        return game

    def _write(self, connection: sqlite3.Connection, number: int, game: Game, since_moves: int) -> None:
        super()._write(connection, number, game, since_moves)
        # If the commit fails, no row will ever bear this stamp.
        self._in_play.keep(number, _stamp(connection, number), game)


def _stamp(connection: sqlite3.Connection, number: int) -> Stamp:
    query = "SELECT created, updated, revision FROM games WHERE number = ?"
    stamp: Stamp = connection.execute(query, (number,)).fetchone()
    return stamp
