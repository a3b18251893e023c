"""Separate questions that share one whole."""

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.pooling.combining import beliefs_of
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.groups import share_group, share_groups, use_dirichlet
from elicitor_gui.study.study import Study
from tests.reference import real_data
from tests.studies import answer, experts

OWN = {
    "sure": stats.beta(40, 360, 0, 100),
    "vague": stats.beta(3, 3, 0, 100),
    "rest": stats.beta(4, 6, 0, 100),
}
LEVELS = [0.05, 0.5, 0.95]


@pytest.fixture
def study():
    questions = [Question(id=name, name=name, lower=0, upper=100, share_group="All") for name in OWN]
    answers = [answer(one, "e0", OWN[one.id].ppf(QUARTILES).tolist()) for one in questions]
    return Study.of([*experts(1)[0], *questions, *answers])


def drawn(study):
    scope = {}
    exec(el.write_study(study, "scipy"), scope)
    return el.joint_draws(study, 20_000).columns, scope["draw_priors"](20_000, seed=1)


def test_each_share_keeps_its_own_prior_and_is_divided_by_the_sum(study):
    own = np.array([prior.rvs(200_000, random_state=at) for at, prior in enumerate(OWN.values())])
    expected = dict(zip(OWN, np.quantile(100 * own / own.sum(axis=0), LEVELS, axis=1).T, strict=True))
    group = share_group(beliefs_of(study), "All")
    for columns in drawn(study):
        np.testing.assert_allclose(sum(columns[name] for name in OWN), 100)
        for name in OWN:
            assert np.quantile(columns[name], LEVELS) == pytest.approx(expected[name], rel=0.04)
    for question, after in zip(group.questions, group.after, strict=True):
        assert after.ppf(LEVELS) == pytest.approx(expected[question.name], rel=0.03)


def test_one_dirichlet_is_a_choice_and_widens_the_share_that_was_sure(study):
    chosen = study.after(use_dirichlet(study, "All", True))
    for columns in drawn(chosen):
        assert np.quantile(columns["sure"], 0.95) > 2 * OWN["sure"].ppf(0.95)
    assert share_group(beliefs_of(chosen.after(use_dirichlet(chosen, "All", False))), "All").dirichlet is None


def test_cotopaxis_shares_keep_their_spread():
    study = el.load(real_data("cotopaxi"))
    for label in share_groups(study):
        group = share_group(beliefs_of(study), label)
        for before, after in zip(group.before, group.after, strict=True):
            assert after.ppf(0.95) < 1.4 * before.ppf(0.95) / group.total
