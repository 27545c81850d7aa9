"""What the packs describe: gear, traits, heritages and enemies."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Element = Literal["", "fire", "cold"]
Weight = Literal["light", "heavy"]
Reach = Literal["melee", "ranged", "magic"]
Face = Annotated[int, Meta(ge=2, le=6)]
Amount = Annotated[int, Meta(ge=0, le=20)]

GROUPS = {"light": "Light melee", "heavy": "Heavy melee", "ranged": "Ranged"}
UNARMED, IMPROVISED = "unarmed", "improvised"
Source = Literal["", "fans", "ours"]
LIGHT_DAMAGE, HEAVY_DAMAGE = 1, 2


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """`source` says whose its numbers are, if the rules that we follow do not give them."""

    name: str
    text: str = ""
    source: Source = ""


class Item(Entry, frozen=True, kw_only=True):
    """Whatever has a `reach` can attack. Its `type` is what is mastered, and `family` a kind of types."""

    kind: Literal["weapon", "improvised", "unarmed", "natural", "gear", "potion", "scroll"] = "gear"
    price: int = 0
    type: str = ""
    family: str = ""
    weight: Weight = "light"
    reach: Reach | None = None
    damage: int = 0  # If not its weight's.
    element: Element = ""
    effect: str = ""
    amount: int = 0
    aim: Literal["foe", "foes", "ally", "party"] = "ally"  # A scroll's.
    advantage: tuple[str, ...] = ()  # The Tests on which its magic gives Advantage.
    magic: bool = False

    @property
    def group(self) -> str:
        """What one must be proficient with."""
        if self.kind in (UNARMED, IMPROVISED):
            return self.kind
        return "ranged" if self.reach == "ranged" else self.weight

    @property
    def deals(self) -> int:
        return self.damage or (HEAVY_DAMAGE if self.weight == "heavy" else LIGHT_DAMAGE)

    @property
    def hands(self) -> int:
        """0 for what is never held for long."""
        return 2 if self.weight == "heavy" else int(bool(self.reach) or self.effect == "shield")


class Skill(Entry, frozen=True, kw_only=True):
    """A kind of Test."""

    needs_trait: str = ""
    by_sight: bool = False
    delicate: bool = False  # Or social: hard to do drunk.
    listed: bool = True  # People may ask for it. The rest come of the rules.


class Trait(Entry, frozen=True, kw_only=True):
    """One with no `advantage`, `easier` or `hp` has its effect in the rule that names its key."""

    kind: Literal["chosen", "prestige", "heritage", "enemy"] = "chosen"
    advantage: tuple[str, ...] = ()
    easier: dict[str, Face] = {}  # The face that a kind of Test needs.
    hp: Annotated[int, Meta(ge=-20, le=20)] = 0
    amount: Amount = 0  # The number in its text, for one that has a rule of its own.
    gives: str = ""  # An item that comes with it.
    needs_trait: str = ""


class Heritage(Entry, frozen=True, kw_only=True):
    hp: Annotated[int, Meta(ge=1, le=99)]
    trait: str
    icon: str = "warrior"


class Threat(Entry, frozen=True, kw_only=True):
    least: Annotated[int, Meta(ge=1, le=999)]
    most: Annotated[int, Meta(ge=1, le=999)]


class EnemyKind(Entry, frozen=True, kw_only=True):
    """Its threat level follows from its HP."""

    hp: int
    attack: str = "Claws"
    weight: Weight = "light"
    reach: Reach = "melee"
    damage: int = 0
    element: Element = ""
    actions: int = 2
    mastered: bool = False
    traits: tuple[str, ...] = ()
    talks: Literal["", "speech", "animal"] = ""
    icon: str = "beast"

    def weapon(self) -> Item:
        return Item(
            name=self.attack,
            kind="natural",
            weight=self.weight,
            reach=self.reach,
            damage=self.damage,
            element=self.element,
        )


class Recipe(Entry, frozen=True, kw_only=True):
    """All that is chosen for a new adventurer."""

    heritage: str
    traits: tuple[str, ...]
    group: str
    mastered: str = ""
    trade: str = ""
    belief: str = ""
    icon: str = ""
