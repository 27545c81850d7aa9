"""What potions and scrolls do."""

from undercroft.engine.table import Table
from undercroft.games.tiny import ammo, blows, harm
from undercroft.games.tiny.state import Blow, Figure, Hero, Tiny
from undercroft.games.tiny.things import Item
from undercroft.games.tiny.trials import say

ACTIVE = ("harm", "heal", "cure", "ammo", "daylight")
"""Besides these, an effect may be the name of a condition."""
PASSIVE = ("", "shield", "armor", "light", "glow", "quiver", "vigor")
AILMENTS = ("poisoned", "drunk")


def why_pointless(state: Tiny, item: Item, target: Figure) -> str:
    if item.effect == "heal":
        return harm.why_no_healing(state, target)
    if item.effect == "cure":
        return f"{target.name} has no ailment" * (not ailments(target))
    if item.effect == "ammo":
        return "no weapon is out of ammo" * (not (isinstance(target, Hero) and ammo.emptied(target)))
    return f"{target.name} is unconscious" * (item.effect in state.content.conditions and not target.up)


def ailments(figure: Figure) -> list[str]:
    return [each for each in AILMENTS if each in figure.conditions]


def cure(table: Table, state: Tiny, figure: Figure) -> None:
    for each in ailments(figure)[:1]:
        harm.lift(table, state, figure, each)


def apply(table: Table, state: Tiny, item: Item, user: Figure, targets: list[Figure]) -> None:
    source = f"the {item.name.lower()}"
    if item.effect == "daylight":
        state.dark = False
        say(table, "Daylight floods the place.")
        return harm.flash(table, state)
    for target in targets:
        if item.effect == "harm":
            blows.land(table, state, Blow(target.id, item.amount, source, user.id, "", item.element, True))
        elif item.effect == "heal":
            harm.heal(table, state, target, item.amount, source)
        elif item.effect == "cure":
            cure(table, state, target)
        elif item.effect == "ammo" and isinstance(target, Hero):
            ammo.refill(table, target)
        elif item.effect in state.content.conditions and target.up:
            harm.afflict(table, state, target, item.effect, item.amount)
    return None
