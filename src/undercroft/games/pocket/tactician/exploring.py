"""Between fights: take what the room offers, get ready, and pick the next door."""

from collections.abc import Sequence

from undercroft.dungeon.plan import Door
from undercroft.engine.choices import Question
from undercroft.games.pocket.deeds import Deed
from undercroft.games.pocket.explore import Finish, Open, Reenter, Visit
from undercroft.games.pocket.powers import Use
from undercroft.games.pocket.state import Chest, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tactician.outfitting import outfit
from undercroft.games.pocket.tactician.retreat import can_open, wants_font
from undercroft.games.pocket.tactician.situation import Uses

LOCKPICKS = ("pick-lock", "bash", "knock")
KEYS = ("skeleton-key", "vial-of-acid")
READ_AT_ONCE = ("spell-scroll", "spell-book-page", "unstable-potion")
TRAP_AT = 0.4
"""The share of Max HP above which a chest is worth its trap."""
DRINK_AT = 0.6
"""The share of Max HP at which potions and scrolls are no longer saved."""


def explore(state: Pocket, question: Question, choices: Sequence[Deed]) -> Deed:
    first = choices[0]
    free_chest = type(first) is Open and type(first.barrier) is Chest and not first.barrier.trapped
    if free_chest and "divination" not in state.profession.abilities:
        return first
    uses: Uses = {}
    chests: list[Open] = []
    ways_on: list[Open | Reenter] = []
    font = finish = None
    for choice in choices:
        if type(choice) is Use:
            uses.setdefault(choice.power.key, []).append(choice)
        elif type(choice) is Open and type(choice.barrier) is Chest:
            chests.append(choice)
        elif type(choice) is Open or type(choice) is Reenter:
            ways_on.append(choice)
        elif type(choice) is Finish:
            finish = choice
        elif type(choice) is Visit:
            if not state.content.special_rooms[choice.key].heals:
                return choice
            font = choice
    return (
        _loot(state, uses, chests)
        or (_spend_spare_ap(state, uses) or finish if finish else None)
        or outfit(state, choices)
        or _get_ready(state, uses, font)
        or _way_on(state, uses, ways_on)
        or first
    )


def _spare_ap(state: Pocket) -> int:
    """The AP that the room's refill would waste."""
    hero, current = state.hero, stats(state)
    if state.room.status != "cleared":
        return 0
    return hero.ap if state.room.boss else hero.ap + current.refill - current.max_ap


def _loot(state: Pocket, uses: Uses, chests: list[Open]) -> Deed | None:
    if not chests and not uses:
        return None
    hero, current = state.hero, stats(state)
    if chests and "divination" in uses and hero.hp == current.max_hp:
        for use in uses["divination"]:
            if use.target is chests[0].barrier and use.ap <= _spare_ap(state):
                return use
    for chest in chests:
        if not chest.barrier.trapped:
            return chest
    # Treasure is how a hero grows, so locks get all the AP but a fight's worth.
    refill = current.refill if state.room.status == "cleared" else 0
    if hero.ap + refill > 0.6 * current.max_ap or state.room.boss:
        for key in (*LOCKPICKS, "disarm-trap"):
            if key in uses and type(uses[key][0].target) is Chest:
                return uses[key][0]
    for key in KEYS:
        if key in uses and type(uses[key][0].target) is Chest:
            return uses[key][0]
    healthy = hero.hp > TRAP_AT * current.max_hp or state.room.boss
    if chests and healthy and hero.hp > 2 * state.content.dungeon.trap_damage:
        return chests[0]
    return None


def _spend_spare_ap(state: Pocket, uses: Uses) -> Use | None:
    spare = _spare_ap(state)
    if "heal" in uses and 2 * spare >= uses["heal"][0].ap:
        return uses["heal"][0]
    for use in uses.get("enchant-weapon", ()):
        if use.target == "both" and 2 * spare >= use.ap:
            return use
    return None


def _get_ready(state: Pocket, uses: Uses, font: Visit | None) -> Deed | None:
    if font and wants_font(state):
        return font
    if not uses:
        return None
    hero, current = state.hero, stats(state)
    for key in READ_AT_ONCE:
        if key in uses:
            return uses[key][0]
    rooms_left = state.content.dungeon.boss_room - state.explored
    hurt = hero.hp <= DRINK_AT * current.max_hp
    if hurt or rooms_left <= 1:
        for key in ("healing-scroll", "healing-potion"):
            if key in uses and current.max_hp - hero.hp >= min(uses[key][0].entry.amount, hero.hp + 1):
                return uses[key][0]
    for key in ("stoneskin-scroll", "innervate-scroll"):
        if key in uses and not hero.under(key) and (hurt or rooms_left < uses[key][0].entry.duration):
            return uses[key][0]
    return None


def _way_on(state: Pocket, uses: Uses, ways_on: list[Open | Reenter]) -> Deed | None:
    """A new room before one that the hero ran from: see `retreat` for why that order matters."""
    doors = [(way, way.barrier) for way in ways_on if type(way) is Open and isinstance(way.barrier, Door)]
    for way, door in doors:
        if not door.trapped:
            return way
    for key in ("disarm-trap", *LOCKPICKS, *KEYS):
        for use in uses.get(key, ()):
            if type(use.target) is Door:
                return use
    for way, door in doors:
        if can_open(state, door):
            return way
    returns = [way for way in ways_on if type(way) is Reenter]
    return min(returns, key=lambda way: _garrison(state, way), default=None)


def _garrison(state: Pocket, way: Reenter) -> int:
    return sum(monster.hp for monster in state.rooms[state.plan.owner[way.inside]].lurkers)
