"""Opening the database, and transactions. After any trouble it opens anew, so a mended disk just works."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from undercroft.store import schema
from undercroft.store.backups import AUTOMATIC, back_up, backups_of, check, orphan_backups, read_only, size_of
from undercroft.store.errors import DamagedStore, StoreError, explained
from undercroft.store.schedule import Schedule, damage_mark, warn

__all__ = ["FILE_NAME", "Database", "StoreError", "data_folder"]

FILE_NAME = "undercroft.db"
PATIENCE = 10.0  # Seconds to wait for another process's move.
LARGEST_CHECKED = 16 * 2**20  # At each opening. A larger one is checked when it is backed up.


def data_folder() -> Path:
    if home := os.environ.get("UNDERCROFT_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("undercroft", appauthor=False)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.openings = 0
        """What was read before this last rose may have come from another file."""
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._closed = False
        self._schedule = Schedule(self.path)
        with self._guarded():
            self._make_folder()
            self._open()

    def close(self) -> None:
        self._schedule.wait()
        self._closed = True
        self._let_go(damaged=self._schedule.found_damage)

    @contextmanager
    def transaction(self, write: bool) -> Iterator[sqlite3.Connection]:
        """All or nothing. A writer takes the lock first, so what it reads is still true when it writes."""
        if self._closed:
            raise StoreError("The store has been closed: open another.")
        with self._guarded(), self._begin(write) as connection:
            changes = connection.total_changes
            yield connection
        if connection.total_changes != changes:
            self._schedule.after_write()

    def _make_folder(self) -> None:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)  # Private: it holds the keys too.
        if not self.path.exists() and orphan_backups(self.path):
            warn(f"{self.path} had gone, so it is new: `undercroft backup restore` brings its games back.")

    def _begin(self, write: bool) -> sqlite3.Connection:
        if self._schedule.found_damage:
            self._schedule.found_damage = False
            self._let_go(damaged=True)
        while True:
            if self._connection is None and not self.path.exists():
                raise StoreError(
                    f"{self.path} has gone: put it back, or run `undercroft backup restore`, and try again."
                )
            connection = self._connection or self._open()
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            # A write to a file that has been replaced or deleted would succeed, and be lost.
            with suppress(FileNotFoundError):
                if self.path.stat().st_ino == self._inode:
                    if write:
                        schema.format_of(connection, self.path)  # A newer release may have migrated it.
                    return connection
            self._let_go(damaged=False)

    def _open(self) -> sqlite3.Connection:
        had_games = self.path.exists() and any(each.reason == AUTOMATIC for each in backups_of(self.path))
        if had_games and not self.path.stat().st_size:  # SQLite would take it for new, and delete its log.
            raise DamagedStore.of(self.path, "it is empty")
        connection = self._connection = sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)
        self._inode = self.path.stat().st_ino
        self.openings += 1
        version = schema.format_of(connection, self.path)
        if (marked := damage_mark(self.path).exists()) or size_of(self.path) <= LARGEST_CHECKED:
            check(connection)
        if marked:
            damage_mark(self.path).unlink(missing_ok=True)
        connection.execute("PRAGMA synchronous = FULL")
        _use_write_ahead_log(connection)
        if not schema.is_current(version):
            self._migrate(connection)
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            version = schema.format_of(connection, self.path)  # Another process may have been first.
            if version and not schema.is_current(version):
                back_up(self.path, f"format-{version}")
            schema.migrate(connection, version)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with explained(self.path):
                yield
        except StoreError as error:
            if isinstance(error, DamagedStore):
                self._note_damage()
            self._let_go(damaged=isinstance(error, DamagedStore))
            raise

    def _note_damage(self) -> None:
        with suppress(OSError):
            if size_of(self.path) > LARGEST_CHECKED:
                damage_mark(self.path).touch()

    def _let_go(self, damaged: bool) -> None:
        connection, self._connection = self._connection, None
        if connection is None:
            return
        with closing(connection), suppress(sqlite3.Error):
            if damaged:
                # The last connection to close folds the log into the file, unless it is read-only.
                with closing(read_only(self.path)) as last:
                    with suppress(sqlite3.Error):
                        last.execute("PRAGMA schema_version")
                    connection.close()


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for its turn here, so two first commands at once would trip over each other.
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
