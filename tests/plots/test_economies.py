"""What is left out to save time must not be seen."""

import numpy as np
import pytest
from PySide6.QtGui import QImage
from scipy import stats

from elicitor_gui.plots.lines import needed
from elicitor_gui.plots.palette import with_palette
from elicitor_gui.plots.pooling.pools import PoolDensityFigure, Scene
from elicitor_gui.plots.saving import encoded, image_of
from elicitor_gui.plots.scale import Scale
from elicitor_gui.study.pooling.comparison import Outline


def test_a_thinned_line_passes_near_every_point_and_keeps_its_steps():
    x = np.linspace(0, 1, 203)
    heights = np.array([np.exp(-200 * (x - 0.4) ** 2), x > 0.31, np.abs(x - 0.77), x == x[101]])
    kept = needed(x, heights, 1e-3)
    for y, some in zip(heights, kept, strict=True):
        assert np.interp(x, x[some], y[some]) == pytest.approx(y, abs=1e-3)
    assert kept.mean() < 0.3


def test_the_upright_sides_of_bars_are_kept():
    x, y = np.arange(41).repeat(2)[1:-1], np.random.default_rng(0).random(40).repeat(2)
    assert needed(x / 40, y[None], 1e-6).all()


def channels(image):
    plain = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(plain.constBits(), np.uint8).astype(int)


def test_a_palette_keeps_plain_colours_and_barely_changes_edges(qtbot):
    qtbot.addWidget(figure := PoolDensityFigure())
    scale = Scale(-4, 6)
    experts = [Outline(str(at), f"Expert {at}", cdf=stats.norm.cdf(scale.slices, at / 2)) for at in range(5)]
    figure.resize(640, 200)
    figure.draw(Scene(scale, "Dose", experts, []))
    image = image_of(figure)
    before, after = channels(image), channels(QImage.fromData(encoded(with_palette(image), "png")))
    assert len(np.unique(before.reshape(-1, 4), axis=0)) > 256
    assert np.abs(before - after).max() < 24 and np.mean(before != after) < 0.03
