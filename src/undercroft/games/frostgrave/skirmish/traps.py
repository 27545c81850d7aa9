"""The twenty traps. Each function is what happens once the trap's test, if it has one, is failed."""

from collections.abc import Callable
from math import cos, sin, tau

from msgspec import structs

from undercroft.dungeon.squares import bearing, point, square_at, square_id
from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note, Rolled
from undercroft.engine.table import Table
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.finding import Found
from undercroft.games.frostgrave.skirmish import placing
from undercroft.games.frostgrave.skirmish.casting import falls_gently
from undercroft.games.frostgrave.skirmish.crowd import caught_in_blast, free_squares_from, squares_in_sight
from undercroft.games.frostgrave.skirmish.ground import FAR, INCH, ground
from undercroft.games.frostgrave.skirmish.harm import Blow, afflict, hurt, lose_activation
from undercroft.games.frostgrave.skirmish.profile import burden, called
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.shooting import Shot, blast, shoot
from undercroft.games.frostgrave.skirmish.trials import d20, stat_trial
from undercroft.games.frostgrave.skirmish.walking import arrive, breathe_mould, walk
from undercroft.games.frostgrave.state import SEATS, WILD, Conjured, Figure, Frostgrave
from undercroft.games.frostgrave.tables import roll_encounter, roll_trap

PIT_DAMAGE = 6
SPORE_REACH = 2
Effect = Callable[[Table, Frostgrave, Figure], None]


def spring(table: Table, state: Frostgrave, victim: Figure) -> None:
    key = roll_trap(table, state.pack)
    trap = state.pack.traps[key]
    table.tell(Note(f"A trap for {called(victim)}! {trap.name}: {trap.text}", "bad"))
    if key == "nullwave":
        _end_spells(state)
    if trap.stat and stat_trial(table, state, victim, trap.name, trap.stat, trap.target):
        return
    if key in EFFECTS:
        EFFECTS[key](table, state, victim)
    else:
        afflict(table, state, victim, key)


def spring_if_armed(table: Table, state: Frostgrave, figure: Figure) -> None:
    """A room's trap waits for the first warband figure to come in."""
    if figure.where == "board" and (area := state.board.owner[figure.square]) in state.armed:
        state.armed = tuple(each for each in state.armed if each != area)
        spring(table, state, figure)


def awaken(table: Table, state: Frostgrave, found: Found, way_in: int, finder: Figure) -> None:
    """Put on the board what has been found, and let any mould burst out."""
    state.armed += (found.area,) * found.trap
    placing.populate(table, state, found)
    if found.squares and state.board.areas[found.area - 1].feature == "mould":
        near = caught_in_blast(state, way_in, SPORE_REACH)
        for figure in state.on_board:
            if figure is finder or figure in near:
                breathe_mould(table, state, figure)


def _end_spells(state: Frostgrave) -> None:
    state.conjured = tuple(each for each in state.conjured if each.kind == "smoke")
    for figure in state.figures:
        figure.conditions = {
            key: value for key, value in figure.conditions.items() if key not in state.pack.spells
        }


def _death_from_above(table: Table, state: Frostgrave, victim: Figure) -> None:
    placing.spawn_all(
        table, state, roll_encounter(table, state.pack, 1), [victim.square], "Down from the roof"
    )


def _personal_demon(table: Table, state: Frostgrave, victim: Figure) -> None:
    for demon in placing.spawn_all(table, state, ["minor-demon"], [victim.square], "Out of the floor"):
        demon.base, demon.hunts = structs.replace(demon.base, will=10), victim.mark


def _pick_pocket(table: Table, state: Frostgrave, victim: Figure) -> None:
    lost = "nothing, having nothing"
    if treasure := burden(state, victim):
        treasure.carrier, treasure.gone, lost = "", True, f"treasure {treasure.number}"
    elif victim.items:
        at = table.draw(len(victim.items), "traps")
        lost, victim.items = (
            state.pack.item(victim.items[at]).name,
            victim.items[:at] + victim.items[at + 1 :],
        )
    table.tell(Note(f"{called(victim)} loses {lost}."))


