"""The live solver, for the page and the terminal alike.

A module is only the list of what the expert has reported, one letter each, so stepping back drops a letter,
and a whole bomb fits in an address.
"""

import re
from functools import cached_property

from msgspec import Struct, structs

from undercroft.engine.errors import BadSetup
from undercroft.games.ktane.content import Codex
from undercroft.games.ktane.manual import STAGES, Fight, Move, Step, Trail
from undercroft.games.ktane.serial import Serial
from undercroft.games.ktane.working import SWAP_NOTE, twitch_command, with_working, working

DONE, DONE_AND_LIT, LIT_BEFORE, BEATEN, STRIKE = "dlkex"
MOST_MODULES = 12
MOST_STRIKES = 30
LARGEST_NUMBER = 999
PREVIEWED = 4
_WRITTEN = re.compile(r"([1-9][0-9]{0,2})-([dlkex]{0,300})")


class Module(Struct, frozen=True):
    number: int  # Its id on Twitch Plays.
    reports: str = ""


class Standing:
    """Where a module's reports have led. `step` is None once it is solved."""

    def __init__(self, codex: Codex, first_digit: int, bob: bool | None, module: Module) -> None:
        self._codex, self._bob, self.module = codex, bob, module
        self.trail = Trail(first_digit)
        self.past: list[Step] = []
        self.step: Step | None = self.trail.next_move()
        self.place = 0  # The presses already made against a monster.
        self.strikes = 0
        for report in module.reports:
            if not self.allows(report):
                raise BadSetup("This address has been cut or changed: type the serial to start again.")
            self._follow(report)

    @property
    def fight(self) -> Fight | None:
        return self.step if isinstance(self.step, Fight) else None

    @property
    def press(self) -> str:
        return self.step.presses[self.place] if self.step else ""

    @property
    def depends_on_bob(self) -> bool:
        return bool(self.fight and self._codex.numbered[self.fight.number].presses_with_bob)

    @property
    def asks_bob(self) -> bool:
        return self.depends_on_bob and self._bob is None

    @property
    def just_struck(self) -> bool:
        return self.module.reports.endswith(STRIKE)

    @property
    def caution(self) -> str:
        return SWAP_NOTE if self.fight and self.fight.monster == "Lich" else ""

    @property
    def working(self) -> list[str]:
        return working(self._codex, self.trail, self.step, bool(self._bob)) if self.step else []

    @property
    def history(self) -> list[tuple[Step, list[str]]]:
        return list(with_working(self._codex, self.trail.first_digit, self.past, bool(self._bob)))

    @property
    def twitch(self) -> str:
        """What is left of this step. Moves are never chained, since a fight could come between them."""
        return twitch_command(self.module.number, self.step.presses[self.place :]) if self.step else ""

    @property
    def spoken(self) -> str:
        if self.asks_bob:
            return "Is there a Bob indicator?"
        if self.fight and not self.place:
            return f"{self.fight.monster}: {', '.join(self.fight.presses)}"
        return self.press or "Solved"

    @property
    def preview(self) -> list[Move]:
        """The moves after this step, if no fight comes."""
        trail, moves = self.trail.copy(), list[Move]()
        if self.step:
            trail.complete(self.step)
        while len(moves) < PREVIEWED and not trail.solved:
            moves.append(trail.next_move())
            trail.complete(moves[-1])
        return moves

    def allows(self, report: str) -> bool:
        if self.step is None:
            return False
        if report == STRIKE:
            return self.strikes < MOST_STRIKES
        if isinstance(self.step, Fight):
            return report in (DONE, BEATEN)
        if report == LIT_BEFORE:
            return bool(self.past) and isinstance(self.past[-1], Move)
        return report == DONE or (report == DONE_AND_LIT and self.step.stage < STAGES)

    def _follow(self, report: str) -> None:
        assert self.step is not None
        if report == STRIKE:
            self.strikes += 1
        elif report == DONE and self.fight:
            # Only BEATEN ends a fight, so that a changed answer about BOB cannot shift what came after it.
            self.place = min(self.place + 1, len(self.fight.presses) - 1)
        else:
            if report != LIT_BEFORE:
                self.trail.complete(self.step)
                self.past.append(self.step)
            self.place = 0
            if report in (DONE_AND_LIT, LIT_BEFORE):
                self.step = self.trail.next_fight(self._codex, bool(self._bob))
            else:
                self.step = None if self.trail.solved else self.trail.next_move()


