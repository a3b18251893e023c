"""A normal population with unknown mean and variance: the normal-inverse-chi-square prior."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import exact_number, rounded_number
from elicitor_gui.stats.distribution import Continuous, Distribution, Floats, Prior, Seed
from elicitor_gui.stats.families import StudentT
from elicitor_gui.stats.families.declared import Declared
from elicitor_gui.stats.spec import Spec
from elicitor_gui.translation import tr

NORMAL_TAIL_RATIO = float(special.ndtri(0.875) / special.ndtri(0.75))
"""(octile - median)/(quartile - median) for a normal. Every Student t has more."""
FINITE_VARIANCE_TAIL_RATIO = float(special.stdtrit(2, 0.875) / special.stdtrit(2, 0.75))
"""From this ratio up there are at most 2 degrees of freedom, and an individual's variance is infinite."""

_FEWEST_DEGREES, _MOST_DEGREES = 0.05, 1e12
_LONGEST_TAIL_RATIO = 1e5


@dataclass(frozen=True, repr=False)
class NormalPopulation(Prior):
    """The conjugate prior for the mean and the variance of a normal population.

    variance ~ r s² / chi-square(r), and mean given variance ~ Normal(m, variance / k).

    Parameters
    ----------
    m, s
        Estimates of the mean and of the standard deviation.
    k, r
        The numbers of observations that these two are worth.

    Examples
    --------
    >>> NormalPopulation(m=50, k=2, r=5, s=10).centre.median()
    50.0

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """

    m: float
    k: float
    r: float
    s: float

    def __post_init__(self) -> None:
        if not (math.isfinite(self.m) and all(0 < value < math.inf for value in (self.k, self.r, self.s))):
            raise InputError(tr("A normal population needs a finite m, and finite k, r and s above 0."))

    @property
    def individual(self) -> Distribution:
        """The predictive distribution of one new member."""
        return StudentT(self.m, self.s * math.sqrt(1 + 1 / self.k), self.r)

    @property
    def centre(self) -> Distribution:
        """The distribution of the population's mean."""
        return StudentT(self.m, self.s / math.sqrt(self.k), self.r)

    @property
    def spread(self) -> Distribution:
        """The distribution of the population's standard deviation."""
        return InverseChi(self.r, self.s)

    def marginals(self) -> dict[str, Distribution]:
        return {"individual": self.individual, "mean": self.centre, "sd": self.spread}

    @property
    def notes(self) -> Notes:
        if self.r > 2:
            return ()
        lacks = "no mean and an infinite variance" if self.r <= 1 else "an infinite variance"
        text = f"With r = {rounded_number(self.r)}, the prior gives an individual {lacks}."
        return (Note("no_mean" if self.r <= 1 else "no_variance", text),)

    def marginal_title(self, label: str) -> str:
        return {"individual": tr("One member"), "mean": tr("Average"), "sd": tr("Spread")}[label]

    def implied_answers(self) -> tuple[float, float, float, float]:
        """An individual's median, upper quartile and upper octile, and the median gap between two."""
        quartile, octile = self.individual.ppf([0.75, 0.875]).tolist()
        return self.m, quartile, octile, math.sqrt(2) * self.s * float(special.stdtrit(self.r, 0.75))

    def update(self, data: ArrayLike) -> Self:
        """The posterior after observing these individuals."""
        values = np.ravel(np.asarray(data, dtype=float))
        if not np.all(np.abs(values) < 1e150):
            raise InputError("Every observation must be a finite number, smaller than 1e150.")
        average = float(values.mean()) if values.size else 0.0
        return self.given(values.size, average, float(np.sum((values - average) ** 2)))

    def given(self, size: float, average: float, squares: float) -> Self:
        """The posterior from a sample's size, its mean, and its sum of squares about that mean."""
        if not size:
            return self
        k, r, shift = self.k + size, self.r + size, average - self.m
        root = math.hypot(
            math.sqrt(self.r) * self.s, math.sqrt(squares), math.sqrt(self.k * size / k) * shift
        )
        return type(self)(self.m + size * shift / k, k, r, root / math.sqrt(r))

    def rvs(self, size: int = 1, random_state: Seed = None) -> Floats:
        """Joint draws, one row each, with a column for each of `marginals`: individual, mean and sd."""
        generator = np.random.default_rng(random_state)
        sd = self.spread.rvs(size, generator)
        mean = generator.normal(self.m, sd / math.sqrt(self.k))
        return np.column_stack([generator.normal(mean, sd), mean, sd])

    def spec(self) -> Spec:
        return Spec(family="normal_population", parameters=asdict(self))

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        parameters: Any = spec.parameters
        return cls(**parameters)

    def describe(self) -> str:
        m = rounded_number(self.m, spread=self.s)
        k, r, s = map(rounded_number, (self.k, self.r, self.s))
        return f"Normal-inverse-chi-square(m {m}, k {k}, r {r}, s {s})"

    def __repr__(self) -> str:
        return self.describe()


