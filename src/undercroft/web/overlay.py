"""What can be clicked on the map, and the arrows that show what each foe will do."""

from collections.abc import Sequence
from math import atan2, degrees

from msgspec import Struct

from undercroft.draw.maps import places
from undercroft.draw.shapes import SQUARE, centre
from undercroft.engine.choices import Offer
from undercroft.engine.views import MapView, View
from undercroft.web.bar import Card


class Spot(Struct, frozen=True):
    """`kind` is "foe" on a figure, "square" where the square itself is chosen, and "thing" otherwise."""

    offer: Offer
    kind: str
    x: float
    y: float
    scale: float = 1
    turn: int | None = None  # For a door: the bearing of the way through it.
    reach: tuple[int, int, int, int] = (48, 48, 48, 48)  # How far left, up, right and down it takes clicks.
    way: str = ""  # The arrow key that picks it, if it is beside the hero.


class Arrow(Struct, frozen=True):
    line: str
    x: float
    y: float
    turn: int
    attacks: bool


_WAYS = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft"}


def layers(view: MapView, offers: Sequence[Offer], cards: Sequence[Card]) -> dict[str, list[Spot]]:
    """Under '', what a plain click does. Under a card's id, its targets, for once it has been picked."""
    direct = [offer for offer in offers if offer.caption.slot is None or offer.caption.slot.direct]
    aimed = {card.id: _spots(view, card.offers) for card in cards if len(card.offers) > 1}
    return {"": _spots(view, direct)} | {name: spots for name, spots in aimed.items() if spots}


def arrows(view: View) -> list[Arrow]:
    found = []
    for foe in view.foes if view.map else ():
        assert view.map is not None
        points = [centre(square) for square in (*foe.path, *[view.map.focus] * foe.attacks)]
        if len(points) > 1:
            (last_x, last_y), (end_x, end_y) = points[-2:]
            length = ((end_x - last_x) ** 2 + (end_y - last_y) ** 2) ** 0.5
            short = (0.39 if foe.attacks else 0.1) * SQUARE / length
            x, y = round(end_x - (end_x - last_x) * short), round(end_y - (end_y - last_y) * short)
            line = "M" + "L".join(f"{px} {py}" for px, py in (*points[:-1], (x, y)))
            found.append(
                Arrow(line, x, y, round(degrees(atan2(end_y - last_y, end_x - last_x))), foe.attacks)
            )
    return found


def _spots(view: MapView, offers: Sequence[Offer]) -> list[Spot]:
    """The first choice for each foe, and for each square."""
    foes = {token.mark: (x, y, scale) for token, x, y, scale in places(view) if token.kind == "foe"}
    doors = {door.far: door for door in view.doors if door.state != "open"}
    spots: dict[object, Spot] = {}
    for offer in offers:
        caption = offer.caption
        if caption.square is None or offer.fields:
            continue
        way = _WAYS.get((caption.square[0] - view.focus[0], caption.square[1] - view.focus[1]), "")
        if caption.target in foes:
            spots.setdefault(caption.target, Spot(offer, "foe", *foes[caption.target], way=way))
        elif (door := doors.get(caption.square)) and not caption.pin:
            # On the door itself as well as behind it.
            across, down = door.far[0] - door.near[0], door.far[1] - door.near[1]
            reach = (
                48 + 16 * (across > 0),
                48 + 16 * (down > 0),
                48 + 16 * (across < 0),
                48 + 16 * (down < 0),
            )
            turn = round(degrees(atan2(down, across)))
            spots.setdefault(
                caption.square, Spot(offer, "thing", *centre(caption.square), 1, turn, reach, way)
            )
        else:
            kind = "square" if caption.pin else "thing"
            spots.setdefault(caption.square, Spot(offer, kind, *centre(caption.square), way=way))
    return sorted(spots.values(), key=lambda spot: spot.kind == "foe")
