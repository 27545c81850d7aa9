"""A bot that plays a solo adventure with sense. It reads only what the player has been shown."""

from collections.abc import Sequence
from typing import Any

from undercroft.engine.choices import Choice, Question
from undercroft.engine.dice import Dice
from undercroft.engine.table import Bot
from undercroft.games.quest import sheet
from undercroft.games.quest.moves.fighting import best_stat
from undercroft.games.quest.rolling import MISS, STRONG, WEAK, band_of, odds
from undercroft.games.quest.solo import effects, responses
from undercroft.games.quest.solo.telling import hero_of, tale
from undercroft.games.quest.state import Hero, Quest
from undercroft.games.quest.things import Outcome
from undercroft.roleplay.commands import Command

NEVER, WAY_ON, ATTACK = -99.0, 10.0, 20.0
_HURT = 0.6  # A point of one's own HP, in points of a foe's.
_ALWAYS = {
    "bane": 60,
    "level-up": 50,
    "sell": 50,
    "retrieve": 45,
    "reload": 45,
    "chest": 30,
    "finish": 30,
    "hero": 1,
}
_WAYS_ON = ("die", "lose", "wake", "travel", "approach", "enter", "home", "settle", "stand-by")
_PICKS = {"avoid": 3, "less": 3, "drop": 2, "discovery": 3, "useful": 3, "control": 2, "next": 1, "take": 1}


def tactician(seed: int) -> Bot:
    dice = Dice(seed)

    def choose(state: Any, question: Question, choices: Sequence[Any]) -> Choice:
        bare = [each for each in choices if not each.needs_typing()]
        if not isinstance(bare[0], Command) or (state.solo and tale(state).phase == "making"):
            return dice.any_of(bare, "bot")  # type: ignore[no-any-return]
        if not state.solo:
            return next((each for each in bare if each.name == "finish"), bare[0])
        best: Choice = max(bare, key=lambda each: _worth(state, hero_of(state), *each.name.split(":")))
        return best

    return choose


def _worth(state: Quest, hero: Hero, verb: str, first: str = "", second: str = "", *rest: str) -> float:
    story, missing = tale(state), sheet.max_hp(state, hero) - hero.hp
    time_left = state.content.solo.numbers.clock - story.clock
    if verb in _ALWAYS or verb in _WAYS_ON:
        return _ALWAYS.get(verb, WAY_ON)
    if verb == "pick":
        return WAY_ON + _pick(state, hero, first, second)
    if verb == "fate":
        return 90 if _needs_fate(state, hero, first, time_left) else NEVER
    if verb in ("hack", "volley", "move"):
        return _attack(state, hero, verb, first, second)
    if verb == "door":
        return WAY_ON + _door(state, first, time_left)
    if verb == "use":
        drinks = second == "heal" and hero.hp <= 3 and not story.victory
        return (
            70
            if drinks
            else 15
            if second == story.friend and "slow" in hero.items[first].item.tags
            else NEVER
        )
    if verb == "defy" and second == responses.GAMBIT:
        return 30
    if verb == "defy":
        return WAY_ON + (first == "gear") if story.hazard else NEVER
    if verb == "shrine":
        room = story.rooms[story.at]
        turn = state.content.solo.shrines[room.what].turns[int(first) - 1]
        return (
            30
            if not turn.debility
            and not {"harm", "coins"} & turn.does.keys()
            and turn.does.get("threat", 0) <= 0
            else NEVER
        )
    charm = sheet.modifier(state, hero, "cha")
    wishes = {
        "close": ATTACK + 0.5,
        "aid": 40 if story.villain_id or story.hazard or story.fight == "hostile" else NEVER,
        "defend": 30 if hero.hp > 4 else NEVER,
        "parley": 35 if charm >= (first == responses.FOES) - (first == responses.VILLAIN) else NEVER,
        "camp": 15 if 2 * missing >= sheet.max_hp(state, hero) and time_left > 5 else 5,
        "buy": 30 if first == "healing-potion" and story.phase == "town" else NEVER,
        "i-know-a-guy": 25 if charm > 0 else NEVER,
        "spout-lore": 25
        if sheet.modifier(state, hero, "int") > 0
        and "want" not in story.known
        and not story.fight
        and time_left > 6
        else NEVER,
        "discern-realities": 25
        if sheet.modifier(state, hero, "wis") > 0 and "want" not in story.known and time_left > 6
        else NEVER,
        "recover": 25,
        "carouse": 20,
        "bolster": 15,
    }
    return wishes.get(verb, NEVER)


