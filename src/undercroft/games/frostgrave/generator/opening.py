"""Opening a door, or appearing in the unknown: roll, fit, agree, place the treasure, and tell of it."""

from collections.abc import Iterator

from msgspec import structs

from undercroft.dungeon.growth import Draw
from undercroft.dungeon.squares import NORTH, STEPS, square_at
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.board import Board, Door
from undercroft.games.frostgrave.finding import Encounter, Found
from undercroft.games.frostgrave.generator import rolls, tokens
from undercroft.games.frostgrave.generator.agreeing import agree_on_fit
from undercroft.games.frostgrave.generator.describing import drawing, summary
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.ground import RIGHT_OF, Frame, apart, facing, fits
from undercroft.games.frostgrave.generator.links import connect
from undercroft.games.frostgrave.generator.passages import open_onward, passage_fits
from undercroft.games.frostgrave.generator.rolls import Passage, Room
from undercroft.games.frostgrave.generator.rooms import as_hazard, room_fits, without_chasm
from undercroft.games.frostgrave.state import Frostgrave

_DRIFT = 2  # How far a teleported figure may land from where it was sent.
_TELEPORT_LINK = 8


def open_up(table: Table, state: Frostgrave, door: Door, side: int) -> Found:
    board = state.board
    door = board.door(door.number)
    if door.state == "blind":
        return Found()
    if door.far in board.owner:
        state.board = board.with_door(structs.replace(door, state="open"))
        return Found(area=board.owner[door.far])
    draft = Draft(board, side)
    draft.pass_through(door)
    rolled = _roll_behind(table, state, draft, door)
    options = _fits_behind(draft, door, rolled, _chance(table))
    if (best := next(options, None)) is None:
        return _blind(table, state, door, side)
    draft = agree_on_fit(table, state, best, options)
    connect(draft, tokens.owes_tokens(state))  # Before the token, so that no door depends on its being real.
    placed = tokens.reveal_secret(state, draft, door)
    placed += tokens.place_token(state, draft, _has_treasure(rolled))
    return _announce(table, state, draft, rolled, door, placed)


