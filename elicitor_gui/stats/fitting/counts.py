"""Fitting the count families to one set of judgements, and suggesting one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import shifted
from elicitor_gui.stats.families.lump import with_lump
from elicitor_gui.stats.fitting import count_solver
from elicitor_gui.stats.fitting.count_points import CountChances, CountChips, CountQuantiles
from elicitor_gui.stats.fitting.fits import Fit, Fits
from elicitor_gui.stats.fitting.table import family_title
from elicitor_gui.translation import tr, tr_plural

COUNT_SHAPES = {
    "poisson": count_solver.POISSON,
    "negative_binomial": count_solver.NEGATIVE_BINOMIAL,
    "binomial": count_solver.BINOMIAL,
    "beta_binomial": count_solver.BETA_BINOMIAL,
}
COUNT_FAMILIES = (*COUNT_SHAPES, CountChances.fallback, CountChips.fallback)


@dataclass(frozen=True, repr=False)
class CountFit(Fit):
    """`whole` is the family before any hurdle."""

    points: CountChances
    loss: float
    """The sum that was minimised; 0 for a family that follows the judgements exactly."""

    @property
    def truncated(self) -> bool:
        return False

    @cached_property
    def distribution(self) -> Distribution:
        return self.whole if self.points.at_zero is None else with_lump(self.whole, self.points.at_zero)

    @cached_property
    def asked(self) -> Distribution:
        """What the points describe: with a lump, the count supposing that there is at least one."""
        return self.whole if self.points.at_zero is None else with_lump(self.whole, 0)

    @cached_property
    def reproduces(self) -> bool:
        """Whether it gives the answers back exactly."""
        return self.points.reproduced_by(self.asked)

    @cached_property
    def close(self) -> bool:
        misses = np.abs(np.subtract(self.fitted, self.points.probabilities))
        return bool((misses <= self.points.tolerances + 1e-12).all())

    @property
    def beyond(self) -> float:
        """The chance of the counts outside the chips, or of any others that were given no chance."""
        rows = list(zip(self.fitted, self.points.probabilities, strict=True))
        below = max((fitted for fitted, p in rows if p == 0), default=0)
        return below + 1 - min((fitted for fitted, p in rows if p == 1), default=1)

    @property
    def cautions(self) -> Notes:
        family, found = family_title(self.family), []
        if not self.close:
            misses = np.abs(np.subtract(self.fitted, self.points.probabilities)) - self.points.tolerances
            worst = int(misses.argmax())
            value = self.points.values[worst]
            text = tr(
                "{family} misses: a chance of {fitted} for {value} or fewer, not {stated}.",
                family=family,
                fitted=percent(round(float(self.asked.cdf(value)), 6)),
                value=exact_number(value),
                stated=percent(self.points.probabilities[worst]),
            )
            found.append(Note("misfit", text))
        if self.beyond >= 0.005:
            text = tr(
                "{family} gives a chance of {chance} to counts that were given none.",
                family=family,
                chance=percent(self.beyond, 2),
            )
            found.append(hint("beyond_chips", text))
        return tuple(found)


class CountFits(Fits):
    """The `Fits` of families on the whole numbers.

    Examples
    --------
    >>> fit_count([2, 4, 5], [0.25, 0.5, 0.75])["poisson"].distribution.median()
    4.0

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    points: CountChances
    known = COUNT_FAMILIES

    def __init__(self, points: CountChances, families: Iterable[str] | None = None) -> None:
        bounded = math.isfinite(points.upper)
        suited = (name for name, shape in COUNT_SHAPES.items() if shape.bounded == bounded)
        suitable = [*suited, points.fallback]
        super().__init__(points, suitable if families is None else families, 3)
        self._suitable = suitable

    def why_skipped(self, family: str) -> str:
        title, shape = family_title(family), COUNT_SHAPES.get(family)
        if shape and family not in self._suitable:
            if shape.bounded:
                return tr("The {family} family needs an upper limit.", family=title)
            return tr("The {family} family cannot keep to an upper limit.", family=title)
        if shape and self.points.informative < shape.size:
            return tr_plural(
                "The {family} family needs {count} distinct point inside the limits.",
                "The {family} family needs {count} distinct points inside the limits.",
                shape.size,
                family=title,
            )
        return tr("The {family} family has no valid fit to these points.", family=title)

    @cached_property
    def suggested(self) -> Fit:
        """Among close fits one that gives the answers back, and then the one with the fewest parameters.

        If none is close, the rounded curve or the histogram, which follow the judgements exactly.
        """
        close = []
        for family in self.families:
            if family in COUNT_SHAPES and (found := self.get(family)) and found.close:
                if not self.points.in_steps or found.reproduces:
                    return found
                close.append(found)
        return close[0] if close else self[self.families[-1]]

    @cached_property
    def best_parametric(self) -> Fit | None:
        return min((one for one in self if one.family in COUNT_SHAPES), key=lambda one: one.sse, default=None)

    def _solve(self, family: str) -> CountFit | None:
        points, shape = self.points, COUNT_SHAPES.get(family)
        if family not in self._suitable:
            return None
        try:
            if shape is None:
                return CountFit(
                    family, points.followed(), points, points.probabilities, len(points.values), 0
                )
            if points.informative < shape.size:
                return None
            search = count_solver.CountSearch(shape, points)
            solved, chances = search.solve()
        except (InputError, ArithmeticError):
            return None
        fitted = tuple(points.fitted(chances).tolist())
        return CountFit(family, shifted(solved, search.shift), points, fitted, shape.size, search.loss)


def fit_count(
    values: ArrayLike,
    probabilities: ArrayLike,
    lower: float | None = 0,
    upper: float | None = None,
    p_zero: float | None = None,
) -> CountFits:
    """Fit distributions on the whole numbers to quantiles of a count.

    Parameters
    ----------
    values
        For each level p, the smallest count y with P(X <= y) >= p. Ties are valid.
    probabilities
        The levels.
    lower, upper
        Hard limits. The families describe the count less `lower`. They are `poisson` and
        `negative_binomial`, or with an upper limit `binomial` and `beta_binomial`.
    p_zero
        The chance of none at all. The values then suppose that there is at least one.

    Returns
    -------
    CountFits
        As from `fit`. `suggested` is the plainest close family, or else `rounded`, which always gives the
        answers back.

    Examples
    --------
    >>> found = fit_count([2, 4, 5], [0.25, 0.5, 0.75]).suggested
    >>> found.distribution
    Poisson(mean 3.82)

    References
    ----------
    Mullahy (1986), Specification and testing of some modified count data models, Journal of Econometrics 33.
    """
    return CountFits(CountQuantiles.checked(values, probabilities, lower, upper, p_zero))


def fit_count_chances(
    values: ArrayLike,
    probabilities: ArrayLike,
    lower: float | None = 0,
    upper: float | None = None,
    p_zero: float | None = None,
) -> CountFits:
    """To stated chances of each count or fewer. "At least k" with chance p is k - 1 with chance 1 - p."""
    return CountFits(CountChances.checked(values, probabilities, lower, upper, p_zero))


def fit_count_chips(
    edges: Sequence[float],
    chips: Sequence[float],
    lower: float | None = 0,
    upper: float | None = None,
    p_zero: float | None = None,
) -> CountFits:
    """To chips in bins whose edges lie at halves: -0.5, 0.5, 1.5 for bars on 0 and 1."""
    return CountFits(CountChips.from_bins(edges, chips, lower, upper, p_zero))