def _pick(state: Quest, hero: Hero, number: str, key: str) -> float:
    pending = state.pending[number]
    if pending.kind == "price":
        turn = responses.price_of(state, pending, key)
        hurt = turn.does.get("harm", 0)
        return (
            -(
                hurt * (1 if hero.hp > hurt + 2 else 4)
                + 2 * turn.does.get("threat", 0)
                + 3 * bool(turn.debility)
            )
            / 2
        )
    if pending.kind == "volley":
        plenty = sum(held.ammo for held in hero.items.values()) > 1
        return {"ammo": 3 * plenty, "weak": 1}.get(key, 0)
    return _PICKS.get(key, 0)


def _needs_fate(state: Quest, hero: Hero, what: str, time_left: int) -> bool:
    """The last point is spent only when all would otherwise be lost."""
    result = state.results.get(str(hero.last_roll))
    missed = result is not None and band_of(result.total) == MISS and result.move != "make-camp"
    if effects.out_of_time(state):
        return what == "roll" and missed
    if hero.status in ("dying", "sealed"):
        if hero.status == "dying" and hero.fate == 1 and not hero.wound:
            return False
        return what == "wound" or (missed and hero.status == "dying")
    return what == "roll" and missed and hero.fate > 3 and time_left <= 4 and not tale(state).victory


def _attack(state: Quest, hero: Hero, verb: str, first: str, second: str) -> float:
    """The damage to be expected, less what it costs."""
    foe = state.foes.get(second if verb == "move" else first)
    if verb == "move":
        talent = state.talent(first)
        if talent.aim != "foe":
            ally = state.heroes.get(second, hero)
            return (
                28
                if talent.strong.heal and ally is hero and sheet.max_hp(state, hero) - hero.hp >= 3
                else NEVER
            )
        stat = talent.stat if talent.stat and talent.stat != "nothing" else "con"
        strong, weak = talent.strong, talent.weak
    else:
        held, stat = hero.items.get(second), "dex" if verb == "volley" else "str"
        if verb == "hack" and held and "precise" in held.item.tags:
            stat = best_stat(state, hero, "hack-and-slash", "str", "dex")
        damage = 2 + held.item.damage if held else 1
        strong, weak = Outcome(damage=damage), Outcome(damage=damage, exposed=verb == "hack")
    foe = foe or state.foes_in_view[0]

    def value(outcome: Outcome) -> float:
        dealt = outcome.damage + 2 * outcome.weapon - foe.kind.armor * ("ignores-armor" not in outcome.tags)
        taken = outcome.harm + outcome.exposed * (foe.kind.damage - 1) * (not foe.dazed)
        return max(0, min(foe.hp, dealt)) - _HURT * taken + 0.3 * min(0, outcome.forward)

    chances = odds(sheet.modifier(state, hero, stat))
    expected = chances[STRONG] * value(strong) + chances[WEAK] * value(weak) - chances[MISS]
    return ATTACK + expected + 0.5 * (foe.hp <= 2) - (value(strong) <= 0)


def _door(state: Quest, key: str, time_left: int) -> float:
    """By its cue and by what is known: the bane while there is time, and then the lair."""
    story = tale(state)
    cue, cues = story.rooms[key].cue, state.content.solo.cues
    ahead = [story.rooms[each] for each in story.rooms if each in story.known and key in story.way_to(each)]
    if time_left > 5 and any(room.bane for room in ahead):
        return 4
    if cue in cues["lair"] or any(room.holds == "lair" for room in ahead):
        return 3 if time_left <= 7 or story.bane else 0
    return 1 if cue in cues["foes"] else 2
