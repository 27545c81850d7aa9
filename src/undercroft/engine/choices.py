"""Choices and questions. Rules make bare values; ids, labels and odds are computed on demand."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct, structs

from undercroft.engine.errors import IllegalChoice, quoted, unknown
from undercroft.engine.text import printable, slug

SOLO_SEAT = "player"

Point = tuple[int, int]
Preferences = Mapping[str, str]
FieldValues = dict[str, str | int]


class Field(Struct, frozen=True):
    """Something typed along with a choice. `least` and `most` bound a number, or a text's length."""

    name: str
    label: str
    kind: Literal["line", "text", "number", "pick"] = "line"
    required: bool = True
    least: int = 0
    most: int = 200
    options: dict[str, str] = {}  # For a pick: each value, with its label. The first is the likeliest.
    default: str | int = ""  # What a form starts with.

    def read(self, given: object) -> str | int:
        """The value as the rules want it, or IllegalChoice."""
        if self.kind == "number":
            return self._read_number(given)
        if self.kind == "pick":
            return self._read_pick(given)
        text = str(given).replace("\r\n", "\n").strip()
        if printable(text) != text or (self.kind == "line" and "\n" in text):
            raise IllegalChoice(f"The {self.name} holds a control character: use plain text.")
        if not self.least <= len(text) <= self.most:
            raise IllegalChoice(f"The {self.name} takes {self.least} to {self.most} characters.")
        return text

    def _read_pick(self, given: object) -> str:
        wanted = slug(str(given))
        by_label = (key for key, label in self.options.items() if slug(label) == wanted)
        key = wanted if wanted in self.options else next(by_label, None)
        if key is None:
            raise IllegalChoice(unknown(self.name, given, self.options))
        return key

    def _read_number(self, given: object) -> int:
        try:
            number = int(str(given))
        except ValueError:
            number = None
        if number is None or not self.least <= number <= self.most:
            raise IllegalChoice(
                f"The {self.name} is a whole number from {self.least} to {self.most}, not {quoted(given)}."
            )
        return number


class Slot(Struct, frozen=True):
    """Where a choice sits on an action bar. A question whose choices have none is shown as a prompt."""

    section: str
    icon: str = ""  # A Lucide icon's name.
    order: int = 0  # Within its section, so that it keeps its place while it is blocked.
    key: str = ""  # A key of its own. Otherwise it gets the next free one.
    direct: bool = False  # A click on its square makes it, with no action picked first.
    at_weakest: bool = False  # Its card goes straight for the foe with least health.


class Caption(Struct, frozen=True):
    """How a choice is shown."""

    label: str
    detail: str = ""
    cost: str = ""
    odds: float | None = None
    group: str = ""  # A front end may fold the choices of one group under this name.
    group_detail: str = ""
    repeats: bool = False  # People take several of this group in a row.
    square: Point | None = None
    target: str = ""  # The mark of the foe that it is aimed at.
    pin: bool = False  # The square itself is what is chosen, so a map should mark it.
    area: tuple[Point, ...] = ()  # The squares that it would affect.
    die: tuple[int, int] | None = None  # The sides and the face of a die to show with it.
    badge: str = ""  # A word or two, for its square on a map.
    rule: str = ""  # The key of a topic in the game's reference.
    slot: Slot | None = None
    letter: str = ""  # In a terminal it makes the choice, even if it is a command's letter too.


class Blocked(Struct, frozen=True):
    """Something that the player might expect to choose, and why they cannot."""

    id: str
    label: str
    reason: str
    cost: str = ""
    slot: Slot | None = None


class Choice(Struct, frozen=True, gc=False):
    """A small typed value. Each of its `fields` is also an attribute, which the answer fills."""

    verb: ClassVar[str]
    fields: ClassVar[tuple[Field, ...]] = ()

    @property
    def id(self) -> str:
        """Readable, unique within its question, and the same in every release."""
        return self.verb

    def caption(self, state: Any) -> Caption:
        return Caption(self.id.capitalize())

    def asks_for(self) -> tuple[Field, ...]:
        return self.fields

    def needs_typing(self) -> bool:
        """A bot cannot make such a choice."""
        return any(field.required for field in self.asks_for())

    def filled(self, values: FieldValues) -> Self:
        return structs.replace(self, **values)

    def filling(self) -> FieldValues:
        values = {field.name: getattr(self, field.name) for field in self.fields}
        return {name: value for name, value in values.items() if value not in (None, "")}


