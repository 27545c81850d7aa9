"""A game in play: it runs the rules up to a person's decision, and keeps the journal and the undo list."""

import time
from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import Any

import msgspec
from msgspec import structs

from undercroft.engine.choices import Choice, Offer, Question, read_fields
from undercroft.engine.dice import derive
from undercroft.engine.errors import BadSetup, IllegalChoice, quoted, unknown
from undercroft.engine.events import Note
from undercroft.engine.journal import Entry, EntryKind, Report, report
from undercroft.engine.options import default_preferences, read_preferences, read_seed
from undercroft.engine.packs import load_content, load_reference
from undercroft.engine.rules import Rules
from undercroft.engine.saves import Position, Save
from undercroft.engine.table import Bot
from undercroft.engine.tape import Answer, Pause, Reseed, TapedTable
from undercroft.engine.views import Topic, View

UNDO_DEPTH = 200
UNDO_DEPTH_IN_TEXT = 20
_REPAIRED = "The rules have changed since this move was begun, so the rest of it is asked again."


class _Halt:
    """A position as it looks once its tape has been replayed."""

    def __init__(self, position: Position[Any], state: Any, pause: Pause | None) -> None:
        self.position, self.state, self.pause = position, state, pause

    @cached_property
    def offers(self) -> list[Offer]:
        pause = self.pause
        return [Offer(self.state, pause.question, choice) for choice in pause.choices] if pause else []


