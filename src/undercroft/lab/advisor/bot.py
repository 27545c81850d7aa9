"""The advisor as a player. It searches only where something is at stake."""

from collections.abc import Callable, Sequence
from typing import Any

from undercroft.engine.choices import Choice, Preferences, Question
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.events import Event
from undercroft.engine.game import Game
from undercroft.engine.rules import Rules
from undercroft.engine.table import Table
from undercroft.engine.tape import TapedTable
from undercroft.lab.advisor.advice import HINT_SECONDS, Suggestion
from undercroft.lab.advisor.decision import Decision, decision_in, every_seat
from undercroft.lab.advisor.search import Search

GLANCE = 10
"""The trials of the rule of thumb that show whether a decision is calm."""


def best_choice(decision: Decision, seed: int, seconds: float = float("inf")) -> str:
    candidates = decision.candidates() if decision.judge.is_in_a_fight() else None
    if not candidates or len(candidates) == 1:
        return decision.rule_of_thumb().id
    search, judge = Search(decision, [each.id for each in candidates], seed), decision.judge
    if judge.is_calm([each.worth for each in search.try_until(search.lead, GLANCE)]):
        return search.lead
    search.run(judge.work // 2, seconds)  # It has no close rivals to tell apart, as a hint has.
    return search.ranked()[0]


def next_move(game: Game, seat: str | None, span: str) -> Suggestion | None:
    """For auto-play. None once the fight or the dungeon is over, or the seat has nothing to choose."""
    try:
        decision = decision_in(game, seat)
    except IllegalChoice:
        return None
    if span not in decision.spans():
        return None
    wanted = best_choice(decision, game.moves, HINT_SECONDS)
    return Suggestion(wanted, decision.label(next(each for each in decision.choices if each.id == wanted)))


class AdvisedPlay:
    """Inline play that keeps each step's snapshot and tape, which a search starts from."""

    def __init__(
        self,
        rules: Rules[Any],
        state: Any,
        preferences: Preferences,
        notice: Callable[[Any, Event], None] | None,
    ) -> None:
        self.rules, self._snapshot = rules, state
        self.table = _NoticingTable(rules, state, preferences, self.choose, every_seat, None)
        self.table.notice = notice

    def step(self, table: Table, state: Any) -> None:
        self._snapshot = state.copy()
        self.table.next_step(state)
        self.table.faces.clear()
        self.rules.step(table, state)

    def choose(self, state: Any, question: Question, choices: Sequence[Choice]) -> Choice:
        if len(choices) == 1:
            return choices[0]
        table = self.table
        decision = Decision(
            self.rules, self._snapshot, table.tape, table.preferences, question.seat(choices[0])
        )
        wanted = best_choice(decision, table.asked)
        return next(each for each in choices if each.id == wanted)


class _NoticingTable(TapedTable):
    notice: Callable[[Any, Event], None] | None = None

    def tell(self, event: Event) -> None:
        if self.notice:
            self.notice(self.state, event)
