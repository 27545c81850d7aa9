"""What is impossible about a saved game."""

from functools import lru_cache

from undercroft.engine.soundness import all_differ, failed, numbers_within
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.board import Board
from undercroft.games.frostgrave.campaign import warband_faults
from undercroft.games.frostgrave.companion import playing as companion
from undercroft.games.frostgrave.companion.state import Companion
from undercroft.games.frostgrave.content import Stats
from undercroft.games.frostgrave.pack_checks import content_faults
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave, Side

__all__ = ["LARGEST", "SMALLEST", "content_faults", "state_faults"]

SMALLEST, LARGEST = 24, 60
MOST_FIGURES = 200
_MOST_THINGS = 500  # Of any one sort: treasures, dropped items, conjurings, a figure's items.
_LARGEST_STAT = 999
_LARGEST_COUNT = 10**9
_RESULTS = ("won", "lost", "south won", "north won", "drawn")


def state_faults(state: Frostgrave) -> list[str]:
    """Later checks lean on earlier ones, so the first group with a fault ends the search."""
    if faults := failed(_frame_checks(state)) or list(_board_faults(state.board)):
        return faults
    if faults := failed(_shared_checks(state)):
        return faults
    if state.companion:
        return companion.faults(state) or failed(_companion_checks(state, state.companion))
    return warband_faults(state) or failed(_skirmish_checks(state))


def _frame_checks(state: Frostgrave) -> dict[str, bool]:
    setup = state.setup
    sides = {"solo": 1, "companion": setup.players}.get(setup.mode, 2)
    in_companion_mode = {setup.mode == "companion", state.phase == "companion", state.companion is not None}
    return {
        "its board or its number of sides is impossible": SMALLEST <= setup.size <= LARGEST
        and state.board.size == setup.size
        and 1 <= len(state.sides) == sides <= 2,
        "it is only partly in companion mode": len(in_companion_mode) == 1,
        "one of its counts is negative or absurd": numbers_within(
            0, _LARGEST_COUNT, (state, state.now, state.companion, *state.sides)
        )
        and max(map(len, (state.treasures, state.dropped, state.conjured))) <= _MOST_THINGS,
    }


@lru_cache(maxsize=8)
def _board_faults(board: Board) -> tuple[str, ...]:
    """Most moves leave the board as it was."""
    sides = [each.finder for each in board.areas] + [each.side for each in board.doors]
    return (
        *generator.board_faults(board),
        *["a room or a door is of no side"] * (not {*sides} <= {WILD, 0, 1}),
    )


def _shared_checks(state: Frostgrave) -> dict[str, bool]:
    sides, areas = range(WILD, len(state.sides)), range(1, len(state.board.areas) + 1)
    return {
        "a treasure is impossible": all(
            each.number == at
            and each.square in state.board.owner
            and all(side in sides for side in (each.finder, each.secured_by, *each.faked_by))
            for at, each in enumerate(state.treasures, 1)
        ),
        "a trap or a circle is in no room": all(
            each in areas for each in (*state.armed, *state.now.circles_used)
        ),
        "the roller is no side": state.roller in sides[1:],
    }


def _companion_checks(state: Frostgrave, known: Companion) -> dict[str, bool]:
    areas = range(1, len(state.board.areas) + 1)
    return {
        "a drawing is of no room": all(number in areas for number, _ in known.drawings),
        "a band of creatures is impossible": all_differ(band.number for band in known.bands)
        and all(len(band.kinds) <= MOST_FIGURES and (band.area or not band.court) for band in known.bands),
        "it has figures, in companion mode": not state.figures,
    }


def _skirmish_checks(state: Frostgrave) -> dict[str, bool]:
    sides, floor, now = range(len(state.sides)), state.board.owner, state.now
    marks, squares = [each.mark for each in state.figures], [each.square for each in state.on_board]
    carriers = [each.carrier for each in state.treasures if each.carrier]
    in_a_phase = state.phase in ("wizard", "apprentice", "soldier")
    return {
        "a figure is impossible": len(marks) <= MOST_FIGURES
        and all(_is_sound(state, each) for each in state.figures),
        "two figures share a mark or a square": all_differ(map(str.lower, marks)) and all_differ(squares),
        "a treasure's carrier is impossible": all_differ(carriers) and set(carriers) <= set(marks),
        "something lies off the floor": all(
            each.square in floor and _is_item(state, each.item) for each in state.dropped
        )
        and all(
            each.squares and set(each.squares) <= floor.keys() and WILD <= each.side < len(sides)
            for each in state.conjured
        ),
        "the turn is impossible": not in_a_phase
        or (
            sorted(now.order) == list(sides)
            and now.place in sides
            and {now.selected, *(now.called or ())} <= {"", *marks}
        ),
        "a side's record is impossible": all(_keeps_sound_record(state, side) for side in state.sides),
        "the tally is impossible": _is_tallied_soundly(state),
    }


def _keeps_sound_record(state: Frostgrave, side: Side) -> bool:
    content, floor, warband = state.content, state.board.owner, side.warband
    return (
        warband is not None
        and (not side.banked or side.banked in content.spells)
        and all(kind in content.figures for kind in side.kills)
        and (not side.crossing or all(square in floor for square in side.crossing))
        and numbers_within(0, _LARGEST_COUNT, [warband])
        and _has_sound_stats(warband.gains)
        and all(abs(each) <= _LARGEST_STAT for each in warband.spells.values())
        and all(_has_sound_stats(each.injuries) for each in warband.members)
    )


def _is_tallied_soundly(state: Frostgrave) -> bool:
    if state.phase != "tally":
        return state.chores is None and (state.phase == "muster" or _figures_are_members(state))
    fallen = [(each.side, -each.number) for each in state.chores or () if each.kind == "survival"]
    return (
        state.result in _RESULTS
        and fallen == sorted(set(fallen))
        and len(state.chores or ()) <= _MOST_THINGS
        and (state.chores is not None or _figures_are_members(state))
    )


def _figures_are_members(state: Frostgrave) -> bool:
    """Not so between games, when the warbands change."""
    places = [(each.side, each.member) for each in state.figures if each.member >= 0]
    sizes = [len(side.warband.members) if side.warband else 0 for side in state.sides]
    return all_differ(places) and all(0 <= side < len(sizes) and at < sizes[side] for side, at in places)


def _is_sound(state: Frostgrave, figure: Figure) -> bool:
    content = state.content
    return (
        (figure.kind in content.figures or figure.kind in content.creatures)
        and WILD <= figure.side < len(state.sides)
        and (figure.where == "down") <= (figure.health == 0) <= (figure.where != "board")
        and 0 <= figure.health <= figure.base.health
        and (figure.where not in ("board", "slipped") or figure.square in state.board.owner)
        and (figure.side != WILD or (figure.where != "waiting" and figure.kind in content.creatures))
        and figure.conditions.keys() <= content.conditions.keys()
        and all(_is_item(state, key) for key in figure.items)
        and len(figure.items) <= _MOST_THINGS
        and figure.mark.isalnum()
        and 0 <= figure.moves <= figure.actions <= 3
        and 0 <= figure.stride <= 10 * _LARGEST_STAT
        and _has_sound_stats(figure.base)
    )


@lru_cache(maxsize=256)
def _has_sound_stats(stats: Stats) -> bool:
    return numbers_within(-_LARGEST_STAT, _LARGEST_STAT, [stats])


def _is_item(state: Frostgrave, key: str) -> bool:
    name, _, spell = key.partition(":")
    return name in state.content.items and (not spell or spell in state.content.spells)
