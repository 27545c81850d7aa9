"""Runs Pocket Dungeon beside other game engines, on one core, under random play with legal moves listed.

Usage: python benchmarks/peers.py [ROUNDS]

The peers: pip install catanatron chess open_spiel minigrid nle. One that is missing is skipped. Each round
gives every engine a short turn, on fresh seeds and with setting up included, so that a busy machine slows
them all alike. A rate is the median of its rounds, in CPU time, and so is a ratio.
"""

import os
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from random import Random
from statistics import median
from typing import Any

from bot_games import MATCHUPS
from speed import new_game

import undercroft
from undercroft.engine.autoplay import QUESTION_LIMIT
from undercroft.engine.choices import Choice, Question
from undercroft.engine.table import Table
from undercroft.lab.simulator.job import plan
from undercroft.lab.simulator.playing import play_games

Turn = Callable[[], dict[str, int]]
"""Does a few tenths of a second's work, and counts it in one or more units."""

ROUNDS = 15
LIMIT = 1000
"""Questions in a random game, or turns in Catanatron's. It keeps a stalemate from filling a round."""
COPIES = 2000

TARGETS = (
    ("Pocket, random", "decisions", "Catanatron", "decisions", 3),
    ("Pocket, random", "decisions", "Catanatron", "steps", None),
    ("Pocket, tactician", "games", "Catanatron", "games", 2),
    ("Pocket, room 30", "copies", "Catanatron, last turn", "copies", 2),
    ("Pocket-v0", "steps", "MiniGrid", "steps", 2),
)


def pocket(bot: str, games_of_each: int, limit: int) -> Turn:
    """Whole tier 1 dungeons as the simulator plays them, with every profession against every package."""
    variants = plan("pocket", 1, bot=bot, sweeps={"profession": None, "monsters": None}).variants
    seeds = count()

    def turn() -> dict[str, int]:
        tallies = [play_games(each, next(seeds), range(games_of_each), limit)[0] for each in variants]
        return {"decisions": sum(each.decisions for each in tallies), "games": games_of_each * len(tallies)}

    return turn


def copying(state: Any) -> Turn:
    def turn() -> dict[str, int]:
        for _ in range(COPIES):
            state.copy()
        return {"copies": COPIES}

    return turn


def pocket_copies() -> Turn:
    for game in map(new_game, count()):
        state = game.position.snapshot.copy()
        table = Table(state, game.preferences, game.rules.make_bot("tactician", 0))
        while not state.outcome and not (state.fight and state.room.number == 30):
            game.rules.step(table, state)
        if not state.outcome:
            break
    return copying(state)


def play_catan(seed: int, counts: Counter[str]) -> Any:
    from catanatron import Color, Game, RandomPlayer

    game, steps, decisions = Game([RandomPlayer(color) for color in Color], seed=seed), 0, 0
    while game.winning_color() is None and game.state.num_turns < LIMIT:
        steps, decisions = steps + 1, decisions + (len(game.state.playable_actions) > 1)
        game.play_tick()
    counts.update(steps=steps, decisions=decisions, games=1)
    return game


def catanatron() -> Turn:
    seeds = count(1)  # It takes 0 for no seed.

    def turn() -> dict[str, int]:
        counts: Counter[str] = Counter()
        for _ in range(16):
            play_catan(next(seeds), counts)
        return counts

    return turn


def python_chess() -> Turn:
    import chess

    random = Random(0)

    def turn() -> dict[str, int]:
        steps = 0
        while steps < 4000:
            board = chess.Board()
            while board.halfmove_clock < 100 and (moves := list(board.legal_moves)):
                board.push(random.choice(moves))
                steps += 1
        return {"steps": steps}

    return turn


def open_spiel(name: str) -> Turn:
    """Its steps include those of chance."""
    import open_spiel.python.games  # noqa: F401 (it registers the games that are written in Python)
    import pyspiel

    game, random = pyspiel.load_game(name), Random(0)

    def turn() -> dict[str, int]:
        steps = 0
        while steps < 8000:
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
                steps += 1
        return {"steps": steps}

    return turn


