"""Times `undercroft print` from start to exit, for each game's blank sheets and for its fullest saves.

Usage: python benchmarks/printing.py

Any one export must stay under 3 s and 400 MB. It needs `os.wait4`, and so not Windows.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import undercroft
from undercroft.engine.game import Game
from undercroft.engine.registry import all_rules
from undercroft.engine.starting import begin
from undercroft.games.quest.kit.carrying import MOST_ITEMS
from undercroft.games.quest.kit.limits import LONGEST_LOOK, MOST_TALENTS
from undercroft.games.quest.state import Held, Hero
from undercroft.store import Store

MOST_SECONDS, MOST_MEGABYTES = 3, 400


def played_until(game: Game, reached: Callable[[Any], object]) -> Game:
    while not game.over and not reached(game.state):
        game.choose(game.suggest())
    return game


def crowded_table() -> Game:
    """Eight heroes, each with as many moves and items as a sheet may hold."""
    game = undercroft.new("quest", 1, mode="table", players=8)
    state = game.state.copy()
    for seat in state.players:
        hero = Hero(
            f"h{state.next_number()}",
            seat,
            seat,
            "wizard",
            dict.fromkeys(state.content.classes["wizard"].stats, 0),
            1,
        )
        hero.look, hero.talents = "Tall. " * (LONGEST_LOOK // 6), list(state.content.talents)[:MOST_TALENTS]
        hero.items = {
            f"i{state.next_number()}": Held(item) for item in list(state.content.items.values())[:MOST_ITEMS]
        }
        state.heroes[hero.id] = hero
    return begin(game.rules, state, {}, setup=state.setup)


def saves() -> Iterator[tuple[str, Game]]:
    pocket = undercroft.new("pocket", 5, profession="barbarian", monsters="beast")
    yield "at the second boss", played_until(pocket, lambda state: state.tier == 2 and state.explored >= 29)
    yield "at stage 12", played_until(undercroft.new("ktane", 3), lambda state: state.trail.stage == 12)
    yield "in turn 8", played_until(undercroft.new("frostgrave", 3), lambda state: state.turn == 8)
    yield "eight heroes at the limits", crowded_table()
    yield "in a fight", played_until(undercroft.new("tiny", 3), lambda state: state.fight)


def measure(title: str, target: str, home: Path) -> bool:
    command, environment = (
        [sys.executable, "-m", "undercroft", "print", target, "--json"],
        os.environ | {"UNDERCROFT_HOME": str(home)},
    )
    listed = json.loads(subprocess.check_output([*command, "--list"], env=environment))
    command += [*(sheet["name"] for sheet in listed["sheets"]), "-o", str(file := home / "sheets.pdf")]
    started = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        assert process.stdout
        pages = json.load(process.stdout)["pages"]
        usage = os.wait4(process.pid, 0)[2]
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{title:<36} {pages:>3} pages {file.stat().st_size / 1000:>5.0f} kB {seconds:>5.2f} "
        f"s ({cpu:.2f} s of CPU) {megabytes:>4.0f} MB"
    )
    return seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        within = [measure(f"{rules.name}, blank", rules.name, home) for rules in all_rules() if rules.sheets]
        for title, game in saves():
            with Store(home) as store:
                game_id = store.add(game)
            within.append(measure(f"{game.name}, {title}", game_id, home))
    sys.exit(0 if all(within) else f"An export took over {MOST_SECONDS} s or {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
