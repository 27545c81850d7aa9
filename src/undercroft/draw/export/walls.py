"""Walls and doors as lines between the grid's corners. Corner (x, y) is square (x, y)'s top left."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import structs

from undercroft.draw.maps import walls_round
from undercroft.engine.choices import Point
from undercroft.engine.views import MapDoor, MapView

Edge = tuple[Point, Point]
"""One side of a square, from its top or left end."""

_NOWHERE = (-1, -1)


def edge_between(one: Point, other: Point) -> Edge:
    x, y = max(one, other)
    return (x, y), (x + 1, y) if one[0] == other[0] else (x, y + 1)


def room_edges(squares: Sequence[Point]) -> list[Edge]:
    sides = walls_round(tuple(squares))
    return [edge_between((x, y), (x + across, y + down)) for (x, y), (across, down) in sides]


def all_edges(view: MapView) -> set[Edge]:
    """Doorways too."""
    return {edge for room in view.rooms for edge in room_edges(room.squares)}


def barriers(view: MapView, secret_doors: bool) -> tuple[list[Edge], dict[Edge, MapDoor]]:
    """The walls and the doors, which together close every room but for archways into other rooms.

    Without `secret_doors`, one that is shut is wall. A way off the map gets a door, to stop sight.
    """
    floor = {square for room in view.rooms for square in room.squares}
    walls, doors = all_edges(view), {}
    for door in view.doors:
        if door.state == "blind" or (door.secret and door.state != "open" and not secret_doors):
            continue
        edge = edge_between(door.near, door.far)
        walls.discard(edge)
        if door.state not in ("arch", "onward"):
            doors[edge] = door
        elif not {door.near, door.far} <= floor:
            doors[edge] = structs.replace(door, state="closed")
    return sorted(walls), dict(sorted(doors.items()))


def polylines(edges: Iterable[Edge]) -> list[list[Point]]:
    """The fewest lines that cover each edge once, so that no line ends where another starts.

    Joining every odd corner to one imaginary corner gives an Euler circuit, which is then cut there.
    """
    links: dict[Point, list[Point]] = defaultdict(list)
    for start, end in sorted(edges):
        links[start].append(end)
        links[end].append(start)
    for corner in [corner for corner, ends in links.items() if len(ends) % 2]:
        links[corner].append(_NOWHERE)
        links[_NOWHERE].append(corner)
    return [
        _turns(list(line))
        for start in sorted(links)
        if links[start]
        for is_cut, line in groupby(_circuit(links, start), _NOWHERE.__eq__)
        if not is_cut
    ]


def _circuit(links: dict[Point, list[Point]], start: Point) -> list[Point]:
    """Hierholzer's way, going straight on where it can. It uses up the links that it follows."""
    trail, circuit = [start], []
    while trail:
        here, last = trail[-1], trail[-2:][0]
        if not links[here]:
            circuit.append(trail.pop())
            continue
        ahead = 2 * here[0] - last[0], 2 * here[1] - last[1]
        ahead = ahead if ahead in links[here] else links[here][0]
        links[here].remove(ahead)
        links[ahead].remove(here)
        trail.append(ahead)
    return circuit


def _turns(line: list[Point]) -> list[Point]:
    bends = [
        here
        for before, here, after in zip(line, line[1:], line[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    ]
    return [line[0], *bends, line[-1]]
