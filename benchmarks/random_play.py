"""Random decisions in every mode of each game, with the invariants checked after every step.

A game depends only on its name and seed: `--first SEED --decisions 1` plays a failed one again.
Most are played inline. Every 53rd pauses as for a person, with undo and own dice. In every 101st the
tactician makes most moves, to reach late states; its moves are checked, but not counted. A game is cut off
after 1,000 questions. A mode whose games are long and costly comes up less often: each one's share is shown.

python benchmarks/random_play.py [GAME]... [--decisions 1000000] [--first 0]
"""

import argparse
import gc
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import undercroft
from undercroft.engine.starting import begin
from undercroft.engine.table import Table

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.edited_saves.playing import MODES, STYLES, has_tactician, move, typed, wander

LONGEST_GAME = 1000
STEPS_BETWEEN_LOOKS = 1000
MOST_STEPS_UNASKED = 20_000
WEIGHTS = {"table": 1, "rival": 10, "versus": 25}
USUAL_WEIGHT = 200


class Run:
    """One game. `decisions` counts the random ones that had two or more choices."""

    def __init__(self, name, seed):
        self.seed, self.random, self.decisions = seed, Random(seed), 0
        weights = [WEIGHTS.get(each.get("mode"), USUAL_WEIGHT) for each in MODES[name]]
        self.game = undercroft.new(name, seed, **self.random.choices(MODES[name], weights)[0])
        self.style = self.random.choice(STYLES)
        led = seed % 101 == 100 and has_tactician(self.game)
        self.leader = self.game.rules.make_bot("tactician", seed) if led else None
        self.before_typing = None

    def play(self):
        (self.play_paused if self.seed % 53 == 52 else self.play_inline)()

    def play_paused(self):
        game = self.game
        game.clock = lambda: 1_800_000_000 + game.revision
        while not game.over and game.revision < LONGEST_GAME:
            check_choices(game.choices)
            self.decisions += len(game.choices) > 1
            move(game, self.random, self.style)
            check_state(game.rules, game.position.snapshot)
            if (chance := self.random.random()) < 0.02:
                game.undo()
            elif chance < 0.03:
                game.prefer(dice=self.random.choice(["auto", "auto", "own"]))
            elif chance < 0.035:
                check_shown_and_saved(game)

    def play_inline(self):
        game, rules = self.game, self.game.rules
        table = Table(game.position.snapshot.copy(), game.preferences, self.answer)
        unasked = 0
        while table.state.outcome is None and table.asked < LONGEST_GAME:
            asked, self.before_typing = table.asked, None
            try:
                rules.step(table, table.state)
            except undercroft.IllegalChoice:
                if self.before_typing is None:
                    raise
                table.state = self.before_typing
                self.decisions -= 1
            check_state(rules, table.state)
            unasked = 0 if table.asked > asked else unasked + 1
            assert unasked < MOST_STEPS_UNASKED, "the game goes on for ever with no question"
            if self.random.randrange(STEPS_BETWEEN_LOOKS) == 0:
                packs = game.save(0).packs
                check_shown_and_saved(begin(rules, table.state.copy(), game.preferences, game.setup, packs))

    def answer(self, state, question, choices):
        check_choices(choices)
        if self.leader and self.random.random() < 0.85:
            return self.leader(state, question, choices)
        self.decisions += len(choices) > 1
        while True:
            choice = wander(self.random, self.style, choices)
            if not (fields := choice.asks_for()):
                return choice
            values = typed(self.random, fields)
            if all(each.name in values for each in fields if each.required):
                self.before_typing = state.copy()  # The rules may yet refuse what was typed.
                return choice.filled(values)


def check_choices(choices):
    assert choices, "there is no choice"
    assert len({each.id for each in choices}) == len(choices), "two choices have one id"


def check_state(rules, state):
    faults = rules.faults(state)
    assert not faults, faults


def check_shown_and_saved(game):
    assert all(game.view(seat).title for seat in game.seats) and game.summary
    assert all(each.label and each.seat in game.seats for each in game.choices)
    text = game.dumps()
    assert undercroft.loads(text).dumps() == text, "the save does not come back the same"


def play_many(name, wanted, first):
    decisions, seed, failures, started = 0, first, 0, time.process_time()
    by_mode = Counter()
    while decisions < wanted:
        run = Run(name, seed)
        try:
            run.play()
        except Exception as error:
            failures += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            print(f"{name}, seed {seed}: {error!r:.200} at {Path(place.filename).name}:{place.lineno}")
            if wanted == 1:
                raise
        if (decisions + run.decisions) // 100_000 > decisions // 100_000:
            print(f"  {name}: {decisions + run.decisions:,} by seed {seed}", file=sys.stderr)
        by_mode[run.game.setup.get("mode", "all")] += run.decisions
        decisions, seed = decisions + run.decisions, seed + 1
    print(
        f"{name}: {decisions:,} decisions, {seed - first:,} games (seeds {first} to {seed - 1}), "
        f"{failures} failures, {time.process_time() - started:.0f} CPU seconds"
    )
    print("  by mode: " + ", ".join(f"{mode} {count:,}" for mode, count in by_mode.most_common()))
    return failures


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", default=list(MODES))
    parser.add_argument("--decisions", type=int, default=1_000_000)
    parser.add_argument("--first", type=int, default=0)
    options = parser.parse_args()
    gc.set_threshold(50_000)
    sys.exit(sum(play_many(name, options.decisions, options.first) for name in options.games) > 0)


if __name__ == "__main__":
    main()
