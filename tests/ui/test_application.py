"""The application itself, of which a process can have only one."""

import subprocess
import sys
from pathlib import Path

from elicitor_gui.store.project import ProjectFile
from tests.studies import small_study

OPENED_BY_AN_EVENT = """
import sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget
from elicitor_gui.ui.application import start_application
from elicitor_gui.ui.window import MainWindow
application, window = start_application(), MainWindow()
for path in sys.argv[1:]:
    application.sendEvent(application, QFileOpenEvent(path))
    while window.task.busy:
        QTest.qWait(10)
    print(window.session.project.path.name)
    window.take_over(QWidget())
"""
LEFT_WITH_THINGS_ALIVE = """
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid
from elicitor_gui.report.pictures import ensure_application
ensure_application()
widget, picture, application = QWidget(), QPixmap(9, 9), QApplication.instance()
widget.destroyed.connect(lambda: print("widget", isValid(picture)))
shutdown = application.shutdown
application.shutdown = lambda: (print("application", isValid(picture)), shutdown())
"""
LEFT_WITH_FIGURES = """
from elicitor_gui.plots.figure import Figure
from elicitor_gui.report.pictures import ensure_application
ensure_application()
figures = [Figure("") for _ in range(12)]
for figure in figures:
    figure.destroyed.connect(lambda: print("figure"))
    figure.grab()
"""


def printed(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout.splitlines()


def test_a_file_double_clicked_on_macos_opens_unless_an_expert_has_the_window(tmp_path):
    paths = [ProjectFile.create(tmp_path / name, small_study()).path for name in ("a.elicit", "b.elicit")]
    assert printed(OPENED_BY_AN_EVENT, *paths) == ["a.elicit", "a.elicit"]


def test_widgets_end_first_then_pictures_then_the_application():
    assert printed(LEFT_WITH_THINGS_ALIVE) == ["widget True", "application False"]


def test_figures_that_are_alive_at_exit_end_without_a_crash():
    assert printed(LEFT_WITH_FIGURES) == ["figure"] * 12
