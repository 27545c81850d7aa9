"""Last Breath and Invoke Fate, and the bonuses that a player chooses when to spend."""

from functools import partial

from msgspec import structs

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.quest import sheet
from undercroft.games.quest.mending import OF_DYING, drop_dying
from undercroft.games.quest.offering import SPECIAL
from undercroft.games.quest.rolling import (
    MISS,
    RULES,
    SETTLERS,
    STRONG,
    WEAK,
    Attempt,
    Band,
    Rule,
    amend,
    band_of,
    make_move,
    offer,
    options,
)
from undercroft.games.quest.state import Hero, Quest
from undercroft.roleplay import ledger
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied, Struck
from undercroft.roleplay.state import Pending, Result

FATED_TOTAL = 12


def _take_last_breath(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    _breathe(table, state, state.heroes[pending.about])


def _breathe(table: Table, state: Quest, hero: Hero) -> None:
    if hero.status == "dying":
        hero.last_breath = make_move(table, state, hero, Attempt("last-breath")).number


def _last_breath(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    """Alone, with no Fate left, it fails whatever the dice say."""
    if sheet.is_gone(hero):
        return
    if band == MISS or (state.solo and not hero.fate):
        hero.status = "sealed"
        table.tell(Applied(f"{hero.name} is marked as Death's own.", "bad"))
        offer(
            table,
            state,
            "sealed",
            f"Say when {hero.name} crosses over.",
            hero,
            options=options(state, "last-breath", "end"),
        )
    elif band == STRONG:
        _stabilise(table, hero)
    else:
        offer(
            table, state, "deaths-price", f"Speak as Death: what is the bargain for {hero.name}'s life?", hero
        )
        offer(
            table,
            state,
            "bargain",
            "Death offers a bargain.",
            hero,
            hero,
            options=options(state, "last-breath", "bargain"),
        )


def _stabilise(table: Table, hero: Hero) -> None:
    hero.status = "up" if hero.hp else "stable"
    table.tell(Applied(f"{hero.name} lives{', senseless at 0 HP until healed' * (not hero.hp)}.", "good"))


def die(table: Table, state: Quest, hero: Hero) -> None:
    hero.status = "dead"
    drop_dying(state, hero)
    for other in state.party:
        other.aided_by = "" if other.aided_by == hero.id else other.aided_by
    state.pending = {key: each for key, each in state.pending.items() if each.owner != hero.id}
    table.tell(Applied(f"{hero.name} is dead.", "bad"))


def _settle_bargain(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    if key == "take":
        _stabilise(table, hero)
    else:
        die(table, state, hero)


RULES["last-breath"] = Rule(_last_breath, own_miss=True, bare=True)
SETTLERS.update(
    {
        "dying": _take_last_breath,
        "bargain": _settle_bargain,
        "sealed": lambda table, state, pending, key, words: die(table, state, state.heroes[pending.about]),
        "fate": lambda table, state, pending, key, words: _settle_fate(table, state, pending, key),
    }
)


def _mark_fate(table: Table, state: Quest, hero_id: str) -> None:
    hero = state.heroes[hero_id]
    hero.fate -= 1
    table.tell(Applied(f"{hero.name} marks Fate: {hero.fate} left."))
    offer(
        table,
        state,
        "fate",
        f"{hero.name} has pulled at Fate: pick what follows.",
        hero,
        options=options(state, "invoke-fate", "price"),
    )
    if not hero.fate:
        offer(
            table,
            state,
            "doom",
            f"{hero.name} has no Fate left, and is doomed: bad things are to happen.",
            hero,
        )


def _settle_fate(table: Table, state: Quest, pending: Pending, key: str) -> None:
    hero = state.heroes[pending.about]
    if key == "backlash":
        hero.wild_magic = True
        table.tell(Applied(f"{hero.name}'s spells have worse backlash until the next camp or rest."))


def _hp_unwounded(state: Quest, hero: Hero) -> int:
    return min(sheet.max_hp(state, hero), hero.hp + min(hero.wound, hero.wounded_from[0]))


def _cancel_wound(table: Table, state: Quest, hero_id: str) -> None:
    """Any Last Breath that it brought goes with it."""
    if breath := state.results.pop(str(state.heroes[hero_id].last_breath), None):
        ledger.take_back(state, breath)
        table.tell(Struck(breath.number, "the wound never happened"))
    hero = state.heroes[hero_id]

    def undo() -> None:
        hero.hp, hero.wound, hero.last_breath = _hp_unwounded(state, hero), 0, 0
        if hero.wounded_from[1] != "sealed":
            hero.status = "up" if hero.hp else "stable"
            drop_dying(state, hero)

    # As a part of the roll that dealt it, which then cannot give the same HP back a second time.
    ledger.recording(state, hero.wounded_by, undo)
    table.tell(Applied(f"The wound is undone: {hero.name} has {hero.hp} HP.", "good"))
    _mark_fate(table, state, hero_id)


def _change_roll(table: Table, state: Quest, result: Result) -> None:
    amend(table, state, result, FATED_TOTAL, "Invoke Fate")
    _mark_fate(table, state, result.actor)


def fate_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    shown = partial(
        Caption, cost="1 Fate", group="Invoke Fate", rule="invoke-fate", slot=Slot(SPECIAL, "sparkles")
    )
    result, commands = state.results.get(str(hero.last_roll)), []
    if hero.fate and result and band_of(result.total) in (WEAK, MISS):
        caption = shown(
            f"Invoke Fate: make roll #{result.number} a 12", f"{result.label}, now {result.total}"
        )
        commands.append(Command("fate:roll", caption, partial(_change_roll, table, state, result)))
    if hero.fate and hero.wound:
        caption = shown(
            f"Invoke Fate: undo the wound of {hero.wound}", f"HP {hero.hp} -> {_hp_unwounded(state, hero)}"
        )
        commands.append(Command("fate:wound", caption, partial(_cancel_wound, table, state, hero.id)))
    # Its decision is gone if the Guide has struck out the first Last Breath.
    if hero.status == "dying" and not any(
        each.about == hero.id and each.kind in OF_DYING and each.owner for each in state.pending.values()
    ):
        caption = Caption("Roll Last Breath", rule="last-breath", slot=Slot(SPECIAL, "skull"))
        commands.append(Command("last-breath", caption, partial(_breathe, table, state, hero)))
    return commands


def bonus_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    """Switches, so that the odds shown for a roll are always its real ones."""

    def prepare() -> None:
        hero.prepared = not hero.prepared

    def ready(kind: str, at: int) -> None:
        boosts = getattr(hero, kind)
        boosts[at] = structs.replace(boosts[at], ready=not boosts[at].ready)

    shown, commands = partial(Caption, group="Bonuses", slot=Slot(SPECIAL, "plus", 1)), []
    if hero.preparation and sheet.can_act(hero):
        label = "Keep your preparation" if hero.prepared else "Spend 1 preparation on the next roll"
        commands.append(Command("ready:preparation", shown(label, f"You have {hero.preparation}"), prepare))
    for kind in ("forwards", "ongoing"):
        for at, boost in enumerate(getattr(hero, kind)):
            if boost.condition:
                label = f"{'Keep back' if boost.ready else 'Use'} {boost.amount:+} from {boost.source}"
                commands.append(
                    Command(
                        f"ready:{kind}-{at + 1}",
                        shown(label, boost.condition.capitalize()),
                        partial(ready, kind, at),
                    )
                )
    return commands
