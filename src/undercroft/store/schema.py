"""The database's tables, its format version, and the way up from an older one."""

import sqlite3
from pathlib import Path

from undercroft.store.errors import DamagedStore, StoreError

APPLICATION_ID = int.from_bytes(b"UCRF")
_HIGHEST_CREDIBLE_FORMAT = 999

_FORMAT_1 = (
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
)

MIGRATIONS: list[tuple[str, ...]] = [_FORMAT_1]
"""The statements that make each format from the one before. A released one is never edited."""


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a new file. One that is not ours to read is refused."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and application != APPLICATION_ID and not _has_our_tables(connection):
        raise StoreError(f"{path} is another program's: move it, or set UNDERCROFT_HOME elsewhere.")
    if tables and (application != APPLICATION_ID or version > _HIGHEST_CREDIBLE_FORMAT):
        raise DamagedStore.of(path, "its header is wrong")
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} is from a newer release (format {version}): upgrade Undercroft.")
    return max(1, int(version)) if tables else 0


def _has_our_tables(connection: sqlite3.Connection) -> bool:
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    return names >= {"games", "heads", "journal", "snapshots"}


def set_last_number(connection: sqlite3.Connection, number: int) -> None:
    connection.execute("DELETE FROM sqlite_sequence")
    connection.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (number,))


def is_current(version: int) -> bool:
    return version == len(MIGRATIONS)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Within the caller's transaction, so that a failure leaves the old format whole."""
    for statements in MIGRATIONS[version:]:
        for statement in statements:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
