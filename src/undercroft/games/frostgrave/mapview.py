"""The board as a neutral map, for the skirmish and the companion alike."""

from collections.abc import Iterator, Sequence
from typing import Literal

from undercroft.dungeon.squares import STEPS, point
from undercroft.engine.choices import Point
from undercroft.engine.views import Fact, MapDoor, MapRoom, MapView, Patch, Token
from undercroft.games.frostgrave.board import Area, Board, Door
from undercroft.games.frostgrave.state import Frostgrave

_FURNITURE = {
    "fireplace": ("f", "Fireplace"),
    "cupboard": ("c", "Cupboard"),
    "rack": ("w", "Weapons rack"),
    "throne": ("h", "Throne"),
}
_PATCH_MARKS = {"pit": "▓", "growth": ",", "circle": "o", "barrier": "#", "mist": "░"}
"""As a terminal draws them."""
_CONJURED: dict[str, tuple[Literal["barrier", "mist"], str]] = {
    "wall": ("barrier", "Wall"),
    "fog": ("mist", "Fog"),
    "smoke": ("mist", "Smoke"),
}


def board_map(state: Frostgrave, focus_square: int, tokens: Sequence[Token] = ()) -> MapView:
    """`tokens` are the figures. With no `focus_square`, the focus is the middle of the board."""
    board = state.board
    current = board.owner.get(focus_square)
    things = [*_furniture(board), *_things(state)]
    patches = list(_patches(state))
    legend = {thing.mark: _legend_name(thing) for thing in things}
    legend |= {_PATCH_MARKS[patch.kind]: patch.name for patch in patches}
    if any(door.kind == "opening" for door in board.doors):
        legend["?"] = "A way on"
    return MapView(
        board.size,
        board.size,
        point(focus_square) if focus_square else (board.size // 2, board.size // 2),
        [
            MapRoom(_label(area), _points(area.squares), "current" if area.number == current else "explored")
            for area in board.areas
        ],
        [shown for door in board.doors for shown in _map_doors(board, door)],
        [*things, *tokens],
        legend=[Fact(mark, name) for mark, name in legend.items()],
        patches=patches,
        framed=True,
    )


def _points(squares: Sequence[int]) -> list[Point]:
    return [point(square) for square in squares]


def _label(area: Area) -> str:
    return "" if area.kind in ("passage", "link") else area.name.replace(" room", "")


def _legend_name(thing: Token) -> str:
    return {"token": "Treasure", "dropped": "Dropped item"}.get(thing.icon, thing.name)


def _map_doors(board: Board, door: Door) -> Iterator[MapDoor]:
    label, near, far = str(door.number), point(door.near), point(door.far)
    if door.state == "blind":
        yield MapDoor(label, near, far, "blind")
    elif door.kind == "opening":
        yield MapDoor(label, near, far, "onward")
        for step in STEPS:  # It is as wide as its passageway.
            if abs(step) != abs(door.far - door.near) and door.far + step in door.claim:
                yield MapDoor("", point(door.near + step), point(door.far + step), "onward")
    elif door.kind == "arch" or (door.broken and door.state == "open"):
        yield MapDoor(label, near, far, "arch")
    else:
        state = "closed" if door.state == "hidden" else door.state
        yield MapDoor(label, near, far, state, door.kind == "secret")


def _furniture(board: Board) -> Iterator[Token]:
    for area in board.areas:
        if area.feature in _FURNITURE and area.feature_squares:
            (mark, name), square = _FURNITURE[area.feature], point(area.feature_squares[0])
            if area.spent:
                yield Token("scenery", square, "*", f"{name}, searched", area.feature)
            else:
                yield Token("feature", square, mark, name, area.feature)


def _things(state: Frostgrave) -> Iterator[Token]:
    for each in state.conjured:
        if each.kind == "rune":
            yield Token("hazard", point(each.squares[0]), "^", "Explosive rune", "rune")
    for dropped in state.dropped:
        yield Token("feature", point(dropped.square), "!", state.content.item_name(dropped.item), "dropped")
    for treasure in state.treasures:
        if not treasure.gone and not treasure.carrier:
            yield Token("treasure", point(treasure.square), "$", f"Treasure {treasure.number}", "token")


def _patches(state: Frostgrave) -> Iterator[Patch]:
    for area in state.board.areas:
        if area.feature == "chasm":
            yield Patch("pit", _points(area.feature_squares), "Chasm")
        elif area.feature == "mould" and not area.spent:
            yield Patch("growth", _points(area.squares), "Mould")
        elif area.feature == "circle" and not area.spent:
            yield Patch("circle", _points(area.feature_squares), "Magic circle")
    for each in state.conjured:
        if each.kind in _CONJURED:
            kind, name = _CONJURED[each.kind]
            yield Patch(kind, _points(each.squares), name)
