"""A whole module, solved from its serial and the stages after which the light came on."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from undercroft.engine.errors import BadSetup, quoted
from undercroft.games.ktane.content import Codex, stock_codex
from undercroft.games.ktane.manual import STAGES, Step, Trail
from undercroft.games.ktane.serial import Serial, read_serial
from undercroft.games.ktane.working import with_working


class Solution(Struct, frozen=True):
    serial: Serial
    bob: bool
    steps: list[Step]
    codex: Codex

    @property
    def presses(self) -> list[str]:
        return [press for step in self.steps for press in step.presses]

    def with_working(self) -> Iterator[tuple[Step, list[str]]]:
        return with_working(self.codex, self.serial.first_digit, self.steps, self.bob)

    def as_dict(self) -> dict[str, Any]:
        """As `undercroft ktane solve --json` prints it."""
        return {"steps": msgspec.json.decode(msgspec.json.encode(self.steps))}

    def __repr__(self) -> str:
        return f"<Solution {self.serial.text}: {' '.join(self.presses)}>"


def solve(
    serial: str, bob: bool = False, fights: Iterable[int] | str = (), codex: Codex | None = None
) -> Solution:
    """Every move and fight in order, or BadSetup. `fights` are the stages after which one comes."""
    read, after, codex = read_serial(serial), _read_fights(fights), codex or stock_codex()
    trail, bob = Trail(read.first_digit), bool(bob)
    steps: list[Step] = []
    for stage in range(1, STAGES + 1):
        steps.append(trail.next_move())
        trail.complete(steps[-1])
        if stage in after:
            steps.append(trail.next_fight(codex, bob))
            trail.complete(steps[-1])
    return Solution(read, bob, steps, codex)


def _read_fights(fights: Iterable[int] | str) -> set[int]:
    given: Iterable[int | str] = fights.replace(",", " ").split() if isinstance(fights, str) else fights
    stages: set[int] = set()
    for each in given:
        stage = int(each) if isinstance(each, str) and each.isdecimal() and len(each) < 9 else each
        if type(stage) is not int or not 1 <= stage < STAGES:
            why = f" Stage {STAGES} solves the module." if stage == STAGES else ""
            raise BadSetup(
                f"No fight can come after stage {quoted(stage)}: give stages from 1 to {STAGES - 1}, "
                f"such as 2,6,10.{why}"
            )
        if stage in stages:
            raise BadSetup(f"Stage {stage} is given twice, and only one fight comes between two stages.")
        stages.add(stage)
    return stages
