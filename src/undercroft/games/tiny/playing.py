"""All that each seat can do, and the step that asks them."""

from functools import partial

from undercroft.engine.choices import Blocked, Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import asking, flow, personal, solo, turns
from undercroft.games.tiny.acts import listing
from undercroft.games.tiny.acts.base import FIGHT
from undercroft.games.tiny.delve import running
from undercroft.games.tiny.delve.offering import STORY
from undercroft.games.tiny.gm import fights, foes, mapping, rulings, sheets, tests
from undercroft.games.tiny.making import growth, shop
from undercroft.games.tiny.personal import PARTY
from undercroft.games.tiny.state import Hero, Tiny
from undercroft.games.tiny.trials import attempt
from undercroft.roleplay.commands import Command, OpenTable
from undercroft.roleplay.rules import ask_the_table
from undercroft.roleplay.state import GUIDE


def step(table: Table, state: Tiny) -> None:
    if (state.delve and running.advance(table, state)) or flow.advance(table, state):
        asking.tidy(state)
        return
    prompt = solo.prompt(state) if state.solo else "What do you do?"
    question = OpenTable(state.solo, prompt, partial(blocked, state), partial(_explain, state))
    ask_the_table(
        table,
        state,
        question,
        partial(_guide_commands, table, state),
        partial(solo.solo_commands if state.solo else _player_commands, table, state),
    )
    if state.fight:
        state.fight.unattended = 0
    asking.tidy(state)


def _guide_commands(table: Table, state: Tiny) -> list[Command]:
    listings = (
        fights.fight_commands,
        foes.foe_commands,
        tests.test_commands,
        rulings.ruling_commands,
        mapping.map_commands,
        sheets.sheet_commands,
    )
    return personal.answer_commands(table, state, None) + [
        each for listed in listings for each in listed(table, state)
    ]


def _entering_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    """Into a fight that has begun, or ahead of one that has not."""
    if not hero.up or hero.fighting or hero.fled or turns.is_rolling_initiative(state, hero):
        return []
    if state.fight:
        shown = Caption(
            "Join the fight",
            "Test initiative, unless you have already",
            rule="turns",
            slot=Slot(FIGHT, "swords"),
        )
        return [Command(f"join:{hero.id}", shown, partial(turns.enlist, table, state, hero))]
    shown = Caption(
        "Roll initiative now", "It is kept for the fight", rule="turns", slot=Slot(FIGHT, "timer")
    )
    early = Command(f"initiative:{hero.id}", shown, partial(attempt, table, state, turns.initiative(hero)))
    return [early] * bool(state.guided and state.foes and not hero.initiative)


def _mourned(state: Tiny, seat: str) -> Hero | None:
    """The seat's adventurer, if it has died in this delve. No other joins before the next."""
    if not state.delve or state.solo or running.is_in_town(state) or state.hero_at(seat):
        return None
    return next((each for each in state.heroes.values() if each.seat == seat), None)


def _player_commands(table: Table, state: Tiny, seat: str) -> list[Command]:
    hero = state.hero_at(seat)
    if hero is None and _mourned(state, seat):
        # Its player keeps a say, or a survivor who is away would hold up the whole table.
        return running.story_commands(table, state, state.party) + fights.hurry_commands(table, state, PARTY)
    if hero is None:
        return personal.creation_commands(table, state, seat)
    commands = (
        personal.answer_commands(table, state, hero)
        + _entering_commands(table, state, hero)
        + personal.dying_commands(table, state, hero)
    )
    if state.delve:
        commands += running.story_commands(table, state, [hero])
    commands += listing.commands_of(table, state, hero) + personal.growth_commands(table, state, [hero])
    commands += fights.hurry_commands(table, state, PARTY, but=seat) if state.delve else []
    return commands + personal.upkeep_commands(table, state, hero)


def blocked(state: Tiny, seat: str) -> list[Blocked]:
    if seat == GUIDE:
        return fights.blocked(state) + rulings.blocked(state)
    if dead := _mourned(state, seat):
        reason = f"{dead.name} is dead, and another may join at the gate of the next dungeon"
        return [Blocked("make", "Make a new adventurer", reason, slot=Slot(STORY, "user"))]
    hero = solo.hero_in_hand(state) if state.solo else state.hero_at(seat)
    if hero is None or (state.solo and (state.pending or (state.delve and state.delve.to_make))):
        return []
    found = listing.blocked_of(state, hero) + (running.blocked(state) if state.delve else [])
    return found + ([] if state.fight else growth.blocked(state, hero))


def _explain(state: Tiny, choice_id: str) -> str:
    """Why an id is refused. Only reasons that every seat may know are given."""
    name, _, seat = choice_id.partition("@")
    verb, key, item, *_ = (*name.split(":"), "", "")
    if verb == "buy" and key in state.heroes and item in state.content.items:
        hero = state.heroes[key]
        return (
            shop.why_not_sold(hero, state.content.items[item])
            if personal.is_in_town(state, hero)
            else "there is no shop here"
        )
    listed = blocked(state, seat) if seat in state.seats and (seat != GUIDE or name == "rest") else []
    return listing.explain(state, choice_id) or next((each.reason for each in listed if each.id == name), "")
