"""Measures the simulator's scaling and memory, and how long a hint takes and whether it holds the server up.

Usage: python benchmarks/lab.py [jobs] [memory] [hints]   (on Linux or macOS, on a quiet machine)
"""

import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from speed import run

import undercroft
from undercroft.lab.advisor.decision import decision_in

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.browser.server import Server

SIMULATE = ("-m", "undercroft", "simulate", "pocket", "--seed", "1", "--json")
HINTS = 30


def _seconds(games_of_each: int, jobs: int) -> float:
    return run(*SIMULATE, "--sweep", "profession", "--games", str(games_of_each), "--jobs", str(jobs))[0]


def jobs() -> None:
    """Whole commands. Two that share nothing, each with half the games, show what the machine allows."""
    ratios, ceilings = [], []
    for _ in range(3):
        one, two = _seconds(200, 1), _seconds(200, 2)
        with ThreadPoolExecutor(2) as threads:
            apart = max(threads.map(_seconds, (100, 100), (1, 1)))
        ratios.append(one / two)
        ceilings.append(one / apart)
        print(
            f"1,400 dungeons: {one:.1f} s with one job, {two:.1f} s with two, {apart:.1f} s in two commands"
        )
    print(f"two jobs: {statistics.median(ratios):.2f}x; two commands: {statistics.median(ceilings):.2f}x")


def memory() -> None:
    for games in (10_000, 100_000):
        seconds, megabytes = run(
            *SIMULATE, "--games", str(games), "--bot", "random", "--limit", "1000", "--jobs", "1"
        )
        print(f"{games:,} games in one process: {megabytes:.1f} MB at most, in {seconds:.0f} s")


def _fights(name: str, **options: str) -> list[undercroft.Game]:
    """Every seventh decision in a fight, over as many games as it takes."""
    found: list[undercroft.Game] = []
    for seed in range(100):
        game = undercroft.new(name, seed, **options)
        while not game.over and len(found) < HINTS:
            if (
                game.moves % 7 == 0
                and (asked := decision_in(game, None)).judge.is_in_a_fight()
                and asked.candidates()
            ):
                found.append(game.copy(whole=False))
            game.choose(game.suggest())
    return found


def _timed(client: httpx.Client, address: str) -> tuple[float, dict]:
    started = time.perf_counter()
    answer = client.get(address).raise_for_status().json()
    return time.perf_counter() - started, answer


def hints() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        httpx.Client(base_url=server.url) as client,
    ):
        for name, options in (
            ("pocket", {"profession": "ranger"}),
            ("tiny", {}),
            ("frostgrave", {"mode": "rival"}),
        ):
            ids = [server.store.add(game) for game in _fights(name, **options)]
            client.post(f"/games/{ids[0]}/advisor")  # As an open table does.
            answers = [_timed(client, f"/api/games/{each}/hint") for each in ids]
            seconds = [each for each, _ in answers]
            trials = statistics.median(answer["suggestions"][0]["trials"] for _, answer in answers)
            print(
                f"{name}: median {statistics.median(seconds):.2f} s, most "
                f"{max(seconds):.2f} s; {trials:.0f} trials"
            )

        def look() -> float:
            return statistics.median(_timed(client, f"/api/games/{ids[0]}")[0] for _ in range(60))

        idle = look()
        asker = threading.Thread(
            target=lambda: [httpx.get(f"{server.url}/api/games/{each}/hint") for each in ids[:8]]
        )
        asker.start()
        print(f"another request while hints are searched: {look() / idle:.2f}x as long as with none")
        asker.join()


if __name__ == "__main__":
    for measure in (jobs, memory, hints):
        if measure.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            measure()
