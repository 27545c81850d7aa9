"""How monsters move over the squares."""

from collections.abc import Sequence

from undercroft.dungeon.paths import route, spread, way_to
from undercroft.dungeon.plan import Plan
from undercroft.dungeon.sight import in_sight
from undercroft.dungeon.squares import Squares, distance, point
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.pocket.content import MonsterKind
from undercroft.games.pocket.events import MonsterMoved
from undercroft.games.pocket.harm import wound
from undercroft.games.pocket.state import Monster, Pocket


def threatens(state: Pocket, square: int, reach: int) -> bool:
    """Whether a monster there could attack the hero. An open door does not block its sight."""
    return _threatens(state.plan, square, state.hero.square, reach)


def _threatens(plan: Plan, square: int, hero: int, reach: int) -> bool:
    if square in plan.exits(hero):
        return True
    return reach > 1 and distance(square, hero) <= reach and in_sight(plan, square, hero, through_doors=True)


def full_squares(state: Pocket, kind: MonsterKind) -> Squares:
    """The squares beside the hero on which a monster of this kind may not stop."""
    full: Squares = ()
    if not kind.stacks:
        beside = state.plan.exits(state.hero.square)
        for other in state.combat.monsters:
            if other.square in beside:
                full += (other.square,)
    return full


def advance(table: Table, state: Pocket, monster: Monster) -> None:
    if way := advance_path(state, monster):
        march(table, state, monster, way, "advances")


def advance_path(state: Pocket, monster: Monster) -> list[int]:
    """This round's part of the shortest way to a square from which it can attack."""
    kind, hero, traps = state.content.monsters[monster.kind], state.hero.square, state.combat.traps
    full = full_squares(state, kind)
    return state.plan.recall(_path, monster.square, monster.move, kind.range, kind.boss, hero, traps, full)


def _path(
    plan: Plan, start: int, move: int, reach: int, boss: bool, hero: int, traps: Squares, full: Squares
) -> list[int]:
    exits = plan.beside if boss or plan.owner[start] == plan.owner[hero] else plan.exits
    goals = set(plan.exits(hero) if reach == 1 else plan.recall(_in_reach_of, hero, reach))
    goals.difference_update(full)
    if not goals and not set(full).isdisjoint(exits(start)):
        return []  # It is first in the queue already.
    # With Move 1 it would have to stop on a full square in order to pass it.
    walls = (hero, *full) if move == 1 else (hero,)

    way = route(start, exits, walls + traps, goals.__contains__) if goals else []
    if not way and traps:
        way = route(start, exits, walls, goals.__contains__)
    if not way and full and start not in full:
        # No place to attack from is free: it queues behind the others, and risks no trap for that.
        way = route(start, exits, [hero, *set(traps).difference(full)], full.__contains__)
    way = way[:move]
    while way and way[-1] in full:
        way.pop()
    return way


def back_away(table: Table, state: Pocket, monster: Monster, steps: int, how: str) -> None:
    """As far from the hero as so many steps allow, within its room."""
    hero = state.hero.square
    full = full_squares(state, state.kind(monster))
    for blocked in ([hero, *state.combat.traps], [hero]):
        trail = spread(monster.square, state.plan.beside, blocked, steps)
        stops = [square for square in trail if square == monster.square or square not in full]
        farthest = max(stops, key=lambda square: distance(square, hero))
        if farthest != monster.square:
            march(table, state, monster, way_to(trail, farthest), how)
            return


def may_move(table: Table, state: Pocket, monster: Monster) -> bool:
    """False for one that is tangled, or that limps and must rest this round."""
    if monster.tangled:
        table.tell(Note(f"{state.name(monster)} is held fast.", "minor"))
        return False
    if monster.limping:
        this_round = state.combat.round
        if not 0 < monster.next_move <= this_round:
            monster.next_move = this_round + 1
            table.tell(Note(f"{state.name(monster)} limps, and gets nowhere.", "minor"))
            return False
        monster.next_move = this_round + 2
    return True


def march(table: Table, state: Pocket, monster: Monster, way: Sequence[int], how: str) -> None:
    """Move along the squares, and suffer each trap on them."""
    walked = [monster.square]
    for square in way:
        monster.square = square
        walked.append(square)
        trapped = square in state.combat.traps
        if table.listening and (trapped or square == way[-1]):
            table.tell(MonsterMoved(state.name(monster), monster.letter, tuple(map(point, walked)), how))
            walked = [square]
        if trapped:
            spring_spikes(table, state, monster)
        if not monster.hp:
            return


def spring_spikes(table: Table, state: Pocket, monster: Monster) -> None:
    if monster.square in state.combat.traps:
        table.tell(Note(f"{state.name(monster)} steps on the spikes.", "good"))
        wound(table, state, monster, (("spikes", state.content.abilities["set-trap"].damage),))


def _in_reach_of(plan: Plan, hero: int, reach: int) -> list[int]:
    return [square for square in spread(hero, plan.exits, (), reach) if _threatens(plan, square, hero, reach)]
