"""The hero's current numbers. They are folded from base, gear and effects, and never stored."""

from msgspec import Struct

from undercroft.engine.events import Modifiers, added_up


class Attack(Struct, gc=False):
    """A weapon, a spell or bare hands as they stand now, with every bonus named."""

    name: str
    range: int
    modifiers: Modifiers
    damage_parts: Modifiers
    paired: bool = False

    @property
    def bonus(self) -> int:
        return added_up(self.modifiers)

    @property
    def damage(self) -> int:
        return max(0, added_up(self.damage_parts))


class Stats(Struct, kw_only=True, gc=False):
    strength: int
    agility: int
    willpower: int
    max_hp: int
    max_ap: int
    refill: int  # The AP that exploring a room gives back.
    movement: int
    spell_slots: int
    armor_parts: Modifiers
    armor: int = 0  # Their sum.
    hit_bonuses: Modifiers  # On every combat roll.
    attack: Attack | None = None

    def attribute(self, name: str) -> int:
        value: int = getattr(self, name)
        return value


def named(name: str, amount: int) -> Modifiers:
    """A modifier, or none if it would add nothing."""
    return ((name, amount),) if amount else ()
