import json

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from scipy.optimize import brentq

from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.reading import read
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.judging.answers import standing_answers
from elicitor_gui.study.methods.population import Population
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.scoring import Scoring
from elicitor_gui.study.workshop import rounds
from tests.reference import real_data
from tests.studies import answer, generated_study, small_study
from tests.ui.user_actions import choose, click, move, press, release, type_in, visible_text


def with_records(study, *records):
    return study.of([*study.records(), *records], study.names)


def click_row(table, key):
    click(table, table.visualRect(table.model().index(table.keys.index(key), 0)).center())


def cells(table, key):
    return dict(zip(table.header, table.rows[table.keys.index(key)], strict=True))


def test_an_unanswered_question_says_what_to_do(opened):
    page = opened(small_study(answered=False), "Pools")
    assert "Nobody has finished an answer" in visible_text(page)


def test_weights_are_previewed_in_a_drag_and_saved_once(opened):
    page = opened(small_study(), "Pools")
    session = page.session
    session.select("flood")
    assert cells(page.results, "linear")["Chance"] == "21.7%"
    click_row(page.weights.table, "e1")
    assert cells(page.weights.table, "e1")["Without"] == "15%"
    slider, edits = page.weights.slider, len(session.study.history)
    middle = slider.height() / 2
    press(slider, QPointF(slider.width() / 4 + 4, middle))
    move(slider, QPointF(0, middle))
    assert (cells(page.results, "linear")["Chance"], len(session.study.history)) == ("15%", edits)
    release(slider, QPointF(0, middle))
    assert len(session.study.history) == edits + 1
    type_in(page.weights.field, "2")
    assert cells(page.weights.table, "e1")["Share"] == "50%"
    assert study_prior(read_study(session.project.path), session.question).prior.p == pytest.approx(0.25)
    click(page.weights.kind.buttons[False])
    assert cells(page.results, "linear")["Chance"] == "21.7%"
    click(page.weights.kind.buttons[True])
    session.undo()
    assert cells(page.results, "linear")["Chance"] == "15%"


def test_weights_that_make_no_pool_are_refused_beside_the_field(opened):
    study = small_study(answered=False)
    page = opened(with_records(study, answer(study.questions[0], "e0", (1, 2, 3))), "Pools")
    weights = page.weights
    click_row(weights.table, "e0")
    for text, cause in ("-1", "0 or more"), ("0", "above 0"):
        type_in(weights.field, text)
        assert cause in weights.field.problem
    assert page.board.weights == [1]


def test_the_chosen_result_reaches_the_export_and_can_be_undone(opened):
    study = small_study()
    page = opened(with_records(study, *(one.but(groups=("Field",)) for one in study.experts[:2])), "Pools")
    session = page.session
    choose(page.group, "Field")
    assert page.weights.table.keys == ["e0", "e1"]
    click_row(page.results, "log")
    click(page.choosing.summarised)
    assert "out by at most" in page.choosing.detail.text()
    click(page.choosing.use)
    assert not page.choosing.use.isEnabled()
    exported = json.loads(render(read_study(session.project.path), "json").data)
    assert "Log pool (Field), as one family" in json.dumps(exported["study_priors"])
    session.undo()
    assert "Until you choose, exports use: Linear pool" in visible_text(page)


def test_a_log_pool_that_does_not_exist_says_why(opened):
    study = small_study()
    flood = study.questions[1]
    page = opened(with_records(study, answer(flood, "e0", 0.0), answer(flood, "e1", 1.0)), "Pools")
    page.session.select("flood")
    click_row(page.results, "log")
    assert "one answer is 0% and another is 100%" in page.choosing.detail.text()
    assert not page.choosing.use.isEnabled()


def test_cooke_is_an_ordinary_pool_and_one_choice_serves_every_question(opened, qtbot):
    page = opened(generated_study(4, 10), "Pools")
    choose(page.cooke, "cooke_equal")
    assert cells(page.weights.table, "e2")["Share"] == "25%"
    page.choosing.everywhere.trigger()
    qtbot.waitUntil(lambda: not page.board.bulk.busy)
    study = page.session.study
    assert [study_prior(study, one).chosen for one in study.questions] == 2 * [True, True, True, True, False]


def test_the_decision_maker_follows_the_score_tab(opened):
    page = opened(generated_study(4, 10), "Pools")
    page.session.apply(page.session.study.edit("Weights", [Scoring(weights="item")]))
    assert page.results.keys[-1] == "cooke_item"


def test_every_excalibur_study_shows_its_experts_densities(window, tmp_path):
    for name, study in read([real_data("excalibur")]).studies.items():
        window.show_project(ProjectFile.create(tmp_path / f"{name}.elicit", study))
        page = window.workspace.turn_to("Pools")
        card = page.figure
        choose(card.views, "Density")
        figure, question = card.stack.currentWidget(), study.questions[0]
        answers = sorted(standing_answers(study, question), key=lambda one: study.label(one.expert))
        curves = [points.toList() for points, _ in figure._curves.strokes]
        assert figure.isVisible()
        assert len(curves) > len(figure.shown.experts) == len(answers) > 0, name
        for given, line, curve in zip(answers, figure.shown.experts, curves, strict=False):
            # Half of what is drawn lies below the median that the expert stated.
            stated = given.response
            at = figure.x.position(stated.values[stated.probabilities.index(0.5)])
            if not 0 < at < 1:
                assert card.close_up.isChecked(), (name, line.label)
                continue
            below = np.interp([at - 0.01, at + 0.01], np.linspace(0, 1, len(line.cdf)), line.cdf)
            assert below[0] < 0.6 and below[1] > 0.4, (name, line.label)
            peak = max(curve, key=lambda point: point.y()).x()
            around = np.interp([peak - 0.005, peak + 0.005], np.linspace(0, 1, len(line.cdf)), line.cdf)
            assert around[1] > around[0], (name, line.label)


