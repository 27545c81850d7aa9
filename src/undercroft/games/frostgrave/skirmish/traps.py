"""The twenty traps. Each function is what happens once the trap's test, if it has one, is failed."""

from collections.abc import Callable
from math import cos, sin, tau

from msgspec import structs

from undercroft.dungeon.squares import bearing, point, square_at, square_id
from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note, Rolled
from undercroft.engine.table import Table
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.content import Trap
from undercroft.games.frostgrave.finding import Found
from undercroft.games.frostgrave.skirmish import placing
from undercroft.games.frostgrave.skirmish.casting import falls_gently
from undercroft.games.frostgrave.skirmish.crowd import caught_in_blast, free_squares_from, squares_in_sight
from undercroft.games.frostgrave.skirmish.ground import FAR, INCH, ground
from undercroft.games.frostgrave.skirmish.harm import Blow, afflict, hurt, land, lose_activation
from undercroft.games.frostgrave.skirmish.profile import burden, called
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.shooting import Shot, aim_at, blast, shoot
from undercroft.games.frostgrave.skirmish.trials import d20, stat_trial
from undercroft.games.frostgrave.skirmish.walking import arrive, breathe_mould, is_armed_for, walk
from undercroft.games.frostgrave.state import SEATS, WILD, Conjured, Figure, Frostgrave
from undercroft.games.frostgrave.tables import roll_encounter, roll_trap

SPORE_REACH = 2
Effect = Callable[[Table, Frostgrave, Figure, Trap], None]


def spring(table: Table, state: Frostgrave, victim: Figure) -> None:
    key = roll_trap(table, state.content)
    trap = state.content.traps[key]
    table.tell(Note(f"A trap for {called(victim)}! {trap.name}: {trap.text}", "bad"))
    if key == "nullwave":
        _end_spells(state)
    if trap.stat and stat_trial(table, state, victim, trap.name, trap.stat, trap.target):
        return None
    if key in EFFECTS:
        return EFFECTS[key](table, state, victim, trap)
    if trap.shot is not None:
        blast(table, state, _shot_of(trap), victim.square, trap.blast)
    elif trap.damage:
        hurt(table, state, victim, trap.damage, trap.name.lower())
    if key in state.content.conditions:
        afflict(table, state, victim, key)
    return None


def spring_if_armed(table: Table, state: Frostgrave, figure: Figure) -> None:
    if figure.where == "board" and is_armed_for(state, figure, figure.square):
        state.armed = tuple(each for each in state.armed if each != state.board.owner[figure.square])
        spring(table, state, figure)


def settle(table: Table, state: Frostgrave, figure: Figure) -> None:
    """All that waits where a figure has come to, other than by walking."""
    if figure.where == "board":
        arrive(table, state, figure)
        spring_if_armed(table, state, figure)


def awaken(table: Table, state: Frostgrave, found: Found, way_in: int, finder: Figure) -> None:
    """Put on the board what has been found, and let any mould burst out."""
    state.armed += (found.area,) * found.trap
    placing.populate(table, state, found)
    if found.squares and state.board.areas[found.area - 1].feature == "mould":
        _burst(table, state, way_in, finder)


def let_out(table: Table, state: Frostgrave, opener: Figure, found: Found, here: int, beyond: int) -> None:
    """A door has been opened. Any door of a mouldy room stirs the spores, if it is opened from outside."""
    awaken(table, state, found, here, opener)
    mould = ground(state).mould
    if not found.squares and beyond in mould and here not in mould:
        _burst(table, state, here, opener)


def _burst(table: Table, state: Frostgrave, way_in: int, opener: Figure) -> None:
    near = caught_in_blast(state, way_in, SPORE_REACH)
    for figure in state.on_board:
        if figure is opener or figure in near:
            breathe_mould(table, state, figure)


def _end_spells(state: Frostgrave) -> None:
    state.conjured = tuple(each for each in state.conjured if each.kind == "smoke")
    for figure in state.figures:
        figure.conditions = {
            key: value for key, value in figure.conditions.items() if key not in state.content.spells
        }


