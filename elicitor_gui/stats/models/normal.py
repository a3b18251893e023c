"""Models for normal data, with the mean, the spread or both unknown."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import Floats, Prior
from elicitor_gui.stats.families import Mixture, StudentT
from elicitor_gui.stats.improper import Improper, ImproperPopulation, raised
from elicitor_gui.stats.models.model import Default, EffectiveSize, Model, OneParameter
from elicitor_gui.stats.population import NormalPopulation
from elicitor_gui.stats.updating.likelihoods import GammaShaped, Likelihood, NormalShaped, StudentShaped
from elicitor_gui.stats.updating.predictive import Predictive
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.stats.updating.single import Limits, Updated, improper_posterior
from elicitor_gui.stats.updating.worth import expected_information

_SUMMARY = {"size": "Observations", "mean": "Sample mean", "sd": "Sample sd"}
_NOT_ALL_EQUAL = "observations that are not all equal"


class NormalData(Model):
    observations = "each measurement"

    def summarise(self, values: Floats) -> dict[str, Any]:
        if not values.size:
            return {}
        # Measuring from the first value makes equal values give an sd of exactly zero.
        offsets = values - values[0]
        sd = offsets.std(ddof=1) if values.size > 1 else 0
        return {"size": values.size, "mean": values[0] + offsets.mean(), "sd": sd}

    def check(self, sample: Sample) -> None:
        self.require_count(sample, "size")
        if sample.sd < 0 or 0 < sample.sd < 1e-100:
            raise InputError("A standard deviation cannot be negative, or smaller than 1e-100.")
        if "known" in self.fields and sample.known is None:
            raise InputError(f"Give the {self.fields['known'].lower()}.")


class NormalMean(NormalData, OneParameter):
    fields: ClassVar = {"size": "Observations", "mean": "Sample mean", "known": "Known sd"}
    window = (-4.0, 4.0)
    needs = ("at least one observation",) * 2
    statistic = "sample mean"
    assumed = "known"

    def typical(self, layout: Sample, size: float, theta: float) -> dict[str, Any]:
        return {"size": size, "mean": theta}

    def check(self, sample: Sample) -> None:
        super().check(sample)
        if sample.known is not None and sample.known < 1e-100:
            raise InputError("The known sd must be above 0.")

    def defaults(self, sample: Sample) -> list[Default]:
        return self.power_priors(-math.inf, jeffreys=0, reference=0, uniform=0, haldane=0)

    def expected(self, theta: float) -> Sample:
        return Sample(model=self.name, size=2, mean=theta, sd=1)

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return NormalShaped(sample.mean, sample.size / self._sd(sample) ** 2)

    def observed(self, sample: Sample) -> float:
        return sample.mean

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return special.ndtr((value - theta) * math.sqrt(sample.size) / self._sd(sample))

    def worth(self, mixture: Mixture, sample: Sample) -> float:
        return expected_information(mixture, self._sd(sample))

    def _sd(self, sample: Sample) -> float:
        return sample.known or sample.sd


class NormalMeanAlone(NormalMean):
    """The prior is for the mean alone. The sd is unknown too, and has its reference prior."""

    fields: ClassVar = _SUMMARY
    assumed = "sd"

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        if not sample.squares:
            raise Refusal(
                "improper_posterior",
                f"The posterior does not exist: an unknown sd needs two or more {_NOT_ALL_EQUAL}.",
            )
        return StudentShaped(sample.mean, sample.sd / math.sqrt(sample.size), sample.size - 1)

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return special.stdtr(sample.size - 1, (value - theta) * math.sqrt(sample.size) / sample.sd)

    def _sd(self, sample: Sample) -> float:
        return sample.sd


@dataclass(frozen=True)
class NormalSpread(NormalData, OneParameter):
    power: float
    """The precision is the parameter to this power."""

    fields: ClassVar = _SUMMARY | {"known": "Known mean"}
    statistic = "root mean square about the known mean"

    @property
    def needs(self) -> tuple[str, str]:  # type: ignore[override]
        more, varied = "more observations", "an observation that differs from the known mean"
        return (more, varied) if self.power > 0 else (varied, more)

    def defaults(self, sample: Sample) -> list[Default]:
        return self.power_priors(jeffreys=-1, reference=-1, uniform=0, haldane=-1)

    def expected(self, theta: float) -> Sample:
        return Sample(model=self.name, size=1, mean=theta ** (-self.power / 2), known=0)

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return GammaShaped(sample.size / 2, self._squares(sample) / 2, self.power)

    def observed(self, sample: Sample) -> float:
        return math.sqrt(self._squares(sample) / sample.size)

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return special.chdtr(sample.size, sample.size * np.maximum(value, 0) ** 2 * theta**self.power)

    def worth(self, mixture: Mixture, sample: Sample) -> float:
        return 2 * expected_information(mixture, in_events=True)

    def _squares(self, sample: Sample) -> float:
        return sample.squares + sample.size * (sample.mean - (sample.known or 0)) ** 2


class NormalBoth(NormalData):
    fields: ClassVar = _SUMMARY
    gives = "population"

    def defaults(self, sample: Sample) -> list[Default]:
        powers = {"reference": -1, "jeffreys": -1.5, "uniform": -0.5, "haldane": -1, "flat_variance": 0}
        in_sd = {rule: 2 * power + 1 for rule, power in powers.items()}
        return [
            Default(
                rule,
                ImproperPopulation(powers[rule]),
                f"{raised('σ', power)} in (μ, σ)",
                Improper(0, math.inf, power),
            )
            for rule, power in in_sd.items()
        ]

    def parts(self, sample: Sample) -> tuple[str, ...]:
        return "mean", "sd", "individual"

    def update(self, prior: Prior, sample: Sample, limits: Limits) -> Updated:
        n = sample.size
        if isinstance(prior, ImproperPopulation):
            r = n - 2 * prior.variance_power - 3
            if r <= 0 or n < 2:
                raise improper_posterior(f"at least {max(2, math.floor(n - r) + 1)} observations")
            if not sample.squares:
                raise improper_posterior(f"{_NOT_ALL_EQUAL}, or the variance collapses to zero")
            return Updated(NormalPopulation(sample.mean, n, r, math.sqrt(sample.squares / r)), math.nan)
        before = _population(prior)
        after = before.given(n, sample.mean, sample.squares)
        return Updated(after, _log_mass(after) - _log_mass(before))

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        """With the other parameter integrated out. For an individual, the normal curve that fits best."""
        if part == "sd":
            return GammaShaped(max(sample.size - 1, 0) / 2, sample.squares / 2, -2)
        if part == "mean" and sample.squares:
            return StudentShaped(sample.mean, sample.sd / math.sqrt(sample.size), sample.size - 1)
        return NormalShaped(sample.mean, sample.size / sample.squares if sample.squares else 0)

    def predictive(self, prior: Prior, sample: Sample, part: str) -> Predictive:
        known, n = _population(prior), sample.size
        if part == "sd" and n > 1:
            return Predictive(
                "sample sd",
                sample.sd,
                False,
                lambda sd: special.fdtr(n - 1, known.r, (sd.clip(0) / known.s) ** 2),
            )
        mean = StudentT(known.m, known.s * math.sqrt(1 / known.k + 1 / n), known.r)
        return Predictive("sample mean", sample.mean, False, mean.cdf)

    def effective_size(self, prior: Prior, sample: Sample, part: str) -> EffectiveSize | None:
        if isinstance(prior, NormalPopulation):
            return EffectiveSize(prior.r if part == "sd" else prior.k, True)
        return None


def _population(prior: Prior) -> NormalPopulation:
    if not isinstance(prior, NormalPopulation):
        raise InputError(f"This model needs a prior for a normal population, not a {prior.family} prior.")
    return prior


def _log_mass(population: NormalPopulation) -> float:
    """The log of the normalising constant."""
    half = population.r / 2
    return math.lgamma(half) - half * math.log(half * population.s**2) - math.log(population.k) / 2


def normal_reference_density(interest: str, value: float, nuisance: float) -> float:
    """The reference prior for normal data, up to a constant. It depends on which parameter is of interest.

    Parameters
    ----------
    interest
        ``"mean"``, ``"sd"`` or ``"mean_over_sd"``.
    value
        Of the parameter of interest.
    nuisance
        The mean where the sd is of interest, and otherwise the sd.

    Returns
    -------
    float

    Examples
    --------
    >>> normal_reference_density("mean", 3, 4)
    0.25

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    sds = {"mean": nuisance, "sd": value, "mean_over_sd": nuisance * math.sqrt(1 + value * value / 2)}
    if interest not in sds or not sds[interest] > 0:
        raise InputError("The parameter of interest is mean, sd or mean_over_sd, and the sd must be above 0.")
    return 1 / sds[interest]
