"""Losing and regaining hit points, on both sides."""

from undercroft.dungeon.squares import point
from undercroft.engine.events import Modifiers, Note, added_up
from undercroft.engine.table import Table
from undercroft.games.pocket.derived import named
from undercroft.games.pocket.events import HeroHurt, MonsterHurt, Recovered
from undercroft.games.pocket.inventory import use_up, uses_left
from undercroft.games.pocket.state import Monster, Pocket
from undercroft.games.pocket.stats import stats

AMULET = "amulet-of-shielding"


def wound(table: Table, state: Pocket, monster: Monster, parts: Modifiers) -> int:
    """Damage a monster, and return the HP that it lost."""
    before = monster.hp
    if not before:
        return 0
    damage = max(0, added_up(parts))
    monster.hp = max(0, before - damage)
    if table.listening:
        name, square = state.name(monster), point(monster.square)
        table.tell(MonsterHurt(name, monster.letter, square, parts, damage, before, monster.hp))
    if not monster.hp:
        state.combat.monsters.remove(monster)
        state.change_room(monster.home, slain=state.rooms[monster.home].slain + 1)
        state.slain += 1
        state.kills += state.setup.spawn_fudge or not monster.spawned
    return before - monster.hp


def loss_from(state: Pocket, damage: int, direct: int) -> int:
    """The HP lost to a round's damage, and to the harm that armor does not stop."""
    through = max(0, damage - stats(state).armor) + direct
    return through and max(0, through - uses_left(state, AMULET))


def hurt_hero(table: Table, state: Pocket, hits: Modifiers, direct: Modifiers, cause: str) -> None:
    """Armor comes off the total of the hits, once. Then the Amulet takes what it can of all the rest."""
    hero = state.hero
    parts = hits
    damage = added_up(hits)
    for name, armor in stats(state).armor_parts:
        stopped = min(damage, armor)
        parts += named(name, -stopped)
        damage -= stopped
    damage += added_up(direct)
    soaked = min(damage, uses_left(state, AMULET))
    before, hero.hp = hero.hp, max(0, hero.hp - damage + soaked)
    if table.listening:
        table.tell(HeroHurt((*parts, *direct, *named("Amulet", -soaked)), damage - soaked, before, hero.hp))
    for _ in range(soaked):
        use_up(table, state, AMULET)
    if not hero.hp:
        state.outcome, state.killed_by = "lost", cause
        table.tell(Note(f"{hero.name} falls to {killer(state)}. The adventure is over.", "bad"))


def killer(state: Pocket) -> str:
    """What killed the hero, as a sentence needs it: 'an Orc', 'Ragnar the Ogre' or 'a trap'."""
    name = state.killed_by
    if any(kind.name == name and not kind.boss for kind in state.content.monsters.values()):
        return f"{'an' if name[:1] in 'AEIOU' else 'a'} {name}"
    return name


def sacrifice(table: Table, state: Pocket, hp: int, source: str) -> None:
    """HP given up freely, which neither armor nor the Amulet saves."""
    state.hero.hp -= hp
    table.tell(HeroHurt(((source, hp),), hp, state.hero.hp + hp, state.hero.hp))


def cannot_heal(state: Pocket) -> str | None:
    if state.fight and state.fight.chilled:
        return "the chill stops all healing until the fight ends"
    return "you are unhurt" if state.hero.hp >= stats(state).max_hp else None


def heal(table: Table, state: Pocket, hp: int, source: str) -> None:
    if hp and not cannot_heal(state):
        before, state.hero.hp = state.hero.hp, min(stats(state).max_hp, state.hero.hp + hp)
        table.tell(Recovered(source, "HP", before, state.hero.hp))


def ap_is_full(state: Pocket) -> str | None:
    return "your AP are full" if state.hero.ap >= stats(state).max_ap else None


def restore_ap(table: Table, state: Pocket, ap: int, source: str) -> None:
    if ap and not ap_is_full(state):
        before, state.hero.ap = state.hero.ap, min(stats(state).max_ap, state.hero.ap + ap)
        table.tell(Recovered(source, "AP", before, state.hero.ap))


def mend(table: Table, state: Pocket, monster: Monster, hp: int) -> None:
    before, monster.hp = monster.hp, min(monster.max_hp, monster.hp + hp)
    if monster.hp > before:
        table.tell(Note(f"{state.name(monster)} heals: HP {before} -> {monster.hp}.", "bad"))
