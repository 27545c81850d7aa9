"""Announcing what has been found: what to draw, its creatures, and its trap."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from undercroft.dungeon.squares import point, square_at
from undercroft.engine.choices import Caption, Field
from undercroft.engine.events import Note, Rolled
from undercroft.engine.table import Table
from undercroft.games.frostgrave import generator, tables
from undercroft.games.frostgrave.companion import words
from undercroft.games.frostgrave.companion.asking import Act, choose, memory, say
from undercroft.games.frostgrave.companion.state import Band
from undercroft.games.frostgrave.companion.trials import Trial, testers, ways_to_try
from undercroft.games.frostgrave.finding import Encounter, Found
from undercroft.games.frostgrave.state import Frostgrave

TELEPORT_BONUS = 5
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
        Field("column", "Column", "number", required=False, least=1, most=120),
        Field("row", "Row", "number", required=False, least=1, most=120),
    )
    column: int = 1
    row: int = 1


def announce(table: Table, state: Frostgrave, found: Found, way_in: int, tokens_before: int) -> None:
    """`way_in` is where the figure enters. `tokens_before` counts those that had appeared until now."""
    if not found.area:
        say(table, state, "There is no room for anything behind it: mark it as blind.")
        return
    known = memory(state)
    area = state.board.areas[found.area - 1]
    known.here = area.number
    if not found.squares:
        say(table, state, f"It leads into {area.name}.")
    for line in found.drawing:
        say(table, state, line, "draw")
    known.drawings += ((area.number, found.drawing),)
    for token in state.treasures[tokens_before:]:
        say(table, state, f"Put treasure token {token.number} at {words.place(token.square)}.", "good")
    if area.feature and found.squares:
        table.tell(Note(f"{words.FEATURE_NAMES[area.feature]}. {words.feature_rule(state.pack, area)}"))
    for encounter in found.encounters:
        _populate(table, state, encounter)
    if found.trap:
        spring_trap(table, state, "the figure that enters", way_in)


def _populate(table: Table, state: Frostgrave, encounter: Encounter) -> None:
    spot = f", at {words.place(encounter.squares[0])}" if encounter.squares else ""
    if encounter.kind == "court":
        where = f"The chieftain on the throne{spot}; the rest at the back of the room"
        bring(table, state, tables.roll_court(table, state.pack), where, court=True)
        return
    in_passage = state.board.areas[memory(state).here - 1].kind in ("passage", "link")
    where = "In their lair" if encounter.kind == "lair" else "At the far end" if in_passage else "In the room"
    bring(table, state, tables.roll_encounter(table, state.pack), where + spot)


def bring(table: Table, state: Frostgrave, kinds: Sequence[str], where: str, court: bool = False) -> None:
    known, content = memory(state), state.pack
    known.bands_seen += 1
    known.bands += (Band(known.bands_seen, known.here, tuple(kinds), where, court),)
    say(table, state, f"{tables.named(content, kinds)}. {where}.", "bad")
    for kind in Counter(kinds):
        profile = content.creatures[kind]
        line = f"{profile.name}: {words.stats_in_words(profile)} {words.creature_notes(content, profile)}"
        table.tell(Note(line.rstrip(), "minor"))


def wander(table: Table, state: Frostgrave) -> None:
    who = "The opponent puts them" if len(state.sides) > 1 else "Put them"
    where = f"{who} in the nearest spot that no figure can see"
    bring(table, state, tables.roll_encounter(table, state.pack), where)


def spring_trap(table: Table, state: Frostgrave, victim: str, square: int = 0) -> None:
    """`square` is where the victim stands, if that is known."""
    key = tables.roll_trap(table, state.pack)
    trap = state.pack.traps[key]
    test = f"Test {trap.stat.capitalize()} {trap.target}. On a failure: " if trap.stat else ""
    say(table, state, f"A trap for {victim}: {trap.name}. {test}{trap.text}", "bad")
    if trap.stat:
        detail = f"d20 + {trap.stat.capitalize()} + Trap Bonus, for {trap.target}"
        then = partial(_after_trap, key=key)
        trial = Trial("test", trap.name, trap.target, detail, then, empowered=trap.stat == "will")
        ways = ways_to_try(trial, testers(state.pack, trap.stat, traps=True))
        skip = Act("skip", Caption("Skip the test", "We have settled it ourselves"))
        choose(table, "trap", f"{trap.name}: who is testing?", [*ways, skip]).do(table, state)
    elif key == "death-from-above":
        bring(table, state, tables.roll_encounter(table, state.pack, level=1), "Beside the victim")
    elif key == "personal-demon":
        bring(table, state, ["minor-demon"], "Beside the victim, and with Will +10")
    elif key == "teleport-pad":
        _teleport(table, state, square or ask_where(table, state, "Where does the victim stand?"))


def _after_trap(table: Table, state: Frostgrave, passed: bool, key: str) -> None:
    if not passed:
        say(table, state, state.pack.traps[key].text, "bad")
        memory(state).slipped += key == "time-slip"
    elif key == "nullwave":
        say(table, state, "It is unhurt, but every spell in play ends.", "good")
    else:
        say(table, state, "It escapes the trap.", "good")


def ask_where(table: Table, state: Frostgrave, text: str, *others: Act) -> int:
    """A square: the middle of an area that is tapped, or one that is typed. 0 for any of the others."""
    board = state.board
    middles = {f"in:{area.number}": (area.name, words.middle(area)) for area in board.areas}
    areas = [Act(key, Caption(name, square=point(at))) for key, (name, at) in middles.items()]
    answer = choose(table, "where", text, [*areas, ExactSquare("at", Caption("On that square")), *others])
    if isinstance(answer, ExactSquare):
        return _on_board(state, answer.column, answer.row)
    return middles[answer.key][1] if answer.key in middles else 0


def _on_board(state: Frostgrave, column: int, row: int) -> int:
    return square_at(*(max(1, min(state.board.size, each)) for each in (column, row)))


def _teleport(table: Table, state: Frostgrave, origin: int) -> None:
    face = table.roll(20, "Teleport distance", "traps")
    inches = face + TELEPORT_BONUS
    table.tell(Rolled("Teleport distance", 20, face, face, f'{inches}"'))
    face = table.roll(len(_COMPASS), "Teleport direction, clockwise from north", "traps")
    way, across, down = _COMPASS[face - 1]
    table.tell(Rolled("Teleport direction", len(_COMPASS), face, face, way))
    x, y = point(origin)
    square = _on_board(state, x + round(across * inches), y + round(down * inches))
    say(table, state, f'It is thrown {inches}" {way}, or as far as the edge of the board.')
    found, tokens_before = None, len(state.treasures)
    if square not in state.board.owner:
        found, square = generator.appear_at(table, state, square, memory(state).side)
    area = state.board.area_at(square)
    memory(state).here = area.number
    say(table, state, f"It lands in {area.name}, at {words.place(square)}.")
    if found and found.squares:
        announce(table, state, found, square, tokens_before)
