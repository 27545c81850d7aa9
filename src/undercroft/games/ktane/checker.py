"""Compares a logged run with the manual, stage by stage.

Two trails are kept. One follows the module wherever it goes, so that a single difference is reported once.
The other follows the manual alone, as the expert did, and so tells whose fault a strike was.
"""

from msgspec import Struct, structs

from undercroft.engine.text import count, listing, slug
from undercroft.games.ktane.content import ECHO, Codex, Monster, Presses, stock_codex
from undercroft.games.ktane.logs import Edgework, Run
from undercroft.games.ktane.manual import EASY, HARD, STAGES, Fight, Move, Step, Trail, direction
from undercroft.games.ktane.record import LoggedFight, LoggedStage, Record, read_record
from undercroft.games.ktane.working import fight_working, move_working

FIRST_RELEASE_STAGES = 22
LONGEST_RUN = 500
"""In lines. One with a fight at every stage has about 100."""
_MOST_NAMED = 8
_NOT_YOURS = "Following the manual gives this strike, so it is not the player's fault."


class CheckedStep(Struct):
    step: Step  # As the module had it.
    working: list[str] = []
    strikes: list[str] = []
    differences: list[str] = []


class CheckedRun(Struct):
    module: int
    serial: str | None
    bob: bool | None
    solved: bool
    steps: list[CheckedStep]
    notes: list[str]
    ending: str  # How far it got, in words.
    unchecked_strikes: int  # Those with no place among the manual's stages.

    @property
    def differences(self) -> int:
        return sum(len(each.differences) for each in self.steps)

    @property
    def strikes(self) -> int:
        return sum(len(each.strikes) for each in self.steps) + self.unchecked_strikes

    @property
    def verdict(self) -> str:
        differences = count(self.differences, "difference")
        return f"{self.ending}; {count(self.strikes, 'strike')}; {differences} from the manual"


def check_run(run: Run, codex: Codex | None = None) -> CheckedRun:
    record = read_record(run.lines[:LONGEST_RUN])
    checked = _Checker(codex or stock_codex(), record, run.edgework).check(run.module)
    if len(run.lines) > LONGEST_RUN:
        checked.notes.append(
            f"It has {len(run.lines):,} lines, and only the first {LONGEST_RUN} are checked."
        )
    return checked


