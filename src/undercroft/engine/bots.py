"""The one bot that plays every game."""

from collections.abc import Sequence
from typing import Any

from undercroft.engine.choices import Choice, Question
from undercroft.engine.dice import Dice
from undercroft.engine.table import Bot


def random_bot(seed: int) -> Bot:
    """Takes any choice that needs nothing typed."""
    dice = Dice(seed)

    def choose(state: Any, question: Question, choices: Sequence[Choice]) -> Choice:
        choice = choices[dice.below(len(choices), "bot")]
        if choice.asks_for() and _needs_typing(choice):
            bare = [each for each in choices if not _needs_typing(each)]
            return bare[dice.below(len(bare), "bot")]
        return choice

    return choose


def _needs_typing(choice: Choice) -> bool:
    return any(field.required for field in choice.asks_for())
