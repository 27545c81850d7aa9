"""Where a saved game stands: all that the map and the hero's boxes do not say."""

from collections import Counter
from collections.abc import Iterator

from undercroft.draw.sheets import Block, Columns, Text, entry, section
from undercroft.engine.game import Game
from undercroft.engine.text import capital, count, listing
from undercroft.games.pocket.inventory import STAT_NAMES
from undercroft.games.pocket.printed.wording import OURS, room_name, square_name
from undercroft.games.pocket.state import Effect, Fight, Monster, Pocket
from undercroft.games.pocket.view import status

_ROUTINE = ("fight", "explore", "camp")
"""Questions that are only "what now?". Any other has stopped a turn part of the way through."""
_MOST_LISTED = 6
_IN_CAMP = (
    "sell, upgrade and take your supplies, as the Treasure Sheet says. Add any Bonus Rating for your race, "
    "and refill HP and AP. This sheet is ready for the next tier; you may choose other monsters."
)
_COUNTED = {
    **{str(stat): "{:+} " + name for stat, name in STAT_NAMES.items()},
    "willpower_without_ap": "{:+} Willpower",
    "double_strength": "double Strength",
    "double_agility": "double Agility",
    "weapon_hit": "{:+} to hit",
    "weapon_damage": "{:+} damage",
}
_CHANGES = _COUNTED | {
    "foes_penalty": "monsters add {} to their attack dice",
    "spell_damage": "{:+} damage",
    "double_spell_hit": "double Hit",
    "double_spell_range": "double range",
}
_SWITCHES = {
    "ties_pursue": "monsters as fast as you also pursue",
    "spawn_fudge": "summoned and split monsters count as kills",
    "punch": "with no weapon you can punch",
}


def standing(game: Game) -> Block:
    state: Pocket = game.state
    question = list(_question(game))
    notes = [
        *question,
        *(_fight(state, state.fight, bool(question)) if state.fight else ()),
        *_effects(state),
    ]
    notes += _rooms(state) if state.phase == "dungeon" or game.over else ()
    if state.phase == "camp" and not game.over:
        notes.append(entry("In camp:", _IN_CAMP))
    if switches := [words for name, words in _SWITCHES.items() if getattr(state.setup, name)]:
        punch = state.content.punch
        numbers = f" (R{punch.range} D{punch.damage} H{punch.hit}{OURS})" * state.setup.punch
        notes.append(entry("House rules:", f"{'; '.join(switches)}{numbers}."))
    over = f". The game is over: {game.outcome}" * game.over
    return section("Where things stand", Columns(notes, gap=1), hint=f"{status(state)}{over}.")


def _question(game: Game) -> Iterator[Text]:
    view = game.view()
    if view.prompt and view.topic not in _ROUTINE:
        lines = [each + "." * each[-1].isalnum() for each in (*view.context, view.prompt) if each]
        labels = [offer.label for offer in game.choices]
        worth_listing = view.topic != "die" and len(labels) <= _MOST_LISTED
        yield entry("First settle this:", *lines, f"({'; '.join(labels)}.)" * worth_listing)


def _fight(state: Pocket, fight: Fight, interrupted: bool) -> Iterator[Text]:
    actions = max(0, fight.actions - len(fight.taken))
    used = [state.content.entry(key).name for key in fight.used]
    unpaid = state.kills - state.kills_credited
    facts = {
        f"you are at {square_name(state.hero.square)}": True,
        f"{count(actions, 'action')} left": True,
        "the monsters have yet to act": not interrupted,
        f"already used: {listing(used)}": used,
        f"{count(fight.next_actions, 'action')} next round": fight.next_actions != 1,
        "you are unseen": fight.sneaking,
        "you cannot heal in this fight": fight.chilled,
        f"{fight.splash} splash damage is still to come": fight.splash,
        f"your spikes (^) are at {listing([square_name(each) for each in fight.traps])}": fight.traps,
        f"{state.room.slain} slain here, for the loot roll": state.room.slain,
        f"Fudge Points are still to come for {count(unpaid, 'tallied kill')}": unpaid,
    }
    yield entry(f"Round {fight.round}:", "; ".join(words for words, holds in facts.items() if holds) + ".")
    kinds: dict[str, list[Monster]] = {}
    for monster in fight.monsters:
        kinds.setdefault(monster.kind, []).append(monster)
    for group in kinds.values():
        each = "; ".join(_monster(state, fight, monster) for monster in group)
        yield entry(f"{state.kind(group[0]).name}:", f"{each}.")