def appear_at(table: Table, state: Frostgrave, square: int, side: int) -> tuple[Found, int]:
    board = state.board
    draft = Draft(board, side)
    known = _nearest_floor(board, square)
    spot = 0 if square in board.owner else _clearing(draft, square)
    if not spot:
        return Found(area=board.owner.get(known, 0)), known
    # Facing the known dungeon, it is likeliest to run into it.
    ahead = min(STEPS, key=lambda step: apart(spot + step, known))
    rolled: Passage | Room
    if rolls.lands_in_room(table):
        rolled = rolls.roll_room(table, state.content, tokens.needs_treasure_room(state, draft))
        if rolled.kind == "chasm":  # With no way in, nothing would lie on the near side of it.
            draft, rolled = without_chasm(draft), as_hazard(rolled)
        frame = _stepped_back(draft, spot, ahead, rolled.depth // 2)
        options = room_fits(draft, frame, rolled, _chance(table))
    else:
        rolled = rolls.roll_passage(table, state.content)
        frame = _stepped_back(draft, spot, ahead, rolled.length // 2)
        options = passage_fits(draft, [frame], rolled, _chance(table))
    draft = agree_on_fit(table, state, next(options), options)
    if isinstance(rolled, Passage):
        open_onward(draft, Frame(frame.at(-1, 0), -ahead, frame.aside))
    connect(draft, tokens.owes_tokens(state), _TELEPORT_LINK)
    placed = tokens.place_token(state, draft, _has_treasure(rolled))
    landing = min(filter(draft.takes_door, draft.squares), key=lambda each: apart(each, square))
    draft.encounters = tuple(
        Encounter(each.kind, tuple(place for place in each.squares if place != landing))
        for each in draft.encounters
    )
    return _announce(table, state, draft, rolled, None, placed), landing


def _has_treasure(rolled: Passage | Room) -> bool:
    return isinstance(rolled, Room) and rolled.treasure


def _chance(table: Table) -> Draw:
    return lambda count: table.draw(count, rolls.LAYOUT)


def _roll_behind(table: Table, state: Frostgrave, draft: Draft, door: Door) -> Passage | Room:
    if door.kind == "locked":
        return rolls.roll_locked_room(table, state.content)
    if door.kind not in ("entry", "opening"):
        needed = tokens.needs_treasure_room(state, draft)
        from_passage = state.board.area_at(door.near).kind in ("passage", "link")
        if needed or from_passage or rolls.leads_to_room(table, state.content):
            return rolls.roll_room(table, state.content, needed)
    return rolls.roll_passage(table, state.content)


def _fits_behind(draft: Draft, door: Door, rolled: Passage | Room, draw: Draw) -> Iterator[Draft]:
    ahead = door.far - door.near
    if isinstance(rolled, Room):
        return room_fits(draft, facing(door.far, ahead), rolled, draw)
    lanes = [Frame(door.far, ahead, hand * RIGHT_OF[ahead]) for hand in (1, -1)]
    if door.kind != "opening":
        return passage_fits(draft, lanes[:: draw(2) * 2 - 1], rolled, draw)
    lanes.sort(key=lambda lane: (lane.at(0, 1) not in door.claim, not draft.owner(lane.at(-1, 1))))
    return passage_fits(draft, lanes[:1], rolled, draw, draft.owner(door.near))


def _blind(table: Table, state: Frostgrave, door: Door, side: int) -> Found:
    """Only a door with no ground kept for it can come to this."""
    draft = Draft(state.board.with_door(structs.replace(door, state="blind", claim=())), side)
    connect(draft, tokens.owes_tokens(state))
    state.board = draft.board()
    table.tell(Note("There is only rock behind it."))
    lines = (f"Cross out door {door.number}: it leads nowhere.", *drawing(draft, door, []))
    return Found(drawing=lines, adapted="made a dead end")


def _announce(
    table: Table,
    state: Frostgrave,
    draft: Draft,
    rolled: Passage | Room,
    door: Door | None,
    placed: list[int],
) -> Found:
    if isinstance(rolled, Room) and rolled.forced:
        draft.adapt("made a Treasure room, as space is running out")
    state.board = draft.board()
    adapted = "; ".join(draft.adapted)
    if table.listening:
        table.tell(Note(draft.area.name, "heading"))
        table.tell(Note(summary(draft, placed, _has_treasure(rolled))))
        if adapted:
            table.tell(Note(f"Adapted: {adapted}.", "minor"))
    squares = draft.squares + tuple(
        square
        for area in draft.areas[max(draft.number, len(draft.before.areas)) :]
        for square in area.squares
    )
    return Found(draft.number, squares, draft.encounters, rolled.trap, drawing(draft, door, placed), adapted)


def _nearest_floor(board: Board, square: int) -> int:
    pits = {each for area in board.areas if area.kind == "chasm" for each in area.feature_squares}
    footing = [each for each in board.owner if each not in pits]
    return min(footing, key=lambda each: apart(each, square), default=square)


def _clearing(draft: Draft, square: int) -> int:
    """The nearest square with free ground all round it, or 0."""
    drifts = range(-_DRIFT, _DRIFT + 1)
    spots = [square + square_at(across, down) for down in drifts for across in drifts]
    clear = [spot for spot in spots if fits(facing(spot, NORTH).block(-1, -1, 3, 3), draft.ground)]
    return min(clear, key=lambda spot: apart(spot, square), default=0)


def _stepped_back(draft: Draft, spot: int, ahead: int, most: int) -> Frame:
    """Where something starts that is to have this spot in its middle."""
    frame, back = facing(spot, ahead), 1
    while back < most and fits(frame.block(-back - 1, -1, 1, 3), draft.ground):
        back += 1
    return facing(frame.at(-back, 0), ahead)
