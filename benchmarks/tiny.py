"""Tiny Dungeon: seeded delves played by a bot, and the time that a difficulty estimate takes.

The delves are bot results, and not playtests.

python benchmarks/tiny.py [--games 500] [--cores 1]
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median

import undercroft

WINS_WANTED = (0.50, 0.90)
SETUPS = {
    "default": {},
    "on the grid": {"measure": "grid"},
    "knight alone": {"party": "knight"},
    "archer alone": {"party": "archer"},
    "rogue, healer": {"party": "rogue,healer"},
    "mage, rogue, monk": {"party": "mage,rogue,monk"},
    "berserker, warden, mage, healer": {"party": "berserker,warden,mage,healer"},
}
ENCOUNTERS = {
    "2 against 3 goblins": (2, "goblin-sneak", 3),
    "4 against a dragon": (4, "young-dragon", 1),
    "4 against 2 trolls": (4, "troll", 2),
    "8 against 24 raiders": (8, "orc-raider", 24),
}


def delve(options: dict[str, str], seed: int) -> tuple[str | None, int]:
    playout = undercroft.autoplay(undercroft.new("tiny", seed, **options))
    return playout.outcome, playout.decisions


def time_estimate(players: int, enemy: str, many: int) -> tuple[float, str]:
    """The slowest of five, through `Game.choose`."""
    game = undercroft.new("tiny", 1, mode="table", players=players)
    for number, key in zip(range(1, players + 1), game.state.content.adventurers, strict=False):
        game.choose(f"hero:{key}@player-{number}")
    for left in range(many, 0, -12):
        game.choose("enemy@guide", enemy=enemy, many=min(left, 12))
    times = []
    for _ in range(5):
        start = time.perf_counter()
        events = game.choose("estimate@guide")
        times.append(time.perf_counter() - start)
    return max(times), events[0].text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--cores", type=int, default=1)
    options = parser.parse_args()
    for title, encounter in ENCOUNTERS.items():
        seconds, words = time_estimate(*encounter)
        print(f"{title:22} {seconds:.2f} s{'' if seconds < 1 else ', TOO SLOW'}. {words}")
    with ProcessPoolExecutor(options.cores) as pool:
        for title, setup in SETUPS.items():
            results = list(pool.map(partial(delve, setup), range(options.games), chunksize=10))
            won = mean(outcome == "won" for outcome, _ in results)
            wanted = WINS_WANTED[0] <= won <= WINS_WANTED[1]
            print(
                f"{title:32} won {won:.0%}{'' if wanted else ' (outside 50% to 90%)'}, "
                f"unfinished {sum(outcome is None for outcome, _ in results)}, "
                f"median {median(decisions for _, decisions in results):.0f} decisions"
            )


if __name__ == "__main__":
    main()
