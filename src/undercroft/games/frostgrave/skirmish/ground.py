"""Steps, sight and distances on one board. Lengths are in tenths of an inch, so that they stay whole."""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from math import hypot

from undercroft.dungeon.sight import crossings
from undercroft.dungeon.squares import EAST, NORTH, SOUTH, STEPS, STRIDE, WEST, edge
from undercroft.engine.lazy import Lazy
from undercroft.games.frostgrave.board import Board, Door
from undercroft.games.frostgrave.state import Conjured, Frostgrave

INCH, DIAGONAL = 10, 14
FAR = 10**6
CORNERS = ((NORTH, EAST), (SOUTH, EAST), (SOUTH, WEST), (NORTH, WEST))
COMPASS = (*STEPS, *(one + other for one, other in CORNERS))
_SHUT_DOOR, _JUMP = 3 * INCH, 15 * INCH  # What each adds to a long way: a jump is worth going far to avoid.

Links = dict[int, int]
"""Each square that is one step away, with the length of that step."""


class Ground:
    """All of it is worked out on demand, and kept for as long as the board and what is conjured on it."""

    def __init__(self, board: Board, conjured: tuple[Conjured, ...]) -> None:
        self.conjured, self.owner, self._doors = conjured, board.owner, board.door_on_edge
        areas = board.areas
        self.chasm = {square for area in areas if area.feature == "chasm" for square in area.feature_squares}
        self.mould = {
            each for area in areas if area.feature == "mould" and not area.spent for each in area.squares
        }
        self.furniture = {
            square
            for area in areas
            if area.feature not in ("chasm", "circle")
            for square in area.feature_squares
        }
        self.walled = {square for each in conjured if each.kind == "wall" for square in each.squares}
        self._opaque = {square for each in conjured if each.kind != "rune" for square in each.squares}
        self._closed = self.chasm | self.walled
        self.links: Lazy[int, Links] = Lazy(lambda square: self._links(square, self._closed))
        self.airborne_links: Lazy[int, Links] = Lazy(lambda square: self._links(square, set()))
        self.line: Lazy[tuple[int, int], tuple[int, ...] | None] = Lazy(lambda ends: self._line(*ends))
        self.field: Lazy[tuple[int, ...], dict[int, int]] = Lazy(self._field)

    def is_floor(self, square: int) -> bool:
        return square in self.owner and square not in self._closed

    def door_between(self, one: int, other: int) -> Door | None:
        door = self._doors.get(edge(one, other))
        return door if door and one in (door.near, door.far) else None

    def jumps(self, square: int) -> Iterator[int]:
        """Where a jump straight across a chasm would land."""
        for step in STEPS:
            landing = square + step
            if landing in self.chasm and self.owner[landing] == self.owner.get(square):
                while landing in self.chasm:
                    landing += step
                if self.owner.get(landing) == self.owner[square] and self.is_floor(landing):
                    yield landing

    def _links(self, square: int, closed: set[int]) -> Links:
        owner, area = self.owner, self.owner.get(square)
        links = {}
        for step in STEPS:
            ahead = square + step
            if (
                ahead in owner
                and ahead not in closed
                and (owner[ahead] == area or self._is_open(square, ahead))
            ):
                links[ahead] = INCH
        for one, other in CORNERS:
            corner = (square + one, square + other, square + one + other)
            if all(owner.get(each, 0) == area and each not in closed for each in corner):
                links[corner[2]] = DIAGONAL
        return links

    def _is_open(self, one: int, other: int) -> bool:
        door = self.door_between(one, other)
        return door is not None and door.state == "open"

    def _line(self, origin: int, target: int) -> tuple[int, ...] | None:
        """The squares between two that see each other, or None. It may graze a corner, but not cut one."""
        owner, here, squares = self.owner, origin, []
        for across, down in crossings(target % STRIDE - origin % STRIDE, target // STRIDE - origin // STRIDE):
            ahead = here + across + down
            if across and down:
                if (
                    not owner.get(here)
                    == owner.get(ahead)
                    in (owner.get(here + across), owner.get(here + down))
                ):
                    return None
            elif owner.get(ahead) != owner.get(here) and not self._is_open(here, ahead):
                return None
            if ahead not in owner:
                return None
            squares.append(here := ahead)
        if len(squares) > 1 and not self._opaque.isdisjoint((origin, *squares)):
            return None
        return tuple(squares[:-1])

    def _field(self, goals: tuple[int, ...]) -> dict[int, int]:
        """From each square, how far the nearest goal is, by way of shut doors and chasms too."""
        lengths: dict[int, int] = {}
        heap = [(0, goal) for goal in sorted(goals)]
        while heap:
            length, square = heappop(heap)
            if square in lengths:
                continue
            lengths[square] = length
            weight = 1 + (square in self.mould)
            for before, step in self.links[square].items():
                if before not in lengths:
                    heappush(heap, (length + step * weight, before))
            for before, step in self._detours.get(square, ()):
                heappush(heap, (length + step, before))
        return lengths

    @cached_property
    def _detours(self) -> dict[int, list[tuple[int, int]]]:
        """For a square: those from which it is reached by opening a door or by jumping."""
        found: dict[int, list[tuple[int, int]]] = {}
        for door in self._doors.values():
            if self.is_floor(door.near) and self.is_floor(door.far) and door.state in ("closed", "hidden"):
                found.setdefault(door.far, []).append((door.near, _SHUT_DOOR))
                if door.state == "closed":
                    found.setdefault(door.near, []).append((door.far, _SHUT_DOOR))
        for brink in sorted({square + step for square in self.chasm for step in STEPS} - self.chasm):
            for landing in self.jumps(brink):
                found.setdefault(landing, []).append((brink, _JUMP))
        return found


def ground(state: Frostgrave) -> Ground:
    known: Ground | None = state.board.__dict__.get("ground")
    if known is None or known.conjured != state.conjured:
        known = state.board.__dict__["ground"] = Ground(state.board, state.conjured)
    return known


def inches(one: int, other: int) -> float:
    """In a straight line, from centre to centre."""
    return hypot(one % STRIDE - other % STRIDE, one // STRIDE - other // STRIDE)


def in_inches(length: int) -> str:
    return f'{round(length / INCH * 2) / 2:g}"'
