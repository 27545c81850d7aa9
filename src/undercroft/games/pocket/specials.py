"""Monsters' specials. Each kind is one function, filed by when it happens."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import listing
from undercroft.games.pocket.content import Content, MonsterKind, Special
from undercroft.games.pocket.fudge import look_up, settled
from undercroft.games.pocket.harm import mend
from undercroft.games.pocket.marching import spring_spikes
from undercroft.games.pocket.monsters import enlist, make_monster
from undercroft.games.pocket.rolls import roll_on
from undercroft.games.pocket.state import Monster, Pocket


class Blow(Struct, gc=False):
    """An attack that has landed on the hero. A reaction can still cancel all of it."""

    monster: Monster
    damage: int = 0
    poison: int = 0
    drain: int = 0  # For each time that this monster has hit, this time included.
    stuns: bool = False
    chills: bool = False


Strike = Callable[[Monster, Special], Blow]
Rider = Callable[[Blow, Special], None]
Act = Callable[[Table, Pocket, Monster, Special], None]
F = TypeVar("F")

STRIKES: dict[str, Strike] = {}
"""On their faces of the attack die, these are attacks on the hero."""
ACTS: dict[str, Act] = {}
"""On their faces of the attack die, these happen instead of an attack."""
RIDERS: dict[str, Rider] = {}
"""These come with each ordinary hit."""
BEFORE_ROUND: dict[str, Act] = {}
OPENERS: dict[str, Act] = {}
"""These take up the monster's first action."""

WORDS = {"horde": "{amount} more appear whenever any do"}


def special(when: dict[str, F], kind: str, words: str) -> Callable[[F], F]:
    WORDS[kind] = words
    return lambda function: when.setdefault(kind, function)


@special(STRIKES, "ranged", "{on}: {name}, R{range} D{damage}")
def ranged(monster: Monster, rule: Special) -> Blow:
    return Blow(monster, damage_of(monster, rule.damage))


@special(STRIKES, "poison", "{on}: poison, {damage} HP past armor")
def poison(monster: Monster, rule: Special) -> Blow:
    return Blow(monster, poison=rule.damage)


@special(STRIKES, "stun", "{on}: stuns for a round")
def stun(monster: Monster, rule: Special) -> Blow:
    return Blow(monster, stuns=True)


@special(RIDERS, "chill", "a hit stops all healing for the fight")
def chill(blow: Blow, rule: Special) -> None:
    blow.chills = True


@special(RIDERS, "drain", "each hit drains {amount} HP more than the last, past armor")
def drain(blow: Blow, rule: Special) -> None:
    blow.drain = rule.amount


@special(OPENERS, "opening-summon", "first summons {monsters}")
@special(ACTS, "summon", "{on}: summons {monsters}")
def summon(table: Table, state: Pocket, monster: Monster, rule: Special) -> None:
    fight, kinds = state.combat, state.content.monsters
    taken = [state.hero.square, *(other.square for other in fight.monsters)]
    vacant = [square for square in state.plan.beside(monster.square) if square not in taken]
    if not vacant or len(fight.monsters) >= state.content.dungeon.most_monsters:
        table.tell(Note(f"{state.name(monster)} calls for help, but there is no room for it."))
        return
    key = rule.monsters[0]
    if len(rule.monsters) > 1:
        key = look_up(table, state, "Summons", rule.monsters, lambda row: kinds[row].name, "fights")
    minion = make_monster(state, key, monster.home, table.any_of(vacant, "fights"))
    _spawn(state, minion)
    table.tell(Note(f"{state.name(monster)} summons {state.name(minion)}.", "bad"))
    spring_spikes(table, state, minion)


@special(ACTS, "split", "{on}: splits in two")
def split(table: Table, state: Pocket, monster: Monster, rule: Special) -> None:
    if len(state.combat.monsters) >= state.content.dungeon.most_monsters:
        table.tell(Note(f"{state.name(monster)} quivers, but there is no room for another."))
        return
    half = make_monster(state, monster.kind, monster.home, monster.square)
    half.hp = half.max_hp = monster.hp = monster.max_hp = (monster.hp + 1) // 2
    _spawn(state, half)
    table.tell(Note(f"{state.name(half)} splits off from {state.name(monster)}: {half.hp} HP each.", "bad"))


@special(BEFORE_ROUND, "regenerate", "regains half a d6 of HP before each round")
def regenerate(table: Table, state: Pocket, monster: Monster, rule: Special) -> None:
    if monster.hp < monster.max_hp:
        what = f"{state.name(monster)} regenerates"
        roll = roll_on(table, what, (1, 1, 2, 2, 3, 3), lambda hp: f"{hp} HP", "fights", lambda hp: -hp)
        mend(table, state, monster, settled(table, state, roll).row)


def horde_size(kind: MonsterKind, rolled: int) -> int:
    return rolled and rolled + sum(rule.amount for rule in kind.specials if rule.kind == "horde")


def damage_of(monster: Monster, printed: int) -> int:
    return max(0, printed + monster.extra_damage - monster.enfeebled)


def special_in_words(content: Content, rule: Special, extra_damage: int = 0) -> str:
    low, high = rule.on
    return WORDS[rule.kind].format(
        on=f"on {low}" if low == high else f"on {low}-{high}",
        name=rule.name,
        range=rule.range,
        damage=rule.damage + (extra_damage if rule.kind == "ranged" else 0),
        amount=rule.amount,
        monsters=listing([content.monsters[key].name for key in dict.fromkeys(rule.monsters)], "or"),
    )


def _spawn(state: Pocket, monster: Monster) -> None:
    monster.spawned = monster.just_arrived = True
    enlist(state, monster)
