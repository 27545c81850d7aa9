"""Walking, opening doors, jumping, passing through a wall, and leaving the dungeon."""

from msgspec import structs

from undercroft.dungeon.squares import STEPS, bearing, point, square_id
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count, percent
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.board import Door
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.acts.base import MOVE, Act, acting, go
from undercroft.games.frostgrave.skirmish.casting import falls_gently
from undercroft.games.frostgrave.skirmish.ground import FAR, INCH, ground, in_inches, inches
from undercroft.games.frostgrave.skirmish.harm import remove
from undercroft.games.frostgrave.skirmish.placing import shift
from undercroft.games.frostgrave.skirmish.profile import burden, called, roll_parts
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.traps import awaken, spring_if_armed
from undercroft.games.frostgrave.skirmish.trials import chance, mood, trial
from undercroft.games.frostgrave.skirmish.walking import arrive
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave

MOST_HEALTH_FOR_A_JUMP = 3
THICKEST_WALL = 3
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


class Crossing(Act, frozen=True):
    """A move to one square, and then past something to another."""

    is_move = True
    reach: Reach
    square: int
    beyond: int
    further: int

    @property
    def cost(self) -> str:
        actions = self.reach.actions_for(self.reach.lengths[self.square] + self.further)
        return count(min(2, actions), "action") if actions else ""

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        if go(table, state, figure, self.reach, self.square, self.further):
            self.cross(table, state, figure)

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        raise NotImplementedError

    def step_beyond(self, table: Table, state: Frostgrave, figure: Figure, words: str) -> None:
        """Unless an enemy stands in the way."""
        there = crowd.occupants(state).get(self.beyond)
        if ground(state).is_floor(self.beyond) and not (there and there.side != figure.side):
            free = next(crowd.free_squares_from(state, self.beyond), 0)
            shift(table, figure, [free] * bool(free), words)


class Open(Crossing, frozen=True):
    door: Door

    @property
    def id(self) -> str:
        return f"open:door-{self.door.number}"

    @property
    def pressing(self) -> bool:
        return False

    def caption(self, state: Frostgrave) -> Caption:
        verb = {"entry": "Enter by door", "opening": "Go on past corner"}.get(self.door.kind, "Open door")
        known = state.board.area_at(self.beyond).name if self.beyond in state.board.owner else "unexplored"
        where = (
            bearing(self.reach.start, self.square) if self.reach.start else f"column {point(self.beyond)[0]}"
        )
        slot = Slot(MOVE, "door-open", 2, "o", direct=True)
        return Caption(
            f"{verb} {self.door.number}",
            f"{where}; {known}",
            self.cost,
            group="Open",
            square=point(self.beyond),
            rule="doors",
            slot=slot,
        )

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        state.roller = figure.side
        found = generator.open_up(table, state, self.door, figure.side)
        self.step_beyond(table, state, figure, "goes on" if self.door.kind == "opening" else "goes through")
        awaken(table, state, found, self.square, figure)
        if figure.where == "board":
            arrive(table, state, figure)
            spring_if_armed(table, state, figure)


class Jump(Crossing, frozen=True):
    @property
    def id(self) -> str:
        return f"jump:{square_id(self.beyond)}"

    @property
    def pressing(self) -> bool:
        return True

    def caption(self, state: Frostgrave) -> Caption:
        odds = chance(roll_parts(state, acting(state), "move"), state.pack.numbers.chasm)
        detail = f"{percent(odds)}, and up to {MOST_HEALTH_FOR_A_JUMP} Health may be spent. A fall kills."
        label, slot = (
            f"Jump the chasm: {bearing(self.reach.start or self.square, self.beyond)}",
            Slot(MOVE, "chevrons-up", 3, "j", direct=True),
        )
        return Caption(
            label,
            detail,
            self.cost,
            odds,
            "Jump the chasm",
            detail,
            square=point(self.beyond),
            pin=True,
            badge=f"risk {percent(1 - odds)}",
            rule="chasm",
            slot=slot,
        )

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        parts, target = roll_parts(state, figure, "move"), state.pack.numbers.chasm
        if trial(table, state, figure, "jumping the chasm", parts, target, MOST_HEALTH_FOR_A_JUMP):
            self.step_beyond(table, state, figure, "lands on the far side")
            arrive(table, state, figure)
        elif falls_gently(table, state, figure):
            if figure.where == "board":
                table.tell(Note(f"{called(figure)} is out of this game, but will be back for the next."))
                remove(table, state, figure, "rescued")
        else:
            table.tell(Note(f"{called(figure)} falls into the chasm.", "bad"))
            figure.health = 0
            remove(table, state, figure, "down")


