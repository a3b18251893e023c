import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import InputError
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.pooling import METHODS, pool
from elicitor_gui.stats.pooling.populations import pool_populations
from elicitor_gui.stats.population import NormalPopulation
from elicitor_gui.study import editing
from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.pooling.choosing import choose, undecided
from elicitor_gui.study.pooling.combining import result, study_prior
from elicitor_gui.study.pooling.comparison import compare
from elicitor_gui.study.pooling.consensus import Stance, sign, signatures
from elicitor_gui.study.pooling.expert_priors import expert_priors, set_weights, spread_weights
from elicitor_gui.study.pooling.pool_preview import LEVELS, preview_of
from elicitor_gui.study.pooling.sources import COOKE
from elicitor_gui.study.records.decision import Decision, Recipe, SignOff
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.round import Round
from tests.studies import answer, generated_study, small_study

STUDY = small_study()
DOSE, FLOOD = STUDY.questions


def put(study, *records):
    return study.after(study.edit("Test", records))


def test_the_default_is_the_consensus_else_the_only_answer_else_the_linear_pool():
    blank = small_study(answered=False)
    assert study_prior(blank, FLOOD) is None
    assert study_prior(put(blank, answer(FLOOD, "e1", 0.3)), FLOOD).source == "Expert Birch"
    pooled = study_prior(STUDY, FLOOD)
    assert (pooled.source, pooled.chosen, pooled.prior.p) == ("Linear pool", False, pytest.approx(0.65 / 3))
    assert study_prior(put(STUDY, answer(FLOOD, GROUP, 0.9)), FLOOD).prior.p == 0.9


def test_weights_of_one_and_zero_give_that_experts_own_prior():
    study = STUDY.after(set_weights(STUDY, DOSE, {"e1": 0, "e2": 0}))
    assert study_prior(study, DOSE).prior.spec() == prior_of(DOSE, STUDY.answer("dose", "e0", 1)).spec()
    assert study_prior(study, FLOOD).prior.p == pytest.approx(0.65 / 3)
    assert study_prior(study.after(spread_weights(study, DOSE)), FLOOD).prior.p == 0.2


def test_subgroups_and_rounds_narrow_the_pool():
    study = put(STUDY, *(one.but(groups=("Field",)) for one in STUDY.experts[:2]))
    study = put(study, Round(number=2), answer(FLOOD, "e0", 0.6, round=2))
    assert result(study, FLOOD, Recipe(source="linear", group="Field")).prior.p == pytest.approx(0.475)
    assert result(study, FLOOD, Recipe(source="linear", group="Field", round=1)).prior.p == pytest.approx(
        0.275
    )
    with pytest.raises(InputError, match="Nobody in Lab"):
        result(study, FLOOD, Recipe(source="linear", group="Lab"))


@pytest.mark.parametrize("source", [*METHODS, *COOKE])
def test_a_chosen_prior_stays_as_it_was_and_says_when_the_answers_move_on(source):
    study = generated_study(4, 12)
    question = study.questions[1]
    study = study.after(choose(study, question, Recipe(source=source)))
    held = study_prior(study, question)
    assert (held.chosen, held.stale) == (True, "")
    assert 0 <= held.prior.support()[0] < held.prior.support()[1] <= 100
    revised = [answer(question, one.id, (1, 2, 3), levels=question.levels) for one in study.experts]
    later = study_prior(put(study, *revised), question)
    assert later.prior.spec() == held.prior.spec()
    assert "changed" in later.stale


def test_a_chosen_prior_is_never_reinterpreted_in_a_new_unit():
    study = STUDY.after(choose(STUDY, DOSE, Recipe(source="log")))
    grams = DOSE.but(unit="g")
    assert study_prior(put(study, grams), grams) is None


def test_a_pool_chosen_for_every_question_leaves_a_consensus_alone():
    study = put(STUDY, answer(FLOOD, GROUP, 0.9))
    assert undecided(study, Recipe(source="linear")) == [DOSE]
    assert undecided(study, Recipe(source="consensus")) == [FLOOD]


def test_a_summary_is_stored_as_one_family_with_its_error():
    (change,) = choose(STUDY, DOSE, Recipe(source="linear", summarised=True)).changes
    assert not build(change.after.accepted.spec).parts
    assert "out by at most" in change.after.how


