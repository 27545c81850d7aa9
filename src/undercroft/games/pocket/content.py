"""The shape of the content pack."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from undercroft.engine.lazy import Recalling

Attribute = Literal["strength", "agility", "willpower"]
ATTRIBUTES: tuple[Attribute, ...] = ("strength", "agility", "willpower")

Stat = Literal[
    "strength", "agility", "willpower", "max_hp", "max_ap", "movement", "armor", "hit", "spell_slots"
]
Slot = Literal["weapon", "armor", "shield"]
SLOTS: tuple[Slot, ...] = ("weapon", "armor", "shield")

Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Signed = Annotated[int, Meta(ge=-999, le=999)]
Rows = Meta(min_length=1, max_length=100)
Marked = dict[str, Literal["inferred", "first edition", "house"]]


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Entry(Data, frozen=True):
    """The words and numbers of an ability, a spell or an item. Its function says what each number does."""

    name: str
    brief: str = ""
    text: str = ""
    ap: Count = 0
    range: Count = 0
    damage: Signed = 0
    hit: Signed = 0
    amount: Count = 0
    duration: Count = 0
    needs: Count = 0
    per: Positive = 3
    charges: Count = 0
    most: Count = 999  # What repeated castings may add up to.
    gear: tuple[str, ...] = ()  # The items, or item tags, that it works with.
    gives: dict[Stat, Signed] = {}
    marked: Marked = {}

    def fill(self, words: str) -> str:
        """The brief or the text with its numbers put in. `str.format` would let a pack read attributes."""
        for name in ("ap", "range", "damage", "hit", "amount", "duration", "needs", "per", "charges", "most"):
            words = words.replace(f"{{{name}}}", str(getattr(self, name)))
        return words


class ItemKind(Entry, frozen=True):
    type: Literal["weapon", "armor", "shield", "potion", "scroll", "trinket"] = "trinket"
    tags: tuple[str, ...] = ()
    strength: Count = 0
    hands: Literal[1, 2] = 1
    skill: Attribute = "strength"
    paired: bool = False
    like: str = ""  # A homebrew item does what that one does, with its own numbers.
    armor: Count = 0


class Aspect(Data, frozen=True):
    name: str
    gives: dict[Stat, Signed]


class Race(Data, frozen=True):
    name: str
    changes: dict[Stat, Signed] = {}
    bonus_to: tuple[Attribute, ...] = ()
    kills_per_extra_fudge: Count = 0
    rating_per_dungeon: Count = 0


class ReadyHero(Data, frozen=True):
    name: str
    race: str
    points: tuple[Count, Count, Count]
    race_bonus: str = ""
    weapon: str = ""
    spells: tuple[str, ...] = ()


class Profession(Data, frozen=True):
    name: str
    text: str
    hp: Positive
    gear: tuple[str, ...]
    abilities: tuple[str, ...]
    favors: tuple[Attribute, Attribute, Attribute]
    ready: ReadyHero
    spell_slots: Count = 0
    scrolls: bool = False
    marked: Marked = {}


class Creation(Data, frozen=True):
    most_per_attribute: Annotated[int, Meta(ge=4, le=10)]
    weapons: tuple[str, ...]
    spells: Count
    kit: tuple[str, ...]


class MonsterAttack(Data, frozen=True):
    att: Annotated[int, Meta(ge=1, le=6)]
    damage: Count
    name: str = ""


class Special(Data, frozen=True):
    kind: str
    name: str = ""
    on: tuple[Count, Count] = (0, 0)
    range: Count = 0
    damage: Count = 0
    amount: Count = 0
    monsters: tuple[str, ...] = ()  # A table: with more than one row, it is rolled on.


class MonsterKind(Data, frozen=True):
    name: str
    defense: Count
    hp: Positive
    range: Positive
    move: Count
    attacks: Annotated[tuple[MonsterAttack, ...], Meta(min_length=1, max_length=10)]
    specials: tuple[Special, ...] = ()
    boss: bool = False
    unholy: bool = False  # Radiance works on it.
    stacks: bool = False  # Any number of these may share a square beside the hero, and all attack.
    marked: Marked = {}


class Package(Data, frozen=True):
    name: str
    tiers: Annotated[tuple[tuple[str, str, str, str], ...], Rows]


class TierStep(Data, frozen=True):
    defense: Count
    hp: Count
    damage: Count


class Extension(Data, frozen=True):
    monster: TierStep
    boss: TierStep
    marked: Marked = {}


class DungeonRules(Data, frozen=True):
    width: Annotated[int, Meta(ge=7, le=99)]
    height: Annotated[int, Meta(ge=7, le=99)]
    boss_room: Annotated[int, Meta(ge=1, le=60)]
    bands: tuple[Positive, Positive, Positive]
    trap_damage: Count
    most_monsters: Annotated[int, Meta(ge=1, le=60)]
    marked: Marked = {}


class Tables(Data, frozen=True):
    size: Annotated[tuple[Annotated[int, Meta(ge=4, le=16)], ...], Rows]
    doors: Annotated[tuple[Annotated[int, Meta(ge=1, le=8)], ...], Rows]
    monsters: Annotated[tuple[Annotated[int, Meta(ge=0, le=24)], ...], Rows]
    chests: Annotated[tuple[Annotated[int, Meta(ge=0, le=8)] | Literal["special"], ...], Rows]
    locks: Annotated[tuple[Literal["unlocked", "locked", "trapped"], ...], Rows]
    special: Annotated[tuple[str, ...], Rows]
    treasure: Annotated[tuple[str, ...], Rows]


class TreasureTable(Data, frozen=True):
    name: str
    items: Annotated[tuple[str, ...], Rows]


class SpecialRoom(Data, frozen=True):
    name: str
    deed: str
    brief: str
    uses: Positive = 1
    heals: bool = False
    rating: Count = 0
    treasure: tuple[str, ...] = ()


class Growth(Data, frozen=True):
    kills_per_fudge: Positive
    rooms_per_rating: Positive
    fudge_per_gain: Positive
    gains: dict[Literal["strength", "agility", "willpower", "max_hp"], Positive]
    rating_per_armor: Positive
    rating_per_aspect: Positive


class Prices(Data, frozen=True):
    per_armor: Count
    per_aspect: Count
    by_type: dict[str, Count]
    by_tag: dict[str, Count]
    upgrade: Count


class Supplies(Data, frozen=True):
    always: str
    per_tier: tuple[str, str]


class HelpTopic(Data, frozen=True):
    title: str
    text: str


class Look(Data, frozen=True):
    """What only the front ends use."""

    icons: dict[str, str]  # For abilities, spells, items and item types: a Lucide icon's name.
    tokens: dict[str, str]  # For monsters: a token's name.
    doorways: Annotated[tuple[str, ...], Rows]
    empty: Annotated[tuple[str, ...], Rows]
    occupied: Annotated[tuple[str, ...], Rows]
    boss: Annotated[tuple[str, ...], Rows]
    tips: dict[str, str]


class Content(Recalling, Data, frozen=True, dict=True):
    creation: Creation
    races: dict[str, Race]
    professions: dict[str, Profession]
    abilities: dict[str, Entry]
    spells: dict[str, Entry]
    items: dict[str, ItemKind]
    aspects: dict[str, Aspect]
    monsters: dict[str, MonsterKind]
    packages: dict[str, Package]
    extension: Extension
    dungeon: DungeonRules
    tables: Tables
    treasure: dict[str, TreasureTable]
    special_rooms: dict[str, SpecialRoom]
    growth: Growth
    prices: Prices
    supplies: Supplies
    punch: ItemKind
    help: dict[str, HelpTopic]
    look: Look

    @cached_property
    def entry(self) -> Callable[[str], Entry]:
        """Finds an ability, a spell or an item by its key."""
        return {**self.items, **self.spells, **self.abilities}.__getitem__

    @cached_property
    def charms(self) -> list[str]:
        """The trinkets that raise a stat from inside the pack."""
        return [key for key, kind in self.items.items() if kind.type == "trinket" and kind.gives]

    @cached_property
    def usable_by(self) -> dict[str, set[str]]:
        """For each profession, the items that it is trained in."""
        return {
            key: {item for item in self.items if self.is_one_of(item, profession.gear)}
            for key, profession in self.professions.items()
        }

    def icon(self, key: str) -> str:
        icons, item = self.look.icons, self.items.get(key)
        return icons.get(key) or icons.get(item.type if item else "", "sparkles")

    def lineup(self, package: str, tier: int) -> tuple[str, str, str, str]:
        tiers = self.packages[package].tiers
        return tiers[min(tier, len(tiers)) - 1]

    def tiers_beyond(self, package: str, tier: int) -> int:
        """How far a tier lies past those that the package has."""
        return max(0, tier - len(self.packages[package].tiers))

    def is_one_of(self, item_key: str, names: tuple[str, ...]) -> bool:
        """Whether a list of items, item types and tags takes in this item."""
        return not self._names_for[item_key].isdisjoint(names)

    @cached_property
    def _names_for(self) -> dict[str, set[str]]:
        return {
            key: {
                key,
                kind.type,
                *kind.tags,
                "one-handed" if (kind.type, kind.hands) == ("weapon", 1) else key,
            }
            for key, kind in self.items.items()
        }
