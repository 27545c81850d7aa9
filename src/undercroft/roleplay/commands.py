"""A step at a role-playing table asks once, with all that every seat can do, so nobody is ever blocked."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from msgspec import structs

from undercroft.engine.choices import Blocked, Caption, Choice, Field, FieldValues, Question
from undercroft.engine.table import Table
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import GUIDE, Tabletop

STANDING_IN = "for-"


class Command(Choice, frozen=True):
    """`run` takes the filled fields by name. It may raise IllegalChoice, and then nothing changes.

    `shown` may be a function, for a caption that is costly to make.
    """

    name: str
    shown: Caption | Callable[[], Caption]
    run: Callable[..., object]
    form: tuple[Field, ...] = ()
    seat: str = ""
    shared_table: bool = False
    given: FieldValues = {}

    @property
    def id(self) -> str:
        return f"{self.name}@{self.seat}" if self.shared_table else self.name

    def caption(self, state: Any) -> Caption:
        return self.shown() if callable(self.shown) else self.shown

    def asks_for(self) -> tuple[Field, ...]:
        return self.form

    def filled(self, values: FieldValues) -> Self:
        return structs.replace(self, given=values)

    def filling(self) -> FieldValues:
        return self.given


class OpenTable(Question, frozen=True):
    """`list_blocked` gives what a seat might expect to be able to do, and cannot.

    `explain` gives the reason why any other id is refused, or "".
    """

    solo: bool
    words: str
    list_blocked: Callable[[str], list[Blocked]]
    explain: Callable[[str], str] | None = None

    def why_not(self, state: Any, choice_id: str) -> str:
        return self.explain(choice_id) if self.explain else ""

    @property
    def topic(self) -> str:
        return "table"

    @property
    def timed(self) -> bool:
        return not self.solo

    @property
    def has_default(self) -> bool:
        return self.solo

    def prompt(self, state: Any) -> str:
        return self.words

    def seat(self, choice: Choice) -> str:
        assert isinstance(choice, Command)
        return choice.seat

    def blocked_for(self, state: Any, seat: str | None) -> list[Blocked]:
        seat = state.players[0] if self.solo else seat
        return self.list_blocked(seat) if seat else []


def command_name(choice_id: str) -> str:
    """Without its seat, or the mark of a Guide who stands in."""
    return choice_id.partition("@")[0].removeprefix(STANDING_IN)


def pick(
    name: str, label: str, options: Mapping[str, str], required: bool = True, default: str = ""
) -> Field:
    return Field(name, label, "pick", required, options=dict(options), default=default)


def for_absent_player(table: Table, state: Tabletop, commands: Iterable[Command]) -> list[Command]:
    """A player's commands, for the Guide to give. Each says in the log who really gave it."""

    def logged(command: Command) -> Callable[..., object]:
        def run(**given: object) -> None:
            table.tell(Applied(f"The {state.name_of(GUIDE)} acts for {state.name_of(state.standing_in)}."))
            command.run(**given)

        return run

    return [structs.replace(each, name=STANDING_IN + each.name, run=logged(each)) for each in commands]


def take_one(
    table: Table, state: Tabletop, listings: Mapping[str, Callable[[], list[Command]]], question: OpenTable
) -> Command:
    """Asks every seat at once, and carries out the first command given."""

    def of_seat(seat: str) -> list[Command]:
        return [structs.replace(each, seat=seat, shared_table=not state.solo) for each in listings[seat]()]

    def beside(choice_id: str) -> list[Command]:
        seat = choice_id.partition("@")[2]
        return of_seat(seat) if seat in listings else []

    # Listing is most of a step's work, and one that is run again needs only the mover's list.
    command = table.recall(beside, question) or table.ask(
        [each for seat in listings for each in of_seat(seat)], question
    )
    state.roller = command.seat
    command.run(**command.given)
    return command
