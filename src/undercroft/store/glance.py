"""A look at the saved games that changes nothing in their folder and waits for nobody: for completion."""

import sqlite3
from pathlib import Path

from undercroft.store.backups import beside
from undercroft.store.database import Database
from undercroft.store.games import Store


class _Untouched(Database):
    def _make_folder(self) -> None:
        pass

    def _open(self) -> sqlite3.Connection:
        # Even a reader makes a log beside the file, unless it is told that nothing is writing.
        how = "readonly_shm=1" if beside(self.path, "-wal").exists() else "immutable=1"
        address = f"{self.path.as_uri()}?mode=ro&{how}"
        self._connection = sqlite3.connect(address, uri=True, timeout=0.1, isolation_level=None)
        self._inode = self.path.stat().st_ino
        return self._connection

    def _note_damage(self) -> None:
        pass

    def _check_outside_changes(self) -> None:
        pass

    def _rescue(self) -> None:
        pass

    def _let_go(self, damaged: bool) -> None:
        super()._let_go(damaged=False)


class Glance(Store):
    """Only `list` and `load` work. With no database, it raises StoreError."""

    def _connect(self, folder: Path) -> Database:
        return _Untouched(folder)
