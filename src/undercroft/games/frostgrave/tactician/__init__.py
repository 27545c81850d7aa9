"""The bot that plays a warband. It shares out jobs, prices each open act in one currency, and takes the best.

It works everything out afresh from what its seat may know, so it needs no memory and no chance.
"""

from collections.abc import Sequence

from undercroft.engine.choices import Choice, Menu, Option, Question
from undercroft.engine.table import Bot
from undercroft.games.frostgrave.campaign import campaign_choice
from undercroft.games.frostgrave.skirmish.activation import Activation
from undercroft.games.frostgrave.skirmish.acts.base import Act
from undercroft.games.frostgrave.state import Frostgrave
from undercroft.games.frostgrave.tactician.acting import best_act
from undercroft.games.frostgrave.tactician.answers import answer


def tactician(seed: int) -> Bot:
    return _choose


def _choose(state: Frostgrave, question: Question, choices: Sequence[Choice]) -> Choice:
    if state.companion:
        # The figures are on a real table, so there is nothing to play.
        untyped = [each for each in choices if not any(field.required for field in each.fields)]
        return next((each for each in untyped if each.id == "finish"), (*untyped, *choices)[0])
    if isinstance(question, Activation):
        return best_act(state, [each for each in choices if isinstance(each, Act)])
    if isinstance(question, Menu) and state.phase not in ("muster", "tally"):
        return answer(state, question, [each for each in choices if isinstance(each, Option)])
    return campaign_choice(state, question, choices)
