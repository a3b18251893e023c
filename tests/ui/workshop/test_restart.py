"""The program ends during a turn, and somebody starts it again."""

import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from elicitor_gui.errors import InputError
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.store.turns import read_unless_in_turn
from elicitor_gui.ui import application
from elicitor_gui.ui.preferences import remember
from elicitor_gui.ui.start import StartPage
from tests.planted import PIN, planted_project
from tests.studies import small_study
from tests.ui.user_actions import click, click_text, settle, visible_text

KILLED_IN_A_TURN = """
import os, signal, sys
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.ui.application import MainWindow, start_application
application, window = start_application(), MainWindow()
window.show_project(ProjectFile.open(sys.argv[1]))
window.session.select(expert="e1")
window.hand_over()
print(window.guest.page, flush=True)
os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
"""


@pytest.fixture
def left(window, tmp_path):
    """A project whose window went during the second expert's turn."""
    project = planted_project(tmp_path / "study.elicit")
    remember(project.path)
    window.show_project(project)
    window.session.select(expert="e1")
    window.hand_over()
    window.show_project(None)
    return project


def assert_locked(window, qtbot):
    qtbot.waitUntil(lambda: window.session is not None)
    settle()
    assert not window.workspace.isVisible() and not window.menuBar().isVisible()
    click_text(window, "I am the facilitator")
    QTest.keyClicks(window.focusWidget(), "1357\r")
    assert "That is not the PIN." in visible_text(window) and not window.workspace.isVisible()


def assert_unlocks(window):
    QTest.keyClicks(window.focusWidget(), f"{PIN}\r")
    assert window.guest is None and window.workspace.isVisible()
    window.show_project(ProjectFile.open(window.session.project.path))
    assert window.guest is None


def test_after_a_real_kill_the_program_starts_at_the_lock(window, qapp, qtbot, tmp_path, monkeypatch):
    path = planted_project(tmp_path / "study.elicit").path
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_A_TURN, path], capture_output=True, text=True)
    assert killed.stdout == "Welcome\n" and killed.returncode
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(application, "MainWindow", lambda: window)
    monkeypatch.setattr(application, "start_application", lambda: qapp)
    monkeypatch.setattr(type(qapp), "exec", lambda _: 0)
    application.run(None)
    assert_locked(window, qtbot)
    assert not window.close()
    click_text(window, "Back to my answers")
    assert (window.guest.session.turn.expert.id, window.guest.session.round) == ("e1", 2)
    click_text(window, "Stop for now")
    assert_unlocks(window)


@pytest.mark.parametrize("way", ["recent", "open", "drop", "copy", "backup"])
def test_every_way_in_leads_to_the_lock(window, left, dialogs, qtbot, tmp_path, way):
    if way == "recent":
        click(window.findChildren(StartPage)[-1].recent[0])
    elif way == "open":
        dialogs.expect_files(left.path)
        click(window.start.open)
    else:
        # The oldest backup is from before the PIN was set, and before round 2.
        source = {"drop": left.path, "copy": left.path, "backup": left.backups.listed()[-1].path}[way]
        window.receive([source if way != "copy" else shutil.copyfile(source, tmp_path / "copy.elicit")])
    assert_locked(window, qtbot)
    assert ("Back to my answers" in visible_text(window)) == (way not in ("copy", "backup"))
    assert_unlocks(window)


def test_a_restored_backup_is_locked_too(window, left, dialogs, qtbot, tmp_path):
    os.truncate(left.path, 9000)
    window.projects.open(left.path)
    qtbot.waitUntil(window.restore.isVisible)
    dialogs.expect_button("Restore…")
    dialogs.expect_files(tmp_path / "restored.elicit")
    click(window.restore)
    assert_locked(window, qtbot)


def test_the_project_cannot_be_read_for_importing_and_others_are_free(window, left, tmp_path):
    with pytest.raises(InputError, match="during an expert's turn"):
        read_unless_in_turn(left.path)
    window.show_project(ProjectFile.create(tmp_path / "other.elicit", small_study()))
    assert window.guest is None and read_unless_in_turn(tmp_path / "other.elicit").experts


def test_the_manuals_way_back_from_a_forgotten_pin(window, left, home):
    shutil.rmtree(home / "turns")
    window.show_project(ProjectFile.open(left.path))
    assert window.guest is None and window.menus.actions["Set the PIN"].isEnabled()


def test_a_pin_that_could_not_outlast_a_restart_is_not_relied_on(window, tmp_path, home):
    (home / "turns").touch()
    window.show_project(planted_project(tmp_path / "study.elicit"))
    window.hand_over()
    assert window.guest is None and "The PIN could not guard this turn" in visible_text(window)


def test_no_menu_item_works_during_a_turn(window, opened, tmp_path):
    remember(ProjectFile.create(tmp_path / "other.elicit").path)
    opened(small_study())
    window.menus.recent.aboutToShow.emit()
    menus = [*window.menuBar().findChildren(QMenu), window.menus.recent]
    actions = [*window.menuBar().findChildren(QAction), *(one for menu in menus for one in menu.actions())]
    actions = [one for one in actions if one.text()]
    before = [one.isEnabled() for one in actions]
    window.hand_over()
    assert {"Open &Recent", "Dark", "&Quit", str(tmp_path / "other.elicit")} <= {
        one.text() for one in actions
    }
    assert [one.text() for one in actions if one.isEnabled()] == []
    click_text(window, "Stop for now")
    click_text(window, "I am the facilitator")
    assert [one.isEnabled() for one in actions] == before
