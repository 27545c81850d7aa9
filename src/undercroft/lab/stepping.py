"""Inline play turned inside out: the rules run in a greenlet, which hands each question to the caller.

That needs none of the copying and re-running by which a `Game` pauses.
"""

from collections.abc import Sequence
from typing import Any

from greenlet import getcurrent, greenlet

from undercroft.engine.choices import Choice, Preferences, Question
from undercroft.engine.rules import Rules
from undercroft.engine.state import State
from undercroft.engine.table import Table

_Halt = tuple[State, Question | None, Sequence[Choice]]


class Record:
    """All that it takes to play up to the open question again."""

    def __init__(self, rules: Rules[Any], preferences: Preferences, start: State) -> None:
        self.rules, self.preferences = rules, preferences
        self.answers: list[int] = []  # Each is a place among its question's choices.
        self.checkpoint = (start, 0)  # A state between steps, and how many answers led to it.


class Stepper:
    """A game that waits at `question`, which is None once it is over."""

    state: State
    question: Question | None
    choices: Sequence[Choice]

    def __init__(self, record: Record) -> None:
        self.record = record
        self._catch_up()

    def answer(self, index: int) -> None:
        """Make one of `choices`. If the rules crash or are interrupted, the game stays where it was."""
        if self._runner.parent is not getcurrent():
            self._catch_up()  # A greenlet cannot be resumed from another thread.
        try:
            self.state, self.question, self.choices = self._runner.switch(self.choices[index])
        except BaseException:
            self._catch_up()
            raise
        self.record.answers.append(index)

    def _catch_up(self) -> None:
        # A waiting greenlet unwinds when it is dropped, but is never collected from a cycle.
        # So nothing that runs in it may refer to this object.
        self._runner = greenlet(_play)
        self.state, self.question, self.choices = self._runner.switch(self.record)


def _play(record: Record) -> _Halt:
    start, replayed = record.checkpoint
    state, known, step = start.copy(), len(record.answers), record.rules.step

    def replay(state: State, question: Question, choices: Sequence[Choice]) -> Choice:
        nonlocal replayed
        if replayed == known:
            table.bot = _ask_caller
            return _ask_caller(state, question, choices)
        replayed += 1
        return choices[record.answers[replayed - 1]]

    table = Table(state, record.preferences, replay)
    while state.outcome is None and replayed < known:
        # So that a game which changes thread at every move is not replayed from its start each time.
        record.checkpoint = (state.copy(), replayed)
        step(table, state)
    while state.outcome is None:
        step(table, state)
    return state, None, ()


def _ask_caller(state: State, question: Question, choices: Sequence[Choice]) -> Choice:
    return getcurrent().parent.switch(state, question, choices)  # type: ignore[no-any-return]
