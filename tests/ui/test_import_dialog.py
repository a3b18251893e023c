import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from elicitor_gui.exchange.formats import render
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.store.turns import begin_turn
from elicitor_gui.study import roster
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.ui.importing.dialog import ImportDialog
from tests.exchange.samples import QUANTILES, answers
from tests.planted import planted_project
from tests.reference import DATA
from tests.studies import small_study
from tests.ui.user_actions import choose, click, click_text, settle, type_in, visible_text

HEADER = "expert\tquestion\t25%\t50%\t75%\n"


@pytest.fixture
def dialog(window, opened):
    opened(small_study())
    made = ImportDialog(window, window.session)
    made.show()
    settle()
    yield made
    made.reject()
    QGuiApplication.clipboard().clear()


@pytest.fixture
def wait(qtbot):
    return lambda dialog: qtbot.waitUntil(lambda: not dialog.task.busy)


def paste(dialog, text):
    QGuiApplication.clipboard().setText(text)
    click_text(dialog, "Paste")


def test_a_chosen_file_is_previewed_then_imported_as_one_edit(window, opened, dialogs, wait, tmp_path):
    opened(small_study())
    (tmp_path / "q.csv").write_text(QUANTILES, encoding="utf-8")

    def act(dialog):
        assert not dialog.import_button.isEnabled()
        dialogs.expect_files(tmp_path / "q.csv")
        click_text(dialog, "Choose files…")
        wait(dialog)
        assert dialog.lists["Answers"].rows[0] == (
            "Expert 01",
            "Depth",
            "1",
            "5%: 120.5; 50%: 1200.5; 95%: 24\u202f000",
            "New",
        )
        click_text(dialog, "Questions (3)")
        assert dialog.lists["Questions"].isVisible()
        assert dialog.lists["Questions"].rows[0] == ("Depth", "m", "from 0, log scale, true value", "New")
        assert len(window.session.study.answers) == 6
        click_text(dialog, "Import")

    dialogs.expect(act)
    window.projects.choose_import()
    assert len(read_study(window.session.project.path).answers) == 10
    assert "Added 2 experts, 3 questions, 4 answers" in visible_text(window)
    window.session.undo()
    assert len(window.session.study.answers) == 6


def test_bad_cells_are_listed_and_a_corrected_file_can_be_dropped_again(dialog, wait, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "a.tsv"))])

    def drop(text):
        (tmp_path / "a.tsv").write_text(HEADER + text)
        buttons = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        dialog.dropEvent(QDropEvent(QPointF(50, 50), Qt.DropAction.CopyAction, data, *buttons))
        wait(dialog)

    drop("A\tx\t<b>\t2\t3\nB\tx\t3\t2\t4")
    assert [where for where, _ in dialog.problems.rows] == [
        "a.tsv, row 2, column C",
        "a.tsv, row 3, column D",
    ]
    assert not dialog.import_button.isEnabled()
    drop("A\tx\t1\t2\t3")
    assert dialog.import_button.isEnabled()


def test_an_ambiguous_number_is_settled_in_the_dialog(dialog, wait):
    paste(dialog, HEADER + "A\tx\t1\t1,500\t2000")
    wait(dialog)
    assert "could mean 1.5 or 1500" in dialog.problems.rows[0][1]
    choose(dialog.options.controls["decimal"], "point")
    wait(dialog)
    choose(dialog.options.controls["round"], 2)
    wait(dialog)
    click(dialog.import_button)
    assert answers(dialog.session.study)["A", "x", 2].response.values == (1, 1500, 2000)


def test_pasted_shelf_answers_go_to_the_question_that_is_named(dialog, wait):
    paste(dialog, "\tA\nL\t0\nQ1\t1\nM\t2\nQ3\t3\nU\t9")
    wait(dialog)
    type_in(dialog.options.controls["question"], "Dose")
    wait(dialog)
    assert dialog.summary.text() == "Adds 1 expert and 1 answer."


def test_conflicts_are_settled_one_by_one_or_together(dialog, wait):
    paste(dialog, HEADER + "".join(f"Panellist {n}\tDose\t1\t2\t3\n" for n in (1, 2, 3)))
    wait(dialog)
    assert ("3 conflicts to settle" in dialog.summary.text(), dialog.import_button.isEnabled()) == (
        True,
        False,
    )
    assert "25%: 20; 50%: 30; 75%: 50" in visible_text(dialog)
    click(dialog.conflicts.buttons["theirs"])
    wait(dialog)
    assert "25%: 25; 50%: 40; 75%: 55" in visible_text(dialog)
    click_text(dialog, "Keep what is here")
    wait(dialog)
    click(dialog.import_button)
    assert [one.response.values[1] for one in dialog.session.study.answers_to("dose")] == [2, 40, 18]


