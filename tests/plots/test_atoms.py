"""Counts as bars and steps, and lumps as spikes."""

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.plots.answers.distributions import CumulativeFigure, Curves, DensityFigure, heights
from elicitor_gui.plots.scale import Scale


def test_a_count_has_whole_ticks_and_steps(qapp):
    count, figure = el.Poisson(0.8), CumulativeFigure()
    scale = Scale.showing([count])
    assert (scale.low, [text for _, text in scale.ticks(900)]) == (-0.5, ["0", "1", "2", "3"])
    figure.draw(Curves(scale, count))
    at = [-0.1, 0.1, 0.9, 1.1]
    drawn = figure.y.value(np.interp(scale.position(at), *figure.main.getData()))
    assert drawn == pytest.approx(stats.poisson(0.8).cdf(at))


@pytest.mark.parametrize(
    ("rest", "scale", "position"),
    [
        (el.Normal(1, 1), Scale(-5, 7.5), 0.4),
        (el.Gamma(3, 1), Scale(0, 20), 0),
        (el.LogNormal(0, 1), Scale(0.001, 1000, "log"), 0),
        (el.NegativeBinomial(1e6, 5), Scale(-0.5, 6e6), 0),
    ],
)
def test_a_lump_is_a_labelled_spike_and_no_part_of_the_curve(qapp, rest, scale, position):
    prior, figure = el.with_lump(rest, 0.3), DensityFigure()
    figure.draw(Curves(scale, prior))
    ((spike, _),) = figure.spikes.shown
    assert (spike.position, spike.label) == (pytest.approx(position, abs=1e-6), "Exactly 0: 30%")
    x, y = heights(prior, scale)
    assert np.trapezoid(y, x) == pytest.approx(0.7, abs=1e-3)
    assert not figure.grab().isNull()
