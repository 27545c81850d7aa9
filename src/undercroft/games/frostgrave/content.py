"""The packs, as the rules use them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from undercroft.games.frostgrave.campaign_content import Campaign

Stat = Literal["move", "fight", "shoot", "armour", "will", "health"]
Trait = Literal[
    "animal",
    "burrows",
    "charges",
    "construct",
    "demon",
    "gnoll",
    "immaterial",
    "large",
    "magic-only",
    "plant",
    "poison",
    "searcher",
    "shaman",
    "strong",
    "tunneller",
    "undead",
    "wounds",
]
Aim = Literal["before", "self", "touch", "friend", "enemy", "square", "line", "treasure"]


class Entry(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    house: bool = False  # The value is ours, and not the game's authors'.


class Stats(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    move: int = 0
    fight: int = 0
    shoot: int = 0
    armour: int = 0
    will: int = 0
    health: int = 0


class Profile(Entry, frozen=True):
    """A kind of warband figure, or of creature."""

    name: str
    stats: Stats
    gear: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    icon: str = ""
    cost: int = 0
    slots: int = 1
    brings: tuple[str, ...] = ()  # Items that it has afresh in each game.
    trap_bonus: int = 0
    multiplier: int = 1  # Of the damage that it does.
    bounty: int = 0


class Item(Entry, frozen=True):
    """One with `hands` is a melee weapon, and one with `reach` shoots."""

    name: str
    hands: int = 0
    damage: int = 0
    fight: int = 0
    parries: bool = False
    magic: bool = False
    reach: int = 0
    reloads: bool = False
    thrown: int = 0
    heals: int = 0
    bonus: Stats = Stats()


class Condition(Entry, frozen=True):
    name: str
    bonus: Stats = Stats()


class School(Entry, frozen=True):
    aligned: tuple[str, ...]
    opposed: str


class Spell(Entry, frozen=True):
    name: str
    school: str
    number: int
    aim: Aim
    text: str
    reach: float = 99
    shot: int | None = None
    blast: float = 0
    resisted: bool = False


class Trap(Entry, frozen=True):
    name: str
    text: str
    stat: Stat | None = None
    target: int = 0


class DieTable(Entry, frozen=True):
    faces: Annotated[tuple[str, ...], Meta(min_length=20, max_length=20)]


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    door_cost: int
    secret_door: int
    pick_lock: int
    break_door: int
    mould: int
    chasm: int
    face_torch: int
    treasures: int
    pickup_encounter: int
    sight: int
    creature_sight: int
    wounded_at: int
    most_empowered: int
    wall_falls: int
    fog_lifts: int
    last_turn: int
    solo_win: int
    solo_wanderers: int
    most_spells_scored: int


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    numbers: Numbers
    figures: dict[str, Profile]
    creatures: dict[str, Profile]
    items: dict[str, Item]
    conditions: dict[str, Condition]
    schools: dict[str, School]
    spells: dict[str, Spell]
    traps: dict[str, Trap]
    tables: dict[str, DieTable]
    campaign: Campaign

    def profile(self, kind: str) -> Profile:
        return self.figures.get(kind) or self.creatures[kind]

    def item(self, key: str) -> Item:
        """A scroll or a grimoire has its spell after a colon, once that is known: `scroll:heal`."""
        return self.items[key.partition(":")[0]]

    def item_name(self, key: str) -> str:
        spell = key.partition(":")[2]
        return self.item(key).name + (f" of {self.spells[spell].name}" if spell else "")

    def casting_number(self, school: str, spell: str) -> int:
        """For a wizard of that school, before any improvement."""
        own, found = self.schools[school], self.spells[spell]
        if found.school == school:
            return found.number
        return found.number + (2 if found.school in own.aligned else 6 if found.school == own.opposed else 4)
