"""A figure goes along a path, and whatever lies in wait on it happens."""

from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish.crowd import occupants, opponents
from undercroft.games.frostgrave.skirmish.ground import ground, in_inches
from undercroft.games.frostgrave.skirmish.harm import Blow, afflict, lose_activation
from undercroft.games.frostgrave.skirmish.placing import shift
from undercroft.games.frostgrave.skirmish.profile import called
from undercroft.games.frostgrave.skirmish.reach import Reach, can_force_combat
from undercroft.games.frostgrave.skirmish.shooting import Shot, blast
from undercroft.games.frostgrave.skirmish.trials import stat_trial
from undercroft.games.frostgrave.state import SEATS, WILD, Conjured, Figure, Frostgrave


def walk(
    table: Table, state: Frostgrave, figure: Figure, reach: Reach, goal: int, verb: str = "moves"
) -> bool:
    """Whether it got there untroubled."""
    stop = first_stop(table, state, figure, reach, goal)
    return tread(table, state, figure, reach, stop, verb) and stop == goal


def first_stop(table: Table, state: Frostgrave, figure: Figure, reach: Reach, goal: int) -> int:
    """Where a rune, a room's trap or a rival will stop it on the way, or else the goal."""
    taken, land, asked = occupants(state), ground(state), list[str]()
    for square in reach.path_to(goal)[:-1]:
        if square in taken or not land.is_floor(square):
            continue
        if _runes_set_off(state, figure, square) or is_armed_for(state, figure, square):
            return square
        for watcher in opponents(state, figure, square) if reach.bold else ():
            if watcher.mark not in asked and can_force_combat(state, watcher, figure):
                asked.append(watcher.mark)
                if _will_force(table, watcher, figure):
                    table.tell(Note(f"{called(watcher)} forces combat on {called(figure)}."))
                    return square
    return goal


def tread(
    table: Table, state: Frostgrave, figure: Figure, reach: Reach, goal: int, verb: str = "moves"
) -> bool:
    """Whether it can go on afterwards. It may pass through a friend, but stops short of standing on one."""
    path, taken, land = reach.path_to(goal), occupants(state), ground(state)
    while path and (path[-1] in taken or not land.is_floor(path[-1])):
        path.pop()
    if not path:
        return True
    shift(table, figure, path, f"{verb} {in_inches(reach.lengths[path[-1]])}")
    if reach.bold and not land.mould.isdisjoint(path):
        breathe_mould(table, state, figure)
    arrive(table, state, figure)
    return figure.where == "board" and not figure.done


def is_armed_for(state: Frostgrave, figure: Figure, square: int) -> bool:
    """A room's trap waits for the first warband figure to come in."""
    return figure.side != WILD and state.board.owner[square] in state.armed


def arrive(table: Table, state: Frostgrave, figure: Figure) -> None:
    """However it came."""
    rune_spell = state.content.spells["explosive-rune"]
    for rune in _runes_set_off(state, figure, figure.square):
        state.conjured = tuple(each for each in state.conjured if each is not rune)
        table.tell(Note("A rune explodes.", "bad"))
        shot = Shot(rune_spell.name, [("rune", rune_spell.shot or 0)], Blow(magic=True))
        blast(table, state, shot, rune.squares[0], rune_spell.blast)
    mazed = any("mind-maze" in each.conditions for each in opponents(state, figure))
    maze = state.content.traps["mind-maze"]
    if mazed and not stat_trial(table, state, figure, maze.name, "will", maze.target):
        lose_activation(table, state, figure, "mind-maze")


def breathe_mould(table: Table, state: Frostgrave, figure: Figure) -> None:
    if not stat_trial(table, state, figure, "dodging spores", "move", state.content.numbers.mould):
        afflict(table, state, figure, "wounded")


def _runes_set_off(state: Frostgrave, figure: Figure, square: int) -> list[Conjured]:
    return [
        each
        for each in state.conjured
        if each.kind == "rune"
        and each.side != figure.side
        and each.squares[0] in (square, *ground(state).links[square])
    ]


def _will_force(table: Table, watcher: Figure, passer: Figure) -> bool:
    def describe(forces: bool) -> Caption:
        return Caption("Force combat" if forces else "Let it pass")

    words = f"{called(passer)} is passing {called(watcher)}."
    question = Menu("intercept", words, describe, (watcher, passer), SEATS[watcher.side])
    return table.pick({"force": True, "let-pass": False}, question)
