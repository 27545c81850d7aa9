"""What can go wrong with the file, each as one line that says what to do."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from undercroft.engine.errors import UndercroftError
from undercroft.store.backups import NoRoomForBackup, beside, offer_of_backup

_AS_GOOD_AS_FULL = 2**20


class StoreError(UndercroftError):
    """The saved games cannot be read or written. Nothing was changed."""


class DamagedStore(StoreError):
    @classmethod
    def of(cls, path: Path, cause: object) -> "DamagedStore":
        return cls(f"{path} is damaged ({cause}), and is kept as it is. {offer_of_backup(path)}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except NoRoomForBackup as needed:
        raise StoreError(
            f"A backup of {path} needs {needed} free, so nothing was changed: free some space, and try again."
        ) from None
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        raise (_full(path) if full else _unusable(path, error.strerror or error)) from None
    except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
        raise  # The caller's mistake, and nothing wrong with the file.
    except sqlite3.DatabaseError as error:
        raise _from_sqlite(path, error) from None
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
        raise DamagedStore.of(path, "its list of tables cannot be read") from None


def _from_sqlite(path: Path, error: sqlite3.DatabaseError) -> StoreError:
    match (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return StoreError(f"{path} is busy in another program: try again.")
        case sqlite3.SQLITE_FULL:
            return _full(path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return locked_out(path)
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN:
            if _has_no_room(path.parent):
                return _full(path)
            return locked_out(path) if _read_only_part(path) else _unusable(path, error)
    return DamagedStore.of(path, error)


def gone(path: Path) -> StoreError:
    return StoreError(f"{path} has gone: put it back, or run `undercroft backup restore`, and try again.")


def locked_out(path: Path) -> StoreError:
    return StoreError(
        f"Cannot use {path} ({_read_only_part(path) or 'it or its folder'} is read-only), so nothing was "
        "changed: make that writable and try again, or set UNDERCROFT_HOME elsewhere."
    )


def _read_only_part(path: Path) -> str | None:
    parts = {"its folder": path.parent, "the file": path}
    parts |= {log.name: log for log in (beside(path, "-wal"), beside(path, "-shm"))}
    there = (name for name, part in parts.items() if os.access(part, os.F_OK))
    return next((name for name in there if not os.access(parts[name], os.W_OK)), None)


def _has_no_room(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _AS_GOOD_AS_FULL
    return False


def _full(path: Path) -> StoreError:
    return StoreError(
        f"The disk is full, so nothing was changed in {path}: free some space, and try again. "
        "Every earlier move is safe."
    )


def _unusable(path: Path, cause: object) -> StoreError:
    return StoreError(
        f"Cannot use {path} ({cause}), so nothing was changed: check the folder's permissions and free "
        "space and try again, or set UNDERCROFT_HOME elsewhere."
    )
