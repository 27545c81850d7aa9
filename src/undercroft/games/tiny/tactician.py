"""A bot that plays a delve with sense. It reads only what the player has been shown."""

from collections.abc import Sequence
from typing import Any

from undercroft.engine.choices import Choice, Question
from undercroft.engine.table import Bot
from undercroft.games.tiny import sheet, tactics
from undercroft.games.tiny.state import Tiny
from undercroft.roleplay.commands import Command

NEVER = -1.0
_WORTH = {
    "rouse": 60,
    "heal": 55,
    "cure": 50,
    "torch": 45,
    "brew": 45,
    "join": 45,
    "hero": 40,
    "make": 30,
    "save": 25,
    "toughen": 25,
}
_WAYS_ON = {"fight": 10.6, "set-out": 10, "finish": 10, "pass-by": 9}


def tactician(seed: int) -> Bot:
    def choose(state: Any, question: Question, choices: Sequence[Any]) -> Choice:
        bare = [each for each in choices if not each.needs_typing()]
        if not isinstance(bare[0], Command):
            return bare[-1]  # type: ignore[no-any-return]
        wanted = _wanted_in_a_fight(state, {each.name for each in bare})
        best: Choice = max(bare, key=lambda each: 100 if each.name == wanted else _worth(state, each))
        return best

    return choose


def _wanted_in_a_fight(state: Tiny, offered: set[str]) -> str:
    for pending in state.pending.values():
        if (name := f"pick:{pending.number}:{pending.detail}") in offered:
            return name
    movers = [each for each in state.figures if f"end-turn:{each.id}" in offered]
    if not movers:
        return ""
    name = tactics.best_act(state, movers[0]).name
    return name if name in offered else f"end-turn:{movers[0].id}"


def _worth(state: Tiny, command: Command) -> float:
    verb, *rest = command.name.split(":")
    missing = [sheet.max_hp(state, hero) - hero.hp for hero in state.party]
    if verb == "way":
        return 10 + (command.caption(state).odds or 0) * (not state.foes or sum(missing) > len(missing))
    if verb == "scout":
        return 12 if (command.caption(state).odds or 0) > 0.6 else NEVER
    if verb == "door":
        room = state.rooms[rest[0]]
        return 9 if (room.seen or room.scouted == "known") and room.holds == "lair" else 10
    if verb == "use":
        item, target = state.figure(rest[0]).items[rest[1]].item, state.figure(rest[2])
        return 20 if item.effect in ("ammo", "cure") or (item.effect == "heal" and target.hp <= 1) else NEVER
    if verb == "buy":
        return 15 if rest[1] == "potion" else NEVER
    if verb in ("rest", "sleep", "gather"):
        weakest = min(hero.hp for hero in state.party)
        return {
            "rest": 15 * (max(missing) > 1),
            "sleep": 16 * (weakest <= 2 and max(missing) > 5),
            "gather": 17,
        }[verb]
    return _WORTH.get(verb) or _WAYS_ON.get(verb, NEVER)