class InverseChi(Declared, Continuous):
    """A standard deviation whose square is r s² / chi-square(r)."""

    name = "inverse_chi"

    def __init__(self, r: float, s: float) -> None:
        self.r, self.s = self._declare("r", "s", r=r, s=s)

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def tail_powers(self) -> tuple[float, float]:
        return math.inf, self.r

    def _logpdf(self, x: Floats) -> Floats:
        half, variate = self.r / 2, self._gamma_variate(x)
        log_density = half * np.log(variate) - variate - special.gammaln(half) + np.log(2 / x)
        return np.where(np.isinf(variate), -np.inf, log_density)

    def _cdf(self, x: Floats) -> Any:
        return special.gammaincc(self.r / 2, self._gamma_variate(x))

    def _sf(self, x: Floats) -> Any:
        return special.gammainc(self.r / 2, self._gamma_variate(x))

    def _ppf(self, p: Floats) -> Floats:
        return self.s * np.sqrt(self.r / 2 / special.gammainccinv(self.r / 2, p))

    def _isf(self, p: Floats) -> Floats:
        return self.s * np.sqrt(self.r / 2 / special.gammaincinv(self.r / 2, p))

    def mean(self) -> float:
        if self.r <= 1:
            return math.inf
        return self.s * math.sqrt(self.r / 2) / float(special.poch((self.r - 1) / 2, 0.5))

    def _gamma_variate(self, x: Floats) -> Floats:
        return self.r / 2 * (self.s / x) ** 2


def least_octile(median: float, quartile: float) -> float:
    """The upper octile of a population whose spread is known exactly. An answer must exceed it."""
    return median + NORMAL_TAIL_RATIO * (quartile - median)


def greatest_gap(median: float, quartile: float) -> float:
    """The median gap in a population whose mean is known exactly. An answer must stay below it."""
    return math.sqrt(2) * (quartile - median)


def normal_population(median: float, quartile: float, octile: float, gap: float) -> NormalPopulation:
    """The prior for a normal population, from judgements of its individuals.

    Parameters
    ----------
    median, quartile, octile
        The 50%, 75% and 87.5% quantiles of one individual's value.
    gap
        The median distance between two individuals.

    Returns
    -------
    NormalPopulation

    Examples
    --------
    >>> round(normal_population(median=100, quartile=125, octile=145, gap=30).individual.interval(0.5)[1])
    125

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    from scipy import optimize

    _require_order(median, quartile, octile, gap)
    half = quartile - median
    ratio = (octile - median) / half
    if ratio <= _tail_ratio(math.log(_MOST_DEGREES)):
        least = least_octile(median, quartile)
        raise Refusal(
            "tail_lighter_than_normal",
            tr(
                "Move the third answer above {least}, or lower the second. Even a "
                "population whose spread was known exactly would reach that far.",
                least=rounded_number(least, 4, half),
            ),
            q3_min=least,
        )
    if gap >= (greatest := greatest_gap(median, quartile)):
        raise Refusal(
            "q4_too_large",
            tr(
                "Move the gap below {most}, or raise the second answer. Two members of "
                "the population cannot differ by more than your first two answers allow.",
                most=rounded_number(greatest, 4),
            ),
            q4_max=greatest,
        )
    if ratio > _LONGEST_TAIL_RATIO:
        most = median + _LONGEST_TAIL_RATIO * half
        raise Refusal(
            "no_solution",
            tr("Move the third answer below {most}, or raise the second.", most=rounded_number(most)),
            q3_max=most,
        )
    ends = math.log(_FEWEST_DEGREES), math.log(_MOST_DEGREES)
    r = math.exp(optimize.brentq(lambda log_r: math.log(_tail_ratio(log_r) / ratio), *ends, xtol=1e-13))
    share = (gap / greatest) ** 2
    return NormalPopulation(
        median, share / (1 - share), r, gap / math.sqrt(2) / float(special.stdtrit(r, 0.75))
    )


def _require_order(median: float, quartile: float, octile: float, gap: float) -> None:
    if not all(abs(value) < 1e150 for value in (median, quartile, octile, gap)):
        remedy = tr("Every answer must be below 1e150.")
    elif median >= quartile:
        remedy = tr("Move the second answer above the first, {value}.", value=exact_number(median))
    elif quartile >= octile:
        remedy = tr("Move the third answer above the second, {value}.", value=exact_number(quartile))
    elif gap <= 0:
        remedy = tr("Move the gap above 0.")
    else:
        return
    raise Refusal("not_increasing", remedy)


def _tail_ratio(log_degrees: float) -> float:
    quartile, octile = special.stdtrit(math.exp(log_degrees), [0.75, 0.875])
    return float(octile / quartile)
