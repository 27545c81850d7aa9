"""A decision as one seat faces it, and trials of what could follow."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

from undercroft.engine.choices import Choice, Preferences, Question
from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup, IllegalChoice
from undercroft.engine.game import Game
from undercroft.engine.judge import Judge
from undercroft.engine.rules import Rules
from undercroft.engine.table import Table
from undercroft.engine.tape import DIE_TOPIC, Answer, Mark, Reseed, TapedTable

FIGHT, DUNGEON = "fight", "dungeon"
LONGEST_TRIAL = 300
"""In steps. A fight that neither side can end is judged as it stands."""


class Trial(Struct, frozen=True, gc=False):
    worth: float
    measures: Sequence[float]
    steps: int


class _Aligned(Table):
    """Gives each purpose its own dice, so that two choices tried on one seed meet much the same luck."""

    stale: Dice | None = None  # The game's own, while the tape is replayed.

    def roll(self, sides: int, what: str, stream: str) -> int:
        dice = self.state.dice
        return dice.below(sides, what if dice is not self.stale else stream) + 1


class _Resumed(TapedTable, _Aligned):
    pass


class Decision:
    """All that it holds has had its dice and its secrets replaced, but for the snapshot that it replays."""

    def __init__(
        self, rules: Rules[Any], snapshot: Any, tape: Sequence[Mark], preferences: Preferences, seat: str
    ) -> None:
        assert rules.judge
        self.rules, self.seat = rules, seat
        self._snapshot, self._tape = snapshot, tuple(tape)
        self._preferences = {**preferences, "dice": "auto"}
        self._tactician = rules.make_bot("tactician", 0)
        table = self._replay(Reseed(seat, 0))
        table.hold, table.is_bot = True, lambda seat: False
        pause = table.run_step()
        assert pause is not None
        self.state: Any = table.state
        self.question: Question = pause.question
        self.choices = [each for each in pause.choices if self.question.seat(each) == seat and _is_bare(each)]
        self.judge: Judge[Any] = resolve_name(rules.judge)(self.state, seat)

    def is_open(self) -> bool:
        advised = self.rules.has_advisor(self.state, self.seat)
        return advised and bool(self.choices) and self.judge.may_advise(self.choices)

    def spans(self) -> list[str]:
        """The stretches of play that this decision lies in."""
        return [FIGHT] * self.judge.is_in_a_fight() + [DUNGEON] * self.judge.is_in_a_dungeon()

    def label(self, choice: Choice) -> str:
        return self.question.caption(self.state, choice).label

    def rule_of_thumb(self) -> Choice:
        """What the tactician would choose."""
        if self.question.topic == DIE_TOPIC:
            return self.choices[-1]  # Let the program roll.
        return self._tactician(self.state, self.question, self.choices)

    def candidates(self) -> list[Choice] | None:
        """The rule of thumb comes first. None if this is no decision for trials."""
        found = (
            None if self.question.topic == DIE_TOPIC else self.judge.candidates(self.question, self.choices)
        )
        if found is None:
            return None
        lead = self.rule_of_thumb()
        return [lead, *(each for each in found if each is not lead)]

    def trial(self, choice_id: str, seed: int) -> Trial:
        """Make the choice, and let the tactician play on to the judge's horizon."""
        resumed = self._replay(Reseed(self.seat, seed), Answer(self.question.topic, choice_id))
        resumed.run_step()
        state, judge, step = resumed.state, self.judge, self.rules.step
        judge.hasten(state)
        table, steps = _Aligned(state, self._preferences, self._tactician), 1
        while state.outcome is None and steps < LONGEST_TRIAL and not judge.is_settled(state):
            step(table, state)
            steps += 1
        return Trial(judge.worth(state), judge.measure(state), steps)

    def _replay(self, *marks: Mark) -> TapedTable:
        state = self._snapshot.copy()
        table = _Resumed(
            self.rules, state, self._preferences, self._tactician, every_seat, (*self._tape, *marks)
        )
        table.stale = state.dice
        return table


def must_have_an_advisor(game: Game) -> None:
    if not game.rules.judge:
        raise BadSetup(f"{game.rules.title} has no advisor.")


def decision_in(game: Game, seat: str | None) -> Decision:
    """With no seat, that of the first open choice. IllegalChoice if there is nothing to advise on."""
    must_have_an_advisor(game)
    if game.over:
        raise IllegalChoice("The game is over, so there is nothing to choose: review it instead.")
    seat = game.view(seat).seat if seat else game.choices[0].seat
    position = game.position
    decision = Decision(game.rules, position.snapshot, position.tape, game.preferences, seat or "")
    if not decision.is_open():
        raise IllegalChoice("This seat has nothing for the advisor to weigh just now.")
    return decision


def every_seat(seat: str) -> bool:
    """For a table at which a bot plays them all."""
    return True


def _is_bare(choice: Choice) -> bool:
    return not any(field.required for field in choice.asks_for())
