"""Rolling class moves, spells and custom moves, and applying what each band does."""

from undercroft.engine.choices import Slot
from undercroft.engine.events import Modifier
from undercroft.engine.table import Table
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.kit.using import cure_poison, poison_name
from undercroft.games.quest.moves import fighting
from undercroft.games.quest.offering import CLASS, roll_command
from undercroft.games.quest.rolling import (
    MISS,
    RULES,
    STRONG,
    TALENT,
    WEAK,
    Attempt,
    Band,
    Rule,
    give_forward,
    offer,
)
from undercroft.games.quest.state import Boost, Foe, Held, Hero, Quest
from undercroft.games.quest.things import Outcome, Talent
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import Result


def talent_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    commands = []
    for order, key in enumerate(dict.fromkeys([*hero.talents, *state.own_moves])):
        talent = state.talent(key)
        if talent.stat is None:
            continue
        stat = None if talent.stat == "nothing" else fighting.best_stat(state, hero, key, talent.stat)
        slot = Slot(CLASS, "wand-sparkles" if talent.spell else "zap", order)
        for target, what in _targets(state, hero, talent).items():
            name = f"move:{key}:{target}".rstrip(":")
            commands.append(roll_command(table, state, hero, name, Attempt(key, stat, target), slot, what))
    return commands


def _targets(state: Quest, hero: Hero, talent: Talent) -> dict[str, str]:
    if talent.aim == "self":
        return {"": ""}
    found = _foes_in_reach(state, hero, talent) if talent.aim == "foe" else _allies(state)
    if talent.area and found:
        return {"": "every foe in reach" if talent.aim == "foe" else "the whole party"}
    return {each.id: each.name for each in found}


def _allies(state: Quest) -> list[Hero]:
    """Oneself included. It is too late for the dying."""
    return [hero for hero in state.party if hero.status != "dying"]


def _foes_in_reach(state: Quest, hero: Hero, talent: Talent) -> list[Foe]:
    armed = talent.strong.weapon or talent.weak.weapon
    return [
        foe
        for foe in state.foes_in_view
        if (not talent.ranges or foe.range in talent.ranges)
        and (not armed or fighting.melee_weapons(hero, foe))
    ]


def _resolve(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    talent = state.talent(result.move)
    outcome = {STRONG: talent.strong, WEAK: talent.weak, MISS: talent.miss}[band]
    foes, helped = list[Foe](), [hero]
    if talent.aim == "foe" and talent.area:
        foes = _foes_in_reach(state, hero, talent)
    elif talent.aim == "foe":
        foes = [foe for foe in state.foes_in_view if foe.id == result.target]
    elif talent.aim == "ally":
        helped = [each for each in _allies(state) if talent.area or each.id == result.target]
    if outcome.exposed and foes:  # The blows cross, as in Hack and Slash.
        harm.attack(table, state, foes, hero)
    for foe in foes:
        _hinder(table, state, hero, talent, outcome, foe)
    for ally in helped:
        _help(table, state, hero, talent, outcome, ally)
    _pay(table, state, hero, talent, outcome, band)
    if outcome.text:
        words = f"{hero.name}, {talent.name}: {outcome.text}"
        offer(table, state, "talent", words, hero, target=result.target, detail=result.move)


def _best_weapon(hero: Hero, foe: Foe) -> Held | None:
    weapons = [held for held in fighting.melee_weapons(hero, foe).values() if held]
    return max(weapons, key=lambda held: held.item.damage, default=None)


def _hinder(table: Table, state: Quest, hero: Hero, talent: Talent, outcome: Outcome, foe: Foe) -> None:
    parts: list[Modifier] = [(talent.name, outcome.damage)] * bool(outcome.damage)
    if outcome.weapon:
        held = _best_weapon(hero, foe)
        blow = harm.weapon_blow(state, hero, held, False, parts)
        harm.hurt_foe(table, state, foe, harm.Blow(blow.parts, [*blow.tags, *outcome.tags]))
        if held and held.coating:
            foe.poisons += [held.coating] * (held.coating not in foe.poisons)
            table.tell(Applied(f"{foe.name} is poisoned: {poison_name(state, held.coating)}."))
            held.coating = ""
    elif parts:
        known = sheet.talents(state, hero) if talent.spell else []
        parts += [(each.name, each.damage["spell"]) for each in known if each.damage.get("spell")]
        parts += [("Bloodweed", -1)] * (harm.BLOODWEED in hero.poisons)
        harm.hurt_foe(table, state, foe, harm.Blow(parts, outcome.tags))
    if outcome.daze and foe.hp:
        foe.dazed = True
        table.tell(Applied(f"{foe.name} is dazed, and loses its next attack.", "good"))
    if outcome.taunt and foe.hp:
        foe.focus = hero.id
        table.tell(Applied(f"{foe.name} now goes for {hero.name}."))


def _help(table: Table, state: Quest, hero: Hero, talent: Talent, outcome: Outcome, ally: Hero) -> None:
    if outcome.heal:
        skilled = [each for each in sheet.talents(state, hero) if each.healing]
        source = ", ".join([talent.name, *(f"{each.healing:+} {each.name}" for each in skilled)])
        harm.heal(table, state, ally, outcome.heal + sum(each.healing for each in skilled), source)
    if outcome.cure and ally.poisons:
        cure_poison(state, ally, ally.poisons[0], table)
    elif outcome.cure and ally.debilities:
        harm.cure(table, ally, ally.debilities[0])
    if outcome.cover > ally.cover:
        ally.cover, armor = outcome.cover, state.content.numbers.armor_of(outcome.cover)
        table.tell(Applied(f"{ally.name}: {fighting.COVER[ally.cover].lower()}, {armor:+} armor.", "good"))
    if outcome.forward > 0:
        # It replaces its like, or rolling for one ally again and again would pile up a sure thing.
        ally.forwards = [each for each in ally.forwards if each.source != talent.name or each.amount < 0]
        give_forward(table, ally, Boost(outcome.forward, talent.name))


def _pay(table: Table, state: Quest, hero: Hero, talent: Talent, outcome: Outcome, band: Band) -> None:
    """The costs fall on whoever rolled. Wild magic adds damage short of a 10+, and a debility on a 6-."""
    wild = talent.spell and hero.wild_magic and band != STRONG
    if outcome.forward < 0:
        give_forward(table, hero, Boost(outcome.forward, talent.name))
    if wild and band == MISS and talent.stat not in (None, "nothing"):
        harm.debilitate(table, hero, talent.stat)
    parts = [
        ("backlash" if talent.spell else talent.name, outcome.harm),
        ("wild magic", state.content.numbers.wild_backlash * wild),
    ]
    if parts := [part for part in parts if part[1]]:
        harm.hurt_hero(table, state, hero, harm.Blow(parts, ("ignores-armor",)))


RULES[TALENT] = Rule(_resolve)
