"""What only a framed map has: the mat that it is drawn on, and names and numbers to read from far off."""

from undercroft.draw.shapes import SQUARE, Disc, Label, Path, Shape, Shapes, box_round, centre, rectangle
from undercroft.engine.choices import Point
from undercroft.engine.views import MapDoor, MapRoom, MapView

_RULER = 6  # Squares between the numbers along a board's edge.


def board_edge(view: MapView) -> str:
    return rectangle(SQUARE, SQUARE, view.width * SQUARE, view.height * SQUARE)


def mat(view: MapView) -> list[Shape]:
    """A gridded mat, with its inches counted from the top left corner."""
    right, bottom = (view.width + 1) * SQUARE, (view.height + 1) * SQUARE
    columns = [f"M{x} {SQUARE}L{x} {bottom}" for x in range(2 * SQUARE, right, SQUARE)]
    rows = [f"M{SQUARE} {y}L{right} {y}" for y in range(2 * SQUARE, bottom, SQUARE)]
    shapes: list[Shape] = [
        Path(board_edge(view), "mat"),
        Path("".join(columns + rows), stroke="grid", width=2),
        Path(board_edge(view), stroke="quiet", width=6),
    ]
    for inches in range(_RULER, view.height, _RULER):
        y = (inches + 1) * SQUARE
        shapes += [
            Path(f"M84 {y}L{SQUARE} {y}", "none", "quiet", 4),
            Label(48, y, str(inches), 40, "quiet", "italic"),
        ]
    for inches in range(_RULER, view.width, _RULER):
        x = (inches + 1) * SQUARE
        tick = Path(f"M{x} 84L{x} {SQUARE}", "none", "quiet", 4)
        shapes += [tick, Label(x + 14, 48, str(inches), 40, "quiet", "italic")]
    return shapes


def room_title(room: MapRoom, taken: set[Point], covered: set[Point]) -> Shapes:
    """A name of a word or two, along the clear stretch of floor nearest the middle.

    Over a floor that is `covered` with a pattern, it has a plain ground.
    """
    clear = set(room.squares) - taken
    if not room.label or not clear:
        return []
    left, top, width, height = box_round(room.squares, 0)
    for span, size in ((3, 56), (2, 46), (1, 24)):
        spots = [
            ((x + span / 2) * SQUARE, (y + 0.5) * SQUARE)
            for x, y in room.squares
            if all((x + along, y) in clear for along in range(span))
        ]
        if spots:
            x, y = min(spots, key=lambda at: abs(at[0] - left - width / 2) + abs(at[1] - top - height / 2))
            title = Label(x, y, room.label, size, "quiet", "italic")
            if covered.isdisjoint(room.squares):
                return [title]
            wide = len(room.label) * size * 0.54
            return [Path(rectangle(x - wide / 2, y - size * 0.6, wide, size * 1.2), "floor"), title]
    return []


def door_number(door: MapDoor, view: MapView, floor: set[Point]) -> Shapes:
    """For a door that is still to be explored; outside the board if that is where it is opened from."""
    if not door.label or door.state in ("open", "arch", "blind") or {door.near, door.far} <= floor:
        return []
    on_board = 1 <= door.near[0] <= view.width and 1 <= door.near[1] <= view.height
    inside, outside = (door.near, door.far) if on_board else (door.far, door.near)
    (from_x, from_y), (x, y) = centre(inside), centre(outside)
    further = 0.4 if door.state in ("locked", "trapped", "onward") else 0
    x, y = x + round((x - from_x) * further), y + round((y - from_y) * further)
    return [Disc(x, y, 30, "lit", "quiet", 2), Label(x, y, door.label, 36)]
