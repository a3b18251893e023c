import gc
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QDialog

from elicitor_gui.plots.theme import LIGHT, theme
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.ui.style import apply_style
from elicitor_gui.ui.window import MainWindow
from tests.ui.user_actions import Dialogs, settle


@pytest.fixture(autouse=True)
def styled(qapp):
    """As in the program: the house style, and garbage collected on the GUI thread only."""
    if not qapp.styleSheet() or theme() is not LIGHT:
        apply_style("light")
    gc.disable()
    yield
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for thread in threading.enumerate():
        if thread.name == "elicitor-task":
            thread.join(20)
            assert not thread.is_alive(), "a worker outlived its window"
    gc.collect(0)
    gc.enable()


@pytest.fixture(autouse=True)
def dialogs(monkeypatch):
    """Answers blocking dialogs from a script, and fails on any that was not expected."""
    script = Dialogs()
    monkeypatch.setattr(QDialog, "exec", lambda dialog: script.answer(dialog))
    script.cover_subclasses(monkeypatch)
    yield script
    assert not script.waiting, "an expected dialog never opened"


@pytest.fixture
def window(qapp, styled):
    """The real window at 1366x768, on its start page."""
    made = MainWindow()
    made.resize(1366, 740)
    made.show()
    made.activateWindow()
    settle()
    yield made
    made.hide()
    made.deleteLater()


@pytest.fixture
def opened(window, tmp_path):
    """`opened(study, "Score")` puts the study in a project, opens it in `window`, and returns that tab."""

    def open_study(study, tab="Elicit"):
        (tmp_path / "study.elicit").unlink(missing_ok=True)
        window.show_project(ProjectFile.create(tmp_path / "study.elicit", study))
        view = window.workspace.turn_to(tab)
        settle()
        return view

    return open_study
