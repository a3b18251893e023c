"""Earlier studies, conjugate mixtures and planning, through the window."""

import pytest
from PySide6.QtGui import QGuiApplication

from elicitor_gui.study.earlier.editing import change_studies
from elicitor_gui.study.earlier.predicting import studies_of
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.ui.widgets.task import TaskBar
from tests.priors_studies import RATE, study_with
from tests.ui.user_actions import choose, click, click_text, settle, type_in, visible_text


@pytest.fixture
def wait(qtbot, window):
    def until_idle():
        qtbot.waitUntil(lambda: not any(bar.busy for bar in window.findChildren(TaskBar)), timeout=30_000)
        settle()

    return until_idle


def test_studies_are_typed_pasted_changed_and_mixed_with_the_experts(opened, wait):
    page = opened(study_with(), "Decide").turn_to("Earlier studies")
    rows, session = page.rows, page.session
    assert "No earlier studies yet" in visible_text(page)
    for field, text in (
        (rows.name, "Ash"),
        (rows.numbers["successes"], "50"),
        (rows.numbers["trials"], "40"),
    ):
        type_in(field, text)
    click(rows.enter)
    assert "more successes than trials" in rows.note.text()
    type_in(rows.numbers["successes"], "5")
    click(rows.enter)
    QGuiApplication.clipboard().setText("Elm\t3\t55\nOak\t9\t30")
    click_text(rows, "Paste")
    rows.table.selectRow(1)
    type_in(rows.numbers["successes"], "4")
    click(rows.enter)
    wait()
    assert rows.table.rows == [("Ash", "5", "40"), ("Elm", "4", "55"), ("Oak", "9", "30")]
    type_in(page.weight, "30%")
    wait()
    click(page.mix)
    assert study_prior(session.study, RATE).prior.weights.tolist() == [0.7, 0.3]
    rows.table.selectRow(0)
    click(rows.remove)
    wait()
    assert "have changed" in page.standing.text()
    session.undo()
    wait()
    assert len(studies_of(session.study, RATE).rows) == 3 and not study_prior(session.study, RATE).stale


def test_a_pool_is_stored_as_a_robust_conjugate_mixture(opened, wait):
    page = opened(study_with(), "Priors").turn_to("Pools")
    wait()
    choosing = page.choosing
    choosing.conjugate.click()
    choosing.robust.click()
    assert "0.2: 100 × Beta(alpha 1, beta 1)" in choosing.mixture.text()
    click(choosing.use)
    assert study_prior(page.session.study, RATE).source == "Linear pool, as a robust conjugate mixture"
    assert choosing.standing.text().startswith("✓")


def test_priors_are_compared_before_any_data(opened, wait):
    page = opened(study_with(), "Priors").turn_to("Update and compare")
    wait()
    type_in(page.threshold, "20")
    choose(page.side, True)
    wait()
    assert page.table.header[4:] == ("P(below)", "Prior worth", "Predicts")
    chance = study_prior(page.session.study, RATE).prior.cdf(20)
    assert float(page.table.rows[0][4].rstrip("%")) == pytest.approx(100 * chance, abs=0.1)
    choose(page.view, "predictive")
    type_in(page.size_field, "200")
    wait()
    assert page.predictive.isVisible() and page.shown.sample.size == 200


def test_the_studies_alone_can_be_chosen_among_the_pools(opened, wait):
    study = study_with()
    study = study.after(change_studies(study, RATE, rows=[{"successes": 9, "trials": 30}]))
    page = opened(study, "Priors").turn_to("Pools")
    wait()
    page.board.select(source="studies")
    click(page.choosing.use)
    assert study_prior(page.session.study, RATE).source == "Earlier studies"
