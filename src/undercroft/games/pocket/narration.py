"""The game in words: the room for a screen reader, tips for a newcomer, and the story at the end."""

from undercroft.dungeon.squares import STEP_NAMES, bearing
from undercroft.engine.text import count, listing
from undercroft.engine.views import Fact
from undercroft.games.pocket.aims import in_range
from undercroft.games.pocket.gear import equip_refusal, spare_gear
from undercroft.games.pocket.harm import killer
from undercroft.games.pocket.rooms import boss_found
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.travel import Barrier


def room_in_words(state: Pocket) -> str:
    plan, hero, room = state.plan, state.hero.square, state.room
    squares = plan.rooms[state.here]
    name = f", the {state.content.special_rooms[room.special].name}" if room.special else ""
    ways = [STEP_NAMES[square - hero] for square in plan.beside(hero)]
    floor = listing(ways) or "nowhere"
    lines = [f"Room {room.number}{name}: {count(len(squares), 'square')}. The floor goes on {floor}."]
    for monster in state.fight.monsters if state.fight else ():
        lines.append(
            f"{state.name(monster)}, {monster.hp} of {monster.max_hp} HP: {bearing(hero, monster.square)}."
        )
    for door in plan.doors.values():
        for inside, outside in ((door.near, door.far), (door.far, door.near)):
            if inside in squares and door.number:
                wall = f"in the {STEP_NAMES[outside - inside]} wall"
                lines.append(f"Door {door.number}, {barrier_state(door)}, {wall}: {bearing(hero, inside)}.")
    for chest in state.chests:
        if chest.square in squares and not chest.open:
            lines.append(f"Chest {chest.number}, {barrier_state(chest)}: {bearing(hero, chest.square)}.")
    return " ".join(lines)


def tips(state: Pocket) -> list[Fact]:
    hero, fight, peace = state.hero, state.fight, state.fight is None and state.phase == "dungeon"
    shut = [door for door in state.plan.doors.values() if not door.open]
    applies = {
        "hurt": 2 * hero.hp <= stats(state).max_hp and hero.carried("healing-potion"),
        "afterwards": fight and len(fight.taken) >= fight.actions > 0,
        "attack": fight and stats(state).attack and in_range(state, "attack"),
        "cast": fight and hero.memorized,
        "approach": fight and stats(state).attack and not (hero.memorized or in_range(state, "attack")),
        "abilities": fight and fight.round > 1,
        "explain": fight and fight.round > 1,
        "crowd": fight and len(fight.monsters) > 2,
        "doors": peace and not boss_found(state),
        "locks": peace and (any(door.locked for door in shut) or any(chest.locked for chest in state.chests)),
        "gear": peace and any(not equip_refusal(state, item) for item in spare_gear(state)),
        "fudge": peace and hero.fudge,
        "camp": state.phase == "camp",
    }
    words = state.content.look.tips
    return (
        []
        if state.outcome
        else [Fact(key, words[key]) for key, now in applies.items() if now and key in words]
    )


def epilogue(state: Pocket) -> list[str]:
    hero, content = state.hero, state.content
    conquered = state.tier - (state.phase != "camp")
    dungeon = f"the {content.packages[state.package].name} dungeon of tier {state.tier}"
    who = f"{hero.name}, {content.races[hero.race].name} {state.profession.name},"
    lines = [f"{who} went down into the dark and slew {count(state.slain, 'monster')}."]
    if conquered:
        lines.append(f"They conquered {count(conquered, 'dungeon')}.")
    if specials := [
        f"the {content.special_rooms[room.special].name}" for room in state.rooms if room.special
    ]:
        lines.append(f"In {dungeon} they found {listing(specials)}.")
    if gear := [content.items[item.kind].name for item in hero.worn()]:
        lines.append(f"To the last they bore {listing(gear)}.")
    endings = {
        "lost": f"They fell to {killer(state)} in room {state.room.number} of {dungeon}.",
        "won": f"They came home with {f'{hero.gold} gold and ' * bool(hero.gold)}a tale to tell.",
    }
    return [*lines, endings.get(state.outcome or "", f"They turned back in room {state.room.number}.")]


def barrier_state(barrier: Barrier) -> str:
    return (
        "open" if barrier.open else "locked" if barrier.locked else "trapped" if barrier.trapped else "closed"
    )