def test_a_project_changed_meanwhile_is_previewed_afresh(dialog, wait):
    paste(dialog, HEADER + "New\tDose\t1\t2\t3")
    wait(dialog)
    other = ProjectFile.open(dialog.session.project.path)
    other.apply(roster.add_expert(other.study, "New"))
    click(dialog.import_button)
    wait(dialog)
    assert (dialog.isVisible(), dialog.summary.text()) == (True, "Adds 1 answer.")


def test_a_repeat_offers_nothing(dialog, wait):
    paste(dialog, HEADER + "Panellist 1\tDose\t20\t30\t50")
    wait(dialog)
    assert ("Nothing new" in visible_text(dialog), dialog.import_button.isEnabled()) == (True, False)
    click_text(dialog, "Start again")
    assert "Drop files" in visible_text(dialog)


def test_an_answer_file_that_comes_back_unanswered_is_pointed_out(dialog, wait, tmp_path):
    study = dialog.session.study
    study = study.of([one for one in study.records() if one.table != "answers"])
    ProjectFile.create(tmp_path / "blank.elicit", questionnaire(study, study.experts[0], 1))
    dialog.add([tmp_path / "blank.elicit"])
    wait(dialog)
    assert dialog.heading.text() == "Read 1 answer file"
    assert "No answer has been given in 1 answer file: blank.elicit." in visible_text(dialog)


def test_limits_are_given_to_per_cent_and_offered_to_positive_quantities(dialog, wait):
    paste(dialog, f"{HEADER[:-1]}\tunit\nAnn\tRate\t10\t20\t30\t%\nAnn\tMass\t1\t2\t4\tkg")
    wait(dialog)
    assert [row[2] for row in dialog.lists["Questions"].rows] == ["0 to 100", ""]
    choose(dialog.options.controls["non_negative"], True)
    choose(dialog.options.controls["per_cent_limits"], False)
    wait(dialog)
    assert [row[2] for row in dialog.lists["Questions"].rows] == ["", "from 0"]


def imported_in(window, dialogs, wait, path, settle_doubts=lambda dialog: None):
    def act(dialog):
        wait(dialog)
        settle_doubts(dialog)
        wait(dialog)
        click_text(dialog, "Import")

    dialogs.expect(act)
    window.projects.bring_in([path])


def test_json_brings_its_title_and_history_to_a_new_project(window, dialogs, wait, tmp_path):
    original = planted_project(tmp_path / "original.elicit").study
    (path := tmp_path / "export.json").write_bytes(render(original, "json", names=True, history=True).data)
    window.show_project(ProjectFile.create(tmp_path / "new.elicit"))
    imported_in(window, dialogs, wait, path)
    study = read_study(tmp_path / "new.elicit")
    assert (study.settings.title, study.answers, study.names) == (
        "Small study",
        original.answers,
        original.names,
    )
    assert [edit.title for edit in study.history[2:]] == [
        edit.title for edit in original.history[1:] if "PIN" not in edit.label
    ]
    window.session.undo()
    assert len(window.session.study.answers) == len(original.answers) - 1


def test_the_window_asks_whose_bare_code_names_are(window, opened, dialogs, wait):
    def other_people(dialog):
        assert "Expert Alder is Panellist 1" in visible_text(dialog) and not dialog.import_button.isEnabled()
        click(dialog.conflicts.buttons["theirs"])

    opened(small_study())
    imported_in(window, dialogs, wait, DATA / "privacy" / "panel_south_default_export.csv", other_people)
    study = window.session.study
    assert len(study.experts) == 5 and len({one.code for one in study.experts}) == 5


def test_a_project_that_was_left_in_a_turn_cannot_be_seen_by_importing_it(dialog, wait, tmp_path):
    locked = ProjectFile.create(tmp_path / "locked.elicit", small_study())
    begin_turn(locked.path, locked.study, "e0", 1)
    dialog.add([locked.path])
    wait(dialog)
    assert dialog.preview is None and "turn" in dialog.outcome.problems.rows[0][1]
