"""Damage, healing, and leaving the game."""

from collections.abc import Sequence

from msgspec import Struct

from undercroft.dungeon.squares import point
from undercroft.engine.events import Modifier, Note, added_up, itemised
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish.events import Hurt
from undercroft.games.frostgrave.skirmish.profile import burden, called, has, stat
from undercroft.games.frostgrave.skirmish.trials import mood
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave, Whereabouts

ENDED_BY_HEALING = ("wounded", "poisoned", "caltrops")


class Blow(Struct, frozen=True):
    """What an attack does if it lands."""

    bonuses: Sequence[Modifier] = ()
    multiplier: int = 1
    magic: bool = False
    leaves: str = ""  # A condition, if it does any damage.


def damage_of(state: Frostgrave, victim: Figure, total: int, blow: Blow, critical: bool) -> tuple[int, str]:
    """With its working."""
    if has(state, victim, "magic-only") and not blow.magic:
        return 0, "only magic can hurt it"
    parts = (*blow.bonuses, ("Armour", -stat(state, victim, "armour")))
    times = state.content.numbers.critical_multiplier if critical else 1
    working = (
        f"{total} {itemised(parts)}"
        + f", x{blow.multiplier}" * (blow.multiplier > 1)
        + f", x{times} critical" * critical
    )
    return max(0, total + added_up(parts)) * blow.multiplier * times, working


def land(
    table: Table, state: Frostgrave, by: Figure | None, victim: Figure, total: int, blow: Blow, critical: bool
) -> int:
    damage, working = damage_of(state, victim, total, blow, critical)
    if not damage:
        table.tell(Note(f"{called(victim)} is unhurt ({working}).", "minor"))
        return 0
    hurt(table, state, victim, damage, working, by)
    if blow.leaves:
        afflict(table, state, victim, blow.leaves)
    return damage


def hurt(
    table: Table, state: Frostgrave, victim: Figure, damage: int, why: str, by: Figure | None = None
) -> None:
    if victim.where != "board":
        return
    victim.health = max(0, victim.health - damage)
    friendly = mood(state, victim, False) == "bad"
    where, kind = point(victim.square), by.kind if by else ""
    table.tell(Hurt(victim.mark, called(victim), where, damage, victim.health, why, friendly, kind))
    if victim.health:
        return
    remove(table, state, victim, "down")
    if by and by.side not in (WILD, victim.side):
        side = state.sides[by.side]
        side.bounty += state.content.profile(victim.kind).bounty
        if by.kind == "wizard" and victim.member >= 0:
            side.kills += (victim.kind,)


def afflict(table: Table, state: Frostgrave, figure: Figure, condition: str, value: int = 0) -> None:
    unfeeling = condition in ("wounded", "poisoned") and has(state, figure, "undead", "construct")
    if figure.where == "board" and not unfeeling:
        figure.conditions[condition] = value
        table.tell(Note(f"{called(figure)}: {state.content.conditions[condition].name}."))


def lose_activation(table: Table, state: Frostgrave, figure: Figure, condition: str) -> None:
    """The rest of this one if it is acting, and otherwise its next."""
    acting = figure.begun and not figure.done
    afflict(table, state, figure, condition, state.turn if acting else 0)
    figure.done |= acting


def heal(table: Table, state: Frostgrave, figure: Figure, amount: int) -> None:
    before, figure.health = figure.health, min(figure.base.health, figure.health + amount)
    cured = [
        state.content.conditions[key].name
        for key in ENDED_BY_HEALING
        if figure.conditions.pop(key, None) is not None
    ]
    words = f"{called(figure)}: Health {before} -> {figure.health}" + "".join(
        f", no longer {each}" for each in cured
    )
    table.tell(Note(f"{words}.", mood(state, figure, True)))


def needs_healing(figure: Figure) -> bool:
    return figure.health < figure.base.health or any(key in figure.conditions for key in ENDED_BY_HEALING)


def drop_treasure(table: Table, state: Frostgrave, figure: Figure) -> None:
    if treasure := burden(state, figure):
        treasure.carrier, treasure.square = "", figure.square
        table.tell(Note(f"{called(figure)} drops treasure {treasure.number}."))


def remove(table: Table, state: Frostgrave, figure: Figure, where: Whereabouts) -> None:
    drop_treasure(table, state, figure)
    figure.where, figure.done = where, True
    if figure.throne:
        table.tell(Note("The throne's power is broken.", "good"))