def _monster(state: Pocket, fight: Fight, monster: Monster) -> str:
    moves_in = monster.next_move > fight.round
    conditions = {
        f"{monster.hp}/{monster.max_hp} HP": True,
        f"from room {room_name(state.rooms[monster.home])}": monster.home != state.here,
        "no kill to tally": monster.spawned and not state.setup.spawn_fudge,
        "acts from next round": monster.just_arrived,
        "has summoned": monster.has_summoned,
        "knocked down": monster.down,
        f"+{monster.blinded} to its die": monster.blinded,
        f"-{monster.enfeebled} damage": monster.enfeebled,
        f"afraid for {count(monster.afraid, 'round')}": monster.afraid,
        f"rooted for {count(monster.tangled, 'round')}": monster.tangled,
        f"Move {monster.move}": monster.move != state.kind(monster).move,
        "limps": monster.limping,
        "misses its next move": monster.limping and (moves_in or not monster.next_move),
        f"has hit {count(monster.hits, 'time')}": monster.hits,
        "has not noticed you": monster.fooled and fight.sneaking,
    }
    facts = ", ".join(words for words, holds in conditions.items() if holds)
    return f"{monster.letter} at {square_name(monster.square)}, {facts}"


def _effects(state: Pocket) -> Iterator[Text]:
    sources: dict[str, list[Effect]] = {}
    for effect in state.hero.effects:
        sources.setdefault(effect.source, []).append(effect)
    for source, effects in sources.items():
        cause = state.content.entry(source)
        changes = ", ".join(
            _CHANGES.get(each.stat, "").format(each.amount) or cause.fill(cause.brief) for each in effects
        )
        counted = " (already in the hero's numbers)" * all(each.stat in _COUNTED for each in effects)
        yield entry(f"{cause.name}:", f"{changes}, {_duration(effects[0])}{counted}.")


def _duration(effect: Effect) -> str:
    if effect.lasts == "room":
        return "for this room" + f" and {effect.rooms - 1} more" * (effect.rooms > 1)
    return "for the next spell" if effect.lasts == "spell" else f"until the {effect.lasts} ends"


def _rooms(state: Pocket) -> Iterator[Text]:
    content = state.content
    if state.rooms and not state.fight:
        unfinished = ": open what you like, then regain AP and tally the room" * (
            state.room.status == "cleared"
        )
        yield entry(
            "You", f"are at {square_name(state.hero.square)}, in room {state.room.number}{unfinished}."
        )
    for room, squares in zip(state.rooms, state.plan.rooms, strict=True):
        waiting = Counter((state.kind(each).name, each.hp) for each in room.lurkers)
        special = content.special_rooms.get(room.special)
        facts = [f"{many} x {name} ({hp} HP)" for (name, hp), many in waiting.items()]
        facts += [f"{room.slain} slain so far"] * bool(room.slain and waiting)
        facts += ["no more sneaking"] * (room.alert and room.status == "held")
        if special:
            facts.append(f"{special.name}, {count(room.uses, 'use') + ' left' if room.uses else 'used'}")
        facts += [
            f"the chest at {square_name(chest.square)} holds: {content.treasure[chest.foreseen].name}"
            for chest in state.chests
            if chest.foreseen and not chest.open and chest.square in squares
        ]
        if facts:
            yield entry(f"Room {room_name(room)}:", capital("; ".join(facts)) + ".")
    if any(room.boss and room.status == "held" for room in state.rooms):
        yield entry("The boss is found:", "new rooms have no exits.")
