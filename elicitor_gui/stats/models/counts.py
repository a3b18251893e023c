"""Models for counts and waiting times."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families import Beta, Mixture, shifted
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.models.model import Default, OneParameter, require_whole_numbers
from elicitor_gui.stats.updating.likelihoods import BetaShaped, GammaShaped, Likelihood, TrialsShaped
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.stats.updating.single import Limits
from elicitor_gui.stats.updating.worth import expected_information


class BinomialModel(OneParameter):
    fields: ClassVar = {"total": "Successes", "size": "Trials"}
    observations = "1 for each success and 0 for each failure"
    window = (0.005, 0.995)
    needs = ("at least one success", "at least one failure")
    statistic = "successes"
    whole_numbers = True
    jeffreys_shapes: ClassVar = (0.5, 0.5)

    def summarise(self, values: Floats) -> dict[str, Any]:
        if not np.isin(values, (0, 1)).all():
            raise InputError(f"The data must be {self.observations}.")
        return {"size": values.size, "total": values.sum()}

    def check(self, sample: Sample) -> None:
        self.require_count(sample, "total")
        self.require_count(sample, "size")
        if sample.total > sample.size:
            raise InputError("There cannot be more successes than trials.")

    def defaults(self, sample: Sample) -> list[Default]:
        shapes = dict.fromkeys(("jeffreys", "reference"), self.jeffreys_shapes)
        rows = []
        for rule, (alpha, beta) in (shapes | {"uniform": (1, 1), "haldane": (0, 0)}).items():
            kernel = Improper(0, sample.whole, alpha - 1, beta - 1)
            prior = shifted(Beta(alpha, beta), 0, sample.whole) if alpha and beta else kernel
            rows.append(Default(rule, prior, kernel.formula(self.symbol), prior))
        return rows

    def expected(self, theta: float) -> Sample:
        return Sample(model=self.name, size=1, total=theta)

    def typical(self, layout: Sample, size: float, theta: float) -> dict[str, Any]:
        return {"size": size, "total": round(size * min(max(theta / layout.whole, 0), 1))}

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return BetaShaped(sample.total, sample.size - sample.total, sample.whole)

    def observed(self, sample: Sample) -> float:
        return sample.total

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return _binomial_cdf(value, sample.size, theta / sample.whole)


class NegativeBinomialModel(BinomialModel):
    """Trials go on until a number of successes that was fixed beforehand."""

    observations = "the number of failures before each success"
    statistic = "failures"
    jeffreys_shapes: ClassVar = (0, 0.5)

    def summarise(self, values: Floats) -> dict[str, Any]:
        require_whole_numbers(values, "Numbers of failures")
        return {"size": values.size + values.sum(), "total": values.size}

    def expected(self, theta: float) -> Sample:
        return Sample(model=self.name, size=1 / theta, total=1)

    def typical(self, layout: Sample, size: float, theta: float) -> dict[str, Any]:
        return {"size": round(size / min(max(theta / layout.whole, 1e-6), 1)), "total": size}

    def planned_size(self, sample: Sample) -> float:
        return sample.total

    def observed(self, sample: Sample) -> float:
        return sample.size - sample.total

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return (value >= 0) * special.betainc(sample.total, np.floor(value) + 1, theta / sample.whole)


class PoissonModel(OneParameter):
    fields: ClassVar = {"total": "Events", "size": "Exposure"}
    observations = "the count in each unit of exposure"
    needs = ("at least one count above zero", "some exposure")
    statistic = "events"
    whole_numbers = True

    def summarise(self, values: Floats) -> dict[str, Any]:
        require_whole_numbers(values, "Counts")
        return {"size": values.size, "total": values.sum()}

    def check(self, sample: Sample) -> None:
        self.require_count(sample, "total")
        if sample.size < 0 or (sample.total and not sample.size):
            raise InputError("The exposure must be above 0.")

    def defaults(self, sample: Sample) -> list[Default]:
        return self.power_priors(jeffreys=-0.5, reference=-0.5, uniform=0, haldane=-1)

    def expected(self, theta: float) -> Sample:
        return Sample(model=self.name, size=1, total=theta)

    def typical(self, layout: Sample, size: float, theta: float) -> dict[str, Any]:
        return {"size": size, "total": round(size * max(theta, 0))}

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return GammaShaped(sample.total, sample.size)

    def observed(self, sample: Sample) -> float:
        return sample.total

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return special.pdtr(np.floor(value), theta * sample.size)


@dataclass(frozen=True)
class WaitingTimes(OneParameter):
    power: float
    """The rate is the parameter to this power."""

    fields: ClassVar = {"size": "Events", "total": "Total time"}
    observations = "the time to each event"
    statistic = "mean time"

    def typical(self, layout: Sample, size: float, theta: float) -> dict[str, Any]:
        return {"size": size, "total": size * max(theta, 1e-50) ** -self.power}

    @property
    def needs(self) -> tuple[str, str]:  # type: ignore[override]
        events, time = "more events", "a total time above zero"
        return (events, time) if self.power > 0 else (time, events)

    def summarise(self, values: Floats) -> dict[str, Any]:
        if (values < 0).any():
            raise InputError("Times cannot be negative.")
        return {"size": values.size, "total": values.sum()}

    def check(self, sample: Sample) -> None:
        self.require_count(sample, "size")
        if sample.total < 0:
            raise InputError("The total time cannot be negative.")

    def resized(self, sample: Sample, size: float) -> Sample:
        return sample.model_copy(update={"size": size, "total": sample.total * size / sample.size})

    def defaults(self, sample: Sample) -> list[Default]:
        return self.power_priors(jeffreys=-1, reference=-1, uniform=0, haldane=-1)

    def expected(self, theta: float) -> Sample:
        return Sample(model=self.name, size=1, total=theta**-self.power)

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return GammaShaped(sample.size, sample.total, self.power)

    def observed(self, sample: Sample) -> float:
        return sample.total / sample.size

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return special.gammainc(sample.size, sample.size * value * theta**self.power)

    def worth(self, mixture: Mixture, sample: Sample) -> float:
        return expected_information(mixture, in_events=True)


class UnknownTrials(OneParameter):
    """How many there were, when each was seen with a known chance."""

    fields: ClassVar = {"total": "Number seen", "known": "Chance seen"}
    observations = "the one number seen"
    needs = ("at least one observation",) * 2
    statistic = "number seen"
    whole_numbers = True

    def sample(self, data: Any = None, **numbers: Any) -> Sample:
        return super().sample(data, **numbers | {"size": 1})

    def summarise(self, values: Floats) -> dict[str, Any]:
        if values.size != 1:
            raise InputError("Give the one number seen.")
        return {"total": values[0]}

    def check(self, sample: Sample) -> None:
        self.require_count(sample, "total")
        if not 0 < (sample.known or 0) < 1:
            raise InputError("Give the chance of being seen, strictly between 0 and 1.")

    def resizable(self, sample: Sample) -> bool:
        return False

    def defaults(self, sample: Sample) -> list[Default]:
        return []

    def domain(self, sample: Sample) -> Limits:
        return 0, math.inf

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return TrialsShaped(sample.total, sample.known or 0)

    def observed(self, sample: Sample) -> float:
        return sample.total

    def at_most(self, value: Floats, theta: Floats, sample: Sample) -> Any:
        return _binomial_cdf(value, theta, sample.known)


def _binomial_cdf(value: Floats, trials: Any, p: Any) -> Any:
    count = np.floor(value)
    return np.where(count >= trials, 1.0, (count >= 0) * (1 - special.betainc(count + 1, trials - count, p)))
