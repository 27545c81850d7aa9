"""What each monster is about to do, and what its dice would mean. Changes nothing."""

from collections.abc import Iterable
from typing import Literal

from undercroft.dungeon.squares import distance
from undercroft.engine.events import Modifiers, Tone
from undercroft.games.pocket.content import MonsterAttack, MonsterKind, Special
from undercroft.games.pocket.derived import named
from undercroft.games.pocket.harm import loss_from
from undercroft.games.pocket.marching import threatens
from undercroft.games.pocket.rolls import Roll
from undercroft.games.pocket.specials import ACTS, OPENERS, RIDERS, STRIKES, Blow, damage_of
from undercroft.games.pocket.state import Monster, Pocket

Intent = Literal["idle", "down", "cower", "open", "attack", "shoot", "advance"]
"""`shoot` is for one that only its ranged special can reach with: it advances if that does not come up."""


class Swing(Roll):
    """One die of a monster's attack. It is read low: a penalty adds to it."""

    monster: Monster
    kind: MonsterKind
    attack: MonsterAttack
    far: int  # The distance to a hero who is beyond its ordinary range, or 0.

    def special(self, face: int) -> Special | None:
        total = self.total(face)
        for rule in self.kind.specials:
            if rule.on[0] <= total <= min(6, rule.on[1]) and rule.range >= self.far:
                return rule if rule.kind in STRIKES or rule.kind in ACTS else None
        return None

    def blow(self, face: int) -> Blow | None:
        specials = self.kind.specials
        if not self.far and (self.total(face) if self.modifiers else face) <= self.attack.att:
            blow = Blow(self.monster, damage_of(self.monster, self.attack.damage))
            for rider in specials:
                if rider.kind in RIDERS:
                    RIDERS[rider.kind](blow, rider)
            return blow
        rule = self.special(face) if specials else None
        return STRIKES[rule.kind](self.monster, rule) if rule and rule.kind in STRIKES else None

    def reading(self, face: int) -> str:
        blow, rule = self.blow(face), self.special(face)
        if blow and not self.far and self.total(face) <= self.attack.att:
            return f"hit for {blow.damage}"
        if rule:
            return f"{rule.name or rule.kind}" + (f" for {blow.damage}" if blow and blow.damage else "")
        return "too far" if self.far else "miss"

    def worth(self, face: int) -> int:
        blow = self.blow(face)
        if blow:
            return -(blow.damage + blow.poison + blow.drain + blow.stuns + blow.chills)
        return -1 if self.special(face) else 0

    def against(self) -> str:
        return att_in_words(self.attack)

    def tone(self) -> Tone:
        return "bad" if self.worth(self.face) else "plain"


def att_in_words(attack: MonsterAttack) -> str:
    return f"Att 1-{attack.att}" if attack.att > 1 else "Att 1"


def intents(state: Pocket) -> list[tuple[Monster, Intent]]:
    """In the order in which they act: nearest first, then in the order in which they joined the fight."""
    fight, hero = state.combat, state.hero.square
    beside, kinds = state.plan.exits(hero), state.content.monsters
    attacked_from: list[int] = []
    planned: list[tuple[Monster, Intent]] = []
    monsters = fight.monsters
    for monster in _nearest_first(monsters, hero) if len(monsters) > 1 else monsters:
        kind = kinds[monster.kind]
        intent: Intent
        if fight.sneaking or monster.just_arrived:
            intent = "idle"
        elif monster.down:
            intent = "down"
        elif monster.afraid:
            intent = "cower"
        elif kind.specials and not monster.has_summoned and _has_opener(kind):
            intent = "open"
        elif monster.square in beside:
            intent = "attack" if kind.stacks or monster.square not in attacked_from else "advance"
            attacked_from.append(monster.square)
        elif kind.range > 1 and threatens(state, monster.square, kind.range):
            intent = "attack"
        elif kind.specials and _special_reaches(state, monster, kind):
            intent = "shoot"
        else:
            intent = "advance"
        planned.append((monster, intent))
    return planned


