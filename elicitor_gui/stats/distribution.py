"""The protocol shared by fits, pools and posteriors."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Protocol, cast, overload

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.expectation import expectation
from elicitor_gui.stats.log_tail import log_cdf
from elicitor_gui.stats.mode import mode_of
from elicitor_gui.stats.numerics import Floats as Floats
from elicitor_gui.stats.numerics import gauss_nodes, invert, invert_whole
from elicitor_gui.stats.spec import Parameters, Spec

if TYPE_CHECKING:
    from scipy.stats._distn_infrastructure import rv_continuous_frozen, rv_discrete_frozen

Seed = int | np.random.Generator | None

# Tail probabilities between which a distribution function is gentle enough to interpolate or integrate.
_TAIL_LEVELS = np.array([1e-15, 1e-12, 1e-9, 1e-7, 1e-5, 1e-4, 1e-3, 0.01, 0.05, 0.15, 0.3, 0.5])
_MOST_LISTED = 50_000
_RUNS = 3000
_SPREADS = np.r_[0:4:0.125, 4 * 2 ** np.arange(0, 24, 0.5)]


class Elementwise(Protocol):
    @overload
    def __call__(self, x: Floats, /) -> Floats: ...
    @overload
    def __call__(self, x: float, /) -> float: ...
    @overload
    def __call__(self, x: ArrayLike, /) -> Floats: ...


def elementwise(method: Callable[[Any, Any], Any]) -> Elementwise:
    """Tells type checkers that a method gives a number for a number, and an array for several."""
    return cast("Elementwise", method)


class Prior(ABC):
    """Anything that can be accepted, stored and exported: one quantity, several, or an improper prior.

    Two priors are equal, and hash alike, if they have the same family, parameters and parts, in order.

    Examples
    --------
    >>> prior = Dirichlet([2, 3, 5], ["mild", "moderate", "severe"])
    >>> prior.family, prior.marginals()["severe"] == Beta(5, 5)
    ('dirichlet', True)

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    @property
    def family(self) -> str:
        """The name shown in tables. A shifted or truncated gamma is still ``gamma``."""
        return self.spec().family

    @property
    def parameters(self) -> Parameters:
        """The numbers shown in tables, any shift and truncation included."""
        return self.spec().parameters

    @abstractmethod
    def spec(self) -> Spec:
        """The data from which `stats.catalogue.build` makes this prior again."""

    @abstractmethod
    def describe(self) -> str:
        """One line for an analyst, such as ``0.5 + Gamma(shape 3.84, rate 3.28)``."""

    @abstractmethod
    def marginals(self) -> dict[str, "Distribution"]:
        """The parts that can be drawn, by label. A single quantity has one, labelled with ``""``."""

    def marginal_title(self, label: str) -> str:
        """What an expert reads for one of those labels."""
        return label

    @cached_property
    def _identity(self) -> object:
        try:
            return self.spec().identity()
        except ValueError:  # What cannot be written down equals only itself.
            return object()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Prior):
            return NotImplemented
        return self is other or self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def _repr_html_(self) -> str:
        from elicitor_gui.stats.notebook import prior_html

        return prior_html(self)


