"""Treasure tokens. Until one is touched, nothing here may depend on whether it is real."""

from functools import partial

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.frostgrave.companion.asking import TREASURE, Act, Listing, memory, say, side_name
from undercroft.games.frostgrave.companion.discovery import ask_where, spring_trap, wander
from undercroft.games.frostgrave.companion.trials import report_roll
from undercroft.games.frostgrave.state import SEATS, Frostgrave, Treasure


def token_acts(state: Frostgrave) -> Listing:
    listing: Listing = []
    known = memory(state)
    for token in state.treasures:
        number = token.number
        if token.gone:
            continue
        if token.carrier:
            who = side_name(state, SEATS.index(token.carrier))
            out = Caption(
                f"Carry out token {number}", f"{who} leaves with it", slot=Slot(TREASURE, "log-out", 1)
            )
            down = Caption(f"Drop token {number}", "Or lose it", slot=Slot(TREASURE, "arrow-down-to-line", 1))
            listing.append(Act(f"carry-out:{number}", out, partial(_carry_out, token=token)))
            listing.append(Act(f"drop:{number}", down, partial(_drop, token=token)))
        else:
            area = state.board.area_at(token.square)
            caption = Caption(
                f"Pick up token {number}",
                f"{side_name(state, known.side)}, in {area.name}",
                square=point(token.square),
                slot=Slot(TREASURE, "gem", 0 if area.number == known.here else 2, direct=True),
            )
            listing.append(Act(f"pick-up:{number}", caption, partial(_pick_up, token=token)))
    return listing


def _pick_up(table: Table, state: Frostgrave, token: Treasure) -> None:
    known = memory(state)
    known.here = state.board.owner[token.square]
    first, token.touched = not token.touched, True
    if first:
        table.reveal()  # For a real one too: undoing would otherwise be a free look.
    if token.faked_by:
        token.gone = True
        say(table, state, f"Token {token.number} was Fool's Gold! Take it off the board.", "bad")
        return
    token.carrier = SEATS[known.side]
    who = side_name(state, known.side)
    burden = state.content.numbers.burden_in_words
    say(table, state, f"{who} has token {token.number}. Its carrier has {burden}.", "good")
    if first and (state.setup.pickup_encounters or state.setup.trapped_treasure):
        _disturb(table, state, token)


def _disturb(table: Table, state: Frostgrave, token: Treasure) -> None:
    what = "Picking up treasure"
    face = table.roll(20, what, "creatures")
    if face == 1 and state.setup.trapped_treasure:
        report_roll(table, state, what, face, "it is trapped")
        spring_trap(table, state, "the figure that took it", token.square)
    elif face >= state.content.numbers.pickup_encounter and state.setup.pickup_encounters:
        report_roll(table, state, what, face, "something has heard")
        wander(table, state)
    else:
        report_roll(table, state, what, face, "nothing stirs")


def _carry_out(table: Table, state: Frostgrave, token: Treasure) -> None:
    token.secured_by, token.carrier, token.gone = SEATS.index(token.carrier), "", True
    say(table, state, f"{side_name(state, token.secured_by)} has secured token {token.number}.", "good")


def _drop(table: Table, state: Frostgrave, token: Treasure) -> None:
    lost = Act("lost", Caption("It is lost for good", "Down a chasm, or to a pickpocket"))
    square = ask_where(table, state, f"Where is token {token.number} dropped?", lost)
    token.carrier = ""
    if not square:
        token.gone = True
        say(table, state, f"Token {token.number} is lost.", "bad")
        return
    x, y = point(square)
    token.square = min(state.board.owner, key=lambda at: abs(point(at)[0] - x) + abs(point(at)[1] - y))
    area = state.board.area_at(token.square)
    memory(state).here = area.number
    say(table, state, f"Token {token.number} lies in {area.name}.")


def all_accounted_for(state: Frostgrave) -> bool:
    """Every token that the dungeon can hold has appeared, and none is left on the board."""
    real = sum(not token.faked_by and not token.extra for token in state.treasures)
    return all(token.gone for token in state.treasures) and real >= state.content.numbers.treasures
