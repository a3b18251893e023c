"""The differences between studies, from the ratio that is asked to tau."""

import json
import math

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.exchange.formats import render
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.families import shifted
from elicitor_gui.study.implied_parts import implied_parts
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.priors.tau import tau_prior
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.references import read_formula
from elicitor_gui.study.study import Study
from tests.reference import cases, check
from tests.studies import answer, experts

QUARTILES = [0.25, 0.5, 0.75]
RATIOS = [2, 3, 5]
TAUS = np.log(RATIOS) / 3.92


def asked(**settings):
    question = Question(id="q", name="Spread", kind="heterogeneity", settings=settings)
    people, names = experts(2)
    return Study.of(
        [question, *people, *(answer(question, one.id, RATIOS) for one in people)], names
    ), question


@cases("heterogeneity")
def test_reference_cases(case):
    def compute(ratio, sd=None):
        ratio = shifted(el.Gamma(ratio["shape"], ratio["rate"]), ratio["shift"])
        return {
            "tau_quantiles": el.tau_from_ratio(ratio, sd).ppf([0.025, 0.5, 0.975]),
            "band_probabilities": el.heterogeneity_bands(ratio).values(),
        }

    check(case, compute)


def test_tau_is_a_whole_distribution_that_can_be_stored():
    tau = build(el.tau_from_ratio(shifted(el.LogNormal(0.5, 1.2), 1), sd=8).spec())
    known, factor = stats.lognorm(1.2, 1, math.exp(0.5)), 8 * math.sqrt(3) / math.pi / 3.92
    assert tau.mean() == pytest.approx(factor * known.expect(math.log))
    assert tau.cdf([-1, 2]) == pytest.approx([0, known.cdf(math.exp(2 / factor))])
    assert tau.pdf(2) == pytest.approx((tau.cdf(2.0001) - tau.cdf(1.9999)) / 0.0002)


@pytest.mark.parametrize(
    ("ratio", "sd"), [(el.Gamma(2, 1), None), (shifted(el.Gamma(2, 1), 1), 0), (3, None)]
)
def test_a_ratio_below_one_or_an_impossible_sd_is_refused(ratio, sd):
    with pytest.raises(el.InputError):
        el.tau_from_ratio(ratio, sd)


@pytest.mark.parametrize(
    ("settings", "factor"),
    [
        ({}, 1),
        ({"effect_measure": "control"}, 1),
        ({"effect_measure": "continuous", "outcome_sd": 8}, 4.41063),
        ({"effect_measure": "continuous"}, 0.551329),
    ],
)
def test_the_study_has_a_prior_for_tau(settings, factor):
    assert tau_prior(*asked(**settings)).ppf(QUARTILES) == pytest.approx(factor * TAUS, rel=0.02)


@pytest.mark.parametrize("settings", [{"outcome_sd": 8}, {"effect_measure": "continuous", "outcome_sd": 0}])
def test_an_sd_that_cannot_be_used_is_refused(settings):
    with pytest.raises(el.InputError, match="SD"):
        Question.make(name="Spread", kind="heterogeneity", settings=settings)


def test_tau_outlives_a_summary_and_other_kinds_have_none():
    study, question = asked()
    study = study.after(choose(study, question, Recipe(source="linear", summarised=True, family="lognormal")))
    assert tau_prior(study, question).median() == pytest.approx(TAUS[1], rel=0.02)
    with pytest.raises(el.Refusal, match="not about the differences"):
        tau_prior(study, Question(name="Dose"))


def test_tau_is_in_draws_formulas_code_and_json():
    study, _ = asked()
    variance = Question(name="Variance", kind="derived", position=1)
    study = study.after(study.edit("", [variance]))
    study = study.after(study.edit("", [read_formula(study, variance, "[Spread: tau] * [Spread: tau]")]))
    drawn = el.joint_draws(study, 100).columns
    np.testing.assert_allclose(drawn["Spread: tau"], np.log(drawn["Spread"]) / 3.92)
    np.testing.assert_allclose(drawn["Variance"], drawn["Spread: tau"] ** 2)
    assert "Spread_tau <- 0.255102" in el.write_study(study, "jags")
    tau = json.loads(render(study, "json").data)["study_priors"][0]["implied"]["tau"]
    assert tau["median"] == pytest.approx(TAUS[1], rel=0.02)


def test_an_answer_from_before_the_question_was_of_this_kind_implies_nothing():
    _, question = asked()
    assert (implied_parts(question, el.Normal(3, 2)), question.settings.read_back(el.Normal(3, 2))) == (
        {},
        (),
    )


def test_the_expert_reads_the_bands_in_times_and_never_tau():
    _, question = asked()
    response = Quantiles(probabilities=(0.1, 0.75), values=(math.exp(0.392), math.exp(1.96)))
    said = response.feedback(question, response.prior(question)).statements
    assert said[0] == "Small differences between studies (up to 1.5 times): a chance of 10%."
    assert "tau" not in " ".join([question.text, *said])