def _pit(table: Table, state: Frostgrave, victim: Figure) -> None:
    if not falls_gently(table, state, victim):
        hurt(table, state, victim, PIT_DAMAGE, 'a 4" fall')


def _siren(table: Table, state: Frostgrave, victim: Figure) -> None:
    lengths = ground(state).field[(victim.square,)]
    for creature in [each for each in state.on_board if each.side == WILD and each is not victim]:
        reach = Reach(state, creature, budget=6 * INCH)
        goal = min((creature.square, *reach.ends), key=lambda square: lengths.get(square, FAR))
        if creature.where == "board":
            walk(table, state, creature, reach, goal, "is drawn")


def _smoke_bomb(table: Table, state: Frostgrave, victim: Figure) -> None:
    lose_activation(table, state, victim, "smoke-bomb")
    state.conjured += (Conjured("smoke", tuple(squares_in_sight(state, victim.square, 1.5)), state.turn),)


def _teleport_pad(table: Table, state: Frostgrave, victim: Figure) -> None:
    face, turn = d20(table, state, victim.side, "Teleport distance"), table.draw(360, "traps") / 360 * tau
    table.tell(Rolled("Teleport distance", 20, face, face, f'{face + 5}"'))
    (x, y), size = point(victim.square), state.board.size
    ends = (x + (face + 5) * cos(turn), y + (face + 5) * sin(turn))
    square, found = square_at(*(min(size, max(1, round(each))) for each in ends)), Found()
    if square not in state.board.owner:
        found, square = generator.appear_at(table, state, square, max(0, victim.side))
    placing.shift(table, victim, [next(free_squares_from(state, square), victim.square)], "is teleported")
    victim.stride = 0
    awaken(table, state, found, victim.square, victim)
    arrive(table, state, victim)
    spring_if_armed(table, state, victim)


def _time_slip(table: Table, state: Frostgrave, victim: Figure) -> None:
    victim.where, victim.done = "slipped", True
    table.tell(Note(f"{called(victim)} slips out of time."))


def _wall_of_force(table: Table, state: Frostgrave, victim: Figure) -> None:
    shoot(table, state, Shot("Wall of force", []), victim)
    if victim.where == "board":
        placing.throw(table, state, victim, 5)


def _whispers(table: Table, state: Frostgrave, victim: Figure) -> None:
    """With no opponent, the dungeon picks at random."""
    reach = Reach(state, victim, budget=6 * INCH)
    squares = {"stay": victim.square} | {f"move:{square_id(each)}": each for each in reach.ends}
    if len(state.sides) == 1 or victim.side == WILD:
        goal = list(squares.values())[table.draw(len(squares), "traps")]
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


def _attack(name: str, bonus: int, blow: Blow, radius: float = 0) -> Effect:
    shot = Shot(name, [("trap", bonus)], blow)
    return lambda table, state, victim: blast(table, state, shot, victim.square, radius)


EFFECTS: dict[str, Effect] = {
    "death-from-above": _death_from_above,
    "explosive-rune": _attack("Explosive rune", 5, Blow(magic=True), radius=2),
    "mind-maze": lambda table, state, victim: lose_activation(table, state, victim, "mind-maze"),
    "nullwave": lambda table, state, victim: hurt(table, state, victim, 1, "nullwave"),
    "personal-demon": _personal_demon,
    "pick-pocket": _pick_pocket,
    "pit": _pit,
    "poison-dart": _attack("Poison dart", 5, Blow(leaves="poisoned")),
    "siren": _siren,
    "smoke-bomb": _smoke_bomb,
    "spring-loaded-axe": _attack("Spring-loaded axe", 3, Blow([("axe", 2)])),
    "teleport-pad": _teleport_pad,
    "time-slip": _time_slip,
    "wall-of-force": _wall_of_force,
    "whispers": _whispers,
}
"""Any other trap leaves the condition that has its key."""
