"""What must hold in a pack and in a state, beyond their types. Each fault is one phrase."""

from collections.abc import Iterator

from undercroft.dungeon.paths import spread
from undercroft.dungeon.squares import STEPS, STRIDE, edge
from undercroft.engine.errors import missing
from undercroft.engine.soundness import all_differ, numbers_within, unknown_keys
from undercroft.games.pocket.content import SLOTS, Content
from undercroft.games.pocket.passives import PASSIVES
from undercroft.games.pocket.powers import POWERS
from undercroft.games.pocket.reactions import REACTIONS
from undercroft.games.pocket.specials import WORDS
from undercroft.games.pocket.state import Item, Monster, Pocket
from undercroft.games.pocket.stats import stats

LARGEST = 100_000
"""No honest number in a state comes near this. Menus are as long as some of them, so they are bounded."""
_MOST_OF_A_SORT = 2000


def content_faults(content: Content) -> Iterator[str]:
    abilities = [*POWERS, *PASSIVES, *REACTIONS, "backstab", "prayer"]
    yield from missing("ability", content.abilities, abilities)
    yield from missing("spell", content.spells, POWERS)
    usable = [
        key for key, kind in content.items.items() if key in POWERS and kind.type in ("potion", "scroll")
    ]
    yield from missing(
        "potion or scroll", filter(None, (kind.like for kind in content.items.values())), usable
    )
    for key in sorted(content.items.keys() & {"attack", *content.spells, *content.abilities}):
        yield f"the item {key} has the key of a spell or an ability: give it another"
    for profession in content.professions.values():
        yield from missing("ability", profession.abilities, content.abilities)
    creation, supplies = content.creation, content.supplies
    tables = [key for table in content.treasure.values() for key in table.items]
    yield from missing(
        "item",
        [*creation.weapons, *creation.kit, supplies.always, *supplies.per_tier, *tables],
        content.items,
    )
    in_rooms = [key for room in content.special_rooms.values() for key in room.treasure]
    yield from missing("treasure table", [*content.tables.treasure, *in_rooms], content.treasure)
    yield from missing("special room", content.tables.special, content.special_rooms)
    for package in content.packages.values():
        yield from missing("monster", [key for lineup in package.tiers for key in lineup], content.monsters)
    for kind in content.monsters.values():
        for rule in kind.specials:
            yield from missing("special", [rule.kind], WORDS)
            yield from missing("monster", rule.monsters, content.monsters)
            if "summon" in rule.kind and not rule.monsters:
                yield f"{kind.name} summons no monster"


def state_faults(state: Pocket) -> list[str]:
    """Later checks lean on earlier ones, so the first group with a fault ends the search."""
    for check in (_name_faults, _number_faults, _plan_faults, _placement_faults, _hero_faults):
        if faults := list(check(state)):
            return faults
    return []


def _monsters(state: Pocket) -> list[Monster]:
    return [
        *(state.fight.monsters if state.fight else ()),
        *(each for room in state.rooms for each in room.lurkers),
    ]


def _items(state: Pocket) -> list[Item]:
    return [*state.hero.worn(), *state.hero.pack]


def _name_faults(state: Pocket) -> Iterator[str]:
    content, hero = state.content, state.hero
    book = [spell.kind for spell in hero.book]
    yield from unknown_keys("race", [hero.race], content.races)
    yield from unknown_keys("profession", [hero.profession], content.professions)
    yield from unknown_keys("monster package", [state.package], content.packages)
    yield from unknown_keys("item", [item.kind for item in _items(state)], content.items)
    yield from unknown_keys(
        "aspect", [key for item in _items(state) for key in item.aspects], content.aspects
    )
    yield from unknown_keys("spell", book, content.spells)
    yield from unknown_keys("spell in the book", hero.memorized, book)
    yield from unknown_keys(
        "effect", [effect.source for effect in hero.effects], [*POWERS, *state.content.items]
    )
    yield from unknown_keys("monster", [monster.kind for monster in _monsters(state)], content.monsters)
    yield from unknown_keys(
        "special room", [r.special for r in state.rooms if r.special or r.uses], content.special_rooms
    )
    yield from unknown_keys(
        "treasure table", [chest.foreseen for chest in state.chests if chest.foreseen], content.treasure
    )


