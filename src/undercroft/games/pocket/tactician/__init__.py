"""The tactician: a bot that weighs each choice in hit points, by rule of thumb and without search.

Its answer depends only on the state, the question and the choices, so it can take over any game at any point.
"""

from collections.abc import Sequence
from typing import Any

from undercroft.engine.choices import Choice, Question
from undercroft.engine.table import Bot
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.tactician.camping import camp
from undercroft.games.pocket.tactician.exploring import explore
from undercroft.games.pocket.tactician.fighting import fight
from undercroft.games.pocket.tactician.interrupts import adjust, react
from undercroft.games.pocket.tactician.menus import MENUS

_ANSWERS: dict[str, Bot] = {
    "fight": fight,
    "explore": explore,
    "camp": camp,
    "react": react,
    "adjust": adjust,
    **MENUS,
}


def tactician(seed: int) -> Bot:
    """It leaves nothing to chance, so every seed gives the same bot."""
    return _choose


def _choose(state: Pocket, question: Question, choices: Sequence[Any]) -> Choice:
    answer = _ANSWERS.get(question.topic) if len(choices) > 1 else None
    # The rules list the usual answer first, which serves for any question without an answer of its own.
    choice: Choice = answer(state, question, choices) if answer else choices[0]
    return choice
