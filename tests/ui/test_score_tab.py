import threading
from importlib.resources import files

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.cells.workbook import sheets
from elicitor_gui.exchange.reading import load
from elicitor_gui.plots.saving import picture
from elicitor_gui.plots.scoring.score_sheet import figures_of
from elicitor_gui.store.log import read_study
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.records.scoring import RobustnessCheck, Scoring
from elicitor_gui.study.scoring import score_sheet
from elicitor_gui.study.scoring.weights import classical_model
from elicitor_gui.ui.score.truths import TRUTH
from tests.reference import DATA
from tests.studies import generated_study, small_study
from tests.ui.user_actions import choose, click, click_text, settle, type_in, visible_text


@pytest.fixture
def shown(qtbot):
    """The page in front, once its work is over."""

    def wait(tab, name=None):
        if name:
            click_text(tab, name)
        page = tab.deck.currentWidget()
        qtbot.waitUntil(lambda: not page.task.busy and not tab.task.busy, timeout=30_000)
        settle()
        return page

    return wait


@pytest.fixture
def tab(opened):
    return opened(generated_study(4, 10, calibration=10), "Score")


def test_the_decision_maker_becomes_every_prior_in_one_undoable_step(tab, shown, qtbot):
    page = shown(tab, "Weights")
    click(page.use)
    qtbot.waitUntil(lambda: not page.everywhere.busy)
    study = read_study(tab.session.project.path)
    quantities = [one for one in study.questions if one.kind == "quantity"]
    assert {study_prior(study, one).source for one in quantities} == {"Cooke, global weights"}
    assert not shown(tab).use.isVisible() and not page.again.isVisible()
    type_in(page.fields["cutoff"], "0")
    type_in(page.fields["overshoot"], "0.2")
    click(shown(tab).again)
    qtbot.waitUntil(lambda: not page.everywhere.busy)
    assert "overshoot 20%" in study_prior(tab.session.study, quantities[0]).how
    assert not shown(tab).again.isVisible()
    for _ in range(4):
        tab.session.undo()
    assert shown(tab).use.text() == f"Use as the prior for {len(quantities)} questions"


def test_true_values_can_be_typed_at_once_and_pages_with_nothing_to_score_are_not_offered(opened, window):
    tab = opened(generated_study(2, 2, calibration=0), "Score")
    assert window.focusWidget() is tab.deck.currentWidget().table
    assert not tab.segments.buttons["Events"].isVisible()


def click_row(table, row, column=0):
    click(table, table.visualRect(table.model().index(row, column)).center())


