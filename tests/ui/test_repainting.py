"""A drag repaints only what it changes, over kept pictures. Nothing on the screen may be left behind."""

import numpy as np
import pytest
from PySide6.QtGui import QImage

from elicitor_gui.plots.answers.distributions import Curves, DensityFigure
from elicitor_gui.plots.curve import Curve
from elicitor_gui.plots.figure import Figure, pg
from elicitor_gui.plots.live import LiveFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.families import Normal, Poisson
from tests.benchmarks.bench_dragging import ready
from tests.benchmarks.drags import drags
from tests.ui.user_actions import move, press, release, settle

DRAGS = drags()
SHOWN = [
    "Quantiles, plausible limits, under a lump",
    "The chance of a lump",
    "Chips on counts",
    "Chances of counts",
    "Four questions about a population",
    "A quantity in an order",
    "Survival, six models",
]


def pixels(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits(), dtype=int).reshape(image.height(), image.width(), 4)


def unlike(first, second):
    return int((np.abs(pixels(first) - pixels(second)).max(axis=2) > 60).sum())


def stale(window):
    """How many pixels on the screen change when everything is painted afresh."""
    for _ in range(3):  # A layout that grows takes a turn of the event loop for each level.
        settle()
    on_screen = window.screen().grabWindow(window.winId())
    for figure in window.findChildren(LiveFigure):
        figure.redraw(all_of_it=True)
    return unlike(on_screen, window.grab())


@pytest.mark.parametrize("title", SHOWN)
def test_a_drag_leaves_nothing_stale(window, opened, title):
    widget, start, end = ready(opened(DRAGS[title].study), DRAGS[title])
    before = window.grab()
    press(widget, start)
    for point in ((start + end) / 2, end):
        move(widget, point)
        assert stale(window) == 0
    assert unlike(before, window.grab()) > 100
    release(widget, end)
    assert stale(window) == 0


@pytest.mark.parametrize("main", [Normal(5, 2), Poisson(4)])
def test_a_live_figure_looks_as_its_scene_would_paint_it(qtbot, monkeypatch, main):
    qtbot.addWidget(figure := DensityFigure())
    figure.show()
    for scale, others in ((Scale(0, 30), {}), (Scale(0, 12), {"Other": Normal(7, 1)})):
        figure.draw(Curves(scale, main, others, "Own", [(5, 0.5)], reference=(3, "Usual")))
        settle()
        live = figure.grab()
    monkeypatch.setattr(LiveFigure, "paintEvent", pg.PlotWidget.paintEvent)
    assert unlike(live, figure.grab()) < 20


@pytest.mark.parametrize(("points", "stroke"), [([0, 1], None), ([], "red")])
def test_a_curve_with_no_pen_or_no_points_draws_nothing(qtbot, points, stroke):
    qtbot.addWidget(figure := Figure("Empty"))
    figure.show()
    settle()
    blank = figure.grab()
    figure.add(Curve(np.array(points), np.array(points), pen=stroke))
    assert unlike(blank, figure.grab()) == 0
