"""What each seat sees: the defuser the bomb, the expert the manual, and a lone player both."""

from msgspec import Struct

from undercroft.engine.text import count, listing, minutes
from undercroft.engine.views import Countdown, Fact, Meter, Panel, Scene
from undercroft.games.ktane.content import Codex, Presses
from undercroft.games.ktane.drill import cards
from undercroft.games.ktane.manual import STAGES
from undercroft.games.ktane.reference import ROLLS, RULES
from undercroft.games.ktane.state import DEFUSER, EXPERT, Indicator, Trainer


class Face(Struct, frozen=True):
    """The module, and the bomb round it."""

    display: str  # The next stage to be played, or the monsters left in a drill.
    lit: bool
    serial: str
    indicators: tuple[Indicator, ...]
    strikes: int
    most_strikes: int | None
    lesson: tuple[str, ...]
    drilled: str  # The monster that a drill asks for.
    pressed: Presses  # So far against it.
    missed: dict[str, str]  # At the end: the cards to practise, with their names.

    @property
    def between(self) -> str:
        """A fight lies between two stages, and its level depends on the next one not having begun."""
        return f"{int(self.display) - 1}-{self.display}" if self.lit and self.serial else ""


class CodexRow(Struct, frozen=True):
    name: str
    number: int
    level: int | None
    presses: Presses


class Manual(Struct, frozen=True):
    rolls: dict[str, str]
    rules: dict[str, str]
    codex: list[CodexRow]


class Shown(Struct, frozen=True):
    face: Face | None
    manual: Manual | None


def manual(codex: Codex) -> Manual:
    rows = [
        CodexRow(card.name, card.monster.number, card.monster.level, card.monster.sequence(card.bob))
        for card in cards(codex).values()
    ]
    return Manual(ROLLS, RULES, sorted(rows, key=lambda row: row.number))


def scene(state: Trainer, seat: str | None) -> Scene:
    book = manual(state.content) if seat != DEFUSER else None
    pages = _manual_panels(book) if book else []
    if seat != state.defuser:
        hint = "Ask the defuser for the serial, and what the module shows."
        return Scene(
            status="The expert's desk" if seat == EXPERT else "Looking on",
            panels=[Panel("expert", "Expert", hint), *pages],
            description=hint,
            epilogue=_epilogue(state),
            own=Shown(None, book),
        )
    face, timer = _face(state), state.timer
    light = f"the light is {'on' if face.lit else 'off'}"
    status = face.drilled or ("Codex drill" if state.drill else f"{_where(state).capitalize()}, {light}")
    label = "After stage" if state.fight else "Stage"
    stage = min(STAGES, state.trail.stage - bool(state.fight))
    return Scene(
        status=summary(state) if state.outcome else status,
        panels=[_bomb_panel(state), *pages],
        progress=None if state.drill else Meter(label, stage, STAGES),
        description=f"{status}: {count(state.strikes, 'strike')}.",
        epilogue=_epilogue(state),
        countdown=Countdown(timer.left, timer.since, "clock") if timer else None,
        sketch=_sketch(face),
        own=Shown(face, book),
    )


def summary(state: Trainer) -> str:
    """Both seats' lists show this, so with two it says nothing of the bomb."""
    name = "Dungeon codex drill" if state.drill else "Dungeon module"
    if state.setup.seats == "two":
        return f"{name}, for two"
    if state.drill:
        return f"{name}, {state.drill.clean} of {state.drill.beaten} clean"
    where = "solved" if state.trail.solved else _where(state)
    return f"{name} {state.serial}, {where}, {count(state.strikes, 'strike')}"


def _where(state: Trainer) -> str:
    return (
        f"after stage {state.fight.after_stage}" if state.fight else f"stage {min(STAGES, state.trail.stage)}"
    )


def _face(state: Trainer) -> Face:
    deck, drill, drilled = cards(state.content), state.drill, ""
    if drill and state.fight and (not state.timer or state.timer.running):
        drilled = deck[drill.card].name + (f", after the {deck[drill.after].name}" if drill.after else "")
    return Face(
        display=str(drill.left if drill else min(STAGES, state.trail.stage)),
        lit=state.fight is not None,
        serial="" if drill else state.serial,
        indicators=() if drill else state.indicators,
        strikes=state.strikes,
        most_strikes=None if drill else state.setup.strikes,
        lesson=state.lesson,
        drilled=drilled,
        pressed=state.fight.presses[: state.place] if drill and state.fight else (),
        missed={key: deck[key].name for key in state.misses} if state.outcome or drill else {},
    )


def _bomb_panel(state: Trainer) -> Panel:
    if state.drill:
        facts = [Fact("Left in this round", state.drill.left), Fact("Beaten", state.drill.beaten)]
        return Panel("drill", "Drill", facts=[*facts, Fact("Without a slip", state.drill.clean)])
    indicators = ", ".join(f"{'lit' if each.lit else 'unlit'} {each.label}" for each in state.indicators)
    facts = [Fact("Serial", state.serial), Fact("Indicators", indicators or "none")]
    return Panel(
        "bomb", "The bomb", facts=[*facts, Fact("Strikes", f"{state.strikes} of {state.setup.strikes}")]
    )


def _manual_panels(book: Manual) -> list[Panel]:
    rules = [Fact(f"{name}: {text}") for name, text in (book.rolls | book.rules).items()]
    codex = [
        Fact(f"{row.number} {row.name}", " ".join(row.presses), f"level {row.level}" if row.level else "")
        for row in book.codex
    ]
    return [
        Panel("rules", "Rules", facts=rules, side=False),
        Panel("codex", "Codex", facts=codex, side=False),
    ]


def _sketch(face: Face) -> list[str]:
    light = "(*) LIT" if face.lit else "( )"
    return [
        "  ┌───────────────────────┐",
        f"  │ {light:<7}     [ {face.between or face.display:^5} ] │",
        f"  │         [ ^ ]         │  {face.drilled}",
        f"  │     [ < ]   [ > ]     │  {' '.join(face.pressed[-7:])}",
        "  │  [ sword ] [ shield ] │",
        "  └───────────────────────┘",
    ]


def _epilogue(state: Trainer) -> list[str]:
    if not state.outcome:
        return []
    strikes, timer = count(state.strikes, "strike"), state.timer
    if state.drill:
        story = [f"{state.drill.clean} of {count(state.drill.beaten, 'monster')} beaten without a slip."]
    elif state.outcome == "won":
        spare = f", and {minutes(timer.left)} to spare" if timer else ""
        story = [f"Solved, with {count(len(state.trail.fought), 'fight')} and {strikes}{spare}."]
    else:
        story = [f"It ended {'in the fight' if state.fight else 'at'} {_where(state)}, with {strikes}."]
    story += ["The time ran out."] * bool(timer and not timer.left)
    names = [cards(state.content)[key].name for key in state.misses]
    return story + [f"To practise: {listing(names)}."] * bool(names)
