"""The hero's Move action, which is also how they flee."""

from undercroft.dungeon.paths import Trail, spread, way_to
from undercroft.dungeon.plan import Door, Plan
from undercroft.dungeon.squares import Squares, bearing, point, square_id
from undercroft.engine.choices import Caption
from undercroft.engine.table import Table
from undercroft.engine.text import count, percent
from undercroft.games.pocket.deeds import Deed, slot_for
from undercroft.games.pocket.encounter import cross_doorway, pursuers
from undercroft.games.pocket.events import HeroMoved
from undercroft.games.pocket.powers import take_action
from undercroft.games.pocket.rooms import enter_new_room, reenter_room
from undercroft.games.pocket.skills import skill_odds
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.stealth import stay_unseen, watchers
from undercroft.games.pocket.threat import risk_in_words, worst_loss
from undercroft.games.pocket.travel import barrier_name, dares, spring_trap, trap_warning


class Move(Deed, frozen=True):
    square: int
    trail: Trail

    @property
    def id(self) -> str:
        return f"move:{square_id(self.square)}"

    def caption(self, state: Pocket) -> Caption:
        where, room = bearing(state.hero.square, self.square), state.plan.owner[self.square]
        if room != state.here:
            label = f"Flee {where}, to room {state.rooms[room].number}"
            held = "; monsters there" if state.rooms[room].lurkers else ""
            return _flight(
                state,
                label,
                _danger(state, way_to(self.trail, self.square), _pursuit(state, room) + held),
                self.square,
            )
        danger = _danger(state, way_to(self.trail, self.square), "")
        return Caption(
            f"Move {where}",
            danger,
            badge=danger.partition(",")[0],
            group="Move",
            group_detail=f"up to {count(stats(state).movement, 'square')}",
            square=point(self.square),
            pin=True,
            rule="move",
        )

    def perform(self, table: Table, state: Pocket) -> None:
        take_action(state, "move")
        _walk(table, state, way_to(self.trail, self.square))


class Bolt(Deed, frozen=True):
    """Flee through a door that has never been opened."""

    door: Door
    trail: Trail

    @property
    def id(self) -> str:
        return f"flee:door-{self.door.number}"

    def caption(self, state: Pocket) -> Caption:
        detail = "; ".join(
            filter(None, ("unexplored", trap_warning(state, self.door), _pursuit(state, None)))
        )
        detail = _danger(state, way_to(self.trail, self.door.near), detail)
        return _flight(
            state, f"Flee by {barrier_name(state, self.door)}", detail, self.door.far, "flee blind"
        )

    def perform(self, table: Table, state: Pocket) -> None:
        if not dares(table, state, self.door):
            return
        take_action(state, "move")
        if not _walk(table, state, way_to(self.trail, self.door.near)):
            return
        spring_trap(table, state, self.door)
        if state.fight and not state.outcome:
            cross_doorway(table, state, None)
        if not state.outcome:
            enter_new_room(table, state, self.door)


def move_choices(state: Pocket) -> list[Deed]:
    occupied = []
    for monster in state.combat.monsters:
        occupied.append(monster.square)
    movement = stats(state).movement
    # A move ends just inside another room that is not explored.
    stops = state.derived(_thresholds, (state.here, state.explored, state.plan.exits)) if movement > 1 else ()
    return state.plan.recall(_moves, state.hero.square, movement, stops, tuple(occupied))


def _moves(plan: Plan, start: int, movement: int, stops: Squares, occupied: Squares) -> list[Deed]:
    trail = spread(start, plan.exits, occupied, movement, stops)
    choices: list[Deed] = []
    for square in trail:
        if square != start:
            choices.append(Move(square, trail))
    for square, doors in plan.shut_doors.items():
        if square in trail and (
            square == start
            or (movement > 1 and square not in stops and len(way_to(trail, square)) < movement)
        ):
            for door in doors:
                if not door.locked:
                    choices.append(Bolt(door, trail))
    return choices


def _thresholds(state: Pocket) -> Squares:
    here, squares = state.here, []
    for index, room in enumerate(state.rooms):
        if room.status == "held" and index != here:
            squares += [square for _, square, _ in state.plan.passages[index]]
    return tuple(squares)


def _walk(table: Table, state: Pocket, way: list[int]) -> bool:
    """False if the hero was stopped on the way: seen while sneaking, or dead."""
    hero, owner = state.hero, state.plan.owner
    sneaking = state.combat.sneaking
    if way and not sneaking:
        _tell_move(table, state, way)
    for square in way:
        if sneaking:
            _tell_move(table, state, [square])
        crossing = owner[square] != owner[hero.square]
        if crossing and state.fight:
            cross_doorway(table, state, owner[square])
        hero.square = square
        if state.outcome:
            return False
        if crossing and state.room.status == "held":
            reenter_room(table, state)
        elif state.fight and state.fight.sneaking and not stay_unseen(table, state):
            return False
    return True


def _tell_move(table: Table, state: Pocket, way: list[int]) -> None:
    if table.listening:
        start = state.hero.square
        table.tell(HeroMoved(tuple(map(point, (start, *way))), bearing(start, way[-1])))


def _danger(state: Pocket, way: list[int], flight: str) -> str:
    """What a move risks. A flight says its own words, unless a sneak could fail before the door."""
    trial, worst, checks = state.copy(), 0, 0
    trial.combat.sneaking = False
    for square in way if state.combat.sneaking else ():
        if state.plan.owner[square] == state.here:
            trial.hero.square = square
            for monster in watchers(trial):
                monster.fooled, checks, worst = True, checks + 1, max(worst, worst_loss(trial))
    if checks:
        odds = skill_odds(state, state.content.abilities["sneak"], "agility") ** checks
        return "; ".join(filter(None, (f"{percent(odds)} unseen, else risk {worst} HP", flight)))
    if flight:
        return flight
    trial.hero.square, trial.combat.sneaking = way[-1], state.combat.sneaking
    return risk_in_words(trial)


def _pursuit(state: Pocket, room: int | None) -> str:
    following = len(pursuers(state, room))
    return count(following, "follows", "follow") if following else "none follow"


def _flight(state: Pocket, label: str, detail: str, square: int, badge: str = "flee") -> Caption:
    return Caption(
        label,
        detail,
        group="Flee",
        group_detail=_pursuit(state, None),
        square=point(square),
        pin=True,
        badge=badge,
        rule="flee",
        slot=slot_for(state, "flee"),
    )
