"""The real window for benchmarks, and the bare repaint that its speed is measured against."""

import tempfile
from contextlib import contextmanager
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from elicitor_gui.plots.figure import pg
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.ui.application import start_application
from elicitor_gui.ui.launch import load
from elicitor_gui.ui.warming import warming
from elicitor_gui.ui.window import MainWindow
from tests.benchmarks.timing import BUSY, clear_caches, medians, side_by_side
from tests.ui.user_actions import move, press, release, settle

SIZE = 1366, 768
_PATH = 1 / 3, 2 / 3, 1, 1 / 2, 0


def _start():
    if QApplication.instance() is None:
        load()
        all(warming())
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
        window.show_project(ProjectFile.create(Path(folder) / "study.elicit", study))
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


class Steps(NamedTuple):
    """In bare repaints."""

    median: float
    slowest: float
    """The 99th percentile."""
    detail: str


def _in_turn(repeats, *works, **clock):
    """Each work's times with its repaint, in bare repaints; and a bare repaint's seconds.

    The repaints are timed among the works, so that both see the same machine. Each is the last of three,
    since one that follows other work is slower, which would flatter the ratio.
    """
    with bare_repaint() as repaint:
        turns = [
            (repaint, repaint, repaint, lambda work=work: (work(), settle(), settle(), settle()))
            for work in works
        ]
        times = side_by_side(*chain(*turns), repeats=repeats, **clock)
    unit = np.median(times[2::4])
    return times[3::4] / unit, unit


def _summed_up(ratios, unit, more=""):
    median = np.median(ratios)
    detail = f"{1000 * median * unit:.1f} ms against {1000 * unit:.2f} ms{more}"
    return Steps(median, np.quantile(ratios, 0.99), detail)


def against_repaint(step, repeats=200):
    (ratios,), unit = _in_turn(repeats, step)
    return _summed_up(ratios, unit)


def drag_against_repaint(widget, start, end, repeats=60):
    """The same for dragging to and fro between two points of a widget.

    The drag retraces its path, so every cache is cleared before every other step. The step that follows a
    clearing works out all that is on the page. The next is a step of a real drag: it goes where no cache has
    been, and finds only what the step before it left. Both are timed, and the second is the result.
    A step waits for nothing, so it is timed by the processor, as is the bare repaint.
    """
    start, end, steps, moves = QPointF(start), QPointF(end), count(), []
    widget.moved.connect(lambda *_: moves.append(1))

    def step():
        # The bare window takes the focus when it opens, which would end a drag begun any earlier.
        if (taken := next(steps)) == 0:
            press(widget, start)
        move(widget, start + (end - start) * _PATH[taken % len(_PATH)])

    (_, first, second), unit = _in_turn(repeats, clear_caches, step, step, clock=BUSY)
    release(widget, start)
    assert len(moves) >= 2 * repeats, f"only {len(moves)} steps moved anything"
    return _summed_up(second, unit, f"; {np.median(first):.1f} with every cache empty")
