"""Arms side by side: their curves drawn together, and the differences between them."""

from dataclasses import dataclass

import numpy as np

from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.curves import SurvivalCurves
from elicitor_gui.stats.survival.posterior import column_quantiles
from elicitor_gui.study.durations import converted
from elicitor_gui.study.joint.draws import joint_draws
from elicitor_gui.study.survival.results import Extrapolation

_DRAWS = 20_000


@dataclass(frozen=True)
class ArmDifference:
    """One arm less the other, each in the model that it uses, at the first arm's target and horizon."""

    chance_higher: float
    restricted_mean: float
    interval: Floats
    """The 2.5%, 50% and 97.5% points of the difference in restricted mean."""


def drawn_curves(arm: Extrapolation, model: str, judged: Floats, seed: int) -> SurvivalCurves:
    """A curve through each per cent that is `judged`: a joint draw of the opinions, which ties arms together.

    An opinion that the data update no longer matches those draws, and is drawn on its own.
    """
    posterior, place = arm.models[model].posterior, arm.study.questions.index(arm.question)
    of_share, of_shape = np.random.default_rng([seed, place + 1]).random((len(judged), 2)).T
    return posterior.through(judged / 100, of_shape) if arm.seen else posterior.at_levels(of_share, of_shape)


def difference(arm: Extrapolation, other: Extrapolation) -> ArmDifference:
    pair = [one for one in arm.study.questions if one in (arm.question, other.question)]
    draws = joint_draws(arm.study, _DRAWS, expert=arm.expert, only=pair)
    own, theirs = (
        drawn_curves(one, one.used.name, draws.columns[one.question.name], 0) for one in (arm, other)
    )
    target, horizon = arm.timeline.target, arm.timeline.horizon
    stretch = converted(1, arm.timeline.unit, other.timeline.unit)
    higher = own.survival(target) > theirs.survival(target * stretch)
    gained = own.restricted_mean(horizon) - theirs.restricted_mean(horizon * stretch) / stretch
    # From the typical curves, so that it is just the difference of the two arms' own tables.
    their_mean = other.used.posterior.typical.restricted_mean(horizon * stretch).mean() / stretch
    mean = arm.used.restricted_mean[0] - float(their_mean)
    return ArmDifference(float(higher.mean()), mean, column_quantiles(gained))
