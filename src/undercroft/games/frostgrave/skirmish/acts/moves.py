"""Walking, and the list of every move that a figure could make."""

from undercroft.dungeon.squares import STEPS, bearing, point, square_id
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.acts.base import MOVE, Act, acting, go
from undercroft.games.frostgrave.skirmish.acts.crossings import Crossing, Jump, Leave, Open, Slip, footing
from undercroft.games.frostgrave.skirmish.ground import FAR, INCH, ground, in_inches, inches
from undercroft.games.frostgrave.skirmish.profile import burden, called
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave

__all__ = ["Crossing", "Jump", "Leave", "Move", "Open", "Slip", "moves"]

_WALK = Slot(MOVE, "footprints", 0, "m", direct=True)


class Move(Act, frozen=True):
    is_move = True
    reach: Reach
    square: int

    @property
    def id(self) -> str:
        return f"{'dash' if self.reach.bold else 'move'}:{square_id(self.square)}"

    def caption(self, state: Frostgrave) -> Caption:
        reach, length = self.reach, self.reach.lengths[self.square]
        where = bearing(reach.start, self.square) if reach.start else f"to {square_id(self.square)}"
        fights = [
            f"into combat with {called(each)}" for each in crowd.opponents(state, acting(state), self.square)
        ]
        return Caption(
            f"{'Dash' if reach.bold else 'Move'} {where}",
            ", ".join([in_inches(length), *fights[:1]]),
            count(reach.actions_for(length), "action"),
            group="Dash" if reach.bold else "Move",
            group_detail="Risking spores, or being stopped" if reach.bold else "Pick a square",
            square=point(self.square),
            pin=True,
            badge="risk" * reach.bold,
            rule="movement",
            slot=Slot(MOVE, "wind", 1, direct=True) if reach.bold else _WALK,
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        go(table, state, figure, self.reach, self.square)
        figure.stride = 0


def moves(state: Frostgrave, figure: Figure, reach: Reach) -> list[Act]:
    if not reach.budget:
        return []
    acts: list[Act] = [*_openings(state, figure, reach), *(Move(reach, square) for square in reach.ends)]
    acts += _dashes(state, figure, reach)
    land, taken, laden = ground(state), crowd.occupants(state), burden(state, figure) is not None
    for square in [reach.start, *reach.ends] if land.chasm else ():
        for landing in land.jumps(square):
            width = round(inches(square, landing)) * INCH
            if landing not in taken and reach.can_go_on(square, width):
                acts.append(Jump(reach, square, landing, width))
    for door in state.board.exits if reach.start else ():
        further = INCH + state.content.numbers.door_cost * INCH * (door.state != "open")
        if reach.can_go_on(door.far, further):
            acts.append(Leave(reach, door.far, door.near, further, door, laden))
    return acts + _slips(state, figure, reach)


def _openings(state: Frostgrave, figure: Figure, reach: Reach) -> list[Act]:
    found: list[Act] = []
    for door in state.board.doors:
        if door.state not in ("closed", "hidden") or (
            door.kind == "entry" and (reach.start or state.board.sealed)
        ):
            continue
        further = INCH + state.content.numbers.door_cost * INCH * (door.kind != "opening")
        ways = [(door.near, door.far), (door.far, door.near)][
            : 1 if door.state == "hidden" or door.kind == "entry" else 2
        ]
        if usable := [way for way in ways if reach.can_go_on(way[0], further)]:
            here, beyond = min(usable, key=lambda way: reach.lengths[way[0]])
            found.append(Open(reach, here, beyond, further, door))
    return found


def _dashes(state: Frostgrave, figure: Figure, careful: Reach) -> list[Act]:
    """Only to where hurrying saves an action."""
    starts = [square for square, length in careful.lengths.items() if not length]
    hindrances = [
        *(each.square for each in crowd.enemies(state, figure) if each.side != WILD),
        *ground(state).mould,
    ]
    furthest = careful.budget / INCH + 2
    if not any(inches(start, each) < furthest for start in starts for each in hindrances):
        return []
    bold = Reach(state, figure, bold=True)
    return [
        Move(bold, square)
        for square in bold.ends
        if bold.actions_for(bold.lengths[square]) < careful.actions_for(careful.lengths.get(square, FAR))
    ]


def _slips(state: Frostgrave, figure: Figure, reach: Reach) -> list[Act]:
    side, land = state.sides[figure.side], ground(state)
    ways = [side.crossing] if side.crossing else []
    for square in [reach.start, *reach.ends] if side.wall_pass and reach.start else ():
        for step in STEPS:
            beyond = next(
                (
                    square + step * n
                    for n in range(1, state.content.numbers.thickest_wall + 2)
                    if square + step * n in land.owner
                ),
                0,
            )
            if land.is_floor(beyond) and beyond not in reach.lengths and beyond not in land.links[square]:
                ways.append((square, beyond))
    found: dict[int, Act] = {}
    for square, beyond in ways:
        further = round(inches(square, beyond)) * INCH
        if reach.can_go_on(square, further) and footing(state, figure, beyond):
            found.setdefault(beyond, Slip(reach, square, beyond, further))
    return list(found.values())
