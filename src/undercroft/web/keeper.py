"""The server's way to the database, and the signal that a game in it has changed."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from undercroft.store import StoreError
from undercroft.store.hosted import HostedStore, InPlay

T = TypeVar("T")

POLL_SECONDS = 0.25


class Keeper:
    """One thread does every write and every long read. Brief reads need no lock, and skip its queue."""

    at_hand: HostedStore
    """For brief reads, on the event loop."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._thread = ThreadPoolExecutor(1, "store")
        self._listeners: dict[str, set[asyncio.Event]] = {}

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        in_play = InPlay()
        self._store = await asyncio.wrap_future(self._thread.submit(HostedStore, self.folder, in_play))
        watcher = asyncio.create_task(self._watch_other_processes())
        try:
            with closing(HostedStore(self.folder, in_play)) as self.at_hand:
                yield
        finally:
            watcher.cancel()
            await self.read(HostedStore.close)
            self._thread.shutdown()

    async def read(self, work: Callable[[HostedStore], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, self._store))

    async def write(self, work: Callable[[HostedStore], T], game_id: str | None = None) -> T:
        """`game_id` is the one game that it may change, if there is only one."""
        try:
            return await self.read(work)
        finally:
            self._announce([game_id.strip().lower()] if game_id else self._listeners)

    @contextmanager
    def listening(self, game_ids: Collection[str]) -> Iterator[asyncio.Event]:
        """An event that is set whenever one of those games, or a key to it, may have changed."""
        changed, names = asyncio.Event(), {game_id.strip().lower() for game_id in game_ids}
        for name in names:
            self._listeners.setdefault(name, set()).add(changed)
        try:
            yield changed
        finally:
            for name in names:
                self._listeners[name].discard(changed)
                if not self._listeners[name]:
                    del self._listeners[name]

    def _announce(self, game_ids: Collection[str]) -> None:
        for game_id in game_ids:
            for changed in self._listeners.get(game_id, ()):
                changed.set()

    async def _watch_other_processes(self) -> None:
        seen = None
        while True:
            with suppress(StoreError):  # A request will report it; the next poll may find it mended.
                if (now := await self.read(HostedStore.outside_changes)) != seen:
                    seen = now
                    self._announce(self._listeners)
            await asyncio.sleep(POLL_SECONDS)
