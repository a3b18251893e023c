"""Distributions that are a monotonic function of a simpler one."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy import special

from elicitor_gui.exchange.code.terms import Term, linear
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Gamma, Shifted
from elicitor_gui.stats.families.real_line import LocationScale

if TYPE_CHECKING:
    from elicitor_gui.exchange.code.program import Program


class Transform(NamedTuple):
    base: Distribution
    forward: Callable[["Program", Term], Term]
    inverse: Callable[[Any], Any]
    rising: bool = True

    def limits(self, lower: float, upper: float) -> tuple[float, float]:
        """The limits on `base` that put the result between these."""
        with np.errstate(divide="ignore"):
            low, high = sorted(self.inverse(np.array([lower, upper])).tolist())
        return low, high


def _shift(d: Any) -> Transform:
    return Transform(
        d.base,
        lambda _, x: linear(d.shift, (d.stretch, x)),
        lambda x: (x - d.shift) / d.stretch,
        d.stretch > 0,
    )


def _exp(d: Any) -> Transform:
    return Transform(d.base, lambda program, x: program.apply("exp", x), np.log)


def _log(d: Any) -> Transform:
    return Transform(d.base, lambda program, x: program.apply("log", x), np.exp)


def _expit(d: Any) -> Transform:
    return Transform(d.base, lambda program, x: program.apply("expit", x), special.logit)


def _inverse_root(d: Any) -> Transform:
    scale = d.s * math.sqrt(d.r / 2)
    return Transform(
        Gamma(d.r / 2, 1),
        lambda program, x: scale / program.apply("sqrt", x),
        lambda x: (scale / x) ** 2,
        False,
    )


def _reciprocal(d: Any) -> Transform:
    return Transform(Gamma(d.shape, 1), lambda _, x: d.scale / x, lambda x: d.scale / x, False)


_TRANSFORMS = {
    "shifted": _shift,
    "mirrored": _shift,
    "lognormal": _exp,
    "log_t": _exp,
    "exp": _exp,
    "log": _log,
    "logit_normal": _expit,
    "expit": _expit,
    "inverse_chi": _inverse_root,
    "inverse_gamma": _reciprocal,
}


def kind(prior: Prior) -> str:
    """The prior's outermost row in the catalogue: a shifted gamma is ``shifted``."""
    return getattr(prior, "name", None) or prior.spec().family


def standardised(d: Distribution) -> Transform | None:
    """A far-off, very wide or very narrow distribution as a shift of its standard form."""
    if not isinstance(d, LocationScale) or (1e-3 <= d.scale <= 1e3 and abs(d.location) <= 1e3 * d.scale):
        return None
    _, _, *shape = d.parameters.values()
    family: Any = type(d)
    return _shift(Shifted(family(0, 1, *shape), d.location, d.scale))


def transform_of(distribution: Distribution) -> Transform | None:
    make = _TRANSFORMS.get(kind(distribution))
    return make(distribution) if make else None
