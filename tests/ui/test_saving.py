"""What the window's ways of saving do to a file that is already there."""

import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.reading import load
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.ui.figure_menu import save_figure
from tests.reference import DATA
from tests.studies import small_study
from tests.ui.user_actions import choose, click, click_text, visible_text


def export(window, dialogs, format, path, *buttons):
    dialogs.expect(lambda dialog: (choose(dialog.format, format), click_text(dialog, "Export…")))
    dialogs.expect_files(path)
    for text in buttons:
        dialogs.expect_button(text)
    window.menus.actions["Export"].trigger()


def test_the_error_log_and_a_picture_never_replace_a_project(opened, window, dialogs, tmp_path):
    figure = opened(small_study()).editor.panel.curves.density
    path, disguised = window.session.project.path, ProjectFile.create(tmp_path / "project.png").path
    before = path.read_bytes(), disguised.read_bytes()
    dialogs.expect_files(path)
    window.menus.actions["Save the Error Log"].trigger()
    assert "never replaces" in visible_text(window)
    dialogs.expect_files(disguised)
    with pytest.raises(InputError, match="never replaces"):
        save_figure(figure)
    assert (path.read_bytes(), disguised.read_bytes()) == before


@pytest.mark.parametrize("command", ["Save a Copy", "Save an Anonymised Copy"])
def test_a_copy_never_replaces_another_project(opened, window, dialogs, qtbot, tmp_path, command):
    opened(small_study())
    other = ProjectFile.create(tmp_path / "other.elicit", small_study()).path
    before = other.read_bytes()
    if "Anonymised" in command:
        dialogs.expect_button("Save…")
    dialogs.expect_files(other)
    dialogs.expect_button("Replace")
    window.menus.actions[command].trigger()
    qtbot.waitUntil(lambda: "other.elicit is a project" in visible_text(window))
    assert other.read_bytes() == before


def test_a_new_project_replaces_nothing(window, dialogs, qtbot, tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    dialogs.expect_files(path)
    click(window.start.new)
    qtbot.waitUntil(lambda: "already exists" in visible_text(window))
    assert path.read_text() == "mine"


def test_the_question_is_about_the_file_that_would_go_and_no_leads_back(window, dialogs, tmp_path):
    (path := tmp_path / "log.txt").write_text("mine")
    dialogs.expect_files(path)
    dialogs.expect(lambda box: box.text().startswith("Replace log.txt?") and click_text(box, "Cancel"))
    dialogs.expect_files()
    window.menus.actions["Save the Error Log"].trigger()
    assert path.read_text() == "mine"
    dialogs.expect_files(path)
    dialogs.expect_button("Replace")
    window.menus.actions["Save the Error Log"].trigger()
    assert path.read_text() == "No errors have been logged.\n"


def test_an_excalibur_export_spares_a_neighbour(opened, window, dialogs, qtbot, tmp_path):
    opened(small_study())
    (rls := tmp_path / "a.rls").write_text("mine")
    export(window, dialogs, "excalibur", tmp_path / "a.dtt")
    qtbot.waitUntil(lambda: "also replace a.rls" in visible_text(window))
    assert rls.read_text() == "mine" and not (tmp_path / "a.dtt").exists()


def test_a_shelf_export_asks_before_it_replaces_an_earlier_one(opened, window, dialogs, qtbot, tmp_path):
    opened(load(DATA / "shelf"))
    inodes = []
    for buttons in ((), ("Cancel",), ("Replace",)):
        export(window, dialogs, "shelf", tmp_path / "out.csv", *buttons)
        qtbot.waitUntil(lambda: not window.task.busy)
        inodes.append(min((tmp_path / "out").iterdir()).stat().st_ino)
    assert inodes[0] == inodes[1] != inodes[2]
