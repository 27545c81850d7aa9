"""Checked copies of the database, in `backups/` beside it."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

AUTOMATIC, ORPHANED, REPLACED = "automatic", "orphaned", "replaced"
LATEST_KEPT, DAYS_KEPT, MONTHS_KEPT = 3, 7, 3
MOST_BYTES = 2 * 2**30  # Of automatic backups. The latest two are kept whatever their size.
_STAMP = "%Y-%m-%d-%H%M%S.%f"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}\.\d{6})-([a-z0-9-]+)\.db")
_ROOM_TO_PLAY = 16 * 2**20
_ABANDONED_SECONDS = 3600


class NoRoomForBackup(OSError):
    """Its words are the free space that one needs."""


class Backup(Struct, frozen=True):
    """`reason` is "automatic", "manual", "format-N" before a migration, "replaced" or "orphaned"."""

    path: Path
    made: datetime
    reason: str
    size: int


def folder_of_backups(database: Path) -> Path:
    return database.parent / "backups"


def backups_of(database: Path) -> list[Backup]:
    """Latest first."""
    found = []
    with suppress(OSError):
        for path in sorted(folder_of_backups(database).iterdir(), reverse=True):
            if name := _NAME.fullmatch(path.name):
                with suppress(OSError, ValueError):  # Another process may be thinning them out.
                    made = datetime.fromisoformat(f"{name[1][:10]}T{name[1][11:]}Z")
                    found.append(Backup(path, made, name[2], path.stat().st_size))
    return found


def checked_backups(database: Path) -> list[Backup]:
    """Latest first, without the files that a restore replaced, which may be damaged."""
    return [each for each in backups_of(database) if each.reason != REPLACED]


def last_number_backed_up(database: Path) -> int:
    for latest in checked_backups(database)[:1]:
        with suppress(sqlite3.Error), closing(read_only(latest.path)) as connection:
            return int(connection.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])
    return 0


def offer_of_backup(database: Path) -> str:
    for latest in checked_backups(database)[:1]:
        return (
            f"The latest backup is from {latest.made.astimezone():%Y-%m-%d %H:%M}: "
            "`undercroft backup restore` brings it back, with every later move that can still be read."
        )
    return "There is no backup: `undercroft backup restore` sets it aside, and saves what can still be read."


def new_backup_path(database: Path, reason: str) -> Path:
    folder_of_backups(database).mkdir(0o700, exist_ok=True)
    return folder_of_backups(database) / f"{datetime.now(UTC):{_STAMP}}-{reason}.db"


def back_up(database: Path, reason: str, through: sqlite3.Connection | None = None) -> Path:
    """Others may go on writing meanwhile. A copy that fails its check is not kept."""
    if shutil.disk_usage(database.parent).free < (needed := 2 * size_of(database) + _ROOM_TO_PLAY):
        raise NoRoomForBackup(f"{needed // 10**6 + 1} MB")
    target = new_backup_path(database, reason)
    with (
        drafting(target) as draft,
        nullcontext(through) if through else closing(read_only(database)) as source,
        closing(sqlite3.connect(draft)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, which is whole by itself.
        check(copy)
    return target


def check(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails SQLite's check")


def read_only(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)


def size_of(database: Path) -> int:
    """With its write-ahead log."""
    size = 0
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            size += beside(database, ending).stat().st_size
    return size


def has_log(database: Path) -> bool:
    """The latest moves are in the log alone while a program has the database open, and after it is killed."""
    with suppress(FileNotFoundError):
        return beside(database, "-wal").stat().st_size > 0
    return False


def beside(database: Path, ending: str) -> Path:
    return database.with_name(database.name + ending)


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A path to write to, which takes the target's name only if the block ends well."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        yield draft
        draft.replace(target)
        _flush_folder(target.parent)
    finally:
        for ending in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                beside(draft, ending).unlink()


def thin_out(database: Path) -> None:
    """Removes old automatic backups, and the drafts of processes that were killed."""
    automatic = [each for each in backups_of(database) if each.reason == AUTOMATIC]
    kept = worth_keeping(automatic)
    for each in automatic:
        if each not in kept:
            each.path.unlink(missing_ok=True)
    for draft in folder_of_backups(database).glob(".*.part*"):
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                draft.unlink()


def worth_keeping(latest_first: Sequence[Backup]) -> list[Backup]:
    """The latest few, and the last of each of the latest days and months that have any."""
    wanted = set(latest_first[:LATEST_KEPT])
    for period, most in (("%Y-%m-%d", DAYS_KEPT), ("%Y-%m", MONTHS_KEPT)):
        last_of = {f"{each.made:{period}}": each for each in reversed(latest_first)}
        wanted.update(list(last_of.values())[-most:])
    kept = [each for each in latest_first if each in wanted]
    while len(kept) > 2 and sum(each.size for each in kept) > MOST_BYTES:
        kept.pop()
    return kept


def orphan_backups(database: Path) -> bool:
    """Keeps for good those of a database that has gone, which a new one's would push out. False if none."""
    backups = backups_of(database)
    for path in (each.path for each in backups if each.reason == AUTOMATIC):
        with suppress(FileNotFoundError):
            path.rename(path.with_name(path.name.replace(AUTOMATIC, ORPHANED)))
    return bool(backups)


def _flush_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows cannot open a folder, and needs no such thing."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