def test_one_far_answer_does_not_squeeze_the_rest_out_of_sight(opened):
    study = small_study()
    page = opened(with_records(study, answer(study.questions[0], "e0", (1e5, 2e5, 3e5))), "Pools")
    card = page.figure
    assert card.close_up.isChecked() and card.stack.currentWidget().x.high < 1000
    click(card.close_up)
    assert card.stack.currentWidget().x.high > 3e5


def test_a_large_panel_is_lined_up_in_the_background(opened, qtbot):
    page = opened(generated_study(70, 1, calibration=0), "Pools")
    qtbot.waitUntil(lambda: not page.board.task.busy)
    assert len(page.weights.table.rows) == 70


def test_a_population_is_pooled_jointly_and_drawn_part_by_part(opened):
    study, height = small_study(), Question(id="height", position=-1, name="Height", kind="population")
    stated = [Population(median=m, quartile=m + 25, octile=m + 45, gap=30) for m in (100, 120)]
    page = opened(with_records(study, height, *map(answer, [height] * 2, ["e0", "e1"], stated)), "Pools")
    choose(page.figure.part, "mean")
    assert cells(page.results, "log")["Median"] == "110"
    click(page.choosing.use)
    assert study_prior(page.session.study, height).prior.m == pytest.approx(110)
    page.session.select("dose")
    assert page.results.selected == "linear"


def test_the_tick_is_shown_only_while_the_stored_prior_is_the_one_selected(opened):
    page = opened(small_study(), "Pools")
    session = page.session
    choosing = page.choosing
    click(choosing.use)
    assert choosing.standing.text() == "✓ Study's prior: Linear pool"
    click(choosing.summarised)
    assert choosing.standing.text() == "Study's prior: Linear pool"
    assert (
        choosing.detail.text().startswith("Selected, not stored:") and "stands in" in choosing.detail.text()
    )
    click(choosing.use)
    assert choosing.standing.text() == "✓ Study's prior: Linear pool, as one family"
    click_row(page.results, "log")
    assert "✓" not in choosing.standing.text()
    click_row(page.results, "linear")
    session.apply(session.study.edit("Revise", [answer(session.question, "e0", (1, 2, 3))]))
    assert "✓" not in choosing.standing.text() and "have changed since" in choosing.detail.text()


def test_an_overtaken_consensus_is_not_called_up_to_date(opened, window, qtbot):
    study = small_study()
    page = opened(with_records(study, answer(study.questions[0], GROUP, (20, 30, 40))), "Pools")
    session, choosing = page.session, page.choosing
    click(choosing.use)
    session.apply(rounds.open_next(session.study))
    session.apply(session.study.edit("Revise", [answer(session.question, "e0", (1, 2, 3), round=2)]))
    choosing.again.trigger()
    qtbot.waitUntil(lambda: "answered again since the consensus on “Dose”" in visible_text(window))


def test_close_up_draws_an_arrow_for_a_median_that_is_off_the_scale(opened):
    study = small_study()
    page = opened(with_records(study, answer(study.questions[0], "e2", (900, 901, 902))), "Pools")
    card = page.figure
    if not card.close_up.isChecked():
        click(card.close_up)
    figure = card.stack.currentWidget()
    assert figure.x.high < 900
    image, view = figure.grab().toImage(), figure.plotItem.vb
    row = next(one for one in figure._rows.rows if one.key == "e2")
    edge = figure.mapFromScene(view.mapViewToScene(QPointF(1, row.y)))
    inked = [
        sum(image.pixelColor(edge.x() - back, edge.y() + dy).name() == row.colour for dy in range(-9, 10))
        for back in (2, 6, 11)
    ]
    # A dot against the edge is tallest there; an arrow comes to a point.
    assert inked[0] < inked[1] < inked[2]


def test_the_median_between_two_humps_does_not_depend_on_the_scale(opened):
    study = small_study(answered=False)
    stated = (9, 10, 11), (10, 11, 12), (37, 40, 43)
    answers = [answer(study.questions[0], f"e{at}", one) for at, one in enumerate(stated)]
    page = opened(with_records(study, *answers), "Pools")
    _, near, far = (one.prior for one in page.board.prepared.preview.held_priors)
    # Half of an even mixture lies below the value at which one's upper tail equals the other's lower.
    balance = brentq(lambda x: near.sf(x) - far.cdf(x), 11, 40)
    seen = []
    for _ in range(2):
        click(page.figure.close_up)
        seen.append([line.quantiles.tolist() for line in page.board.comparison.without])
        assert page.board.comparison.without[0].median == pytest.approx(balance, rel=1e-3)
    assert seen[0] == seen[1]


def test_the_median_in_a_wide_gap_is_the_one_that_is_exported(opened):
    study = small_study(answered=False)
    dose = study.questions[0].but(lower=None)
    answers = answer(dose, "e0", (9, 10, 11)), answer(dose, "e1", (999, 1000, 1001))
    page = opened(with_records(study, dose, *answers), "Pools")
    exported = study_prior(page.session.study, dose).prior.median()
    assert page.board.comparison.results[0].median == pytest.approx(exported)
