"""The manual's rules. The solver, the trainer and the log checker all work from these."""

from msgspec import Struct

from undercroft.games.ktane.content import ECHO, Codex, Monster, Presses

STAGES = 15
EASY, HARD = 1, 3
HARDER_ON_ENTERING = (6, 11)


class Move(Struct, frozen=True, tag_field="kind", tag="move", gc=False):
    stage: int
    level: int
    roll: int
    press: str

    @property
    def presses(self) -> Presses:
        return (self.press,)


class Fight(Struct, frozen=True, tag_field="kind", tag="fight", gc=False):
    after_stage: int
    level: int
    monster: str
    number: int
    presses: Presses


Step = Move | Fight


class Trail(Struct):
    """All that the manual needs to know of the stages and fights so far."""

    first_digit: int
    rolls: list[int] = []
    level: int = EASY  # As the last stage left it.
    fought: list[int] = []
    last_presses: Presses = ()

    @property
    def stage(self) -> int:
        """The one that comes next."""
        return len(self.rolls) + 1

    @property
    def solved(self) -> bool:
        return len(self.rolls) >= STAGES

    @property
    def last_monster(self) -> int:
        return self.fought[-1] if self.fought else 0

    def copy(self) -> "Trail":
        return Trail(self.first_digit, self.rolls[:], self.level, self.fought[:], self.last_presses)

    def next_move(self, level: int | None = None) -> Move:
        """`level` overrides the manual's, to follow a module that has gone its own way."""
        stage = len(self.rolls) + 1
        level = level or (min(HARD, self.level + 1) if stage in HARDER_ON_ENTERING else self.level)
        roll = self.unreduced_roll(level) % 10
        return Move(stage, level, roll, direction(roll))

    def unreduced_roll(self, level: int) -> int:
        rolls = self.rolls
        stage = len(rolls) + 1
        if stage == 1:
            return self.first_digit
        if stage <= 5:
            return stage + rolls[-1]
        if stage <= 10:
            return abs(rolls[-1] - self.last_monster)
        looked_up = rolls[self.stage_looked_up(level) - 1]
        return looked_up + self.last_monster if level == HARD else looked_up

    def stage_looked_up(self, level: int) -> int:
        """From stage 11 on, the roll comes from an earlier stage's."""
        return self.stage - (10 if level == EASY else 5 if level == HARD else self.rolls[-1] + 1)

    def next_fight(self, codex: Codex, bob: bool) -> Fight:
        for monster in codex.queues[self.level]:
            if monster.number not in self.fought:
                return self.fight_with(monster, bob)
        return self.fight_with(codex.last, bob)

    def fight_with(self, monster: Monster, bob: bool) -> Fight:
        presses = monster.sequence(bob)
        if ECHO in presses:
            # Only a homebrew codex can put a `?` after a fight too short to have a last press but one.
            echo = (self.last_presses[-2:] or ("sword",))[0]
            presses = tuple(echo if press == ECHO else press for press in presses)
        return Fight(len(self.rolls), self.level, monster.name, monster.number, presses)

    def complete(self, step: Step) -> None:
        if isinstance(step, Move):
            self.rolls.append(step.roll)
            self.level = level_after(step)
        else:
            self.fought.append(step.number)
            self.last_presses = step.presses


def direction(roll: int) -> str:
    return "left" if roll < 3 else "forward" if roll <= 6 else "right"


def level_after(move: Move) -> int:
    if move.stage <= 10:
        return move.level
    if move.level != 2:
        return 2  # Easy goes up, and hard comes down.
    return EASY if move.roll < 2 else HARD if move.roll > 7 else 2