class Option(Choice, frozen=True):
    """One line of a `Menu`."""

    key: str
    value: Any

    @property
    def id(self) -> str:
        return self.key


class Question(Struct, frozen=True, gc=False):
    """What is being decided. The choices that go with it are the one source of legality."""

    @property
    def reopens(self) -> bool:
        """Whether the player may come back to it just after a preference has answered it for them."""
        return False

    @property
    def has_default(self) -> bool:
        """Whether the first choice is the likeliest, so that one key may take it."""
        return True

    @property
    def timed(self) -> bool:
        """Whether the time of a person's answer is recorded, for the rules to read as `table.now`."""
        return False

    @property
    def topic(self) -> str:
        return type(self).__name__.lower()

    def prompt(self, state: Any) -> str:
        return "What now?"

    def context(self, state: Any) -> list[str]:
        """Lines that the player needs in order to answer."""
        return []

    def seat(self, choice: Choice) -> str:
        return SOLO_SEAT

    def caption(self, state: Any, choice: Choice) -> Caption:
        return choice.caption(state)

    def blocked(self, state: Any) -> list[Blocked]:
        return []

    def blocked_for(self, state: Any, seat: str | None) -> list[Blocked]:
        """For a question that several seats answer. With no seat, only what any of them may know."""
        return self.blocked(state)

    def why_not(self, state: Any, choice_id: str) -> str:
        """Why an id that is neither open nor blocked is refused, if there is more to say than that."""
        return ""

    def standing_answer(self, state: Any, preferences: Preferences) -> Choice | None:
        """The choice that the player's preferences make for them, if any."""
        return None


class Menu(Question, frozen=True):
    """A question that needs no class of its own. `about` is its subject, for bots."""

    name: str
    text: str
    describe: Callable[[Any], Caption]
    about: Any = None
    asked_of: str = SOLO_SEAT
    ranked: bool = True

    @property
    def has_default(self) -> bool:
        return self.ranked

    @property
    def topic(self) -> str:
        return self.name

    def prompt(self, state: Any) -> str:
        return self.text

    def seat(self, choice: Choice) -> str:
        return self.asked_of

    def caption(self, state: Any, choice: Choice) -> Caption:
        return self.describe(choice.value) if isinstance(choice, Option) else choice.caption(state)


class Offer:
    """An open choice, as programs and front ends see it."""

    id: str
    seat: str
    fields: tuple[Field, ...]

    def __init__(self, state: Any, question: Question, choice: Choice) -> None:
        self._state, self._question, self._choice = state, question, choice
        self.id = choice.id
        self.seat = question.seat(choice)
        self.fields = choice.asks_for()

    @cached_property
    def caption(self) -> Caption:
        return self._question.caption(self._state, self._choice)

    @property
    def label(self) -> str:
        return self.caption.label

    def as_dict(self) -> dict[str, Any]:
        fields = [structs.asdict(field) for field in self.fields]
        return {"id": self.id, "seat": self.seat, "fields": fields, **structs.asdict(self.caption)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Offer) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Offer {self.id}: {self.label}>"


def read_fields(fields: Sequence[Field], given: Mapping[str, object]) -> FieldValues:
    """Check what was typed along with a choice."""
    names = [field.name for field in fields]
    for name in given:
        if name not in names:
            hint = "" if names else " This choice takes none."
            raise IllegalChoice(unknown("field", name, names) + hint)
    values: FieldValues = {}
    for field in fields:
        value = given.get(field.name)
        if value is not None and str(value).strip():
            values[field.name] = field.read(value)
        elif field.required:
            raise IllegalChoice(f"This choice needs its {field.name}: add {field.name}=...")
    return values
