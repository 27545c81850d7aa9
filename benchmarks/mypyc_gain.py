"""Measures what compiling Pocket Dungeon's hot modules with mypyc would gain. The product stays pure Python.

Usage: python benchmarks/mypyc_gain.py   (needs mypy, setuptools and a C compiler; takes a few minutes)

It builds a copy in a temporary folder, and exits with 1 unless the copy plays the very same games.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from hashlib import sha256
from pathlib import Path
from statistics import median

import msgspec
from bot_games import MATCHUPS
from speed import new_game

import undercroft

ROUNDS = 9
GAMES = {"random": 4 * len(MATCHUPS), "tactician": len(MATCHUPS)}

# Never a module that msgspec decodes into: compiled, its fields silently lose their element types.
# Nor `rolls` or `table`, whose classes others extend, nor `appraisal`, whose `Build` would not be frozen.
HOT = {
    "engine": "bots",
    "dungeon": "ground growth paths sight squares",
    "games/pocket": """aims attacks bonus effects encounter explore fight fudge gear generation harm inventory
        layout marching monster_phase monsters movement pencil powers rooms skills stats threat travel""",
    "games/pocket/tactician": """exploring fighting footwork odds outfitting retreat situation
        strikes tricks""",
}
MODULES = [f"undercroft/{folder}/{name}.py" for folder, names in HOT.items() for name in names.split()]


def build(folder: Path) -> None:
    command, environment = [sys.executable, "-m", "mypyc", *MODULES], os.environ | {"MYPYC_DEBUG_LEVEL": "0"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"mypyc failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")


def play_rounds() -> None:
    """For each line with a bot and a round, prints the seconds taken and a hash of how the games ended."""
    from undercroft.dungeon import paths

    print(paths.__file__, flush=True)
    for line in sys.stdin:
        bot, number = line.split()
        seeds = range(int(number) * GAMES[bot], (int(number) + 1) * GAMES[bot])
        started = time.process_time()
        played = [undercroft.autoplay(new_game(seed), bot, limit=1000) for seed in seeds]
        print(time.process_time() - started, sha256(msgspec.json.encode(played)).hexdigest(), flush=True)


class Player:
    """A process that plays with the package in one folder."""

    def __init__(self, folder: Path) -> None:
        command, environment = [sys.executable, __file__, "--play"], os.environ | {"PYTHONPATH": str(folder)}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True)
        self.is_compiled = not self._read().endswith(".py")

    def play(self, bot: str, number: int) -> tuple[float, str]:
        print(bot, number, file=self.process.stdin, flush=True)
        seconds, digest = self._read().split()
        return float(seconds), digest

    def _read(self) -> str:
        return self.process.stdout.readline().strip() or sys.exit("A game failed.")


def gain(plain: Player, compiled: Player, bot: str) -> float:
    ratios = []
    for number in range(1 + ROUNDS):
        (before, expected), (after, found) = plain.play(bot, number), compiled.play(bot, number)
        if found != expected:
            raise SystemExit(f"Compiled, the {bot} bot's games end differently.")
        ratios.append(before / after)
    return median(ratios[1:])  # The first round fills the caches.


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folders = Path(name, "plain"), Path(name, "compiled")
        for folder in folders:
            shutil.copytree(undercroft.__path__[0], folder / "undercroft")
        build(folders[1])
        plain, compiled = map(Player, folders)
        with plain.process, compiled.process:
            assert compiled.is_compiled and not plain.is_compiled
            for bot, games in GAMES.items():
                ratio = gain(plain, compiled, bot)
                print(f"{bot}: {ratio:.2f} times as fast with {len(MODULES)} modules compiled;", end=" ")
                print(f"all {(1 + ROUNDS) * games} games end the same")


if __name__ == "__main__":
    play_rounds() if sys.argv[1:] == ["--play"] else main()
