"""One number for how well a hero is equipped and trained, against the monsters that lie ahead."""

from functools import lru_cache
from math import inf, log

from msgspec import Struct

from undercroft.games.pocket.content import Content
from undercroft.games.pocket.state import Item, Pocket
from undercroft.games.pocket.tactician.odds import expected_loss, rounds_to_kill
from undercroft.games.pocket.tactician.situation import SPELL_ROLLS, dice_of

LOOK_AHEAD = 4
BOSS_WEIGHTS = (0.02, 0.06, 0.2)
"""How much the boss counts beside an ordinary monster, in each of a dungeon's three stretches."""


class Outlook:
    """What does not change with gear: the pack, the profession and the foes. One is made for each."""

    def __init__(self, content: Content, profession: str, package: str, tier: int, stretch: int) -> None:
        self.content = content
        self.abilities = {key: content.abilities[key] for key in content.professions[profession].abilities}
        lineup, beyond = content.lineup(package, tier), content.tiers_beyond(package, tier)
        self.foes = []
        for key, weight in ((lineup[stretch], 1.0), (lineup[-1], BOSS_WEIGHTS[stretch])):
            kind = content.monsters[key]
            step = content.extension.boss if kind.boss else content.extension.monster
            # Monsters mostly come in pairs or more, which is what lets damage past armor.
            dice = dice_of(kind, 0, beyond * step.damage) * (1 if kind.boss else 2)
            # A slime's Defense says nothing of what comes after it.
            defense = max(kind.defense, content.monsters[lineup[0]].defense) + beyond * step.defense
            self.foes.append((weight, kind.hp + beyond * step.hp, defense, dice))


class Build(Struct, frozen=True):
    outlook: Outlook
    strength: int
    agility: int
    willpower: int
    max_hp: int
    weapon: Item | None
    armor: Item | None
    shield: Item | None
    book: tuple[Item, ...]


class _Pack:
    """Lets a content pack be part of a cache key, by identity."""

    def __init__(self, content: Content) -> None:
        self.content = content

    def __hash__(self) -> int:
        return id(self.content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Pack) and other.content is self.content


@lru_cache(maxsize=256)
def _outlook(pack: _Pack, profession: str, package: str, tier: int, stretch: int) -> Outlook:
    return Outlook(pack.content, profession, package, tier, stretch)


def build_of(state: Pocket) -> Build:
    hero, bands = state.hero, state.content.dungeon.bands
    room = state.explored + LOOK_AHEAD
    tier, stretch = state.tier, (room >= bands[1]) + (room >= bands[2])
    if state.phase == "camp" or state.room.boss:
        tier, stretch = tier + 1, 1
    outlook = _outlook(_Pack(state.content), hero.profession, state.package, tier, stretch)
    attributes = (hero.strength, hero.agility, hero.willpower, hero.max_hp)
    return Build(outlook, *attributes, hero.weapon, hero.armor, hero.shield, hero.book)


@lru_cache(maxsize=8192)
def worth(build: Build) -> float:
    """About the logarithm of how many fights the hero could last. Gear too heavy to wear is worth -inf."""
    content, abilities = build.outlook.content, build.outlook.abilities
    gains: dict[str, int] = {}
    armor = needs = 0
    for item in (build.weapon, build.armor, build.shield):
        if item:
            kind = content.items[item.kind]
            armor += kind.armor + item.armor
            # An item's own aspect does not help to carry it.
            own = 0
            for key in item.aspects:
                for stat, amount in content.aspects[key].gives.items():
                    gains[stat] = gains.get(stat, 0) + amount
                    own += amount * (stat == "strength")
            needs = max(needs, kind.strength and kind.strength + own)
    strength = build.strength + gains.get("strength", 0)
    agility = build.agility + gains.get("agility", 0)
    willpower = build.willpower + gains.get("willpower", 0)
    if needs > strength:
        return -inf

    if (ki := abilities.get("ki-defense")) and (not build.armor or build.armor.kind in ki.gear):
        armor += (agility + willpower) // ki.per
    swath = abilities.get("swath-of-destruction")
    if swath and build.weapon and content.is_one_of(build.weapon.kind, swath.gear):
        armor += agility // swath.per

    hit = gains.get("hit", 0)
    weapon = _cost(build.outlook, armor, *_weapon(build, strength, agility, willpower, hit))
    spell = inf
    for learned in build.book:
        entry = content.spells[learned.kind]
        if entry.damage:
            bonus, damage = willpower + hit + entry.hit + learned.hit, entry.damage + learned.damage
            cost = _cost(build.outlook, armor, bonus, damage, SPELL_ROLLS.get(learned.kind, 1), entry.range)
            spell = min(spell, cost * (1 + 0.25 * entry.ap))
    # The lesser of weapon and spell still counts for a little, as a fallback.
    cost = 1 / (1 / min(weapon, spell) + 0.1 / max(weapon, spell))

    ap = willpower + 0.15 * gains.get("max_ap", 0)
    movement = max(1, (agility + 1) // 2) + gains.get("movement", 0)
    # Wounds are slow to heal, so more Max HP is worth less than it looks.
    stamina = 0.5 * log(max(1, build.max_hp + gains.get("max_hp", 0)))
    return stamina + 0.6 * log(2 + ap) + 0.06 * min(2, movement) - log(cost)


def _weapon(build: Build, strength: int, agility: int, willpower: int, hit: int) -> tuple[int, int, int, int]:
    """Its bonus to hit, damage, number of rolls and range, with the profession's passive abilities."""
    abilities, weapon = build.outlook.abilities, build.weapon
    if weapon is None:
        fists, ki = abilities.get("unarmed-combat"), abilities.get("ki-strike")
        if fists is None:
            return 0, 0, 1, 1
        more = (strength + willpower) // ki.per if ki else 0
        # A stance makes up for a poor chance to hit.
        return max(strength, agility) + fists.hit + more + hit + 1, fists.damage + more, 1, fists.range
    kind = build.outlook.content.items[weapon.kind]
    skill = strength if kind.skill == "strength" else agility if kind.skill == "agility" else willpower
    bonus, damage = skill + kind.hit + weapon.hit + hit, kind.damage + weapon.damage
    if (mighty := abilities.get("mighty-blow")) and kind.skill == "strength":
        damage += strength // mighty.per
    return bonus, damage, 1 + kind.paired, kind.range


@lru_cache(maxsize=16384)
def _cost(outlook: Outlook, armor: int, bonus: int, damage: int, rolls: int, reach: int) -> float:
    """The HP lost for each monster killed."""
    cost = 0.0
    for weight, hp, defense, dice in outlook.foes:
        margin = bonus - defense
        # Out of reach or not, each point nearer counts: abilities and later finds may close the gap.
        rounds = rounds_to_kill(hp, max(-6, margin), damage, rolls) * (1 + 0.5 * max(0, -6 - margin))
        cost += weight * (rounds - (0.55 if reach > 1 else 0.3)) * (expected_loss(dice, armor) + 0.25)
    return cost * (0.85 if reach > 1 and "quick-strike" in outlook.abilities else 1)
