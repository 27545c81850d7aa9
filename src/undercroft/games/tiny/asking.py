"""Questions that come in the middle of somebody else's turn, and the standing answers that settle them."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec import Struct

from undercroft.engine.table import Table
from undercroft.games.tiny.state import Figure, Hero, Tiny, Trial
from undercroft.roleplay.events import Applied
from undercroft.roleplay.picks import leave_pending
from undercroft.roleplay.state import Pending

YES, NO = "yes", "no"
ALWAYS, ASK, NEVER, SENSIBLE = "always", "ask", "never", "sensible"

Reply = Callable[[Table, Tiny, Trial, str], None]
R = TypeVar("R", bound=Reply)
_REPLIES: dict[str, Reply] = {}


class Standing(Struct, frozen=True):
    """The first of the `answers` is the default. Only one with any of the `traits` is ever asked."""

    label: str
    answers: dict[str, str]
    traits: tuple[str, ...] = ()


STANDING = {
    "evade": Standing("When hit", {ALWAYS: "Always try to evade", ASK: "Ask me whether to evade"}),
    "routine": Standing(
        "Initiative, ammo and Saves that the rules call for",
        {ALWAYS: "Always roll for me", ASK: "Let me roll"},
    ),
    "asked": Standing(
        "Tests that the Game Master asks for", {ASK: "Let me roll", ALWAYS: "Always roll for me"}
    ),
    "extra": Standing(
        "Free attacks",
        {
            ALWAYS: "Always take free attacks",
            ASK: "Ask me about free attacks",
            NEVER: "Never take free attacks",
        },
        ("cleave", "opportunist"),
    ),
    "defend": Standing(
        "When an ally beside me is hit",
        {
            ASK: "Ask me whether to take it",
            SENSIBLE: "Always take it if I have more HP",
            ALWAYS: "Always take it",
            NEVER: "Never take it",
        },
        ("defender",),
    ),
    "luck": Standing(
        "When I fail a Test",
        {
            ASK: "Ask me whether to reroll",
            SENSIBLE: "Keep my luck for a failed Save",
            ALWAYS: "Reroll the first one",
            NEVER: "Never reroll",
        },
        ("lucky",),
    ),
    "turn": Standing("My turns in a fight", {ASK: "I play them", ALWAYS: "Play them for me"}),
}


def reply_to(*questions: str) -> Callable[[R], R]:
    """The reply gets the key of the option that was taken."""

    def register(reply: R) -> R:
        _REPLIES.update(dict.fromkeys(questions, reply))
        return reply

    return register


def standing(figure: Figure, question: str) -> str:
    if not isinstance(figure, Hero):
        return ALWAYS
    known = STANDING[question].answers
    if question not in figure.answers and figure.answers.get("turn") == ALWAYS:  # Its player is away.
        return SENSIBLE if SENSIBLE in known else ALWAYS
    return figure.answers.get(question) or next(iter(known))


def consult(
    table: Table,
    state: Tiny,
    question: str,
    trial: Trial,
    prompt: str,
    options: Mapping[str, str],
    advised: bool = True,
) -> None:
    """Asks the trial's actor. The first option is the "yes", and `advised` says whether it is sensible."""
    figure, first = state.figure(trial.actor), next(iter(options))
    answer = standing(figure, question)
    if answer != ASK:
        agrees = answer == ALWAYS or (answer == SENSIBLE and advised)
        return _REPLIES[question](table, state, trial, first if agrees else NO)
    lasting = {key: words for key, words in STANDING[question].answers.items() if key != ASK}
    offered = {
        **options,
        **{key: f"From now on: {words[0].lower()}{words[1:]}" for key, words in lasting.items()},
    }
    pending = Pending(
        question, prompt, offered, owner=figure.id, about=figure.id, detail=first if advised else NO
    )
    return hold(table, state, pending, trial)


def hold(table: Table, state: Tiny, pending: Pending, trial: Trial) -> None:
    """The trial waits with the pick. The pick's `detail` is the answer for one who is not waited for."""
    leave_pending(table, state, pending, state.heroes[pending.owner].name if pending.owner else "")
    state.trials[str(state.serial)] = trial


def settle(table: Table, state: Tiny, pending: Pending, key: str, words: str = "") -> None:
    trial = state.trials.pop(str(pending.number))
    if pending.kind in STANDING and key in STANDING[pending.kind].answers:
        state.heroes[pending.owner].answers[pending.kind] = key
        key = {ALWAYS: next(iter(pending.options)), NEVER: NO}.get(key, pending.detail)
    if words:
        table.tell(Applied(words))
    _REPLIES[pending.kind](table, state, trial, key)


def is_known(question: str) -> bool:
    return question in _REPLIES


def holds_up(state: Tiny, pending: Pending) -> bool:
    """Whether a round must wait for it. It never waits for the Game Master, or for a latecomer."""
    if not pending.owner or pending.kind == "asked":
        return False
    late = state.fight and state.fight.round and state.trials[str(pending.number)].kind == "initiative"
    return not late


def is_held_up(state: Tiny) -> bool:
    return any(holds_up(state, each) for each in state.pending.values())


def owes_answer(state: Tiny, figure: Figure) -> bool:
    return any(each.owner == figure.id and holds_up(state, each) for each in state.pending.values())


def tidy(state: Tiny) -> None:
    """Forgets picks whose figures have gone, and trials that nothing refers to."""
    present = {"", *(each.id for each in state.figures)}

    def stands(key: str) -> bool:
        trial = state.trials.get(key)
        blow = (trial.blow.target, trial.blow.attacker) if trial and trial.blow else ()
        return trial is not None and {trial.actor, trial.target, *blow} <= present

    owners = {"", *(hero.id for hero in state.party)}
    state.pending = {key: each for key, each in state.pending.items() if stands(key) and each.owner in owners}
    state.trials = {
        key: each
        for key, each in state.trials.items()
        if key in state.pending or (key in state.results and stands(key))
    }
