"""Plays each game with each number in its packs at the highest and the lowest value that it will take.

Usage: python benchmarks/fuzz_extremes.py [GAME ...]

A field that many entries have, such as a monster's HP, is changed in all of them at once. The `tactician`
then answers the first questions of a game. A crash, a hang or an impossible state is a failure. Not Windows.
"""

import resource
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

import undercroft
from tests.fuzz.picks import replaced
from tests.fuzz.targets import GAMES, stock_of
from undercroft.engine.autoplay import autoplay
from undercroft.engine.game import Game

HIGH = (100_000, 99_999, 9999, 999, 500, 200, 99, 80, 60, 50, 30, 24, 20, 16, 12, 10, 8, 6, 4, 3)
LOW = (-100_000, -999, -30, -20, -5, -3, 0, 1, 2, 4, 7)
QUESTIONS = dict.fromkeys(GAMES, 250) | {"frostgrave": 40}
HANG_SECONDS, ADDRESS_SPACE = 5, 2**30


def extreme_games(name: str) -> Iterator[tuple[str, Game]]:
    stock, groups, _ = stock_of(name)
    for seed, group in enumerate(groups):
        paths = [path for path, value in group if type(value) in (int, float)]
        for ladder in (HIGH, LOW) if paths else ():
            for value in ladder:
                whole, section = stock, paths[0][0]
                for path in paths:
                    whole = replaced(whole, path, value)
                with suppress(undercroft.UndercroftError):
                    yield f"{paths[0]} = {value}", undercroft.new(name, seed, [{section: whole[section]}])
                    break


def hung(*_: object) -> None:
    raise TimeoutError


def failures_in(name: str) -> int:
    seconds, failures = [], 0
    for change, game in extreme_games(name):
        started = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            faults = game.rules.faults(autoplay(game, limit=QUESTIONS[name]).state)
        except Exception:
            faults = [traceback.format_exc(-3)]
        signal.setitimer(signal.ITIMER_PROF, 0)
        seconds.append(time.process_time() - started)
        if faults:
            failures += 1
            print(f"{name}, seed {game.seed}, {change}: {faults[0]}", flush=True)
    print(f"{name}: {len(seconds)} packs, the slowest {max(seconds):.2f} s; {failures} failures", flush=True)
    return failures


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    signal.signal(signal.SIGPROF, hung)
    sys.exit(sum(map(failures_in, sys.argv[1:] or GAMES)) > 0)
