"""Moving, and leaving a fight."""

from typing import Any

from undercroft.dungeon.squares import bearing, point, square_id
from undercroft.engine.choices import Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import measure, turns
from undercroft.games.tiny.acts.base import FIGHT, MOVE, Act
from undercroft.games.tiny.acts.fighting import aimed_at
from undercroft.games.tiny.state import Figure, Tiny
from undercroft.games.tiny.trials import say

_TO_SQUARE = Slot(MOVE, "footprints", 5, direct=True)


def approach(state: Tiny, figure: Figure, key: str, name: str, goal: int) -> Act:
    there = measure.band(state, figure.at, goal) == measure.CLOSE
    target = next((each for each in state.against(figure) if each.id == key), None)
    end = figure.at if there else measure.toward(state, figure, goal)

    def run(table: Table) -> None:
        figure.at = end
        say(table, f"{figure.name} moves towards {name}: {measure.range_in_words(state, end, goal)}.")

    def dress() -> dict[str, Any]:
        shown = aimed_at(state, target) if target else {"group": "Move towards"}
        return shown | {"detail": f"Then it is {measure.range_in_words(state, end, goal)}"}

    return Act(
        f"approach:{figure.id}:{key}",
        f"Move towards: {name}",
        Slot(FIGHT if target else MOVE, "footprints", direct=bool(target)),
        run,
        (f"{name} is Close already" if there else "there is no way through") * (end == figure.at),
        rule="grid" if state.on_grid else "ranges",
        dress=dress,
        noted=False,
        target=key,
        closes_in=target is not None,
    )


def withdraw(state: Tiny, figure: Figure) -> Act:
    end = measure.away(state, figure)

    def nearest() -> str:
        foe = min(state.against(figure), key=lambda each: measure.gap(end, each.at))
        return f"{foe.name} is {measure.range_in_words(state, end, foe.at)}"

    def run(table: Table) -> None:
        figure.at = end
        say(table, f"{figure.name} backs away: {nearest()}.")

    return Act(
        f"withdraw:{figure.id}",
        "Back away",
        Slot(FIGHT, "undo-2", 3),
        run,
        "there is nowhere further from the foes" * (end == figure.at),
        rule="grid" if state.on_grid else "ranges",
        dress=lambda: {"detail": f"Then {nearest()}"},
    )


def step(figure: Figure, square: int, verb: str = "move") -> Act:
    def run(table: Table) -> None:
        if figure.fighting:  # Outside a fight it would only fill the log.
            say(table, f"{figure.name} moves {bearing(figure.at, square)}.")
        figure.at = square

    return Act(
        f"{verb}:{figure.id}:{square_id(square)}",
        bearing(figure.at, square),
        _TO_SQUARE,
        run,
        dress=lambda: {"group": "Move to a square", "square": point(square), "pin": True},
    )


def leave(state: Tiny, figure: Figure) -> Act:
    far = measure.is_far_from_all(state, figure)
    return Act(
        f"leave:{figure.id}",
        "Leave the fight",
        Slot(FIGHT if far else MOVE, "log-out", 4),
        lambda table: turns.leave_fight(table, figure),
        "every foe must be Far" * (not far),
        0,
        "leaving",
        dress=lambda: {"detail": "Flee, and take no more part in it", "cost": ""},
    )


def moving_acts(state: Tiny, figure: Figure) -> list[Act]:
    acts = []
    if figure.fighting:
        others = [each for each in (*state.against(figure), *state.side_of(figure)) if each is not figure]
        goals = {each.id: (each.name, each.at) for each in others}
        goals |= {key: (f"the {each.held.item.name.lower()}", each.at) for key, each in state.ground.items()}
        acts = [approach(state, figure, key, *goal) for key, goal in goals.items()]
        acts += [withdraw(state, figure), leave(state, figure)]
    if state.on_grid and (figure.actions if figure.fighting else state.guided):
        acts += [step(figure, square) for square in measure.reachable(state, figure)]
    return acts
