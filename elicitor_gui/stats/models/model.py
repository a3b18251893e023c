"""What every sampling model declares: its data, its default priors and how it updates a prior."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from pydantic import ValidationError

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.families import Mixture, Truncated
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.improper import Improper, ImproperPrior
from elicitor_gui.stats.models.rescaling import Rescaling
from elicitor_gui.stats.updating.likelihoods import Likelihood
from elicitor_gui.stats.updating.mixtures import ConjugateMixture
from elicitor_gui.stats.updating.predictive import Predictive, averaged
from elicitor_gui.stats.updating.sample import LARGEST, MAX_OBSERVATIONS, MAX_SIZE, Sample
from elicitor_gui.stats.updating.single import Limits, Updated, update_single
from elicitor_gui.stats.updating.worth import expected_information

RULES = {
    "uniform": "Uniform",
    "haldane": "Haldane",
    "jeffreys": "Jeffreys",
    "reference": "Reference",
    "flat_variance": "Flat variance",
}
"""Ways to choose a default prior. Haldane's is flat in the log-odds, or in the log of a positive value."""


@dataclass(frozen=True)
class Default:
    rule: str
    prior: Prior
    formula: str
    """What the density is proportional to."""
    curve: Distribution | Improper
    """What is drawn: the prior, or for several parameters its shape in one of them."""

    @property
    def title(self) -> str:
        return RULES[self.rule]

    @property
    def proper(self) -> bool:
        return not isinstance(self.prior, ImproperPrior)


@dataclass(frozen=True)
class EffectiveSize:
    """The amount of data that a prior is worth.

    Examples
    --------
    >>> effective_sample_size(Beta(3, 7), observe("binomial", successes=9, trials=12)).exact
    True

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    value: float
    exact: bool
    """If not, it is that of a conjugate mixture fitted to the prior."""


@dataclass(frozen=True)
class Model(ABC):
    name: str
    title: str
    about: str
    """What the parameter is."""
    symbol: str
    scales: tuple[Rescaling, ...]

    fields: ClassVar[dict[str, str]]
    """The numbers of a `Sample` that it uses, and their names for people."""
    observations: ClassVar[str]
    """What to type as raw data."""
    window: ClassVar[tuple[float, float]] = (0.1, 4.0)
    """The values over which default priors are drawn."""
    gives: ClassVar[str] = "value"
    """The kind of question that it suits."""
    assumed: ClassVar[str] = ""
    """The field without which nothing can be said of a planned sample."""

    def sample(self, data: ArrayLike | None = None, **numbers: Any) -> Sample:
        """A checked sample, from raw `data` or from the summary `numbers`."""
        given = {name: value for name, value in numbers.items() if value is not None}
        if data is not None:
            given = self.summary_of(data) | given
        try:
            sample = Sample(model=self.name, **given)
        except ValidationError as error:
            field = str(error.errors()[0]["loc"][0])
            raise InputError(
                f"{self.fields.get(field, field)} must be a finite number, below 1e100."
            ) from None
        self.check(sample)
        return sample

    def summary_of(self, data: ArrayLike) -> dict[str, Any]:
        """The fields of a `Sample` that raw data decide."""
        values = number_list(data, "data")
        if values.size > MAX_OBSERVATIONS or np.abs(values).max(initial=0) > LARGEST:
            raise InputError(f"Give at most {MAX_OBSERVATIONS} values, none larger than 1e100.")
        return self.summarise(values)

    @abstractmethod
    def summarise(self, values: Floats) -> dict[str, Any]: ...

    @abstractmethod
    def check(self, sample: Sample) -> None:
        """Raise `InputError` if no data could have given these numbers."""

    def planned_size(self, sample: Sample) -> float:
        """What was fixed before the data were seen."""
        return sample.size

    def planned(self, layout: Sample, size: float, theta: float) -> Sample:
        """A typical sample at `theta`, with the categories, unit and `assumed` number of `layout`."""
        kept = {name: getattr(layout, name) for name in ("labels", "whole", self.assumed) if name}
        if self.assumed and not kept[self.assumed]:
            wanted = self.fields[self.assumed].lower()
            raise Refusal("unfinished", f"Give the {wanted} that you expect, for worths and predictions.")
        return self.sample(**kept, **self.typical(layout, size, theta))

    def typical(self, layout: Sample, size: float, theta: float) -> dict[str, Any]:
        """The other fields of a `planned` sample."""
        raise Refusal("unfinished", "This model gives worths and predictions only once it has data.")

    def resizable(self, sample: Sample) -> bool:
        return sample.size > 0

    def resized(self, sample: Sample, size: float) -> Sample:
        """The same pattern of results, in a sample of another size."""
        return sample.model_copy(update={"size": size, "total": round(sample.total * size / sample.size)})

    @abstractmethod
    def defaults(self, sample: Sample) -> list[Default]:
        """Its default priors, the recommended one first. Of the sample only the layout is used."""

    def expected(self, theta: float) -> Sample | None:
        """The average result of one observation at `theta`; None for several parameters."""
        return None

    def parts(self, sample: Sample) -> tuple[str, ...]:
        """The labels of a posterior's marginals."""
        return ("",)

    @abstractmethod
    def update(self, prior: Prior, sample: Sample, limits: Limits) -> Updated: ...

    @abstractmethod
    def likelihood(self, sample: Sample, part: str = "") -> Likelihood: ...

    @abstractmethod
    def predictive(self, prior: Prior, sample: Sample, part: str) -> Predictive: ...

    @abstractmethod
    def effective_size(self, prior: Prior, sample: Sample, part: str) -> EffectiveSize | None: ...

    def require_count(self, sample: Sample, field: str) -> None:
        value = float(getattr(sample, field))
        if not (0 <= value <= MAX_SIZE and value.is_integer()):
            raise InputError(f"{self.fields[field]} must be a whole number from 0 to 1e12.")


