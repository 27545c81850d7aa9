"""Drawing, stowing, dropping, grabbing and handing over."""

from functools import partial

from undercroft.engine.choices import Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import fumbles, measure, sheet
from undercroft.games.tiny.acts.base import GEAR, Act, why_apart, why_no_hand
from undercroft.games.tiny.state import Figure, Held, Hero, Tiny
from undercroft.games.tiny.things import IMPROVISED
from undercroft.games.tiny.trials import say

MOST_DROPPED = 30


def _named(held: Held) -> str:
    return f"the {held.item.name.lower()}"


def draw(figure: Figure, key: str) -> Act:
    held = figure.items[key]

    def run(table: Table) -> None:
        for other in reversed(figure.items.values()):
            if other.in_hand and sheet.free_hands(figure) < held.item.hands:
                other.in_hand = False
                say(table, f"{figure.name} puts away {_named(other)}.")
        held.in_hand = True
        say(table, f"{figure.name} {verb.lower()}s {_named(held)}.")

    verb = "Light" if held.item.effect == "light" else "Draw"
    reason = why_no_hand(figure, held.item.hands)
    return Act(
        f"draw:{figure.id}:{key}", f"{verb} {_named(held)}", Slot(GEAR, "hand"), run, reason, rule="weapons"
    )


def stow(figure: Figure, key: str) -> Act:
    held = figure.items[key]

    def run(table: Table) -> None:
        held.in_hand = False
        say(table, f"{figure.name} puts away {_named(held)}.")

    return Act(f"stow:{figure.id}:{key}", f"Put away {_named(held)}", Slot(GEAR, "backpack", 1), run)


def drop(state: Tiny, figure: Figure, key: str) -> Act:
    return Act(
        f"drop:{figure.id}:{key}",
        f"Drop: {figure.items[key].item.name}",
        Slot(GEAR, "arrow-down-to-line", 8),
        lambda table: fumbles.drop(table, state, figure, key),
        "the floor is full" * (len(state.ground) >= MOST_DROPPED),
        0,
        dress=partial(dict, group="Drop"),
    )


def grab(state: Tiny, figure: Figure, key: str) -> Act:
    dropped = state.ground[key]

    def run(table: Table) -> None:
        sheet.give(state, figure, state.ground.pop(key).held, to_hand=True, key=key)
        say(table, f"{figure.name} grabs {_named(dropped.held)}.")

    reason = "it is not Close" * (not measure.in_touch(state, figure, dropped.at))
    reason = reason or why_no_hand(figure) or sheet.why_full(figure)
    return Act(f"grab:{figure.id}:{key}", f"Grab {_named(dropped.held)}", Slot(GEAR, "hand", -1), run, reason)


def improvise(state: Tiny, figure: Figure) -> Act:
    def run(table: Table) -> None:
        sheet.give(state, figure, Held(state.content.items[IMPROVISED]), to_hand=True)
        say(table, f"{figure.name} grabs whatever is to hand.")

    reason = why_no_hand(figure) or sheet.why_full(figure)
    slot = Slot(GEAR, "brick-wall", 2)
    return Act(
        f"improvise:{figure.id}", "Grab something to swing", slot, run, reason, rule="attacking", noted=False
    )


def hand_over(state: Tiny, figure: Figure, key: str, ally: Figure) -> Act:
    held = figure.items[key]

    def run(table: Table) -> None:
        sheet.give(state, ally, sheet.take(state, figure, key), to_hand=ally.up and ally.fighting, key=key)
        say(table, f"{figure.name} hands {_named(held)} to {ally.name}.")

    group = f"Hand to {ally.name}"
    return Act(
        f"give:{figure.id}:{key}:{ally.id}",
        f"{group}: {held.item.name}",
        Slot(GEAR, "hand-helping", 7),
        run,
        why_apart(state, figure, ally) or sheet.why_full(ally),
        dress=partial(dict, group=group),
        noted=False,
    )


def carrying_acts(state: Tiny, hero: Hero) -> list[Act]:
    acts = [grab(state, hero, key) for key in state.ground]
    acts += [
        (stow if held.in_hand else draw)(hero, key) for key, held in hero.items.items() if held.item.hands
    ]
    acts += [improvise(state, hero)] * hero.fighting
    allies = [each for each in state.side_of(hero) if each is not hero]
    acts += [hand_over(state, hero, key, ally) for ally in allies for key in hero.items]
    droppable = [key for key, held in hero.items.items() if held.in_hand or not hero.fighting]
    return acts + [drop(state, hero, key) for key in droppable]
