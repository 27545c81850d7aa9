"""Items, foes and class moves. The pack holds these, and so does a campaign that has made its own."""

from typing import Literal

from msgspec import Struct

Stat = Literal["str", "dex", "con", "int", "wis", "cha"]
STATS: tuple[Stat, ...] = ("str", "dex", "con", "int", "wis", "cha")
DEBILITIES: dict[Stat, str] = {
    "str": "Weak",
    "dex": "Shaky",
    "con": "Sick",
    "int": "Stunned",
    "wis": "Confused",
    "cha": "Scarred",
}

Range = Literal["hand", "close", "reach", "near", "far"]
RANGES: tuple[Range, ...] = ("hand", "close", "reach", "near", "far")
Tag = Literal[
    "hand",
    "close",
    "reach",
    "near",
    "far",
    "applied",
    "armored",
    "clumsy",
    "dangerous",
    "deflecting",
    "forceful",
    "ignores-armor",
    "messy",
    "piercing",
    "precise",
    "ration",
    "reload",
    "slow",
    "stun",
    "thrown",
    "touch",
    "two-handed",
    "worn",
]
ItemKind = Literal["weapon", "ammo", "armor", "gear", "poison", "transport", "service", "meal", "treasure"]


class Thing(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    text: str = ""
    house: bool = False  # It is ours, and not the game's author's.


class Item(Thing, frozen=True, kw_only=True):
    kind: ItemKind = "gear"
    tags: tuple[Tag, ...] = ()
    weight: int = 0
    price: int = 0
    less_charisma: bool = False
    uses: int = 0
    ammo: int = 0  # A ranged weapon with none of its own draws on an item of the kind "ammo".
    damage: int = 0  # Added to a weapon's usual 2.
    armor: int = 0  # "+n Armor", which stacks.
    hp: int = 0
    load: int = 0  # What a transport carries.
    effect: str = ""  # What using it does, by the name of a rule.


class FoeKind(Thing, frozen=True, kw_only=True):
    hp: int
    armor: int = 0
    damage: int = 2
    tags: tuple[Tag, ...] = ()
    instinct: str = ""
    icon: str = ""
    habitat: tuple[str, ...] = ()


class Outcome(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What one band of a class move, a spell or a custom move does. `text` alone is left to the Guide."""

    text: str = ""
    damage: int = 0
    tags: tuple[Tag, ...] = ()  # Of that damage.
    daze: bool = False
    heal: int = 0
    cure: bool = False  # One debility or poison.
    forward: int = 0
    cover: int = 0
    harm: int = 0  # To whoever rolled, past any armor.
    exposed: bool = False  # The foe attacks them.
    weapon: bool = False  # A blow with a melee weapon, to which `damage` is added.
    taunt: bool = False  # The foe now attacks nobody else.


class Talent(Thing, frozen=True, kw_only=True):
    """A class move, a spell or a custom move. One with a `stat` is rolled; the other numbers always count."""

    stat: Stat | Literal["nothing"] | None = None
    aim: Literal["self", "ally", "foe"] = "self"
    area: bool = False  # It takes in every ally, or every foe that it can reach.
    ranges: tuple[Range, ...] = ()  # Where the foe must be. With none, anywhere in sight.
    spell: bool = False
    strong: Outcome = Outcome()
    weak: Outcome = Outcome()
    miss: Outcome = Outcome()
    bonus: dict[str, int] = {}  # To a move's roll, by its key; or to every spell's, under "spell".
    stat_for: dict[str, Stat] = {}  # A stat that a move may use instead.
    damage: dict[str, int] = {}  # Under "melee", "ranged", "unarmed" or "spell".
    grants: tuple[Tag, ...] = ()  # To its owner's weapon attacks.
    ignores_clumsy: bool = False
    armor: int = 0
    hp: int = 0
    load: int = 0
    healing: int = 0  # Added whenever its owner heals somebody.
    level: int = 1
    needs: str = ""


class Calling(Thing, frozen=True, kw_only=True):
    """A class. `stats` are the six in the order in which a ready-made hero is best at them."""

    hp: int
    load: int
    stats: tuple[Stat, ...]
    starting: tuple[str, ...]
    advanced: tuple[str, ...]
    kit: tuple[str, ...]
    coins: int = 0
    icon: str = ""
