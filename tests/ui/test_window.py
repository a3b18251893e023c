import os
import shutil
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from elicitor_gui.plots.saving import picture
from elicitor_gui.plots.theme import DARK
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.ui.failures import report_failures
from elicitor_gui.ui.manual import PAGES, Manual
from elicitor_gui.ui.tabs import TABS
from elicitor_gui.ui.widgets.basics import button
from elicitor_gui.ui.widgets.task import TaskBar
from tests.reference import DATA
from tests.studies import small_study
from tests.ui.user_actions import click, click_text, settle, type_in, visible_text


def every_view(window):
    for name, tab in TABS.items():
        for page in tab.pages or [name]:
            window.workspace.turn_to(page)
            settle()
            yield name, page


@pytest.mark.parametrize("example", [0, 1])
def test_every_view_of_each_example_fits_a_small_laptop(window, qtbot, example):
    click(window.start.examples[example])
    qtbot.waitUntil(lambda: window.session is not None)
    assert "illustrative" in window.windowTitle()
    for view in every_view(window):
        size = window.minimumSizeHint()
        assert size.width() <= 1366, view
        assert size.height() <= 700, view


def test_every_view_of_an_empty_project_says_something(opened, window):
    opened(None)
    for view in every_view(window):
        assert len(visible_text(window.workspace.deck)) > 30, view


def test_a_failed_save_keeps_the_answer_and_offers_another_place(opened, window, dialogs, tmp_path):
    editor = opened(small_study()).editor
    window.session.project.path.unlink()
    type_in(editor.panel.fields[2], "35")
    assert "there is no such file. 1 edit not saved" in visible_text(window)
    assert (window.workspace.saved.text(), editor.panel.fields[2].text()) == ("Not saved", "35")
    dialogs.expect_button("Cancel")
    assert not window.close()
    dialogs.expect_files(tmp_path / "stick.elicit")
    click(window.workspace.notices.elsewhere)
    assert window.workspace.saved.text() == "✓ Saved"
    assert read_study(tmp_path / "stick.elicit").answers[0].response.values == (20, 35, 50)


def test_a_damaged_project_offers_its_backup(opened, window, dialogs, qtbot, tmp_path):
    type_in(opened(small_study()).editor.panel.fields[2], "35")
    path = window.session.project.path
    window.close_project()
    os.truncate(path, 9000)
    window.projects.open(path)
    qtbot.waitUntil(window.restore.isVisible)
    assert "study.elicit is damaged" in visible_text(window)
    dialogs.expect_button("Restore…")
    dialogs.expect_files(tmp_path / "restored.elicit")
    click(window.restore)
    qtbot.waitUntil(lambda: window.session is not None)
    assert window.session.study.answers[0].response.values == (20, 35, 50)


def test_a_file_that_is_not_a_project_is_named(window, dialogs, qtbot):
    dialogs.expect_files(__file__)
    click(window.start.open)
    qtbot.waitUntil(window.banner.isVisible)
    assert "test_window.py is not an Elicitor project" in visible_text(window)
    assert not window.restore.isVisible()


def test_a_copy_is_whole_and_edits_from_elsewhere_appear(opened, window, dialogs, qtbot, tmp_path):
    editor = opened(small_study()).editor
    dialogs.expect_files(tmp_path / "copy.elicit")
    window.menus.actions["Save a Copy"].trigger()
    qtbot.waitUntil(lambda: "Saved a copy" in visible_text(window))
    type_in(editor.panel.fields[2], "35")
    shutil.copyfile(tmp_path / "copy.elicit", window.session.project.path)
    window.session.refresh()
    assert read_study(window.session.project.path).answers[0].response.values == (20, 35, 50)


def test_undo_by_keyboard_reaches_the_project_from_inside_a_field(opened, window):
    field = opened(small_study()).editor.panel.fields[2]
    type_in(field, "35")
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert field.text() == "30"


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("where", ["slot", "worker"])
def test_the_window_survives_a_bug_and_logs_no_names(
    opened, window, dialogs, qtbot, tmp_path, monkeypatch, where
):
    editor = opened(small_study()).editor
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_failures(window)

    def fail(*_):
        raise KeyError("Panellist 1 said 30")

    if where == "slot":
        button("Fail", fail).click()
    else:
        window.task.run("Failing", fail, print, print)
    qtbot.waitUntil(lambda: "Something went wrong" in visible_text(window))
    type_in(editor.panel.fields[2], "35")
    assert window.session.study.answers[0].response.values == (20, 35, 50)
    dialogs.expect_files(tmp_path / "log.txt")
    window.menus.actions["Save the Error Log"].trigger()
    log = (tmp_path / "log.txt").read_text()
    assert ("in fail" in log, "KeyError" in log, "Panellist" in log, str(tmp_path) in log) == (
        True,
        True,
        False,
        False,
    )


def test_a_figure_is_copied_and_saved(opened):
    figure = opened(small_study()).editor.panel.curves.density
    point = figure.rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, figure.mapToGlobal(point))
    QApplication.sendEvent(figure.viewport(), event)
    menu = figure.findChild(QMenu)
    menu.actions()[0].trigger()
    menu.hide()
    assert QGuiApplication.clipboard().image().width() == 2 * figure.width()
    QGuiApplication.clipboard().clear()
    assert QImage.fromData(picture(figure, ".png")).width() == 2 * figure.width()
    assert b"25%</text>" in picture(figure, ".svg")
    assert picture(figure, ".pdf").startswith(b"%PDF")


def test_the_dark_theme_keeps_the_place(opened, window):
    opened(small_study())
    window.session.select("flood", "e1")
    window.menus.actions["Dark"].trigger()
    settle()
    assert window.grab().toImage().pixelColor(4, 400).name() == DARK.window
    assert "35 times in 100" in visible_text(window)
    click_text(window, "Accept")
    assert window.session.study.answer("flood", "e1", 1).accepted


def test_the_manual_opens_every_page_offline(window):
    window.menus.actions["Manual"].trigger()
    manual = window.findChild(Manual)
    assert set(manual.pages) == {path.name for path in PAGES.glob("*.md")} - {"index.md"}
    for at, name in enumerate(manual.pages):
        manual.contents.setCurrentRow(at)
        title = (PAGES / name).read_text(encoding="utf-8").splitlines()[0].removeprefix("# ")
        assert manual.page.toPlainText().startswith(title)


def test_every_view_shows_every_kind_of_question(window, qtbot, tmp_path):
    window.show_project(
        ProjectFile.open(shutil.copyfile(DATA / "format-1.elicit", tmp_path / "sample.elicit"))
    )
    session = window.session
    for view in every_view(window):
        for question in session.study.questions if window.workspace.questions.isVisible() else ():
            session.select(question.id)
            settle()
            assert window.minimumSizeHint().height() <= 700, (view, question.name)
            assert window.minimumSizeHint().width() <= 1366, (view, question.name)
        qtbot.waitUntil(lambda: not any(task.busy for task in window.findChildren(TaskBar)), timeout=30_000)
    assert len(session.study.history) == len(read_study(DATA / "format-1.elicit").history)
