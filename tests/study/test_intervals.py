from math import comb

import pytest

from platanina_widget.study.survey.intervals import difference_of, rate_of


def pairs(ahead, behind, deals):
    return (
        [(True, False)] * ahead
        + [(False, True)] * behind
        + [(True, True)] * (deals - ahead - behind)
    )


def test_wilson_bounds_solve_the_score_equation():
    rate = rate_of([True] * 81 + [False] * 182)
    for bound in (rate.low, rate.high):
        z = abs(rate.share - bound) / (bound * (1 - bound) / 263) ** 0.5
        assert z == pytest.approx(1.959964)
    assert rate.low < rate.share < rate.high


def test_the_bounds_stay_within_zero_and_one():
    assert (rate_of([False] * 20).low, rate_of([True] * 20).high) == (0, 1)
    assert (rate_of([]).low, rate_of([]).high) == (0, 1)
    assert (difference_of([]).low, difference_of([]).high) == (-1, 1)


def test_unknown_deals_are_losses_below_and_wins_above():
    rate = rate_of([True] * 50 + [False] * 30 + [None] * 20)
    assert rate.low == rate_of([True] * 50 + [False] * 50).low
    assert rate.high == rate_of([True] * 70 + [False] * 30).high
    assert rate.phrase().text("en") == "at least 50.0%"


def test_unknown_deals_widen_a_difference_both_ways():
    known = pairs(20, 5, 90)
    found = difference_of([*known, *[(None, None)] * 4, *[(True, None)] * 3, *[(False, None)] * 3])
    assert (found.only_first, found.only_second, found.unknown) == (20, 5, 10)
    assert found.low == difference_of(pairs(20, 12, 100)).low
    assert found.high == difference_of(pairs(27, 5, 100)).high


def test_equal_results_still_leave_room_for_a_gap():
    found = difference_of(pairs(0, 0, 100))
    assert found.high == -found.low == pytest.approx(3.8415 / 103.8415, abs=1e-5)


@pytest.mark.parametrize(("ahead", "behind"), [(0.3, 0.05), (0.1, 0.1), (0.2, 0.0)])
def test_the_paired_interval_covers_the_true_gap_about_95_times_in_100(ahead, behind):
    deals, covered = 40, 0
    for a in range(deals + 1):
        for b in range(deals + 1 - a):
            ways = comb(deals, a) * comb(deals - a, b)
            chance = ways * ahead**a * behind**b * (1 - ahead - behind) ** (deals - a - b)
            found = difference_of(pairs(a, b, deals))
            covered += chance * (found.low <= ahead - behind <= found.high)
    assert 0.92 < covered < 0.98
