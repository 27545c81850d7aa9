"""The arithmetic of a fight, on bare numbers. The same few sums recur, so they are cached."""

from functools import lru_cache
from math import comb

from undercroft.games.pocket.rolls import chance

Die = tuple[int, int]
"""A monster's attack: on how many faces it hits, and for how much."""

LONG_SHOT = 0.05
"""Stands in for a chance of nothing, so that a hopeless fight is very long and not endless."""


@lru_cache(maxsize=4096)
def expected_loss(dice: tuple[Die, ...], armor: int) -> float:
    """The HP that one round of these attacks costs on average. Armor comes off their total."""
    totals = {0: 1.0}
    for faces, damage in dice:
        hit = min(6, max(0, faces)) / 6
        after = {total: odds * (1 - hit) for total, odds in totals.items()}
        for total, odds in totals.items():
            after[total + damage] = after.get(total + damage, 0) + odds * hit
        totals = after
    return sum(odds * (total - armor) for total, odds in totals.items() if total > armor)


@lru_cache(maxsize=4096)
def hits_needed(hp: int, damage: int) -> float:
    """Mostly whole hits, with a share for the fraction, since another attack may finish the job."""
    if hp <= 0:
        return 0.0
    damage = max(1, damage)
    return 0.8 * -(-hp // damage) + 0.2 * hp / damage


@lru_cache(maxsize=4096)
def rounds_to_kill(hp: int, margin: int, damage: int, rolls: int) -> float:
    """`margin` is the attack's bonus less the monster's Defense."""
    odds = chance(margin, 0) if damage > 0 else 0
    return max(1.0, hits_needed(hp, damage) / (rolls * max(LONG_SHOT, odds)))


@lru_cache(maxsize=16384)
def hits_saved(hp: int, margin: int, damage: int, rolls: int, usual_damage: int) -> float:
    """How many hits of the usual attack these rolls at one monster are expected to be worth."""
    odds, before = chance(margin, 0), hits_needed(hp, usual_damage)
    return sum(
        comb(rolls, hits)
        * odds**hits
        * (1 - odds) ** (rolls - hits)
        * (before - hits_needed(hp - hits * max(0, damage), usual_damage))
        for hits in range(1, rolls + 1)
    )
