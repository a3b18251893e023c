"""Survival curves at extremes, against SciPy's distributions and a plain dense grid."""

import numpy as np
import pytest
from scipy import special, stats

import elicitor_gui as el
from elicitor_gui.stats.families import Shifted
from elicitor_gui.stats.survival.constant_hazard import ConstantHazard, HazardWindow, implied_hazard
from elicitor_gui.stats.survival.curves import SURVIVAL_MODELS, SurvivalCurves
from elicitor_gui.stats.survival.data_alone import TrialFit
from elicitor_gui.stats.survival.grid import SurvivalGrid
from elicitor_gui.stats.survival.likelihood import TrialLikelihood
from elicitor_gui.stats.survival.posterior import SurvivalPosterior
from elicitor_gui.stats.survival.preview import CurvePreview

LEVELS = [0.025, 0.5, 0.975]
AS_IN_FLEXSURV = {
    "exponential": lambda rate: stats.expon(scale=1 / rate),
    "weibull": lambda shape, scale: stats.weibull_min(shape, scale=scale),
    "gompertz": lambda shape, rate: stats.gompertz(rate / shape, scale=1 / shape),
    "lognormal": lambda meanlog, sdlog: stats.lognorm(sdlog, scale=np.exp(meanlog)),
    "log_logistic": lambda shape, scale: stats.fisk(shape, scale=scale),
    "gamma": lambda shape, rate: stats.gamma(shape, scale=1 / rate),
}


def trial(size, shape=1.2):
    generator = np.random.default_rng(size)
    lived, followed = 30 * generator.weibull(shape, size), generator.uniform(12, 36, size)
    return np.minimum(lived, followed), lived <= followed


def dense_weibull(times, events, opinion, target, seen, at):
    """The 95% interval and median of survival at `at`, from every row."""
    s = special.expit(np.linspace(-6, 4, 2500))[:, None]
    k, x, h = np.exp(np.linspace(-1.5, 2.5, 1000)), times / target, -np.log(s)
    powers = np.array([np.sum(x**one) for one in k])
    logs = events.sum() * np.log(h * k) + (k - 1) * np.log(x[events]).sum() - h * powers - np.log(k) ** 2 / 2
    logs -= seen * special.logsumexp(logs, axis=1, keepdims=True)
    weights = special.softmax(logs + stats.beta.logpdf(s, *opinion) + np.log(s * (1 - s)))
    kept = weights > 1e-12
    return np.quantile(
        (s ** ((at / target) ** k))[kept], LEVELS, weights=weights[kept], method="inverted_cdf"
    )


MANY, SOME = trial(10_000), trial(300)
HARD = {
    "10,000 patients": (*MANY, (6, 34), 60),
    "a sharp opinion in conflict": (*MANY, (3000, 7000), 60),
    "a sharp opinion": (*SOME, (2000, 8000), 60),
    "days": (30.4 * SOME[0], SOME[1], (6, 34), 1825),
    "inside follow-up": (*MANY, (60, 10), 6),
    "heavy ties": (np.ceil(SOME[0] / 12) * 12, SOME[1], (6, 34), 60),
}


@pytest.mark.parametrize("seen", [True, False])
@pytest.mark.parametrize("name", HARD)
def test_the_posterior_agrees_with_a_dense_grid(name, seen):
    times, events, opinion, target = HARD[name]
    found = el.survival_posterior(times, events, el.Beta(*opinion), target, seen=seen).survival(1.5 * target)
    wanted = dense_weibull(times, events, opinion, target, seen, 1.5 * target)
    assert found.ppf(LEVELS) == pytest.approx(wanted, abs=0.03 * np.ptp(wanted))


@pytest.mark.parametrize("name", SURVIVAL_MODELS)
def test_the_usual_parameters_give_the_same_curve_and_likelihood(name):
    model, (times, events) = SURVIVAL_MODELS[name], MANY
    curve = SurvivalCurves(model, 60, 0.2, model.shape(np.array([0.3 * bool(model.reach)])))
    usual = AS_IN_FLEXSURV[name](**{key: value[0] for key, value in curve.parameters().items()})
    assert curve.survival([0, 7, 60, 200])[0] == pytest.approx(usual.sf([0, 7, 60, 200]))
    assert curve.dying([12, 13])[0, 0] == pytest.approx(1 - usual.sf(13) / usual.sf(12))
    found = TrialLikelihood(times, events, 60)(model, -np.log([0.2]), np.array([0.3 * bool(model.reach)]))
    wanted = usual.logpdf(times[events]).sum() + usual.logsf(times[~events]).sum()
    assert found[0] == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize("name", SURVIVAL_MODELS)
