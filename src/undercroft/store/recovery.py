"""Builds a sound database from all that can be read in the present one and its backups.

Each game comes from wherever it got furthest, so this never loses a move that any copy still holds.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct, structs

from undercroft.store import schema
from undercroft.store.backups import backups_of, beside, drafting, new_backup_path, read_only
from undercroft.store.database import PATIENCE
from undercroft.store.errors import StoreError, explained
from undercroft.store.salvage import GameRow, Source
from undercroft.store.schedule import damage_mark

Copies = Sequence[tuple[Source, GameRow]]


class Recovered(Struct):
    kept: Path | None = None
    """Where the database that was replaced now is."""
    whole: list[str] = []
    from_backup: dict[str, str] = {}
    """Each with when it was last played, as far as the backup knows."""
    shortened: list[str] = []
    """These play on, but the start of their journal has gone."""
    lost: list[str] = []
    keys_kept: bool = False


def recover(database: Path) -> Recovered:
    with explained(database), ExitStack() as stack:
        if not database.exists() and not backups_of(database):
            raise StoreError(f"There is neither {database} nor a backup of it: check UNDERCROFT_HOME.")
        result = Recovered()
        if database.exists():
            _refuse_what_is_not_ours(database)
            stack.enter_context(_writers_held_off(database))
            result.kept = _keep_a_copy(database, stack)
        paths = [each.path for each in backups_of(database) if each.path != result.kept]
        with drafting(database) as draft:
            with ExitStack() as reading:
                present = reading.enter_context(closing(Source(result.kept))) if result.kept else None
                others = [reading.enter_context(closing(Source(path))) for path in paths]
                _build(draft, present, others, result)
            if os.name == "nt":  # It replaces no open file, so no other program can be writing either.
                stack.close()
            # The file goes first: without its log it would pass for sound, and lack the last moves.
            for old in (database, beside(database, "-wal"), beside(database, "-shm"), damage_mark(database)):
                old.unlink(missing_ok=True)
        return result


def _refuse_what_is_not_ours(database: Path) -> None:
    if database.stat().st_size:
        with suppress(sqlite3.Error, UnicodeError), closing(read_only(database)) as connection:
            schema.format_of(connection, database)


@contextmanager
def _writers_held_off(database: Path) -> Iterator[None]:
    """If the file is too damaged to lock, nobody else can write to it either."""
    if not database.stat().st_size:
        yield
        return
    with (
        closing(read_only(database)) as last,  # So that closing the other changes nothing in the file.
        closing(sqlite3.connect(database, timeout=PATIENCE, isolation_level=None)) as lock,
    ):
        with suppress(sqlite3.Error):
            last.execute("PRAGMA schema_version")
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise
        yield


def _keep_a_copy(database: Path, stack: ExitStack) -> Path:
    kept = new_backup_path(database, "replaced")
    for ending in ("-wal", ""):
        if beside(database, ending).exists():
            # It stays open: closing any handle on a file would drop this process's locks on it.
            original = stack.enter_context(beside(database, ending).open("rb"))
            with drafting(beside(kept, ending)) as draft, draft.open("wb") as copy:
                shutil.copyfileobj(original, copy)
                copy.flush()
                os.fsync(copy.fileno())
    return kept


def _build(draft: Path, present: Source | None, backups: Sequence[Source], result: Recovered) -> None:
    sources = [present, *backups] if present else backups
    copies: dict[tuple[str, str, int], list[tuple[Source, GameRow]]] = {}
    for source in sources:
        for row in source.games.values():
            copies.setdefault(row.identity, []).append((source, row))
    last_number = max((source.last_number() for source in sources), default=0)
    numbers: set[int] = set()
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft, isolation_level=None)) as target, target:
        target.execute("BEGIN")
        schema.migrate(target, 0)
        for found in copies.values():
            number = found[0][1].number
            if number in numbers:
                number = last_number = last_number + 1
            numbers.add(number)
            _restore_game(target, number, found, present, result)
        target.execute("DELETE FROM sqlite_sequence")
        target.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (last_number,))
        # A backup's keys may have been revoked since.
        keys = present.rows("SELECT key, game, seat FROM keys") if present else None
        if present and keys is not None:
            known = {None, *(row.number for row in present.games.values())}
            keys = [(key, game, seat) for key, game, seat in keys if game in known and (game or not seat)]
            target.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", keys)
            result.keys_kept = True


def _restore_game(
    target: sqlite3.Connection, number: int, copies: Copies, present: Source | None, result: Recovered
) -> None:
    game_id = f"{copies[0][1].game}-{number}"
    for source, row in sorted(copies, key=lambda copy: -copy[1].revision):
        if (head := source.head(row)) and (journal := _journal(source, row, copies)):
            break
    else:
        result.lost.append(game_id)
        return
    listed = structs.replace(row, number=number, deleted=copies[0][1].deleted)
    columns = ", ".join(GameRow.__struct_fields__)
    target.execute(f"INSERT INTO games ({columns}) VALUES (?,?,?,?,?,?,?,?,?)", structs.astuple(listed))
    target.execute("INSERT INTO heads VALUES (?, ?)", (number, head))
    for table, rows in (("journal", journal), ("snapshots", source.snapshots(row))):
        target.executemany(
            f"INSERT INTO {table} VALUES (?, ?, ?)", [(number, *each) for each in rows.items()]
        )
    if any(each is present and other.revision == row.revision for each, other in copies):
        result.whole.append(game_id)
    else:
        result.from_backup[game_id] = row.updated
    if 1 not in journal:
        result.shortened.append(game_id)


def _journal(source: Source, row: GameRow, copies: Copies) -> dict[int, bytes]:
    """Its unbroken end. A journal only grows, so an earlier copy can fill a hole in it."""
    entries = source.journal(row)
    for other, earlier in copies:
        if len(entries) < row.revision and earlier.updated <= row.updated and other is not source:
            entries = other.journal(earlier) | entries
    first = row.revision + 1
    while first - 1 in entries:
        first -= 1
    return {number: entries[number] for number in range(first, row.revision + 1)}
