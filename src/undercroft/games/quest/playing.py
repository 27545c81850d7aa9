"""All that each seat can do."""

from functools import partial

from undercroft.engine.choices import Blocked, Slot
from undercroft.engine.table import Table
from undercroft.games.quest import guiding, kit, sheet
from undercroft.games.quest.moves import camp, downtime, fate, fighting, growth, travel, wits
from undercroft.games.quest.offering import SPECIAL
from undercroft.games.quest.rolling import settle
from undercroft.games.quest.state import Hero, Quest
from undercroft.roleplay.commands import Command, OpenTable
from undercroft.roleplay.picks import pick_commands
from undercroft.roleplay.rules import ask_the_table

_WHILE_ON_THEIR_FEET = (
    fighting.attack_commands,
    wits.wits_commands,
    fighting.defend_commands,
    wits.aid_commands,
    kit.talent_commands,
    fighting.footing_commands,
    travel.travel_commands,
    camp.camp_commands,
    downtime.downtime_commands,
    growth.level_commands,
    kit.gear_commands,
    kit.shop_commands,
)


def own_picks(table: Table, state: Quest, hero: Hero) -> list[Command]:
    return pick_commands(table, state, hero.id, partial(settle, table, state), hero.name)


def player_commands(table: Table, state: Quest, seat: str) -> list[Command]:
    hero = state.hero_at(seat)
    if hero is None:
        return kit.creation_commands(table, state, seat)
    commands = (
        own_picks(table, state, hero)
        + fate.fate_commands(table, state, hero)
        + fate.bonus_commands(table, state, hero)
    )
    for listing in _WHILE_ON_THEIR_FEET if sheet.can_act(hero) else ():
        commands += listing(table, state, hero)
    return commands + growth.bond_commands(table, state, hero) + kit.sheet_commands(table, state, hero)


def blocked(state: Quest, seat: str) -> list[Blocked]:
    hero = state.hero_at(seat)
    if hero is None or not sheet.can_act(hero):
        return []
    level = growth.why_no_level(state, hero)
    found = [Blocked("level-up", "Level Up", level, slot=Slot(SPECIAL, "star", 2))] * bool(level)
    return fighting.blocked_attacks(state, hero) + found + kit.blocked(state, hero)


def _guide_commands(table: Table, state: Quest) -> list[Command]:
    picks = pick_commands(table, state, "", partial(settle, table, state), "The Guide")
    return picks + guiding.guide_commands(table, state)


def step(table: Table, state: Quest) -> None:
    ask_the_table(
        table,
        state,
        OpenTable(False, "What do you do?", partial(blocked, state)),
        partial(_guide_commands, table, state),
        partial(player_commands, table, state),
        lambda seat: sheet.stat_names(state, state.hero_at(seat)),
    )
    keep_in_bounds(state)


def keep_in_bounds(state: Quest) -> None:
    """A result taken back after other changes, or armor taken off, can leave a number out of range."""
    for hero in state.heroes.values():
        hero.hp, hero.xp, hero.coins = (
            max(0, min(hero.hp, sheet.max_hp(state, hero))),
            max(0, hero.xp),
            max(0, hero.coins),
        )
        for held in hero.items.values():
            held.uses, held.ammo = max(0, held.uses), max(0, held.ammo)
    for foe in state.foes.values():
        foe.hp = max(0, min(foe.hp, foe.kind.hp))
