"""The Priors tab, through the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from scipy import stats

from elicitor_gui.store.log import read_study
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.analysis import Analysis, Constraints, Observations
from elicitor_gui.study.study import Study
from elicitor_gui.ui.widgets.task import TaskBar
from tests.priors_studies import DOSE, FLOOD, MIX, RATE, data, study_with
from tests.ui.user_actions import (
    choose,
    click,
    click_text,
    drag,
    move,
    press,
    release,
    settle,
    type_in,
    visible_text,
)

TRIAL = data(RATE, "binomial", successes=14, trials=25)


@pytest.fixture
def wait(qtbot, window):
    def until_idle():
        qtbot.waitUntil(lambda: not any(bar.busy for bar in window.findChildren(TaskBar)), timeout=30_000)
        settle()

    return until_idle


@pytest.fixture
def page(opened, wait):
    def turn_to(name, *records, question=RATE, study=None):
        tab = opened(study or study_with(*records), "Priors")
        tab.session.select(question.id)
        found = tab.turn_to(name)
        wait()
        return found

    return turn_to


def row(table, label):
    return next(cells for cells in table.rows if cells[0] == label)


def pick(table, label):
    click(table, table.visualItemRect(table.item(table.rows.index(row(table, label)), 0)).center())


def test_typed_data_are_compared_saved_and_undone(page, wait, tmp_path):
    view = page("Update and compare")
    assert "No data yet" in visible_text(view)
    type_in(view.data.numbers["successes"], "9")
    wait()
    assert "Still to give: trials" in visible_text(view)
    type_in(view.data.numbers["trials"], "12")
    wait()
    assert row(view.table, "Uniform")[1:4] == ("71.4", "46.2", "90.9")
    assert len(view.figure.lines.strokes) == 2 * len(view.table.rows) == 16
    assert read_study(tmp_path / "study.elicit").get(Observations, RATE.id).summary == {
        "successes": 9,
        "trials": 12,
    }
    view.session.undo()
    wait()
    assert view.data.numbers["trials"].text() == ""
    assert view.table.header[-1] == "Predicts"


def test_a_threshold_is_placed_dragged_and_saved_once(page, wait):
    view = page("Update and compare", TRIAL)
    scale = view.threshold_scale
    click(scale, scale.point_at(30))
    wait()
    edits = len(view.session.study.history)
    drag(scale, scale.point_at(30), scale.point_at(60))
    wait()
    assert view.session.study.get(Analysis, RATE.id).thresholds == {"": 60}
    assert len(view.session.study.history) == edits + 1
    assert row(view.table, "Uniform")[4] == f"{100 * stats.beta(15, 12).sf(0.6):.3g}%"


def test_dragging_the_amount_of_data_changes_nothing_that_is_saved(page, wait):
    view = page("Update and compare", TRIAL)
    scale, study = view.size_scale, view.session.study
    press(scale, scale.point_at(25))
    move(scale, scale.point_at(2000))
    assert float(view.table.rows[0][1]) == pytest.approx(56, abs=0.3)
    release(scale, scale.point_at(2000))
    wait()
    assert view.verdict.text().startswith("If there were")
    assert view.session.study is study
    view.export.copy_table()
    assert "successes 14, trials 25" in QGuiApplication.clipboard().text()
    type_in(view.size_field, "250")
    wait()
    assert row(view.table, "Haldane")[2] == f"{100 * stats.beta(140, 110).ppf(0.025):.3g}"
    click_text(view, "Actual")
    wait()
    assert view.shown.sample.size == 25


def test_a_posterior_that_does_not_exist_is_neither_drawn_nor_exported(page):
    view = page("Update and compare", data(RATE, "binomial", successes=0, trials=12))
    assert row(view.table, "Haldane")[1] == "no posterior"
    assert "needs at least one success" in view.notes.text()
    view.table.selectRow(len(view.table.rows) - 1)
    choose(view.view, "one")
    assert [stroke.style() for *_, stroke in view.figure.lines.strokes] == [Qt.PenStyle.DashLine]
    QGuiApplication.clipboard().setText("before")
    view.export.copy_code("stan")
    assert QGuiApplication.clipboard().text() == "before"
    view.table.selectRow(len(view.table.rows) - 2)
    view.export.copy_code("scipy")
    code = " ".join(QGuiApplication.clipboard().text().replace("#", "").split())
    assert "Response_rate = stats.beta(" in code
    assert "It already includes these data" in code


def test_the_prior_predictive_and_a_robust_prior(page, wait):
    view = page("Update and compare", TRIAL)
    choose(view.view, "predictive")
    wait()
    assert view.predictive.isVisible()
    assert list(view.predictive.legend.entries) == ["Expected by Study prior: Linear pool", "Seen"]
    assert "conflict" in view.notes.text()
    click(view.robust)
    wait()
    pick(view.table, "Robust study prior")
    click(view.adopter.button)
    wait()
    assert study_prior(view.session.study, RATE).source == "Linear pool, robust"


def test_pasting_and_importing(page, wait, dialogs, tmp_path):
    view = page("Update and compare", question=DOSE)
    view.data.values.edit.setPlainText("Dose\n20\n30\n40")
    view.data.values.send()
    wait()
    assert [view.data.numbers[key].text() for key in ("observations", "sample_mean", "sample_sd")] == [
        "3",
        "30",
        "10",
    ]
    (tmp_path / "trial.csv").write_text("age;dose\n50;1,5\n60;2,5\n")
    dialogs.expect_files(tmp_path / "trial.csv")
    click_text(view, "Import…")
    wait()
    assert view.data.values.text() == "1.5 2.5"
    choose(view.data.columns, next(iter(view.data.columns.options)))
    wait()
    choose(view.data.model, "poisson")
    wait()
    assert row(view.table, "Haldane")[1] == "55"
    dialogs.expect_files(tmp_path / "posteriors.csv")
    view.export.save_table()
    assert "Haldane,55" in (tmp_path / "posteriors.csv").read_text(encoding="utf-8-sig")
    click_text(view, "Clear")
    wait()
    assert "No data yet" in visible_text(view)


def test_a_doubtful_decimal_mark_is_asked_about(page, wait, dialogs, tmp_path):
    view = page("Update and compare", question=DOSE)
    (tmp_path / "doses.csv").write_text("1.500\n2.250\n")
    dialogs.expect_files(tmp_path / "doses.csv")
    click_text(view, "Import…")
    wait()
    assert "could mean" in view.data.note.text()
    choose(view.data.decimal, "comma")
    wait()
    assert view.data.values.text() == "1500 2250"


def test_shares_are_compared_one_at_a_time_and_events_are_explained(page, wait):
    view = page("Update and compare", data(MIX, "multinomial", (9, 1, 2)), question=MIX)
    choose(view.part, "Clay")
    wait()
    assert row(view.table, "Uniform")[1] == "0.2"
    view.session.select("flood")
    wait()
    assert "a single number" in visible_text(view)


def test_default_priors_are_listed_rescaled_and_saved(page):
    view = page("Default priors")
    assert row(view.table, "Haldane") == ("Haldane", "p^(-1) (1 - p)^(-1)", "none", "improper")
    choose(view.scale, list(view.scale.options)[1])
    assert view.priors.x.low < -5 < 5 < view.priors.x.high
    assert list(view.flatness.legend.entries) == ["Jeffreys", "Flat in p", "Flat in log-odds"]
    click(view.adopter.button)
    assert study_prior(view.session.study, RATE).prior.describe() == "100 × Beta(alpha 0.5, beta 0.5)"
    for model in view.model.options:
        choose(view.model, model)
        for scale in view.scale.options:
            choose(view.scale, scale)
    assert view.table.rows[view.table.chosen][0].startswith("Reference")
    assert not view.adopter.button.isEnabled()


def test_numerical_priors(page, wait):
    view = page("Numerical priors", question=DOSE)
    choose(view.parameter, "scale")
    type_in(view.start, "1")
    type_in(view.end, "4")
    click_text(view, "Compute")
    wait()
    assert view.curve.ratios * view.curve.values == pytest.approx(view.curve.relative_to, rel=1e-4)
    click(view.adopter.button)
    saved = study_prior(view.session.study, DOSE)
    assert saved.prior.median() == pytest.approx(2, rel=1e-3)
    assert "scale in scipy.stats.gamma (a = 3, loc = 0)" in saved.how
    type_in(view.start, "-1")
    click_text(view, "Compute")
    wait()
    assert "must stay above 0" in visible_text(view)
    assert not view.adopter.button.isEnabled()


def test_a_reference_prior_has_a_band_and_can_be_cancelled(page, wait, qtbot):
    view = page("Numerical priors")
    choose(view.rule, "reference")
    choose(view.model, ("bernoulli", True))
    click_text(view, "Compute")
    wait()
    assert "95% Monte Carlo band" in view.figure.legend.entries
    choose(view.model, ("triangular", True))
    type_in(view.settings["m"], "100000")
    click_text(view, "Compute")
    qtbot.waitUntil(view.task.isVisible)
    click_text(view, "Cancel")
    assert "Stopped" in visible_text(view)
    assert view.curve is None


def test_maximum_entropy_from_an_expert(page):
    view = page("Maximum entropy", question=DOSE)
    assert "No maximum exists" in visible_text(view)
    choose(view.expert, "e0")
    drag(view.quantiles, view.quantiles.point_at(30), view.quantiles.point_at(40))
    assert view.session.study.get(Constraints, DOSE.id).values == (20, 40, 50)
    assert view.solution.distribution.median() == pytest.approx(40)
    type_in(view.numbers["mean"], "10")
    assert "No distribution fits" in visible_text(view)
    assert not view.adopter.button.isEnabled()
    view.session.undo()
    click(view.adopter.button)
    assert "P(x ≤ 40) = 50%" in study_prior(view.session.study, DOSE).how


def test_maximum_entropy_needs_no_question(page):
    view = page("Maximum entropy", study=Study.of([]))
    choose(view.spacing, "listed")
    type_in(view.support, "1 2 3 4 5 6")
    click(view.moments, view.moments.point_at(4.5))
    assert view.solution.distribution.pdf(6) == pytest.approx(0.347494065774061)
    type_in(view.variance, "1")
    assert view.solution.distribution.pdf(6) == pytest.approx(0.164812007594828)
    assert view.bars.isVisible()
    click_text(view, "Start again")
    assert view.solution is None


def test_random_effects(page):
    view = page("Random effects")
    click_text(view, "Use made-up data")
    assert "median 59.6" in view.verdict.text()
    assert view.figure.isVisible()
    choose(view.usual, 0.0)
    assert "Gibbs sampler would run" in visible_text(view)
    assert row(view.table, "H1")[2] == "FAILS"
    assert not view.figure.isVisible()


def test_cautions(page):
    view = page("Cautions")
    assert all(text in view.stopping.finding.text() for text in ("96.1%", "95%", "97.5%"))
    successes = view.stopping.dials[0].scale
    drag(successes, successes.point_at(9), successes.point_at(0))
    assert "no posterior" in view.stopping.finding.text()
    assert len(view.stopping.figure.legend.entries) == 2
    assert "0.312: 15.6 times" in view.steps.finding.text()
    type_in(view.steps.dials[0].field, "50")
    assert "0.02: 1 times" in view.steps.finding.text()
    distance = view.shrinkage.dials[1].scale
    distance.handles[0].setFocus()
    QTest.keyClick(distance.handles[0], Qt.Key.Key_Home)
    assert "2 with James-Stein and 1.26" in view.shrinkage.finding.text()


def test_a_threshold_is_not_shown_under_another_question(page, wait):
    view = page("Update and compare", TRIAL)
    type_in(view.threshold, "40")
    wait()
    view.session.select(DOSE.id)
    wait()
    assert view.threshold.edit.text() == ""
    view.session.select(RATE.id)
    wait()
    assert view.threshold.value() == 40
    choose(view.view, "predictive")
    wait()
    assert not view.zoom.isEnabled()


def test_a_model_that_cuts_the_prior_short_says_so(page):
    view = page("Update and compare", data(DOSE, "binomial", successes=3, trials=9), question=DOSE)
    assert "The binomial model rules out values above 1" in view.notes.text()


def test_maximum_entropy_starts_from_no_expert_on_the_experts_scale(page):
    view = page("Maximum entropy", question=DOSE)
    assert view.expert.currentText() == "No expert"
    assert view.moments.scale.low == 0
    assert 60 <= view.moments.scale.high < 100
    choose(view.expert, "e0")
    assert "fitted prior" in view.hint.text()
    choose(view.expert, "")
    assert view.session.study.get(Constraints, DOSE.id) is None


@pytest.mark.parametrize("name", ["Default priors", "Maximum entropy"])
def test_a_prior_is_not_offered_to_a_question_that_it_cannot_suit(page, name):
    view = page(name, question=FLOOD)
    assert not view.adopter.button.isEnabled()
    assert "another kind of question" in visible_text(view)