class Distribution(Prior):
    """A proper distribution of one quantity, with the methods of a frozen `scipy.stats` distribution.

    Examples
    --------
    >>> dose = Gamma(3, 2)
    >>> dose.mode(), round(dose.expect(lambda x: x**2), 6), dose.to_scipy().kwds
    (1.0, 3.0, {'a': 3.0, 'scale': 0.5})

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    discrete: bool = False
    """Whether `pdf` gives probabilities of single values rather than a density."""
    whole_numbers: bool = False
    """Whether it is discrete, and all its values are whole."""

    @abstractmethod
    def support(self) -> tuple[float, float]:
        """The least and the greatest possible value."""

    @elementwise
    @abstractmethod
    def pdf(self, x: ArrayLike) -> Any:
        """The density or, if it is discrete, the chance of each value."""

    @elementwise
    @abstractmethod
    def cdf(self, x: ArrayLike) -> Any:
        """P(X <= x)."""

    def lumps(self) -> dict[float, float]:
        """Single values that were given a chance of their own. A density leaves that chance out."""
        return {}

    @property
    def has_atoms(self) -> bool:
        """Whether any single value has a chance above zero."""
        return self.discrete or bool(self.lumps())

    @elementwise
    def chance_of(self, x: ArrayLike) -> Any:
        """P(X = x)."""
        if self.discrete:
            return self.pdf(x)
        x = np.asarray(x, dtype=float)
        return sum((chance * (x == at) for at, chance in self.lumps().items()), np.zeros(x.shape))[()]

    @elementwise
    def chance_below(self, x: ArrayLike) -> Any:
        """P(X < x), where `cdf` is P(X <= x)."""
        if self.whole_numbers:
            return self.cdf(np.ceil(x) - 1)
        return np.maximum(self.cdf(x) - self.chance_of(x), 0) if self.has_atoms else self.cdf(x)

    def chance_within(self, low: float, high: float) -> float:
        """Ends included. Where single values have a chance, it can be more than an interval's nominal one."""
        return float(self.cdf(high) - self.chance_below(low))

    def atoms(self) -> tuple[Floats, Floats]:
        """The single values that have a chance, in order, and their chances.

        Counts leave out the last 1e-15 of each tail. Where there are very many, short runs of them are each
        gathered on their middle value.
        """
        if not self.whole_numbers:
            values = finite_sorted(list(self.lumps()))
            return values, self.chance_of(values)
        tops = whole_runs(float(self.ppf(1e-15)), float(self.isf(1e-15)))
        if len(tops) > tops[-1] - tops[0]:
            return tops, self.pdf(tops)
        before = np.r_[tops[0] - 1, tops]
        below, above = self.cdf(before), self.sf(before)
        middles = (before[:-1] + 1 + tops) / 2
        return np.round(middles), np.where(below[1:] < 0.5, np.diff(below), -np.diff(above)).clip(0)

    @elementwise
    def ppf(self, p: ArrayLike) -> Any:
        """The quantile function."""
        return at_levels(self._ppf, p, *self.support())

    def _ppf(self, p: Floats) -> Floats:
        """For 0 < p < 1. This and `_isf` are numerical unless a subclass has a closed form."""
        if self.whole_numbers:
            return invert_whole(self.cdf, p, self._whole_grid)
        return self._onto_lumps(invert(self.cdf, p, self._search_grid), p, self.cdf)

    def _isf(self, p: Floats) -> Floats:
        if self.whole_numbers:
            return invert_whole(lambda x: -self.sf(x), -p, self._whole_grid)
        found = -invert(lambda x: self.sf(-x), p, -self._search_grid[::-1])
        return self._onto_lumps(found, p, lambda x: 1 - self.chance_below(x))

    def _onto_lumps(self, found: Floats, p: Floats, reached: Callable[[float], float]) -> Floats:
        """A search only comes near a jump. `reached` gives the level at a jump's far end."""
        for at, chance in self.lumps().items():
            end = reached(at)
            found = np.where((p > end - chance) & (p <= end * (1 + 1e-14)), at, found)
        return found

    @elementwise
    def isf(self, p: ArrayLike) -> Any:
        """The value that is exceeded with probability `p`."""
        return self.ppf(1 - np.asarray(p, dtype=float).clip(2e-16 * (np.asarray(p) > 0)))

    def at_score(self, z: Floats) -> Floats:
        """The quantiles at these normal scores, accurate in both tails."""
        x, low = np.empty(z.shape), z < 3
        x[low] = self.ppf(special.ndtr(z[low]))
        if not low.all():
            x[~low] = self.isf(special.ndtr(-z[~low]))
        return x

    def mean(self) -> float:
        """Infinite or NaN where the mean does not exist."""
        left, right = self.tail_powers()
        if min(left, right) <= 1:
            return (-math.inf if left <= 1 else 0) + (math.inf if right <= 1 else 0)
        return self._moments[0]

    def var(self) -> float:
        """The variance, which can be infinite."""
        return self._moments[1] if min(self.tail_powers()) > 2 else math.inf

    def tail_powers(self) -> tuple[float, float]:
        """For the left and right tails, the order from which moments are infinite."""
        return math.inf, math.inf

    def corners(self) -> Floats:
        """The values at which the density jumps or bends sharply."""
        return np.empty(0)

    def landmarks(self) -> Floats:
        """Sorted finite values that cover the mass, with a smooth density between neighbours."""
        quantiles = self.ppf(_TAIL_LEVELS), self.isf(_TAIL_LEVELS[:-1])
        return finite_sorted(*quantiles, self.corners(), self.support())

    @cached_property
    def _search_grid(self) -> Floats:
        """Where numerical quantiles are first bracketed: every power of ten from zero and from each limit."""
        lower, upper = self.support()
        steps = 10.0 ** np.r_[-300:-20:20, -20:21, 40:160:20]
        grid = finite_sorted(-steps, steps, lower + steps, upper - steps, (lower, 0, upper))
        return grid[(lower <= grid) & (grid <= upper)]

    @cached_property
    def _whole_grid(self) -> Floats:
        """Where the quantiles of counts are first bracketed."""
        steps = max(self.std(), 1) * _SPREADS
        if not math.isfinite(steps[-1]):
            return finite_sorted(self._search_grid.round())
        near = np.round(self.mean() + np.r_[-steps, steps])
        return finite_sorted(near.clip(*self.support()), self.support())

    @cached_property
    def _moments(self) -> tuple[float, float]:
        """Quadrature over the normal score, which treats every scale and tail weight alike."""
        if self.discrete:
            values, chances = self.atoms()
            mean = float(np.average(values, weights=chances))
            return mean, float(np.average((values - mean) ** 2, weights=chances))
        with np.errstate(all="ignore"):
            corners = special.ndtri(self.cdf(at)).tolist() if len(at := self.corners()) else ()
            scores, first, roots = _score_rule(tuple(corners), self.tail_powers())
            x = self.at_score(scores)
            centre = self.median()
            x = np.where(np.isfinite(x), x - centre, 0)
            offset = first @ x
            return float(centre + offset), float((spread := roots * (x - offset)) @ spread)

    @elementwise
    def logpdf(self, x: ArrayLike) -> Any:
        """The log of `pdf`."""
        with np.errstate(divide="ignore"):
            return np.log(self.pdf(x))

    @elementwise
    def logcdf(self, x: ArrayLike) -> Any:
        """The log of `cdf`, which keeps its digits far into both tails."""
        x = np.asarray(x, dtype=float)
        return log_cdf(self, x.ravel()).reshape(x.shape)[()]

    @elementwise
    def sf(self, x: ArrayLike) -> Any:
        """P(X > x)."""
        return 1 - self.cdf(x)

    def std(self) -> float:
        """The standard deviation."""
        return float(np.sqrt(self.var()))

    def median(self) -> float:
        """The 50% quantile."""
        return float(self.ppf(0.5))

    def mode(self) -> float:
        """The likeliest value: the largest lump if there is one, and of equals the nearest to the median."""
        return mode_of(self)

    def expect(
        self,
        func: Callable[[float], float] | None = None,
        lb: float | None = None,
        ub: float | None = None,
        conditional: bool = False,
    ) -> float:
        """The expected value of `func`, which takes one number, or else of the quantity itself.

        As in SciPy, only values from `lb` to `ub` count, and `conditional` divides by their chance.
        """
        if func is None and lb is None and ub is None:
            return self.mean()
        low, high = -math.inf if lb is None else lb, math.inf if ub is None else ub
        if not low <= high:
            raise InputError(f"The range must run upwards, not from {low:g} to {high:g}.")
        total, chance = expectation(self, func or float, low, high)
        if conditional and not chance:
            raise InputError(f"There is no chance of a value from {low:g} to {high:g}.")
        return total / chance if conditional else total

    def to_scipy(self) -> "rv_continuous_frozen | rv_discrete_frozen":
        """A frozen `scipy.stats` distribution: of SciPy's own family, or else backed by this one."""
        from elicitor_gui.stats.to_scipy import frozen_from

        return frozen_from(self)

    def interval(self, confidence: float) -> tuple[float, float]:
        """The equal-tailed interval."""
        low, high = self.ppf([(1 - confidence) / 2, (1 + confidence) / 2])
        return float(low), float(high)

    @overload
    def rvs(self, size: None = None, random_state: Seed = None) -> float: ...
    @overload
    def rvs(self, size: int | tuple[int, ...], random_state: Seed = None) -> Floats: ...
    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Seed = None) -> Any:
        """Random draws. `random_state` is a seed or a generator."""
        return self.ppf(np.random.default_rng(random_state).random(size))

    def marginals(self) -> dict[str, "Distribution"]:
        return {"": self}

    def __repr__(self) -> str:
        return self.describe()


