"""Times the home page and `undercroft list` with 5,000 saves of the five games, against 5.

Usage: python benchmarks/many_saves.py   (on Linux or macOS, on a quiet machine)
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from web import serving

import undercroft
from undercroft.store import Store

FEW, MANY = 5, 5000
GAMES = ("pocket", "ktane", "frostgrave", "quest", "tiny")
MOVES = 10
ROUNDS = 15


def played(name: str, abandoned: bool) -> undercroft.Game:
    game = undercroft.new(name, 1)
    while game.moves < MOVES and not game.over:
        game.choose(game.suggest())
    if abandoned and not game.over:
        game.abandon()
    return game


def fill(home: str, saves: int) -> None:
    """Five games in play and five that are over, by turns."""
    games = [played(name, abandoned) for abandoned in (False, True) for name in GAMES]
    with Store(home) as store:
        for number in range(saves):
            store.add(games[number % len(games)])
    print(f"{saves:,} saves: {Path(store.path).stat().st_size / 1e6:.1f} MB")


def command(home: str, *arguments: str) -> None:
    environment = os.environ | {"UNDERCROFT_HOME": home}
    line = [sys.executable, "-m", "undercroft", *arguments]
    subprocess.run(line, env=environment, stdout=subprocess.DEVNULL, check=True)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def compare(name: str, *works: Callable[[], object]) -> None:
    """By turns, so that other work on the machine slows both alike. The first round only warms up."""
    rounds = [[milliseconds(work) for work in works] for _ in range(ROUNDS + 1)][1:]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    print(f"{name}: {few:.1f} ms with {FEW}, {many:.1f} ms with {MANY:,}: {many / few:.2f} times")


def main() -> None:
    compileall.compile_dir(undercroft.__path__[0], quiet=1)  # As an install does.
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        fill(few, FEW)
        fill(many, MANY)
        with serving(few) as one, serving(many) as other:
            for name, path in (("home page", "/"), ("home page, every game shown", "/?all")):
                compare(name, partial(one.ask, path), partial(other.ask, path))
        for arguments in (["list"], ["list", "--json"]):
            compare(" ".join(arguments), *(partial(command, home, *arguments) for home in (few, many)))


if __name__ == "__main__":
    main()