def _number_faults(state: Pocket) -> Iterator[str]:
    hero, fight = state.hero, state.fight
    counted = (state, hero, fight, *_items(state), *hero.book, *state.rooms)
    if not numbers_within(0, LARGEST, counted, but=("hp", "ap", "gold")) or state.tier < 1 or hero.gold < 0:
        yield "one of its numbers is negative or absurd"
    if not numbers_within(-LARGEST, LARGEST, (*hero.effects, *_monsters(state))):
        yield "a monster or an effect has an absurd number"
    if max(len(hero.effects), len(hero.book), len(hero.memorized), len(_monsters(state))) > _MOST_OF_A_SORT:
        yield "it has too many effects, spells or monsters"


def _plan_faults(state: Pocket) -> Iterator[str]:
    plan = state.plan
    if not (0 < plan.width < STRIDE and 0 < plan.height < STRIDE):
        yield "the map has an impossible size"
    owner = {square: index for index, room in enumerate(plan.rooms) for square in room}
    if len(plan.rooms) != len(state.rooms) or owner != plan.owner or len(owner) != sum(map(len, plan.rooms)):
        yield "the rooms do not match the map"
        return
    for room in plan.rooms:
        if (
            not room
            or not all(map(plan.contains, room))
            or len(spread(room[0], plan.beside, (), len(room))) < len(room)
        ):
            yield "a room is off the map, or in pieces"
    claimed = [square for door in plan.doors.values() for square in door.claim]
    if not all_differ(claimed) or any(square in owner or not plan.contains(square) for square in claimed):
        yield "the ground behind a door is taken"
    for number, (key, door) in enumerate(plan.doors.items()):
        in_a_wall = (
            key == edge(door.near, door.far) and door.far - door.near in STEPS and door.number == number
        )
        leads_on = door.far in owner if door.open else door.far in door.claim
        if not (in_a_wall and leads_on and (door.near in owner or (door.open and not number))):
            yield f"door {door.number} leads nowhere"
    entered = {owner.get(door.far) for door in plan.doors.values() if door.open}
    if not entered.issuperset(range(len(plan.rooms))):
        yield "a room has no way in"


def _placement_faults(state: Pocket) -> Iterator[str]:
    owner, fight, rooms = state.plan.owner, state.fight, range(len(state.rooms))
    if state.phase in ("creation", "birth") and (state.rooms or fight):
        yield "the dungeon is there before its hero"
    if state.phase in ("dungeon", "camp") and state.hero.square not in owner:
        yield "the hero is outside the dungeon"
    if any(monster.square not in owner or monster.home not in rooms for monster in _monsters(state)):
        yield "a monster is outside the dungeon"
    if not all(0 < monster.hp <= monster.max_hp < LARGEST for monster in _monsters(state)):
        yield "a monster has impossible HP"
    if any(
        chest.square not in owner or chest.number != number for number, chest in enumerate(state.chests, 1)
    ):
        yield "a chest is out of place"
    if state.explored != sum(room.status == "explored" for room in state.rooms):
        yield "the count of explored rooms is wrong"
    if state.last_explored is not None and state.last_explored not in rooms:
        yield "the room explored last does not exist"
    if fight and not state.outcome:
        letters = [monster.letter for monster in fight.monsters]
        if state.phase != "dungeon" or not letters or not all(letters) or not all_differ(letters):
            yield "the fight is impossible"
        if any(monster.square == state.hero.square for monster in fight.monsters):
            yield "a monster stands on the hero's square"


def _hero_faults(state: Pocket) -> Iterator[str]:
    hero, items = state.hero, state.content.items
    if not all_differ(item.number for item in _items(state)) or not all_differ(
        each.kind for each in hero.book
    ):
        yield "an item is held twice"
    if any((item := getattr(hero, slot)) and items[item.kind].type != slot for slot in SLOTS):
        yield "an item is equipped in the wrong place"
    if state.phase in ("dungeon", "camp"):
        current = stats(state)
        if not (state.outcome != "lost") <= hero.hp <= current.max_hp or not 0 <= hero.ap <= current.max_ap:
            yield "the hero has impossible HP or AP"
