"""One step between fights: looting a room, and choosing where to go next."""

from operator import attrgetter

from undercroft.dungeon.plan import Door
from undercroft.dungeon.squares import point
from undercroft.engine.choices import Blocked, Caption
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import counted
from undercroft.games.pocket.camp import leave_dungeon
from undercroft.games.pocket.content import SpecialRoom
from undercroft.games.pocket.deeds import Deed, Turn, slot_for
from undercroft.games.pocket.gear import gear_blocked, gear_choices
from undercroft.games.pocket.harm import cannot_heal, heal
from undercroft.games.pocket.locks import shown_at
from undercroft.games.pocket.powers import power_choices, powers_blocked
from undercroft.games.pocket.rooms import ensure_way_on, enter_new_room, reenter_room
from undercroft.games.pocket.state import Chest, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tallies import credit_kills, raise_rating, training_choices
from undercroft.games.pocket.travel import (
    Barrier,
    barrier_id,
    barrier_name,
    barrier_square,
    closed_chests,
    closed_doors,
    dares,
    finish_room,
    open_rooms,
    rooms_at_hand,
    spring_trap,
    trap_warning,
    walk_to,
)
from undercroft.games.pocket.treasure import empty_chest, find_treasure, loot_check


class Open(Deed, frozen=True):
    barrier: Barrier

    @property
    def id(self) -> str:
        return f"open:{barrier_id(self.barrier)}"

    def caption(self, state: Pocket) -> Caption:
        barrier = self.barrier
        foreseen = barrier.foreseen if isinstance(barrier, Chest) else ""
        details = (trap_warning(state, barrier), foreseen and state.content.treasure[foreseen].name)
        elsewhere = state.plan.owner[barrier_square(barrier)] != state.here
        return Caption(
            f"Open {barrier_name(state, barrier)}",
            "; ".join(filter(None, details)),
            group=f"{type(barrier).__name__}s elsewhere" if elsewhere else "",
            square=point(shown_at(state, barrier)),
            badge="trap" if barrier.trapped else "",
            rule="locks",
            slot=slot_for(state, "elsewhere" if elsewhere else type(barrier).__name__.lower()),
        )

    def perform(self, table: Table, state: Pocket) -> None:
        barrier = self.barrier
        if not dares(table, state, barrier):
            return
        if isinstance(barrier, Door):
            finish_room(table, state)
        walk_to(table, state, barrier_square(barrier))
        spring_trap(table, state, barrier)
        if state.outcome:
            return
        if isinstance(barrier, Door):
            enter_new_room(table, state, barrier)
        else:
            empty_chest(table, state, barrier)


class Reenter(Deed, frozen=True):
    """Go back into a room that was left unexplored."""

    door: Door
    outside: int
    inside: int

    @property
    def id(self) -> str:
        return f"enter:door-{self.door.number}"

    def caption(self, state: Pocket) -> Caption:
        room = state.rooms[state.plan.owner[self.inside]]
        waiting = counted(state.kind(monster).name for monster in room.lurkers)
        label = f"Return to room {room.number} (door {self.door.number})"
        return Caption(label, waiting or "no monsters are left", square=point(self.inside), rule="flee")

    def perform(self, table: Table, state: Pocket) -> None:
        finish_room(table, state)
        walk_to(table, state, self.outside)
        state.hero.square = self.inside
        reenter_room(table, state)


class Visit(Deed, frozen=True):
    """Take what a special room gives."""

    room: int
    key: str

    @property
    def id(self) -> str:
        return f"visit:{self.key}"

    def caption(self, state: Pocket) -> Caption:
        special, room = state.content.special_rooms[self.key], state.rooms[self.room]
        return Caption(
            special.deed + ("" if self.room == state.here else f" (room {room.number})"),
            special.brief,
            f"{room.uses} left" if special.uses > 1 else "",
            square=point(state.plan.rooms[self.room][-1]),
            rule=self.key,
        )

    def perform(self, table: Table, state: Pocket) -> None:
        special = state.content.special_rooms[self.key]
        walk_to(table, state, state.plan.rooms[self.room][-1])
        state.change_room(self.room, uses=state.rooms[self.room].uses - 1)
        if special.heals:
            heal(table, state, stats(state).max_hp, special.name)
        raise_rating(table, state, special.rating, special.name)
        for treasure_type in special.treasure:
            find_treasure(table, state, treasure_type)


