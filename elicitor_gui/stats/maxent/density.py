"""Maximum entropy for a continuous quantity."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import counted, exact_number
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.families import (
    Beta,
    Exponential,
    Gamma,
    Mirrored,
    Normal,
    Piecewise,
    Truncated,
    Uniform,
    between,
    shifted,
)
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.maxent.pieces import Pieces, no_maximum
from elicitor_gui.stats.maxent.tilting import Tilt, tilt
from elicitor_gui.stats.quadrature import Integrated, Quadrature
from elicitor_gui.stats.spec import Parameters, Spec

_STEPS = np.array([-30.0, -9, -5, -2.5, 0, 2.5, 5, 9, 30])
_EMPTY = -1e300
"""The offset of a piece that has no probability."""


class MaximumEntropy(Integrated):
    """A base measure times exp(a z + b z²), rescaled between one cut and the next."""

    def __init__(self, base: Improper, limits: tuple[float, float], cuts: Floats, exponent: Tilt) -> None:
        self.base, self.limits, self.cuts, self.exponent = base, limits, cuts, exponent

    def support(self) -> tuple[float, float]:
        return self.limits

    def log_kernel(self, x: Floats) -> Any:
        return self.base.logpdf(x) + self.exponent.exponent(x, self.cuts)

    def corners(self) -> Floats:
        return self.cuts

    def first_edges(self) -> Floats:
        return np.concatenate([self.cuts, self.exponent.centre + self.exponent.scale * _STEPS])

    def describe(self) -> str:
        moments = ["", ": mean", ": mean and variance"][self.exponent.slopes.size]
        jumps = f", with {counted(self.cuts.size, 'step')}" if self.cuts.size else ""
        lower, upper = (exact_number(limit).replace("inf", "∞") for limit in self.limits)
        return f"Maximum entropy on ({lower}, {upper}){moments}{jumps}"

    def spec(self) -> Spec:
        named = zip(("lower", "upper"), self.limits, strict=True)
        parameters: Parameters = {name: limit for name, limit in named if math.isfinite(limit)}
        parameters |= {"centre": self.exponent.centre, "scale": self.exponent.scale}
        lists = {"slopes": self.exponent.slopes, "cuts": self.cuts, "offsets": self.exponent.offsets}
        parameters |= {name: tuple(values.tolist()) for name, values in lists.items()}
        return Spec(family="maximum_entropy", parameters=parameters, parts=(self.base.spec(),))

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        stored: dict[str, Any] = spec.parameters
        (base,) = parts
        lower, upper = float(stored.get("lower", -math.inf)), float(stored.get("upper", math.inf))
        slopes, cuts, offsets = (number_list(stored[name], name) for name in ("slopes", "cuts", "offsets"))
        a, b = (*slopes, 0, 0)[:2]
        fades = b < 0 or ((math.isfinite(lower) or a > 0 == b) and (math.isfinite(upper) or a < 0 == b))
        if not (
            isinstance(base, Improper)
            and base.lower <= lower < upper <= base.upper
            and has_finite_mass(base, lower, upper)
            and fades
            and stored["scale"] > 0
            and slopes.size <= 2
            and offsets.size == cuts.size + 1
            and (np.diff([lower, *cuts, upper]) > 0).all()
        ):
            raise InputError("A stored maximum-entropy prior is not a distribution.")
        return cls(
            base, (lower, upper), cuts, Tilt(float(stored["centre"]), stored["scale"], slopes, offsets)
        )


def continuous(pieces: Pieces) -> tuple[Distribution, Tilt]:
    """The solution, which must be known to exist unless the base measure prevents it."""
    base = pieces.known.kernel
    if not has_finite_mass(base, *pieces.limits):
        raise no_maximum(
            "this base measure has infinite mass near 0, whatever else is known. "
            "Add a lower limit above 0, or choose another base measure."
        )
    found, limits = _start(pieces), _working_limits(pieces)
    for _ in range(30):
        density = _density(pieces, limits, found)
        grid = Quadrature(density.log_kernel, *limits, density.first_edges())
        nodes = grid.nodes
        inside = nodes >= pieces.starts[np.searchsorted(pieces.ends[:-1], nodes)]
        log_weights = grid.log_weights + grid.log_total - density.exponent.exponent(nodes, density.cuts)
        before, found = found, tilt(pieces, nodes[inside], log_weights[inside], found)
        # The nodes suit the density that they were chosen for, so it must have stopped moving.
        moved = found.exponent(nodes, pieces.ends[:-1]) - before.exponent(nodes, pieces.ends[:-1])
        heaviest = np.maximum(grid.log_weights, grid.log_weights + grid.log_total + moved)
        if found.miss < 1e-8 and np.ptp(moved[inside & (heaviest > -27)]) < 0.5:
            return _standard(pieces, found) or _density(pieces, pieces.limits, found), found
    raise Refusal(
        "too_sharp", "The constraints are so near to impossible that no density can be computed. Ease one."
    )


def has_finite_mass(base: Improper, lower: float, upper: float) -> bool:
    return (lower > base.lower or base.lower_power > -1) and (upper < base.upper or base.upper_power > -1)


def _start(pieces: Pieces) -> Tilt:
    """A normal, an exponential away from the nearer bound on the mean, or the base measure itself."""
    mean, sd, offsets = pieces.known.mean, pieces.known.sd, np.zeros(pieces.weights.size)
    if mean is None:
        return Tilt(sum(pieces.limits) / 2, (pieces.limits[1] - pieces.limits[0]) / 8, np.empty(0), offsets)
    if sd is not None:
        return Tilt(mean, sd, np.array([0, -0.5]), offsets)
    low, high = pieces.mean_range
    return Tilt(mean, min(mean - low, high - mean), np.array([np.sign(2 * mean - low - high)]), offsets)


def _working_limits(pieces: Pieces) -> tuple[float, float]:
    """Finite limits beyond which the solution has no mass to speak of. Every Newton step is then defined."""
    (lower, upper), known = pieces.limits, pieces.known
    if known.mean is None:
        return lower, upper
    gap = min(abs(known.mean - bound) for bound in pieces.mean_range)
    reach = 1000 * (known.sd or gap) / pieces.weights[[0, -1]]
    return (
        min(pieces.ends[0], known.mean) - reach[0] if math.isinf(lower) else lower,
        max(pieces.starts[-1], known.mean) + reach[1] if math.isinf(upper) else upper,
    )


def _density(pieces: Pieces, limits: tuple[float, float], found: Tilt) -> MaximumEntropy:
    gaps = np.flatnonzero(pieces.starts[1:] > pieces.ends[:-1]) + 1
    cuts = np.insert(pieces.ends[:-1], gaps, pieces.starts[gaps])
    offsets = np.insert(found.offsets, gaps, _EMPTY)
    return MaximumEntropy(pieces.known.kernel, limits, cuts, replace(found, offsets=offsets))


def _standard(pieces: Pieces, found: Tilt) -> Distribution | None:
    """The solution as a named family, where it is one, so that it exports as that family."""
    known, base, (lower, upper) = pieces.known, pieces.known.kernel, pieces.limits
    flat, whole = known.base == "flat", pieces.weights.size == 1
    if known.mean is None and flat and not whole:
        running = np.cumsum([0, *pieces.weights])
        values, first = np.unique(np.column_stack([pieces.starts, pieces.ends]), return_index=True)
        return Piecewise(values, np.column_stack([running[:-1], running[1:]]).ravel()[first])
    if not whole:
        return None
    if not flat:
        if (lower, upper) != base.support() or known.sd is not None:
            return None
        if known.mean is None:
            return between(Beta(0.5, 0.5), lower, upper)
        return Gamma(0.5, 0.5 / known.mean) if math.isinf(upper) else None
    if known.mean is None:
        return Uniform(lower, upper)
    if known.sd is not None:
        return _normal(known.mean, known.sd, lower, upper, found)
    rate = found.slopes[0] / found.scale
    if math.isinf(upper - lower):
        rate = 1 / ((lower if math.isinf(upper) else upper) - known.mean)
    if abs(rate) * (upper - lower) < 1e-9:
        return Uniform(lower, upper)
    decay = shifted(Exponential(-rate), lower) if rate < 0 else Mirrored(Exponential(rate), upper)
    return decay if math.isinf(upper - lower) else Truncated(decay, lower, upper)


def _normal(mean: float, sd: float, lower: float, upper: float, found: Tilt) -> Distribution | None:
    if math.isinf(lower) and math.isinf(upper):
        return Normal(mean, sd)
    a, b = found.slopes
    if b > -1e-6:
        return None
    centre, spread = mean - sd * a / (2 * b), sd / math.sqrt(-2 * b)
    # Farther out, the truncated mass is too small for most programs to sample from.
    if not lower - 4 * spread < centre < upper + 4 * spread:
        return None
    return Truncated(Normal(centre, spread), *(end if math.isfinite(end) else None for end in (lower, upper)))
