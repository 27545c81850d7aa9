"""A fight as the tactician sizes it up: what it is likely to cost in HP, and what AP and items are worth."""

from collections.abc import Sequence
from typing import Any

from undercroft.dungeon.squares import STEPS
from undercroft.games.pocket.content import MonsterKind
from undercroft.games.pocket.movement import Move
from undercroft.games.pocket.powers import LINK, Use
from undercroft.games.pocket.state import Monster, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tactician.odds import Die, expected_loss, rounds_to_kill

Volley = tuple[int, int, int, int]
"""A way to attack: its bonus to hit, its damage, its number of rolls and its AP."""
Uses = dict[str, list[Use]]

SURE = 99
"""The bonus of an attack that needs no roll."""
SPELL_ROLLS = {"magic-missile": 2}
AP_WORTH = 0.45
SPARE_AP_WORTH = 0.03
ITEM_WORTH = 2.5
IMPATIENCE = 0.08
"""What a round costs even when nothing can hurt the hero, so that such fights are still ended."""


def dice_of(kind: MonsterKind, penalty: int, extra_damage: int) -> tuple[Die, ...]:
    """A special shares the first attack's die, and counts as more faces on which that one hits."""
    if len(kind.attacks) > 1:
        return tuple((attack.att - penalty, attack.damage + extra_damage) for attack in kind.attacks)
    attack = kind.attacks[0]
    faces, damage = attack.att - penalty, attack.damage + extra_damage
    for rule in kind.specials:
        if rule.kind == "ranged":
            faces += rule.on[1] - rule.on[0] + 1
        elif rule.kind == "drain":
            damage += 3 * rule.amount  # It grows with each hit: this is the third.
    return ((faces, damage),)


def uses_by_key(choices: Sequence[Any]) -> Uses:
    uses: Uses = {}
    for choice in choices:
        if type(choice) is Use:
            key = choice.power.key
            if key in uses:
                uses[key].append(choice)
            else:
                uses[key] = [choice]
    return uses


class Situation:
    """Lives for one decision. Every worth and price is in HP."""

    def __init__(self, state: Pocket, choices: Sequence[Any] = ()) -> None:
        self.state = state
        self.hero = hero = state.hero
        self.fight = fight = state.combat
        self.stats = current = stats(state)
        self.monsters = monsters = fight.monsters
        self.choices = choices
        self.uses = uses_by_key(choices)

        self.armor = current.armor
        penalty = hero.effect_total("foes_penalty") if hero.effects else 0
        self.boss = self.shooters = False
        self.dice: list[tuple[Die, ...]] = []
        kinds = state.content.monsters
        for monster in monsters:
            kind = kinds[monster.kind]
            self.boss |= kind.boss
            self.shooters |= kind.range > 1 or kind.stacks
            extra = monster.extra_damage - monster.enfeebled
            self.dice.append(dice_of(kind, penalty + monster.blinded, extra))
        self.fronts = self.fronts_at(hero.square)

        attack = current.attack
        self.weapon: Volley | None = (attack.bonus, attack.damage, 1 + attack.paired, 0) if attack else None
        self.usual = self._usual_attack() if hero.memorized else self.weapon or (0, 0, 1, 0)
        self.toll, self.rounds, self.pressure = self.forecast(self.usual, self.armor, self.fronts)
        self._spare_ap, self._ap_worth = self._ap_market()

    @property
    def moves(self) -> list[Move]:
        return [choice for choice in self.choices if type(choice) is Move]

    def fronts_at(self, square: int) -> int:
        """How many of the monsters could attack a hero on that square at once."""
        count = len(self.monsters)
        return count if count == 1 or self.shooters else min(count, len(self.state.plan.beside(square)))

    def forecast(self, attack: Volley, armor: int, fronts: int) -> tuple[float, float, float]:
        """The HP that the rest of the fight would cost, its length in rounds, and its worst round's cost."""
        bonus, damage, rolls, _ = attack
        toll = rounds = pressure = 0.0
        facing: tuple[Die, ...] = ()
        # From the last monster standing back to the first to fall.
        for index, monster in enumerate(self.monsters):
            if index < fronts:
                facing += self.dice[index]
                pressure = expected_loss(facing, armor) + IMPATIENCE
            spent = rounds_to_kill(monster.hp, bonus - monster.defense, damage, rolls)
            rounds += spent
            toll += pressure * spent
        return toll - pressure, rounds, pressure

    def spell(self, key: str) -> Volley:
        """A combat spell as it stands, with any Empower or Heighten that waits on it."""
        hero, entry = self.hero, self.state.content.spells[key]
        learned = hero.spell(key)
        hit, damage = entry.hit + learned.hit, entry.damage + learned.damage
        if hero.effects:
            hit *= 1 + hero.effect_total("double_spell_hit")
            damage += damage and hero.effect_total("spell_damage")
        for _, amount in self.stats.hit_bonuses:
            hit += amount
        return self.stats.willpower + hit, damage, SPELL_ROLLS.get(key, 1), entry.ap

    def price(self, ap: int) -> float:
        """What these AP would be worth if kept: little if the room's refill would waste them."""
        if not ap:
            return 0.0
        price = SPARE_AP_WORTH * ap
        if ap > self._spare_ap:
            price += self._ap_worth * (ap - self._spare_ap)
        if self.usual[3]:
            # A caster who runs dry has no attack left.
            short = self.usual[3] * (self.rounds + 1) - (self.hero.ap - ap)
            if short > 0 and not self.hero.under(LINK):
                price += min(ap, short) * self.pressure
        return price

    def item_price(self) -> float:
        return 0.2 if self.boss or self.toll >= 0.6 * self.hero.hp else ITEM_WORTH

    def adjacent(self) -> list[Monster]:
        square, owner = self.hero.square, self.state.plan.owner
        return [
            monster
            for monster in self.monsters
            if monster.square - square in STEPS and owner[monster.square] == owner[square]
        ]

    def _ap_market(self) -> tuple[int, float]:
        """How many AP the refill would waste, and what each of the others is worth."""
        hero, current = self.hero, self.stats
        if self.boss:
            # Nothing comes after a boss, but the AP have to last the fight.
            return 0, min(0.9, 0.25 * self.toll / max(1, hero.ap))
        spare, safety = hero.ap + current.refill - current.max_ap, hero.hp / (2 * self.toll + 3)
        return spare if spare > 0 else 0, AP_WORTH * safety if safety < 1 else AP_WORTH

    def _usual_attack(self) -> Volley:
        """The weapon or the spell that kills soonest, counting each AP as part of a round."""
        monster, spells = self.monsters[0], self.state.content.spells
        best, least = (0, 0, 1, 0), float("inf")
        volleys = [self.spell(key) for key in self.hero.memorized if spells[key].damage]
        for volley in (*volleys, self.weapon):
            if volley and volley[3] <= self.hero.ap:
                bonus, damage, rolls, ap = volley
                cost = rounds_to_kill(monster.max_hp, bonus - monster.defense, damage, rolls) * (1 + 0.3 * ap)
                if cost < least:
                    best, least = volley, cost
        return best
