"""The packs, as the rules use them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from undercroft.engine.text import listing
from undercroft.games.frostgrave.campaign_content import Campaign, Name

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
Bonus = Annotated[int, Meta(ge=-30, le=30)]
Count = Annotated[int, Meta(ge=0, le=99)]
Target = Annotated[int, Meta(ge=1, le=99)]
Inches = Annotated[int, Meta(ge=0, le=60)]
Span = Annotated[int, Meta(ge=1, le=60)]
Radius = Annotated[float, Meta(ge=0, le=12)]
Percent = Annotated[int, Meta(ge=10, le=100)]
Gold = Annotated[int, Meta(ge=0, le=99_999)]


def share(percent: int) -> str:
    """As in "half Move"."""
    return "half" if percent == 50 else f"{percent}% of"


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

    name: Name
    stats: Stats
    gear: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    icon: str = ""
    cost: Gold = 0
    slots: Annotated[int, Meta(ge=0, le=12)] = 1
    brings: tuple[str, ...] = ()  # Items that it has afresh in each game.
    trap_bonus: Bonus = 0
    multiplier: Annotated[int, Meta(ge=1, le=10)] = 1  # Of the damage that it does.
    bounty: Gold = 0


class Item(Entry, frozen=True):
    """One with `hands` is a melee weapon, and one with `reach` shoots."""

    name: Name
    hands: Annotated[int, Meta(ge=0, le=2)] = 0
    damage: Bonus = 0
    fight: Bonus = 0
    parries: bool = False
    magic: bool = False
    reach: Inches = 0
    reloads: bool = False
    thrown: Inches = 0
    heals: Count = 0
    bonus: Stats = Stats()


class Condition(Entry, frozen=True):
    name: Name
    bonus: Stats = Stats()


class School(Entry, frozen=True):
    aligned: tuple[str, ...]
    opposed: str


class Spell(Entry, frozen=True):
    name: Name
    school: str
    number: Target
    aim: Aim
    text: str
    reach: Annotated[float, Meta(ge=1, le=99)] = 99
    shot: Bonus | None = None
    blast: Radius = 0
    magic: bool = True  # Whether its shot hurts what only magic can.
    leaves: str = ""  # A condition, if its shot does any damage.
    resisted: bool = False
    amount: Count = 0  # The Health that it moves, the times that it stacks, or the later turns that it lasts.
    distance: Inches = 0  # How far it moves something, how long it is, or how far off it appears.
    creature: str = ""


class Trap(Entry, frozen=True):
    """Unless it has a rule of its own, it shoots or does `damage`, and leaves any condition with its key."""

    name: Name
    text: str
    stat: Stat | None = None
    target: Count = 0
    shot: Bonus | None = None
    blast: Radius = 0
    magic: bool = False
    damage: Count = 0  # Added to its shot's, if it has one.
    distance: Inches = 0
    creature: str = ""
    will: Bonus = 0  # That creature's, or what it takes to come back from a time slip.
    level: Annotated[int, Meta(ge=1, le=3)] = 1  # Of the encounter that death from above drops.


class Court(Entry, frozen=True):
    """Who is in a Throne room. Each guard is rolled on the table of gnolls."""

    ruler: str
    guards: Annotated[int, Meta(ge=0, le=12)]


class Backlash(Struct, frozen=True, forbid_unknown_fields=True):
    missed_by: Target  # At least.
    damage: Count


class DieTable(Entry, frozen=True):
    faces: Annotated[tuple[str, ...], Meta(min_length=20, max_length=20)]


class Numbers(Entry, frozen=True):
    door_cost: Annotated[int, Meta(ge=0, le=6)]
    secret_door: Target
    pick_lock: Target
    break_door: Target
    mould: Target
    chasm: Target
    face_torch: Target
    treasures: Annotated[int, Meta(ge=1, le=30)]
    pickup_encounter: Target
    sight: Span
    creature_sight: Inches
    wounded_at: Count
    most_empowered: Target
    wall_falls: Target
    fog_lifts: Target
    wounded_roll: Bonus
    carrier_fight: Bonus
    unarmed_fight: Bonus
    unarmed_damage: Bonus
    support: Count
    most_support: Count
    light_cover: Bonus
    heavy_cover: Bonus
    in_the_way: Bonus
    shooter_moved: Bonus
    large_dodge: Bonus
    strong_damage: Bonus
    charge_fight: Bonus
    shaman_will: Bonus
    shaman_reach: Inches
    glowing_shot: Bonus
    glowing_sight: Span
    critical_multiplier: Annotated[int, Meta(ge=1, le=10)]
    parried_damage: Bonus
    shieldless_armour: Bonus
    blinded_move: Annotated[int, Meta(ge=1, le=24)]
    blinded_fight: Bonus
    sapped_will: Annotated[int, Meta(ge=-30, le=0)]
    carrier_move_percent: Percent
    second_move_percent: Percent
    rough_cost: Annotated[int, Meta(ge=1, le=6)]
    initiative_trap: Annotated[int, Meta(ge=0, le=10)]
    tunneller_passes: Annotated[int, Meta(ge=11, le=20)]
    command_reach: Inches
    most_commanded: Count
    apprentice_casting: Bonus
    aligned_casting: Count
    neutral_casting: Count
    opposed_casting: Count
    backlash: tuple[Backlash, ...]
    last_turn: Annotated[int, Meta(ge=1, le=200)]
    solo_win: Target
    solo_wanderers: Annotated[int, Meta(ge=1, le=999)]
    solo_wanderers_turns: Annotated[int, Meta(ge=1, le=200)]
    most_spells_scored: Count
    most_creatures: Annotated[int, Meta(ge=1, le=80)]
    wanderers_distance: Span
    thickest_wall: Annotated[int, Meta(ge=0, le=12)]

    def carrying(self, move: int) -> int:
        """What is left of it to a figure with treasure."""
        return move * self.carrier_move_percent // 100

    @property
    def rough_speed(self) -> str:
        return {1: "full", 2: "half"}.get(self.rough_cost, f"1/{self.rough_cost}")

    @property
    def burden_in_words(self) -> str:
        return f"{share(self.carrier_move_percent)} Move and {self.carrier_fight:+} Fight"

    @property
    def backlash_in_words(self) -> str:
        costs = [f"by {each.missed_by} costs {each.damage} Health" for each in self.backlash]
        return f"Failing a spell {listing(costs) or 'costs nothing'}."

    @property
    def school_penalties(self) -> dict[str, int]:
        """What is added to a casting number, by how the wizard stands to the spell's school."""
        return {
            "own": 0,
            "aligned": self.aligned_casting,
            "neutral": self.neutral_casting,
            "opposed": self.opposed_casting,
        }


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
    court: Court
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
        found = self.spells[spell]
        return found.number + self.numbers.school_penalties[self.standing(school, found.school)]

    def standing(self, school: str, other: str) -> str:
        """How a wizard of the first school stands to the second."""
        own = self.schools[school]
        if other == school:
            return "own"
        return "aligned" if other in own.aligned else "opposed" if other == own.opposed else "neutral"
