"""Announcing what has been found: what to draw, its creatures, and its trap."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from undercroft.dungeon.squares import point, square_at
from undercroft.engine.choices import Caption, Field
from undercroft.engine.events import Note, Rolled
from undercroft.engine.table import Table
from undercroft.games.frostgrave import generator, tables
from undercroft.games.frostgrave.board import Area
from undercroft.games.frostgrave.companion import wording
from undercroft.games.frostgrave.companion.asking import Act, choose, memory, say, show
from undercroft.games.frostgrave.companion.state import Band, Line
from undercroft.games.frostgrave.companion.trials import Trial, testers, ways_to_try
from undercroft.games.frostgrave.finding import Encounter, Found
from undercroft.games.frostgrave.state import Frostgrave

_DIAGONAL = 0.5**0.5
_COMPASS = (
    ("north", 0, -1),
    ("north-east", _DIAGONAL, -_DIAGONAL),
    ("east", 1, 0),
    ("south-east", _DIAGONAL, _DIAGONAL),
    ("south", 0, 1),
    ("south-west", -_DIAGONAL, _DIAGONAL),
    ("west", -1, 0),
    ("north-west", -_DIAGONAL, -_DIAGONAL),
)


class ExactSquare(Act, frozen=True):
    fields = (
        Field("west", "Inches from the west edge", "number", required=False, most=120),
        Field("north", "Inches from the north edge", "number", required=False, most=120),
    )
    west: int = 0
    north: int = 0


def announce(table: Table, state: Frostgrave, found: Found, way_in: int) -> None:
    """`way_in` is the square where the figure enters. The generator has told the chronicle the outline."""
    known = memory(state)
    known.bound_for = 0
    if not found.area:
        show(state, Line("Only rock", "heading"))
        _say_drawing(table, state, found)
        return
    area = state.board.areas[found.area - 1]
    known.here = area.number
    feature = wording.FEATURE_NAMES.get(area.feature, "")
    show(
        state,
        Line(f"{area.name}: {feature}" if feature.lower() not in ("", area.kind) else area.name, "heading"),
    )
    if found.adapted:
        show(state, Line(f"To fit: {found.adapted}.", "minor"))
    _say_drawing(table, state, found)
    known.drawings += ((area.number, found.drawing),)
    if feature:
        table.tell(Note(wording.feature_rule(state.content, area)))
    if area.feature == "mould":
        say(table, state, 'Spores! Test the figure at the door, and all within 2" of it.', "bad")
    for encounter in found.encounters:
        _populate(table, state, area, encounter)
    if found.trap:
        spring_trap(table, state, "the figure that enters", way_in)


def _say_drawing(table: Table, state: Frostgrave, found: Found) -> None:
    for line in found.drawing:
        say(table, state, line, "draw")


def _populate(table: Table, state: Frostgrave, area: Area, encounter: Encounter) -> None:
    if encounter.kind == "court":
        where = "The chieftain on the throne, and the rest at the back of the room"
        bring(table, state, tables.roll_court(table, state.content), where, court=True)
        return
    if area.kind == "passage" or not encounter.squares:
        where = "At the far end"
    else:
        where = f"In the {wording.part_of(area, encounter.squares[0])} of the room"
    bring(table, state, tables.roll_encounter(table, state.content), where)


def bring(table: Table, state: Frostgrave, kinds: Sequence[str], where: str, court: bool = False) -> None:
    known, content = memory(state), state.content
    known.bands_seen += 1
    known.bands += (Band(known.bands_seen, known.here, tuple(kinds), court),)
    say(table, state, f"{tables.creatures_in_words(content, kinds)}. {where}.", "bad")
    for kind in Counter(kinds):
        profile = content.creatures[kind]
        line = f"{profile.name}: {wording.stats_in_words(profile)} {wording.creature_notes(content, profile)}"
        table.tell(Note(line.rstrip(), "minor"))


def wander(table: Table, state: Frostgrave) -> None:
    who = "The opponent puts them" if len(state.sides) > 1 else "Put them"
    where = f"{who} in the nearest spot that no figure can see"
    bring(table, state, tables.roll_encounter(table, state.content), where)


def spring_trap(table: Table, state: Frostgrave, victim: str, square: int = 0) -> None:
    """`square` is where the victim stands, if that is known."""
    key = tables.roll_trap(table, state.content)
    trap = state.content.traps[key]
    test = f"Test {trap.stat.capitalize()} {trap.target}. On a failure: " if trap.stat else ""
    say(table, state, f"A trap for {victim}: {trap.name}. {test}{trap.text}", "bad")
    if trap.stat:
        detail = f"d20 + {trap.stat.capitalize()} + Trap Bonus, for {trap.target}"
        then = partial(_after_trap, key=key)
        trial = Trial("test", trap.name, trap.target, detail, then, empowered=trap.stat == "will")
        ways = ways_to_try(trial, testers(state.content, trap.stat, traps=True))
        skip = Act("skip", Caption("Skip the test", "We have settled it ourselves"))
        choose(table, "trap", "Which figure is testing?", [*ways, skip]).do(table, state)
    elif key == "death-from-above":
        bring(table, state, tables.roll_encounter(table, state.content, trap.level), "Beside the victim")
    elif key == "personal-demon":
        bring(table, state, [trap.creature], f"Beside the victim, and with Will {trap.will:+}")
    elif key == "teleport-pad":
        _teleport(table, state, square or ask_where(table, state, "Where does the victim stand?"))


def _after_trap(table: Table, state: Frostgrave, passed: bool, key: str) -> None:
    if not passed:
        say(table, state, state.content.traps[key].text, "bad")
        memory(state).slipped += key == "time-slip"
    elif key == "nullwave":
        say(table, state, "It is unhurt, but every spell in play ends.", "good")
    else:
        say(table, state, "It escapes the trap.", "good")


def ask_where(table: Table, state: Frostgrave, text: str, *others: Act) -> int:
    """A square: the middle of an area that is tapped, or one that is typed. 0 for any of the others."""
    board = state.board
    middles = {f"in:{area.number}": (area.name, wording.middle(area)) for area in board.areas}
    areas = [Act(key, Caption(name, square=point(at))) for key, (name, at) in middles.items()]
    answer = choose(table, "where", text, [*areas, ExactSquare("at", Caption("There")), *others])
    if isinstance(answer, ExactSquare):
        return _on_board(state, answer.west + 1, answer.north + 1)
    return middles[answer.key][1] if answer.key in middles else 0


def _on_board(state: Frostgrave, column: int, row: int) -> int:
    return square_at(*(max(1, min(state.board.size, each)) for each in (column, row)))


def _teleport(table: Table, state: Frostgrave, origin: int) -> None:
    face = table.roll(20, "Teleport distance", "traps")
    inches = face + state.content.traps["teleport-pad"].distance
    table.tell(Rolled("Teleport distance", 20, face, face, f'{inches}"'))
    face = table.roll(len(_COMPASS), "Teleport direction, clockwise from north", "traps")
    way, across, down = _COMPASS[face - 1]
    table.tell(Rolled("Teleport direction", len(_COMPASS), face, face, way))
    x, y = point(origin)
    square = _on_board(state, x + round(across * inches), y + round(down * inches))
    say(table, state, f'It is thrown {inches}" {way}, or as far as the edge of the board.')
    known = memory(state)
    known.bound_for = square
    found, square = generator.appear_at(table, state, square, known.side)
    known.bound_for, known.here = 0, state.board.owner.get(square, 0)
    say(table, state, f"It lands {wording.place(square)}.")
    if found.squares:
        announce(table, state, found, square)
