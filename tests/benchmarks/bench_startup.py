"""Whole processes: the window against an empty one, and the commands against bare Python."""

import compileall
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import elicitor_gui as el
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.ui.examples import examples
from tests.benchmarks.timing import Ratio, medians

EMPTY_PLOT = """
import os, numpy, scipy.special, scipy.optimize, pyqtgraph
application, plot = pyqtgraph.mkQApp(), pyqtgraph.PlotWidget()
plot.resize(1366, 768)
plot.show()
application.processEvents()
os._exit(0)
"""
EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QWidget
application, window = QApplication([]), QWidget()
window.paintEvent = lambda _: os._exit(0)
window.resize(1366, 768)
window.show()
application.exec()
"""
# The real command, stopped when it paints a label that starts with the first argument.
WINDOW = """
import os, sys
from elicitor_gui.cli.main import main

def stop_at_label(event, arguments):
    if event == "import" and arguments[0] == "elicitor_gui.ui.start":
        from elicitor_gui.ui.widgets.basics import Label
        Label.paintEvent = lambda label, _: label.text().startswith(sys.argv[1]) and os._exit(0)

sys.addaudithook(stop_at_label)
main(sys.argv[2:])
"""
FIT = ["fit", "--values", "20", "30", "50", "--probabilities", ".25", ".5", ".75", "--lower", "0"]


def python(*arguments):
    return partial(
        subprocess.run, [sys.executable, *map(str, arguments)], check=True, capture_output=True, timeout=60
    )


def run():
    compileall.compile_dir(Path(el.__file__).parent, quiet=1)
    ours, bare = medians(python("-c", WINDOW, "Examples"), python("-c", EMPTY_WINDOW), repeats=15)
    yield Ratio(
        "The start page / a bare Qt window", ours / bare, 1.8, detail=f"{ours:.2f} s against {bare:.2f} s"
    )
    with tempfile.TemporaryDirectory() as folder:
        project = ProjectFile.create(
            Path(folder) / "example.elicit", el.load(next(iter(examples().values())))
        )
        ours, bare = medians(python("-c", WINDOW, "Next:", project.path), python("-c", EMPTY_PLOT))
    yield Ratio(
        "Window on the example / an empty plot", ours / bare, 1.4, detail=f"{ours:.2f} s against {bare:.2f} s"
    )
    ours, bare = medians(python("-m", "elicitor_gui", "--help"), python("-c", "import argparse"))
    yield Ratio("elicitor --help / importing argparse", ours / bare, detail=f"{1000 * ours:.0f} ms")
    ours, bare = medians(
        python("-m", "elicitor_gui", *FIT), python("-c", "import scipy.special, scipy.optimize")
    )
    yield Ratio("elicitor fit / importing scipy.special and optimize", ours / bare, detail=f"{ours:.2f} s")
