"""Pausing for a person: `ask` unwinds, and the step later runs again from its snapshot and tape."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from undercroft.engine.choices import Caption, Choice, FieldValues, Menu, Preferences, Question, read_fields
from undercroft.engine.dice import Dice
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.events import Event
from undercroft.engine.rules import Rules
from undercroft.engine.state import State
from undercroft.engine.table import Bot, C, Choices, Table

DIE_TOPIC = "die"


class Answer(Struct, frozen=True, tag="answer", omit_defaults=True):
    topic: str
    choice: str
    fields: FieldValues = {}
    at: int = 0


class Face(Struct, frozen=True, tag="face"):
    sides: int
    face: int


class Reseed(Struct, frozen=True, tag="reseed"):
    """Where a fork leaves its game: from here on the dice, and what the seat cannot see, are new."""

    seat: str
    seed: int


Mark = Answer | Face | Reseed


class Pause(BaseException):
    """Unwinds a step that waits for a person. No `except Exception` in the rules can swallow it."""

    def __init__(self, choices: Sequence[Choice], question: Question) -> None:
        self.choices, self.question = choices, question


class TapedTable(Table):
    """Replays a tape in silence, then plays on, taping what it rolls and what is answered."""

    def __init__(
        self,
        rules: Rules[Any],
        state: State,
        preferences: Preferences,
        bot: Bot,
        is_bot: Callable[[str], bool],
        tape: Sequence[Mark] | None,
    ) -> None:
        """`tape` is None for a step that has never run, and whose every event is therefore news."""
        super().__init__(state, preferences, bot)
        self.rules = rules
        self.is_bot = is_bot
        self.tape: list[Mark] = list(tape or ())
        self.listening = tape is None
        self.answer: Answer | None = None  # The person's reply to the question at the tape's end.
        self.hold = False  # Stop at that question, even if a preference could now answer it.
        self.reopen = False  # Stop at the first question that may be come back to.
        self.skipped_reopenable = False
        self.events: list[Event] = []
        self.faces: list[int] = []
        self.revealed = False
        self.repaired = False
        self._played = 0

    def run_step(self) -> Pause | None:
        try:
            self.rules.step(self, self.state)
        except Pause as pause:
            # A paused table is spent. These may refer back to it, which would leave it all to the collector.
            del self.bot, self.is_bot
            return pause.with_traceback(None)
        if self._played < len(self.tape):
            self._cut_tape()
        return None

    def next_step(self, state: State) -> None:
        self.state = state
        self.tape = []
        self._played = 0
        self.listening = True
        self.hold = False

    def roll(self, sides: int, what: str, stream: str) -> int:
        mark = self._peek()
        # The stream moves on even when the face comes from elsewhere, so a replay leaves it as it was.
        face = super().roll(sides, what, stream)
        if isinstance(mark, Face) and mark.sides == sides and 1 <= mark.face <= sides:
            self._played += 1
            return mark.face
        typed_before = isinstance(mark, Answer) and mark.topic == DIE_TOPIC
        if mark is not None and not typed_before:
            self._cut_tape()
        waited_here = mark is None and not self.listening and (self.hold or self.answer is not None)
        if typed_before or waited_here or self.preferences["dice"] == "own":
            face = self._ask_for_face(sides, what) or face
        else:
            self._record(Face(sides, face))
        if self.listening:
            self.faces.append(face)
        return face

    def draw(self, count: int, stream: str) -> int:
        self.reveal()
        return super().draw(count, stream)

    def ask(self, choices: Choices[C], question: Question) -> C:
        choices = choices() if callable(choices) else choices
        mark = self._peek()
        if mark is not None:
            choice = _answered(choices, question, mark)
            if choice is not None:
                self._played += 1
                self.now = mark.at if isinstance(mark, Answer) else 0
                return choice
            self._cut_tape()
        answer = self.answer or self._answer_unasked(choices, question)
        self.answer, self.now = None, answer.at
        self._record(answer)
        choice = _answered(choices, question, answer)
        assert choice is not None, f"{answer} does not answer {question.topic}: the step is not repeatable"
        return choice

    def recall(self, among: Callable[[str], Sequence[C]], question: Question) -> C | None:
        mark = self.tape[self._played] if self._played < len(self.tape) else self.answer
        if isinstance(mark, Answer) and (choice := _answered(among(mark.choice), question, mark)):
            return self.ask([choice], question)
        return None

    def tell(self, event: Event) -> None:
        if self.listening:
            self.events.append(event)

    def reveal(self) -> None:
        self.revealed = self.revealed or self.listening

    def _answer_unasked(self, choices: Sequence[Choice], question: Question) -> Answer:
        """A preference's or a bot's answer. With neither, the step pauses."""
        stop = self.hold or (self.reopen and question.reopens)
        choice = None if stop else question.standing_answer(self.state, self.preferences)
        self.skipped_reopenable |= choice is not None and question.reopens
        if choice is None:
            if not all(self.is_bot(question.seat(each)) for each in choices):
                raise Pause(choices, question)
            choice = self._ask_bot(choices, question)
        return Answer(question.topic, choice.id, choice.filling())

    def _ask_for_face(self, sides: int, what: str) -> int:
        """The face that the player rolled, or 0 to let the program roll."""
        faces = {f"face:{face}": face for face in range(1, sides + 1)} | {"roll": 0}
        question = Menu(
            DIE_TOPIC,
            f"Roll a d{sides}. {what}",
            lambda face: (
                Caption(f"I rolled {face}", die=(sides, face)) if face else Caption("Roll it for me")
            ),
            asked_of=self.rules.roller(self.state),
            ranked=False,
        )
        return self.pick(faces, question)

    def _peek(self) -> Mark | None:
        while self._played < len(self.tape):
            mark = self.tape[self._played]
            if not isinstance(mark, Reseed):
                return mark
            self._played += 1
            self.state.dice = Dice(mark.seed)
            self.rules.redraw_secrets(self.state, mark.seat)
        return None

    def _record(self, mark: Mark) -> None:
        self.tape.append(mark)
        self._played += 1
        self.listening = True
        self.hold = False

    def _cut_tape(self) -> None:
        """The rules have changed since this step began: keep the part of the tape that still fits."""
        del self.tape[self._played :]
        self.repaired = True


def _answered(choices: Sequence[C], question: Question, mark: Mark) -> C | None:
    if isinstance(mark, Answer) and mark.topic == question.topic:
        for choice in choices:
            if choice.id == mark.choice and _fits(choice, mark.fields):
                return choice.filled(mark.fields) if mark.fields else choice
    return None


def _fits(choice: Choice, values: FieldValues) -> bool:
    """A tape may have been edited, or written when the form was another."""
    try:
        return read_fields(choice.asks_for(), values) == values
    except IllegalChoice:
        return False
