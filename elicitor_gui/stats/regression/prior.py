"""The joint prior on the coefficients and the residual spread: one expert's normal, or a pool's mixture."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import counted, rounded_number
from elicitor_gui.stats.distribution import Distribution, Floats, Prior, Seed
from elicitor_gui.stats.families import LogNormal, Normal
from elicitor_gui.stats.families.declared import number_list, shares
from elicitor_gui.stats.pooling import pool
from elicitor_gui.stats.regression import links, storing
from elicitor_gui.stats.regression.design import Design
from elicitor_gui.stats.regression.model import SIGMA, RegressionModel
from elicitor_gui.stats.regression.predictor import Value
from elicitor_gui.stats.spec import Parameters, Spec


class Contrast(NamedTuple):
    effect: Distribution
    """The first case against the second: a difference, an odds ratio or a ratio, by the link."""
    p_first_higher: float


class RegressionPrior(Prior):
    """A joint prior on the coefficients b of a regression, and on its residual spread.

    Each draw comes whole from one of `members`, chosen by `weights`. Only a linear pool has several.

    Examples
    --------
    >>> from elicitor_gui import regression_prior
    >>> age = {"name": "age", "kind": "line", "reference": 40, "range": [40, 70]}
    >>> answers = [{"values": [115, 120, 125]}, {"values": [125, 135, 145]}]
    >>> prior = regression_prior({"link": "identity", "predictors": [age]}, answers)
    >>> round(prior.compare({"age": 70}, {}).p_first_higher, 2)
    0.82

    References
    ----------
    Bedrick, Christensen and Johnson (1996), Journal of the American Statistical Association 91, 1450-1460.
    """

    design: Design
    members: tuple["NormalRegression", ...]
    weights: Floats

    @property
    def model(self) -> RegressionModel:
        return self.design.model

    @property
    def parameters(self) -> Parameters:
        found: Parameters = {"mean": _flat(self.mean()), "covariance": _flat(self.covariance())}
        if len(self.members) > 1:
            return {"weights": _flat(self.weights)}
        return found | (self.sigma.parameters if self.sigma else {})

    def mean(self) -> Floats:
        """Of b, in the order of `model.columns`."""
        return self.weights @ np.array([one.mu for one in self.members])

    def covariance(self) -> Floats:
        """Of b, disagreement between a pool's members included."""
        roots = [np.column_stack([one.root, one.mu - self.mean()]) for one in self.members]
        return np.tensordot(self.weights, [root @ root.T for root in roots], 1)

    def correlation(self) -> Floats:
        sds = np.sqrt(np.diag(covariance := self.covariance()))
        return covariance / sds / sds[:, None]

    @cached_property
    def sigma(self) -> Distribution | None:
        """The residual standard deviation, on the link's scale, if it was asked."""
        spreads = [one.spread for one in self.members if one.spread]
        return pool(spreads, self.weights) if spreads else None

    def at(self, case: Mapping[str, Value]) -> Distribution:
        """The average outcome of a case. Predictors that it leaves out are at their reference."""
        return self._along(self.model.row(case), lambda mean, sd: links.outcome(self.model, mean, sd))

    def linear(self, x: ArrayLike) -> Distribution:
        """x'b, for a number in each column."""
        return self._along(x, Normal)

    def compare(self, first: Mapping[str, Value], second: Mapping[str, Value]) -> Contrast:
        """The effect of the first case against the second, and the chance that its outcome is higher."""
        gap = np.subtract(self.model.row(first), self.model.row(second))
        if not gap.any():
            raise InputError("Give two different cases to compare.")
        return Contrast(self._along(gap, links.LINKS[self.model.link].effect), float(self.above(gap, 0)))

    def above(self, rows: ArrayLike, level: ArrayLike) -> Floats:
        """For each row x, the chance that x'b is above a level on the link's scale."""
        means, sds = self._moments(rows)
        return special.ndtr((means - np.asarray(level)[..., None]) / sds) @ self.weights

    def quantiles(self, rows: Floats, levels: Sequence[float]) -> Floats:
        """Of the average outcome: a row for each level, and a column for each row x."""
        means, sds = self._moments(rows)
        wanted = np.array(levels)[:, None]
        own = means + special.ndtri(wanted)[..., None] * sds
        low, high = own.min(axis=-1), own.max(axis=-1)
        for _ in range(40 if len(self.members) > 1 else 0):
            middle = (low + high) / 2
            under = special.ndtr((middle[..., None] - means) / sds) @ self.weights < wanted
            low, high = np.where(under, middle, low), np.where(under, high, middle)
        return links.unlinked(self.model, high)

    def curves(self, rows: Floats, count: int) -> Floats:
        """Samples of the average outcome at each row x. The same seed makes them follow a drag smoothly."""
        size = len(self.design.cases)
        return links.unlinked(self.model, self.rvs(count, 0)[:, size : 2 * size] @ rows.T)

    def marginals(self) -> dict[str, Distribution]:
        """The defining cases, in the outcome's units; then the coefficients, and sigma."""
        return dict(self._marginals)

    @cached_property
    def _marginals(self) -> dict[str, Distribution]:
        found = dict(zip(self.design.labels, map(self.at, self.design.cases), strict=True))
        for column, x in zip(self.model.columns, np.eye(len(self.model.columns)), strict=True):
            found[column.label] = self.linear(x)
        return found | ({SIGMA: self.sigma} if self.sigma else {})

    def marginal_title(self, label: str) -> str:
        cases = dict(zip(self.design.labels, self.design.cases, strict=True))
        return self.model.in_brief(cases[label]) if label in cases else label

    def rvs(self, size: int = 1, random_state: Seed = None) -> Floats:
        """Joint draws, one row each, with a column for each of `marginals`."""
        generator, count = np.random.default_rng(random_state), len(self.model.columns)
        chosen = generator.choice(len(self.members), size, p=self.weights)
        draws = generator.standard_normal((size, count + bool(self.sigma)))
        for index, one in enumerate(self.members):
            own = chosen == index
            draws[own, :count] = one.mu + draws[own, :count] @ one.root.T
            if one.spread:
                draws[own, count] = np.exp(one.spread.meanlog + one.spread.sdlog * draws[own, count])
        return np.column_stack([links.unlinked(self.model, draws[:, :count] @ self.design.matrix.T), draws])

    @staticmethod
    def pooled(
        priors: Sequence["RegressionPrior"], weights: ArrayLike | None, method: str
    ) -> "RegressionPrior":
        """What `pool` does with such priors."""
        if method not in ("linear", "log"):
            raise Refusal("no_quantile_pool", f"Regressions have no {method} pool. Choose linear or log.")
        mixture = RegressionMixture(priors, weights)
        if len(mixture.members) == 1:
            return mixture.members[0]
        if method == "linear":
            return mixture
        if any(len(prior.members) > 1 for prior in priors):
            raise InputError("A linear pool of regressions cannot go into a log pool.")
        return _log_pool(mixture)

    def _moments(self, rows: ArrayLike) -> tuple[Floats, Floats]:
        """Of x'b, with the members along a new last axis."""
        x = np.asarray(rows, dtype=float)
        means = np.stack([x @ one.mu for one in self.members], axis=-1)
        return means, np.stack([np.hypot.reduce(x @ one.root, -1, initial=0) for one in self.members], -1)

    def _along(self, x: ArrayLike, family: Callable[[float, float], Distribution]) -> Distribution:
        parts = list(map(family, *self._moments(x)))
        return pool(parts, self.weights) if len(parts) > 1 else parts[0]

    def __repr__(self) -> str:
        return self.describe()


