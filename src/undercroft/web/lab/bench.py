"""Keeps the lab's work in processes, since one busy thread would slow every move."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from functools import partial
from secrets import token_hex
from typing import Any, TypeVar

from starlette.requests import Request

from undercroft.lab.advisor.review import Review
from undercroft.lab.simulator.job import Job
from undercroft.lab.simulator.results import Results
from undercroft.lab.simulator.running import Run, local_crew
from undercroft.lab.workers import Workers, core_count
from undercroft.web.refusals import Refusal

T = TypeVar("T")

MOST_WAITING = 8
KEPT = 12
"""Of simulations, and of reviews. They last until the server stops."""
NICENESS = 10


class Desk:
    """Workers that start when first needed, and again if one is lost."""

    def __init__(self, count: int, niceness: int = 0) -> None:
        self._start = partial(Workers, count, niceness)
        self._workers: Workers | None = None
        self._waiting = 0

    async def ask(self, work: Callable[..., T], *arguments: Any) -> T:
        if self._waiting >= MOST_WAITING:
            raise Refusal(429, "Too much work is waiting already: try again in a moment.")
        workers = self._workers = self._workers or self._start()
        self._waiting += 1
        try:
            answer = asyncio.wrap_future(workers.submit(work, *arguments))
            answer.add_done_callback(asyncio.Future.exception)  # Nobody may be left to hear of a failure.
            # Shielded, since a pool that is shut down trips over work that was cancelled.
            return await asyncio.shield(answer)
        except BrokenExecutor:
            self._workers = None if self._workers is workers else self._workers
            raise Refusal(503, "The work was interrupted: ask again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._workers:
            self._workers.shutdown(cancel_futures=True)


class Simulation:
    def __init__(self, job: Job, query: str | None, notes: Sequence[str], thread: ThreadPoolExecutor) -> None:
        """`query` fills in the form as it was sent, if a form started it."""
        self.run, self.query, self.notes = Run(job), query, notes
        self.results: Future[Results] = thread.submit(self._play)

    def _play(self) -> Results:
        with local_crew(None, self.run.job.total, NICENESS) as crew:
            return self.run.finish(crew)


class Bench:
    def __init__(self) -> None:
        self.hints, self.long_looks = Desk(min(2, core_count())), Desk(1, NICENESS)
        self.warmed: set[str] = set()
        self.reviews: dict[tuple[str, int, str], asyncio.Task[Review]] = {}
        self.simulations: dict[str, Simulation] = {}
        self._one_at_a_time = ThreadPoolExecutor(1, "simulation")

    def simulate(self, job: Job, query: str | None = None, notes: Sequence[str] = ()) -> str:
        finished = [key for key, each in self.simulations.items() if each.results.done()]
        if len(self.simulations) - len(finished) >= MOST_WAITING:
            raise Refusal(429, f"{MOST_WAITING} simulations are waiting already: stop one, or let it finish.")
        for key in finished[: 1 - KEPT]:
            del self.simulations[key]
        key = token_hex(4)
        self.simulations[key] = Simulation(job, query, notes, self._one_at_a_time)
        return key

    def close(self) -> None:
        for each in self.simulations.values():
            each.run.stop.set()
        for task in self.reviews.values():
            task.cancel()
        self._one_at_a_time.shutdown(cancel_futures=True)
        self.hints.close()
        self.long_looks.close()


def bench_of(request: Request) -> Bench:
    bench: Bench = request.app.state.bench
    return bench
