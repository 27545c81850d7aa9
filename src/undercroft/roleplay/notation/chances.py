"""The exact chance of each total. The work is estimated first, so that too much is refused at once."""

from collections import defaultdict
from fractions import Fraction
from math import comb

from undercroft.roleplay.notation.expression import Constant, Expression, Pool
from undercroft.roleplay.notation.reading import BadDice

MOST_WORK = 3_000_000

Ways = dict[int, int]
"""For each total, the number of ways to roll it."""


def distribution(expression: Expression) -> dict[int, Fraction]:
    """From the lowest total to the highest."""
    if _work(expression) > MOST_WORK:
        raise BadDice("The exact odds of that would take too long: use fewer dice, or dice with fewer sides.")
    ways: Ways = {sum(term.amount for term in expression.terms if isinstance(term, Constant)): 1}
    for pool in expression.pools:
        if pool.kept < pool.number:
            ways = _added(ways, _kept(pool), pool.sign)
            continue
        die: Ways = defaultdict(int)
        for face in range(1, pool.sides + 1):
            die[pool.worth(face)] += 1
        for _ in range(pool.number):
            ways = _added(ways, die, pool.sign)
    every = sum(ways.values())
    return {total: Fraction(ways[total], every) for total in sorted(ways)}


def _work(expression: Expression) -> int:
    work, totals = 0, 1
    for pool in expression.pools:
        values = pool.sides if pool.hits is None else 2
        if pool.kept < pool.number:
            work += (
                pool.sides * pool.kept**3 * values // 3
                + pool.sides * pool.kept * pool.number
                + totals * pool.kept * values
            )
        else:
            work += pool.number * values * (totals + (pool.number - 1) * values // 2)
        totals += pool.kept * (values - 1)
    return work


def _added(ways: Ways, other: Ways, sign: int) -> Ways:
    added: Ways = defaultdict(int)
    for value, times in other.items():
        for total, count in ways.items():
            added[total + sign * value] += count * times
    return added


def _kept(pool: Pool) -> Ways:
    """Deals the faces out from the best down, until all the dice that are kept have one."""
    faces = range(pool.sides, 0, -1) if pool.highest else range(1, pool.sides + 1)
    dealt: list[Ways] = [defaultdict(int) for _ in range(pool.kept)]  # By how many dice have a face so far.
    dealt[0][0] = 1
    done: Ways = defaultdict(int)
    for passed, face in enumerate(faces, 1):
        worth, worse = pool.worth(face), pool.sides - passed
        for have in reversed(range(pool.kept)):
            free, needed = pool.number - have, pool.kept - have
            completing = sum(comb(free, here) * worse ** (free - here) for here in range(needed, free + 1))
            for total, count in dealt[have].items():
                done[total + needed * worth] += count * completing
                for here in range(1, needed):
                    dealt[have + here][total + here * worth] += count * comb(free, here)
    return done
