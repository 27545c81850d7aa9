"""What is impossible about a pack or a saved game."""

from collections.abc import Iterable, Iterator

from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.campaign import campaign_faults, warband_faults
from undercroft.games.frostgrave.companion import play as companion
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.skirmish import spells, traps
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave
from undercroft.games.frostgrave.tables import kinds_in

SMALLEST, LARGEST = 24, 60
MOST_FIGURES = 200


def content_faults(content: Content) -> Iterator[str]:
    def rows(*names: str) -> list[str]:
        return [row for name in names for row in content.tables[name].faces]

    profiles = [*content.figures.values(), *content.creatures.values()]
    encounters = rows("gnolls", "encounter-1", "encounter-2", "encounter-3")
    if odd := [
        row
        for row in encounters
        if not (row.rpartition(" ")[0] or "1").isdecimal() or len(row.split()[0]) > 2 * (" " in row) > 0
    ]:
        yield f"{odd[0]!r} is not a number and a creature"
        return
    yield from _missing(
        "item", (key for each in profiles for key in (*each.gear, *each.brings)), content.items
    )
    yield from _missing("creature", (kind for row in encounters for kind in kinds_in(row)), content.creatures)
    yield from _missing("encounter level", rows("encounter-level"), ("1", "2", "3"))
    yield from _missing("find", rows("cupboard", "rack"), (*content.items, "nothing", "rat", "choose"))
    yield from _missing("trap", rows("trap"), content.traps)
    yield from _missing("effect for the trap", content.traps, (*traps.EFFECTS, *content.conditions))
    yield from _missing("school", (each.school for each in content.spells.values()), content.schools)
    at_a_figure = ("enemy", "friend", "touch")
    needs_effect = (
        key
        for key, each in content.spells.items()
        if each.aim != "before"
        and not (each.aim in at_a_figure and key in content.conditions)
        and not (each.shot is not None and (each.aim == "enemy" or each.blast))
    )
    yield from _missing("effect for the spell", needs_effect, spells.EFFECTS)
    yield from (f"{each.name} has no Health" for each in profiles if each.stats.health < 1)
    yield from generator.table_faults(content)
    yield from campaign_faults(content)


def _missing(what: str, wanted: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    names = set(known)
    return (f"there is no {what} {key!r}" for key in wanted if key not in names)


def state_faults(state: Frostgrave) -> list[str]:
    if not SMALLEST <= state.board.size <= LARGEST or not 1 <= len(state.sides) <= 2:
        return ["its board or its number of sides is impossible"]
    if faults := generator.board_faults(state.board):
        return faults
    if (state.phase == "companion") != (state.companion is not None):
        return ["it is only partly in companion mode"]
    if state.companion:
        return companion.faults(state)
    return [*warband_faults(state), *(fault for fault, holds in _skirmish_checks(state).items() if not holds)]


def _skirmish_checks(state: Frostgrave) -> dict[str, bool]:
    sides, floor, now = range(len(state.sides)), state.board.owner, state.now
    marks, squares = [each.mark for each in state.figures], [each.square for each in state.on_board]
    carriers = [each.carrier for each in state.treasures if each.carrier]
    in_a_phase = state.phase in ("wizard", "apprentice", "soldier")
    return {
        "a figure is impossible": len(marks) <= MOST_FIGURES
        and all(_is_sound(state, each) for each in state.figures),
        "two figures share a mark or a square": len(set(marks)) == len(marks)
        and len(set(squares)) == len(squares),
        "a treasure is impossible": all(
            each.number == at and each.square in floor for at, each in enumerate(state.treasures, 1)
        ),
        "a treasure's carrier is impossible": len(set(carriers)) == len(carriers)
        and set(carriers) <= set(marks),
        "something lies off the floor": all(
            each.square in floor and _is_item(state, each.item) for each in state.dropped
        )
        and all(each.squares and set(each.squares) <= floor.keys() for each in state.conjured),
        "the turn is impossible": not in_a_phase
        or (
            sorted(now.order) == list(sides)
            and now.place in sides
            and {now.selected, *(now.called or ())} <= {"", *marks}
        ),
        "the roller is no side": state.roller in sides,
        "a side has no warband": state.phase == "muster" or all(side.warband for side in state.sides),
        "a stored spell is unknown": all(side.banked in ("", *state.pack.spells) for side in state.sides),
    }


def _is_sound(state: Frostgrave, figure: Figure) -> bool:
    pack = state.pack
    return (
        (figure.kind in pack.figures or figure.kind in pack.creatures)
        and WILD <= figure.side < len(state.sides)
        and (figure.where == "down") <= (figure.health == 0) <= (figure.where != "board")
        and 0 <= figure.health <= figure.base.health <= 999
        and (figure.where not in ("board", "slipped") or figure.square in state.board.owner)
        and (figure.side != WILD or (figure.where != "waiting" and figure.kind in pack.creatures))
        and figure.conditions.keys() <= pack.conditions.keys()
        and all(_is_item(state, key) for key in figure.items)
        and 0 <= figure.moves <= figure.actions <= 3
    )


def _is_item(state: Frostgrave, key: str) -> bool:
    name, _, spell = key.partition(":")
    return name in state.pack.items and spell in ("", *state.pack.spells)
