import threading

import shiboken6
from PySide6.QtWidgets import QApplication

from elicitor_gui.plots.figure import Figure
from elicitor_gui.report import easel
from tests.studies import generated_study, small_study
from tests.ui.user_actions import click, click_text, visible_text


def start(window, dialogs, path, names=False):
    def act(dialog):
        assert not dialog.sharing.names.isChecked()
        click(dialog.format.buttons[path.suffix])
        dialog.sharing.names.setChecked(names)
        click_text(dialog, "Write…")

    dialogs.expect(act)
    dialogs.expect_files(path)
    window.menus.actions["Write the Report"].trigger()


def test_a_report_has_code_names_unless_real_ones_are_ticked(window, opened, dialogs, qtbot, tmp_path):
    opened(small_study(), "Set up")
    for names in (True, False):
        start(window, dialogs, path := tmp_path / f"{names}.html", names)
        qtbot.waitUntil(lambda: not window.task.busy, timeout=60_000)
        assert ("Panellist 1" in path.read_text(encoding="utf-8")) == names
        assert f"Wrote {path.name}" in visible_text(window)


def test_sections_and_the_width_of_intervals_are_chosen(window, opened, dialogs, qtbot, tmp_path):
    def act(dialog):
        click(dialog.format.buttons[".html"])
        for box in dialog.sections.values():
            box.click()
        assert not dialog.go.isEnabled()
        dialog.sections["summary"].click()
        dialog.interval.show_value(0.8)
        click_text(dialog, "Write…")

    opened(small_study(), "Set up")
    dialogs.expect(act)
    dialogs.expect_files(path := tmp_path / "short.html")
    window.menus.actions["Write the Report"].trigger()
    qtbot.waitUntil(lambda: not window.task.busy, timeout=60_000)
    page = path.read_text(encoding="utf-8")
    assert "80% interval" in page and page.count('id="section_') == 1


def test_cancel_while_drawing_writes_nothing(window, opened, dialogs, qtbot, tmp_path, monkeypatch):
    opened(generated_study(3, 8, calibration=0), "Set up")
    threads, paint_on = [], easel.paint_on

    def watched(figure, device):
        threads.append(threading.current_thread())
        paint_on(figure, device)
        if len(threads) == 2:
            window.task.cancel_button.click()

    monkeypatch.setattr(easel, "paint_on", watched)
    start(window, dialogs, path := tmp_path / "record.pdf")
    qtbot.waitUntil(lambda: all(one.name != "elicitor-task" for one in threading.enumerate()), timeout=60_000)
    assert threads == [threading.main_thread()] * 2 and not path.exists()
    assert not [one for one in QApplication.topLevelWidgets() if isinstance(one, Figure) and one.isVisible()]


def test_a_place_that_cannot_be_written_is_named(window, opened, dialogs, qtbot, tmp_path):
    opened(small_study(), "Set up")
    start(window, dialogs, tmp_path / "gone" / "record.docx")
    qtbot.waitUntil(lambda: not window.task.busy, timeout=60_000)
    assert "there is no folder" in visible_text(window)


def test_a_report_that_other_work_displaces_is_not_lost_in_silence(window, opened, dialogs, tmp_path):
    opened(small_study(), "Set up")
    start(window, dialogs, tmp_path / "record.pdf")
    window.task.run("Exporting", lambda _: None, lambda _: None)
    assert "Writing the report was stopped" in visible_text(window)


def test_a_deleted_figure_leaves_nothing_for_a_cancelled_worker_to_free():
    before, figure = set(QApplication.allWidgets()), Figure("Dropped")
    shiboken6.delete(figure)
    assert set(QApplication.allWidgets()) <= before
