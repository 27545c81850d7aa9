"""Setting a game up, and the spells that are cast before it."""

from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.board import AreaKind, area_name
from undercroft.games.frostgrave.skirmish.casting import casting_number, casting_parts
from undercroft.games.frostgrave.skirmish.profile import is_caster
from undercroft.games.frostgrave.state import SEATS, Figure, Frostgrave, Side, Turn, warband_of
from undercroft.games.frostgrave.warband import member_stats

TREASURE_ROOMS: tuple[AreaKind, ...] = ("treasure", "lair", "chasm", "throne")
"""Those that always hold a token. In a Hazard room, one that the dice had not given would be a plain fake."""
FOOLS_ROOMS = [(kind, ordinal) for ordinal in (1, 2, 3) for kind in TREASURE_ROOMS]
_LIKELY_ROOMS = [(kind, ordinal) for ordinal in (1, 2) for kind in TREASURE_ROOMS[:2]]


def begin_game(table: Table, state: Frostgrave) -> None:
    state.board, state.turn, state.now, state.result = generator.new_board(state.setup.size), 0, Turn(), ""
    state.treasures, state.dropped, state.conjured, state.armed, state.creatures_seen = [], (), (), (), 0
    state.sides = [Side(side.warband, mustered=True, wins=side.wins) for side in state.sides]
    state.figures = [figure for side in range(len(state.sides)) for figure in _figures(state, side)]
    names = " and ".join(warband_of(state, side).name for side in range(len(state.sides)))
    table.tell(Note(f"Game {state.game}", "heading"))
    table.tell(Note(f"{names} come down into the dark.", "story"))
    state.phase = "prepare"


def _figures(state: Frostgrave, side: int) -> list[Figure]:
    warband, figures, soldiers = warband_of(state, side), [], 0
    for index, member in enumerate(warband.members):
        letter = {"wizard": "W", "apprentice": "A"}.get(member.kind) or str(soldiers := soldiers + 1)
        stats, items = (
            member_stats(state.content, warband, member),
            member.items + state.content.figures[member.kind].brings,
        )
        health = max(1, stats.health - member.hurt)
        if not member.absent:
            figures.append(
                Figure(
                    "r" * side + letter,
                    member.kind,
                    member.name,
                    side,
                    stats,
                    health,
                    member=index,
                    items=items,
                )
            )
    return figures


def prepare_step(table: Table, state: Frostgrave) -> None:
    side = next((at for at, each in enumerate(state.sides) if not each.prepared), None)
    if side is None:
        state.phase = "initiative"
        return
    own, spells = state.sides[side], warband_of(state, side).spells
    own.prepared, state.roller = True, side
    if "reveal-secret" in spells:
        own.reveals_secret = _cast_beforehand(table, state, side, "reveal-secret")
    if "fools-gold" in spells and len(state.sides) > 1:
        if state.is_computers(SEATS[side]):
            room = table.any_of(_LIKELY_ROOMS, "secrets")
        else:
            words = "Fool's Gold: name the room whose token will be a fake."
            question = Menu("fools-gold", words, lambda each: Caption(area_name(*each)), asked_of=SEATS[side])
            room = table.pick(
                {f"{kind}-{ordinal}": (kind, ordinal) for kind, ordinal in FOOLS_ROOMS}, question
            )
        own.fools_room = room if _cast_beforehand(table, state, side, "fools-gold") else None


def _cast_beforehand(table: Table, state: Frostgrave, side: int, key: str) -> bool:
    """Failing costs nothing, and only its own side is told.

    Every caster rolls, even after a success, or the number of dice would tell the opponent how it went.
    """
    number, name = casting_number(state, side, key), state.content.spells[key].name
    cast = False
    for caster in (each for each in state.figures if each.side == side and is_caster(each)):
        # The computer's die is drawn, or a player with real dice would be asked to roll it.
        face = (
            table.draw(20, "secrets") + 1
            if state.is_computers(SEATS[side])
            else table.roll(20, name, "secrets")
        )
        total = face + sum(amount for _, amount in casting_parts(state, caster))
        words = (
            f"{caster.name}, casting {name}: d20[{face}] makes {total}, against {number}: "
            f"{'passes' if total >= number else 'fails'}."
        )
        table.tell(Note(words, seats=(SEATS[side],)))
        cast |= total >= number
    # The tally is public, and experience for Fool's Gold would give it away.
    state.sides[side].spells_cast += cast and key != "fools-gold"
    return cast


def redraw_fools_gold(state: Frostgrave, seat: str) -> None:
    """For a search: another seat's fake may be an untouched token, be yet to come, or not exist."""
    if state.phase in ("muster", "tally") or len(state.sides) < 2:
        return
    for side in (at for at in range(2) if SEATS[at] != seat):
        state.sides[side].fools_room = None
        if any(each.gone and side in each.faked_by for each in state.treasures):
            continue
        for treasure in state.treasures:
            treasure.faked_by = tuple(each for each in treasure.faked_by if each != side)
        if state.dice.below(2, "secrets"):
            continue
        room = state.sides[side].fools_room = state.dice.any_of(_LIKELY_ROOMS, "secrets")
        for treasure in state.treasures:
            area = state.board.area_at(treasure.square)
            if (area.kind, area.ordinal) == room and not (
                treasure.touched or treasure.gone or treasure.extra
            ):
                treasure.faked_by += (side,)
