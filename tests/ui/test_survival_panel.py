"""A survival question in the window: importing its trial, and answering on the plot."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from elicitor_gui.exchange.cells import workbook
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.forms.writing import form_bytes
from elicitor_gui.exchange.page.writing import page_bytes
from elicitor_gui.report.paper_form import paper_bytes
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_rows import TrialRows
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.ui.study import trial
from tests.extrapolated import beta, two_arms
from tests.ui.user_actions import choose, click, drag, move, press, release, settle, type_in, visible_text


def stated(editor):
    response = editor.panel.response
    return response.plausible_lower, *response.values, response.plausible_upper


def means(panel):
    return {name: float(value) for _, name, value in panel.figure.key.rows if value}


def test_nothing_anchors_until_the_last_marker_is_let_go(opened, qtbot):
    tab = opened(two_arms())
    tab.session.select(expert="e1")
    editor = tab.editor
    panel, line = editor.panel, editor.panel.markers
    qtbot.waitUntil(lambda: panel.preview is not None, timeout=20_000)
    assert stated(editor) == (None,) * 5 and not line.tags()
    ends = line.point_at(0), line.point_at(100)
    for value in (2, 30, 12, 10):
        click(line, line.point_at(value))
    press(line, line.point_at(16))
    move(line, line.point_at(18))
    assert panel.asked.prior is not None and not (means(panel) or panel.figure.steady.isVisible())
    assert "In the trial" not in editor.statements.text()
    release(line, line.point_at(18))
    assert stated(editor) == pytest.approx((2, 10, 12, 18, 30), abs=0.6)
    assert len(means(panel)) == 6 and panel.figure.steady.isVisible() and panel.figure.own.isVisible()
    assert "If that went on" in editor.statements.text()
    assert ends == (line.point_at(0), line.point_at(100))


def test_the_models_follow_a_tag_and_the_keys(opened, qtbot):
    editor = opened(two_arms()).editor
    panel, line = editor.panel, editor.panel.markers
    qtbot.waitUntil(lambda: bool(means(panel)), timeout=20_000)
    before, upper, tag = means(panel), stated(editor)[3], line.tags()[3].center()
    rise = line.point_at(10) - line.point_at(0)
    press(line, tag)
    move(line, tag + rise)
    assert panel.asked.dragging and all(mean > before[name] for name, mean in means(panel).items())
    release(line, tag + rise)
    assert (dragged := stated(editor)[3]) == pytest.approx(upper + 10, abs=0.6)
    QTest.keyClick(line.handles[3], Qt.Key.Key_Up)
    assert stated(editor)[3] == dragged + 0.5
    drag(line, QPointF(100, 100), QPointF(100, 150))
    assert stated(editor)[3] == dragged + 0.5


def test_a_private_turn_has_the_models_without_their_names(window, opened, qtbot):
    opened(two_arms())
    window.session.select(expert="e1")
    window.menus.actions["Hand Over to the Expert"].trigger()
    settle()
    click(window.guest.deck.currentWidget().begin)
    editor = window.guest.deck.currentWidget().editor
    editor.commit(beta(6, 34))
    key = editor.panel.figure.key
    qtbot.waitUntil(lambda: bool(key.rows), timeout=20_000)
    assert "Average time alive" in str(key.rows) and "Weibull" not in str(key.rows)


def test_unseen_results_give_no_curve_and_no_models(opened):
    panel = opened(two_arms(seen=False)).editor.panel
    assert not panel.task.busy and panel.preview is None and not panel.figure.steady.isVisible()
    assert len(panel.figure.legend.entries) == 1


def test_another_way_of_asking_has_the_curve_beside_it(opened):
    editor = opened(two_arms()).editor
    assert editor.aside.isHidden()
    choose(editor.method_choice, "roulette")
    assert "The share of patients alive in the trial" in visible_text(editor.aside)


@pytest.mark.parametrize("seen", [True, False])
def test_pages_and_forms_show_the_curve(qapp, seen):
    study = two_arms(seen=seen)
    sent = questionnaire(study, study.experts[1], 1)
    ((_, rows),) = workbook.sheets(Source("form.xlsx", form_bytes(sent)))
    assert ("At 12 months: 60% alive (50% to 69%). Still followed: 58." in str(rows)) == seen
    assert page_bytes(sent).count(b"data:image/svg+xml") == 2 * seen
    assert (b"/Subtype /Image" in paper_bytes(sent)) == seen


@pytest.fixture
def importing(opened, qtbot, tmp_path, monkeypatch):
    """Gives the editor of a new question, and its dialog on a file."""

    def with_file(text):
        question = Question.make(name="Question 1", kind="survival", settings={"target_time": 60})
        editor = opened(Study.of([question]), "Questions").settings.editors["survival"]
        (path := tmp_path / "rows.csv").write_text(text)
        monkeypatch.setattr(trial, "files_to_open", lambda *_: [path])
        click(editor.import_rows)
        qtbot.waitUntil(lambda: hasattr(editor, "dialog") and not editor.dialog.task.busy)
        return editor, editor.dialog

    return with_file


def test_a_file_of_two_arms_gives_both_and_then_a_later_time(window, importing):
    editor, dialog = importing("os_months,status,trt\n2,1,A\n14,0,A\n5,1,B\n9,1,B\n20,0,B\n")
    choose(dialog.arm, "B")
    assert dialog.found.text() == "3 patients, of whom 2 died."
    click(dialog.take)
    type_in(editor.later_time, "96")
    click(editor.later)
    names = ["B at 60 months", "A at 60 months", "B from 60 to 96 months", "B at 96 months"]
    assert [one.name for one in window.session.study.questions] == names
    window.session.undo()
    window.session.undo()
    assert len(window.session.study.questions) == 1 and not window.session.study.all(TrialRows)


def test_the_dialog_names_a_fault_and_takes_another_column(importing, qtbot):
    _, dialog = importing("time,status,x\n2,1,0\n14,2,1\n")
    assert "coded 1 and 2" in dialog.problem.text() and not dialog.take.isEnabled()
    choose(dialog.event_column, 2)
    qtbot.waitUntil(dialog.take.isEnabled)
    assert dialog.found.text() == "2 patients, of whom 1 died."


@pytest.mark.parametrize("agreed", [True, False])
def test_counting_the_trial_after_answers_and_erasing_rows_are_confirmed(window, opened, monkeypatch, agreed):
    editor = opened(two_arms(), "Questions").settings.editors["survival"]
    monkeypatch.setattr(trial, "confirm", lambda *_: agreed)
    editor.seen.click()
    assert window.session.question.trial.results_seen == editor.seen.isChecked() != agreed
    editor.erase.click()
    assert bool(window.session.study.all(TrialRows)) == editor.erase.isVisible() != agreed
