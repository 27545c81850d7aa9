"""What there is for a warband to do, and how well each figure suits it. All is in inches of walking."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.board import Door
from undercroft.games.frostgrave.skirmish.acts.doors import lock_parts, search_parts
from undercroft.games.frostgrave.skirmish.acts.finds import can_hold_torch
from undercroft.games.frostgrave.skirmish.acts.loot import why_no_pick_up
from undercroft.games.frostgrave.skirmish.crowd import opponents
from undercroft.games.frostgrave.skirmish.ground import FAR, INCH, ground, inches
from undercroft.games.frostgrave.skirmish.melee import blow_of
from undercroft.games.frostgrave.skirmish.profile import burden, has, has_hands, is_caster, is_wounded
from undercroft.games.frostgrave.skirmish.trials import chance
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave
from undercroft.games.frostgrave.tactician import tokens

Kind = Literal["fetch", "door", "lock", "search", "fight", "torch", "circle", "tend", "leave", "wait"]
UNFIT = 1000.0
# How far a soldier would walk for each.
TO_FETCH, TO_RAID, TO_EXPLORE, TO_TAKE_A_TORCH = 45, 42, 24, 25
TO_HUNT, TO_HELP, TO_GUARD = 8, 10, 10
NEARBY = 10  # Inches within which an enemy is a warband's business.


class Job(Struct, frozen=True):
    """`pulls` has an entry for each figure that could be of use: how far that one would walk for it."""

    kind: Kind
    goals: tuple[int, ...]
    pulls: tuple[float, ...] = ()
    door: Door | None = None
    foe: Figure | None = None
    stand_off: int = 0  # How near is near enough.
    too_far: float = UNFIT / 2  # From where it could not be reached in time.


def jobs_for(state: Frostgrave, side: int) -> list[Job]:
    prizes = [Job("fetch", (each.square,), (TO_FETCH, TO_HUNT)) for each in tokens.loose(state, side)]
    return [*prizes, *_fights(state, side), *_ways_on(state, side), *_torches(state, side)]


def way_out(state: Frostgrave) -> Job:
    return Job("leave", tuple(door.far for door in state.board.exits))


def walk_to(state: Frostgrave, figure: Figure, job: Job) -> float:
    lengths = ground(state).field[job.goals]
    return min((lengths.get(square, FAR) for square in starts_of(state, figure)), default=FAR) / INCH


def starts_of(state: Frostgrave, figure: Figure) -> list[int]:
    if figure.where == "board":
        return [figure.square]
    return [door.far for door in state.board.exits if door.side == figure.side and door.state == "open"]


def searches(state: Frostgrave) -> Job:
    """In any area where a search is allowed, and could find something."""
    board = state.board
    busy = {board.owner.get(door.near) for door in board.unexplored}
    hiding = {board.owner.get(door.far) for door in board.doors if door.state == "hidden"}
    areas = [
        area
        for area in board.areas
        if area.number in hiding
        or (area.number not in busy and generator.secret_door_places(board, area.number))
    ]
    return Job("search", tuple(square for area in areas for square in area.squares))


def can_search(state: Frostgrave, figure: Figure) -> bool:
    odds = chance(search_parts(state, figure), state.content.numbers.secret_door)
    return has_hands(state, figure) and odds > 0


def reluctance(state: Frostgrave, figure: Figure, job: Job) -> float:
    """What is added to its walk, so that each job goes to whoever does it best."""
    frail = is_wounded(state, figure)
    if job.kind == "fetch":
        # A carrier leaves the game, so the best fighters are the last to be sent.
        return UNFIT if why_no_pick_up(state, figure) else figure.base.fight + 3 * frail
    if job.kind == "lock":
        odds = chance(lock_parts(state, figure), state.content.numbers.pick_lock)
        return 12 - 25 * odds if has_hands(state, figure) else UNFIT
    if job.kind == "torch":
        return 0 if can_hold_torch(state, figure) and not is_caster(figure) else UNFIT
    if job.foe and not is_caster(figure):
        if has(state, job.foe, "magic-only") and not blow_of(state, figure, job.foe).magic:
            return UNFIT
        return job.foe.base.fight - figure.base.fight + 12 * frail
    return 6 * frail


def _fights(state: Frostgrave, side: int) -> Iterator[Job]:
    ours = [each.square for each in state.on_board if each.side == side]
    wards = [each.square for each in state.on_board if each.side == side and burden(state, each)]
    wards += [each.square for each in tokens.loose(state, side)]
    for foe in state.on_board:
        if foe.side == side or "invisibility" in foe.conditions:
            continue
        gap = min((inches(foe.square, square) for square in ours), default=UNFIT)
        pull = TO_HUNT * (gap <= NEARBY) + TO_HELP * (gap < 1.5)
        pull += TO_GUARD * any(inches(foe.square, square) <= NEARBY / 2 for square in wards)
        if foe.side != WILD and burden(state, foe):
            yield Job(
                "fight", (foe.square,), (TO_RAID, TO_RAID, TO_RAID - 4), foe=foe, too_far=_chase(state, foe)
            )
        elif pull := pull + 2 * (foe.side != WILD):
            yield Job("fight", (foe.square,), (pull, pull, pull - 4), foe=foe)


def _chase(state: Frostgrave, carrier: Figure) -> float:
    """The longest start that a carrier could be given, and still be caught. It goes half as fast."""
    to_go = ground(state).field[way_out(state).goals].get(carrier.square, FAR) / INCH
    return min(UNFIT / 2, to_go + NEARBY * (1 + len(opponents(state, carrier))))


def _ways_on(state: Frostgrave, side: int) -> Iterator[Job]:
    """With its own share found, a door is a last resort: it may lead to the rival's."""
    board, pull = state.board, TO_EXPLORE if tokens.left_to_find(state, side) else -TO_EXPLORE
    for door in board.unexplored if pull > 0 or len(state.sides) > 1 else ():
        if door.near in board.owner and door.state == "locked":
            # There is always a lair or a treasure room behind it, but only one can work at it.
            yield Job("lock", (door.near,), (pull + 4, pull - 16), door)
        elif door.near in board.owner:
            yield Job("door", (door.near,), (pull, pull - 4, pull - 30), door)


def _torches(state: Frostgrave, side: int) -> Iterator[Job]:
    if any(each.side != side and has(state, each, "magic-only") for each in state.on_board):
        for area in state.board.areas:
            if area.feature == "fireplace":
                yield Job("torch", area.feature_squares[:1], (TO_TAKE_A_TORCH,) * 2)