class NormalRegression(RegressionPrior):
    """b = mu + root e, with e standard normal and `root` lower triangular. Sigma is independent of b."""

    def __init__(self, design: Design, mu: Floats, root: Floats, spread: LogNormal | None = None) -> None:
        self.design, self.mu, self.root, self.spread = design, mu, root, spread
        self.weights = np.ones(1)

    @property
    def members(self) -> tuple["NormalRegression", ...]:  # type: ignore[override]
        return (self,)

    def spec(self) -> Spec:
        numbers, labels = storing.written(self.design)
        numbers |= {"mean": _flat(self.mu), "root": _flat(self.root[np.tril_indices(len(self.mu))])}
        parts = (self.spread.spec(),) if self.spread else ()
        return Spec(family="regression", parameters=numbers, labels=labels, parts=parts)

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        design = storing.design_of(spec)
        mu, root = number_list(spec.parameters["mean"], "means"), np.zeros_like(design.matrix)
        root[np.tril_indices(len(root))] = spec.parameters["root"]
        if len(mu) != len(root) or np.diag(root).min() <= 0 or {*map(type, parts)} - {LogNormal}:
            raise InputError("A stored regression prior has the wrong parameters or parts.")
        return cls(design, mu, root, *cast("Sequence[LogNormal]", parts))

    def describe(self) -> str:
        rows = zip(self.model.columns, self.mu, np.sqrt(np.diag(self.covariance())), strict=True)
        each = [
            f"{column.label} {rounded_number(mean, spread=sd)} (sd {rounded_number(sd)})"
            for column, mean, sd in rows
        ]
        said = ", ".join(each) if len(each) < 3 else counted(len(each), "coefficient")
        sigma = f"; sigma about {rounded_number(self.spread.median())}" if self.spread else ""
        return f"Joint normal, {self.model.link} link: {said}{sigma}"


