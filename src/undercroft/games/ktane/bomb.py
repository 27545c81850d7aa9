"""Makes the trainer's bomb, and says what is impossible about one that is loaded."""

from collections.abc import Iterator

from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.text import slug
from undercroft.games.ktane.content import BUTTONS, Codex
from undercroft.games.ktane.drill import MOST_MISSES, cards
from undercroft.games.ktane.manual import EASY, HARD, STAGES, Trail
from undercroft.games.ktane.serial import SHAPE, read_serial
from undercroft.games.ktane.state import Drill, Indicator, Setup, Timer, Trainer

OTHER_INDICATORS = ("SND", "CLR", "CAR", "IND", "FRQ", "SIG", "NSA", "MSA", "TRN", "FRK")
LIMITS = {"strikes": (1, 99), "timer": (0, 3600), "monsters": (1, 99)}


def build(setup: Setup, codex: Codex, dice: Dice) -> Trainer:
    for fault in _setup_faults(setup):
        raise BadSetup(fault)
    deck = cards(codex)
    for key in setup.missed:
        if slug(key) not in deck:
            raise BadSetup(unknown("monster", key, deck))
    serial = read_serial(setup.serial or "".join(dice.any_of(each, "serial") for each in SHAPE))
    return Trainer(
        dice=dice,
        setup=setup,
        serial=serial.text,
        indicators=_indicators(setup, codex, dice),
        trail=Trail(serial.first_digit),
        misses={slug(key): 2 for key in setup.missed},
        timer=Timer(setup.timer * 1000) if setup.timer else None,
        drill=Drill(left=setup.monsters) if setup.mode == "drill" else None,
    )


def faults(state: Trainer) -> list[str]:
    trail, fight, drill, deck = state.trail, state.fight, state.drill, cards(state.content)
    checks = {
        "a roll is not a digit": all(0 <= roll <= 9 for roll in (trail.first_digit, *trail.rolls)),
        "the level is not 1, 2 or 3": EASY <= trail.level <= HARD,
        "it goes on past the last stage": len(trail.rolls) < STAGES + bool(state.outcome),
        "the place in a sequence is impossible": 0 <= state.place < (len(fight.presses) if fight else 1),
        "a press is no button": {*trail.last_presses, *(fight.presses if fight else ())} <= set(BUTTONS),
        "a monster is not in the codex": (
            {*trail.fought, *([fight.number] if fight else [])} <= state.content.numbered.keys()
            and all(key in deck and 0 < misses <= MOST_MISSES for key, misses in state.misses.items())
        ),
        "a fight is overdue": 0 <= state.arrows_without_fight < max(state.content.trainer.fight_gaps),
        "the drill is impossible": not drill
        or (drill.left >= 0 and (not fight or (drill.card in deck and drill.after in ("", *deck)))),
        "the timer is below zero": not state.timer or state.timer.left >= 0,
    }
    return [*_setup_faults(state.setup), *(fault for fault, holds in checks.items() if not holds)]


def _setup_faults(setup: Setup) -> Iterator[str]:
    for name, (least, most) in LIMITS.items():
        if not least <= getattr(setup, name) <= most:
            unit = " of seconds" * (name == "timer")
            yield (
                f"The option {name} takes a number{unit} from {least} to {most}, not {getattr(setup, name)}."
            )


def _indicators(setup: Setup, codex: Codex, dice: Dice) -> tuple[Indicator, ...]:
    pool = list(OTHER_INDICATORS)
    labels = [pool.pop(dice.below(len(pool), "indicators")) for _ in range(dice.below(3, "indicators"))]
    if setup.bob == "yes" or (setup.bob == "any" and dice.below(codex.trainer.bob_one_in, "indicators") == 0):
        labels.insert(dice.below(len(labels) + 1, "indicators"), "BOB")
    return tuple(Indicator(label, dice.below(2, "indicators") == 1) for label in labels)
