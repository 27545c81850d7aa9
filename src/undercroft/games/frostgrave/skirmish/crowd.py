"""Who stands where: who is in combat, who can see whom, and where there is room."""

from collections.abc import Iterator

from undercroft.games.frostgrave.skirmish.ground import ground, inches
from undercroft.games.frostgrave.state import Figure, Frostgrave


def occupants(state: Frostgrave) -> dict[int, Figure]:
    return {figure.square: figure for figure in state.figures if figure.where == "board"}


def enemies(state: Frostgrave, figure: Figure) -> list[Figure]:
    """Those that it could target. Creatures are all on one side."""
    return [
        other
        for other in state.figures
        if other.side != figure.side and other.where == "board" and "invisibility" not in other.conditions
    ]


def friends(state: Frostgrave, figure: Figure) -> list[Figure]:
    """It is among them."""
    return [other for other in state.figures if other.side == figure.side and other.where == "board"]


def opponents(state: Frostgrave, figure: Figure, square: int | None = None) -> list[Figure]:
    """Those that it is in combat with, or would be on that square. Bases on neighbouring squares touch."""
    if square is None and (figure.where != "board" or "invisibility" in figure.conditions):
        return []
    beside = ground(state).links[square or figure.square]
    return [other for other in enemies(state, figure) if other.square in beside]


def is_beside_an_enemy(state: Frostgrave, figure: Figure) -> bool:
    """In combat, or invisible and bound to be in combat as soon as it shows itself."""
    return figure.where == "board" and bool(opponents(state, figure, figure.square))


def sees_square(state: Frostgrave, origin: int, square: int, reach: float = 99) -> bool:
    within = inches(origin, square) <= min(reach, state.content.numbers.sight)
    return within and ground(state).line[origin, square] is not None


def sees(state: Frostgrave, origin: int, target: Figure, reach: float = 99) -> bool:
    numbers = state.content.numbers
    limit = numbers.glowing_sight if "phosphorescent-spray" in target.conditions else numbers.sight
    within = inches(origin, target.square) <= min(reach, limit)
    return within and ground(state).line[origin, target.square] is not None


def enemies_in_sight(state: Frostgrave, figure: Figure, reach: float = 99) -> list[Figure]:
    """The nearest first."""
    if figure.where != "board":
        return []
    seen = [other for other in enemies(state, figure) if sees(state, figure.square, other, reach)]
    return sorted(seen, key=lambda other: inches(figure.square, other.square))


def caught_in_blast(state: Frostgrave, centre: int, radius: float) -> list[Figure]:
    return [figure for figure in state.on_board if sees_square(state, centre, figure.square, radius)]


def squares_in_sight(state: Frostgrave, origin: int, reach: float = 99) -> Iterator[int]:
    """Of floor, starting with the area that the origin is in."""
    land, own = ground(state), state.board.area_at(origin)
    for area in (own, *(area for area in state.board.areas if area is not own)):
        yield from (
            each for each in area.squares if land.is_floor(each) and sees_square(state, origin, each, reach)
        )


def free_squares_from(state: Frostgrave, start: int) -> Iterator[int]:
    """Nearest first: those that can be walked to from there, and then any others."""
    land, taken = ground(state), occupants(state)
    queue, seen = [start], {start}
    for square in queue:
        if square not in taken and land.is_floor(square):
            yield square
        ahead = [each for each in land.links[square] if each not in seen]
        seen.update(ahead)
        queue += ahead
    rest = (
        square
        for square in land.owner
        if square not in seen and square not in taken and land.is_floor(square)
    )
    yield from sorted(rest, key=lambda square: inches(start, square))
