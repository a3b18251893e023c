"""What the ways of asking about a count share."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.fitting import Fit, Fits
from elicitor_gui.stats.fitting.counts import fit_count_chances
from elicitor_gui.study.kinds.count import ONE_COUNT, PastHurdle
from elicitor_gui.study.methods.points import PointsResponse

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

Fitter = Callable[..., Fits]


class CountResponse(PointsResponse):
    """It comes first among the bases of a method that also has a form for quantities."""

    gives = ONE_COUNT
    asked_instead = "count_quantiles"

    def fits(self, question: "Question") -> Fits:
        return count_fits(fit_count_chances, *self.points(question), question)

    def suggested(self, question: "Question") -> Fit:
        return self.fits(question).suggested

    def misfit(self, question: "Question", prior: Prior) -> float | None:
        """A quantile's level is met anywhere within its count's step."""
        points: Any = self.fits(question).points
        fitted = points.fitted(prior.marginals()[""].cdf(points.criterion.counts))
        return float(abs(fitted - points.probabilities).max())


def count_fits(
    fitter: Fitter, values: Sequence[float], amounts: Sequence[float], question: "Question"
) -> Fits:
    """Past a hurdle they describe the count given that it is not 0. The lump's own chance is added later."""
    past_hurdle = isinstance(question.settings, PastHurdle)
    lower, at_zero = (0, 0) if past_hurdle else (question.lower, None)
    return _fits(fitter, tuple(values), tuple(amounts), lower, question.upper, at_zero)


@lru_cache(maxsize=256)
def _fits(fitter: Fitter, *arguments: Any) -> Fits:
    return fitter(*arguments)
