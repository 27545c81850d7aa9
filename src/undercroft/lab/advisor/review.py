"""After a game: the decisions that cost most, by the odds at the time and not by how the dice fell."""

from collections.abc import Callable
from statistics import fmean

from msgspec import Struct

from undercroft.engine.choices import Choice
from undercroft.engine.errors import BadSetup
from undercroft.engine.game import Game
from undercroft.engine.journal import Entry
from undercroft.engine.replay import retrace
from undercroft.engine.text import count
from undercroft.lab.advisor.advice import Suggestion, compared
from undercroft.lab.advisor.bot import GLANCE
from undercroft.lab.advisor.decision import Decision, must_have_an_advisor
from undercroft.lab.advisor.search import Search

SHOWN, SUSPECTS = 5, 10
SKIM = 0.15
"""The share of a full search that every decision gets."""


class Mistake(Struct, frozen=True):
    """`move` is the number of moves made before it. What it cost is in `chosen`."""

    move: int
    where: str
    prompt: str
    chosen: Suggestion
    better: Suggestion


class Review(Struct, frozen=True):
    seat: str
    weighed: int
    mistakes: list[Mistake]  # The costliest first.
    unit: str
    summary: str


class _Suspect(Struct):
    frame: Game
    decision: Decision
    candidates: list[Choice]  # The one that was chosen comes first.
    cost: float = 0.0

    def search(self, seed: int, share: float = 1) -> Search:
        search = Search(self.decision, [each.id for each in self.candidates], seed)
        search.run(int(share * self.decision.judge.work))
        return search


def review(game: Game, seat: str | None = None, progress: Callable[[float], object] | None = None) -> Review:
    """It needs the whole journal. `progress` is given the share that is done."""
    must_have_an_advisor(game)
    if game.journal()[0].number != 1 or len(game.journal()) <= game.moves:
        raise BadSetup("A review needs the whole game: load it with its whole journal, and not as a fork.")
    frames, made = retrace(game), _moves_that_count(game)
    seat = game.view(seat).seat
    if seat is None:
        raise BadSetup(f"Say whose decisions to review: the seats are {', '.join(game.seats)}.")
    tell = progress or (lambda share: None)
    suspects = []
    for frame, entry in zip(frames, made, strict=False):
        if entry.kind == "move" and entry.seat == seat and (suspect := _skimmed(frame, entry, seat)):
            suspects.append(suspect)
        tell(0.6 * frame.moves / len(frames))
    likeliest = sorted((each for each in suspects if each.cost > 0), key=lambda each: -each.cost)[:SUSPECTS]
    mistakes: list[Mistake] = []
    for done, suspect in enumerate(likeliest, 1):
        mistakes += filter(None, [_confirmed(suspect, seat)])
        tell(0.6 + 0.4 * done / len(likeliest))
    mistakes = sorted(mistakes, key=lambda each: -each.chosen.cost)[:SHOWN]
    unit = suspects[0].decision.judge.unit if suspects else ""
    return Review(
        seat, len(suspects), mistakes, unit, _summary(len(suspects), mistakes, len(frames) <= game.moves)
    )


def _moves_that_count(game: Game) -> list[Entry]:
    made: list[Entry] = []
    for entry in game.save(undo_depth=0).journal:
        if entry.kind in ("move", "abandon"):
            made.append(entry)
        elif entry.kind == "undo":
            del made[-1:]
    return made


def _skimmed(frame: Game, entry: Entry, seat: str) -> _Suspect | None:
    """None for a decision that is no choice in a fight."""
    decision = Decision(frame.rules, frame.position.snapshot, frame.position.tape, frame.preferences, seat)
    chosen, judge = next((each for each in decision.choices if each.id == entry.choice), None), decision.judge
    candidates = decision.candidates() if chosen and decision.is_open() and judge.is_in_a_fight() else None
    if chosen is None or not candidates or len(decision.choices) < 2 or not judge.is_weighable(chosen):
        return None
    suspect = _Suspect(frame, decision, [chosen, *(each for each in candidates if each is not chosen)])
    glance = Search(decision, [chosen.id], frame.moves)
    if chosen is not candidates[0] or not judge.is_calm(
        [each.worth for each in glance.try_until(chosen.id, GLANCE)]
    ):
        search = suspect.search(frame.moves, SKIM)
        suspect.cost = fmean(search.gains(search.ranked()[0], chosen.id))
    return suspect


def _confirmed(suspect: _Suspect, seat: str) -> Mistake | None:
    """Measured on new seeds, since the best of many always looks better than it is."""
    frame, decision, chosen = suspect.frame, suspect.decision, suspect.candidates[0].id
    better = suspect.search(-frame.moves - 1).ranked()[0]
    if better == chosen:
        return None
    check = Search(decision, [chosen, better], 10**6 + frame.moves)
    check.run(decision.judge.work // 2, finalists=2)
    best, made = compared(check, [better, chosen], suspect.candidates)
    if made.cost_interval[0] <= 0 or made.cost < decision.judge.trifle:
        return None
    view = frame.view(seat)
    return Mistake(frame.moves, view.status, view.prompt, made, best)


def _summary(weighed: int, mistakes: list[Mistake], cut_short: bool) -> str:
    rest = " The rules have changed since the rest was played." * cut_short
    if not weighed:
        return f"There is no decision in a fight to weigh.{rest}"
    found = {0: "None was a clear mistake.", 1: "One was costly."}.get(len(mistakes), "These cost most.")
    return f"Weighed {count(weighed, 'decision')} in fights, by the odds at the time. {found}{rest}"
