"""What a worker does: it plays some of one variant's games."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from undercroft.engine.autoplay import QUESTION_LIMIT
from undercroft.engine.choices import Choice, Question
from undercroft.engine.dice import Dice, derive
from undercroft.engine.errors import BadSetup
from undercroft.engine.events import Event
from undercroft.engine.options import default_preferences, read_options
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.study import Study
from undercroft.engine.table import Bot, Table
from undercroft.lab.advisor.bot import AdvisedPlay
from undercroft.lab.simulator.axes import ADVISOR, best_quick_bot, study_type
from undercroft.lab.simulator.job import Variant
from undercroft.lab.simulator.tally import Tally, Use

MOST_REPLACEMENTS = 200
CUT_OFF = "cut off"


class Unreachable(BadSetup):
    """No hero lives to begin the part of the game that counts."""


def game_seed(seed: int, number: int, attempt: int = 0) -> int:
    """The same for every variant: that is what pairs their games."""
    return derive(seed, f"game/{number}/{attempt}") % 10**12


def play_games(variant: Variant, seed: int, numbers: range, limit: int) -> tuple[Tally, float]:
    """With the seconds that it took."""
    started, player, tally = time.perf_counter(), _Player(variant, limit), Tally(numbers.start)
    for number in numbers:
        player.play(seed, number, tally)
    return tally, time.perf_counter() - started


class _WatchedTable(Table):
    listening = True
    study: Study[Any]

    def tell(self, event: Event) -> None:
        self.study.notice(self.state, event)


class _Player:
    def __init__(self, variant: Variant, limit: int) -> None:
        self.variant, self.limit = variant, limit
        self.rules = rules = find_rules(variant.game)
        self.content, self.study_type = load_content(rules, variant.packs), study_type(rules)
        self.setup, preferred = read_options(rules, self.study_type(self.content, variant.options).setup())
        self.preferences = default_preferences(rules) | preferred

    def play(self, seed: int, number: int, tally: Tally) -> None:
        study = self.study_type(self.content, self.variant.options)
        state, replaced = self._after_prelude(study, seed, number)
        uses: Counter[Use] = Counter()
        decisions = self._play_out(study, state, uses)
        ended, bit = study.is_over(state), 1 << number - tally.first
        tally.played |= bit
        tally.won |= bit * (ended and study.won(state))
        tally.cut_off += not ended
        tally.decisions += decisions
        tally.heroes += study.heroes(state)
        tally.replaced += replaced
        tally.last_stage = max(tally.last_stage, study.reached(state))
        tally.endings[study.ending(state) if ended else CUT_OFF] += 1
        tally.deaths.update(study.deaths(state))
        tally.uses.update(uses)
        tally.games_using.update(uses.keys())

    def _after_prelude(self, study: Study[Any], seed: int, number: int) -> tuple[Any, int]:
        """The same bot plays every prelude, so that bots are compared on the same heroes."""
        rules = self.rules
        for attempt in range(MOST_REPLACEMENTS):
            state = rules.start(self.setup, self.content, Dice(game_seed(seed, number, attempt)))
            state.bind(self.content)
            if study.is_prelude(state):
                table = Table(state, self.preferences, rules.make_bot(best_quick_bot(rules), state.dice.seed))
                most = max(self.limit, QUESTION_LIMIT)
                while study.is_prelude(state) and state.outcome is None and table.asked < most:
                    rules.step(table, state)
            if not study.is_prelude(state):
                return state, attempt
        raise Unreachable(
            f"Of {MOST_REPLACEMENTS} heroes in a row, none lived to begin the part that counts: make the "
            "earlier part easier."
        )

    def _play_out(self, study: Study[Any], state: Any, uses: Counter[Use]) -> int:
        rules, seed = self.rules, state.dice.seed
        if self.variant.bot == ADVISOR:
            advised = AdvisedPlay(rules, state, self.preferences, study.notice if study.listens else None)
            advised.table.bot = self._seated(state, _counting(advised.choose, study, uses))
            table: Table = advised.table
            step: Callable[[Table, Any], None] = advised.step
        else:
            bot = _counting(rules.make_bot(self.variant.bot, derive(seed, "autoplay")), study, uses)
            table = (_WatchedTable if study.listens else Table)(
                state, self.preferences, self._seated(state, bot)
            )
            table.study, step = study, rules.step  # type: ignore[attr-defined]
        while not study.is_over(state) and table.asked < self.limit:
            step(table, state)
        return table.decisions

    def _seated(self, state: Any, bot: Bot) -> Bot:
        """A seat that is the program's own keeps its own bot."""
        own = {
            seat: self.rules.make_bot(name, derive(state.dice.seed, seat))
            for seat, name in self.rules.seats(state).items()
            if name
        }

        def choose(state: Any, question: Question, choices: Sequence[Choice]) -> Choice:
            return own.get(question.seat(choices[0]), bot)(state, question, choices)

        return choose if own else bot


def _counting(bot: Bot, study: Study[Any], uses: Counter[Use]) -> Bot:
    def choose(state: Any, question: Question, choices: Sequence[Choice]) -> Choice:
        choice = bot(state, question, choices)
        if use := study.use(state, choice):
            uses[use] += 1
        return choice

    return choose
