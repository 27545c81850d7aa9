"""The dungeon as squares to walk on."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache, partial

from undercroft.dungeon.plan import Plan
from undercroft.dungeon.squares import EAST, NORTH, SOUTH, WEST
from undercroft.dungeon.warren import grow_warren, inward
from undercroft.games.tiny.state import Figure, Room, Tiny

WIDTH, HEIGHT = 38, 20
GATE = "r0"
STREAM = "dungeon"


class Floor:
    """The rooms that have been seen. A door between two of them stands open."""

    def __init__(self, rooms: Sequence[tuple[tuple[int, ...], int]]) -> None:
        self.plan = Plan(WIDTH, HEIGHT)
        for squares, _ in rooms:
            self.plan.add_room(squares)
        for squares, threshold in rooms:
            if threshold in self.plan.owner:
                self.plan.add_door(threshold, squares[0], open=True)
        self.steps: Callable[[int], list[int]] = cache(self._steps)

    def _steps(self, square: int) -> list[int]:
        """Diagonals count as one step, but cut no corner."""
        owner = self.plan.owner
        if square not in owner:
            return []
        beside = self.plan.beside(square)
        return self.plan.exits(square) + [
            square + across + down
            for across in (EAST, WEST)
            for down in (NORTH, SOUTH)
            if square + across in beside
            and square + down in beside
            and owner.get(square + across + down) == owner[square]
        ]


_floor = lru_cache(maxsize=64)(Floor)


def floor_of(state: Tiny) -> Floor:
    return _floor(tuple((room.squares, room.threshold) for room in state.rooms.values() if room.seen))


def dig(state: Tiny, parents: Sequence[int], largest: int) -> None:
    """Replaces the dungeon. Only its first room is seen."""
    below = partial(state.dice.below, stream=STREAM)
    sizes = [44 if at == largest else 24 + below(12) for at in range(len(parents))]
    state.rooms = {
        f"r{at}": Room(
            f"Room {at + 1}", each.squares, each.threshold, f"r{parents[at]}" if at else "", not at
        )
        for at, each in enumerate(grow_warren(parents, sizes, WIDTH, HEIGHT, below))
    }


def room_at(state: Tiny, square: int) -> Room | None:
    return next((room for room in state.rooms.values() if square in room.squares), None)


def taken(state: Tiny, but: Collection[Figure] = ()) -> set[int]:
    """A hidden enemy takes up no square, or it could be found by trying to stand there."""
    present = (*(hero for hero in state.party if not hero.fled), *state.foes)
    return {each.at for each in present if not any(each is other for other in but)}


def stand(state: Tiny, figure: Figure, squares: Sequence[int]) -> None:
    """On the first of them that is free."""
    full = {each.at for each in state.figures if each is not figure and each.status != "dead"}
    figure.at = next((square for square in squares if square not in full), squares[0])


def gather(state: Tiny, room: Room) -> None:
    """The party, just inside its door."""
    for hero in state.party if state.on_grid else ():
        hero.at = 0
    for hero in state.party if state.on_grid else ():
        stand(state, hero, inward(room))


def is_open_ground(state: Tiny, place: int) -> bool:
    """Whether no fog lies on it."""
    return not state.on_grid or place in floor_of(state).plan.owner
