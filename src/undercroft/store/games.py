"""Saving, loading and listing games. Each change is one transaction, on disk before it returns."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from msgspec import Struct

from undercroft.engine.errors import BadSave, UndercroftError
from undercroft.engine.game import UNDO_DEPTH_IN_TEXT, Game
from undercroft.store.backups import offer_of_backup
from undercroft.store.database import Database, data_folder
from undercroft.store.ids import find_game
from undercroft.store.keys import Keys
from undercroft.store.rows import RottenRow, now, read_game, write_game

RECENT_ENTRIES = 30
_ALL = -1


class StaleGame(UndercroftError):
    """The game has moved on since it was last read, so the change was not made."""


def stale(game_id: str) -> StaleGame:
    return StaleGame(f"{game_id} was changed elsewhere, so nothing was done: look at it again.")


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
        self._database = self._connect(Path(folder) if folder else data_folder())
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
                (game.name, now()),
            ).lastrowid
            assert number is not None
            write_game(connection, number, game, since_moves=0)
        return f"{game.name}-{number}"

    def load(self, game_id: str, whole: bool = False) -> Game:
        """A copy of the game, with the end of its journal and one undo; or with all that an export holds."""
        with self._opened(game_id, write=False) as (connection, number):
            if whole:
                return read_game(connection, number, _ALL, UNDO_DEPTH_IN_TEXT)
            return self._read(connection, number)

    @contextmanager
    def editing(self, game_id: str, revision: int | None = None) -> Iterator[Game]:
        """The game, saved when the block ends and left as it was if the block raises.

        With a `revision`, the block runs only if nobody has changed the game since that was read.
        Within the block, the store can be read but not changed.
        """
        with self._opened(game_id, write=True) as (connection, number):
            game = self._read(connection, number)
            if revision is not None and revision != game.revision:
                raise stale(game_id)
            moves, last = game.moves, game.last_entry
            try:
                yield game
            except Exception as error:
                callers_own = error  # Raised here, it could be blamed on the database.
            else:
                if game.last_entry is not last:
                    self._write(connection, number, game, since_moves=moves - 1)
                return
        raise callers_own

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
        with self._opened(game_id, write=True) as (connection, number):
            connection.execute("UPDATE games SET deleted = ? WHERE number = ?", (now(), number))

    def restore(self, game_id: str) -> None:
        with self._database.transaction(write=True) as connection:
            number = find_game(connection, game_id, deleted_too=True)
            connection.execute("UPDATE games SET deleted = NULL WHERE number = ?", (number,))

    def _connect(self, folder: Path) -> Database:
        return Database(folder)

    @contextmanager
    def _opened(self, game_id: str, write: bool) -> Iterator[tuple[sqlite3.Connection, int]]:
        try:
            with self._database.transaction(write) as connection:
                yield connection, find_game(connection, game_id)
        except RottenRow as error:
            offer = offer_of_backup(self.path)
            raise BadSave(f"{game_id} is damaged ({error}), and is kept as it is. {offer}") from None

    def _read(self, connection: sqlite3.Connection, number: int) -> Game:
        return read_game(connection, number, RECENT_ENTRIES, 1)

    def _write(self, connection: sqlite3.Connection, number: int, game: Game, since_moves: int) -> None:
        write_game(connection, number, game, since_moves)
