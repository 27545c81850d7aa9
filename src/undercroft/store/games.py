"""Saving, loading and listing games. Each change is one transaction, on disk before it returns."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from msgspec import Struct, structs
from msgspec.json import encode

from undercroft.engine.errors import UndercroftError
from undercroft.engine.game import UNDO_DEPTH, UNDO_DEPTH_IN_TEXT, Game
from undercroft.engine.journal import Entry
from undercroft.engine.saves import Save, damaged, decode, read_position, read_save
from undercroft.engine.starting import resume
from undercroft.store.database import Database, data_folder
from undercroft.store.ids import UnknownGame, find_game
from undercroft.store.keys import Keys

RECENT_ENTRIES = 30
SPARSE = 50  # Past the reach of undo, one snapshot in so many is kept.
_ALL = -1


class StaleGame(UndercroftError):
    """The game has moved on since it was last read, so the change was not made."""

    @classmethod
    def of(cls, game_id: str) -> Self:
        return cls(f"{game_id} was changed elsewhere, so nothing was done: look at it again.")


class Listing(Struct, frozen=True):
    id: str
    game: str
    summary: str
    moves: int
    outcome: str | None
    created: str
    updated: str


class Store:
    """The saved games in a folder: by default `UNDERCROFT_HOME`, or else the user's data folder."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self._database = Database(Path(folder) if folder else data_folder())
        self.path = self._database.path
        self.keys = Keys(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def add(self, game: Game) -> str:
        """Save a game under a new id."""
        with self._database.transaction(write=True) as connection:
            number = connection.execute(
                "INSERT INTO games (game, summary, moves, revision, created, updated)"
                " VALUES (?, '', 0, 0, ?, '')",
                (game.name, _now()),
            ).lastrowid
            assert number is not None
            _write(connection, number, game, since_moves=0)
        return f"{game.name}-{number}"

    def load(self, game_id: str, whole: bool = False) -> Game:
        """A copy of the game, with the end of its journal and one undo; or with all that an export holds."""
        with self._database.transaction(write=False) as connection:
            number = find_game(connection, game_id)
            return _read(connection, number, *((_ALL, UNDO_DEPTH_IN_TEXT) if whole else (RECENT_ENTRIES, 1)))

    @contextmanager
    def editing(self, game_id: str, revision: int | None = None) -> Iterator[Game]:
        """The game, saved when the block ends and left as it was if the block raises.

        With a `revision`, the block runs only if nobody has changed the game since that was read.
        """
        with self._database.transaction(write=True) as connection:
            number = find_game(connection, game_id)
            game = _read(connection, number, RECENT_ENTRIES, 1)
            if revision is not None and revision != game.revision:
                raise StaleGame.of(game_id)
            moves, last = game.moves, game.last_entry
            yield game
            if game.last_entry is not last:
                _write(connection, number, game, since_moves=moves - 1)

    def entries(self, game_id: str, before: int, limit: int) -> Sequence[Entry]:
        """The journal's last few before that number, oldest first, with every seat's secrets still in."""
        query = "SELECT entry FROM journal WHERE game = ? AND number < ? ORDER BY number DESC LIMIT ?"
        with self._database.transaction(write=False) as connection:
            rows = connection.execute(query, (find_game(connection, game_id), before, limit))
            return [decode(entry, Entry) for (entry,) in rows][::-1]

    def revisions(self, game_ids: Iterable[str]) -> dict[str, int]:
        """Of those that exist. It reads no game's state."""
        found = {}
        with self._database.transaction(write=False) as connection:
            for game_id in game_ids:
                with suppress(UnknownGame):
                    query = "SELECT revision FROM games WHERE number = ?"
                    (found[game_id],) = connection.execute(
                        query, (find_game(connection, game_id),)
                    ).fetchone()
        return found

    def outside_changes(self) -> int:
        """A number that changes whenever another connection has written."""
        with self._database.transaction(write=False) as connection:
            return int(connection.execute("PRAGMA data_version").fetchone()[0])

    def list(self, deleted: bool = False, over: bool | None = None, limit: int = _ALL) -> list[Listing]:
        """Most recently played first. `over` picks only the finished games, or only the others."""
        with self._database.transaction(write=False) as connection:
            rows = connection.execute(
                "SELECT game || '-' || number, game, summary, moves, outcome, created, updated FROM games"
                " WHERE (deleted IS NOT NULL) = :deleted AND coalesce((outcome IS NOT NULL) = :over, TRUE)"
                " ORDER BY updated DESC, number DESC LIMIT :limit",
                {"deleted": deleted, "over": over, "limit": limit},
            )
            return [Listing(*row) for row in rows]

    def delete(self, game_id: str) -> None:
        """Hide a game. Nothing is erased: `restore` brings it back."""
        with self._database.transaction(write=True) as connection:
            connection.execute(
                "UPDATE games SET deleted = ? WHERE number = ?", (_now(), find_game(connection, game_id))
            )

    def restore(self, game_id: str) -> None:
        with self._database.transaction(write=True) as connection:
            number = find_game(connection, game_id, deleted_too=True)
            connection.execute("UPDATE games SET deleted = NULL WHERE number = ?", (number,))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _read(connection: sqlite3.Connection, number: int, entries: int, undos: int) -> Game:
    head = connection.execute("SELECT save FROM heads WHERE game = ?", (number,)).fetchone()
    if head is None:
        raise damaged("its state is missing")
    rules, save = read_save(_unpacked(head[0]))
    query = "SELECT entry FROM journal WHERE game = ? ORDER BY number DESC LIMIT ?"
    save.journal = [decode(entry, Entry) for (entry,) in connection.execute(query, (number, entries))][::-1]
    query = "SELECT position FROM snapshots WHERE game = ? AND moves >= ? ORDER BY moves DESC"
    for (packed,) in connection.execute(query, (number, save.position.moves - undos)).fetchall():
        position = read_position(rules, _unpacked(packed))
        if position.moves == save.position.moves - len(save.past) - 1:
            save.past.insert(0, position)
    return resume(rules, save)


def _write(connection: sqlite3.Connection, number: int, game: Game, since_moves: int) -> None:
    save = game.save()
    head: Save[Any] = structs.replace(save, past=[], journal=[])
    connection.execute(
        "UPDATE games SET summary = ?, moves = ?, revision = ?, outcome = ?, updated = ? WHERE number = ?",
        (game.summary, game.moves, game.revision, game.outcome, _now(), number),
    )
    connection.execute("INSERT OR REPLACE INTO heads VALUES (?, ?)", (number, _packed(head)))
    (last,) = connection.execute("SELECT max(number) FROM journal WHERE game = ?", (number,)).fetchone()
    connection.executemany(
        "INSERT INTO journal VALUES (?, ?, ?)",
        [(number, entry.number, encode(entry)) for entry in save.journal if entry.number > (last or 0)],
    )
    connection.executemany(
        "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)",
        [(number, each.moves, _packed(each)) for each in save.past if each.moves >= since_moves],
    )
    connection.execute("DELETE FROM snapshots WHERE game = ? AND moves >= ?", (number, game.moves))
    connection.execute(
        "DELETE FROM snapshots WHERE game = ? AND moves >= ? AND moves < ? AND moves % ?",
        (number, since_moves - UNDO_DEPTH, game.moves - UNDO_DEPTH, SPARSE),
    )


def _packed(value: object) -> bytes:
    return zlib.compress(encode(value))


def _unpacked(packed: bytes) -> bytes:
    try:
        return zlib.decompress(packed)
    except (zlib.error, TypeError) as error:
        raise damaged(error) from None
