"""The one thread that touches the database, and the signal that something in it has changed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

from undercroft.store import Store, StoreError

T = TypeVar("T")

POLL_SECONDS = 0.25


class Keeper:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._thread = ThreadPoolExecutor(1, "store")
        self.changed = asyncio.Event()  # Set, and replaced, at each change.

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        self._store = await asyncio.wrap_future(self._thread.submit(Store, self.folder))
        watcher = asyncio.create_task(self._watch_other_processes())
        try:
            yield
        finally:
            watcher.cancel()
            await self.read(Store.close)
            self._thread.shutdown()

    async def read(self, work: Callable[[Store], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, self._store))

    async def write(self, work: Callable[[Store], T]) -> T:
        try:
            return await self.read(work)
        finally:
            self._announce()

    def _announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def _watch_other_processes(self) -> None:
        seen = None
        while True:
            with suppress(StoreError):  # A request will report it; the next poll may find it mended.
                if (now := await self.read(Store.outside_changes)) != seen:
                    seen = now
                    self._announce()
            await asyncio.sleep(POLL_SECONDS)
