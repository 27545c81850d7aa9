"""Opening the database, its schema, and transactions."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from undercroft.engine.errors import UndercroftError

FILE_NAME = "undercroft.db"
APPLICATION_ID = int.from_bytes(b"UCRF")
VERSION = 1
PATIENCE = 10.0  # Seconds to wait for another process's move.

_SCHEMA = (
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        summary TEXT NOT NULL,
        moves INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        outcome TEXT,
        created TEXT NOT NULL,
        updated TEXT NOT NULL,
        deleted TEXT
    )""",
    # Apart from `games`, so that a list never reads a state.
    "CREATE TABLE heads (game INTEGER PRIMARY KEY REFERENCES games, save BLOB NOT NULL)",
    """CREATE TABLE journal (
        game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, entry BLOB NOT NULL,
        PRIMARY KEY (game, number)
    )""",
    """CREATE TABLE snapshots (
        game INTEGER NOT NULL REFERENCES games, moves INTEGER NOT NULL, position BLOB NOT NULL,
        PRIMARY KEY (game, moves)
    )""",
    # The host's key has no game and no seat.
    "CREATE TABLE keys (key TEXT PRIMARY KEY, game INTEGER REFERENCES games, seat TEXT, UNIQUE (game, seat))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class StoreError(UndercroftError):
    """The saved games cannot be read or written. Nothing was changed."""


def data_folder() -> Path:
    if home := os.environ.get("UNDERCROFT_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("undercroft", appauthor=False)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with self._explained():
            folder.mkdir(0o700, parents=True, exist_ok=True)  # Private: it holds the keys too.
            self._connection = sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, write: bool) -> Iterator[sqlite3.Connection]:
        """All or nothing. A writer takes the lock first, so what it reads is still true when it writes."""
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self._connection

    def _prepare(self) -> None:
        with self.transaction(write=False):
            blank = self._is_blank()
        self._connection.execute("PRAGMA synchronous = FULL")
        self._use_write_ahead_log()
        if blank:
            with self.transaction(write=True) as connection:
                for statement in _SCHEMA if self._is_blank() else ():
                    connection.execute(statement)

    def _is_blank(self) -> bool:
        """Whether the file is new. One that is not ours to read is refused before anything is written."""
        application, version, tables = self._connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise StoreError(f"{self.path} is another program's: move it, or set UNDERCROFT_HOME elsewhere.")
        if version > VERSION:
            raise StoreError(f"{self.path} is from a newer release (format {version}): upgrade Undercroft.")
        return not tables

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for its turn here, so two first commands at once would trip over each other.
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise StoreError(f"{self.path} is busy in another program: try again.") from None
            cause = getattr(error, "strerror", None) or error
            raise StoreError(
                f"Cannot use {self.path} ({cause}): check the folder's permissions and free space, "
                "or set UNDERCROFT_HOME elsewhere."
            ) from None
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"{self.path} is damaged ({error}), and was left as it is: move it aside to start afresh."
            ) from None
