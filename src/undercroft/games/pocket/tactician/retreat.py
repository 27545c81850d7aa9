"""When to run. The hero leaves a fight only for an unopened door or the Font, and goes back only without.

Each flight therefore uses one of those up, and fleeing and returning cannot go round in a circle.
"""

from undercroft.dungeon.plan import Door
from undercroft.games.pocket.deeds import Deed
from undercroft.games.pocket.encounter import pursues
from undercroft.games.pocket.movement import Bolt
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tactician.situation import Situation

FLEE_AT = 1.0
"""The share of the hero's HP that a fight may be forecast to cost."""
FLEE_BOSS_AT = 2.0
"""A boss has to be fought some time, and every ability and item will be spent on it."""
FONT_AT = 0.5
"""The share of Max HP at which one of the Font's few drinks is taken."""


def wants_font(state: Pocket) -> bool:
    boss_next = state.explored + 1 >= state.content.dungeon.boss_room
    return state.hero.hp <= (0.85 if boss_next else FONT_AT) * stats(state).max_hp


def can_open(state: Pocket, door: Door) -> bool:
    fatal = door.trapped and state.hero.hp <= state.content.dungeon.trap_damage
    return not (door.open or door.locked or fatal)


def flight(now: Situation) -> Deed | None:
    if now.toll < (FLEE_BOSS_AT if now.boss else FLEE_AT) * now.hero.hp:
        return None
    state = now.state
    if not now.boss and len(now.monsters) == 1 and now.rounds < 6 and not _font_in(state, None):
        return None  # No other room is likely to be kinder.
    owner = state.plan.owner
    ways_out = [move for move in now.moves if state.rooms[owner[move.square]].status == "explored"]
    if (
        ways_out
        and state.room.status == "held"
        and all(owner[each.square] == state.here for each in now.monsters)
        and (escape := _outrun(now, ways_out[0]))
        and _worth_going(state, owner[ways_out[0].square])
    ):
        return escape
    for key in ("blinking-stone", "blink"):
        if key in now.uses and _worth_going(state, state.last_explored or 0):
            return now.uses[key][0]
    return None


def bolt(now: Situation) -> Deed | None:
    """For a hero who can do no harm here, an unknown room may at least hold a weapon."""
    return next((each for each in now.choices if type(each) is Bolt and can_open(now.state, each.door)), None)


def _outrun(now: Situation, way_out: Deed) -> Deed | None:
    """The move if nothing would follow, or else the burst of speed that would see to that."""
    chasers = [monster.move for monster in now.monsters if pursues(now.state, monster)]
    if not chasers:
        return way_out
    lead = max(chasers) + now.state.setup.ties_pursue - now.stats.movement
    for key in ("striders-legs", "ki-speed"):
        if key in now.uses and now.uses[key][0].entry.amount >= lead:
            return now.uses[key][0]
    return None


def _worth_going(state: Pocket, room: int) -> bool:
    owner, doors = state.plan.owner, state.plan.doors.values()
    links: dict[int, list[int]] = {}
    for door in doors:
        if door.open and door.near in owner:
            links.setdefault(owner[door.near], []).append(owner[door.far])
            links.setdefault(owner[door.far], []).append(owner[door.near])
    reached = [room]
    for index in reached:
        reached += [
            other
            for other in links.get(index, ())
            if other not in reached and state.rooms[other].status != "held"
        ]
    return _font_in(state, reached) or any(
        can_open(state, door) and owner[door.near] in reached for door in doors
    )


def _font_in(state: Pocket, rooms: list[int] | None) -> bool:
    """Whether the hero would drink at a Font in one of these rooms, or in any."""
    specials = state.content.special_rooms
    return wants_font(state) and any(
        room.uses and specials[room.special].heals and (rooms is None or index in rooms)
        for index, room in enumerate(state.rooms)
    )
