"""Being unseen: who notices a sneaking hero, and the Backstab that ends it."""

from undercroft.dungeon.sight import in_sight
from undercroft.dungeon.squares import distance
from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Modifiers, Note, added_up
from undercroft.engine.table import Table
from undercroft.games.pocket.skills import can_interrupt, holds_gear_for, pay_for_interrupt, skill_test
from undercroft.games.pocket.state import Monster, Pocket


def watchers(state: Pocket) -> list[Monster]:
    """The monsters that have the hero in sight for the first time."""
    hero = state.hero.square
    unfooled = [monster for monster in state.combat.monsters if not monster.fooled]
    return [monster for monster in unfooled if in_sight(state.plan, monster.square, hero)]


def stay_unseen(table: Table, state: Pocket) -> bool:
    entry = state.content.abilities["sneak"]
    for monster in watchers(state):
        monster.fooled = True
        if not skill_test(table, state, entry, "agility", f"Sneak past {state.name(monster)}"):
            state.combat.sneaking = False
            state.change_room(state.here, alert=True)
            table.tell(Note(f"{state.name(monster)} sees you.", "bad"))
            return False
    return True


def give_away(table: Table, state: Pocket) -> None:
    """Any attack on a monster ends a Sneak, and the chance to begin one."""
    fight = state.combat
    fight.begun = True
    if fight.sneaking:
        fight.sneaking = False
        table.tell(Note("You are no longer hidden.", "minor"))


def backstab(table: Table, state: Pocket, monster: Monster, parts: Modifiers) -> Modifiers:
    """The damage of a hit, doubled if the hero can Backstab and chooses to."""
    entry = state.content.abilities["backstab"]
    if not (
        state.combat.sneaking
        and can_interrupt(state, "backstab")
        and holds_gear_for(state, entry)
        and distance(monster.square, state.hero.square) == 1
    ):
        return parts
    damage = added_up(parts)

    def describe(stab: bool) -> Caption:
        if stab:
            return Caption(entry.name, f"{2 * damage} dmg", f"{entry.ap} AP", rule="backstab")
        return Caption("An ordinary hit", f"{damage} dmg")

    prompt = f"{state.name(monster)} ({monster.hp} HP) has not seen you. Backstab?"
    if table.pick(
        {"backstab": True, "decline": False}, Menu("backstab", prompt, describe, (monster, damage))
    ):
        pay_for_interrupt(table, state, "backstab")
        return (*parts, (entry.name, damage))
    return parts
