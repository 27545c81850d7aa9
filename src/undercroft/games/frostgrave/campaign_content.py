"""The part of the packs that is for building a warband, and for what follows a game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

StatName = Literal["move", "fight", "shoot", "armour", "will", "health"]
Fate = Literal["dead", "injured", "hurt", "robbed", "absent", "fine"]
Amount = Annotated[int, Meta(ge=0, le=99_999)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Keys = Annotated[tuple[str, ...], Meta(min_length=1)]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ReadyMade(Part, frozen=True):
    name: Name
    school: str
    text: str
    spells: tuple[str, ...]
    soldiers: tuple[str, ...]
    wizard: Name
    apprentice: str = ""  # Its name, if there is one.
    weapon: str = "staff"


class Experience(Part, frozen=True):
    spell: Amount
    treasure: Amount
    soldier: Amount
    apprentice: Amount
    wizard: Amount
    level: Annotated[int, Meta(ge=1, le=99_999)]


class Survival(Part, frozen=True):
    """Each fate, with the highest face of a d20 that gives it."""

    soldier: dict[Fate, Annotated[int, Meta(ge=0, le=20)]]
    caster: dict[Fate, Annotated[int, Meta(ge=0, le=20)]]


class Loot(Part, frozen=True):
    gold: Amount = 0
    gold_per_pip: Amount = 0  # Of a second d20.
    items: tuple[str, ...] = ()  # Items, or the names of `HouseRules.finds`.


class Injury(Part, frozen=True):
    name: Name
    stat: StatName


class HouseRules(Part, frozen=True):
    hurt: Amount
    injury_loss: Annotated[int, Meta(ge=1, le=10)]
    most_injuries: Amount
    lowest_casting_number: Amount
    injuries: Annotated[tuple[Injury, ...], Meta(min_length=1)]
    caps: dict[StatName, Annotated[int, Meta(ge=0, le=99)]]
    finds: dict[str, Keys]
    prices: dict[str, Amount]
    default_warband: str
    names: Annotated[tuple[Name, ...], Meta(min_length=2)]


class Campaign(Part, frozen=True):
    gold: Amount
    most_soldiers: Annotated[int, Meta(ge=0, le=20)]
    own_spells: Annotated[int, Meta(ge=1, le=10)]
    neutral_spells: Annotated[int, Meta(ge=0, le=10)]
    free_weapons: Keys
    other_weapons: tuple[str, ...]
    weapon_price: Amount
    experience: Experience
    survival: Survival
    loot: Annotated[tuple[Loot, ...], Meta(min_length=20, max_length=20)]
    house: HouseRules
    warbands: dict[str, ReadyMade]
