"""Damage in both directions, by the same tags; healing; and debilities."""

from collections.abc import Sequence

from msgspec import Struct

from undercroft.engine.events import Modifier, added_up, itemised
from undercroft.engine.table import Table
from undercroft.games.quest import sheet
from undercroft.games.quest.rolling import offer
from undercroft.games.quest.state import Foe, Held, Hero, Quest
from undercroft.games.quest.things import DEBILITIES, RANGES, FoeKind, Range, Stat, Tag
from undercroft.roleplay.events import Applied, Left
from undercroft.roleplay.ledger import being_recorded
from undercroft.roleplay.state import GUIDE

UNARMED, ARMED = 1, 2
BLOODWEED, SERPENTS_TEARS = "bloodweed", "serpents-tears"


class Blow(Struct, frozen=True):
    parts: Sequence[Modifier]
    tags: Sequence[Tag] = ()


def weapon_blow(
    state: Quest, hero: Hero, held: Held | None, ranged: bool, extras: Sequence[Modifier] = ()
) -> Blow:
    parts = [(held.item.name, ARMED + held.item.damage) if held else ("unarmed", UNARMED)]
    kinds = ["ranged" if ranged else "melee", *["unarmed"] * (held is None)]
    tags = list(held.item.tags if held else ())
    for talent in sheet.talents(state, hero):
        bonus = sum(talent.damage.get(kind, 0) for kind in kinds)
        parts, tags = parts + [(talent.name, bonus)] * bool(bonus), [*tags, *talent.grants]
    return Blow([*parts, *extras, *[("Bloodweed", -1)] * (BLOODWEED in hero.poisons)], tags)


def foes_blow(state: Quest, attackers: Sequence[Foe]) -> Blow:
    """The worst of them, and a little for each of the rest."""
    worst = max(attackers, key=lambda foe: foe.kind.damage - (BLOODWEED in foe.poisons))
    parts = [
        (worst.kind.name, worst.kind.damage),
        ("Bloodweed", -(BLOODWEED in worst.poisons)),
        ("more attackers", (len(attackers) - 1) * state.content.numbers.further_attacker),
    ]
    return Blow([parts[0], *(part for part in parts[1:] if part[1])], worst.kind.tags)


def damage_after_armor(blow: Blow, armor: Sequence[Modifier], poisons: Sequence[str]) -> tuple[int, str]:
    """With its working."""
    parts = [*blow.parts, *[("Serpent's Tears", 1)] * (SERPENTS_TEARS in poisons)]
    ignored = bool(armor) and "ignores-armor" in blow.tags
    if armor and not ignored:
        parts += [(name, -amount) for name, amount in armor] + [("piercing", 1)] * ("piercing" in blow.tags)
    return max(0, added_up(parts)), itemised(tuple(parts)).removeprefix("+") + ", ignoring armor" * ignored


def foes_armor(state: Quest, foe: Foe) -> list[Modifier]:
    armor = max(foe.kind.armor, int("armored" in foe.kind.tags))
    cover = state.content.numbers.armor_of(foe.cover)
    return [part for part in (("armor", armor), ("cover", cover)) if part[1]]


def hurt_foe(table: Table, state: Quest, foe: Foe, blow: Blow) -> None:
    seats = (GUIDE,) if foe.hidden else None
    if "stun" in blow.tags:
        foe.dazed = True
        return table.tell(Applied(f"{foe.name} is dazed, and loses its next attack.", "good", seats))
    damage, working = damage_after_armor(blow, foes_armor(state, foe), foe.poisons)
    foe.hp = max(0, foe.hp - damage)
    end = (
        f"{foe.hp} of {foe.kind.hp} HP left"
        if foe.hp
        else "it is torn apart"
        if "messy" in blow.tags
        else "it is down"
    )
    table.tell(Applied(f"{foe.name} takes {damage} damage ({working}): {end}.", "good", seats))
    if "forceful" in blow.tags and foe.hp:
        drive_back(table, foe)
    return None


def drive_back(table: Table, foe: Foe) -> None:
    foe.range, foe.cover = RANGES[min(RANGES.index(foe.range) + 1, len(RANGES) - 1)], 0
    words = f"{foe.name} is driven back to {foe.range} range, out of any cover."
    table.tell(Applied(words, seats=(GUIDE,) if foe.hidden else None))


