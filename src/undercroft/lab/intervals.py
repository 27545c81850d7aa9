"""95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

Z = 1.96
_T_TABLE = (12.706, 4.303, 3.182, 2.776, 2.571)
Interval = tuple[float, float]


def of_a_share(hits: float, trials: int) -> Interval:
    """Wilson's, which stays honest at 0% and 100%."""
    if not trials:
        return 0.0, 1.0
    centre = (hits + Z**2 / 2) / (trials + Z**2)
    half = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    return (centre - half if hits else 0.0), (centre + half if hits < trials else 1.0)


def of_a_paired_difference(only_one: int, only_other: int, pairs: int) -> Interval:
    """Bonett and Price's, for one share less another, from the pairs in which only one succeeded."""
    one, other = (only_one + 1) / (pairs + 2), (only_other + 1) / (pairs + 2)
    half = Z * sqrt((one + other - (one - other) ** 2) / (pairs + 2))
    return max(-1.0, one - other - half), min(1.0, one - other + half)


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and its standard error."""
    mean, count = fmean(values), len(values)
    return mean, sqrt(sum((value - mean) ** 2 for value in values) / max(1, count - 1) / count)


def of_a_mean(values: Sequence[float]) -> Interval:
    mean, error = mean_and_error(values)
    half = error * _students_t(max(1, len(values) - 1))
    return mean - half, mean + half


def _students_t(freedom: int) -> float:
    """From a table, and past its end by the first terms of Fisher's series."""
    if freedom <= len(_T_TABLE):
        return _T_TABLE[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
