"""A study's survival questions, joined with their trials."""

import pytest
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.study.records.survival_choices import TimeSpan
from elicitor_gui.study.survival.account import SurvivalAccount
from elicitor_gui.study.survival.arms import difference
from elicitor_gui.study.survival.choices import change_choices, timeline_of
from elicitor_gui.study.survival.editing import remove_trial
from elicitor_gui.study.survival.other_times import time_checks
from elicitor_gui.study.survival.results import Extrapolation
from tests.extrapolated import arm, beta, put, two_arms, with_later_time
from tests.reference import cases, check
from tests.studies import answer

LEVELS = [0.025, 0.5, 0.975]


def arms_of(study, expert=None):
    return [Extrapolation(study, question, expert) for question in study.questions[:2]]


def chosen(study, **fields):
    return study.after(change_choices(study, study.questions[0], "Choose", **fields))


def codes(notes):
    return {note.code for note in notes}


@cases("two_arms")
def test_the_chance_that_the_treated_do_better(case):
    def compute(control, treated, concordance):
        shapes = ((one["a"], one["b"]) for one in (control, treated))
        untreated, on_treatment = arms_of(two_arms(*shapes, concordance))
        return {"p_treated_higher": difference(on_treatment, untreated).chance_higher}

    check(case, compute)


def test_a_trial_that_the_experts_saw_is_not_counted_again():
    control = arms_of(two_arms())[0]
    for one in control.models.values():
        assert one.at_target == pytest.approx(stats.beta(6, 34).ppf(LEVELS), abs=2e-4)
    assert "exponential_ignores_data" in codes(SurvivalAccount(control).notes)
    unseen = arms_of(two_arms(seen=False))[0]
    # The reference case survival_posterior/weibull.
    assert unseen.models["weibull"].at_target == pytest.approx([0.0517, 0.1023, 0.1744], abs=5e-4)
    assert unseen.models["weibull"].restricted_mean[0] == pytest.approx(27.33, abs=0.02)
    assert "exponential_ignores_data" not in codes(SurvivalAccount(unseen).notes)


def test_arms_whose_trial_was_not_seen_are_independent():
    apart, together = (difference(*arms_of(two_arms(concordance=one, seen=False))) for one in (0.5, 0.95))
    assert apart.interval == pytest.approx(together.interval)


def test_the_difference_is_the_same_from_either_arm_and_in_any_unit():
    study = two_arms()
    control, treated = arms_of(study)
    found = difference(treated, control)
    assert found.restricted_mean == pytest.approx(
        treated.used.restricted_mean[0] - control.used.restricted_mean[0]
    )
    assert difference(control, treated).interval == pytest.approx(-found.interval[::-1])
    question = study.questions[0]
    in_years = question.but(settings=question.settings.but(target_time=5, time_unit="years"))
    control, treated = arms_of(put(study, in_years, answer(in_years, "e0", beta(6, 34))))
    assert difference(treated, control).restricted_mean == pytest.approx(found.restricted_mean, rel=1e-3)


def test_an_expert_has_curves_of_their_own():
    study = two_arms()
    study = put(study, answer(study.questions[0], "e1", beta(30, 70)))
    theirs = Extrapolation(study, study.questions[0], "e1")
    assert theirs.used.at_target == pytest.approx(stats.beta(30, 70).ppf(LEVELS), abs=2e-4)
    assert theirs.other_arms == []
    # By the reference fits, AIC plus gap is least for the log-logistic, and the Weibull conflicts.
    assert theirs.used.name == "log_logistic" and "conflict" not in codes(theirs.notes)
    assert "conflict" in codes(Extrapolation(chosen(study, model="weibull"), study.questions[0], "e1").notes)


def test_arms_share_their_model_horizon_and_cycle():
    study = two_arms()
    assert len({one.used.name for one in arms_of(study)} - {"exponential"}) == 1
    assert [timeline_of(study, one).cycles for one in study.questions] == [240, 240]
    study = chosen(study, model="gompertz", horizon=TimeSpan(length=30, unit="years"))
    study = chosen(study, cycle=TimeSpan(length=3, unit="weeks"))
    for one in arms_of(study):
        assert (one.used.name, one.timeline.horizon, one.timeline.cycles) == ("gompertz", 360, 522)
    assert "infinite_mean" in codes(arms_of(study)[0].notes)
    apart = study.after(change_choices(study, study.questions[1], "Choose", model="gamma"))
    assert "models_differ" in codes(arms_of(apart)[0].notes)
    with pytest.raises(InputError, match="at most 6,000 cycles"):
        chosen(study, cycle=TimeSpan(length=1, unit="days"))


def test_a_model_in_which_some_never_die_is_not_the_default():
    levelling = [
        arm(name, [*range(1, 41), *[50] * 60], [1] * 40 + [0] * 60) for name in ("Control", "Treated")
    ]
    levelling = [one._replace(died=tuple(time**2 / 100 for time in one.died)) for one in levelling]
    control = arms_of(two_arms((60, 40), (60, 40), arms=levelling))[0]
    assert min(control.models.values(), key=lambda one: one.misfit).name == "gompertz"
    assert control.used.posterior.chance_of_infinite_mean() == 0


def test_a_later_time_is_a_check_and_moves_no_curve():
    before, after = (arms_of(one(two_arms((12, 28))))[0] for one in (lambda study: study, with_later_time))
    (found,) = time_checks(after)
    assert found.time == 120
    assert found.judged == pytest.approx(stats.beta(5, 35).ppf(LEVELS), abs=0.003)
    assert after.used.restricted_mean[0] == before.used.restricted_mean[0]
    hopeful = SurvivalAccount(arms_of(with_later_time(two_arms(), share=(90, 10)))[0])
    assert [note.code for note in hopeful.findings if note.warns] == ["other_time"]


def test_a_trial_with_one_death_still_gives_curves():
    scant = [arm(name, [3, 9, 20], [1, 0, 0]) for name in ("Control", "Treated")]
    account = SurvivalAccount(arms_of(two_arms(arms=scant))[0])
    assert account.arm.used.name == "weibull"
    assert "too_few_events" in codes(account.notes)


def test_what_is_lacking_is_named():
    study = with_later_time(two_arms())
    control, _, later, product = study.questions
    for held, question, expert, code in (
        (study, control, "e1", "unfinished"),
        (study, later, None, "conditional"),
        (study, product, None, "not_survival"),
        (study.after(remove_trial(study, control)), control, None, "no_trial"),
    ):
        with pytest.raises(Refusal) as caught:
            Extrapolation(held, question, expert)
        assert caught.value.code == code