def environment(name: str, steps: int, options: Sequence[Any] = (None,), **settings: Any) -> Turn:
    """Through `gymnasium.make`, resets included. Each episode takes the next of the `options`."""
    import gymnasium

    env, random, seeds = gymnasium.make(name, **settings), Random(0), count()
    every_action = range(env.action_space.n)

    def turn() -> dict[str, int]:
        taken = 0
        while taken < steps:
            seed, over = next(seeds), False
            _, info = env.reset(seed=seed, options=options[seed % len(options)])
            while not over:
                mask = info.get("action_mask")  # NumPy searches booleans far faster than int8.
                legal = every_action if mask is None else mask.view(bool).nonzero()[0]
                _, _, terminated, truncated, info = env.step(random.choice(legal))
                taken, over = taken + 1, terminated or truncated
        return {"steps": taken}

    return turn


ENGINES: dict[str, Callable[[], Turn]] = {
    "Pocket, random": partial(pocket, "random", 4, LIMIT),
    "Catanatron": catanatron,
    "Pocket, tactician": partial(pocket, "tactician", 1, QUESTION_LIMIT),
    "Pocket, room 30": pocket_copies,
    "Catanatron, last turn": lambda: copying(play_catan(1, Counter())),
    "Pocket-v0": partial(
        environment,
        "undercroft/Pocket-v0",
        4000,
        [{"profession": profession, "monsters": package} for profession, package in MATCHUPS],
        max_episode_steps=LIMIT,
    ),
    "MiniGrid": partial(environment, "minigrid:MiniGrid-Empty-8x8-v0", 1500),
    "NLE": partial(environment, "nle:NetHackScore-v0", 2000),
    "python-chess": python_chess,
    "OpenSpiel, Python dominoes": partial(open_spiel, "python_block_dominoes"),
    "OpenSpiel, C++ backgammon": partial(open_spiel, "backgammon"),
}


def warmed_up() -> dict[str, Turn]:
    turns = {}
    for name, make in ENGINES.items():
        try:
            turn = make()
            turn()
        except ImportError as error:
            print(f"{name}: skipped, as it is not installed ({error.__cause__ or error})")
        else:
            turns[name] = turn
    return turns


def measure(turns: dict[str, Turn], rounds: int) -> dict[str, dict[str, list[float]]]:
    """For each engine and unit, the rate in each round."""
    rates: dict[str, dict[str, list[float]]] = {name: {} for name in turns}
    for _ in range(rounds):
        for name, turn in turns.items():
            started = time.process_time()
            counts = turn()
            seconds = time.process_time() - started
            for unit, number in counts.items():
                rates[name].setdefault(unit, []).append(number / seconds)
    return rates


def random_play_in_words(games: int) -> str:
    """What the random bot's decisions are about, and how many of them fall in games that are cut off."""
    topics: Counter[str] = Counter()
    cut_off = []
    for game in map(new_game, range(games)):
        bot = game.rules.make_bot("random", game.seed)

        def counting(state: Any, question: Question, choices: Sequence[Choice], bot: Any = bot) -> Any:
            topics[question.topic] += len(choices) > 1
            return bot(state, question, choices)

        played = undercroft.autoplay(game, counting, LIMIT)
        if played.outcome is None:
            cut_off.append(played.decisions)
    total = topics.total()
    mix = ", ".join(f"{topic} {number / total:.1%}" for topic, number in topics.most_common(4))
    return (
        f"Pocket's random decisions, {total / games:.0f} a game: {mix}. "
        f"{len(cut_off)} of {games} games were cut off, with {sum(cut_off) / total:.1%} of the decisions."
    )


def main() -> None:
    rounds = sys.argv[1] if sys.argv[1:] else str(ROUNDS)
    if not rounds.isdecimal() or not int(rounds):
        raise SystemExit(__doc__)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    warnings.simplefilter("ignore")
    rates = measure(warmed_up(), int(rounds))
    print("Each second (a decision has two or more choices):")
    for name, units in rates.items():
        figures = [f"{median(each):,.{int(median(each) < 100)}f} {unit}" for unit, each in units.items()]
        print(f"  {name:28}{', '.join(figures)}")
    print("Ratios, with the least and the most of any round:")
    for ours, unit, peer, its_unit, target in TARGETS:
        if ours in rates and peer in rates:
            ratios = [
                one / other for one, other in zip(rates[ours][unit], rates[peer][its_unit], strict=True)
            ]
            spread = f"{min(ratios):.1f} to {max(ratios):.1f}" + (f"; target {target}" if target else "")
            print(f"  {ours}: {unit} / {peer}: {its_unit} = {median(ratios):.2f} ({spread})")
    print(random_play_in_words(20 * len(MATCHUPS)))


if __name__ == "__main__":
    main()
