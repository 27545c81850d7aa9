"""An act, which knows why it may not be taken, and taking one."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from undercroft.engine.choices import Field, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import measure, sheet, turns
from undercroft.games.tiny.asking import owes_answer
from undercroft.games.tiny.state import Figure, Tiny, Trial
from undercroft.games.tiny.things import IMPROVISED

FIGHT, MOVE, HELP, MAGIC, TESTS, GEAR = "Fight", "Move", "Help", "Magic", "Tests", "Gear"


class Act(Struct, frozen=True):
    """`run` takes the table, and then any fields by name. `dress` gives the rest of its caption."""

    name: str
    label: str
    slot: Slot
    run: Callable[..., object]
    reason: str = ""
    cost: int = 1
    rule: str = ""
    trial: Trial | None = None  # For its odds.
    dress: Callable[[], dict[str, Any]] = dict
    form: tuple[Field, ...] = ()
    noted: bool = True  # When it is refused, the reason is worth a line on the page.
    target: str = ""  # The id of whatever an attack or an approach is aimed at.
    closes_in: bool = False  # It is a move towards a foe.


def why_idle(state: Tiny, figure: Figure) -> str:
    """Why it can do nothing at all just now."""
    if not figure.up:
        return f"{figure.name} is unconscious"
    if figure.fled:
        return f"{figure.name} has left the fight"
    if owes_answer(state, figure):
        return f"{figure.name} has a question to answer first"
    if figure.fighting and not figure.to_act:
        return f"{figure.name}'s turn is over" if figure.turn else f"it is not {figure.name}'s turn yet"
    return ""


def why_not(state: Tiny, figure: Figure, act: Act) -> str:
    return act.reason or "no action is left" * (figure.fighting and act.cost > figure.actions)


def perform(table: Table, state: Tiny, figure: Figure, act: Act, **fields: object) -> None:
    """Outside a fight nothing costs an action."""
    stood = figure.at
    if figure.fighting:
        figure.actions -= act.cost
        figure.turn = "acting"
    act.run(table, **fields)
    escaping = figure.at != stood and measure.is_far_from_all(state, figure)
    if figure.turn == "acting" and not (figure.actions or escaping or _has_free_action(figure)):
        turns.end_turn(figure)


def swings_for_free(figure: Figure) -> bool:
    """A Barfighter's extra action: the first attack of a turn with something improvised."""
    if "barfighter" not in figure.traits or any(figure.struck_with.values()):
        return False
    lying_about = [key for key, held in figure.items.items() if held.in_hand and held.item.kind == IMPROVISED]
    return bool(lying_about) and IMPROVISED not in figure.struck_with


def evades_for_free(figure: Figure) -> bool:
    return "drunken-master" in figure.traits and "drunk" in figure.conditions and not figure.evading


def focuses_for_free(figure: Figure) -> bool:
    return "brawler" in figure.traits and sheet.may_use(figure, "martial-artist")


def _has_free_action(figure: Figure) -> bool:
    return swings_for_free(figure) or evades_for_free(figure)


def why_no_hand(figure: Figure, hands: int = 1) -> str:
    if not figure.fighting or sheet.free_hands(figure) >= hands:
        return ""
    return f"it takes {'both hands' if hands > 1 else 'a free hand'}: put something away first"


def why_apart(state: Tiny, figure: Figure, other: Figure) -> str:
    return f"{other.name} is not Close" * (not measure.in_touch(state, figure, other.at))
