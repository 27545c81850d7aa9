"""Fitting a room: its size as rolled, turned sideways, or cut down; and its shape, which is ours to draw."""

from collections.abc import Iterator
from functools import cache

from msgspec import structs

from undercroft.dungeon.ground import Ground, holds, mask
from undercroft.dungeon.growth import Draw
from undercroft.games.frostgrave.generator.doorways import hang_room_doors
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.furnishing import LEAST_CHASM_DEPTH, furnish, span_chasm
from undercroft.games.frostgrave.generator.ground import LEAST_ROOM, Frame, beside, fits
from undercroft.games.frostgrave.generator.rolls import Room

_STYLES = ("square", "square", "square", "rounded", "rounded", "apse", "ell", "ell", "tee", "cross")
_THRONE_STYLES = ("apse", "rounded", "cross")


def room_fits(draft: Draft, frame: Frame, rolled: Room, draw: Draw) -> Iterator[Draft]:
    """The best first."""
    styles = _THRONE_STYLES if rolled.kind == "throne" else _STYLES
    style, lean = styles[draw(len(styles))], draw(3) - 1
    if draw(2):
        frame = frame._replace(aside=-frame.aside)
    if rolled.kind == "chasm":
        yield from _chasm_fits(draft, frame, rolled, lean, draw)
        return
    for width, depth in _sizes(rolled.width, rolled.depth):
        if shape := _best_place(draft, draft.ground, frame, width, depth, style, lean):
            fit = _placed(draft, rolled, shape, width, depth)
            hang_room_doors(fit, rolled.doors, frame.ahead, draw)
            furnish(fit, frame, rolled, draw)
            yield fit


def _chasm_fits(draft: Draft, frame: Frame, rolled: Room, lean: int, draw: Draw) -> Iterator[Draft]:
    """A smaller room whose far door leads on comes before a larger one that is a dead end."""
    ground = draft.ground & ~mask(door.far for door in draft.doors if door.kind == "entry")
    dead_ends, found = [], False
    for width, depth in _sizes(rolled.width, rolled.depth):
        if depth >= LEAST_CHASM_DEPTH and (
            shape := _best_place(draft, ground, frame, width, depth, "square", lean)
        ):
            fit, found = _placed(draft, rolled, shape, width, depth), True
            if span_chasm(fit, frame, depth):
                yield fit
            else:
                dead_ends.append(fit)
    yield from dead_ends
    if not found:
        yield from room_fits(without_chasm(draft), frame, as_hazard(rolled), draw)


def _placed(draft: Draft, rolled: Room, shape: Ground, width: int, depth: int) -> Draft:
    fit = draft.copy()
    fit.place(rolled.kind, shape)
    fit.reshape(_change(rolled, width, depth))
    return fit


def without_chasm(draft: Draft) -> Draft:
    draft = draft.copy()
    draft.adapt("made a Hazard room, as no chasm fits")
    return draft


def as_hazard(chasm: Room) -> Room:
    """It keeps its token, its monster and its further door."""
    return structs.replace(chasm, kind="hazard", feature="", doors=("plain",))


@cache
def _sizes(width: int, depth: int) -> list[tuple[int, int]]:
    """As rolled, turned, and then ever smaller. None is cut to a strip, which would pass for a passageway."""
    smaller = [
        (across, along)
        for most_across, most_along in ((width, depth), (depth, width))
        for across in range(LEAST_ROOM, most_across + 1)
        for along in range(LEAST_ROOM, most_along + 1)
        if max(across, along) < 2 * min(across, along)
    ]
    smaller.sort(key=lambda size: -size[0] * size[1])
    return list(dict.fromkeys([(width, depth), (depth, width), *smaller]))


def _change(rolled: Room, width: int, depth: int) -> str:
    if (width, depth) == (rolled.width, rolled.depth):
        return ""
    if (depth, width) == (rolled.width, rolled.depth):
        return "turned sideways"
    return f'shortened from {rolled.width}" by {rolled.depth}"'


def _best_place(
    draft: Draft, ground: Ground, frame: Frame, width: int, depth: int, style: str, lean: int
) -> Ground:
    """Slid along its door's wall to where it touches least else, and has the door near the middle; or 0."""
    if not fits(frame.block(0, 0, depth - 1, 1), ground):
        return 0
    best, least = 0, 0
    for left in range(width):
        shape = frame.block(0, -left, depth, width)
        for along, across, deep, wide in _corners(style, width, depth):
            shape &= ~frame.block(along, across - left, deep, wide)
        if holds(shape, frame.origin) and fits(shape, ground):
            cost = (beside(shape) & draft.floor).bit_count() + abs(2 * (left - lean) - width + 1)
            if not best or cost < least:
                best, least = shape, cost
    return best


@cache
def _corners(style: str, width: int, depth: int) -> list[tuple[int, int, int, int]]:
    """The blocks of rock that a style leaves in a rectangle's corners, as `Frame.block` takes them."""

    def pair(along: int, deep: int, wide: int) -> list[tuple[int, int, int, int]]:
        return [(along, 0, deep, wide), (along, width - wide, deep, wide)]

    least = min(width, depth)
    if style == "ell" and least >= 4 and width + depth > 8:
        deep, wide = (depth - 1) // 2, (width - 1) // 2
        return [(depth - deep, 0, deep, wide)]
    if least < 5 or style == "square":
        return []
    wide = 2 if width >= 7 else 1
    if style == "apse":
        return pair(depth - wide, wide, wide)
    if style == "tee":
        return pair(0, 2, wide)
    cut = 2 if style == "cross" and least >= 7 else 1
    return pair(0, cut, cut) + pair(depth - cut, cut, cut)
