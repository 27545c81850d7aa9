"""Hack and Slash, Volley and Defend, with weapons' ranges and cover."""

from functools import partial

from undercroft.engine.choices import Blocked, Caption, Slot
from undercroft.engine.events import Modifier
from undercroft.engine.table import Table
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.moves.reach import MELEE, melee_weapons, quiver, weapons_at, why_no_shot, wielded
from undercroft.games.quest.offering import BASIC, roll_command
from undercroft.games.quest.rolling import (
    MISS,
    RULES,
    SETTLERS,
    STRONG,
    Attempt,
    Band,
    Rule,
    give_forward,
    offer,
    options,
)
from undercroft.games.quest.state import Boost, Foe, Held, Hero, Quest
from undercroft.games.quest.things import RANGES, Range, Stat
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import Pending, Result

__all__ = ["MELEE", "melee_weapons", "why_no_shot"]  # With all that is defined here.

COVER = ("No cover", "Partial cover", "Full cover")


def best_stat(state: Quest, hero: Hero, move: str, *allowed: Stat) -> Stat:
    others = [talent.stat_for[move] for talent in sheet.talents(state, hero) if move in talent.stat_for]
    return max((*allowed, *others), key=lambda stat: sheet.modifier(state, hero, stat))


def _strike(
    table: Table, state: Quest, hero: Hero, foe_id: str, using: str, ranged: bool, *extras: Modifier
) -> None:
    held, foe = hero.items.get(using), state.foes.get(foe_id)
    if foe is None or not foe.hp:
        return table.tell(Applied("The foe is already gone."))
    harm.hurt_foe(table, state, foe, harm.weapon_blow(state, hero, held, ranged, extras))
    if held and held.coating:
        foe.poisons += [held.coating] * (held.coating not in foe.poisons)
        table.tell(Applied(f"{foe.name} is poisoned: {held.coating.replace('-', ' ').title()}."))
        held.coating = ""
    return None


