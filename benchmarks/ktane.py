"""Solves the Dungeon module for every first digit and set of fights, and times the reading of large logs.

Usage: python benchmarks/ktane.py
"""

import time
from collections import Counter

import undercroft
from undercroft.games.ktane import Move, solve
from undercroft.games.ktane.checker import check_run
from undercroft.games.ktane.commands import RUNS_SHOWN
from undercroft.games.ktane.logs import find_runs

TRAINER_GAMES = 1000
LOG_BYTES = 20 * 2**20


def solve_everything() -> None:
    started, monsters = time.perf_counter(), Counter[int]()
    for pattern in range(2**14):
        fights = [stage for stage in range(1, 15) if pattern >> stage - 1 & 1]
        for digit in range(10):
            monsters[len(solve(f"AB{digit}CD0", pattern % 2 == 0, fights).steps) - 15] += 1
    print(f"{monsters.total():,} combinations solved in {time.perf_counter() - started:.1f} s")


def play_the_solvers_answers() -> None:
    """The solver is told only what a defuser would see: the serial, BOB, and when the light came on."""
    clean = 0
    for seed in range(TRAINER_GAMES):
        game = undercroft.new("ktane", seed, fights=("real", "frequent")[seed % 2], seats="two")
        face, fights, made = game.view("defuser").own.face, list[int](), 0
        bob = any(each.label == "BOB" for each in face.indicators)
        while not game.over:
            game.choose(solve(face.serial, bob, fights).presses[made])
            was_lit, face, made = face.lit, game.view("defuser").own.face, made + 1
            if face.lit and not was_lit:
                fights.append(int(face.display) - 1)
        clean += game.outcome == "won" and not face.strikes
    print(f"the trainer took the solver's answers with no strike in {clean:,} of {TRAINER_GAMES:,} games")


def bomb_log(chatter: int) -> bytes:
    lines = []
    for step in solve("E76UB3", fights=[2, 6, 10, 13]).steps:
        if isinstance(step, Move):
            lines += [f"Stage {step.stage}", f"Roll = {step.roll}", f"Level = {step.level}"]
        else:
            lines += [f"Fighting {step.monster}", f"End of fight : Last monster fought = {step.number}"]
    other = "[Some Other Module #12] The third wire was cut, and that is correct.\r\n" * chatter
    body = "".join(f"{other}[Dungeon #1] {line}\r\n" for line in [*lines, "Stage 16"])
    return f"[SerialNumber] Randomizing Serial Number: E76UB3\r\n{body}".encode()


def read_logs() -> None:
    bomb = bomb_log(chatter=99)
    log = bomb * -(-LOG_BYTES // len(bomb))
    started = time.perf_counter()
    found = find_runs(log)
    assert all(check_run(run).solved for run in found[-RUNS_SHOWN:])
    seconds = time.perf_counter() - started
    size = f"{len(log) / 2**20:.0f} MB"
    print(f"a {size} log, one line in 100 a Dungeon's: {len(found):,} runs found in {seconds:.2f} s")


if __name__ == "__main__":
    solve_everything()
    play_the_solvers_answers()
    read_logs()
