"""Counts and lumps in a study's pools, scores, formulas and rounds."""

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.plots.scale import Scale
from elicitor_gui.study.exact_chances import exact_chances
from elicitor_gui.study.joint.implied import derived_prior
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.consistency import side_by_side
from elicitor_gui.study.methods.count_quantiles import QuantilesOfCount
from elicitor_gui.study.pooling.combining import result
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.pooling.pool_preview import LEVELS, preview_of
from elicitor_gui.study.priors.sensitivity import compare
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.scoring.weights import classical_model, decision_maker
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.movement import Move, change_in_words
from tests.count_studies import ASKED, count_study
from tests.studies import answer, experts

STUDY = count_study()


def question(id):
    return STUDY.get(Question, id)


@pytest.mark.parametrize("id", ASKED)
def test_the_live_preview_follows_each_pool(id):
    held = expert_priors(STUDY, question(id))
    priors, weights = [one.prior for one in held], np.array([[0.5, 0.3, 0.2], [0.1, 0, 0.9]])
    x = Scale.showing(priors, question(id)).slices
    preview = preview_of(question(id), held, "", x)
    for method in question(id).traits.pooling.methods:
        live = preview.pooled(method, weights)
        for row, quantiles, cdf in zip(weights, live.quantiles, live.cdfs, strict=True):
            pooled = el.pool(priors, row, method)
            assert quantiles == pytest.approx(pooled.ppf(LEVELS), rel=0.01, abs=0)
            assert cdf == pytest.approx(pooled.cdf(x), abs=0.002)


def test_results_keep_whole_numbers_and_lumps():
    assert decision_maker(STUDY, "outbreaks", "equal").distribution.whole_numbers
    assert decision_maker(STUDY, "effect", "equal").distribution.chance_of(0) == pytest.approx(0.4)
    total, cost = (derived_prior(STUDY, question(id), "e0").prior for id in ("total", "cost"))
    assert total.whole_numbers
    assert cost.chance_of(0) == pytest.approx(1 - 0.6 * stats.poisson(3.818).sf(0), abs=0.01)
    for id in "closures", "cases", "effect", "spill":
        simple = result(STUDY, question(id), Recipe(source="linear", summarised=True)).prior
        assert simple.parameters["at_zero"] == pytest.approx(0.4)


def test_a_calibrated_expert_is_not_punished_for_ties():
    (expert,), names = experts(1)
    truths = stats.poisson(0.5).ppf((np.arange(20) + 0.5) / 20)
    asked = [
        Question(id=f"q{i}", name=f"q{i}", position=i, kind="count", truth=x) for i, x in enumerate(truths)
    ]
    said = QuantilesOfCount(probabilities=(0.05, 0.5, 0.95), values=(0, 0, 2))
    study = Study.of([expert, *asked, *(answer(one, expert.id, said) for one in asked)], names)
    assert classical_model(study).experts[0].calibration > 0.05


def test_what_is_said_of_them():
    assert exact_chances(question("outbreaks"), el.Poisson(2)) == (
        "With its ends, the 90% interval from 0 to 5 has a chance of 98.3%."
    )
    assert side_by_side(el.Poisson(1), el.Poisson(1))[1] == "The two agree closely."
    topic = QuestionTopic(STUDY, question("effect"))
    move = Move(topic, "e0", topic.get("e0", 1), topic.get("e2", 1))
    assert change_in_words(move).endswith("the chance of exactly 0 mm from 40% to 70%")
    with pytest.raises(el.InputError, match="A count is one outcome"):
        compare(STUDY, question("outbreaks"))