def test_without_data_every_curve_falls_through_the_opinion(name):
    curves = el.survival_posterior([], [], el.Beta(0.5, 0.5), 60, name, seen=False)
    alive = curves.draws(2000, 1).survival([0, 1e-3, 30, 60, 61, 6000])
    assert (alive[:, 0] == 1).all() and (np.diff(alive) <= 0).all() and (alive >= 0).all()
    assert stats.kstest(alive[:, 3], stats.beta(0.5, 0.5).cdf).pvalue > 0.01


def test_an_opinion_in_per_cent_gives_the_same_shares():
    share, per_cent = el.Beta(2, 300), Shifted(el.Beta(2, 300), stretch=100)
    one, other = (el.survival_posterior(*SOME, opinion, 60).band([60, 90]) for opinion in (share, per_cent))
    assert one == pytest.approx(other)
    fitted = el.fit(per_cent.ppf([0.25, 0.5, 0.75]), [0.25, 0.5, 0.75], lower=0, upper=100)["beta"]
    for opinion in (fitted, stats.beta(2, 300, scale=100)):
        assert el.survival_posterior(*SOME, opinion, 60).band([60, 90]) == pytest.approx(one, rel=1e-3)
    with pytest.raises(el.Refusal, match="below 0% or above 100%"):
        el.survival_posterior(*SOME, el.Normal(0.1, 0.2), 60)


@pytest.mark.parametrize("seen", [True, False])
def test_the_preview_is_close_to_the_posterior(seen):
    likelihood, opinion = TrialLikelihood(*trial(1000), 60), el.Beta(6, 34)
    grids = [SurvivalGrid(likelihood, model) for model in SURVIVAL_MODELS.values()]
    preview = CurvePreview(grids, np.linspace(0, 240, 21), 240)
    for grid, curve in zip(grids, preview(opinion, seen).values(), strict=True):
        posterior = SurvivalPosterior(grid, opinion, seen)
        assert curve.survival == pytest.approx(posterior.band(preview.times)[1], abs=0.004)
        assert curve.restricted_mean == pytest.approx(posterior.restricted_mean(240).mean(), rel=0.005)


@pytest.mark.parametrize(
    ("times", "events", "code", "cause"),
    [
        ([3, 4], [0, 0], "no_events", "No patient died"),
        ([], [], "no_events", "no patients"),
        ([3, 4], [1, 2], "invalid_event", "Row 2 has the event code 2"),
        ([3, 4], [1, None], "invalid_event", "Row 2 has no event code"),
        ([0, 4], [1, 1], "invalid_time", "Row 1 has the time 0"),
        ([3, -4], [1, 1], "invalid_time", "Row 2 has the time -4"),
        ([3, None], [1, 1], "invalid_time", "Row 2 has no time"),
        ([3, "soon"], [1, 1], "invalid_time", "must be a number"),
        ([3, 4], [1], "unequal_lengths", "2 and 1"),
    ],
)
def test_bad_rows_are_refused_by_their_cause(times, events, code, cause):
    with pytest.raises(el.Refusal, match=cause) as caught:
        el.kaplan_meier(times, events)
    assert caught.value.code == code


def test_too_few_deaths_are_said():
    with pytest.warns(el.ElicitorWarning, match="No patient died"):
        el.survival_posterior([3, 4], [0, 0], el.Beta(6, 34), 60)
    with pytest.raises(el.Refusal, match="two different times"):
        TrialFit(TrialLikelihood([3, 3, 9], [1, 1, 0], 60), SURVIVAL_MODELS["weibull"])


def test_a_curve_that_reaches_zero_stays_there_with_no_band():
    curve = el.kaplan_meier([1, 2, 3, 4], [1, 1, 1, 1])
    assert curve.survival([2, 4, 50]).tolist() == [0.5, 0, 0]
    assert np.isnan(curve.band([4, 50])).all()
    assert curve.restricted_mean(50) == 2.5


def test_a_constant_hazard_from_the_start_depends_only_on_its_rate():
    scenario = ConstantHazard(HazardWindow(0, 10, 1, 0, deaths=4, exposure=200), 60)
    assert scenario.quantiles == pytest.approx(np.exp(-60 * stats.lognorm(0.5, scale=0.02).isf(LEVELS)))
    assert [note.code for note in scenario.notes] == ["few_events"]
    assert implied_hazard(0.1, target=60, since=30, alive_then=0.4) == pytest.approx(np.log(4) / 30)
    with pytest.raises(el.Refusal, match="later than 12"):
        ConstantHazard(HazardWindow(12, 30, 0.6, 0.01, 21, 600), 12)
