"""Bisection, ranges, chips and four-point answers as points on a distribution function."""

import numpy as np
import pytest

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.elicitation.bisection import bisection_points
from elicitor_gui.stats.elicitation.four_point import four_point_points
from elicitor_gui.stats.elicitation.ranges import allowed_chance, range_points
from elicitor_gui.stats.elicitation.roulette import bin_edges, next_edge, roulette_points


def test_bisection_halves_each_tail_in_turn():
    values, levels = bisection_points([200, 240, 170, 280, 150, 330])
    assert values == (150, 170, 200, 240, 280, 330)
    assert levels == (1 / 8, 1 / 4, 1 / 2, 3 / 4, 7 / 8, 15 / 16)


@pytest.mark.parametrize(
    ("splits", "message"),
    [([200, 200], "above 200"), ([200, 240, 210], "below 200"), ([2, 4, 1, 3], "above 4")],
)
def test_a_split_must_lie_inside_its_range(splits, message):
    with pytest.raises(Refusal, match=message):
        bisection_points(splits)


def test_ranges_chain_from_either_end():
    values, levels = range_points([(1.5, 2, 0.3), (None, 1, 0.1), (2, None, 0.25)])
    assert (values, levels) == ((1, 1.5, 2), (0.1, 0.45, 0.75))


def test_a_range_that_ends_on_a_hard_limit_is_a_tail():
    assert range_points([(0, 10, 0.2), (40, 100, 0.3)], 0, 100) == ((10, 40), (0.2, 0.7))


@pytest.mark.parametrize(
    ("rows", "bounds"),
    [
        ([(None, 1, 0.6), (2, None, 0.5)], (0, 0.4)),
        ([(1, 2, 0.5), (0, 3, 0.4)], (0.5, 1)),
        ([(None, 1, 0.2), (2, None, 0.3), (1, 2, 0.6)], (0.5, 0.5)),
        ([(-5, -1, 0.1)], (0, 0)),
    ],
)
def test_incoherent_ranges_give_the_bound_that_was_broken(rows, bounds):
    with pytest.raises(Refusal, match="Move the chance of being") as caught:
        range_points(rows, lower=-1)
    assert tuple(caught.value.bounds.values()) == pytest.approx(bounds)
    assert allowed_chance(rows[:-1], *rows[-1][:2], lower=-1) == pytest.approx(bounds)


def test_a_range_alone_does_not_place_the_rest():
    with pytest.raises(Refusal, match="Add the chance of being below 3"):
        range_points([(3, 5, 0.8)])
    assert range_points([(3, 5, 1)]) == ((3, 5), (0, 1))


def test_chances_read_off_any_distribution_come_back():
    generator = np.random.default_rng(1)
    for _ in range(30):
        levels = np.sort(generator.random(8))
        rows = [(None, 3, levels[3])]
        for place in range(1, 8):
            other = int(generator.integers(place))
            rows.append((other, place, levels[place] - levels[other]))
        rows.append((5, None, 1 - levels[5]))
        assert range_points(rows)[1] == pytest.approx(levels)


def test_chips_become_cumulative_shares_between_the_used_bins():
    assert roulette_points([0, 1, 2, 3, 4, 5], [0, 2, 0, 6, 0]) == ((1, 2, 3, 4), (0, 0.25, 0.25, 1))
    with pytest.raises(Refusal, match="at least one chip"):
        roulette_points([0, 1, 2], [0, 0])


def test_bin_edges_are_easy_to_read():
    assert bin_edges(0, 1, 10)[3] == 0.3
    assert bin_edges(1, 1000, 6, log=True) == [1, 3.16, 10, 31.6, 100, 316, 1000]
    assert bin_edges(2030, 2031, 3) == [2030, 2030.333, 2030.667, 2031]
    for arguments in [(1, 1, 5), (0, 1, 0), (0, 1, 10**9), (0, 10, 5, True), (1, 1 + 1e-15, 50)]:
        with pytest.raises(InputError):
            bin_edges(*arguments)


def test_a_bin_is_added_like_its_neighbour_and_stops_at_a_limit():
    assert next_edge([0.1, 0.2], log=False, upwards=True, limit=None) == 0.3
    assert next_edge([5, 20, 30], log=False, upwards=False, limit=0) == 0
    assert next_edge([1, 1e6], log=True, upwards=False, limit=0) == 1e-6


def test_four_point_levels():
    assert four_point_points(40, 60, 50, 0.8) == ((40, 50, 60), (0.1, 0.5, 0.9))
    with pytest.raises(Refusal, match="best guess to between 40 and 60"):
        four_point_points(40, 60, 65, 0.8)
