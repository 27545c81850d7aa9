"""Putting figures on the board, and moving them by force."""

from collections.abc import Sequence

from undercroft.dungeon.squares import point
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.finding import Found
from undercroft.games.frostgrave.skirmish.crowd import free_squares_from, occupants, sees_square
from undercroft.games.frostgrave.skirmish.events import Moved
from undercroft.games.frostgrave.skirmish.ground import COMPASS, INCH, ground, inches
from undercroft.games.frostgrave.skirmish.profile import called
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave
from undercroft.games.frostgrave.tables import roll_court, roll_encounter


def shift(table: Table, figure: Figure, path: Sequence[int], words: str) -> None:
    """Along a path, or straight to its one square, with no questions asked."""
    if path and table.listening:
        squares = (figure.square, *path) if figure.where == "board" else path
        table.tell(Moved(figure.mark, tuple(map(point, squares)), f"{called(figure)} {words}."))
    if path:
        figure.square, figure.where = path[-1], "board"


def straight_path(state: Frostgrave, start: int, step: int, length: int) -> list[int]:
    """As far as that length, a wall, a brink or a figure."""
    links, taken, path = ground(state).links, occupants(state), list[int]()
    while (ahead := start + step) in links[start] and ahead not in taken and links[start][ahead] <= length:
        length, start = length - links[start][ahead], ahead
        path.append(ahead)
    return path


def throw(
    table: Table,
    state: Frostgrave,
    figure: Figure,
    distance: int,
    away_from: int = 0,
    verb: str = "is thrown",
) -> None:
    """Straight away from a square, or with none in a random direction."""
    here = figure.square
    if away_from:
        step = max(
            COMPASS,
            key=lambda step: (
                (inches(here + step, away_from) - inches(here, away_from)) / inches(here, here + step)
            ),
        )
    else:
        step = table.any_of(COMPASS, "fights")
    path = straight_path(state, here, step, distance * INCH)
    shift(table, figure, path, f'{verb} {inches(here, path[-1]) if path else 0:.0f}"')


def spawn(state: Frostgrave, kind: str, near: int, side: int = WILD) -> Figure | None:
    """On that square or the nearest that is free. None if the board is full."""
    square = next(free_squares_from(state, near), None)
    wild = sum(figure.side == WILD for figure in state.on_board)
    swarming = side == WILD and wild >= state.content.numbers.most_creatures
    if square is None or swarming:
        return None
    state.creatures_seen += 1
    found = state.content.creatures[kind]
    figure = Figure(
        f"c{state.creatures_seen}", kind, found.name, side, found.stats, found.stats.health, square, "board"
    )
    state.figures.append(figure)
    return figure


def spawn_all(
    table: Table, state: Frostgrave, kinds: Sequence[str], squares: Sequence[int], words: str
) -> list[Figure]:
    figures = []
    for kind in kinds:
        taken = occupants(state)
        figure = spawn(state, kind, next((each for each in squares if each not in taken), squares[0]))
        figures += [figure] if figure else []
    if figures:
        table.tell(Note(f"{words}: {', '.join(map(called, figures))}.", "bad"))
    return figures


def populate(table: Table, state: Frostgrave, found: Found) -> None:
    for encounter in found.encounters:
        if encounter.kind == "court":
            court = spawn_all(
                table, state, roll_court(table, state.content), encounter.squares, "The court rises"
            )
            for ruler in court[:1]:
                ruler.throne = ruler.square
        else:
            words = "This is the lair of" if encounter.kind == "lair" else "Wandering here"
            spawn_all(table, state, roll_encounter(table, state.content), encounter.squares, words)


def send_wanderers(table: Table, state: Frostgrave, towards: Figure) -> None:
    """They arrive a short walk from a figure, and out of its sight if they can."""
    kinds, lengths = roll_encounter(table, state.content), ground(state).field[(towards.square,)]
    on_foot, distance = _joined_to(state, towards.square), state.content.numbers.wanderers_distance * INCH
    warband = [figure.square for figure in state.on_board if figure.side != WILD]

    def badness(square: int) -> float:
        crowding = max(0.0, 4 - min(inches(square, each) for each in warband or [0]))
        in_view = sees_square(state, towards.square, square)
        return abs(lengths[square] - distance) + 3 * INCH * (in_view + crowding)

    near = [square for square in lengths if square in on_foot and lengths[square] <= 2 * distance]
    spawn_all(table, state, kinds, [min(near, key=badness)], "Something has heard")


def _joined_to(state: Frostgrave, start: int) -> set[int]:
    """With no door to open and no chasm to jump, since a creature does neither."""
    links, queue, seen = ground(state).links, [start], {start}
    for square in queue:
        ahead = [each for each in links[square] if each not in seen]
        seen.update(ahead)
        queue += ahead
    return seen
