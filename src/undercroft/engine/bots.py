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
        if choice.asks_for() and choice.needs_typing():
            bare = [each for each in choices if not each.needs_typing()]
            return dice.any_of(bare, "bot")
        return choice

    return choose
