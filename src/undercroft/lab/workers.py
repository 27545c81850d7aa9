"""Executors for work that would hold up a server or a terminal."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(ProcessPoolExecutor):
    """Spawned, as a fork would copy a server's locks. They leave Ctrl-C to their parent, and die with it."""

    def __init__(self, count: int, niceness: int = 0) -> None:
        most = 61 if os.name == "nt" else count  # Windows cannot wait on more.
        super().__init__(min(count, most), multiprocessing.get_context("spawn"), _settle_in, (niceness,))

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(work, *arguments, **named)
        # A new worker inherits the mask, so that Ctrl-C cannot catch it while it starts.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(work, *arguments, **named)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """With `cancel_futures`, it does not wait for what is running either."""
        for process in list((self._processes or {}).values()) if cancel_futures else ():
            process.terminate()
        super().shutdown(wait)


class Inline(Executor):
    """Does each piece of work at once, in this process."""

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(work(*arguments, **named))
        except Exception as error:
            future.set_exception(error)
        return future


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
