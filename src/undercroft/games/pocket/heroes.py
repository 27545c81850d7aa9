"""From set-up options to a legal hero."""

from collections.abc import Collection
from itertools import product

from msgspec import structs

from undercroft.dungeon.plan import Plan
from undercroft.engine.choices import Field
from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup, IllegalChoice, unknown
from undercroft.engine.text import listing, slug
from undercroft.games.pocket.content import ATTRIBUTES, Content, Stat
from undercroft.games.pocket.state import Hero, Pocket, Setup

NAME = Field("name", "Your hero's name", required=False, most=40)
LAST_TIER = 99

Points = tuple[int, ...]
"""For Strength, Agility and Willpower, before the race's changes."""


def complete(content: Content, setup: Setup) -> Setup:
    """Check what was given, and fill in the rest as near to the ready-made hero as the rules allow."""
    return content.recall(_completed, setup)


def _completed(content: Content, setup: Setup) -> Setup:
    profession = _known("profession", setup.profession, content.professions)
    ready = content.professions[profession].ready
    race = _known("race", setup.race or ready.race, content.races)
    if not 0 <= setup.last_tier <= LAST_TIER:
        raise BadSetup(f"The option last_tier takes 1 to {LAST_TIER}, or 0 to decide as you go.")
    try:
        name = str(NAME.read(setup.name)) or ready.name
    except IllegalChoice as error:
        raise BadSetup(str(error)) from None
    package = _known("monster package", setup.monsters, content.packages)
    setup = structs.replace(setup, profession=profession, race=race, monsters=package, name=name)
    setup = structs.replace(setup, race_bonus=_race_bonus(content, setup))
    setup = structs.replace(setup, **dict(zip(ATTRIBUTES, _points(content, setup), strict=True)))
    weapon, spells = _kit(content, setup)
    return structs.replace(setup, weapon=weapon, spells=spells)


def make_state(content: Content, setup: Setup, dice: Dice) -> Pocket:
    state = Pocket(
        dice=dice,
        setup=setup,
        hero=make_hero(content, setup),
        plan=Plan(content.dungeon.width, content.dungeon.height),
        phase="creation" if setup.guided else "birth",
        package=setup.monsters,
    )
    state.bind(content)
    return state


def make_hero(content: Content, setup: Setup) -> Hero:
    """From a completed set-up. Max HP and the kit come later, with the dice."""
    strength, agility, willpower = attributes(content, setup)
    return Hero(
        name=setup.name,
        race=setup.race,
        profession=setup.profession,
        strength=strength,
        agility=agility,
        willpower=willpower,
    )


def race_change(content: Content, setup: Setup, stat: Stat) -> int:
    return content.races[setup.race].changes.get(stat, 0) + (stat == setup.race_bonus)


def attributes(content: Content, setup: Setup) -> Points:
    return tuple((getattr(setup, name) or 0) + race_change(content, setup, name) for name in ATTRIBUTES)


def legal_points(content: Content, setup: Setup) -> list[Points]:
    """Every way to spend all the points that agrees with those already assigned."""
    most = content.creation.most_per_attribute
    ranges = [
        [
            points
            for points in range(_fewest(content, setup, name), most + 1)
            if getattr(setup, name) in (None, points)
        ]
        for name in ATTRIBUTES
    ]
    return [points for points in product(*ranges) if sum(points) == setup.points]


def starting_weapons(content: Content, setup: Setup) -> list[str]:
    """Those that the hero can wield. One who can wield none may carry one, to grow into."""
    gear = content.professions[setup.profession].gear
    allowed = [key for key in content.creation.weapons if content.is_one_of(key, gear)]
    strength = attributes(content, setup)[0]
    return [key for key in allowed if content.items[key].strength <= strength] or allowed


def _known(what: str, given: str, known: Collection[str]) -> str:
    if slug(given) not in known:
        raise BadSetup(unknown(what, given, known))
    return slug(given)


def _race_bonus(content: Content, setup: Setup) -> str:
    race = content.races[setup.race]
    if not race.bonus_to:
        if setup.race_bonus:
            raise BadSetup(f"A {race.name} has no +1 to place: leave race_bonus out.")
        return ""
    favored = next(name for name in content.professions[setup.profession].favors if name in race.bonus_to)
    return _known(f"{race.name} bonus", setup.race_bonus or favored, race.bonus_to)


def _fewest(content: Content, setup: Setup, attribute: Stat) -> int:
    return max(0, -race_change(content, setup, attribute))


def _points(content: Content, setup: Setup) -> Points:
    most = content.creation.most_per_attribute
    given = {name: points for name in ATTRIBUTES if (points := getattr(setup, name)) is not None}
    for name, points in given.items():
        if not 0 <= points <= most:
            raise BadSetup(
                f"{name.capitalize()} takes 0 to {most} points, before the race's changes, not {points}."
            )
        if points < (fewest := _fewest(content, setup, name)):
            race = content.races[setup.race].name
            raise BadSetup(
                f"{name.capitalize()} would be negative for a {race}: give it {fewest} or more points."
            )
    legal = legal_points(content, setup)
    if not legal:
        spent = listing([f"{name.capitalize()} {points}" for name, points in given.items()])
        raise BadSetup(
            f"A hero spends exactly {setup.points} points, {most} at most on each, and cannot with {spent}."
        )
    profession = content.professions[setup.profession]
    order = [ATTRIBUTES.index(name) for name in profession.favors]
    if setup.race == profession.ready.race and profession.ready.points in legal and not setup.weapon:
        return profession.ready.points
    needed = content.items[slug(setup.weapon)].strength if slug(setup.weapon) in content.items else 0
    needed -= race_change(content, setup, "strength")
    return max(legal, key=lambda points: (points[0] >= needed, *(points[index] for index in order)))


def _kit(content: Content, setup: Setup) -> tuple[str, tuple[str, ...]]:
    profession = content.professions[setup.profession]
    if setup.weapon and setup.spells:
        raise BadSetup("A hero starts with a weapon or with spells, not both: leave one out.")
    if spells := setup.spells or (() if setup.weapon else profession.ready.spells):
        spells = tuple(_known("spell", spell, content.spells) for spell in spells)
        if not profession.spell_slots:
            raise BadSetup(f"A {profession.name} cannot cast spells: leave them out.")
        if not len(spells) == len(set(spells)) == content.creation.spells:
            raise BadSetup(f"A hero starts with exactly {content.creation.spells} different spells.")
        return "", spells
    allowed = starting_weapons(content, setup)
    if not setup.weapon:
        return (
            profession.ready.weapon if profession.ready.weapon in allowed else next(iter(allowed), "")
        ), ()
    weapon = _known("starting weapon", setup.weapon, content.creation.weapons)
    if weapon not in allowed:
        kind = content.items[weapon]
        trained = content.is_one_of(weapon, profession.gear)
        cause = (
            f"The {kind.name} needs Strength {kind.strength}"
            if trained
            else f"A {profession.name} may not use a {kind.name}"
        )
        raise BadSetup(
            f"{cause}: " + (f"choose {listing(allowed, 'or')}." if allowed else "leave the weapon out.")
        )
    return weapon, ()
