"""Hands a job out in batches, and adds up what comes back."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager, suppress
from threading import Event

from msgspec import structs

from undercroft.engine.errors import BadSetup, UndercroftError, quoted
from undercroft.lab.simulator.job import Job, Skipped
from undercroft.lab.simulator.playing import Unreachable, play_games
from undercroft.lab.simulator.results import Results, summed_up
from undercroft.lab.simulator.tally import Tally
from undercroft.lab.workers import Inline, Workers, core_count

MOST_JOBS = 1024
BATCH_SECONDS = 0.25
"""Long enough that handing it out costs nothing, and short enough that Ctrl-C loses little."""
INTERRUPTED = "It was stopped early."


class WorkersLost(UndercroftError):
    """The workers can no longer be reached."""


class Crew:
    """An executor, with the number of batches that it can work on at once. `check` may raise WorkersLost."""

    failures: tuple[type[Exception], ...] = (BrokenExecutor, CancelledError)
    """What its executor raises when it has given up on a batch."""

    def __init__(self, executor: Executor, size: int) -> None:
        self.executor, self.size = executor, size

    def check(self) -> None:
        pass

    def what_was_lost(self) -> str:
        try:
            self.check()
        except WorkersLost as error:
            return str(error)
        return "A worker was lost."


@contextmanager
def local_crew(jobs: int | None, games: int, niceness: int = 0) -> Iterator[Crew]:
    """One job is done in this process, unless it must give way to others."""
    if jobs is not None and not (isinstance(jobs, int) and 1 <= jobs <= MOST_JOBS):
        raise BadSetup(f"The number of jobs is from 1 to {MOST_JOBS}, not {quoted(jobs)}.")
    size = min(jobs or core_count(), games)
    executor = Workers(size, niceness) if size > 1 or niceness else Inline()
    try:
        yield Crew(executor, size)
    finally:
        executor.shutdown(cancel_futures=True)


class Run:
    """A job under way. Another thread may read `played`, and set `stop`."""

    def __init__(self, job: Job) -> None:
        self.job, self.stop = job, Event()
        self._tallies = [Tally() for _ in job.variants]
        self._batch_size = 1
        self._hopeless: dict[int, str] = {}
        self.played = 0

    def finish(self, crew: Crew, progress: Callable[[int], object] | None = None) -> Results:
        """Whatever stops it early, the games played so far are kept."""
        started, stopped = time.perf_counter(), INTERRUPTED
        try:
            with suppress(KeyboardInterrupt):
                self._work(crew, progress)
        except crew.failures:
            stopped = f"It stopped early. {crew.what_was_lost()}"
        except WorkersLost as error:
            stopped = f"It stopped early. {error}"
        job, left_out = self.job, sorted(self._hopeless.items())
        kept = [index for index in range(len(job.variants)) if index not in self._hopeless]
        skipped = [*(Skipped(job.variants[index].swept, why) for index, why in left_out), *job.skipped]
        job = structs.replace(job, variants=[job.variants[index] for index in kept], skipped=skipped)
        tallies = [self._tallies[index] for index in kept]
        whole = sum(tally.games for tally in tallies) == job.total
        return summed_up(job, tallies, time.perf_counter() - started, "" if whole else stopped)

    def _work(self, crew: Crew, progress: Callable[[int], object] | None) -> None:
        job, batches = self.job, self._batches(crew)
        running: dict[Future[tuple[Tally, float]], int] = {}
        while not self.stop.is_set():
            # One batch waits behind each that is running, so that no worker stands idle.
            room = 1 if isinstance(crew.executor, Inline) else 2 * crew.size
            while len(running) < room and (batch := next(batches, None)):
                index, numbers = batch
                running[
                    crew.executor.submit(play_games, job.variants[index], job.seed, numbers, job.limit)
                ] = index
            if not running:
                return
            done = wait(running, 0.2, FIRST_COMPLETED).done
            for future in done:
                self._add(running.pop(future), future)
            if not done:
                crew.check()
            elif progress:
                progress(self.played)

    def _add(self, index: int, future: Future[tuple[Tally, float]]) -> None:
        try:
            tally, seconds = future.result()
        except Unreachable as error:
            self._hopeless[index] = str(error)
            if len(self._hopeless) == len(self._tallies):
                raise
            return
        self._tallies[index] += tally
        self.played += tally.games
        self._batch_size = max(1, min(4 * tally.games, int(tally.games * BATCH_SECONDS / max(seconds, 1e-6))))

    def _batches(self, crew: Crew) -> Iterator[tuple[int, range]]:
        """Every variant has its turn at some seeds before any goes on, so a stopped run still has pairs."""
        job, start = self.job, 0
        while start < job.games:
            share_of_the_rest = (job.games - start) * len(job.variants) // (2 * crew.size)
            numbers = range(start, min(job.games, start + max(1, min(self._batch_size, share_of_the_rest))))
            yield from ((index, numbers) for index in range(len(job.variants)) if index not in self._hopeless)
            start = numbers.stop
