"""Turns, initiative, and the end of the game."""

from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.companion.asking import (
    MORE,
    TURN,
    Act,
    Listing,
    hand_to,
    memory,
    say,
    side_name,
)
from undercroft.games.frostgrave.companion.discovery import spring_trap, wander
from undercroft.games.frostgrave.companion.trials import report_roll
from undercroft.games.frostgrave.state import SEATS, Frostgrave, Turn

WALL_PASS = "one figure and its group may pass through a wall once this turn, leaving no door"


def turn_acts(state: Frostgrave) -> Listing:
    slot = Slot(TURN, "dices", 1, key="n")
    if not state.turn:
        return [Act("next-turn", Caption("Start", "Roll initiative", slot=slot), next_turn)]
    detail = "Entries close" if state.turn == 1 else "Roll initiative"
    listing: Listing = [Act("next-turn", Caption("Next turn", detail, slot=slot), next_turn)]
    if len(state.sides) > 1:
        other = 1 - memory(state).side
        caption = Caption(f"{side_name(state, other)} acts", slot=Slot(TURN, "users", key="s"))
        listing.append(Act(f"side:{SEATS[other]}", caption, partial(_switch, side=other)))
    return listing


def _switch(table: Table, state: Frostgrave, side: int) -> None:
    hand_to(state, side)


def next_turn(table: Table, state: Frostgrave) -> None:
    alone, numbers = len(state.sides) == 1, state.content.numbers
    if alone and state.turn >= numbers.last_turn:
        finish(table, state)
        return
    state.turn += 1
    state.now = Turn()
    say(table, state, f"Turn {state.turn}", "heading")
    if state.turn == 2:
        state.board = generator.seal_entries(state.board)
        say(table, state, "Unused entry doors are now only ways out, if the dungeon reaches them.")
    faces = _roll_initiative(table, state)
    state.now.order = tuple(sorted(range(len(faces)), key=lambda side: -faces[side]))
    hand_to(state, state.now.order[0])
    if not alone:
        say(table, state, f"{side_name(state, state.now.order[0])} goes first in each phase.")
    for side, face in enumerate(faces):
        state.sides[side].wall_pass = face == 20
        _initiative_triggers(table, state, side, face)
    if alone and state.turn > 1:
        _roll_for_wanderers(table, state)


def _roll_initiative(table: Table, state: Frostgrave) -> list[int]:
    """A tie is rolled again, and triggers nothing."""
    faces: list[int] = []
    while len(set(faces)) < len(state.sides):
        faces = []
        for side in range(len(state.sides)):
            what = f"{side_name(state, side)}'s initiative"
            faces.append(table.roll(20, what, "initiative"))
            report_roll(table, state, what, faces[-1], "")
    return faces


def _initiative_triggers(table: Table, state: Frostgrave, side: int, face: int) -> None:
    who, numbers = side_name(state, side), state.content.numbers
    if face == 20:
        say(table, state, f"{who} rolled 20: {WALL_PASS}.", "good")
    elif face >= numbers.tunneller_passes:
        say(table, state, f"{who} rolled {face}: a tunnel fighter may pass through a wall once this turn.")
    elif face <= numbers.initiative_trap and state.turn == 1:
        say(table, state, f"{who} rolled {face}, but nobody is on the board for a trap to catch.")
    elif face <= numbers.initiative_trap:
        victim = f"any figure that {who} chooses" if len(state.sides) > 1 else "one of your figures"
        spring_trap(table, state, victim)


def _roll_for_wanderers(table: Table, state: Frostgrave) -> None:
    """A house rule, which stands in for an opponent."""
    what, target = "Wandering monsters", state.content.numbers.solo_wanderers
    bonus = state.turn // state.content.numbers.solo_wanderers_turns
    face = table.roll(20, what, "creatures")
    come = face + bonus >= target
    report_roll(
        table, state, what, face, "they come" if come else "none", (("turns", bonus),), target, not come
    )
    if come:
        wander(table, state)


def finish_acts(state: Frostgrave) -> Listing:
    def ending(key: str, label: str, detail: str, survivor: int | None) -> Act:
        group = "Finish" * (len(state.sides) > 1)
        caption = Caption(
            label, detail, group=group, group_detail="Count the tokens", slot=Slot(MORE, "flag", 9)
        )
        return Act(key, caption, partial(finish, survivor=survivor))

    listing: Listing = [ending("finish", "Finish the game", "Only tokens carried out count", None)]
    for side in range(len(state.sides)) if len(state.sides) > 1 else ():
        label = f"Only {side_name(state, side)} has figures left"
        listing.append(ending(f"finish:{SEATS[side]}", label, "It takes the tokens still on the board", side))
    return listing


def finish(table: Table, state: Frostgrave, survivor: int | None = None) -> None:
    if survivor is not None:
        table.reveal()  # The count shows whether a token left behind was a fake.
    for token in state.treasures:
        if survivor is not None and not token.gone and not token.faked_by:
            token.secured_by, token.carrier, token.gone = survivor, "", True
    scores = [state.secured(side) for side in range(len(state.sides))]
    if len(scores) == 1:
        state.outcome = "won" if scores[0] >= state.content.numbers.solo_win else "lost"
    else:
        state.outcome = "drawn" if scores[0] == scores[1] else f"{SEATS[scores.index(max(scores))]} won"
    say(table, state, verdict_of(state), "heading")
    for line in tally(state):
        say(table, state, line)


def verdict_of(state: Frostgrave) -> str:
    outcome = state.outcome or ""
    named = {"won": "Victory", "lost": "The dungeon wins", "drawn": "A draw", "abandoned": "Abandoned"}
    return named.get(outcome) or outcome.capitalize()


def tally(state: Frostgrave) -> list[str]:
    """It names no Fool's Gold room: the game can be undone, and played on."""
    lines = [
        f"{side_name(state, side)} secured {count(state.secured(side), 'token')}."
        for side in range(len(state.sides))
    ]
    return lines + [f"It takes {state.content.numbers.solo_win} to win."] * (len(state.sides) == 1)