def swings(state: Pocket, monster: Monster, intent: Intent) -> list[Swing]:
    """The dice that it will roll, each still showing no face."""
    if intent not in ("attack", "shoot"):
        return []
    kind, name = state.kind(monster), state.name(monster)
    penalties = _penalties(state, monster) if monster.blinded or state.hero.effects else ()
    far = distance(monster.square, state.hero.square) if intent == "shoot" else 0
    dice = []
    for attack in kind.attacks[:1] if far else kind.attacks:
        what = f"{name}'s {attack.name}" if attack.name else name
        dice.append(Swing(what, 6, 0, 0, penalties, monster, kind, attack, far))
    return dice


def drained(blow: Blow) -> int:
    return blow.drain * (blow.monster.hits + 1)


def loss(state: Pocket, blows: Iterable[Blow | None]) -> int:
    """The HP that these blows would cost, with the round's other damage."""
    damage, direct = state.combat.splash, 0
    for blow in blows:
        if blow:
            damage += blow.damage
            direct += blow.poison + drained(blow)
    return loss_from(state, damage, direct)


def worst_loss(state: Pocket) -> int:
    """The most that this round can cost, if the hero does no more."""
    # The worst is either the most harm in all, or the most that gets past armor whatever the rest do.
    heaviest, sharpest = [], []
    for monster, intent in intents(state):
        for swing in swings(state, monster, intent):
            if not swing.kind.specials:
                blows = [blow] if (blow := swing.blow(1)) else []
                heaviest += blows
                sharpest += blows
            elif blows := [blow for face in range(1, 7) if (blow := swing.blow(face))]:
                heaviest.append(max(blows, key=lambda each: each.damage + each.poison + drained(each)))
                sharpest.append(max(blows, key=lambda each: (each.poison + drained(each), each.damage)))
    return max(loss(state, heaviest), loss(state, sharpest) if sharpest != heaviest else 0)


def has_tricks(state: Pocket) -> bool:
    """Whether a monster could do something this round that costs no HP, such as stun, chill or split."""
    acting = [monster for monster, intent in intents(state) if intent in ("attack", "shoot", "open")]
    return any(rule.kind != "horde" for monster in acting for rule in state.kind(monster).specials)


def risk_in_words(state: Pocket) -> str:
    worst = worst_loss(state)
    return f"risk {worst} HP" if worst else "risk a special" if has_tricks(state) else "safe"


def could_die(state: Pocket) -> bool:
    fight, kinds = state.combat, state.content.monsters
    most = fight.splash
    for monster in fight.monsters:  # A quick bound, which settles nearly every round.
        kind = kinds[monster.kind]
        if kind.specials and _has_special_harm(kind):
            break
        for attack in kind.attacks:
            most += attack.damage + monster.extra_damage
    else:
        if most < state.hero.hp or loss_from(state, most, 0) < state.hero.hp:
            return False
    return worst_loss(state) >= state.hero.hp


def _has_special_harm(kind: MonsterKind) -> bool:
    return any(rule.kind in STRIKES or rule.kind in RIDERS for rule in kind.specials)


def _has_opener(kind: MonsterKind) -> bool:
    return any(rule.kind in OPENERS for rule in kind.specials)


def _special_reaches(state: Pocket, monster: Monster, kind: MonsterKind) -> bool:
    """For a monster that is not beside the hero."""
    return any(rule.range > 1 and threatens(state, monster.square, rule.range) for rule in kind.specials)


def _nearest_first(monsters: list[Monster], hero: int) -> list[Monster]:
    return sorted(monsters, key=lambda monster: distance(monster.square, hero))


def _penalties(state: Pocket, monster: Monster) -> Modifiers:
    content = state.content
    penalties: Modifiers = ()
    for effect in state.hero.effects:
        if effect.stat == "foes_penalty":
            penalties += ((content.entry(effect.source).name, effect.amount),)
    return penalties + named(content.abilities["blinding-dust"].name, monster.blinded)
