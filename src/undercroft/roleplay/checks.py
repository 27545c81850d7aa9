"""What is impossible at any role-playing table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from undercroft.engine.bots import random_bot
from undercroft.engine.choices import SOLO_SEAT, Choice, FieldValues, Question
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.journal import Entry
from undercroft.engine.options import default_preferences
from undercroft.engine.rules import Rules
from undercroft.engine.soundness import failed
from undercroft.engine.table import Table
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Post, Struck
from undercroft.roleplay.guiding import MOST_NOTES
from undercroft.roleplay.picks import MOST_PENDING
from undercroft.roleplay.state import MOST_PLAYERS, RESULTS_KEPT, Pending, Result, Tabletop, player_seats

T = TypeVar("T", bound=Tabletop)

Rehearsal = tuple[object, str, FieldValues]
"""The data that a command would act on, the command's name, and what is typed with it."""

MOST_OPTIONS = 100
MOST_REHEARSALS = 400
_LARGEST_SERIAL = 10**9
_READ_BY_EXPORTS = {Post.kind: (Post, {"voice", "rolls"}), Struck.kind: (Struck, set[str]())}


def table_faults(state: Tabletop, ids: Iterable[str]) -> list[str]:
    """`ids` are those that the game has made from its serial numbers, each after a letter."""
    players = state.players
    numbered: list[tuple[str, Pending | Result]] = [*state.pending.items(), *state.results.items()]
    numbers = [each.number for _, each in numbered] + [int(key[1:]) for key in ids if key[1:].isdecimal()]
    return failed(
        {
            "its seats are impossible": 1 <= len(players) <= MOST_PLAYERS
            and players == ([SOLO_SEAT] if state.solo else player_seats(len(players)))
            and state.standing_in in ("", *players)
            and state.roller in state.seats,
            "something is numbered out of order": min(numbers, default=0) >= 0
            and max(numbers, default=0) <= max(state.serial, state.placed) < _LARGEST_SERIAL
            and min(state.serial, state.placed) >= 0
            and all(key == str(each.number) for key, each in numbered),
            # Taking a roll back can bring back decisions beyond the usual limit.
            "it has too many rolls, decisions or notes": len(state.results) <= RESULTS_KEPT
            and len(state.pending) <= 2 * MOST_PENDING
            and len(state.notes) <= MOST_NOTES
            and all(len(each.options) <= MOST_OPTIONS for each in state.pending.values()),
        }
    )


def journal_faults(journal: Iterable[Entry]) -> Iterator[str]:
    for entry in journal:
        for event in entry.events:
            if event.kind in _READ_BY_EXPORTS and not _is_whole(event.kind, event.data):
                yield f"entry {entry.number} of its journal has a malformed {event.kind} event"


def _is_whole(kind: str, data: dict[str, object]) -> bool:
    shape, also_needed = _READ_BY_EXPORTS[kind]
    try:
        msgspec.convert(data, shape)
    except msgspec.ValidationError:
        return False
    return also_needed <= data.keys()


def table_rehearsals(state: Tabletop) -> Iterator[Rehearsal]:
    for number, pending in state.pending.items():
        for key in pending.options or [""]:
            yield pending, f"pick:{number}:{key}".removesuffix(":"), {}
    for result in state.results.values() if state.guided else ():
        if result.changes:
            yield result, "strike", {"roll": result.number}


def rehearsal_faults(
    rules: Rules[T], states: Sequence[T], rehearsals: Callable[[T], Iterable[Rehearsal]]
) -> Iterator[str]:
    """A decision, or a roll's record, means what its kind makes of it, so the only whole check is to use it.

    Each command is given once, on a copy of the latest state that has its data. What it raises is not caught.
    """
    tried, preferences = set[bytes](), default_preferences(rules)
    for state in reversed(states):
        for rehearsal in () if state.outcome else rehearsals(state):
            if (key := msgspec.json.encode(rehearsal)) in tried or len(tried) >= MOST_REHEARSALS:
                continue
            tried.add(key)
            twin = state.copy()
            with suppress(IllegalChoice):
                rules.step(Table(twin, preferences, _giving(*rehearsal[1:])), twin)
                for fault in rules.faults(twin):
                    yield f"after the choice {rehearsal[1]}, {fault}"


def _giving(name: str, fields: FieldValues) -> Callable[[Tabletop, Question, Sequence[Choice]], Choice]:
    def answer(state: Tabletop, question: Question, choices: Sequence[Choice]) -> Choice:
        if question.topic != "table":
            return random_bot(0)(state, question, choices)
        for each in choices:
            if isinstance(each, Command) and each.name == name:
                return each.filled(fields)
        raise IllegalChoice("It is not on offer.")

    return answer