class Game:
    """Make one with `undercroft.new` or `undercroft.loads`."""

    rewound: bool
    """Whether a roll or a secret has ever been undone."""
    _halt: _Halt

    def __init__(self, rules: Rules[Any], save: Save[Any]) -> None:
        """Take up a save. One with an empty journal is a game that has yet to begin."""
        self.rules = rules
        self.seed = save.seed
        self.setup = save.setup
        self.rewound = save.rewound
        self.clock: Callable[[], float] = time.time
        self._packs = save.packs
        self._content = load_content(rules, save.packs)
        self._preferences = default_preferences(rules) | read_preferences(rules, save.preferences)
        self._past = list(save.past)
        self._journal = list(save.journal)
        for position in (*save.past, save.position):
            position.snapshot.bind(self._content)
        if save.journal:
            self._return_to(save.position)
        else:
            self._log("start", self._run(save.position, fresh=True), fields=self.preferences)

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def choices(self) -> list[Offer]:
        """What can be chosen now, by any seat."""
        return list(self._halt.offers)

    @property
    def outcome(self) -> str | None:
        """None while playing, then "won", "lost", "abandoned" or a word of the game's own."""
        outcome: str | None = self._halt.position.snapshot.outcome
        return outcome

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def moves(self) -> int:
        """The choices made, less those undone."""
        return self._halt.position.moves

    @property
    def revision(self) -> int:
        """The number of the last journal entry. Every change raises it, even an undo."""
        return self._journal[-1].number

    @property
    def last_entry(self) -> Entry:
        """Private: it has every seat's secrets."""
        return self._journal[-1]

    @property
    def seats(self) -> list[str]:
        return list(self.rules.seats(self.state))

    @property
    def preferences(self) -> dict[str, str]:
        return dict(self._preferences)

    @property
    def state(self) -> Any:
        """The game's own state at this decision, secrets and all. Read it; never change it."""
        return self._halt.state

    @property
    def position(self) -> Position[Any]:
        """Private."""
        return self._halt.position

    @property
    def summary(self) -> str:
        return self.rules.summary(self.state)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_reopen(self) -> bool:
        return self.position.reopens and self.can_undo and self._journal[-1].kind == "move"

    @property
    def undo_is_free(self) -> bool:
        """False if undoing would take back a die or a secret, and so mark the game as rewound."""
        return not self._halt.position.spoiled

    def view(self, seat: str | None = None) -> View:
        """What a seat sees. With no seat: the only person's view, or else an onlooker's."""
        seat = self._viewer(seat)
        state, pause = self.state, self._halt.pause
        waiting_for = list(dict.fromkeys(offer.seat for offer in self._halt.offers))
        asked: dict[str, Any] = {}
        if pause and seat in waiting_for:
            question = pause.question
            asked = {
                "topic": question.topic,
                "prompt": question.prompt(state),
                "context": question.context(state),
                "blocked": question.blocked_for(state, seat),
                "has_default": question.has_default,
            }
        return View(
            **structs.asdict(self.rules.scene(state, seat)),
            **asked,
            title=self.rules.title,
            seat=seat,
            waiting_for=waiting_for,
            outcome=self.outcome,
            rewound=self.rewound,
        )

    def journal(self, seat: str | None = None) -> list[Entry]:
        """The record so far, as that seat may know it."""
        seat = self._viewer(seat)
        return [entry.seen_by(seat) for entry in self._journal]

    def reference(self) -> list[Topic]:
        return load_reference(self.rules, self._packs)

    def choose(self, choice_id: str, /, **fields: object) -> list[Report]:
        """Make a choice, and return what came of it. An illegal one changes nothing."""
        offer, question = self._find(choice_id)
        values = read_fields(offer.fields, fields)
        before = self._halt.position
        at = round(self.clock() * 1000) if question.timed else 0
        table = self._run(before, answer=Answer(question.topic, offer.id, values, at))
        self._remember(before)
        entry = self._log("move", table, offer.label, seat=offer.seat, choice=offer.id, fields=values, at=at)
        return list(entry.seen_by(offer.seat).events)

    def suggest(self, bot: str | Bot = "tactician") -> str:
        """The id of the choice that a bot would make now."""
        pause = self._pause()
        if isinstance(bot, str):
            bot = self.rules.make_bot(bot, derive(self.seed, f"suggest/{self.moves}"))
        return bot(self.state, pause.question, pause.choices).id

    def undo(self) -> None:
        """Go back to the last decision. Going back past a die or a secret marks the game as rewound."""
        if not self._past:
            raise IllegalChoice("There is nothing more to undo.")
        rewinds = not self.undo_is_free
        self._return_to(self._past[-1])
        self._past.pop()
        self.rewound = self.rewound or rewinds
        words = "Undone, past a roll or a secret: the game is marked as rewound." if rewinds else "Undone."
        self._log("undo", None, words)

    def reopen(self) -> None:
        """Come back to a question that a preference answered during the last move, if `can_reopen`."""
        if not self.can_reopen:
            raise IllegalChoice("The last move has nothing to come back to.")
        move, before = self._journal[-1], self._past[-1]
        asked = self.copy()
        asked._return_to(before)
        self._run(before, answer=Answer(asked._pause().question.topic, move.choice, move.fields), reopen=True)
        self._log("reopen", None, "Looking again at what was rolled.")

    def prefer(self, /, **preferences: str) -> list[Report]:
        """Change how the player is asked. A new preference may answer the open question at once."""
        changes = read_preferences(self.rules, preferences)
        self._preferences = self._preferences | changes
        words = ", ".join(f"{name} = {value}" for name, value in changes.items())
        entry = self._log("prefer", self._run(self._halt.position), f"Preferences: {words}.", fields=changes)
        return list(entry.seen_by(self._viewer(None)).events)

    def abandon(self) -> None:
        """End the game unfinished. It counts as a move, and can be undone."""
        self._pause()
        before, state = self._halt.position, self.state.copy()
        state.outcome = "abandoned"
        self._halt = _Halt(Position(state, (), before.moves + 1, spoiled=False), state, None)
        self._remember(before)
        self._log("abandon", None, "The game is abandoned.")

    def copy(self, whole: bool = True) -> "Game":
        """An independent game. If not `whole`, it has no undo, and only the journal's last entry."""
        return self.trimmed(len(self._journal), len(self._past)) if whole else self.trimmed(1, 0)

    def trimmed(self, entries: int, undos: int) -> "Game":
        """Private: a copy with only the end of the journal and of the undo list."""
        twin = copy(self)
        twin._journal, twin._past = self._journal[-entries:], self._past[-undos:] if undos else []
        return twin

    def fork(self, seat: str | None, seed: int) -> "Game":
        """A copy to search: the same as far as the seat knows, with new dice and new secrets."""
        twin = copy(self)
        twin.seed = read_seed(seed)
        twin._past, twin._journal = [], [Entry(1, "start")]
        position = self._halt.position
        reseed = Reseed(self._viewer(seat) or "", twin.seed)
        twin._return_to(structs.replace(position, tape=(*position.tape, reseed)))
        return twin

    def save(self, undo_depth: int = UNDO_DEPTH) -> Save[Any]:
        """Private: the shape of a save may change with its format. Use `dumps`."""
        return Save(
            game=self.name,
            seed=self.seed,
            setup=self.setup,
            packs=self._packs,
            preferences=self.preferences,
            rewound=self.rewound,
            position=self._halt.position,
            past=self._past[max(0, len(self._past) - undo_depth) :],
            journal=list(self._journal),
        )

    def dumps(self) -> str:
        """The whole game as JSON text, for `undercroft.loads`."""
        return msgspec.json.encode(self.save(UNDO_DEPTH_IN_TEXT)).decode()

    def __repr__(self) -> str:
        return f"<Game {self.name}: {self.summary}>"

    def _pause(self) -> Pause:
        if self._halt.pause is None:
            raise IllegalChoice(f"The game is over ({self.outcome}): undo, or start another.")
        return self._halt.pause

    def _find(self, choice_id: str) -> tuple[Offer, Question]:
        question = self._pause().question
        wanted = str(choice_id).strip().lower()
        for offer in self._halt.offers:
            if offer.id.lower() == wanted:
                return offer, question
        for blocked in question.blocked_for(self.state, None):
            if blocked.id in (wanted, wanted.partition(":")[0]):
                raise IllegalChoice(f"{quoted(choice_id)} cannot be chosen now: {blocked.reason}.")
        if reason := question.why_not(self.state, wanted):
            raise IllegalChoice(f"{quoted(choice_id)} cannot be chosen now: {reason}.")
        raise IllegalChoice(unknown("open choice", choice_id, [offer.id for offer in self._halt.offers]))

    def _viewer(self, seat: str | None) -> str | None:
        seats = self.rules.seats(self.state)
        if seat is None:
            people = [name for name, bot in seats.items() if bot is None]
            return people[0] if len(people) == 1 else None
        if seat not in seats:
            raise BadSetup(unknown("seat", seat, seats))
        return seat

    def _run(
        self,
        start: Position[Any],
        *,
        answer: Answer | None = None,
        hold: bool = False,
        reopen: bool = False,
        fresh: bool = False,
    ) -> TapedTable:
        """Play from a position to the next decision. The game changes only once that has worked."""
        snapshot, moves = start.snapshot, start.moves + (answer is not None)
        bots: dict[str, Bot] = {}

        def bot_name(seat: str) -> str | None:
            return self.rules.seats(table.state).get(seat)

        def seat_bot(state: Any, question: Question, choices: Sequence[Choice]) -> Choice:
            seat = question.seat(choices[0])
            if seat not in bots:
                bots[seat] = self.rules.make_bot(bot_name(seat) or "", derive(self.seed, f"{seat}/{moves}"))
            return bots[seat](state, question, choices)

        table = TapedTable(
            self.rules,
            snapshot.copy(),
            self._preferences,
            seat_bot,
            lambda seat: bot_name(seat) is not None,
            None if fresh else start.tape,
        )
        table.answer, table.hold, table.reopen = answer, hold, reopen
        pause = None
        while snapshot.outcome is None and (pause := table.run_step()) is None:
            snapshot = table.state
            table.next_step(snapshot.copy())
        spoiled = bool(table.faces) or table.revealed or (answer is None and start.spoiled)
        reopens = snapshot.outcome is None and (table.skipped_reopenable if answer else start.reopens)
        self._halt = _Halt(Position(snapshot, tuple(table.tape), moves, spoiled, reopens), table.state, pause)
        return table

    def _return_to(self, position: Position[Any]) -> None:
        table = self._run(position, hold=True)
        if table.repaired:
            table.events.insert(0, Note(_REPAIRED))
        if table.events:
            self._log("repair", table)

    def _remember(self, position: Position[Any]) -> None:
        self._past.append(position)
        del self._past[:-UNDO_DEPTH]

    def _log(self, kind: EntryKind, table: TapedTable | None, label: str = "", **move: Any) -> Entry:
        entry = Entry(
            self.revision + 1 if self._journal else 1,
            kind,
            label,
            faces=tuple(table.faces) if table else (),
            events=tuple(map(report, table.events)) if table else (),
            **move,
        )
        self._journal.append(entry)
        return entry
