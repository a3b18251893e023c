"""The survival cases of the reference data."""

import math

import numpy as np
import pytest

import elicitor_gui as el
from elicitor_gui.stats.families import Beta, LogitNormal, Mixture
from elicitor_gui.stats.survival.constant_hazard import ConstantHazard
from elicitor_gui.stats.survival.curves import SURVIVAL_MODELS, SurvivalCurves
from elicitor_gui.stats.survival.data_alone import TrialFit
from elicitor_gui.stats.survival.likelihood import TrialLikelihood
from tests.reference import TRIALS, cases, check

LEVELS = [0.025, 0.5, 0.975]


def rows(name):
    return TRIALS[name]["time"], TRIALS[name]["event"]


def opinion(family, parts=(), weights=None, **numbers):
    if parts:
        return Mixture([opinion(**part) for part in parts], weights)
    return {"beta": Beta, "logit_normal": LogitNormal}[family](*numbers.values())


@cases("kaplan_meier")
def test_kaplan_meier(case):
    def compute(data, times, band, horizon):
        curve = el.kaplan_meier(*rows(data), band=band)
        table = {name: [None if math.isnan(x) else x for x in xs] for name, xs in curve.table(times).items()}
        return table | {"restricted_mean": curve.restricted_mean(horizon)}

    check(case, compute)


@cases("constant_hazard")
def test_constant_hazard(case):
    def compute(data, start, end, target, expert=None):
        scenario = ConstantHazard(el.kaplan_meier(*rows(data)).window(start, end), target)
        below, above = scenario.outside(opinion(**expert))
        return vars(scenario.window) | vars(scenario) | {"expert_below": below, "expert_above": above}

    check(case, compute)


@cases("survival_curve")
def test_curves(case):
    def compute(target, s, times, horizon, shapes):
        curves = {
            name: SurvivalCurves(SURVIVAL_MODELS[name], target, s, k or 1) for name, k in shapes.items()
        }
        return {
            name: {
                "survival": one.survival(times)[0],
                "restricted_mean": one.restricted_mean(horizon)[0],
                "mean": one.mean()[0],
            }
            for name, one in curves.items()
        }

    check(case, compute)


@cases("survival_fit")
def test_fits_to_the_data_alone(case):
    def compute(data, target, expert):
        found = {}
        for name, model in SURVIVAL_MODELS.items():
            fit = TrialFit(TrialLikelihood(*rows(data), target), model)
            gap = fit.against(opinion(**expert))
            found[name] = vars(fit) | {"s": fit.share, "expert_level": gap.level}
            found[name] |= {"gap": gap.gap, "conflict": gap.conflict}
        return found

    check(case, compute)


@pytest.mark.filterwarnings("ignore:The opinion gives a chance")
@cases("survival_posterior")
def test_posteriors(case):
    def compute(data, model, expert, seen, target, at, horizon):
        curves = el.survival_posterior(*rows(data), opinion(**expert), target=target, model=model, seen=seen)
        share, later, lived = curves.survival(target), curves.survival(at), curves.restricted_mean(horizon)
        assert np.allclose(curves.band([at])[:, 0], later.ppf(LEVELS), atol=5e-4)
        return {
            "s_mean": share.mean(),
            "s_quantiles": share.ppf(LEVELS),
            "survival_at_mean": later.mean(),
            "survival_at_quantiles": later.ppf(LEVELS),
            "restricted_mean": lived.mean(),
            "restricted_mean_quantiles": lived.ppf(LEVELS),
            "mean_median": curves.mean_quantiles(0.5),
            "p_mean_infinite": curves.chance_of_infinite_mean(),
        }

    check(case, compute)
