"""Seeded bot games of the Frostgrave skirmish: balance, strength, and how long a person waits.

python benchmarks/frostgrave_games.py [--games 200] [--cores 1] [rival league solo random waiting]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations
from statistics import mean, median
from time import perf_counter
from typing import Any, NamedTuple

import undercroft
from undercroft.engine.autoplay import autoplay
from undercroft.engine.table import Table
from undercroft.games.frostgrave.rules import RULES, RandomDungeon
from undercroft.games.frostgrave.state import SEATS, Frostgrave

Mapper = Callable[..., Iterable[Any]]


class Result(NamedTuple):
    ended: bool
    ending: str
    turns: int
    secured: tuple[int, ...]
    fallen: tuple[int, ...]
    warbands: tuple[str, ...]

    def verdict(self, side: int) -> str:
        lead = self.secured[side] - self.secured[1 - side]
        return "won" if lead > 0 else "lost" if lead else "drawn"


def play(seed: int, setup: dict[str, str], random_side: int = -1) -> Result:
    bots = [RULES.make_bot("random" if side == random_side else "tactician", seed) for side in range(2)]
    last: list[Frostgrave] = []

    def bot(state: Frostgrave, question: Any, choices: Any) -> Any:
        if state.phase == "tally":  # One game is enough, and the tally alters the warbands.
            last.append(state.copy())
            return RULES.make_bot("tactician", seed)(state, question, choices)
        return bots[SEATS.index(question.seat(choices[0]))](state, question, choices)

    playout = autoplay(undercroft.new("frostgrave", seed, **setup), bot)
    state = last[0] if last else playout.state
    sides = range(len(state.sides))
    return Result(
        playout.outcome is not None,
        _ending(state),
        state.turn,
        tuple(map(state.secured, sides)),
        tuple(sum(each.side == side and each.where == "down" for each in state.figures) for side in sides),
        tuple(side.warband.name for side in state.sides if side.warband),
    )


def _ending(state: Frostgrave) -> str:
    inside = {figure.side for figure in state.figures if figure.where in ("board", "slipped")}
    if not inside.issuperset(range(len(state.sides))):
        return "a warband gone"
    return "time" if state.turn >= state.content.numbers.last_turn else "all treasure out"


def shares(counts: Counter[Any]) -> str:
    return ", ".join(f"{key} {count / counts.total():.0%}" for key, count in counts.most_common())


def describe(title: str, results: list[Result]) -> None:
    sides = range(len(results[0].secured))
    print(f"{title}: {sum(each.ended for each in results)} of {len(results)} games ended")
    print(f"  how: {shares(Counter(each.ending for each in results))}")
    print(f"  turns: median {median(each.turns for each in results):.0f}")
    for side in sides:
        secured, fallen = (
            mean(getattr(each, name)[side] for each in results) for name in ("secured", "fallen")
        )
        print(f"  {SEATS[side]}: {secured:.2f} treasures out and {fallen:.1f} figures down, a game")
    if len(sides) == 2:
        print(f"  the south: {shares(Counter(each.verdict(0) for each in results))}")


def records(results: list[Result]) -> None:
    record: dict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        for side, name in enumerate(result.warbands):
            record[name][result.verdict(side)] += 1
    print("  won-drawn-lost:")
    for name, tally in sorted(record.items()):
        print(f"    {name:24}{tally['won']}-{tally['drawn']}-{tally['lost']}")


def rival(mapper: Mapper, games: int) -> None:
    results = list(mapper(play, range(games), [{"mode": "rival"}] * games))
    describe("Default warbands", results)
    records(results)


def league(mapper: Mapper, games: int) -> None:
    """Each ready-made warband meets each other from both edges, however many games were asked for."""
    stock = undercroft.new("frostgrave", 0).state.content.campaign.warbands
    setups = [{"mode": "versus", "warband": south, "rival": north} for south, north in permutations(stock, 2)]
    results = list(mapper(play, range(1000, 1000 + len(setups)), setups))
    describe("Every pairing of ready-made warbands", results)
    records(results)


def solo(mapper: Mapper, games: int) -> None:
    results = list(mapper(play, range(games), [{}] * games))
    needed = undercroft.new("frostgrave", 0).state.content.numbers.solo_win
    describe("Solo", results)
    print(f"  won: {mean(each.secured[0] >= needed for each in results):.0%}")
    print(f"  treasures out: {shares(Counter(each.secured[0] for each in results))}")


def random(mapper: Mapper, games: int) -> None:
    seeds = range(max(2, games // 4))
    results = mapper(play, seeds, [{"mode": "versus"}] * len(seeds), [seed % 2 for seed in seeds])
    verdicts = Counter(result.verdict(1 - seed % 2) for seed, result in zip(seeds, results, strict=True))
    print(f"Against the random bot, {len(seeds)} games from alternate edges: {shares(verdicts)}")


class Stopwatch(RandomDungeon):
    """Charges all the time from one step's start to the next to its phase, the engine's copying included."""

    def __init__(self) -> None:
        self.phases: dict[tuple[str, int, str], float] = defaultdict(float)
        self.running: tuple[tuple[str, int, str], float] | None = None

    def step(self, table: Table, state: Frostgrave) -> None:
        self.stop()
        bots = state.phase in ("wizard", "apprentice", "soldier") and state.now.order[state.now.place] == 1
        self.running = ("bot" if bots else state.phase, state.turn, state.phase), perf_counter()
        super().step(table, state)

    def stop(self) -> None:
        if self.running:
            self.phases[self.running[0]] += perf_counter() - self.running[1]
        self.running = None


def waiting(mapper: Mapper, games: int) -> None:
    """On one core, with the tactician's suggestions standing in for the person."""
    times: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for seed in range(max(2, games // 8)):
        game = undercroft.new("frostgrave", seed, mode="solo" if seed % 4 == 3 else "rival")
        game.rules = watch = Stopwatch()
        while not game.over:
            choice, start = game.suggest(), perf_counter()
            game.choose(choice)
            watch.stop()
            times["choose"].append((perf_counter() - start, seed))
        for (whose, _, _), seconds in watch.phases.items():
            times[whose].append((seconds, seed))
    print(f"Waiting on Game.choose, over {seed + 1} games:")
    for key, name in (("bot", "a bot's phase"), ("creature", "the creature phase"), ("choose", "one choose")):
        (slowest, seed), usual = max(times[key]), median(seconds for seconds, _ in times[key])
        print(f"  {name}: median {usual * 1000:.0f} ms, slowest {slowest * 1000:.0f} ms (seed {seed})")


PARTS = {part.__name__: part for part in (rival, league, solo, random, waiting)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--cores", type=int, default=1)
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"no such part: {unknown[0]}")
    with ProcessPoolExecutor(options.cores) as pool:
        for name in options.parts or PARTS:
            PARTS[name](pool.map, options.games)


if __name__ == "__main__":
    main()