class _Checker:
    def __init__(self, codex: Codex, record: Record, edgework: Edgework) -> None:
        self.codex, self.record = codex, record
        self.names = [(slug(each.name), each) for each in codex.monsters.values()]
        logged = record.stages.get(1, LoggedStage()).roll
        digits = {serial: _first_digit(serial) for serial in edgework.serials}
        fitting = [serial for serial, digit in digits.items() if digit == logged] or list(digits)
        self.serial = fitting[-1] if fitting else None
        self.bob = edgework.bob if len(digits) == 1 or (digits and not edgework.bob) else None
        digit = digits[self.serial] if self.serial else None
        self.followed = Trail((logged or 0) % 10 if digit is None else digit)
        self.by_the_book = self.followed.copy()
        self.met: list[int] = []  # The places in the manual's lists that the module has used up.
        self.blind = False  # Lines are missing, so that nothing after them can be held against the module.
        self.notes = [] if self.serial else ["The log has no serial, so stage 1's roll is taken as given."]
        if len(fitting) > 1:
            named = listing(fitting[-_MOST_NAMED:] + ["others"] * (len(fitting) > _MOST_NAMED))
            self.notes.append(f"The log does not say which bomb this was on: {named} fit equally.")
        self.counted_from = self._counting()

    def check(self, module: int) -> CheckedRun:
        record, steps = self.record, list[CheckedStep]()
        reached = max(record.stages, default=0)
        if early := [fight for fight in record.fights if fight.after_stage < 1]:
            self._go_blind("The log starts in a fight")
            steps += map(self._fight, early)
        for stage in range(1, min(reached, STAGES) + 1):
            move = self._move(stage)
            steps += [move] * (stage in record.stages)
            steps += [self._fight(fight) for fight in record.fights if fight.after_stage == stage]
        if record.first_release or reached > STAGES + 1:
            self.notes.append(
                f"This looks like the module's first release, which had {FIRST_RELEASE_STAGES} stages and "
                f"other formulas. The manual is for {STAGES} stages, and only those are checked."
            )
        late = sum(len(each.strikes) for stage, each in record.stages.items() if stage > STAGES)
        late += sum(len(each.strikes) for each in record.fights if each.after_stage > STAGES)
        if late:
            self.notes.append(f"Not explained: {count(late, 'strike')} after stage {STAGES}.")
        if record.unread:
            self.notes.append(
                f"{count(len(record.unread), 'line')} not understood, such as: {record.unread[0]}"
            )
        solved = reached == STAGES + 1 and not record.first_release
        ending = "solved" if solved else self._ending(reached)
        return CheckedRun(module, self.serial, self.bob, solved, steps, self.notes, ending, late)

    def _ending(self, reached: int) -> str:
        fight = self.record.fights[-1] if self.record.fights else None
        if fight and fight.number is None and fight.after_stage == reached:
            return f"unsolved, fighting the {fight.name}" + f" after stage {reached}" * bool(reached)
        if reached >= FIRST_RELEASE_STAGES:
            return f"reached stage {reached}"  # The first release logged nothing when it was solved.
        return f"unsolved, at stage {reached}" if reached else "no stage logged"

    def _go_blind(self, why: str) -> None:
        if not self.blind:
            self.notes.append(f"{why}, so from there on nothing is compared.")
        self.blind = True

    def _counting(self) -> tuple[int, ...]:
        """Whether actions are numbered from 0, as in the first release, or from 1; both, if unknown."""
        if self.record.first_release:
            return (0,)
        told: set[tuple[int, ...]] = set()
        for logged in self.record.fights:
            monster = self._monster(logged)
            if monster and not monster.presses_with_bob and ECHO not in monster.presses:
                presses = monster.sequence(False)
                told |= {
                    tuple(first for first in (1, 0) if _places(presses, *strike, (first,)))
                    for strike in logged.strikes
                }
        return tuple(first for first in (1, 0) if (first,) in told) or (1, 0)

    def _move(self, stage: int) -> CheckedStep:
        logged, trail = self.record.stages.get(stage, LoggedStage()), self.followed
        if stage not in self.record.stages:
            self._go_blind(f"Stage {stage} is not in the log")
        differences, expected = [], trail.next_move()
        if logged.level not in (None, expected.level):
            differences.append(f"The module's level is {logged.level}; the manual gives {expected.level}.")
            expected = trail.next_move(min(HARD, max(EASY, logged.level or EASY)))
        move, working = expected, move_working(self.codex, trail, expected)
        if logged.roll is not None and logged.roll != expected.roll:
            differences.append(f"The module's roll is {logged.roll}; the manual gives {expected.roll}.")
            move = structs.replace(expected, roll=logged.roll % 10, press=direction(logged.roll))
        for wanted in sorted(set(logged.strikes) - {"", move.press}):
            differences.append(f"The module wanted {wanted}; the manual gives {move.press} for that roll.")
        book = self.by_the_book.next_move()
        # Where the module has gone its own way, the manual's sum does not explain what it wanted.
        why = working[1] if move == expected else ""
        strikes = [self._wrong_move(wanted, move, book, why) for wanted in logged.strikes]
        trail.complete(move)
        self.by_the_book.complete(book)
        return self._checked(move, working, strikes, differences)

    def _wrong_move(self, wanted: str, move: Move, book: Move, why: str) -> str:
        if not wanted:
            return f"The sword or the shield was pressed with the light off. The module wanted {move.press}."
        if self.blind:
            return f"A wrong arrow: the module wanted {wanted}."
        if wanted != book.press:
            return f"The module wanted {wanted}, where the manual leads to {book.press}. {_NOT_YOURS}"
        return f"A wrong arrow: the module wanted {wanted}." + f" {why}" * bool(why and move.press == wanted)

    def _fight(self, logged: LoggedFight) -> CheckedStep:
        codex, trail = self.codex, structs.replace(self.followed, fought=self.met)
        monster = self._monster(logged) or codex.numbered[trail.next_fight(codex, False).number]
        if self.bob is None and monster.presses_with_bob:
            self._guess_bob(monster, logged)
        bob, differences = bool(self.bob), []
        expected, fight = trail.next_fight(codex, bob), trail.fight_with(monster, bob)
        if fight.number != expected.number or not self._monster(logged):
            swap = {logged.name.title(), expected.monster} == {"Lich", "Ghoul"}
            differences.append(
                f"The module's monster is the {logged.name}; the manual gives the {expected.monster}."
                + " The first release had these two the wrong way round." * swap
            )
        if logged.number not in (None, fight.number):
            differences.append(f"The module numbers it {logged.number}; the manual gives {fight.number}.")
        for place, wanted in dict.fromkeys(logged.strikes):
            if not _places(fight.presses, place, wanted, self.counted_from):
                differences.append(f"The module wanted {wanted} as action #{place}; the codex does not.")
        book = self.by_the_book.next_fight(codex, bob)
        strikes = [self._wrong_action(place, wanted, fight, book) for place, wanted in logged.strikes]
        working = fight_working(codex, trail, expected, bob)
        # A monster that has the expected one's number has taken its place in the list.
        self.met.append(expected.number if logged.number == expected.number else fight.number)
        self.followed.complete(structs.replace(fight, number=logged.number or fight.number))
        self.by_the_book.complete(book)
        return self._checked(fight, working, strikes, differences)

    def _wrong_action(self, place: int, wanted: str, fight: Fight, book: Fight) -> str:
        places = _places(fight.presses, place, wanted, self.counted_from)
        agrees = set(places) & set(_places(book.presses, place, wanted, self.counted_from))
        if not agrees and not self.blind:
            which = f"press {places[0] + 1}" if len(places) == 1 else f"action #{place}"
            return (
                f"The module wanted {wanted} as {which}, where the manual leads to the {book.monster}: "
                f"{' '.join(book.presses)}. {_NOT_YOURS}"
            )
        which = " or ".join(str(each + 1) for each in places) or f"#{place}"
        return (
            f"A wrong press against the {fight.monster}: press {which} of {len(fight.presses)} is {wanted}."
        )

    def _monster(self, logged: LoggedFight) -> Monster | None:
        name = slug(logged.name)
        named = (monster for part, monster in self.names if part in name)
        return next(named, None) or self.codex.numbered.get(logged.number or 0)

    def _guess_bob(self, monster: Monster, logged: LoggedFight) -> None:
        fits = [
            bob
            for bob in (False, True)
            if all(_places(monster.sequence(bob), *strike, self.counted_from) for strike in logged.strikes)
        ]
        if len(fits) == 1:
            self.bob = fits[0]
        shown = "with" if self.bob else "without"
        self.notes.append(f"The log does not say if the bomb had a BOB. The {monster.name} is shown {shown}.")

    def _checked(
        self, step: Step, working: list[str], strikes: list[str], differences: list[str]
    ) -> CheckedStep:
        return (
            CheckedStep(step, [], strikes, [])
            if self.blind
            else CheckedStep(step, working, strikes, differences)
        )


def _places(presses: Presses, logged: int, press: str, counted_from: tuple[int, ...]) -> list[int]:
    """Where in a sequence a logged action could be."""
    places = (logged - first for first in counted_from)
    return [at for at in places if 0 <= at < len(presses) and presses[at] == press]


def _first_digit(serial: str) -> int | None:
    return next((int(each) for each in serial if each in "0123456789"), None)
