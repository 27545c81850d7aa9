"""A square is one integer, so that it is cheap to hash, copy and save."""

STRIDE = 128
"""Columns and rows count from 1, which leaves a border: a step off the grid never wraps round."""

NORTH, EAST, SOUTH, WEST = -STRIDE, 1, STRIDE, -1
STEPS = (NORTH, EAST, SOUTH, WEST)
STEP_NAMES = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}

Squares = tuple[int, ...]


def square_at(x: int, y: int) -> int:
    return y * STRIDE + x


def point(square: int) -> tuple[int, int]:
    return square % STRIDE, square // STRIDE


def square_id(square: int) -> str:
    return f"{square % STRIDE},{square // STRIDE}"


def distance(one: int, other: int) -> int:
    """In orthogonal steps, whatever lies between."""
    return abs(one % STRIDE - other % STRIDE) + abs(one // STRIDE - other // STRIDE)


def edge(one: int, other: int) -> int:
    """A number for the line between two neighbours. No other pair of neighbours has the same sum."""
    return one + other


def bearing(origin: int, square: int) -> str:
    """Where a square lies, in words: '2 north, 1 east'."""
    (from_x, from_y), (x, y) = point(origin), point(square)
    legs = [(from_y - y, "north"), (y - from_y, "south"), (x - from_x, "east"), (from_x - x, "west")]
    return ", ".join(f"{length} {name}" for length, name in legs if length > 0) or "here"
