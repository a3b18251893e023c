"""Models for a result that comes as an estimate with its standard error."""

import math
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families import Mixture
from elicitor_gui.stats.models.model import Default, OneParameter
from elicitor_gui.stats.updating.likelihoods import Likelihood, LogNormalShaped, NormalShaped
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.stats.updating.worth import expected_information


class Estimate(OneParameter):
    """The estimate counts as one observation, so a prior's worth is in studies as precise as this one."""

    fields: ClassVar = {"mean": "Estimate", "sd": "Standard error"}
    observations = "each measurement"
    needs = ("an estimate",) * 2
    statistic = "estimate"
    assumed = "sd"

    def sample(self, data: ArrayLike | None = None, **numbers: Any) -> Sample:
        return super().sample(data, **numbers | {"size": 1})

    def summarise(self, values: Floats) -> dict[str, Any]:
        if values.size < 2:
            raise InputError("A standard error needs two or more measurements.")
        return {"mean": values.mean(), "sd": values.std(ddof=1) / math.sqrt(values.size)}

    def check(self, sample: Sample) -> None:
        if sample.sd < 1e-100:
            raise InputError("The standard error must be above 0.")

    def resizable(self, sample: Sample) -> bool:
        return False

    def typical(self, layout: Sample, size: float, theta: float) -> dict[str, Any]:
        return {"mean": theta}

    def defaults(self, sample: Sample) -> list[Default]:
        return self.power_priors(-math.inf, jeffreys=0, reference=0, uniform=0, haldane=0)

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return NormalShaped(sample.mean, sample.sd**-2)

    def observed(self, sample: Sample) -> float:
        return sample.mean

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return special.ndtr((value - theta) / sample.sd)

    def worth(self, mixture: Mixture, sample: Sample) -> float:
        return expected_information(mixture, sample.sd)


class RatioEstimate(Estimate):
    """The estimate is the ratio itself, and the standard error is that of its logarithm."""

    observations = "each ratio"

    def summarise(self, values: Floats) -> dict[str, Any]:
        if (values <= 0).any():
            raise InputError("A ratio must be above 0.")
        of_logs = super().summarise(np.log(values))
        return of_logs | {"mean": math.exp(of_logs["mean"])}

    def check(self, sample: Sample) -> None:
        super().check(sample)
        if sample.mean <= 0:
            raise InputError("Give the ratio itself, which is above 0, and the standard error of its log.")

    def defaults(self, sample: Sample) -> list[Default]:
        return self.power_priors(jeffreys=-1, reference=-1, haldane=-1)

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return LogNormalShaped(math.log(sample.mean), sample.sd**-2)

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return special.ndtr(np.log(np.maximum(value, 0) / theta) / sample.sd)
