"""A Dask cluster as the crew."""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from undercroft.engine.errors import BadSetup, UndercroftError, quoted
from undercroft.lab.simulator.running import Crew, WorkersLost

CONNECT_SECONDS = 5.0
PATIENCE_SECONDS = 30.0
"""How long a run waits with no worker at all."""


@contextmanager
def cluster_crew(address: str) -> Iterator[Crew]:
    try:
        from distributed import Client
    except ImportError:
        raise UndercroftError(
            'A cluster needs the dask extra: run `pip install ".[dask]"` in the project\'s folder.'
        ) from None
    if not (port := re.search(r":([0-9]{1,5})/?$", address)) or not 0 < int(port[1]) < 2**16:
        raise BadSetup(f"A scheduler's address is like tcp://127.0.0.1:8786, not {quoted(address)}.")
    with _quiet():
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError, OverflowError) as error:
            cause = str(error.__cause__ or error).rpartition(": ")[2][:100] or "no answer"
            raise UndercroftError(
                f"No Dask scheduler answers at {quoted(address)} ({cause}): "
                "check the address, and that it is "
                "running."
            ) from None
        try:
            yield _Cluster(client)
        finally:
            client.close(timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]


class _Cluster(Crew):
    """Dask itself gives a lost worker's batches to another."""

    def __init__(self, client: Any) -> None:
        from distributed import KilledWorker

        self._client, self.failures = client, (*Crew.failures, KilledWorker, OSError)
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise UndercroftError("The scheduler has no workers: start some with `dask worker`.") from None
        _refuse_other_versions(client)
        super().__init__(client.get_executor(pure=False), self._threads())
        self._last_manned = time.monotonic()

    def check(self) -> None:
        if threads := self._threads():
            self.size, self._last_manned = threads, time.monotonic()
        elif time.monotonic() - self._last_manned > PATIENCE_SECONDS:
            raise WorkersLost("The cluster has no workers left.")

    def _threads(self) -> int:
        try:
            if self._client.status == "running":
                return sum(self._client.nthreads().values())
        except OSError:
            pass
        raise WorkersLost("The scheduler no longer answers.")


def _refuse_other_versions(client: Any) -> None:
    """Other rules would give other results."""

    def installed() -> str:  # Nested, so that it is sent whole, and runs where undercroft is missing.
        from importlib import metadata

        try:
            return metadata.version("undercroft")
        except metadata.PackageNotFoundError:
            return "none"

    ours = version("undercroft")
    for worker, theirs in client.run(installed, on_error="ignore").items():
        if theirs != ours:
            raise UndercroftError(
                f"The worker {worker} needs undercroft {ours}, and has {theirs}: install it there."
            )


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs tracebacks for what we report in a line."""
    loggers = [
        logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado.application")
    ]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
