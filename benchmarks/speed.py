"""Measures inline play, the start-up of `undercroft show`, and the memory of a game in the terminal.

Usage: python benchmarks/speed.py   (on Linux or macOS, on a quiet machine)
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time

from bot_games import MATCHUPS

import undercroft
from undercroft.store import Store

REPEATS = 5


def new_game(seed: int) -> undercroft.Game:
    profession, package = MATCHUPS[seed % len(MATCHUPS)]
    return undercroft.new("pocket", seed, profession=profession, monsters=package, last_tier=1)


def inline_rate(bot: str, games: int) -> float:
    """Decisions with two or more choices, a second, with the bot's own time counted in."""
    started_games, rates = [new_game(seed) for seed in range(games)], []
    for _ in range(REPEATS):
        started = time.perf_counter()
        decisions = sum(undercroft.autoplay(game, bot, limit=1000).decisions for game in started_games)
        rates.append(decisions / (time.perf_counter() - started))
    return statistics.median(rates)


def paused_rate(games: int) -> float:
    started, moves = time.perf_counter(), 0
    for game in map(new_game, range(games)):
        bot = game.rules.make_bot("random", game.seed)
        while not game.over and game.moves < 1000:
            game.choose(game.suggest(bot))
        moves += game.moves
    return moves / (time.perf_counter() - started)


def won_campaign() -> tuple[undercroft.Game, list[str]]:
    for seed in range(100):
        game, choices = undercroft.new("pocket", seed, profession="thief"), []
        while not game.over:
            choices.append(game.suggest())
            game.choose(choices[-1])
        if game.outcome == "won":
            return game, choices
    raise SystemExit("The tactician won no campaign.")


def run(*arguments: str, typed: str = "") -> tuple[float, float]:
    """The seconds and the peak megabytes of one Python process."""
    with tempfile.TemporaryFile() as keys:
        keys.write(typed.encode())
        keys.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdin=keys, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed.")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def median_seconds(*arguments: str) -> float:
    return statistics.median(run(*arguments)[0] for _ in range(11))


def main() -> None:
    inline, paused = inline_rate("random", 700), paused_rate(140)
    print(f"inline, random bot: {inline:,.0f} decisions a second")
    print(f"inline, tactician: {inline_rate('tactician', 35):,.0f} decisions a second")
    print(f"Game.choose, random bot: {paused:,.0f} a second (inline is {inline / paused:.1f} times that)")

    compileall.compile_dir(undercroft.__path__[0], quiet=1)  # As an install does.
    game, choices = won_campaign()
    with tempfile.TemporaryDirectory() as home:
        os.environ["UNDERCROFT_HOME"] = home
        while not game.state.fight:
            game.undo()
        with Store() as store:
            game_id = store.add(game)
        bare = median_seconds("-c", "pass")
        for flags in ([], ["--json"]):
            seconds = median_seconds("-m", "undercroft", "show", game_id, *flags)
            print(f"{' '.join(['show', *flags])}, last fight: {seconds:.2f} s (Python alone: {bare:.2f} s)")
        command = [
            "-m",
            "undercroft",
            "play",
            "pocket",
            "--seed",
            str(game.seed),
            "--set",
            "profession=thief",
        ]
        seconds, megabytes = run(*command, typed="\n".join(choices))
        with Store() as store:
            assert store.list()[0].outcome == "won"
        print(f"a campaign of {len(choices)} moves in the terminal: {megabytes:.0f} MB at most, ", end="")
        print(f"{1000 * seconds / len(choices):.0f} ms a move, saved and drawn")


if __name__ == "__main__":
    main()
