"""Doors: opening them, their locks, and the search for secret ones."""

from functools import partial

from msgspec import structs

from undercroft.dungeon.squares import STEP_NAMES, point, square_id
from undercroft.engine.choices import Blocked, Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.board import Area, Door
from undercroft.games.frostgrave.companion import wording
from undercroft.games.frostgrave.companion.asking import (
    DOORS,
    HERE,
    MORE,
    Act,
    Listing,
    choose,
    hand_to,
    memory,
    say,
)
from undercroft.games.frostgrave.companion.discovery import announce
from undercroft.games.frostgrave.companion.trials import Trial, testers, ways_to_try
from undercroft.games.frostgrave.state import Frostgrave

_SEARCH = "Search for a secret door"


def door_acts(state: Frostgrave) -> Listing:
    """Every shut door is a tap on the map. Those of the area in hand come first, and the rest are folded."""
    board, known = state.board, memory(state)
    at_hand: Listing = []
    elsewhere: Listing = []
    for door in sorted(board.doors, key=lambda door: door.kind == "entry"):
        if not _can_be_tried(state, door):
            continue
        close = known.here in (board.owner.get(door.near), board.owner.get(door.far))
        close = close or (door.kind == "entry" and door.side == known.side)
        locked = door.state == "locked"
        icon = "lock" if locked else "footprints" if door.kind == "opening" else "door-open"
        caption = Caption(
            wording.door_name(door),
            wording.door_place(board, door, known.here),
            group="" if close else "Other doors",
            group_detail="" if close else "Or tap one on the map",
            square=point(door.far),
            slot=Slot(DOORS if close else MORE, icon, direct=True),
        )
        deed = partial(_try_lock if locked else open_door, door=door)
        act = Act(f"{'lock' if locked else 'open'}:{door.number}", caption, deed)
        (at_hand if close else elsewhere).append(act)
    return at_hand + elsewhere


def _can_be_tried(state: Frostgrave, door: Door) -> bool:
    if door.kind == "entry":
        return door.state == "closed" and not state.board.sealed and door.side < len(state.sides)
    if door.state == "hidden":  # From the far side it has to be searched for.
        return state.board.owner.get(door.far) != memory(state).here
    return door.state in ("closed", "locked") or door in state.board.unexplored


def open_door(table: Table, state: Frostgrave, door: Door) -> None:
    known, board = memory(state), state.board
    if door.kind == "entry":
        hand_to(state, door.side)
    if door.far in board.owner:
        state.board = board.with_door(structs.replace(door, state="open"))
        from_behind = known.here == board.owner[door.far]
        known.here = board.owner[door.near if from_behind and door.near in board.owner else door.far]
        say(table, state, f"Door {door.number} now stands open.")
    else:
        known.bound_for = door.far
        announce(table, state, generator.open_up(table, state, door, known.side), door.far)


def _try_lock(table: Table, state: Frostgrave, door: Door) -> None:
    content = state.content
    if memory(state).here != state.board.owner.get(door.far):
        memory(state).here = state.board.owner[door.near]
    pick = _lock_trial(state, "pick", "Pick the lock", partial(_after_forcing, door=door, broken=False))
    target = content.numbers.break_door
    then = partial(_after_forcing, door=door, broken=True)
    smash = Trial("break", "Break it down", target, f"d20 + Fight, for {target}", then)
    options = [
        *ways_to_try(pick, testers(content, "will", traps=True)),
        *ways_to_try(smash, testers(content, "fight")),
        Act("back", Caption("Leave it locked")),
    ]
    choose(table, "lock", f"{wording.door_name(door)}: one action to try.", options).do(table, state)


def _lock_trial(
    state: Frostgrave, key: str, name: str, then: partial[None], slot: Slot | None = None
) -> Trial:
    target = state.content.numbers.pick_lock
    return Trial(key, name, target, f"d20 + Will + Trap Bonus, for {target}", then, slot, empowered=True)


