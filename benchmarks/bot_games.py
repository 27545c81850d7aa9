"""Plays whole Pocket Dungeon campaigns with the tactician, and checks what must hold over many games.

Usage: python benchmarks/bot_games.py [GAMES]

Exits with 1 if a hero is stranded, a state is impossible, a table's frequencies are not those of its die,
a profession never wins, or the default Fudge setting asks 15 times a dungeon or more.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import NormalDist
from typing import Any

import undercroft
from undercroft.engine.autoplay import QUESTION_LIMIT
from undercroft.engine.choices import Choice, Question
from undercroft.engine.events import Event, Note, Rolled
from undercroft.engine.table import Table
from undercroft.games.pocket.tallies import Train

PROFESSIONS = ("warrior", "thief", "wizard", "ranger", "cleric", "barbarian", "monk")
PACKAGES = ("humanoids", "undead", "cult", "beast", "depths")
MATCHUPS = list(product(PROFESSIONS, PACKAGES))

# From the rule book: on how many faces of its die each result stands.
TABLES = {
    "Size": {"4 squares": 2, "5 squares": 1, "6 squares": 1, "7 squares": 1, "8 squares": 1},
    "Doors": {"1 exit": 2, "2 exits": 3, "3 exits": 1},
    "Monsters": {"0": 1, "1": 2, "2": 2, "3": 2, "4": 1},
    "Chests": {"0 chests": 2, "1 chest": 3, "2 chests": 2, "a special room": 1},
    "Locks": {"unlocked": 3, "locked": 2, "trapped": 1},
    "Treasure": {
        "Weapon": 2,
        "Exotic Weapon": 1,
        "Armor or Shield": 2,
        "Potion": 1,
        "Scroll": 1,
        "Magic Item": 1,
    },
}
REMARKS = {
    "Only ": "small rooms",
    "There is space for only": "rooms short of a door",
    "No free door": "secret doors",
}

Tally = Counter[Any]


class CountingTable(Table):
    listening = True
    tally: Tally

    def tell(self, event: Event) -> None:
        if isinstance(event, Rolled):
            table = "Locks" if event.what.startswith(("Door ", "Chest ")) else event.what
            if table in TABLES:
                self.tally[table, event.result.split()[0] if table == "Monsters" else event.result] += 1
        elif isinstance(event, Note):
            self.tally.update(name for start, name in REMARKS.items() if event.words.startswith(start))


def play(seed: int, hoarder: bool = False) -> Tally:
    """One campaign. A hoarder never spends a Fudge Point, and so is asked as often as anyone can be."""
    profession, package = MATCHUPS[seed % len(MATCHUPS)]
    game = undercroft.new("pocket", seed, profession=profession, monsters=package)
    tactician = game.rules.make_bot("tactician", seed)
    tally: Tally = Counter()
    prompts: Tally = Counter()

    def bot(state: Any, question: Question, choices: Sequence[Choice]) -> Choice:
        if question.topic == "adjust":
            prompts[state.tier] += 1
            return choices[0] if hoarder else tactician(state, question, choices)
        if question.topic == "camp":  # Stay with the package, so that all ten are played alike.
            choices = [each for each in choices if getattr(each, "package", package) == package]
        return tactician(
            state, question, [each for each in choices if not (hoarder and isinstance(each, Train))]
        )

    state = game.position.snapshot.copy()
    table = CountingTable(state, game.preferences, bot)
    table.tally = tally
    while state.outcome is None and table.asked < QUESTION_LIMIT:
        phase = state.phase
        game.rules.step(table, state)
        if state.phase != phase or state.outcome:
            tally["impossible states"] += bool(game.rules.faults(state))
    conquered = state.tier - (state.outcome != "won")
    tally["cut off"] += state.outcome is None
    for tier in range(1, state.tier + 1):
        tally["entered", profession, package, tier] += 1
        if tier <= conquered:
            tally["won", profession, package, tier] += 1
            tally["prompts", prompts[tier]] += 1
    return tally


def fits_its_die(tally: Tally, table: str) -> bool:
    """Pearson's test at one in a thousand, by the Wilson-Hilferty approximation."""
    faces = TABLES[table]
    rolls, sides, freedom = sum(tally[table, row] for row in faces), sum(faces.values()), len(faces) - 1
    squares = sum(
        (tally[table, row] - rolls * n / sides) ** 2 / (rolls * n / sides) for row, n in faces.items()
    )
    spread = 2 / (9 * freedom)
    return squares < freedom * (1 - spread + NormalDist().inv_cdf(0.999) * spread**0.5) ** 3


def wins(tally: Tally, profession: str, packages: Sequence[str], tier: int) -> tuple[int, int]:
    won, entered = (
        sum(tally[what, profession, each, tier] for each in packages) for what in ("won", "entered")
    )
    return won, entered


def prompts_per_dungeon(tally: Tally) -> list[int]:
    return sorted(key[1] for key in tally.elements() if key[0] == "prompts")


def failures(tally: Tally) -> list[str]:
    found = [name for name in ("cut off", "impossible states") if tally[name]]
    found += [f"{table} does not fit its die" for table in TABLES if not fits_its_die(tally, table)]
    found += [f"{each} never wins" for each in PROFESSIONS if not wins(tally, each, PACKAGES, 1)[0]]
    prompts = prompts_per_dungeon(tally)
    return found + ["too many Fudge prompts"] * (sum(prompts) >= 15 * len(prompts))


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 2100
    with ProcessPoolExecutor() as pool:
        tally = sum(pool.map(play, range(games), chunksize=20), Counter())
        hoarded = sum(pool.map(play, range(games // 6), [True] * games, chunksize=20), Counter())
    print(f"{games} campaigns. Dungeons won, of those entered, in tier 1 / tier 2:\n")
    print(f"| | {' | '.join(PACKAGES)} |\n|{'---|' * (len(PACKAGES) + 1)}")
    for profession in PROFESSIONS:
        results = [[wins(tally, profession, [package], tier) for tier in (1, 2)] for package in PACKAGES]
        cells = [" / ".join(f"{won / max(1, entered):.0%}" for won, entered in tiers) for tiers in results]
        print(f"| {profession} | {' | '.join(cells)} |")
    print()
    for table, faces in TABLES.items():
        rolls = sum(tally[table, row] for row in faces)
        shares = ", ".join(f"{row} {tally[table, row] / rolls:.1%}" for row in faces)
        print(f"{table}, {rolls} rolls: {shares}")
    for name in ("cut off", "impossible states", *REMARKS.values()):
        print(f"{name}: {tally[name]}")
    for who, prompts in (
        ("the bot", prompts_per_dungeon(tally)),
        ("a hoarder", prompts_per_dungeon(hoarded)),
    ):
        mean, high = sum(prompts) / len(prompts), prompts[len(prompts) * 95 // 100]
        print(
            f"Fudge prompts a dungeon for {who}: mean {mean:.1f}, 95th percentile {high}, most {prompts[-1]}"
        )
    if found := failures(tally):
        sys.exit(f"FAILED: {'; '.join(found)}")


if __name__ == "__main__":
    main()
