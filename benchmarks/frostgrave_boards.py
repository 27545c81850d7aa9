"""Explores Frostgrave boards to the end, and reports how well the generator's tables fill them.

python benchmarks/frostgrave_boards.py [BOARDS] [SIZE]
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.frostgrave.exploring import Exploration, explore, reachable

WAYS = {
    "Two sides, every entry door": {"sides": 2, "entries": 3},
    "Two sides, one entry door each": {"sides": 2, "entries": 1},
    "One side, every entry door": {"sides": 1, "entries": 3},
    "One side, one entry door": {"sides": 1, "entries": 1},
}


def report(title: str, boards: int, size: int, sides: int, entries: int) -> None:
    runs: list[Exploration] = []
    times = []
    for seed in range(boards):
        start = process_time()
        runs.append(explore(seed, size, sides, entries))
        times.append((process_time() - start) * 1000)
    done = [run.state.board for run in runs]
    used = sorted(len(board.owner) / size**2 for board in done)
    finds = [found for run in runs for found in run.finds]
    print(f"{title} ({boards} boards of {size} inches)")
    print(f"  board used: median {median(used):.0%}, 5th percentile {used[boards // 20]:.0%}")
    print(f"  all six tokens: {sum(len(run.state.treasures) == 6 for run in runs) / boards:.1%}")
    print(f"  processor time a board: median {median(times):.1f} ms, worst {max(times):.1f} ms")
    print(f"  finds a board: median {median(len(run.finds) for run in runs):.0f}", end="; ")
    print(f"{sum(bool(found.adapted) for found in finds) / len(finds):.0%} adapted")
    for number in (1, 3, 6):
        when = [run.tokens_at[number - 1] for run in runs if len(run.tokens_at) >= number]
        print(f"  token {number}: at find {median(when):.0f} (median)")
    whole = sum(len(reachable(board, board.areas[0].squares[0])) == len(board.owner) for board in done)
    print(f"  all in one piece: {whole / boards:.1%}")
    if sides == 2:
        share = median(run.met_at / len(run.finds) for run in runs)
        print(f"  the sides meet: {share:.0%} of the way through (median)")
    if entries == 1:
        gained = [len(board.exits) - sides for board in done]
        print(f"  unused entry doors reached: median {median(gained):.0f} of {6 - sides}")
    for name in ("kind", "feature"):
        seen = Counter(getattr(area, name) for board in done for area in board.areas if getattr(area, name))
        print(f"  {name}s a board:", ", ".join(f"{key} {n / boards:.2f}" for key, n in seen.most_common()))


if __name__ == "__main__":
    boards, size = (int(word) for word in [*sys.argv[1:], *["1000", "36"][len(sys.argv) - 1 :]])
    for title, way in WAYS.items():
        report(title, boards, size, **way)
