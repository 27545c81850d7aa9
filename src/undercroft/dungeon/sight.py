"""Lines of sight, from the centre of one square to the centre of another."""

from functools import cache

from undercroft.dungeon.plan import Plan
from undercroft.dungeon.squares import STRIDE


def in_sight(plan: Plan, origin: int, target: int, through_doors: bool = False) -> bool:
    """A wall blocks the line, and so does touching a wall's end or corner."""
    owner = plan.owner
    here, room = origin, owner[origin]
    for across, down in crossings(target % STRIDE - origin % STRIDE, target // STRIDE - origin // STRIDE):
        ahead = here + across + down
        if across and down:
            if not owner.get(here + across) == owner.get(here + down) == owner.get(ahead) == room:
                return False
        elif owner.get(ahead) != room:
            if not (through_doors and ahead in owner and plan.open_between(here, ahead)):
                return False
            room = owner[ahead]
        here = ahead
    return True


def ray(plan: Plan, origin: int, step: int, length: int) -> list[int]:
    """The squares along a row or column, up to the first wall or door."""
    room = plan.owner[origin]
    squares: list[int] = []
    square = origin + step
    while len(squares) < length and plan.owner.get(square) == room:
        squares.append(square)
        square += step
    return squares


@cache
def crossings(dx: int, dy: int) -> tuple[tuple[int, int], ...]:
    """The line's steps from square to square. One that goes both ways passes exactly through a corner."""
    across, down = (1 if dx > 0 else -1), (STRIDE if dy > 0 else -STRIDE)
    wide, tall = abs(dx), abs(dy)
    steps = []
    x = y = 0
    while x < wide or y < tall:
        # Which grid line comes next: the vertical at x + 1/2, or the horizontal at y + 1/2?
        lead = (2 * x + 1) * tall - (2 * y + 1) * wide
        steps.append((across if lead <= 0 else 0, down if lead >= 0 else 0))
        x, y = x + (lead <= 0), y + (lead >= 0)
    return tuple(steps)