def _after_forcing(table: Table, state: Frostgrave, passed: bool, door: Door, broken: bool) -> None:
    if not passed:
        say(table, state, "The door holds. That figure can try again next turn.", "bad")
        return
    result = "It is broken: an open doorway from now on." if broken else "It can be relocked from next turn."
    say(table, state, result, "good")
    door = structs.replace(door, state="closed", broken=broken, picked_on=0 if broken else state.turn)
    state.board = state.board.with_door(door)
    open_door(table, state, door)


def relock_acts(state: Frostgrave, area: Area) -> Listing:
    listing: Listing = []
    for door in state.board.doors:
        intact = door.kind == "locked" and door.state == "open" and not door.broken
        if intact and (door.near in area.squares or door.far in area.squares):
            key, name, slot = f"relock-{door.number}", f"Relock door {door.number}", Slot(HERE, "lock", 8)
            if door.picked_on >= state.turn:
                listing.append(Blocked(key, name, "it was picked this turn", slot=slot))
            else:
                trial = _lock_trial(state, key, name, partial(_after_relocking, door=door), slot)
                listing += ways_to_try(trial, testers(state.content, "will", traps=True))
    return listing


def _after_relocking(table: Table, state: Frostgrave, passed: bool, door: Door) -> None:
    if passed:
        state.board = state.board.with_door(structs.replace(door, state="locked"))
        say(table, state, f"Door {door.number} is locked again.", "good")
    else:
        say(table, state, "The lock will not turn.", "bad")


def search_acts(state: Frostgrave, area: Area) -> Listing:
    slot = Slot(HERE, "search", 9)
    if reason := _why_not_search(state, area):
        return [Blocked("search", _SEARCH, reason, slot=slot)]
    target = state.content.numbers.secret_door
    detail = f"An action: Will + Trap Bonus, for {target}"
    trial = Trial("search", _SEARCH, target, detail, partial(_after_search, area=area), slot, empowered=True)
    return [*ways_to_try(trial, testers(state.content, "will", traps=True, searching=True))]


def _hidden_from(state: Frostgrave, area: Area) -> list[Door]:
    return [door for door in state.board.doors if door.state == "hidden" and door.far in area.squares]


def _why_not_search(state: Frostgrave, area: Area) -> str:
    board = state.board
    if any(band.area == area.number for band in memory(state).bands):
        return "there are monsters here"
    if _hidden_from(state, area):
        return ""
    if any(door.near in area.squares for door in board.unexplored):
        return "a way on from here is still unexplored"
    return "" if generator.secret_door_places(board, area.number) else "no wall here has space behind it"


def _after_search(table: Table, state: Frostgrave, passed: bool, area: Area) -> None:
    if not passed:
        say(table, state, "Nothing but wall. That figure can search again next turn.", "bad")
        return
    options = [
        Act(
            f"passage:{door.number}",
            Caption("The hidden passage", wording.place(door.far), square=point(door.near), pin=True),
            partial(_find_passage, door=door),
        )
        for door in _hidden_from(state, area)
    ]
    for near, far in generator.secret_door_places(state.board, area.number):
        way = STEP_NAMES[far - near]
        wall = f"{way.capitalize()} wall"
        caption = Caption(wording.along_wall(area, near, far), group=wall, square=point(far), pin=True)
        options.append(
            Act(f"place:{square_id(near)}-{way}", caption, partial(_place, area=area, near=near, far=far))
        )
    choose(table, "secret-door", "A secret door! Pick its place.", options).do(table, state)


def _find_passage(table: Table, state: Frostgrave, door: Door) -> None:
    state.board = state.board.with_door(structs.replace(door, state="open"))
    say(table, state, f"The hidden passage is found, {wording.place(door.far)}. It stays open.", "good")


def _place(table: Table, state: Frostgrave, area: Area, near: int, far: int) -> None:
    state.board, door = generator.add_secret_door(state.board, near, far)
    wall = f"the {STEP_NAMES[far - near]} wall, {wording.along_wall(area, near, far)}"
    say(table, state, f"Secret door {door.number} in {wall}. Once used, it stays open.", "draw")
