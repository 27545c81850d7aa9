"""Passing effects on the hero: how they start, and when they end."""

from msgspec import structs

from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.pocket.state import Effect, Lasts, Pocket
from undercroft.games.pocket.stats import stats


def add_effect(state: Pocket, source: str, stat: str, amount: int, lasts: Lasts, rooms: int = 1) -> None:
    """More of the same from one source adds up in one effect."""
    if not amount:
        return
    hero = state.hero
    same = [effect for effect in hero.effects if effect.source == source and effect.stat == stat]
    amount += sum(effect.amount for effect in same)
    others = [effect for effect in hero.effects if effect not in same]
    hero.effects = (*others, Effect(source, stat, amount, lasts, rooms))


def drop_effect(state: Pocket, source: str) -> None:
    if state.hero.under(source):
        state.hero.effects = tuple(effect for effect in state.hero.effects if effect.source != source)


def end_effects(state: Pocket, *lasts: Lasts) -> None:
    hero = state.hero
    for effect in hero.effects:
        if effect.lasts in lasts:
            hero.effects = tuple([each for each in hero.effects if each.lasts not in lasts])
            clamp(state)
            return


def end_turn(table: Table, state: Pocket) -> None:
    """A turn is one room. It ends as the hero steps into one that is not explored."""
    hero = state.hero
    if not hero.effects:
        return
    ending = [effect for effect in hero.effects if effect.lasts == "room" and effect.rooms == 1]
    hero.effects = tuple(
        structs.replace(effect, rooms=effect.rooms - 1) if effect.lasts == "room" else effect
        for effect in hero.effects
        if effect not in ending
    )
    for source in dict.fromkeys(effect.source for effect in ending):
        table.tell(Note(f"{state.content.entry(source).name} wears off.", "minor"))
    clamp(state)


def clamp(state: Pocket) -> None:
    """A lower maximum takes the current value down with it. A higher one gives nothing."""
    hero, current = state.hero, stats(state)
    if hero.hp > current.max_hp:
        hero.hp = current.max_hp
    if hero.ap > current.max_ap:
        hero.ap = current.max_ap
    if hero.memorized:
        hero.memorized = hero.memorized[: current.spell_slots]