class Finish(Deed, frozen=True):
    verb = "finish"

    def caption(self, state: Pocket) -> Caption:
        if state.room.boss:
            return Caption("Leave the dungeon in triumph", rule="boss")
        current = stats(state)
        after = min(current.max_ap, state.hero.ap + current.refill)
        effects = [f"AP {state.hero.ap} -> {after}"] * (after > state.hero.ap)
        if special := _unclaimed(state):
            effects.append(f"give up the {special.name}")
        return Caption("Finish this room", ", and ".join(effects) or "going on does it too", rule="turn")

    def perform(self, table: Table, state: Pocket) -> None:
        if _unclaimed(state):
            state.change_room(state.here, uses=0)
        finish_room(table, state)
        if state.room.boss:
            leave_dungeon(table, state)


class Explore(Turn, frozen=True):
    def prompt(self, state: Pocket) -> str:
        return "The room is yours." if state.room.status == "cleared" else "Where next?"

    def blocked(self, state: Pocket) -> list[Blocked]:
        barriers: list[Barrier] = [*closed_chests(state), *closed_doors(state)]
        locked = [
            Blocked(Open(barrier).id, f"Open {barrier_name(state, barrier)}", "it is locked")
            for barrier in barriers
            if barrier.locked
        ]
        return powers_blocked(state) + gear_blocked(state) + locked


_EXPLORE = Explore()
_OUTLASTS_ROOM = attrgetter("outlasts_room")


def explore_step(table: Table, state: Pocket) -> None:
    room = state.room
    if room.status == "held":
        _clear_room(table, state)
    elif state.kills != state.kills_credited:
        credit_kills(table, state)
    elif room.status == "cleared" and not _worth_lingering(state):
        Finish().perform(table, state)
    else:
        if not room.boss:
            ensure_way_on(table, state)
        table.ask(explore_choices(state), _EXPLORE).perform(table, state)


def explore_choices(state: Pocket) -> list[Deed]:
    # Gear is often changed several times on one spot, which leaves the places as they were.
    basis = (state.here, state.plan.exits, state.explored, *state.rooms, *state.chests, _visits(state))
    places = state.derived(_places, basis)
    return [*places, *power_choices(state), *training_choices(state), *gear_choices(state)]


def _places(state: Pocket) -> list[Deed]:
    """What is free and near comes first, and what is trapped after it."""
    owner, here, room = state.plan.owner, state.here, state.room
    # Nobody leaves a special room's gifts behind by accident: only `finish` gives them up.
    stays = room.boss or bool(room.uses and _unclaimed(state))
    near: list[Deed] = []
    far: list[Deed] = []
    last: list[Deed] = []
    for chest in closed_chests(state):
        if not chest.locked:
            (last if chest.trapped else near if owner[chest.square] == here else far).append(Open(chest))
    for door in () if stays else closed_doors(state):
        if not door.locked:
            (last if door.trapped else near if owner[door.near] == here else far).append(Open(door))
    for visit in _visits(state):
        if visit.room == here:
            near.insert(0, visit)
        else:
            last.append(visit)
    if room.status == "cleared":
        near.append(Finish())
    if not stays:
        near += _returns(state)
    return near + far + last


def _clear_room(table: Table, state: Pocket) -> None:
    state.change_room(state.here, status="cleared")
    room = state.room
    if room.special:
        special = state.content.special_rooms[room.special]
        table.tell(Note(f"This room is the {special.name}.", "good"))
        if special.rating:  # It can only help, and helps most before the loot.
            Visit(state.here, room.special).perform(table, state)
    if room.slain:
        loot_check(table, state, room.slain)


def _worth_lingering(state: Pocket) -> bool:
    """A room finishes by itself, unless something in it is left or the refill would waste useful AP."""
    if closed_chests(state) or _visits(state):
        return True
    current = stats(state)
    wasted = state.hero.ap + current.refill > current.max_ap and not state.room.boss
    return wasted and bool(power_choices(state, _OUTLASTS_ROOM))


def _unclaimed(state: Pocket) -> SpecialRoom | None:
    """What this room gives only now: of the special rooms, only the Font can be come back to."""
    special = state.content.special_rooms[state.room.special] if state.room.uses else None
    return special if special and not special.heals else None


def _visits(state: Pocket) -> list[Visit]:
    visits = []
    for room in state.rooms:
        if room.uses and not (state.content.special_rooms[room.special].heals and cannot_heal(state)):
            index = state.rooms.index(room)
            if index in rooms_at_hand(state):
                visits.append(Visit(index, room.special))
    return visits


def _returns(state: Pocket) -> list[Reenter]:
    if len(state.rooms) == state.explored + (state.room.status == "cleared"):
        return []
    plan = state.plan
    return [
        Reenter(door, outside, inside)
        for room in open_rooms(state)
        for door, outside, inside in plan.passages[room]
        if state.rooms[plan.owner[inside]].status == "held"
    ]
