"""The posterior of a prior that is not conjugate, by quadrature."""

from functools import lru_cache
from typing import Any

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.quadrature import Integrated
from elicitor_gui.stats.spec import Spec
from elicitor_gui.stats.updating.likelihoods import Likelihood
from elicitor_gui.stats.updating.sample import Sample

_LEVELS = special.ndtr([-7.5, -5.5, -3.5, -1.7, 0, 1.7, 3.5, 5.5, 7.5]).astype(float)


class NumericalPosterior(Integrated):
    def __init__(
        self,
        prior: Distribution | Improper,
        sample: Sample,
        likelihood: Likelihood,
        limits: tuple[float, float],
    ) -> None:
        self.prior, self.sample, self.likelihood, self.limits = prior, sample, likelihood, limits

    def support(self) -> tuple[float, float]:
        return self.limits

    def log_kernel(self, x: Floats) -> Any:
        return self.prior.logpdf(x) + self.likelihood.log(x)

    def _moment(self, order: int, about: float) -> float:
        """A likelihood that fades as fast as the power grows leaves a moment finite under any proper prior,
        though a heavy tail may still be adding to it at the farthest nodes."""
        endless = np.isinf(self.limits)
        if isinstance(self.prior, Improper) or (np.array(self.likelihood.end_powers)[endless] < order).any():
            return super()._moment(order, about)
        ends = self.quadrature.nodes[[0, -1]]
        beyond = np.array([self.prior.cdf(ends[0]), self.prior.sf(ends[1])])[endless]
        with np.errstate(all="ignore"):
            offsets = ends[endless] - about
            logs = order * np.log(np.abs(offsets)) + self.likelihood.log(ends[endless]) + np.log(beyond)
        rest = np.sign(offsets) ** order @ np.exp(logs - self.quadrature.log_total)
        return self.quadrature.moment(order, about, finite=True) + float(rest)

    def first_edges(self) -> Floats:
        return landmarks(self.prior, self.likelihood)

    def corners(self) -> Floats:
        return np.empty(0) if isinstance(self.prior, Improper) else self.prior.corners().clip(*self.limits)

    def describe(self) -> str:
        return f"Posterior, by quadrature, of {self.prior.describe()}"

    def spec(self) -> Spec:
        numbers = self.sample.model_dump(exclude_defaults=True, exclude={"model", "labels"})
        named = zip(("lower", "upper"), self.limits, strict=True)
        numbers |= {name: limit for name, limit in named if np.isfinite(limit)}
        return Spec(
            family="posterior", parameters=numbers, parts=(self.prior.spec(),), labels=(self.sample.model,)
        )


def landmarks(prior: Distribution | Improper, likelihood: Likelihood) -> Floats:
    """Where the prior and the likelihood each have their bulk."""
    with np.errstate(all="ignore"):
        return np.concatenate([_prior_landmarks(prior), likelihood.spread(_LEVELS)])


@lru_cache(maxsize=256)
def _prior_landmarks(prior: Distribution | Improper) -> Floats:
    """Remembered, since a drag updates the same prior many times."""
    return np.empty(0) if isinstance(prior, Improper) else prior.landmarks()
