"""Why a press is the right one, in words. Each function takes the trail as it was before the step."""

from collections.abc import Iterator, Sequence

from undercroft.games.ktane.content import ECHO, Codex
from undercroft.games.ktane.manual import (
    EASY,
    HARD,
    HARDER_ON_ENTERING,
    STAGES,
    Fight,
    Move,
    Step,
    Trail,
    level_after,
)

SWAP_NOTE = (
    "The module's first release met the Ghoul before the Lich. If this gives a strike, that may be why."
)
_BANDS = {"left": "0 to 2", "forward": "3 to 6", "right": "7 to 9"}


def working(codex: Codex, trail: Trail, step: Step, bob: bool) -> list[str]:
    return (
        move_working(codex, trail, step) if isinstance(step, Move) else fight_working(codex, trail, step, bob)
    )


def with_working(
    codex: Codex, first_digit: int, steps: Sequence[Step], bob: bool
) -> Iterator[tuple[Step, list[str]]]:
    trail = Trail(first_digit)
    for step in steps:
        yield step, working(codex, trail, step, bob)
        trail.complete(step)


def move_working(codex: Codex, trail: Trail, move: Move) -> list[str]:
    level = f"Level {move.level}."
    if move.stage in HARDER_ON_ENTERING and move.level > trail.level:
        level = f"Level {move.level}: up from {trail.level} on entering stage {move.stage}."
    unreduced = trail.unreduced_roll(move.level)
    tens = f", less {unreduced - move.roll} = {move.roll}" if unreduced != move.roll else ""
    lines = [
        level,
        f"Roll = {_formula(codex, trail, move.level)} = {unreduced}{tens}.",
        f"A roll of {_BANDS[move.press]} is {move.press}.",
    ]
    if (after := level_after(move)) != move.level and move.stage < STAGES:
        why = f", as the roll is {'below 2' if after == EASY else 'above 7'}" if move.level == 2 else ""
        lines.append(f"The level then {'rises' if after > move.level else 'falls'} to {after}{why}.")
    return lines


def fight_working(codex: Codex, trail: Trail, fight: Fight, bob: bool) -> list[str]:
    monster, level = codex.numbered[fight.number], fight.level
    if monster.level is None:
        which = f"every monster of level {level}{' and above' * (level < HARD)} has been fought"
    elif monster.level == level:
        which = f"it is the first of level {level} not yet fought"
    else:
        which = f"level {level} has none left, and it is the first of level {monster.level} not yet fought"
    lines = [
        f"Level {level} after stage {fight.after_stage}.",
        f"{monster.name} ({monster.number}): {which}.",
    ]
    if monster.presses_with_bob:
        lines.append(f"The bomb has {'a' if bob else 'no'} BOB indicator.")
    printed = monster.sequence(bob)[: len(fight.presses)]  # A saved fight may predate a change to the codex.
    if ECHO in printed and (before := codex.numbered.get(trail.last_monster)):
        place = printed.index(ECHO)
        lines.append(
            f"Press {place + 1} is {fight.presses[place]}: the last press but one against the {before.name}."
        )
    return lines


def twitch_command(module: int, presses: Sequence[str]) -> str:
    """Twitch Plays calls the shield `block`, since `s` is the sword."""
    return " ".join([f"!{module}", *("block" if press == "shield" else press for press in presses)])


def _formula(codex: Codex, trail: Trail, level: int) -> str:
    stage = trail.stage
    if stage == 1:
        return "the serial's first digit"
    previous = trail.rolls[-1]
    fought = codex.numbered.get(trail.last_monster)
    monster = f"last monster {trail.last_monster} ({fought.name if fought else 'none'})"
    if stage <= 5:
        return f"stage {stage} + previous roll {previous}"
    if stage <= 10:
        return f"|previous roll {previous} - {monster}|"
    earlier = trail.stage_looked_up(level)
    if level == HARD:
        return f"{trail.rolls[earlier - 1]}, the roll of stage {earlier} ({stage} - 5), + {monster}"
    back = "10" if level == EASY else f"previous roll {previous} - 1"
    return f"the roll of stage {earlier} ({stage} - {back})"
