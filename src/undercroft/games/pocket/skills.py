"""Paying for an ability, and the d6 test that many of them share."""

from undercroft.engine.events import Modifiers, added_up
from undercroft.engine.table import Table
from undercroft.games.pocket.content import Attribute, Entry
from undercroft.games.pocket.derived import named
from undercroft.games.pocket.events import Used
from undercroft.games.pocket.fudge import Stakes, settled
from undercroft.games.pocket.rolls import chance, roll_test
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats


def skill_bonus(state: Pocket, entry: Entry, *attributes: Attribute) -> Modifiers:
    """+1 for each so many points, of the attributes added together."""
    points = sum(stats(state).attribute(attribute) for attribute in attributes)
    return named(" & ".join(attribute.capitalize() for attribute in attributes), points // entry.per)


def skill_odds(state: Pocket, entry: Entry, *attributes: Attribute) -> float:
    return chance(added_up(skill_bonus(state, entry, *attributes)), entry.needs)


def skill_test(
    table: Table,
    state: Pocket,
    entry: Entry,
    attribute: Attribute,
    what: str = "",
    stakes: Stakes | None = None,
) -> bool:
    roll = roll_test(table, what or entry.name, skill_bonus(state, entry, attribute), entry.needs)
    return settled(table, state, roll, stakes).succeeded


def can_interrupt(state: Pocket, key: str) -> bool:
    """Whether the hero has this ability, can pay for it, and has not used it this round."""
    affordable = key in state.profession.abilities and state.hero.ap >= state.content.abilities[key].ap
    return affordable and key not in state.combat.used


def pay_for_interrupt(table: Table, state: Pocket, key: str, effect: str = "") -> None:
    entry = state.content.abilities[key]
    state.hero.ap -= entry.ap
    state.combat.used += (key,)
    table.tell(Used(key, entry.name, "use", entry.ap, effect))


def holds_gear_for(state: Pocket, entry: Entry) -> bool:
    weapon = state.hero.weapon
    return weapon is not None and state.content.is_one_of(weapon.kind, entry.gear)
