"""The real window for benchmarks, and the bare repaint that its speed is measured against."""

import tempfile
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from elicitor_gui.plots.figure import pg
from elicitor_gui.store.project import Project
from elicitor_gui.study.methods import points
from elicitor_gui.ui.application import start_application
from elicitor_gui.ui.launch import load
from elicitor_gui.ui.window import MainWindow
from tests.benchmarks.timing import medians, side_by_side
from tests.ui.user_actions import move, press, release, settle

SIZE = 1366, 768


def _start():
    if QApplication.instance() is None:
        load()
        start_application()


def _shown(widget):
    widget.resize(*SIZE)
    widget.show()
    settle()
    return widget


def _discard(widget):
    widget.hide()
    widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@contextmanager
def window_on(study, tab="Elicit"):
    """Yields the window and the tab."""
    quiet_repaint()
    with tempfile.TemporaryDirectory() as folder:
        window = _shown(MainWindow())
        window.show_project(Project.create(Path(folder) / "study.elicit", study))
        view = window.workspace.turn_to(tab)
        settle()
        yield window, view
        _discard(window)


@contextmanager
def bare_repaint():
    """Yields a function that repaints one filled, smoothed 300-point curve in a window of the same size."""
    _start()
    plot, x, steps = pg.PlotWidget(), np.linspace(-4, 4, 300), count()
    curve = plot.plot(fillLevel=0, brush=(0, 114, 178, 80), pen="#0072b2", antialias=True)
    plot.setRange(xRange=(-4, 4), yRange=(0, 1))
    _shown(plot)

    def repaint():
        curve.setData(x, np.exp(-((x - next(steps) % 40 / 100) ** 2) / 2))
        settle()

    yield repaint
    _discard(plot)


@cache
def quiet_repaint():
    """Seconds for a bare repaint, taken before any window of ours exists."""
    with bare_repaint() as repaint:
        return medians(repaint, repeats=100)[0]


def against_repaint(step, repeats=200):
    """Times of `step` and its repaint, in bare repaints: (median, 99th percentile, detail)."""
    with bare_repaint() as repaint:
        ours, bare = side_by_side(lambda: (step(), settle(), settle(), settle()), repaint, repeats=repeats)
    # Work that a step leaves running can slow the bare repaint, which would flatter the ratio.
    unit = min(quiet_repaint(), np.median(bare))
    detail = f"{1000 * np.median(ours):.1f} ms against {1000 * unit:.1f} ms"
    return np.median(ours) / unit, np.quantile(ours, 0.99) / unit, detail


def drag_against_repaint(widget, start, end, repeats=200):
    """The same for each step of dragging to and fro between two points of a widget."""
    start, end, steps = QPointF(start), QPointF(end), count(1)
    stride = max(2, int((end - start).manhattanLength() / 5))

    def step():
        # The bare window takes the focus when it opens, which would end a drag begun any earlier.
        if (taken := next(steps)) == 1:
            press(widget, start)
        # The drag retraces its path, and a remembered fit would flatter it.
        points._fits.cache_clear()
        move(widget, start + (end - start) * abs((taken / stride + 1) % 2 - 1))

    result = against_repaint(step, repeats)
    release(widget, start)
    return result
