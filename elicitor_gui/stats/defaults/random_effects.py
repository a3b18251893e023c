"""Whether the one-way random effects model has a posterior under power priors.

The model is y_ij = β + μ_i + e_ij, with β flat, and priors v^-(a+1) on the variance between groups and
v^-(b+1) on the variance within them. Every full conditional can be a proper distribution while the posterior
is not, so a Gibbs sampler gives no warning. The first three conditions are Hobert and Casella's (1996).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.quadrature import Quadrature

MAX_GROUPS = 10_000
USUAL_POWERS = {-0.5: "Flat in the sd", -1.0: "Flat in the variance", 0.0: "Flat in the log (1/v)"}
"""Common priors between groups, by their a."""


@dataclass(frozen=True)
class Condition:
    name: str
    rule: str
    holds: bool
    failure: str
    """What goes wrong when it does not hold."""


@dataclass(frozen=True)
class RandomEffects:
    """Grouped data, reduced to what the posterior needs, and the powers of the two priors."""

    sizes: Floats
    means: Floats
    within: float
    """The sum of squares within groups."""
    a: float
    b: float

    @classmethod
    def of(cls, groups: Sequence[Sequence[float]], a: float, b: float) -> Self:
        arrays = [np.asarray(group, dtype=float) for group in groups]
        if not 1 <= len(arrays) <= MAX_GROUPS or not all(group.size for group in arrays):
            raise InputError(f"Give from 1 to {MAX_GROUPS} groups, each with at least one value.")
        if not all((np.abs(group) < 1e100).all() for group in arrays) or not max(abs(a), abs(b)) <= 1000:
            raise InputError("The values must be finite, and the powers a and b within ±1000.")
        # Measuring from a group's first value makes tied values give exactly zero.
        offsets = [group - group[0] for group in arrays]
        means = np.array([group[0] + offset.mean() for group, offset in zip(arrays, offsets, strict=True)])
        within = sum(float(offset.var()) * offset.size for offset in offsets)
        return cls(np.array([float(group.size) for group in arrays]), means, within, a, b)

    def conditions(self) -> list[Condition]:
        """The posterior exists if and only if all of these hold."""
        k, n, a, b = self.sizes.size, self.sizes.sum(), self.a, self.b
        varied = self.within > 0 or np.ptp(self.means) > 0
        replicated = self.within > 0 or n - k + 2 * b < 0
        return [
            Condition("H0", "the values are not all equal", bool(varied), "all the values are equal"),
            Condition("H1", "a < 0", a < 0, "there is infinite mass near zero variance between groups"),
            Condition("H2", "groups - 1 + 2a > 0", k - 1 + 2 * a > 0, "there are too few groups"),
            Condition(
                "H3", "values - 1 + 2a + 2b > 0", bool(n - 1 + 2 * (a + b) > 0), "there are too few values"
            ),
            Condition(
                "H4",
                "values vary within a group, or values - groups + 2b < 0",
                bool(replicated),
                "there is no variation within groups",
            ),
        ]

    def conditionals_are_proper(self) -> bool:
        """Whether a Gibbs sampler would run: both precisions' gamma conditionals have a positive shape."""
        return bool(self.sizes.size / 2 + self.a > 0 and self.sizes.sum() / 2 + self.b > 0)

    def variance_ratio(self) -> Quadrature:
        """The posterior of the variance between groups over that within. Refuses one that does not exist."""
        if failed := [condition for condition in self.conditions() if not condition.holds]:
            causes = "; ".join(f"{one.failure} ({one.name} needs {one.rule})" for one in failed)
            raise Refusal(
                "improper_posterior",
                f"The posterior does not exist: {causes}.",
                failed=[condition.name for condition in failed],
            )
        return Quadrature(self.log_kernel, 0, math.inf, np.logspace(-6, 6, 13))

    def log_kernel(self, ratio: Floats) -> Any:
        """The log posterior density of the variance ratio, up to a constant."""
        sizes, which, repeats = np.unique(self.sizes, return_inverse=True, return_counts=True)
        # Groups of one size share a weight, so each size is reduced to its mean and sum of squares.
        centred = self.means - self.means[0]
        centres = np.bincount(which, centred) / repeats
        squares = np.bincount(which, (centred - centres[which]) ** 2)
        weights = 1 / (ratio[:, None] + 1 / sizes)
        total = weights @ repeats
        overall = weights @ (repeats * centres) / total
        between = (weights * (squares + repeats * (centres - overall[:, None]) ** 2)).sum(axis=1)
        shape = (self.sizes.sum() - 1) / 2 + self.a + self.b
        return (
            -(self.a + 1) * np.log(ratio)
            + (np.log(weights) @ repeats - np.log(total)) / 2
            - shape * np.log(self.within + between)
        )


def random_effects(groups: Sequence[Sequence[float]], a: float = -0.5, b: float = 0.0) -> Quadrature:
    """The posterior of the ratio of variances in a one-way random effects model, or a refusal if none exists.

    Parameters
    ----------
    groups
        The values in each group.
    a, b
        The priors are v^-(a+1) on the variance between groups, and v^-(b+1) on that within them.

    Returns
    -------
    Quadrature
        With `cdf` and `ppf`.

    Examples
    --------
    >>> round(float(random_effects([[5.1, 4.8, 5.6], [6.9, 7.4], [3.9, 4.4]]).ppf(0.5)))
    56

    References
    ----------
    Hobert and Casella (1996).
    """
    return RandomEffects.of(groups, a, b).variance_ratio()
