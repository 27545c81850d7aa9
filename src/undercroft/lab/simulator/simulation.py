"""The simulator in one call."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager

from undercroft.engine.autoplay import QUESTION_LIMIT
from undercroft.engine.errors import BadSetup
from undercroft.engine.packs import Pack
from undercroft.lab.simulator.cluster import cluster_crew
from undercroft.lab.simulator.job import Job, Sweeps, plan
from undercroft.lab.simulator.results import Results
from undercroft.lab.simulator.running import Crew, Run, local_crew


def simulate(
    game: str,
    games: int = 1000,
    *,
    seed: int | None = None,
    bot: str | None = None,
    options: Mapping[str, object] | None = None,
    sweeps: Sweeps | None = None,
    packs: Sequence[Pack] = (),
    limit: int = QUESTION_LIMIT,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Results:
    """Play `games` games of each combination in `sweeps`. Ctrl-C returns those played so far."""
    job = plan(game, games, seed, bot, options, sweeps, packs, limit)
    with crew_for(job, jobs, scheduler) as crew:
        return Run(job).finish(crew, progress)


def crew_for(job: Job, jobs: int | None, scheduler: str | None) -> AbstractContextManager[Crew]:
    if scheduler is None:
        return local_crew(jobs, job.total)
    if jobs is not None:
        raise BadSetup("A cluster uses all of its workers: give --jobs or --scheduler, not both.")
    return cluster_crew(scheduler)
