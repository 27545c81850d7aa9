"""Fitting a passageway: as rolled, mirrored, folded back, shortened, or as a dead end."""

from collections.abc import Iterator
from typing import NamedTuple

from undercroft.dungeon.ground import Ground, known_mask
from undercroft.dungeon.growth import Draw
from undercroft.dungeon.squares import STEP_NAMES
from undercroft.games.frostgrave.finding import Encounter
from undercroft.games.frostgrave.generator.doorways import NO_ROOM, Wall, hang_door, hang_shared_door
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.ground import RIGHT_OF, Frame, apart, beside, fits
from undercroft.games.frostgrave.generator.rolls import AHEAD, BRANCHES, DOORS, LEFT, RIGHT, Passage

WIDTH = 2
_KEPT = 3  # The length that is kept free beyond an opening.
_FOLD = WIDTH + 1  # How far a U-turn steps aside, which leaves an inch of rock between its legs.
_MIRRORED = {"left turn": "right turn", "right turn": "left turn"}
_MEETS = "meets"


class Course(NamedTuple):
    """A passageway's floor. `first` is its first leg, and `last` faces out from its last row."""

    shape: Ground
    first: Frame
    length: int  # Of the first leg.
    last: Frame
    words: str


def passage_fits(
    draft: Draft, frames: list[Frame], rolled: Passage, draw: Draw, lengthens: int = 0
) -> Iterator[Draft]:
    """The best first. `frames` are the lanes that it may take, and `lengthens` the area that it adds to."""
    allowed = draft.free
    if lengthens:
        allowed = _clear_of(draft, lengthens) | frames[0].block(0, 0, 1, WIDTH) & draft.free
    frame = max(frames, key=lambda frame: _free_run(frame, draft.ground & allowed, rolled.length))
    for course, end, how in _attempts(frame, draft.ground & allowed, allowed, rolled):
        fit = draft.copy()
        fit.place("passage", course.shape, lengthens)
        fit.outline = (course.words,)
        fit.reshape(how)
        if _finish(fit, course, end):
            _furnish(fit, course, rolled, draw)
            yield fit


def _attempts(
    frame: Frame, ground: Ground, free: Ground, rolled: Passage
) -> Iterator[tuple[Course, str, str]]:
    """Each with its end, and how it was adapted. Only to meet something may it leave `ground` for `free`."""
    run, end = _free_run(frame, ground, rolled.length), rolled.end
    ends = [(end, "")] + ([(_MIRRORED[end], "mirrored")] if end in _MIRRORED else [])
    if run == rolled.length:
        yield from ((_straight(frame, run), each, how) for each, how in ends)
    if run > WIDTH and rolled.length - run >= _FOLD:
        for turned in (frame, Frame(frame.at(0, 1), frame.ahead, -frame.aside)):
            course = _folded(turned, run, max(1, rolled.length - run - _FOLD))
            if fits(course.shape, ground):
                yield from ((course, each, "folded into a U-turn") for each, _ in ends)
    if run and end != "dead end":
        reach = _free_run(frame, free, min(rolled.length, run + 2))
        cut = f'shortened to {reach}" and ' if reach < rolled.length else ""
        yield _straight(frame, reach), _MEETS, f"{cut}joined to what it meets"
        for length in range(min(run, rolled.length - 1), WIDTH, -1):
            for each, how in ends:
                yield _straight(frame, length), each, f'shortened to {length}"' + (how and f" and {how}")
    if run and (end != "dead end" or run < rolled.length):
        yield _straight(frame, run), "dead end", f'made a dead end {run}" long'


def _free_run(frame: Frame, ground: Ground, most: int) -> int:
    return next(
        (length for length in range(most, 0, -1) if fits(frame.block(0, 0, length, WIDTH), ground)), 0
    )