class Slip(Crossing, frozen=True):
    @property
    def id(self) -> str:
        return f"slip:{square_id(self.beyond)}"

    def caption(self, state: Frostgrave) -> Caption:
        label = f"Through the wall: {bearing(self.reach.start or self.square, self.beyond)}"
        slot = Slot(MOVE, "brick-wall", 4, direct=True)
        return Caption(
            label,
            "",
            self.cost,
            group="Through the wall",
            group_detail="Once, for your initiative roll",
            square=point(self.beyond),
            pin=True,
            badge="wall",
            rule="initiative",
            slot=slot,
        )

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        side = state.sides[figure.side]
        side.wall_pass, side.crossing = (
            False,
            (self.square, self.beyond) if state.phase != "soldier" else None,
        )
        self.step_beyond(table, state, figure, "finds a way through the wall")
        arrive(table, state, figure)
        spring_if_armed(table, state, figure)


class Leave(Crossing, frozen=True):
    door: Door
    laden: bool

    @property
    def id(self) -> str:
        return f"leave:door-{self.door.number}"

    @property
    def pressing(self) -> bool:
        return self.laden

    def caption(self, state: Frostgrave) -> Caption:
        detail = "Secures its treasure" if self.laden else "It cannot come back in this game"
        slot = Slot(MOVE, "log-out", 5, "x", direct=self.laden)
        return Caption(
            f"Leave by door {self.door.number}",
            detail,
            self.cost,
            group="Leave",
            square=point(self.beyond),
            badge="exit",
            rule="treasure",
            slot=slot,
        )

    def cross(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        state.board = state.board.with_door(structs.replace(self.door, state="open"))
        if treasure := burden(state, figure):
            treasure.carrier, treasure.gone, treasure.secured_by = "", True, figure.side
        words = f"carries treasure {treasure.number} out" if treasure else "leaves the dungeon"
        table.tell(Note(f"{called(figure)} {words}.", mood(state, figure, True) if treasure else "plain"))
        remove(table, state, figure, "left")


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
        further = INCH + state.pack.numbers.door_cost * INCH * (door.state != "open")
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
        further = INCH + state.pack.numbers.door_cost * INCH * (door.kind != "opening")
        ways = [(door.near, door.far), (door.far, door.near)][
            : 1 if door.state == "hidden" or door.kind == "entry" else 2
        ]
        if usable := [way for way in ways if reach.can_go_on(way[0], further)]:
            here, beyond = min(usable, key=lambda way: reach.lengths[way[0]])
            found.append(Open(reach, here, beyond, further, door))
    return found


def _dashes(state: Frostgrave, figure: Figure, careful: Reach) -> list[Act]:
    """Only to where hurrying saves an action."""
    rivals_near = any(
        each.side != WILD and inches(each.square, figure.square) * INCH < careful.budget + 2 * INCH
        for each in crowd.enemies(state, figure)
    )
    if not rivals_near and ground(state).mould.isdisjoint(careful.lengths):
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
                (square + step * n for n in range(1, THICKEST_WALL + 2) if square + step * n in land.owner), 0
            )
            if land.is_floor(beyond) and beyond not in reach.lengths and beyond not in land.links[square]:
                ways.append((square, beyond))
    found: dict[int, Act] = {}
    for square, beyond in ways:
        further, there = round(inches(square, beyond)) * INCH, crowd.occupants(state).get(beyond)
        if reach.can_go_on(square, further) and not (there and there.side != figure.side):
            found.setdefault(beyond, Slip(reach, square, beyond, further))
    return list(found.values())
