"""Exact chances for two opposed d20s."""

from functools import lru_cache

from msgspec import Struct

_FACES = range(1, 21)


class Outlook(Struct, frozen=True):
    wins: float
    hurts: float
    damage: float  # The mean.


def beats(face: int, total: int, other_face: int, other_total: int, criticals: bool, on_a_tie: bool) -> bool:
    """With critical hits, a natural 20 wins outright, unless the other is one too."""
    if criticals and 20 in (face, other_face):
        return face == 20 and (other_face != 20 or on_a_tie)
    return total > other_total or (total == other_total and on_a_tie)


@lru_cache(maxsize=4096)
def outlook(
    bonus: int, their_bonus: int, past_armour: int, multiplier: int, critical: int, on_a_tie: bool
) -> Outlook:
    """`past_armour` is what is added to the winning total to give the damage.

    `critical` multiplies a critical hit's, and is 0 in a game that has none.
    """
    criticals = bool(critical)
    wins = hurts = damage = 0
    for face in _FACES:
        ways = sum(
            beats(face, face + bonus, other, other + their_bonus, criticals, on_a_tie) for other in _FACES
        )
        dealt = max(0, face + bonus + past_armour) * multiplier * ((critical or 1) if face == 20 else 1)
        wins, hurts, damage = wins + ways, hurts + ways * bool(dealt), damage + ways * dealt
    return Outlook(wins / 400, hurts / 400, damage / 400)
