"""Compares a logged run with the manual, stage by stage.

Two trails are kept. One follows the module wherever it goes, so that a single difference is reported once.
The other follows the manual alone, as the expert did, and so tells whose fault a strike was.
"""

from msgspec import Struct, structs

from undercroft.engine.text import count, slug
from undercroft.games.ktane.codex import Codex, Monster, stock_codex
from undercroft.games.ktane.logs import Edgework, Run, find_runs
from undercroft.games.ktane.manual import EASY, HARD, STAGES, Fight, Move, Step, Trail, direction
from undercroft.games.ktane.record import LoggedFight, LoggedStage, Record, read_record
from undercroft.games.ktane.working import fight_working, move_working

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

    @property
    def differences(self) -> int:
        return sum(len(each.differences) for each in self.steps)

    @property
    def strikes(self) -> int:
        return sum(len(each.strikes) for each in self.steps)

    @property
    def verdict(self) -> str:
        stages = max((each.step.stage for each in self.steps if isinstance(each.step, Move)), default=0)
        end = "solved" if self.solved else f"unsolved, at stage {stages}" if stages else "no stage logged"
        return (
            f"{end}; {count(self.strikes, 'strike')}; {count(self.differences, 'difference')} from the manual"
        )


def check_log(log: bytes | str, codex: Codex | None = None) -> list[CheckedRun]:
    return [check_run(run, codex) for run in find_runs(log)]


def check_run(run: Run, codex: Codex | None = None) -> CheckedRun:
    return _Checker(codex or stock_codex(), read_record(run.lines), run.edgework).check(run.module)


class _Checker:
    def __init__(self, codex: Codex, record: Record, edgework: Edgework) -> None:
        self.codex, self.record = codex, record
        logged = record.stages.get(1, LoggedStage()).roll
        digits = {serial: _first_digit(serial) for serial in edgework.serials}
        fitting = [serial for serial, digit in digits.items() if digit == logged] or list(digits)
        self.serial = fitting[-1] if fitting else None
        self.bob = "BOB" in edgework.indicators if len(edgework.serials) == 1 else None
        digit = digits[self.serial] if self.serial else None
        self.followed = Trail((logged or 0) % 10 if digit is None else digit)
        self.by_the_book = self.followed.copy()
        self.blind = False  # Lines are missing, so that nothing after them can be held against the module.
        self.notes = [] if self.serial else ["The log has no serial, so stage 1's roll is taken as given."]

    def check(self, module: int) -> CheckedRun:
        record, steps = self.record, []
        reached = max(record.stages, default=0)
        for stage in range(1, min(reached, STAGES) + 1):
            move = self._move(stage)
            steps += [move] * (stage in record.stages)
            steps += [self._fight(fight) for fight in record.fights if fight.after_stage == stage]
        if reached > STAGES + 1:
            self.notes.append(
                f"This module goes on past stage {STAGES}, as the first release did. The manual is for "
                f"{STAGES} stages, and only those are checked."
            )
        if record.unread:
            self.notes.append(
                f"{count(len(record.unread), 'line')} not understood, such as: {record.unread[0]}"
            )
        return CheckedRun(module, self.serial, self.bob, reached == STAGES + 1, steps, self.notes)

    def _move(self, stage: int) -> CheckedStep:
        logged, trail = self.record.stages.get(stage, LoggedStage()), self.followed
        if stage not in self.record.stages and not self.blind:
            self.blind = True
            self.notes.append(f"Stage {stage} is not in the log, so from there on nothing is compared.")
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
        strikes = [self._wrong_move(wanted, move, book, working) for wanted in logged.strikes]
        trail.complete(move)
        self.by_the_book.complete(book)
        return self._checked(move, working, strikes, differences)

    def _wrong_move(self, wanted: str, move: Move, book: Move, working: list[str]) -> str:
        if not wanted:
            return f"The sword or the shield was pressed with the light off. The module wanted {move.press}."
        if self.blind:
            return f"A wrong arrow: the module wanted {wanted}."
        if wanted != book.press:
            return f"The module wanted {wanted}, where the manual leads to {book.press}. {_NOT_YOURS}"
        return f"A wrong arrow: the module wanted {wanted}." + f" {working[1]}" * (move.press == wanted)

    def _fight(self, logged: LoggedFight) -> CheckedStep:
        codex, trail = self.codex, self.followed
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
            if not _places(fight, place, wanted):
                differences.append(f"The module wanted {wanted} as action #{place}; the codex does not.")
        book = self.by_the_book.next_fight(codex, bob)
        strikes = [self._wrong_action(place, wanted, fight, book) for place, wanted in logged.strikes]
        working = fight_working(codex, trail, expected, bob)
        trail.complete(fight)
        if logged.number not in (None, fight.number):
            trail.fought.append(logged.number or 0)
        self.by_the_book.complete(book)
        return self._checked(fight, working, strikes, differences)

    def _wrong_action(self, place: int, wanted: str, fight: Fight, book: Fight) -> str:
        places = _places(fight, place, wanted)
        agrees = set(places) & set(_places(book, place, wanted))
        if not agrees and not self.blind:
            return (
                f"The module wanted {wanted} as action #{place}, where the manual leads to the "
                f"{book.monster}: "
                f"{' '.join(book.presses)}. {_NOT_YOURS}"
            )
        which = " or ".join(str(each + 1) for each in places) or f"#{place}"
        return (
            f"A wrong press against the {fight.monster}: press {which} of {len(fight.presses)} is {wanted}."
        )

    def _monster(self, logged: LoggedFight) -> Monster | None:
        named = (each for each in self.codex.monsters.values() if slug(each.name) in slug(logged.name))
        return next(named, None) or self.codex.numbered.get(logged.number or 0)

    def _guess_bob(self, monster: Monster, logged: LoggedFight) -> None:
        fits = [
            bob
            for bob in (False, True)
            if all(_places(self.followed.fight_with(monster, bob), *strike) for strike in logged.strikes)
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


def _places(fight: Fight, logged: int, press: str) -> list[int]:
    """Where a logged action could be. The first release counts from 0; whether today's does is unknown."""
    return [at for at in (logged - 1, logged) if 0 <= at < len(fight.presses) and fight.presses[at] == press]


def _first_digit(serial: str) -> int | None:
    return next((int(each) for each in serial if each in "0123456789"), None)