class Continuous(Distribution):
    """A distribution given by formulas that need to hold only within its support."""

    @abstractmethod
    def _logpdf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _cdf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _sf(self, x: Floats) -> Floats: ...

    @elementwise
    def pdf(self, x: ArrayLike) -> Any:
        with np.errstate(over="ignore"):
            return np.exp(self.logpdf(x))

    @elementwise
    def logpdf(self, x: ArrayLike) -> Any:
        x = np.asarray(x, dtype=float)
        lower, upper = self.support()
        with np.errstate(all="ignore"):
            return np.where((x < lower) | (x > upper) | np.isinf(x), -np.inf, self._logpdf(x))[()]

    @elementwise
    def cdf(self, x: ArrayLike) -> Any:
        return self._within(self._cdf, x, 0.0, 1.0)

    @elementwise
    def sf(self, x: ArrayLike) -> Any:
        return self._within(self._sf, x, 1.0, 0.0)

    @elementwise
    def isf(self, p: ArrayLike) -> Any:
        return at_levels(self._isf, p, *self.support()[::-1])

    def _within(self, formula: Callable[[Floats], Floats], x: ArrayLike, below: float, above: float) -> Any:
        x = np.asarray(x, dtype=float)
        lower, upper = self.support()
        with np.errstate(all="ignore"):
            return np.where(x <= lower, below, np.where(x >= upper, above, formula(x)))[()]