def _hack_and_slash(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band == STRONG:
        extras = options(state, "hack-and-slash", "extra")
        gift = extras.pop("give")
        extras |= {
            f"give-{ally.id}": gift.replace("an ally", ally.name) for ally in state.party if ally is not hero
        }
        words = "A clean hit. Open yourself to its attack, for more?"
        offer(
            table, state, "hack", words, hero, hero, options=extras, target=result.target, detail=result.using
        )
    elif band != MISS:
        _exchange(table, state, hero, result.target, result.using)


def _exchange(table: Table, state: Quest, hero: Hero, foe_id: str, using: str, *extras: Modifier) -> None:
    """The two blows cross, so the foe's lands even if it falls."""
    if foe := state.foes.get(foe_id):
        harm.attack(table, state, [foe], hero)
    _strike(table, state, hero, foe_id, using, False, *extras)


def _settle_hack(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    if key == "avoid":
        return _strike(table, state, hero, pending.target, pending.detail, False)
    _exchange(table, state, hero, pending.target, pending.detail, *[("terrible harm", 1)] * (key == "harm"))
    if key == "force" and (foe := state.foes.get(pending.target)) and foe.hp:
        harm.drive_back(table, foe)
    elif key not in ("harm", "force"):
        give_forward(table, state.heroes.get(key.removeprefix("give-"), hero), Boost(1, "the advantage"))
    return None


def _volley(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band == STRONG:
        _strike(table, state, hero, result.target, result.using, True)
    elif band != MISS:
        costs, held = options(state, "volley", "cost"), hero.items.get(result.using)
        if not held or "thrown" in held.item.tags or not quiver(hero, held):
            del costs["ammo"]
        offer(
            table,
            state,
            "volley",
            "You hit, at a cost.",
            hero,
            hero,
            options=costs,
            target=result.target,
            detail=result.using,
        )


def _settle_volley(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    """If the last of the ammo has gone while the pick waited, the shot is a poor one instead."""
    hero = state.heroes[pending.about]
    held = hero.items.get(pending.detail)
    source = quiver(hero, held) if held and key == "ammo" else None
    poor = [("a poor shot", -1)] * (key != "danger" and source is None)
    _strike(table, state, hero, pending.target, pending.detail, True, *poor)
    if source:
        source.ammo -= 1
        table.tell(Applied(f"{source.item.name}: {source.ammo} ammo left."))
        if not source.ammo and source.item.kind == "ammo":
            hero.items = {name: each for name, each in hero.items.items() if each is not source}
    elif key == "danger":
        hero.cover = 0
        offer(
            table,
            state,
            "danger",
            f"Say what danger {hero.name} has moved into.",
            hero,
            target=pending.target,
        )


def _loose(table: Table, held: Held) -> None:
    held.unloaded, held.thrown = "reload" in held.item.tags, "thrown" in held.item.tags
    if held.unloaded or held.thrown:
        table.tell(Applied(f"The {held.item.name} must now be {'recovered' if held.thrown else 'reloaded'}."))


def _defend(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band == STRONG:
        extras = options(state, "defend", "extra")
        offer(
            table,
            state,
            "defend",
            "You take the blow. Pick an extra.",
            hero,
            hero,
            options=extras,
            target=result.target,
            detail=result.using,
        )
    elif band != MISS:
        _take_the_blow(table, state, hero, result.target, bool(result.using))


def _take_the_blow(
    table: Table, state: Quest, hero: Hero, foe_id: str, deflects: bool, braced: bool = False
) -> None:
    lessened = [("Deflecting", -1)] * deflects + [("less harm", -1)] * braced
    if foe := state.foes.get(foe_id):
        focus, foe.focus = foe.focus, ""
        harm.attack(table, state, [foe], hero, lessened)
        foe.focus = focus
    else:
        offer(
            table,
            state,
            "defended",
            f"Deal {hero.name} the damage that was coming, less {len(lessened)}.",
            hero,
        )


def _settle_defend(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero, foe = state.heroes[pending.about], state.foes.get(pending.target)
    _take_the_blow(table, state, hero, pending.target, bool(pending.detail), key == "less")
    if key == "focus":
        for each in state.foes_in_view:
            each.focus = hero.id
        table.tell(Applied(f"Every foe now goes for {hero.name}."))
    elif key == "harm" and foe and foe.hp:
        counter = harm.Blow([("a counter", state.content.numbers.counter)], ("ignores-armor",))
        harm.hurt_foe(table, state, foe, counter)
    elif key == "hold" and foe and foe.hp:
        foe.dazed = True
        table.tell(Applied(f"{foe.name} is held back, and loses its next attack."))


RULES.update({"hack-and-slash": Rule(_hack_and_slash), "volley": Rule(_volley), "defend": Rule(_defend)})
SETTLERS.update({"hack": _settle_hack, "volley": _settle_volley, "defend": _settle_defend})


def attack_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    commands, roll = [], partial(roll_command, table, state, hero)
    for foe in state.foes_in_view:
        for key, held in melee_weapons(hero, foe).items():
            stats: list[Stat] = ["str", "dex"] if held and "precise" in held.item.tags else ["str"]
            attempt = Attempt("hack-and-slash", best_stat(state, hero, "hack-and-slash", *stats), foe.id, key)
            what = f"{foe.name}, {held.item.name if held else 'unarmed'}"
            commands.append(roll(f"hack:{foe.id}:{key or 'unarmed'}", attempt, Slot(BASIC, "sword"), what))
        for key, weapon in wielded(hero).items():
            if not why_no_shot(hero, weapon, foe):
                attempt, what = (
                    Attempt("volley", best_stat(state, hero, "volley", "dex"), foe.id, key),
                    f"{foe.name}, {weapon.item.name}",
                )
                commands.append(
                    roll(
                        f"volley:{foe.id}:{key}",
                        attempt,
                        Slot(BASIC, "bow-arrow", 1),
                        what,
                        partial(_loose, table, weapon),
                    )
                )
    return commands


def defend_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    deflects, stat = sheet.uses_tag(hero, "deflecting"), best_stat(state, hero, "defend", "con")
    threats = {foe.id: f"against {foe.name}" for foe in state.foes_in_view}
    threats[""] = "against something else" if threats else "against any threat"
    return [
        roll_command(
            table,
            state,
            hero,
            f"defend:{key or 'other'}",
            Attempt("defend", stat, key, "deflecting" * deflects, [("Deflecting", 1)] * deflects),
            Slot(BASIC, "shield", 3),
            what,
        )
        for key, what in threats.items()
    ]


def footing_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    """Ranges and cover. At a table they change when the story says so, with no roll."""

    def step(foe: Foe, to: Range) -> None:
        foe.range = to
        table.tell(Applied(f"{hero.name} moves: {foe.name} is now at {to} range."))

    def shelter(cover: int) -> None:
        hero.cover = cover
        table.tell(
            Applied(f"{hero.name}: {COVER[cover].lower()}, {state.content.numbers.armor_of(cover):+} armor.")
        )

    def stepping(foe: Foe, to: Range) -> Caption:
        arms = " or ".join(weapons_at(hero, foe, to))
        detail = f"In range: {arms}" if arms else "No weapon of yours is in range there"
        return Caption(f"{foe.name}: to {to}", detail, group="Move", target=foe.id, badge=arms, slot=slot)

    slot = Slot(BASIC, "footprints", 9)
    commands = [
        Command(f"range:{foe.id}:{to}", partial(stepping, foe, to), partial(step, foe, to))
        for foe in state.foes_in_view
        for to in RANGES
        if to != foe.range
    ]
    return commands + [
        Command(
            f"cover:{cover}",
            Caption(
                COVER[cover],
                f"{state.content.numbers.armor_of(cover):+} armor",
                group="Cover",
                badge=f"{state.content.numbers.armor_of(cover):+} armor",
                slot=slot,
            ),
            partial(shelter, cover),
        )
        for cover in range(3)
        if cover != hero.cover
    ]


def blocked_attacks(state: Quest, hero: Hero) -> list[Blocked]:
    foes, blocked = state.foes_in_view, []
    if not any(melee_weapons(hero, foe) for foe in foes):
        reason = "no foe is within your weapon's range" if foes else "there is no foe"
        blocked.append(Blocked("hack", "Hack and Slash", reason, slot=Slot(BASIC, "sword")))
    bows = [held for held in wielded(hero).values() if {"near", "far", "thrown"} & set(held.item.tags)]
    reasons = [why_no_shot(hero, held, foe) for held in bows for foe in foes]
    if all(reasons):
        reason = reasons[0] if reasons else "there is no foe" if bows else "you hold no ranged weapon"
        blocked.append(Blocked("volley", "Volley", reason, slot=Slot(BASIC, "bow-arrow", 1)))
    return blocked