def test_a_sign_off_lapses_when_the_consensus_changes():
    with pytest.raises(InputError, match="no consensus"):
        sign(STUDY, FLOOD, ["e0"], True)
    study = put(STUDY, answer(FLOOD, GROUP, 0.2))
    study = study.after(sign(study, FLOOD, ["e0"], True), sign(study, FLOOD, ["e1"], False, "Too low"))
    assert [one.stance for one in signatures(study, FLOOD)] == [
        Stance.AGREES,
        Stance.DISSENTS,
        Stance.WAITING,
    ]
    assert "Signed off by 1 of 3. Expert Birch dissents." in study_prior(study, FLOOD).how
    first, second, _ = signatures(put(study, answer(FLOOD, GROUP, 0.3)), FLOOD)
    assert (first.stance, second.stance, second.dissent) == (Stance.LAPSED, Stance.LAPSED, "Too low")


def test_removing_an_expert_removes_their_dissent_and_a_prior_that_was_theirs_alone():
    study = put(STUDY, answer(FLOOD, GROUP, 0.2))
    study = study.after(
        sign(study, FLOOD, ["e1"], False, "Too low"),
        choose(study, DOSE, Recipe(source="expert", expert="e1")),
    )
    study = study.after(editing.remove(study, study.experts[1]))
    assert not [record for record in study.records() if isinstance(record, SignOff | Decision)]


@pytest.mark.parametrize("method", METHODS)
def test_what_is_drawn_agrees_with_the_exact_pools(method):
    study, weights = generated_study(5, 4, seed=3), np.array([1, 0, 2, 0.5, 1])
    for question in study.questions:
        panel = expert_priors(study, question)
        drawn = compare(study, preview_of(question, panel, "", np.linspace(1, 99, 5)), weights, method)
        whole = pool([one.prior for one in panel], weights, method)
        without = pool([one.prior for one in panel], weights * [1, 1, 0, 1, 1], method)
        (line,) = [line for line in drawn.results if line.key == method]
        assert whole.cdf(line.quantiles) == pytest.approx(LEVELS, abs=1e-3)
        assert without.cdf(drawn.without[2].quantiles) == pytest.approx(LEVELS, abs=1e-3)
        x = whole.ppf(np.linspace(0.002, 0.998, 250))
        assert drawn.shifts[2] == pytest.approx(np.abs(whole.cdf(x) - without.cdf(x)).max(), abs=2e-3)
        assert drawn.shifts[1] == pytest.approx(0, abs=1e-12)


def test_the_pool_of_populations_is_their_weighted_geometric_mean():
    def log_density(prior, mean, variance):
        spread = stats.invgamma(prior.r / 2, scale=prior.r * prior.s**2 / 2)
        return spread.logpdf(variance) + stats.norm(prior.m, np.sqrt(variance / prior.k)).logpdf(mean)

    first, second = NormalPopulation(100, 2, 5, 10), NormalPopulation(130, 0.5, 9, 25)
    at = np.array([90, 110, 140]), np.array([50, 900, 300])
    gaps = log_density(pool_populations([first, second], [3, 1]), *at)
    gaps -= 0.75 * log_density(first, *at) + 0.25 * log_density(second, *at)
    assert np.ptp(gaps) < 1e-10


@pytest.mark.parametrize(("later", "source"), [((60, 70, 80), "Linear pool"), ((20, 30, 50), "Consensus")])
def test_a_consensus_is_the_default_only_until_an_expert_says_something_new(later, source):
    study = small_study()
    dose = study.questions[0]
    study = study.after(study.edit("", [answer(dose, GROUP, (1, 2, 3))]))
    chosen = study.after(choose(study, dose, Recipe(source="consensus")))
    second = [Round(number=2), answer(dose, "e0", later, round=2)]
    default, held = (study_prior(one.after(one.edit("", second)), dose) for one in (study, chosen))
    told = source != "Consensus"
    assert (default.source, "since the consensus of round 1" in " ".join(default.notes)) == (source, told)
    assert (held.source, "since the consensus of round 1" in held.stale) == ("Consensus", told)
    agreed_again = study.after(study.edit("", [*second, answer(dose, GROUP, (4, 5, 6), round=2)]))
    assert study_prior(agreed_again, dose).prior.median() == pytest.approx(5, abs=0.1)
