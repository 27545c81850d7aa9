"""The Game Master's copy of a chart, and the player-safe one. A writer sees only the copy."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from undercroft.draw.atlas import Chart, KeyEntry, sentences
from undercroft.engine.choices import Point
from undercroft.engine.views import MapDoor, MapRoom, MapView, Token

_WAYS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class Copy(Struct, frozen=True):
    """The view starts at square (1, 1), and its width and height are those of what it shows."""

    title: str
    subtitle: str
    credits: str
    view: MapView
    key: Sequence[KeyEntry] = ()


def masters_copy(chart: Chart, credits: str, origin: str) -> Copy:
    """`origin` says how to make it again."""
    subtitle = " · ".join(filter(None, ("Game Master's copy", chart.remark, origin)))
    return Copy(chart.title, subtitle, credits, _cropped(chart.view), list(_with_doors(chart)))


def players_copy(title: str, seen: MapView, credits: str) -> Copy:
    """It is rebuilt from what may be shown, in order of position, so that no number or order is a clue."""
    rooms = [
        MapRoom("", sorted(room.squares), "explored") for room in seen.rooms if room.state != "unexplored"
    ]
    floor = floor_of(rooms)
    doors = [
        MapDoor("", door.near, door.far, "closed" if door.state == "trapped" else door.state)
        for door in seen.doors
        if (door.state == "open" or not door.secret)
        and (door.near in floor or door.far in floor or (seen.framed and not on_board(seen, door.near)))
    ]
    view = MapView(
        seen.width,
        seen.height,
        (1, 1),
        sorted(rooms, key=lambda room: room.squares[0]),
        sorted(doors, key=lambda door: (door.near, door.far)),
        [_harmless(token) for token in seen.tokens if token.kind != "hazard" and token.square in floor],
        patches=[each for each in seen.patches if floor.issuperset(each.squares)],
        framed=seen.framed,
    )
    return Copy(title, "Players' copy", credits, _cropped(view))


def walked(view: MapView, telltale: frozenset[Point] = frozenset()) -> MapView:
    """A new dungeon as a party would map it that tried no lock, found no secret and met nothing."""
    owner = {square: index for index, room in enumerate(view.rooms) for square in room.squares}
    doors = [door for door in view.doors if not door.secret and telltale.isdisjoint((door.near, door.far))]
    # The outside is None.
    joins = [{owner.get(door.near), owner.get(door.far)} for door in doors if door.state != "blind"]
    reached: set[int | None] = {None}
    while further := [join for join in joins if join & reached and join - reached]:
        reached = reached.union(*further)
    return structs.replace(
        view,
        rooms=[room for index, room in enumerate(view.rooms) if index in reached],
        doors=[structs.replace(door, state="closed") if door.state == "locked" else door for door in doors],
        tokens=[token for token in view.tokens if token.kind in ("feature", "scenery")],
        patches=[each for each in view.patches if each.kind != "growth"],  # Mould is sprung like a trap.
    )


def backdrop(view: MapView) -> MapView:
    """For a tabletop's picture, which the players see whichever copy it is, and on which tokens move."""
    return structs.replace(
        view,
        rooms=[MapRoom("", room.squares, "explored") for room in view.rooms],
        doors=[
            structs.replace(door, state="closed") if door.state in ("open", "locked", "trapped") else door
            for door in (structs.replace(each, secret=False) for each in view.doors if not is_hidden(each))
        ],
        tokens=[token for token in view.tokens if token.kind in ("feature", "scenery")],
    )


def is_hidden(door: MapDoor) -> bool:
    return door.secret and door.state != "open"


def floor_of(rooms: Sequence[MapRoom]) -> set[Point]:
    return {square for room in rooms for square in room.squares}


def on_board(view: MapView, square: Point) -> bool:
    return 1 <= square[0] <= view.width and 1 <= square[1] <= view.height


def _harmless(token: Token) -> Token:
    if token.icon.startswith("chest-"):
        icon = "chest-closed" if token.icon == "chest-trapped" else token.icon
        return Token(token.kind, token.square, "", "Chest", icon)
    return token


def _with_doors(chart: Chart) -> Iterator[KeyEntry]:
    """Adds to each room's entry the doors that need a word, from the near side if that has a number."""
    rooms = {room.label: room for room in chart.view.rooms if room.label}
    labels = {square: room.label for room in chart.view.rooms for square in room.squares}
    for entry in chart.key:
        room = rooms.get(entry.label)
        notes = []
        for door in chart.view.doors if room else ():
            kind = "secret" if door.secret else door.state
            near, far = (door.near, door.far) if labels.get(door.near) else (door.far, door.near)
            if kind in ("secret", "locked", "trapped") and labels.get(near) == entry.label:
                way = _WAYS[far[0] - near[0], far[1] - near[1]]
                beyond = f", to {labels[far]}" if labels.get(far) else ""
                notes.append(f"{kind.capitalize()} door {way}{beyond}")
        text = sentences("Unexplored" if room and room.state == "unexplored" else "", entry.text, *notes)
        yield structs.replace(entry, text=text or "Empty.")


def _cropped(view: MapView) -> MapView:
    """A board keeps its size, which everyone knows."""
    if view.framed:
        return view
    xs, ys = zip(*floor_of(view.rooms), strict=True)
    across, down = 1 - min(xs), 1 - min(ys)

    def moved(square: Point) -> Point:
        return square[0] + across, square[1] + down

    return MapView(
        max(xs) + across,
        max(ys) + down,
        (1, 1),
        [structs.replace(room, squares=list(map(moved, room.squares))) for room in view.rooms],
        [structs.replace(door, near=moved(door.near), far=moved(door.far)) for door in view.doors],
        [structs.replace(token, square=moved(token.square)) for token in view.tokens],
        patches=[structs.replace(each, squares=list(map(moved, each.squares))) for each in view.patches],
    )