def _death_from_above(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    placing.spawn_all(
        table, state, roll_encounter(table, state.content, trap.level), [victim.square], "Down from the roof"
    )


def _personal_demon(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    for demon in placing.spawn_all(table, state, [trap.creature], [victim.square], "Out of the floor"):
        demon.base = structs.replace(demon.base, will=trap.will)
        demon.hunts = "" if victim.side == WILD else victim.mark  # Creatures never fight each other.


def _pick_pocket(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    lost = "nothing, having nothing"
    if treasure := burden(state, victim):
        treasure.carrier, treasure.gone, lost = "", True, f"treasure {treasure.number}"
    elif victim.items:
        at = table.draw(len(victim.items), "traps")
        lost, victim.items = (
            state.content.item(victim.items[at]).name,
            victim.items[:at] + victim.items[at + 1 :],
        )
    table.tell(Note(f"{called(victim)} loses {lost}."))


def _pit(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    if not falls_gently(table, state, victim):
        hurt(table, state, victim, trap.damage, f'a {trap.distance}" fall')


def _poison_dart(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    """A hit poisons, even if Armour stops the damage."""
    shot = _shot_of(trap)
    if hit := aim_at(table, state, shot, victim):
        land(table, state, None, victim, hit[0], shot.blow, hit[1])
        afflict(table, state, victim, "poisoned")


def _siren(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    lengths = ground(state).field[(victim.square,)]
    for creature in [each for each in state.on_board if each.side == WILD and each is not victim]:
        reach = Reach(state, creature, budget=trap.distance * INCH)
        goal = min((creature.square, *reach.ends), key=lambda square: lengths.get(square, FAR))
        if creature.where == "board":
            walk(table, state, creature, reach, goal, "is drawn")


def _smoke_bomb(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    lose_activation(table, state, victim, "smoke-bomb")
    state.conjured += (
        Conjured("smoke", tuple(squares_in_sight(state, victim.square, trap.blast)), state.turn),
    )


def _teleport_pad(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    face, turn = d20(table, state, victim.side, "Teleport distance"), table.draw(360, "traps") / 360 * tau
    distance = face + trap.distance
    table.tell(Rolled("Teleport distance", 20, face, face, f'{distance}"'))
    (x, y), size = point(victim.square), state.board.size
    ends = (x + distance * cos(turn), y + distance * sin(turn))
    square, found = square_at(*(min(size, max(1, round(each))) for each in ends)), Found()
    if square not in state.board.owner:
        found, square = generator.appear_at(table, state, square, max(0, victim.side))
    placing.shift(table, victim, [next(free_squares_from(state, square), victim.square)], "is teleported")
    victim.stride = 0
    awaken(table, state, found, victim.square, victim)
    settle(table, state, victim)


def _time_slip(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    victim.where, victim.done = "slipped", True
    table.tell(Note(f"{called(victim)} slips out of time."))


def _wall_of_force(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    shoot(table, state, _shot_of(trap), victim)
    if victim.where == "board":
        placing.throw(table, state, victim, trap.distance)
        settle(table, state, victim)


def _whispers(table: Table, state: Frostgrave, victim: Figure, trap: Trap) -> None:
    """With no opponent, the dungeon picks at random."""
    reach = Reach(state, victim, budget=trap.distance * INCH)
    squares = {"stay": victim.square} | {f"move:{square_id(each)}": each for each in reach.ends}
    if len(state.sides) == 1 or victim.side == WILD:
        goal = table.any_of(list(squares.values()), "traps")
    else:
        words = f"Whispers: move {called(victim)} where you like."
        question = Menu(
            "whispers",
            words,
            lambda each: Caption(bearing(victim.square, each).capitalize(), square=point(each), pin=True),
            victim,
            SEATS[1 - victim.side],
        )
        goal = table.pick(squares, question)
    walk(table, state, victim, reach, goal, "is led")
    spring_if_armed(table, state, victim)


def _shot_of(trap: Trap) -> Shot:
    edge = [(trap.name.rpartition(" ")[2].lower(), trap.damage)] * bool(trap.damage)
    return Shot(trap.name, [("trap", trap.shot)] if trap.shot else [], Blow(edge, magic=trap.magic))


EFFECTS: dict[str, Effect] = {
    "death-from-above": _death_from_above,
    "mind-maze": lambda table, state, victim, trap: lose_activation(table, state, victim, "mind-maze"),
    "personal-demon": _personal_demon,
    "pick-pocket": _pick_pocket,
    "pit": _pit,
    "poison-dart": _poison_dart,
    "siren": _siren,
    "smoke-bomb": _smoke_bomb,
    "teleport-pad": _teleport_pad,
    "time-slip": _time_slip,
    "wall-of-force": _wall_of_force,
    "whispers": _whispers,
}
"""Any other trap does what its numbers say, and leaves any condition that has its key."""
