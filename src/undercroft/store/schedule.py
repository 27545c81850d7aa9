"""When the automatic backups are made: after a write, on a thread, so that no move waits for one."""

import threading
import time
from contextlib import suppress
from pathlib import Path

from undercroft.store.backups import (
    AUTOMATIC,
    back_up,
    backups_of,
    beside,
    folder_of_backups,
    size_of,
    thin_out,
)
from undercroft.store.errors import DamagedStore, StoreError, explained

SHORTEST_GAP, LONGEST_GAP = 600, 86400  # Seconds.
_BYTES_A_SECOND = 20_000  # A large database waits longer: 72 MB an hour.


def damage_mark(database: Path) -> Path:
    """A file that makes every process check the database before it goes on, however large it is."""
    return beside(database, "-check")


class Schedule:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._next_look = 0.0
        self._thread: threading.Thread | None = None
        self.found_damage = False

    def after_write(self) -> None:
        if time.time() < self._next_look or (self._thread and self._thread.is_alive()):
            return
        now, gap = time.time(), self._gap()
        times = (each.made.timestamp() for each in backups_of(self._database) if each.reason == AUTOMATIC)
        latest = next((each for each in times if each <= now), 0.0)  # The clock may have been put back.
        self._next_look = latest + gap
        if now >= self._next_look:
            self._next_look = now + gap
            self._thread = threading.Thread(target=self._back_up, name="backup")
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _gap(self) -> float:
        with suppress(OSError):
            return min(LONGEST_GAP, max(SHORTEST_GAP, size_of(self._database) / _BYTES_A_SECOND))
        return SHORTEST_GAP

    def _back_up(self) -> None:
        try:
            with explained(self._database):
                back_up(self._database, AUTOMATIC)
                thin_out(self._database)
        except DamagedStore as error:
            self.found_damage = True
            with suppress(OSError):
                damage_mark(self._database).touch()
            warn(str(error))
        except StoreError:
            folder = folder_of_backups(self._database)
            warn(f"The game is saved, but no backup could be made: is {folder} full, or read-only?")


def warn(message: str) -> None:
    import logging

    logging.getLogger("undercroft").warning(message)
