"""Where a figure can get to with the movement that it has left, and what that costs in actions."""

from heapq import heappop, heappush

from undercroft.games.frostgrave.skirmish.crowd import enemies, occupants, opponents
from undercroft.games.frostgrave.skirmish.ground import FAR, ground
from undercroft.games.frostgrave.skirmish.profile import actions_left, has, is_enthroned, pace
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave


def allowances(state: Frostgrave, figure: Figure) -> list[int]:
    """The length of each move action that it could still take."""
    first = pace(state, figure)
    second = first * state.content.numbers.second_move_percent // 100
    return [first, second][figure.moves : figure.moves + actions_left(state, figure)]


def spend(state: Frostgrave, figure: Figure, length: int) -> None:
    """What is left over stays in its stride."""
    for allowance in allowances(state, figure):
        if figure.stride >= length:
            break
        figure.stride, figure.moves, figure.actions = (
            figure.stride + allowance,
            figure.moves + 1,
            figure.actions + 1,
        )
    figure.stride = max(0, figure.stride - length)


class Reach:
    """A careful one goes slowly through mould, and stops beside any enemy that could force combat.

    A `bold` one hurries through mould, and passes the figures of a warband, whose owner may let it by.
    """

    def __init__(
        self, state: Frostgrave, figure: Figure, bold: bool = False, budget: int | None = None
    ) -> None:
        self.bold, self._stride = bold, figure.stride
        self.start = figure.square if figure.where == "board" else 0
        held = bool(opponents(state, figure)) or is_enthroned(figure)
        self._allowances = [] if held else allowances(state, figure)
        self.budget = 0 if held else figure.stride + sum(self._allowances) if budget is None else budget
        self.lengths: dict[int, int] = {}
        self.halts = _halts(state, figure, bold)
        self._before: dict[int, int] = {}
        self._spread(state, figure)
        land, taken = ground(state), occupants(state)
        self.ends = [square for square in self.lengths if square not in taken and land.is_floor(square)]
        """The squares that it could stop on, nearest first, less the one that it is on."""

    def actions_for(self, length: int) -> int:
        """More than it has, if that is too far."""
        covered = self._stride
        for count, allowance in enumerate((0, *self._allowances)):
            covered += allowance
            if length <= covered:
                return count
        return FAR

    def can_go_on(self, square: int, further: int) -> bool:
        """Past a door, a brink or a wall. A figure that starts there always can, however slow it is."""
        if square == self.start or (square in self.lengths and not self.start and not self.lengths[square]):
            return self.budget >= further or bool(self._allowances)
        return self.lengths.get(square, FAR) + further <= self.budget and square not in self.halts

    def path_to(self, square: int) -> list[int]:
        path = []
        while square in self._before:
            path.append(square)
            square = self._before[square]
        return path[::-1]

    def _spread(self, state: Frostgrave, figure: Figure) -> None:
        land, lengths, before, halts, budget = (
            ground(state),
            self.lengths,
            self._before,
            self.halts,
            self.budget,
        )
        airborne = has(state, figure, "immaterial", "burrows")
        links, slow = (land.airborne_links, ()) if airborne else (land.links, () if self.bold else land.mould)
        rough_cost = state.content.numbers.rough_cost
        blocked = {other.square for other in state.on_board if other.side != figure.side}
        heap = [(0, start, 0) for start in ([self.start] if self.start else _doorsteps(state, figure.side))]
        while heap:
            length, square, previous = heappop(heap)
            if square in lengths:
                continue
            lengths[square] = length
            if previous:
                before[square] = previous
                if square in halts:
                    continue
            for ahead, step in links[square].items():
                total = length + (rough_cost * step if ahead in slow else step)
                if total <= budget and ahead not in lengths and ahead not in blocked:
                    heappush(heap, (total, ahead, square))


def _doorsteps(state: Frostgrave, side: int) -> list[int]:
    """A door that was first opened from inside has a `picked_on`, and is no way in."""
    entries = (door for door in state.board.doors if door.kind == "entry" and door.side == side)
    return sorted(door.near for door in entries if not door.picked_on)


def _halts(state: Frostgrave, figure: Figure, bold: bool) -> set[int]:
    links = ground(state).links
    return {
        square
        for other in enemies(state, figure)
        if can_force_combat(state, other, figure) and not (bold and other.side != WILD)
        for square in links[other.square]
    }


def can_force_combat(state: Frostgrave, watcher: Figure, passer: Figure) -> bool:
    unseen = "invisibility" in passer.conditions or "blinding-light" in watcher.conditions
    return not unseen and all(each is passer for each in opponents(state, watcher))
