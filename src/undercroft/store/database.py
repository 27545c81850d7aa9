"""Opening the database, and transactions. After any trouble it opens anew, so a mended disk just works."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from undercroft.store import schema
from undercroft.store.backups import (
    AUTOMATIC,
    ORPHANED,
    back_up,
    backups_of,
    check,
    has_log,
    last_number_backed_up,
    orphan_backups,
    read_only,
    size_of,
)
from undercroft.store.errors import DamagedStore, StoreError, explained, gone, locked_out
from undercroft.store.schedule import Schedule, damage_mark, warn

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
        self._known_sound: tuple[int, int] | None = None
        self._in_transaction = False
        self._closed = False
        self._schedule = Schedule(self.path)
        with self._guarded():
            self._make_folder()
            self._open()

    def close(self) -> None:
        self._schedule.wait()
        self._closed = True
        with suppress(StoreError), self._guarded():
            if self._connection and self._is_in_place():
                self._check_outside_changes()  # Closing writes the log into the file.
            else:
                self._rescue()
        self._let_go(damaged=self._schedule.found_damage)

    @contextmanager
    def transaction(self, write: bool) -> Iterator[sqlite3.Connection]:
        """All or nothing. A writer takes the lock first, so what it reads is still true when it writes."""
        if self._closed:
            raise StoreError("The store has been closed: open another.")
        if self._in_transaction and self._connection:
            if write:
                raise StoreError("A store makes one change at a time: do this after the `editing` block.")
            with explained(self.path):
                yield self._connection
            return
        with self._guarded(), self._begin(write) as connection:
            changes, self._in_transaction = connection.total_changes, True
            try:
                yield connection
            finally:
                self._in_transaction = False
        if connection.total_changes != changes:
            self._known_sound = self._stamp()  # A commit may write the log into the file.
            self._schedule.after_write()

    def _make_folder(self) -> None:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)  # Private: it holds the keys too.
        if has_log(self.path) and not self.path.exists():  # A new file would wipe the moves in it.
            raise gone(self.path)
        if not self.path.exists() and orphan_backups(self.path):
            warn(
                f"{self.path} has gone, so a new one begins: `undercroft backup restore` adds the old games."
            )

    def _begin(self, write: bool) -> sqlite3.Connection:
        if self._schedule.found_damage:
            self._schedule.found_damage = False
            self._let_go(damaged=True)
        while True:
            if self._connection is None and not self.path.exists():
                raise gone(self.path)
            connection = self._connection or self._open()
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            # A write to a file that has been replaced or deleted would succeed, and be lost.
            if self._is_in_place():
                if write:
                    self._check_outside_changes()
                    schema.format_of(connection, self.path)  # A newer release may have migrated it.
                return connection
            connection.rollback()
            self._rescue()
            self._let_go(damaged=False)

    def _is_in_place(self) -> bool:
        with suppress(FileNotFoundError):
            return self.path.stat().st_ino == self._inode
        return False

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def _check_outside_changes(self) -> None:
        """Through another connection, as ours has the pages in memory as they were."""
        if (stamp := self._stamp()) is None or stamp == self._known_sound:
            return
        if not stamp[1]:
            raise DamagedStore.of(self.path, "it is empty")
        with closing(read_only(self.path)) as fresh:
            schema.format_of(fresh, self.path)
            if size_of(self.path) <= LARGEST_CHECKED:
                check(fresh)
        self._known_sound = stamp

    def _rescue(self) -> None:
        """A file that has been deleted can still be read through the connection that has it open."""
        if self._connection and not self._connection.in_transaction and not self.path.exists():
            with suppress(OSError, sqlite3.Error):
                back_up(self.path, ORPHANED, through=self._connection)

    def _open(self) -> sqlite3.Connection:
        had_games = self.path.exists() and any(each.reason == AUTOMATIC for each in backups_of(self.path))
        if had_games and not self.path.stat().st_size:  # SQLite would take it for new, and delete its log.
            raise DamagedStore.of(self.path, "it is empty")
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise locked_out(self.path)  # SQLite would make read-only logs, which outlast the mending.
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
        self._known_sound = self._stamp()
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            version = schema.format_of(connection, self.path)  # Another process may have been first.
            if version and not schema.is_current(version):
                back_up(self.path, f"format-{version}")
            schema.migrate(connection, version)
            if not version:  # So that an old link or script cannot take a new game for its own.
                schema.set_last_number(connection, last_number_backed_up(self.path))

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
            if damaged and (self._stamp() or (0, 0))[1]:  # To open an empty file is to delete its log.
                # The last connection to close folds the log into the file, unless it is read-only.
                with closing(read_only(self.path)) as last:
                    with suppress(sqlite3.Error, UnicodeError):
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