def through(design: Design, outcomes: ArrayLike) -> NormalRegression:
    """The one curve that has these outcomes in the defining cases."""
    mu = design.inverse @ links.linked(design.model, outcomes)
    return NormalRegression(design, mu, np.zeros_like(design.matrix))


class RegressionMixture(RegressionPrior):
    """The linear pool. Its members need the same columns, and it is read back at the first one's cases."""

    def __init__(self, priors: Sequence[Any], weights: ArrayLike | None = None) -> None:
        if not priors or not all(isinstance(prior, RegressionPrior) for prior in priors):
            raise InputError("A regression can be pooled only with other regressions.")
        outer = zip(shares(weights, len(priors)), priors, strict=True)
        pairs = [pair for w, one in outer if w for pair in zip(w * one.weights, one.members, strict=True)]
        self.weights, self.members = np.array([w for w, _ in pairs]), tuple(one for _, one in pairs)
        self.design = self.members[0].design
        if any(one.model != self.model and one.model.meaning != self.model.meaning for one in self.members):
            raise InputError("Only regressions with the same link and the same columns can be pooled.")
        if len({one.spread is None for one in self.members}) > 1:
            raise InputError("To pool regressions, give the residual spread for all of them or for none.")

    def spec(self) -> Spec:
        parts = tuple(one.spec() for one in self.members)
        return Spec(family="regression_mixture", parameters={"weights": _flat(self.weights)}, parts=parts)

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        return cls(parts, spec.parameters["weights"])

    def describe(self) -> str:
        size = counted(len(self.model.columns), "coefficient")
        return f"Mixture of {len(self.members)} joint normals, {self.model.link} link: {size}"


def lower_root(factor: Floats) -> Floats:
    """The Cholesky factor of A A', found without forming that product, which would lose half the digits."""
    root = np.linalg.qr(factor.T).R.T
    return root * np.sign(np.diag(root))


def _log_pool(mixture: RegressionMixture) -> NormalRegression:
    pairs = zip(mixture.weights, mixture.members, strict=True)
    whitening = [np.sqrt(weight) * np.linalg.inv(one.root) for weight, one in pairs]
    targets = np.concatenate([rows @ one.mu for rows, one in zip(whitening, mixture.members, strict=True)])
    turn, triangle = np.linalg.qr(np.vstack(whitening))
    factor = np.linalg.inv(triangle)
    spreads = [one.spread for one in mixture.members if one.spread]
    spread: Any = pool(spreads, mixture.weights, "log") if spreads else None
    return NormalRegression(mixture.design, factor @ (turn.T @ targets), lower_root(factor), spread)


def _flat(numbers: Floats) -> tuple[float, ...]:
    return tuple(numbers.ravel().tolist())
