"""One family for all the answers to a question, and a chosen family for a pool."""

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.exchange.formats import render
from elicitor_gui.study.common_family import families_for, family_notes
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.limits import approvals_withdrawn
from elicitor_gui.study.methods import form_method
from elicitor_gui.study.methods.centre_and_range import CentreAndRange
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.answer_files import questionnaire
from tests.exchange.samples import refusal_of, study_of
from tests.studies import answer, experts

DOSE = Question(id="q", name="Dose", lower=0)
LOGNORMAL, GAMMA = [20, 30, 45], [20, 30, 43]


def panel(*stated, accepted=False):
    people, names = experts(len(stated))
    answers = [answer(DOSE, f"e{at}", one) for at, one in enumerate(stated)]
    answers = [answering.accept(one, DOSE) if accepted else one for one in answers]
    return Study.of([DOSE, *people, *answers], names)


def with_family(study, family):
    return study.after(change_question(study, study.questions[0], family=family))


def families(study, round=None):
    return [one.prior.family for one in expert_priors(study, study.questions[0], round)]


def test_it_is_fitted_to_every_answer_but_one_with_a_family_of_its_own():
    picked = Quantiles(probabilities=DOSE.levels, values=GAMMA, family="weibull")
    mode = CentreAndRange(low=10, centre=25, high=60, confidence=0.9)
    study = with_family(panel(GAMMA, mode, picked), "lognormal")
    assert families(study) == ["lognormal", "lognormal", "weibull"]
    assert questionnaire(study, study.experts[0], 1).questions[0].family == "lognormal"


def test_an_answer_that_it_cannot_be_fitted_to_stays_in_the_pool_and_is_named():
    study = with_family(panel(GAMMA, Quantiles(probabilities=(0.1, 0.9), values=(10, 60))), "skew_normal")
    held = study_prior(study, study.questions[0])
    assert [part.family == "skew_normal" for part in held.prior.parts] == [True, False]
    (note,) = (one for one in held.notes if one.code == "other_family")
    assert f"{study.label('e1')} (it cannot be fitted)" in note


def test_an_answer_that_it_misses_is_named():
    study = with_family(panel(GAMMA, [10, 48, 50]), "gamma")
    (note,) = family_notes(study, study.questions[0])
    assert (note.code, note.endswith(f": {study.label('e1')}.")) == ("family_misses", True)


@pytest.mark.parametrize(
    ("fields", "values", "family"),
    [
        ({"kind": "count"}, (None, None, 4, 2, 5), "negative_binomial"),
        ({"settings": {"lump": "zero"}}, (0.3, None, None, 30, 20, 45), "weibull"),
    ],
)
def test_counts_and_the_rest_of_a_lump_follow_it(fields, values, family):
    question = Question(name="Falls", lower=0, family=family, **fields)
    way = form_method(question)
    assert family in families_for(question)
    assert way.from_values(question, values).prior(question).family == family


def test_only_a_prior_whose_curve_changes_loses_its_approval():
    study = panel(LOGNORMAL, GAMMA, accepted=True)
    assert families(study) == ["lognormal", "gamma"]
    edit = change_question(study, DOSE, family="gamma")
    assert approvals_withdrawn(edit) == 1
    after = study.after(edit)
    assert [(one.withdrawn, bool(one.accepted)) for one in after.answers_to("q")] == [
        (True, False),
        (False, True),
    ]
    assert families(after) == ["gamma", "gamma"]


@pytest.mark.parametrize("accepted", [False, True])
def test_a_locked_round_never_moves(accepted):
    study = panel(LOGNORMAL, GAMMA, accepted=accepted)
    study = study.after(rounds.open_next(study))
    before = [one.prior.spec() for one in expert_priors(study, DOSE, 1)]
    study = study.after(study.edit("", [answer(DOSE, "e0", GAMMA, round=2)]))
    for family in ("normal", "weibull"):
        study = with_family(study, family)
        assert [one.prior.spec() for one in expert_priors(study, study.questions[0], 1)] == before
        assert families(study, 2) == [family, "gamma"]


def test_an_accepted_consensus_stays_as_the_group_saw_it():
    study = panel(GAMMA)
    agreed = answering.accept(answer(DOSE, GROUP, LOGNORMAL), DOSE)
    study = with_family(study.after(study.edit("", [agreed])), "weibull")
    assert QuestionTopic(study, study.questions[0]).consensus(1).accepted == agreed.accepted


def test_it_is_a_column_in_tables():
    table = "question,lower,common family\nDose,0,{}"
    assert study_of(table.format("Log-normal")).questions[0].family == "lognormal"
    assert "no family called “bell”" in str(refusal_of(table.format("bell")))
    exported = render(with_family(panel(GAMMA), "weibull"), "csv").data
    assert families(study_of(exported)) == ["weibull"]


def test_a_pool_is_summarised_by_the_chosen_family_with_its_true_error():
    pool = el.pool([el.Gamma(4, 0.2), el.Gamma(30, 0.6)])
    summary, x = el.summarise(pool, family="weibull"), np.linspace(0, 200, 4001)
    fitted = stats.weibull_min(summary.distribution.shape, scale=summary.distribution.scale)
    known = (stats.gamma(4, scale=5).cdf(x) + stats.gamma(30, scale=1 / 0.6).cdf(x)) / 2
    assert summary.error == pytest.approx(np.abs(fitted.cdf(x) - known).max(), rel=0.01)
    with pytest.raises(el.Refusal, match="needs an upper limit"):
        el.summarise(pool, family="beta")
    study = panel(GAMMA, [40, 50, 60])
    study = study.after(choose(study, DOSE, Recipe(source="linear", summarised=True, family="logistic")))
    held = study_prior(study, DOSE)
    assert (held.prior.family, held.stale, held.notes[0].code) == ("logistic", "", "summarised")
