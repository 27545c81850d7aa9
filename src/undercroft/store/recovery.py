"""Builds a sound database from all that can be read in the present one and its backups.

Each game comes from wherever it got furthest, so this never loses a move that any copy still holds.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct, structs

from undercroft.store import schema
from undercroft.store.backups import (
    REPLACED,
    backups_of,
    beside,
    checked_backups,
    drafting,
    has_log,
    new_backup_path,
    read_only,
)
from undercroft.store.database import PATIENCE
from undercroft.store.errors import DamagedStore, StoreError, explained
from undercroft.store.salvage import GameRow, Source, agree
from undercroft.store.schedule import damage_mark

Copies = Sequence[tuple[Source, GameRow]]
_Readable = tuple[Source, GameRow, bytes, dict[int, bytes]]  # With its head and its journal.


class Recovered(Struct):
    kept: Path | None = None
    """Where the database that was replaced now is."""
    whole: list[str] = []
    from_backup: dict[str, str] = {}
    """Each with when it was last played, as far as the backup knows."""
    shortened: list[str] = []
    """These play on, but the start of their journal has gone."""
    lost: list[str] = []
    renamed: dict[str, str] = {}
    """Each new id with the old one, which another game has taken."""
    all_listed: bool = False
    """If not, a game begun since the latest backup may have left no trace."""
    keys_kept: bool = False


def recover(database: Path) -> Recovered:
    with explained(database), ExitStack() as stack:
        if not database.exists() and not backups_of(database) and not has_log(database):
            raise StoreError(f"There is neither {database} nor a backup of it: check UNDERCROFT_HOME.")
        for file in (database, *(each.path for each in checked_backups(database))):
            _refuse_what_is_not_ours(file)
        if database.exists():
            stack.enter_context(_writers_held_off(database))
        paths, result = [each.path for each in backups_of(database)], Recovered()
        kept = new_backup_path(database, REPLACED)
        with drafting(database) as draft:
            with _removed_on_failure(kept), ExitStack() as reading:
                _keep_a_copy(database, kept, stack)
                result.kept = kept if kept.exists() else None
                present = _read_what_is_left(database, kept, reading) if result.kept else None
                others = [reading.enter_context(closing(Source(path))) for path in paths]
                _build(draft, present, others, result)
            if os.name == "nt":  # It replaces no open file, so no other program can be writing either.
                stack.close()
            # The file goes first: without its log it would pass for sound, and lack the last moves.
            for old in (database, beside(database, "-wal"), beside(database, "-shm"), damage_mark(database)):
                old.unlink(missing_ok=True)
        return result


def _refuse_what_is_not_ours(file: Path) -> None:
    with suppress(FileNotFoundError, sqlite3.Error, UnicodeError, DamagedStore):
        if file.stat().st_size:
            with closing(read_only(file)) as connection:
                schema.format_of(connection, file)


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
        with suppress(sqlite3.Error, UnicodeError):
            last.execute("PRAGMA schema_version")
        try:
            lock.execute("BEGIN IMMEDIATE")
        except (sqlite3.Error, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise
        yield


@contextmanager
def _removed_on_failure(kept: Path) -> Iterator[None]:
    """The original is still in place, and each try on a full disk would leave less room for the next."""
    try:
        yield
    except BaseException:
        _remove(kept)
        raise


def _remove(file: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        with suppress(OSError):
            beside(file, ending).unlink()


def _keep_a_copy(database: Path, kept: Path, stack: ExitStack) -> None:
    for ending in ("-wal", ""):
        if beside(database, ending).exists():
            # It stays open: closing any handle on a file would drop this process's locks on it.
            original = stack.enter_context(beside(database, ending).open("rb"))
            with drafting(beside(kept, ending)) as draft, draft.open("wb") as copy:
                shutil.copyfileobj(original, copy)
                copy.flush()
                os.fsync(copy.fileno())


def _read_what_is_left(database: Path, kept: Path, stack: ExitStack) -> Source | None:
    """The first page only says where each table starts, so a backup's can stand in for one that is lost."""
    source = None
    if kept.stat().st_size:  # To open an empty file is to delete its log.
        source = stack.enter_context(closing(Source(kept)))
        if source.rows("SELECT * FROM games, heads, journal LIMIT 0") is not None:
            return source
    for latest in checked_backups(database)[:1]:
        patched = kept.with_name(f".{kept.name}.patched.part")
        stack.callback(_remove, patched)
        for ending in ("", "-wal"):
            if beside(kept, ending).exists():
                shutil.copyfile(beside(kept, ending), beside(patched, ending))
        with latest.path.open("rb") as backup, patched.open("r+b") as copy:
            header = bytearray(backup.read(100))
            header[28:32] = bytes(4)  # The count of pages, which SQLite then takes from the file's size.
            copy.write(header + backup.read(max(0, int.from_bytes(header[16:18]) - len(header))))
        return stack.enter_context(closing(Source(patched)))
    return source


def _build(draft: Path, present: Source | None, backups: Sequence[Source], result: Recovered) -> None:
    if present:
        present.relist(backups)
        result.all_listed = present.list_is_whole
    sources = [present, *backups] if present else backups
    last_number = max((source.last_number() for source in sources), default=0)
    numbers: set[int] = set()
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft, isolation_level=None)) as target, target:
        target.execute("BEGIN")
        schema.migrate(target, 0)
        for found in _copies_of_each_game(sources):
            first = found[0][1]
            if (number := first.number) in numbers:
                number = last_number = last_number + 1
                result.renamed[f"{first.game}-{number}"] = f"{first.game}-{first.number}"
            numbers.add(number)
            _restore_game(target, number, found, present, result)
        schema.set_last_number(target, last_number)
        # A backup's keys may have been revoked since.
        keys = present.rows("SELECT key, game, seat FROM keys") if present else None
        if present and keys is not None:
            # A key to no game is the host's, so a seat's must go when its game does.
            known = {row.number for row in present.games.values()}
            known &= {number for (number,) in target.execute("SELECT number FROM games")}
            keys = [(key, game, seat) for key, game, seat in keys if game in known or game is seat is None]
            target.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", keys)
            result.keys_kept = True


def _copies_of_each_game(sources: Sequence[Source]) -> Iterable[Copies]:
    copies: dict[tuple[str, str, int], list[tuple[Source, GameRow]]] = {}
    begun_together: dict[str, list[tuple[str, str, int]]] = {}
    for source in sources:
        for identity, row in source.games.items():
            if identity not in copies:
                # An earlier restore may have given it another number, or mended its name.
                alike = begun_together.setdefault(row.created, [])
                unmatched = (each for each in alike if each not in source.games)
                identity = next((each for each in unmatched if copies[each][-1][0] is not source), identity)
                if identity not in copies:
                    alike.append(identity)
            copies.setdefault(identity, []).append((source, row))
    return copies.values()


def _furthest(copies: Copies) -> _Readable | None:
    """The latest that can be read, unless an earlier one has the same story and more."""
    best: _Readable | None = None
    for source, row in copies:
        if best and row.revision <= best[1].revision:
            continue
        head, journal = source.head(row), _journal(source, row, copies)
        if head and journal and (best is None or agree(best[3], journal)):
            best = source, row, head, journal
    return best


def _restore_game(
    target: sqlite3.Connection, number: int, copies: Copies, present: Source | None, result: Recovered
) -> None:
    game_id = f"{copies[0][1].game}-{number}"
    if (furthest := _furthest(copies)) is None:
        result.lost.append(game_id)
        return
    source, row, head, journal = furthest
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
