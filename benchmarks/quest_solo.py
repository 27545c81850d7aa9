"""Seeded solo adventures of Dungeon Quest, played by a bot. These are bot results, and not playtests.

python benchmarks/quest_solo.py [--games 500] [--cores 1] [--bot tactician]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median
from typing import NamedTuple

import undercroft

WINS_WANTED = (0.40, 0.85)


class Result(NamedTuple):
    calling: str
    ending: str
    won: bool
    decisions: int
    fate: int
    threat: int
    level: int


def play(seed: int, calling: str, bot: str) -> Result:
    playout = undercroft.autoplay(undercroft.new("quest", seed, hero=calling), bot)
    story, won = playout.state.adventure, playout.outcome == "won"
    hero = playout.state.heroes[story.hero]
    lost = "died" if hero.status == "dead" else "too late" if playout.outcome else "unfinished"
    ending = f"villain {story.victory}" if won else lost
    return Result(calling, ending, won, playout.decisions, hero.fate, story.clock, hero.level)


def describe(title: str, results: list[Result]) -> None:
    endings = ", ".join(f"{key} {n}" for key, n in sorted(Counter(each.ending for each in results).items()))
    print(
        f"{title:8} won {mean(each.won for each in results):4.0%} of {len(results):3}, "
        f"median {median(each.decisions for each in results):3.0f} decisions, "
        f"Fate left {mean(each.fate for each in results):.1f}, "
        f"threat {mean(each.threat for each in results):4.1f}; {endings}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--bot", default="tactician")
    options = parser.parse_args()
    classes, seeds = list(undercroft.new("quest", 0).state.content.classes), range(options.games)
    callings = [classes[seed % len(classes)] for seed in seeds]
    with ProcessPoolExecutor(options.cores) as pool:
        results = list(pool.map(play, seeds, callings, [options.bot] * len(seeds), chunksize=8))
    for calling in dict.fromkeys(callings):
        describe(calling, [each for each in results if each.calling == calling])
    describe("all", results)
    met = (
        WINS_WANTED[0] <= mean(each.won for each in results) <= WINS_WANTED[1]
        and {each.calling for each in results if each.won} == set(callings)
        and all(each.ending != "unfinished" for each in results)
    )
    print(f"Every game ends, every class wins some, and 40% to 85% are won: {'yes' if met else 'no'}")


if __name__ == "__main__":
    main()
