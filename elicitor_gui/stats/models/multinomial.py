"""The model for counts in several categories."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import listed
from elicitor_gui.stats.distribution import Floats, Prior
from elicitor_gui.stats.improper import Improper, ImproperShares
from elicitor_gui.stats.models.counts import BinomialModel
from elicitor_gui.stats.models.model import Default, EffectiveSize, Model, require_whole_numbers
from elicitor_gui.stats.shares import Dirichlet
from elicitor_gui.stats.updating.likelihoods import Likelihood
from elicitor_gui.stats.updating.predictive import Predictive
from elicitor_gui.stats.updating.sample import MAX_SIZE, Sample
from elicitor_gui.stats.updating.single import Limits, Updated, improper_posterior

MAX_CATEGORIES = 1000


@dataclass(frozen=True)
class Multinomial(Model):
    one_share: BinomialModel
    """Each category against all the others."""

    fields: ClassVar = {}
    observations = "the count in each category, in order"
    window = BinomialModel.window
    gives = "shares"

    def sample(self, data: Any = None, **numbers: Any) -> Sample:
        return super().sample(numbers.pop("counts", None) if data is None else data, **numbers)

    def summarise(self, values: Floats) -> dict[str, Any]:
        return {"counts": tuple(values.tolist()), "size": values.sum()}

    def check(self, sample: Sample) -> None:
        require_whole_numbers(np.array(sample.counts), "Counts")
        if not 2 <= len(sample.counts) <= MAX_CATEGORIES or not sum(sample.counts) == sample.size <= MAX_SIZE:
            raise InputError(f"Give the counts of 2 to {MAX_CATEGORIES} categories, with a total up to 1e12.")
        if sample.labels and len(sample.labels) != len(sample.counts):
            raise InputError(f"Give {len(sample.labels)} counts, one for each of {listed(sample.labels)}.")

    def typical(self, layout: Sample, size: float, theta: float) -> dict[str, Any]:
        return {"counts": np.diff(np.linspace(0, size, len(self.parts(layout)) + 1).round())}

    def resized(self, sample: Sample, size: float) -> Sample:
        running = np.round(np.cumsum([0, *sample.counts]) * size / sample.size)
        return sample.model_copy(update={"size": size, "counts": tuple(np.diff(running).tolist())})

    def parts(self, sample: Sample) -> tuple[str, ...]:
        return sample.labels or tuple(f"share {number + 1}" for number in range(len(sample.counts) or 3))

    def defaults(self, sample: Sample) -> list[Default]:
        """With every share of equal interest, the reference prior is Jeffreys'."""
        labels, rows = self.parts(sample), []
        for rule, alpha in (("jeffreys", 0.5), ("reference", 0.5), ("uniform", 1)):
            prior = Dirichlet([alpha] * len(labels), labels)
            formula = "1" if alpha == 1 else "product of share^(-1/2)"
            rows.append(Default(rule, prior, formula, prior.marginals()[labels[0]]))
        haldane = Default("haldane", ImproperShares(labels), "product of share^(-1)", Improper(0, 1, -1, -1))
        return [*rows, haldane]

    def update(self, prior: Prior, sample: Sample, limits: Limits) -> Updated:
        if isinstance(prior, ImproperShares):
            self._require_same_categories(prior.labels, sample)
            if empty := [
                label for label, count in zip(prior.labels, sample.counts, strict=True) if not count
            ]:
                raise improper_posterior(
                    f"a count above zero in every category, and {listed(empty)} had none"
                )
            return Updated(Dirichlet(sample.counts, prior.labels), math.nan)
        before = self._dirichlet(prior, sample)
        after = np.add(before.alpha, sample.counts)
        return Updated(Dirichlet(after, before.labels), _log_mass(after) - _log_mass(np.array(before.alpha)))

    def likelihood(self, sample: Sample, part: str = "") -> Likelihood:
        return self.one_share.likelihood(self._against_rest(sample, part))

    def predictive(self, prior: Prior, sample: Sample, part: str) -> Predictive:
        marginal = list(self._dirichlet(prior, sample).marginals().values())[self.parts(sample).index(part)]
        return self.one_share.predictive(marginal, self._against_rest(sample, part), "")

    def effective_size(self, prior: Prior, sample: Sample, part: str) -> EffectiveSize | None:
        if isinstance(prior, Dirichlet):
            return EffectiveSize(float(sum(prior.alpha)), True)
        if (marginal := prior.marginals().get(part)) is None:
            return None
        return self.one_share.effective_size(marginal, self._against_rest(sample, part), "")

    def _against_rest(self, sample: Sample, part: str) -> Sample:
        return self.one_share.sample(size=sample.size, total=sample.counts[self.parts(sample).index(part)])

    def _dirichlet(self, prior: Prior, sample: Sample) -> Dirichlet:
        if not isinstance(prior, Dirichlet):
            raise InputError(f"This model needs a Dirichlet prior, not a {prior.family} prior.")
        self._require_same_categories(prior.labels, sample)
        return prior

    def _require_same_categories(self, labels: tuple[str, ...], sample: Sample) -> None:
        if len(labels) != len(sample.counts) or sample.labels not in ((), tuple(labels)):
            raise InputError(f"The prior needs a count for each of {listed(labels)}, in that order.")


def _log_mass(alpha: Floats) -> float:
    return float(special.gammaln(alpha).sum() - special.gammaln(alpha.sum()))