class Action(Struct, frozen=True):
    name: str
    key: str
    label: str
    leads_to: "Bomb | None"  # None while it makes no sense.


class Bomb(Struct, frozen=True, dict=True):
    codex: Codex
    serial: Serial
    bob: bool | None = None
    modules: tuple[Module, ...] = (Module(1),)
    shown: int = 0

    @cached_property
    def standings(self) -> list[Standing]:
        return [Standing(self.codex, self.serial.first_digit, self.bob, each) for each in self.modules]

    @property
    def standing(self) -> Standing:
        return self.standings[self.shown]

    @property
    def strikes(self) -> int:
        return sum(each.strikes for each in self.standings)

    def actions(self) -> dict[str, Action]:
        now = self.standing
        last_press = now.fight is not None and now.place == len(now.fight.presses) - 1
        light = (
            ("Beaten: the light is off", BEATEN)
            if now.fight
            else ("Done, and the light came on", DONE_AND_LIT)
        )
        actions = [
            Action("done", " ", "Done", self._told(BEATEN if last_press else DONE)),
            Action("light", "l", light[0], self._told(light[1])),
            Action("lit", "k", "It is lit already", self._told(LIT_BEFORE)),
            Action("strike", "x", "Strike", self._told(STRIKE)),
            Action("back", "b", "Back", self._taken_back()),
            Action("yes", "y", "BOB, lit or unlit", self._with_bob(True)),
            Action("no", "n", "No BOB", self._with_bob(False)),
            Action("add", "a", "Add a module", self._with_another()),
        ]
        return {action.name: action for action in actions}

    def showing(self, index: int) -> "Bomb":
        return structs.replace(self, shown=index)

    def numbered(self, number: int) -> "Bomb":
        return self._with(Module(number, self.standing.module.reports))

    def _told(self, report: str) -> "Bomb | None":
        now = self.standing
        if now.asks_bob or not now.allows(report):
            return None
        return self._with(Module(now.module.number, now.module.reports + report))

    def _taken_back(self) -> "Bomb | None":
        """With no report left to take back, the module just added goes."""
        module = self.standing.module
        if module.reports:
            return self._with(Module(module.number, module.reports[:-1]))
        if not 0 < self.shown == len(self.modules) - 1:
            return None
        return structs.replace(self, modules=self.modules[:-1], shown=self.shown - 1)

    def _with(self, module: Module) -> "Bomb":
        modules = (*self.modules[: self.shown], module, *self.modules[self.shown + 1 :])
        return structs.replace(self, modules=modules)

    def _with_bob(self, bob: bool) -> "Bomb | None":
        return structs.replace(self, bob=bob) if self.standing.depends_on_bob and bob != self.bob else None

    def _with_another(self) -> "Bomb | None":
        if len(self.modules) >= MOST_MODULES:
            return None
        number = max(each.number for each in self.modules) % LARGEST_NUMBER + 1
        return structs.replace(self, modules=(*self.modules, Module(number)), shown=len(self.modules))


def write_modules(modules: tuple[Module, ...]) -> str:
    return ".".join(f"{each.number}-{each.reports}" for each in modules)


def read_modules(text: str) -> tuple[Module, ...]:
    found = [_WRITTEN.fullmatch(part) for part in text.split(".")]
    if not all(found) or len(found) > MOST_MODULES:
        raise BadSetup("This address has been cut or changed: type the serial to start again.")
    return tuple(Module(int(each[1]), each[2]) for each in found if each)
