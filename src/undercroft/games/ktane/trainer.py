"""The trainer's play: presses, strikes, fights and the timer."""

from undercroft.engine.choices import Caption, Choice, Question
from undercroft.engine.events import Note, Tone
from undercroft.engine.table import Table
from undercroft.games.ktane import drill
from undercroft.games.ktane.content import ARROWS, BUTTONS, Codex
from undercroft.games.ktane.manual import STAGES
from undercroft.games.ktane.state import Timer, Trainer
from undercroft.games.ktane.working import fight_working, move_working

_LETTERS = dict(zip(BUTTONS, "lfrsb", strict=True))
_LABELS = {
    "start": "Start the timer",
    "pause": "Pause the timer",
    "clock": "Look at the timer",
    "again": "Another round",
    "finish": "Finish",
}


class Act(Choice, frozen=True):
    name: str

    @property
    def id(self) -> str:
        return self.name

    def caption(self, state: Trainer) -> Caption:
        return Caption(_LABELS.get(self.name, self.name.capitalize()), letter=_LETTERS.get(self.name, ""))


class Turn(Question, frozen=True):
    name: str
    text: str
    asked_of: str
    against_the_clock: bool = False

    @property
    def topic(self) -> str:
        return self.name

    @property
    def has_default(self) -> bool:
        return self.name != "press"

    @property
    def timed(self) -> bool:
        return self.against_the_clock

    def prompt(self, state: Trainer) -> str:
        return self.text

    def seat(self, choice: Choice) -> str:
        return self.asked_of


_PRESSES = [Act(button) for button in BUTTONS]
_TIMED_PRESSES = [*_PRESSES, Act("pause"), Act("clock")]


def right_press(state: Trainer) -> str:
    return state.fight.presses[state.place] if state.fight else state.trail.next_move().press


def step(table: Table, state: Trainer) -> None:
    timer = state.timer
    if state.drill and not state.drill.left:
        _between_rounds(table, state)
    elif timer and not timer.running:
        table.ask([Act("start")], Turn("ready", "The timer is stopped.", state.defuser, True))
        timer.running, timer.since = True, table.now
    elif state.drill and not state.fight:
        drill.deal(table, state, state.drill)
    else:
        turn = Turn("press", "Which button?", state.defuser, timer is not None)
        act = table.ask(_TIMED_PRESSES if timer else _PRESSES, turn).name
        if timer and _runs_out(timer, table.now):
            _end(table, state, "lost", "Time is up.")
        elif timer and act == "pause":
            _stop(timer)
        elif act == right_press(state):
            state.lesson = ()
            (_hit if state.fight else _advance)(table, state)
        elif act in BUTTONS:
            _strike(table, state, act)


def _advance(table: Table, state: Trainer) -> None:
    move = state.trail.next_move()
    state.trail.complete(move)
    state.arrows += 1
    _tell(table, state, f"Stage {move.stage}: {move.press}.")
    if state.trail.solved:
        _end(table, state, "won", "The module is solved.")
    elif _fight_comes(table, state):
        state.fight = state.trail.next_fight(state.content, state.bob)
        state.arrows = state.arrows_without_fight = 0
        _tell(table, state, "The light comes on.", "story")


def _fight_comes(table: Table, state: Trainer) -> bool:
    """Drawn when it is needed, from what is still possible, so that the state holds no secret."""
    if state.setup.fights == "frequent":
        # Thirteen fights meet every monster, and moving the gap varies the rolls.
        spare = not state.spared and table.draw(STAGES - len(state.trail.rolls), "fights") == 0
        state.spared |= spare
        return not spare
    codex: Codex = state.content
    gaps = [gap for gap in codex.trainer.fight_gaps if gap > state.arrows_without_fight]
    state.arrows_without_fight = state.arrows
    return state.arrows >= min(gaps) and table.any_of(gaps, "fights") <= state.arrows


def _hit(table: Table, state: Trainer) -> None:
    fight = state.fight
    assert fight is not None
    state.place += 1
    if state.place < len(fight.presses):
        return _tell(table, state, f"{fight.presses[state.place - 1].capitalize()}.", "minor")
    if state.drill:
        drill.note_win(state, state.drill)
    else:
        state.trail.complete(fight)
    state.fight, state.place, state.slipped = None, 0, False
    # The real module never names its monster, and working it out is half the task.
    won = f"The {fight.monster} is beaten." if state.drill else "The light goes off."
    return _tell(table, state, f"{fight.presses[-1].capitalize()}. {won}", "good")


def _strike(table: Table, state: Trainer, pressed: str) -> None:
    state.strikes += 1
    state.arrows += pressed in ARROWS and not state.fight
    state.lesson = (
        f"Strike: you pressed {pressed}, where the manual says {right_press(state)}.",
        *_why(state, pressed),
    )
    if state.fight and not state.slipped:
        state.slipped = True
        drill.note_miss(state)
    table.reveal()
    _tell(table, state, state.lesson[0], "bad")
    _tell(table, state, " ".join(state.lesson[1:]))
    if not state.drill and state.strikes >= state.setup.strikes:
        _end(table, state, "lost", "The bomb explodes.")


def _why(state: Trainer, pressed: str) -> list[str]:
    if (fight := state.fight) is None:
        idle = ["The sword and the shield are only for when the light is on."] * (pressed not in ARROWS)
        return idle + move_working(state.content, state.trail, state.trail.next_move())
    which = [] if state.drill else fight_working(state.content, state.trail, fight, state.bob)
    return [
        *which,
        f"The sequence is: {' '.join(fight.presses)}.",
        f"That was press {state.place + 1} of {len(fight.presses)}, and a strike keeps your place.",
    ]


def _between_rounds(table: Table, state: Trainer) -> None:
    assert state.drill is not None
    if state.timer:
        _stop(state.timer)
    score = f"{state.drill.clean} of {state.drill.beaten} beaten without a slip."
    if table.ask([Act("again"), Act("finish")], Turn("round", score, state.defuser)).name == "finish":
        return _end(table, state, "won", f"The drill is over: {score}")
    state.drill.left = state.setup.monsters
    state.timer = state.timer and Timer(state.setup.timer * 1000)
    return None


def _runs_out(timer: Timer, now: int) -> bool:
    """Time stands still for a bot, whose answers have none, and never runs backwards."""
    if now > timer.since:
        timer.left, timer.since = max(0, timer.left - (now - timer.since) * bool(timer.since)), now
    return not timer.left


def _stop(timer: Timer) -> None:
    timer.running, timer.since = False, 0


def _end(table: Table, state: Trainer, outcome: str, words: str) -> None:
    state.outcome = outcome
    if state.timer:
        _stop(state.timer)
    table.tell(Note(words, "good" if outcome == "won" else "bad"))


def _tell(table: Table, state: Trainer, words: str, tone: Tone = "plain") -> None:
    """The expert hears only what the defuser says aloud."""
    table.tell(Note(words, tone, (state.defuser,)))
