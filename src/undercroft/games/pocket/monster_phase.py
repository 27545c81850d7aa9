"""The monsters' half of a round: they move or roll, the hero reacts, and the damage is totalled."""

from operator import attrgetter

from undercroft.engine.events import Modifiers, Note
from undercroft.engine.table import Table
from undercroft.games.pocket.derived import named
from undercroft.games.pocket.fudge import settle
from undercroft.games.pocket.harm import hurt_hero, mend
from undercroft.games.pocket.marching import advance, back_away, may_move
from undercroft.games.pocket.reactions import outlook, peril, react
from undercroft.games.pocket.specials import ACTS, OPENERS, Blow
from undercroft.games.pocket.state import Monster, Pocket
from undercroft.games.pocket.threat import Intent, Swing, drained, intents, swings

_DAMAGE = attrgetter("damage")


def monster_phase(table: Table, state: Pocket) -> None:
    dice: list[Swing] = []
    for monster, intent in intents(state):
        if intent == "attack" or intent == "shoot":
            for swing in swings(state, monster, intent):
                swing.natural = swing.face = table.roll(6, f"{swing.what} attacks", "fights")
                dice.append(swing)
        elif intent == "advance":
            if may_move(table, state, monster):
                advance(table, state, monster)
        elif intent != "idle":
            _act_without_dice(table, state, monster, intent)
    suffer(table, state, _resolve(table, state, dice) if dice else [])
    for monster in state.combat.monsters:
        if monster.down or monster.just_arrived:
            monster.down = monster.just_arrived = False
        if monster.afraid or monster.tangled:
            monster.afraid, monster.tangled = max(0, monster.afraid - 1), max(0, monster.tangled - 1)


def _resolve(table: Table, state: Pocket, dice: list[Swing]) -> list[Blow]:
    """The blows that land, once the player has adjusted the dice and reacted."""
    settle(table, state, dice, lambda: peril(state, _landed(dice)), lambda: outlook(state, _landed(dice)))
    blows = []
    for swing in dice:
        if blow := swing.blow(swing.face):
            blows.append(blow)
        elif swing.kind.specials and (rule := swing.special(swing.face)):
            ACTS[rule.kind](table, state, swing.monster, rule)
        elif swing.far and may_move(table, state, swing.monster):
            advance(table, state, swing.monster)
    return react(table, state, blows) if blows else blows


def suffer(table: Table, state: Pocket, blows: list[Blow]) -> None:
    """Take the round's damage, with any from the hero's own potion."""
    fight = state.combat
    if not blows and not fight.splash:
        return
    damage = 0
    direct: Modifiers = ()
    feeders = []
    stuns = chills = False
    for blow in blows:
        damage, stuns, chills = damage + blow.damage, stuns or blow.stuns, chills or blow.chills
        if blow.poison:
            direct += (("poison", blow.poison),)
        if blow.drain:
            feeders.append((blow.monster, drained(blow)))
            direct += (("drain", drained(blow)),)
            blow.monster.hits += 1
    hits = named("damage", damage) + named("blast", fight.splash)
    fight.splash = 0
    if hits or direct:
        killer = max(blows, key=_DAMAGE).monster if blows else None
        hurt_hero(table, state, hits, direct, state.kind(killer).name if killer else "a thrown potion")
    if state.outcome:
        return
    for monster, hp in feeders:
        mend(table, state, monster, hp)
    if stuns:
        fight.next_actions = 0
        table.tell(Note("You are stunned, and lose next round's action.", "bad"))
    if chills and not fight.chilled:
        fight.chilled = True
        table.tell(Note("The chill takes hold: nothing can heal you until this fight ends.", "bad"))


def _act_without_dice(table: Table, state: Pocket, monster: Monster, intent: Intent) -> None:
    if intent == "cower" and may_move(table, state, monster):
        back_away(table, state, monster, monster.move, "flees")
    elif intent == "down":
        table.tell(Note(f"{state.name(monster)} picks itself up.", "minor"))
    elif intent == "open":
        monster.has_summoned = True
        for rule in state.kind(monster).specials:
            if rule.kind in OPENERS:
                OPENERS[rule.kind](table, state, monster, rule)


def _landed(dice: list[Swing]) -> list[Blow]:
    return [blow for swing in dice if (blow := swing.blow(swing.face))]
