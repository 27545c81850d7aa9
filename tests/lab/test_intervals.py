"""Against published worked examples."""

from pytest import approx

from undercroft.lab import intervals


def test_wilsons_interval():
    # Newcombe (1998), table II.
    assert intervals.of_a_share(81, 263) == approx((0.2553, 0.3662), abs=1e-4)
    assert intervals.of_a_share(0, 20) == approx((0, 0.1611), abs=1e-4)
    assert intervals.of_a_share(29, 29) == approx((0.8830, 1), abs=1e-4)
    assert intervals.of_a_share(0, 0) == (0, 1)


def test_a_paired_difference():
    # By hand: 13/100 - 3/100, give or take 1.96 * sqrt((0.16 - 0.01) / 100).
    assert intervals.of_a_paired_difference(12, 2, 98) == approx((0.0241, 0.1759), abs=1e-4)


def test_a_mean():
    # The numbers 1 to 10 have a standard error of 0.957, and Student's t for 9 degrees is 2.262.
    assert intervals.of_a_mean(range(1, 11)) == approx((3.334, 7.666), abs=0.01)
    assert intervals.of_a_mean([1, 3]) == approx((2 - 12.706, 2 + 12.706))
