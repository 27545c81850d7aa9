"""A bot that knows the manual by heart."""

from collections.abc import Sequence

from undercroft.engine.choices import Choice, Question
from undercroft.engine.table import Bot
from undercroft.games.ktane.state import Trainer
from undercroft.games.ktane.trainer import Act, right_press


def tactician(seed: int) -> Bot:
    def choose(state: Trainer, question: Question, choices: Sequence[Choice]) -> Choice:
        return Act(right_press(state)) if question.topic == "press" else choices[-1]

    return choose