def enter(page, row, text):
    click_row(page.table, row, TRUTH)
    editor = page.table.indexWidget(page.model.index(row, TRUTH))
    QTest.keyClicks(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    settle()


def test_scores_follow_true_values(opened, shown):
    tab = opened(small_study(), "Score")
    assert "Nothing to score yet" in visible_text(shown(tab, "Events"))
    truths = tab.turn_to("True values")
    enter(truths, 0, "35 mg")
    assert truths.table.currentIndex().row() == 1
    enter(truths, 1, "no")
    assert [question.truth for question in tab.session.study.questions] == [35, 0]
    assert [cells[2] for cells in shown(tab, "Events").table.rows] == ["0.96", "0.8775", "0.99"]
    assert [cells[2] for cells in shown(tab, "Quantities").table.rows] == ["1", "1", "0"]
    assert "too few" in visible_text(shown(tab, "Weights"))
    tab.session.undo()
    assert "No event has both" in visible_text(shown(tab, "Events"))


def test_a_refused_true_value_stays_to_be_put_right(opened):
    page = opened(small_study(), "Score").deck.currentWidget()
    enter(page, 0, "-4")
    assert "below the lower limit" in visible_text(page)
    assert page.table.indexWidget(page.model.index(0, TRUTH)).text() == "-4"
    assert page.session.study.questions[0].truth is None


@pytest.mark.parametrize(
    ("pasted", "truths"),
    [("12,5\r\nYES\r\n", [12.5, 1]), ("12\nperhaps", [None, None]), ("1\n1\n1", [None, None])],
)
def test_a_pasted_column_is_taken_whole_or_not_at_all(opened, pasted, truths):
    page = opened(small_study(), "Score").deck.currentWidget()
    click_row(page.table, 0)
    QGuiApplication.clipboard().setText(pasted)
    QTest.keyClick(page.table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert [question.truth for question in page.session.study.questions] == truths
    QTest.keyClick(page.table, Qt.Key.Key_Delete)
    assert page.session.study.questions[0].truth is None


def test_a_dropout_is_listed_without_scores_and_can_be_scored_again(opened, shown):
    tab = opened(load(DATA / "tables" / "dropout.csv"), "Score")
    page = shown(tab, "Weights")
    assert "fewer than half as many" in visible_text(page)
    assert page.table.rows[-1][1] == "1"
    assert "Decision maker" in page.figure.legend.entries
    click(page.dropouts)
    assert "fewer than half as many" not in visible_text(shown(tab))
    tab.session.undo()
    assert not shown(tab).dropouts.isChecked()


def test_settings_are_saved_and_undone(tab, shown, tmp_path):
    page = shown(tab)
    choose(page.scheme, "item")
    type_in(page.fields["cutoff"], "0,01")
    type_in(page.fields["overshoot"], "20%")
    type_in(page.fields["power"], "7")
    assert "at most 1" in page.fields["power"].problem
    assert read_study(tmp_path / "study.elicit").get(Scoring) == Scoring(
        weights="item", cutoff=0.01, overshoot=0.2
    )
    assert shown(tab).makers.rows[0][0] == "Item weights, cut-off 0.01, overshoot 20%"
    type_in(page.fields["cutoff"], "1")
    assert "excludes every expert" in visible_text(shown(tab))
    assert not tab.export_button.isEnabled()
    for _ in range(4):
        tab.session.undo()
    assert shown(tab).makers.rows[0][0].startswith("Global weights, best cut-off")
    assert page.best.isChecked()


def test_user_weights_go_to_the_chosen_row(tab, shown):
    page = shown(tab)
    choose(page.scheme, "user")
    name = shown(tab).table.rows[2][0]
    click_row(page.table, 2)
    assert tab.session.expert.code == name
    type_in(page.weight, "3")
    assert shown(tab).table.rows[0][::5] == (name, "0.5")


def test_the_round_can_be_chosen(tab, shown):
    assert not tab.round.isVisible()
    tab.session.apply(tab.session.study.edit("Open", [Round(number=2)]))
    choose(tab.round, 1)
    assert "as of round 1" in shown(tab).summary.text()


def test_checks_join_the_study_and_follow_it(tab, shown):
    page = shown(tab, "Robustness")
    click_text(page, "Run")
    assert len(shown(tab).table.rows) == 7
    choose(page.kind, "experts")
    choose(page.most, 2)
    click_text(page, "Run")
    assert [cells[1] for cells in shown(tab).table.rows] == ["1", "4", "6"]
    choose(page.most, 4)
    assert "at most 3 can be left out" in visible_text(shown(tab))
    assert tab.session.study.get(RobustnessCheck, "experts").most == 2
    click_text(page, "Remove from the study")
    assert [check.kind for check in tab.session.study.all(RobustnessCheck)] == ["cross_validation"]
    choose(page.kind, "cross_validation")
    tab.session.apply(tab.session.study.edit("Clear", [tab.session.study.questions[0].but(truth=None)]))
    assert len(shown(tab).table.rows) == 6


def test_a_cancelled_check_is_not_saved(tab, shown, qtbot, monkeypatch):
    def endless(study, progress):
        while not threading.Event().wait(0.005):
            progress(0.5)

    monkeypatch.setattr(score_sheet, "cross_validate", endless)
    page = shown(tab, "Robustness")
    click_text(page, "Run")
    qtbot.waitUntil(page.task.cancel_button.isVisible)
    click(page.task.cancel_button)
    assert "Stopped" in visible_text(page)
    assert tab.session.study.all(RobustnessCheck) == []


def test_tables_are_copied_and_exported_with_code_names_unless_asked(tab, shown, dialogs, tmp_path):
    shown(tab)
    click_text(tab, "Copy")
    model = classical_model(tab.session.study)
    assert repr(model.information) in QGuiApplication.clipboard().text()
    assert "Panellist" not in QGuiApplication.clipboard().text()
    click(tab.names)
    shown(tab)
    for name in ("scores.xlsx", "scores.csv"):
        dialogs.expect_files(tmp_path / name)
        click_text(tab, "Export…")
        shown(tab)
    header, *rows = dict(sheets(Source.from_file(tmp_path / "scores.xlsx")))["Experts"]
    assert header[2] == "Calibration (higher is better)"
    assert [cells[2] for cells in sorted(rows)] == pytest.approx([one.calibration for one in model.experts])
    assert "Panellist 1," in (tmp_path / "scores.csv").read_text(encoding="utf-8-sig")


def test_the_example_opens_on_its_curves(opened, shown):
    page = shown(opened(load(files("elicitor_gui.resources") / "examples" / "three-experts.json"), "Score"))
    assert [cells[2] for cells in page.table.rows] == ["0.7924", "0.6968", "0.7122"]
    assert list(page.figure.legend.entries)[:3] == ["Expert 2", "Expert 3", "Expert 10"]


@pytest.mark.parametrize(("experts", "questions"), [(1, 5), (6, 10)])
def test_every_part_of_the_sheet_can_be_drawn(experts, questions):
    study = generated_study(experts, questions)
    checks = [RobustnessCheck(kind=kind) for kind in score_sheet.CHECKS]
    parts = score_sheet.score_sheet(study.after(study.edit("", checks)))
    drawn = [picture(figure, ".svg") for part in parts for _, figure in figures_of(part)]
    assert len(drawn) == {1: 5, 6: 12}[experts]
    assert all(b"better" in svg or b"best" in svg for svg in drawn)