def hurt_hero(table: Table, state: Quest, hero: Hero, blow: Blow) -> None:
    if sheet.is_gone(hero):
        return
    if "stun" in blow.tags:
        hero.dazed = True
        table.tell(Applied(f"{hero.name} is dazed: {state.content.numbers.dazed:+} to the next roll.", "bad"))
        return
    damage, working = damage_after_armor(blow, sheet.armor_parts(state, hero), hero.poisons)
    before, hero.hp = hero.hp, max(0, hero.hp - damage)
    table.tell(
        Applied(
            f"{hero.name} takes {damage} damage ({working}): HP {before} -> {hero.hp}.",
            "bad" if damage else "plain",
        )
    )
    if "forceful" in blow.tags:
        table.tell(Applied(f"{hero.name} is knocked {'out of cover' if hero.cover else 'back a pace'}."))
        hero.cover = 0
    if "messy" in blow.tags and damage and not state.solo:
        table.tell(Left("the Guide", f"The blow is messy: say what it tears from {hero.name}."))
    # One already at Death's door loses nothing more, and Fate may still undo the wound that counted.
    if damage and (before or hero.status in ("up", "stable")):
        hero.wound, hero.wounded_from, hero.last_breath = damage, (before, hero.status), 0
        hero.wounded_by = being_recorded(state)
    if damage and not hero.hp and hero.status in ("up", "stable"):
        hero.status = "dying"
        offer(
            table, state, "dying", "Take your Last Breath.", hero, hero, options={"roll": "Roll Last Breath"}
        )


def attack(
    table: Table, state: Quest, attackers: Sequence[Foe], hero: Hero, extras: Sequence[Modifier] = ()
) -> None:
    """A dazed foe loses this attack. One whose attention is held goes for whoever holds it."""
    able = [foe for foe in attackers if foe.hp and not foe.dazed]
    for foe in attackers:
        if foe.dazed and foe.hp:
            foe.dazed = False
            table.tell(Applied(f"{foe.name} is dazed, held or reloading, and cannot attack."))
    for foe in able if not state.solo else ():  # Alone, the program moves the foes itself.
        _close_in(table, foe)
    if able:
        holder = state.heroes.get(able[0].focus)
        blow = foes_blow(state, able)
        hurt_hero(
            table,
            state,
            holder if holder and sheet.can_act(holder) else hero,
            Blow([*blow.parts, *extras], blow.tags),
        )
    for foe in able:
        if "reload" in foe.kind.tags:
            foe.dazed = True
            table.tell(Applied(f"{foe.name} must reload, and loses its next attack."))


def _close_in(table: Table, foe: Foe) -> None:
    """To attack, it comes within the longest of its ranges, if it has any."""
    longest = next((each for each in reversed(RANGES) if each in foe.kind.tags), foe.range)
    if RANGES.index(longest) < RANGES.index(foe.range):
        foe.range, foe.cover = longest, 0
        table.tell(Applied(f"{foe.name} closes to {longest} range.", seats=(GUIDE,) if foe.hidden else None))


def heal(table: Table, state: Quest, hero: Hero, amount: int, source: str) -> None:
    """It wakes the stable, but is too late for the dying."""
    if hero.status == "dying":
        table.tell(Applied(f"{hero.name} is past healing ({source}), until the Last Breath is settled."))
    if hero.status == "dying" or sheet.is_gone(hero):
        return
    before, hero.hp, hero.wound = hero.hp, min(sheet.max_hp(state, hero), hero.hp + amount), 0
    wakes = hero.status == "stable" and hero.hp > 0
    hero.status = "up" if wakes else hero.status
    change = f"HP {before} -> {hero.hp}{', and wakes' * wakes}" if hero.hp > before else "already at full HP"
    table.tell(Applied(f"{hero.name} heals ({source}): {change}.", "good"))


def debilitate(table: Table, hero: Hero, stat: Stat) -> None:
    if stat not in hero.debilities:
        hero.debilities.append(stat)
        table.tell(Applied(f"{hero.name} is {DEBILITIES[stat]}: -1 {stat.upper()}.", "bad"))


def cure(table: Table, hero: Hero, stat: Stat) -> None:
    if stat in hero.debilities:
        hero.debilities.remove(stat)
        table.tell(Applied(f"{hero.name} is no longer {DEBILITIES[stat]}.", "good"))


def place_foe(state: Quest, kind: FoeKind, at: Range = "close", hidden: bool = False) -> Foe:
    """Several of a kind are numbered."""
    taken = {foe.name for foe in state.foes.values() if foe.hp}
    names = (kind.name if count == 1 else f"{kind.name} {count}" for count in range(1, len(taken) + 2))
    foe = Foe(
        f"f{state.next_unseen_number()}",
        kind,
        next(name for name in names if name not in taken),
        kind.hp,
        at,
        hidden,
    )
    state.foes[foe.id] = foe
    return foe