def _straight(frame: Frame, length: int) -> Course:
    words = f'A passageway {WIDTH}" wide runs {length}" {STEP_NAMES[frame.ahead]}.'
    last = frame._replace(origin=frame.at(length - 1, 0))
    return Course(frame.block(0, 0, length, WIDTH), frame, length, last, words)


def _folded(frame: Frame, out: int, back: int) -> Course:
    turn = out - WIDTH
    shape = frame.block(0, 0, out, WIDTH) | frame.block(turn, 0, WIDTH, _FOLD + WIDTH)
    shape |= frame.block(turn - back, _FOLD, back, WIDTH)
    words = (
        f'A passageway {WIDTH}" wide runs {out}" {STEP_NAMES[frame.ahead]}, turns {STEP_NAMES[frame.aside]} '
        f'for {_FOLD}" more, then runs {back}" back {STEP_NAMES[-frame.ahead]}.'
    )
    return Course(shape, frame, out, Frame(frame.at(turn - back, _FOLD), -frame.ahead, frame.aside), words)


def _clear_of(draft: Draft, number: int) -> Ground:
    """Free ground that does not touch this passageway or where it goes on: no wall would part the two."""
    own = known_mask(draft.areas[number - 1].squares)
    for door in draft.doors:
        if door.kind == "opening" and draft.owner(door.near) == number:
            own |= known_mask(door.claim)
    return draft.free & ~beside(own)


def _finish(draft: Draft, course: Course, end: str) -> bool:
    """Give it its end, if that fits. A junction keeps those of its branches that do."""
    last = course.last
    walls = [(last.at(0, lane), last.at(1, lane)) for lane in range(WIDTH)]
    if end == _MEETS:
        return hang_shared_door(draft, walls)
    if end in DOORS:
        return hang_door(draft, walls, DOORS[end])
    opened = [open_onward(draft, _branch(last, way)) for way in BRANCHES[end]]
    if not opened:
        draft.outline += ("It is a dead end.",)
    elif not all(opened):
        draft.adapt("a branch left out for want of space")
    return any(opened) or not opened


def _branch(last: Frame, way: int) -> Frame:
    """The first row of what goes on that way."""
    if way == AHEAD:
        return last._replace(origin=last.at(1, 0))
    step = {LEFT: -RIGHT_OF[last.ahead], RIGHT: RIGHT_OF[last.ahead]}[way]
    return Frame(last.at(0, WIDTH if step == last.aside else -1), step, -last.ahead)


def open_onward(draft: Draft, mouth: Frame) -> bool:
    claim = mouth.block(0, 0, _KEPT, WIDTH)
    ground = _clear_of(draft, draft.number) | mouth.block(0, 0, 1, WIDTH)
    if not fits(claim, ground & draft.clear_ground(draft.number, but_for_openings=True)):
        return False
    draft.add_door(mouth.at(-1, 0), mouth.origin, "opening", claim)
    return True


def _furnish(draft: Draft, course: Course, rolled: Passage, draw: Draw) -> None:
    sides = [_side_wall(course, 0, -1), _side_wall(course, WIDTH - 1, WIDTH)]
    first = draw(2) if rolled.doors else 0
    for index, kind in enumerate(rolled.doors):
        one, other = sides[(first + index) % 2], sides[(first + index + 1) % 2]
        if not (
            hang_door(draft, one, kind)
            or hang_door(draft, other, kind)
            or hang_shared_door(draft, one + other)
        ):
            draft.adapt(NO_ROOM)
    from_far_end = sorted(draft.squares, key=lambda square: apart(square, course.last.origin))
    draft.token_square = from_far_end[0]
    if rolled.monster:
        draft.encounters = (Encounter("wandering", tuple(from_far_end)),)


def _side_wall(course: Course, inside: int, outside: int) -> list[Wall]:
    """From its middle outwards."""
    rows = sorted(range(course.length), key=lambda row: abs(2 * row - course.length))
    return [(course.first.at(row, inside), course.first.at(row, outside)) for row in rows]
