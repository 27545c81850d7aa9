"""Potions, scrolls and the trinkets that are used on purpose."""

from undercroft.engine.choices import Caption, Menu
from undercroft.engine.table import Table
from undercroft.games.pocket.aims import (
    IN_RANGE,
    LINE,
    NONE_IN_RANGE,
    at_squares,
    in_line,
    in_room,
    squares_in_range,
    standing_on,
)
from undercroft.games.pocket.attacks import Forecast, blast
from undercroft.games.pocket.content import ATTRIBUTES, Stat
from undercroft.games.pocket.effects import add_effect, clamp, drop_effect
from undercroft.games.pocket.fudge import settled
from undercroft.games.pocket.gear import settle_gear
from undercroft.games.pocket.harm import ap_is_full, cannot_heal, heal, loss_from, restore_ap
from undercroft.games.pocket.inventory import STAT_NAMES
from undercroft.games.pocket.powers import Use, along_the_line, power, whole_room
from undercroft.games.pocket.rolls import roll_on
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tallies import change_for_good
from undercroft.games.pocket.threat import worst_loss
from undercroft.games.pocket.treasure import learn_spells, learnable


def _hurt(state: Pocket, key: str) -> str | None:
    return cannot_heal(state)


def _healed(state: Pocket, use: Use) -> Forecast:
    return f"HP {state.hero.hp} -> {min(stats(state).max_hp, state.hero.hp + use.entry.amount)}", None


@power("healing-potion", when="any", needs=[_hurt], preview=_healed)
@power("healing-scroll", when="any", needs=[_hurt], preview=_healed)
def healing(table: Table, state: Pocket, use: Use) -> None:
    heal(table, state, use.entry.amount, use.entry.name)


@power("restoration-potion", when="any", needs=[lambda state, _: ap_is_full(state)])
def restoration(table: Table, state: Pocket, use: Use) -> None:
    restore_ap(table, state, stats(state).max_ap, use.entry.name)


def _would_finish(state: Pocket, use: Use) -> bool:
    """Whether it would kill a monster that has been wounded, while the hero is at risk."""
    targets = [use.target] if use.power.aim is IN_RANGE else standing_on(state, use.target)
    return any(each.max_hp > each.hp <= use.entry.damage for each in targets) and worst_loss(state) > 0


@power("ignite-potion", aim=IN_RANGE, follow_up=_would_finish)
@power("ball-lightning-scroll", aim=IN_RANGE)
def smite_one(table: Table, state: Pocket, use: Use) -> None:
    blast(table, state, [use.target], ((use.entry.name, use.entry.damage),))


@power("dark-energy-scroll", area=along_the_line, aim=LINE)
def dark_energy(table: Table, state: Pocket, use: Use) -> None:
    blast(table, state, in_line(state, use.key, use.target), ((use.entry.name, use.entry.damage),))


@power(
    "arcane-blast-scroll",
    area=whole_room,
    needs=[lambda state, _: None if in_room(state) else "no monster is in this room"],
)
def arcane_blast(table: Table, state: Pocket, use: Use) -> None:
    blast(table, state, in_room(state), ((use.entry.name, use.entry.damage),))


def _worth_a_blast(state: Pocket, key: str) -> list[int]:
    harmed: list[int] = []
    for monster in state.combat.monsters:
        harmed += monster.square, *state.plan.beside(monster.square)
    return [square for square in squares_in_range(state, key) if square in harmed]


def _blast_preview(state: Pocket, use: Use) -> Forecast:
    beside, entry = state.plan.beside(use.target), use.entry
    hit = [f"{monster.letter} {entry.damage}" for monster in standing_on(state, use.target)]
    hit += [f"{monster.letter} {entry.amount}" for monster in standing_on(state, *beside)]
    if state.hero.square not in beside:
        return f"{', '.join(hit)} dmg", None
    fatal = loss_from(state, state.combat.splash + entry.amount, 0) >= state.hero.hp
    return f"{'IT KILLS YOU' if fatal else f'YOU {entry.amount}'}, {', '.join(hit)} dmg", None


@power(
    "explodify-potion",
    area=lambda state, use: (use.target, *state.plan.beside(use.target)),
    aim=at_squares(_worth_a_blast, NONE_IN_RANGE),
    preview=_blast_preview,
    follow_up=_would_finish,
)
def explodify(table: Table, state: Pocket, use: Use) -> None:
    beside, entry = state.plan.beside(use.target), use.entry
    blast(table, state, standing_on(state, use.target), ((entry.name, entry.damage),))
    blast(table, state, standing_on(state, *beside), ((entry.name, entry.amount),))
    if state.hero.square in beside:
        state.combat.splash += entry.amount


@power("unstable-potion", when="any", in_camp=True)
def unstable_potion(table: Table, state: Pocket, use: Use) -> None:
    hero = state.hero
    rows: list[tuple[Stat | None, int]] = [(attribute, 1) for attribute in ATTRIBUTES]
    rows += [("max_hp", use.entry.amount), (None, 0), (None, -1)]
    roll = roll_on(table, use.entry.name, rows, _change_in_words, "treasure", lambda row: min(1, row[1]))
    stat, amount = settled(table, state, roll, lambda: int(roll.row[1] < 0)).row
    if amount < 0:
        highest = max(getattr(hero, attribute) for attribute in ATTRIBUTES)
        stat = table.pick(
            {
                f"lose:{attribute}": attribute
                for attribute in ATTRIBUTES
                if getattr(hero, attribute) == highest
            },
            Menu("unstable", "Which attribute loses a point?", lambda key: Caption(STAT_NAMES[key])),
        )
    if stat:
        change_for_good(table, state, stat, amount)
    if state.fight:
        clamp(state)
    else:
        settle_gear(table, state)


def _change_in_words(row: tuple[Stat | None, int]) -> str:
    stat, amount = row
    return (
        f"+{amount} {STAT_NAMES[stat]}" if stat else "-1 to your highest attribute" if amount else "no effect"
    )


@power("innervate-scroll", when="any", echoes=True)
@power("stoneskin-scroll", when="any", echoes=True)
def timed_scroll(table: Table, state: Pocket, use: Use) -> None:
    # A room that is already finished is not one of those that it covers.
    rooms = use.entry.duration + (state.fight is None and state.room.status == "explored")
    drop_effect(state, use.key)
    for stat, amount in use.entry.gives.items():
        add_effect(state, use.key, stat, amount, "room", rooms)


def _can_learn(state: Pocket, key: str) -> str | None:
    if not state.profession.spell_slots:
        return "your profession cannot cast spells"
    return None if learnable(state) else "you know every spell"


@power("spell-scroll", when="any", needs=[_can_learn], in_camp=True)
@power("spell-book-page", when="any", needs=[_can_learn], in_camp=True)
def copy_spells(table: Table, state: Pocket, use: Use) -> None:
    learn_spells(table, state, use.entry.amount)
