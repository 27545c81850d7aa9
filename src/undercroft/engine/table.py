"""The table: what rules call for all that they cannot decide. This one answers inline, with a bot."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from undercroft.engine.choices import Choice, Option, Preferences, Question
from undercroft.engine.events import Event
from undercroft.engine.state import State

C = TypeVar("C", bound=Choice)
T = TypeVar("T")

Choices = Sequence[C] | Callable[[], Sequence[C]]
"""A function that lists them saves the work whenever a preference answers."""

Bot = Callable[[Any, Question, Sequence[Any]], Choice]
"""Given the state, the question and its choices, returns one of them."""


class Table:
    listening = False
    """Whether events are kept, so that rules can skip building a costly one."""
    now = 0
    """When the last answer was given, in milliseconds since 1970. 0 unless it was a person's, and timed."""

    def __init__(self, state: State, preferences: Preferences, bot: Bot) -> None:
        self.state = state
        self.preferences = preferences
        self.bot = bot
        self.asked = 0  # The questions put to the bot.
        self.decisions = 0  # Those of them that had two or more choices.

    def roll(self, sides: int, what: str, stream: str) -> int:
        """A die that the rule book calls for. In own-dice mode the player rolls it."""
        return self.state.dice.below(sides, stream) + 1

    def draw(self, count: int, stream: str) -> int:
        """Chance that is the program's own, such as a room's shape: 0 to count - 1."""
        return self.state.dice.below(count, stream)

    def any_of(self, things: Sequence[T], stream: str) -> T:
        """One of them, by a `draw`."""
        return things[self.draw(len(things), stream)]

    def ask(self, choices: Choices[C], question: Question) -> C:
        answer = question.standing_answer(self.state, self.preferences)
        if answer is None:
            answer = self._ask_bot(choices() if callable(choices) else choices, question)
        return answer  # type: ignore[return-value]

    def recall(self, among: Callable[[str], Sequence[C]], question: Question) -> C | None:
        """Private: `ask`, if the answer is known already, and `among` lists it when given its id."""
        return None

    def pick(self, options: Mapping[str, T], question: Question) -> T:
        """Ask for one of some values, each under its choice id. A single one needs no asking."""
        if len(options) == 1:
            return next(iter(options.values()))
        value: T = self.ask([Option(key, value) for key, value in options.items()], question).value
        return value

    def tell(self, event: Event) -> None:
        """Inline play has no listener."""

    def reveal(self) -> None:
        """Say that a secret came out, so that undoing this move marks the game as rewound."""

    def _ask_bot(self, choices: Sequence[Choice], question: Question) -> Choice:
        self.asked += 1
        self.decisions += len(choices) > 1
        return self.bot(self.state, question, choices)