class OneParameter(Model):
    needs: ClassVar[tuple[str, str]]
    """What the data must hold for the likelihood to fade towards the lower and the upper end."""
    statistic: ClassVar[str]
    whole_numbers: ClassVar[bool] = False

    @abstractmethod
    def observed(self, sample: Sample) -> float:
        """The value of the `statistic`."""

    @abstractmethod
    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        """The chance, given θ, that the `statistic` is `value` or less."""

    def worth(self, mixture: Mixture, sample: Sample) -> float:
        """The amount of such data that the likelihood's `mixture` for a prior is worth."""
        return expected_information(mixture)

    def domain(self, sample: Sample) -> Limits:
        return self.likelihood(sample).domain

    def update(self, prior: Prior, sample: Sample, limits: Limits) -> Updated:
        needs = self.needs if sample.size or sample.total else ("at least one observation",) * 2
        return update_single(prior, sample, self.likelihood(sample), limits, needs)

    def predictive(self, prior: Prior, sample: Sample, part: str) -> Predictive:
        if not isinstance(prior, Distribution):
            raise InputError(f"This model needs a prior for a single quantity, not a {prior.family} prior.")
        cdf = averaged(
            prior,
            self.likelihood(sample),
            self.domain(sample),
            lambda t, theta: self.at_most(t, theta, sample),
        )
        return Predictive(self.statistic, self.observed(sample), self.whole_numbers, cdf)

    def effective_size(self, prior: Prior, sample: Sample, part: str) -> EffectiveSize | None:
        if not isinstance(prior, Distribution):
            return None
        try:
            if (mixture := _mixture(prior, self.likelihood(sample))) is None:
                return None
            return EffectiveSize(self.worth(mixture, sample), mixture.error == 0)
        except InputError:
            return None

    def power_priors(self, lower: float = 0, **powers: float) -> list[Default]:
        """Default priors of the form θ^power above `lower`, by rule."""
        priors = {rule: Improper(lower, math.inf, power) for rule, power in powers.items()}
        return [Default(rule, prior, prior.formula(self.symbol), prior) for rule, prior in priors.items()]


def _mixture(prior: Distribution, likelihood: Likelihood) -> ConjugateMixture | None:
    """The prior is cut to what the model allows, as it is for the posterior."""
    (lower, upper), (low, high) = prior.support(), likelihood.domain
    if lower < low or upper > high:
        prior = Truncated(prior, *(end if math.isfinite(end) else None for end in (low, high)))
    return likelihood.mixture(prior)


def require_whole_numbers(values: Floats, what: str) -> None:
    if ((values < 0) | (values != np.round(values))).any():
        raise InputError(f"{what} must be whole numbers, 0 or more.")