@lru_cache(maxsize=16)
def _score_rule(corners: tuple[float, ...], powers: tuple[float, float]) -> tuple[Floats, Floats, Floats]:
    """Normal scores, their weights for a mean, and the roots of those for a variance."""
    edges = finite_sorted(np.r_[-36:-8:2, -8:8:0.25, 8:37:2], corners)
    scores, widths = (a.ravel() for a in gauss_nodes(edges[:-1], edges[1:]))
    weights = widths * np.exp(-(scores**2) / 2)
    weights /= weights.sum()
    # A tail of power a has a / (a - k) times the k-th moment of a point mass at its start.
    tails = special.ndtr([edges[0], -edges[-1]])
    first, second = (np.r_[weights, tails / (1 - order / np.array(powers))] for order in (1, 2))
    return np.r_[scores, edges[[0, -1]]], first, np.sqrt(second)


def at_levels(quantile: Callable[[Floats], Floats], p: ArrayLike, first: float, last: float) -> Any:
    """Apply a formula that holds for 0 < p < 1. Levels 0 and 1 give `first` and `last`, and others NaN."""
    p = np.asarray(p, dtype=float)
    inside = (p > 0) & (p < 1)
    with np.errstate(all="ignore"):
        x = quantile(p if (usual := inside.all()) else np.where(inside, p, 0.5))
    x = np.minimum(np.maximum(x, min(first, last)), max(first, last))
    return (x if usual else np.select([inside, p == 0, p == 1], [x, first, last], np.nan))[()]


def whole_runs(first: float, last: float) -> Floats:
    """Every whole number in the range or, of very many, the ends of runs that are shortest near `first`."""
    if last - first < _MOST_LISTED:
        return np.arange(first, last + 1)
    steps = np.r_[np.linspace(0, last - first, _RUNS), np.geomspace(1, last - first, _RUNS)]
    return finite_sorted(first + steps.round())


def finite_sorted(*groups: ArrayLike) -> Floats:
    """The distinct finite numbers of all the groups, in order."""
    values = np.unique(np.concatenate([np.asarray(group, dtype=float).ravel() for group in groups]))
    return values[np.isfinite(values)]
