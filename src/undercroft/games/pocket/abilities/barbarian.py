"""The Barbarian's abilities."""

from undercroft.engine.table import Table
from undercroft.games.pocket.abilities.common import attack_to_come, sharpen, sharpened
from undercroft.games.pocket.aims import adjacent, at_monsters
from undercroft.games.pocket.attacks import forecast, strike, weapon
from undercroft.games.pocket.effects import add_effect
from undercroft.games.pocket.harm import sacrifice
from undercroft.games.pocket.powers import Use, always, power
from undercroft.games.pocket.skills import can_interrupt
from undercroft.games.pocket.state import Monster, Pocket


def _strength_weapon(state: Pocket, key: str) -> str | None:
    held = state.hero.weapon
    return (
        None if held and state.content.items[held.kind].skill == "strength" else "it needs a Strength weapon"
    )


def _short_weapon(state: Pocket, key: str) -> str | None:
    return None if state.hero.weapon and weapon(state).range == 1 else "it needs a weapon of range 1"


def _just_attacked(state: Pocket, key: str = "") -> list[Monster]:
    return [monster for monster in adjacent(state) if monster.letter in state.combat.struck]


def _roll_to_come(state: Pocket, key: str) -> str | None:
    abilities = state.content.abilities
    affords_both = state.hero.ap >= abilities[key].ap + abilities["back-swing"].ap
    if (
        affords_both
        and can_interrupt(state, "back-swing")
        and not _short_weapon(state, key)
        and _just_attacked(state)
    ):
        return None
    return attack_to_come(state, key)


power("fury", needs=[_strength_weapon, _roll_to_come], preview=sharpened, echoes=True)(sharpen)


@power(
    "berzerker",
    needs=[lambda state, _: None if state.hero.hp > 1 else "it would kill you"],
    amounts=lambda state, _: range(1, state.hero.hp),
    preview=lambda _, use: (f"-{use.amount} HP, +{use.amount} Str and Agi", None),
    echoes=True,
)
def berzerker(table: Table, state: Pocket, use: Use) -> None:
    sacrifice(table, state, use.amount, use.entry.name)
    add_effect(state, use.key, "strength", use.amount, "fight")
    add_effect(state, use.key, "agility", use.amount, "fight")


@power(
    "back-swing",
    needs=[_short_weapon],
    aim=at_monsters(_just_attacked, "it follows an attack on a monster that still stands"),
    preview=lambda state, use: forecast(weapon(state), [use.target]),
    follow_up=always,
)
def back_swing(table: Table, state: Pocket, use: Use) -> None:
    strike(table, state, weapon(state), [use.target])
