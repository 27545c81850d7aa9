"""The one currency: a thug is worth about 8, and an inch of progress about 0.3."""

from math import hypot

from undercroft.games.frostgrave.skirmish import shooting
from undercroft.games.frostgrave.skirmish.harm import ENDED_BY_HEALING
from undercroft.games.frostgrave.skirmish.melee import melee_outlook
from undercroft.games.frostgrave.skirmish.odds import Outlook
from undercroft.games.frostgrave.skirmish.profile import burden, is_caster, is_wounded
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave

TREASURE = 20.0
_HEALTH_PRICE = 10  # Divided by the Health that it has.
NEVER = -1e9
_CASTERS = {"wizard": 24.0, "apprentice": 15.0}


def worth(state: Frostgrave, figure: Figure) -> float:
    """What keeping it is worth to its side, and bringing it down to any other."""
    stats = figure.base
    own = _CASTERS.get(figure.kind) or 2 + 1.2 * stats.fight + stats.shoot + 0.35 * stats.health
    return own + (TREASURE / 2 if figure.side != WILD and burden(state, figure) else 0)


def harm(state: Frostgrave, outlook: Outlook, victim: Figure) -> float:
    """The share of the victim's worth that an attack takes, on average. Overkill counts for nothing."""
    if not outlook.hurts:
        return 0.0
    blow = outlook.damage / outlook.hurts
    return outlook.hurts * blow / hypot(blow, victim.health) * worth(state, victim)


def exchange(state: Frostgrave, figure: Figure, enemy: Figure) -> tuple[float, float]:
    """The harm dealt and taken in a round of melee, as they stand."""
    dealt = harm(state, melee_outlook(state, figure, enemy), enemy)
    return dealt, harm(state, melee_outlook(state, enemy, figure), figure)


def shot_worth(state: Frostgrave, shot: shooting.Shot, side: int, victims: list[Figure]) -> float:
    """To that side, if each of them is shot at."""
    return sum(
        harm(state, shooting.shot_outlook(state, shot, each), each) * (-1.3 if each.side == side else 1)
        for each in victims
    )


def aimed_worth(state: Frostgrave, shot: shooting.Shot, side: int, target: Figure) -> float:
    """Of one shot, which may strike anyone in the target's melee."""
    crowd = shooting.in_the_melee(state, target)
    return shot_worth(state, shot, side, crowd) / len(crowd)


def health_price(state: Frostgrave, figure: Figure, spent: int) -> float:
    """Each point costs more than the last, and far more once it leaves the figure Wounded."""
    low = state.content.numbers.wounded_at + 1
    points = range(figure.health, figure.health - spent, -1)
    return sum(
        _HEALTH_PRICE / left if left > low else 3 if left > 1 else worth(state, figure) for left in points
    )


def healing_worth(state: Frostgrave, figure: Figure, amount: int) -> float:
    restored = min(amount, figure.base.health - figure.health)
    hampered = is_wounded(state, figure) or any(key in figure.conditions for key in ENDED_BY_HEALING)
    return (0.6 * restored / figure.base.health + 0.35 * hampered) * worth(state, figure)


def is_precious(state: Frostgrave, figure: Figure) -> bool:
    """Whether it has better things to do than fight."""
    return is_caster(figure) or burden(state, figure) is not None
