"""A mode or a mean, with a range around it and the chance of that range."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import cython_special as special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, listed, percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.elicitation.beta_priors import Centre, beta_equivalent_sample
from elicitor_gui.stats.elicitation.four_point import require_around
from elicitor_gui.stats.families import Gamma, LogNormal, Normal, SkewNormal
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.fitting.points import Points, checked_points
from elicitor_gui.stats.fitting.table import FAMILIES
from elicitor_gui.translation import tr

_STEP = 0.5
_STEPS = 120
_FINEST, _FINEST_FROM_LIMIT = 1e-12, 1e-7
"""The least gap to an end of the range, as a share of the centre's distance from zero or from a limit."""
_STEEPEST = 12.0
"""With more slant the skew normal ends in a cliff, which would be a limit that nobody stated."""


class _Said(NamedTuple):
    """On a family's standard support."""

    centre: float
    low: float
    high: float
    probability: float
    centre_is: Centre

    @property
    def nearest(self) -> float:
        """How far the centre is from the nearer end that it is not on."""
        return min((gap for gap in (self.centre - self.low, self.high - self.centre) if gap), default=0)


Widening = Callable[[float], Distribution]
"""A family's members that have the stated centre, by a spread that is at first about their sd."""


def _beta(said: _Said) -> Widening:
    centre = said.centre
    # With less weight than this, a beta with a given mean has a peak at each end.
    least = 1 / max(centre, 1 - centre) if said.centre_is == "mean" else 0
    return lambda spread: beta_equivalent_sample(
        centre, least + (centre * (1 - centre) + spread) / spread**2, said.centre_is
    )


def _gamma(said: _Said) -> Widening:
    def member(spread: float) -> Distribution:
        rate = (said.centre + spread) / spread**2
        return Gamma((said.centre_is == "mode") + said.centre * rate, rate)

    return member


def _lognormal(said: _Said) -> Widening:
    def member(spread: float) -> Distribution:
        variance = math.log1p((spread / said.centre) ** 2)
        offset = variance if said.centre_is == "mode" else -variance / 2
        return LogNormal(math.log(said.centre) + offset, math.sqrt(variance))

    return member


def _skew_normal(said: _Said) -> Widening:
    """It leans so as to leave equal chances below and above the range, as far as it can."""
    from scipy import optimize

    def through_ends(slant: float) -> float:
        """How much more lies below than above, for the member whose high end is right."""
        centre = _standard_centre(slant, said.centre_is)
        reach = optimize.brentq(lambda z: _standard_cdf(-z, -slant) - tail, -1, 9) - centre
        return _standard_cdf(centre - reach * near / far, slant) - tail

    tail = (1 - said.probability) / 2
    near, far = sorted((said.centre - said.low, said.high - said.centre))
    if through_ends(0.0) < 1e-9:
        return _normal(said)
    slant = _STEEPEST
    if through_ends(slant) < 0:
        slant = optimize.brentq(through_ends, 0, slant, xtol=1e-4)
    slant *= 1 if far == said.high - said.centre else -1
    offset = _standard_centre(slant, said.centre_is)
    return lambda spread: SkewNormal(said.centre - spread * offset, spread, slant)


def _normal(said: _Said) -> Widening:
    return lambda spread: Normal(said.centre, spread)


def _standard_cdf(z: float, slant: float) -> float:
    """On plain floats, which is ten times as fast as the family's own."""
    return special.ndtr(z) - 2 * special.owens_t(z, slant)


def _standard_centre(slant: float, centre_is: Centre) -> float:
    from scipy import optimize

    def slope(z: float) -> float:
        return slant * math.exp(-((slant * z) ** 2) / 2) / math.sqrt(2 * math.pi) - z * special.ndtr(
            slant * z
        )

    return (
        SkewNormal(0, 1, slant).mean() if centre_is == "mean" else optimize.brentq(slope, -1, 1, xtol=1e-15)
    )


_WIDENINGS: dict[str, Callable[[_Said], Widening]] = {
    "beta": _beta,
    "gamma": _gamma,
    "lognormal": _lognormal,
    "mirror_gamma": _gamma,
    "mirror_lognormal": _lognormal,
    "skew_normal": _skew_normal,
    "normal": _normal,
}
_BY_LIMITS = {
    (True, True): ("beta",),
    (True, False): ("gamma", "lognormal"),
    (False, True): ("mirror_gamma", "mirror_lognormal"),
    (False, False): ("skew_normal", "normal"),
}


def families_within(lower: float | None, upper: float | None) -> tuple[str, ...]:
    """Those whose own support is these limits, the usual one first."""
    return _BY_LIMITS[lower not in (None, -math.inf), upper not in (None, math.inf)]


def centre_and_range(
    centre: float,
    low: float,
    high: float,
    probability: float,
    centre_is: Centre = "mode",
    lower: float | None = None,
    upper: float | None = None,
    *,
    log_scale: bool = False,
    family: str | None = None,
) -> Distribution:
    """The distribution that has exactly this mode or mean, and this chance between two values.

    Parameters
    ----------
    centre
        The mode or the mean. It need not be in the middle of the range, and a mode may be on a hard limit.
    low, high
        The ends of the range. Either may be a hard limit, which makes the range one-sided.
    probability
        The chance of the range. The rest need not be equally split below and above it.
    centre_is
        ``"mode"`` or ``"mean"``.
    lower, upper
        Hard limits.
    log_scale
        Whether the quantity spans decades. It implies a lower limit of zero, and prefers the lognormal.
    family
        By default a beta between two limits, a gamma beyond one, and a skew normal with none. The
        lognormal and the normal can be named in place of the last two.

    Returns
    -------
    Distribution
        The narrowest member of the family that fits. If none does, a `Refusal` says what to move.

    Examples
    --------
    >>> centre_and_range(0.7, 0.3, 0.8, 0.9, lower=0, upper=1)
    Beta(alpha 16.5, beta 7.65)

    References
    ----------
    O'Hagan and others (2006). Uncertain Judgements: Eliciting Experts' Probabilities, chapter 6.
    """
    centre, low, high, probability = number_list([centre, low, high, probability], "answers").tolist()
    if centre_is not in ("mean", "mode"):
        raise InputError(f"The centre must be 'mean' or 'mode', not {centre_is!r}.")
    require_around(low, centre, high)
    limits = checked_points([low, centre, high], [0.25, 0.5, 0.75], lower, upper, log_scale)
    _require_room(centre, low, high, centre_is, limits)
    if not 0 < probability < 1:
        raise Refusal("probability_out_of_range", tr("The chance must be above 0% and below 100%."))
    suited = families_within(limits.lower, limits.upper)
    on_limit = centre in (limits.lower, limits.upper)
    suited = tuple(name for name in suited if not (on_limit and _WIDENINGS[name] is _lognormal))
    if family and family not in suited:
        raise Refusal("not_fitted", f"This answer can have the family {listed(suited, 'or')}, not {family}.")
    name = family or suited[-1 if log_scale else 0]
    support = FAMILIES[name].support
    assert support is not None
    start = limits.lower if support.needs_lower else limits.upper if support.needs_upper else 0
    unit = limits.upper - limits.lower if support.needs_lower and support.needs_upper else support.direction
    first, middle, last = sorted((x - start) / unit for x in (low, centre, high))
    said = _Said(middle, first, last, probability, centre_is)
    if said.nearest <= abs(middle) * (
        _FINEST_FROM_LIMIT if support.needs_lower or support.needs_upper else _FINEST
    ):
        raise Refusal("no_solution", tr("These answers are too extreme to compute with. Widen the range."))
    return support.place(_widened(_WIDENINGS[name](said), said), limits.lower, limits.upper)


def _require_room(centre: float, low: float, high: float, centre_is: Centre, limits: Points) -> None:
    if (low, high) == (limits.lower, limits.upper):
        raise Refusal(
            "interval_covers_everything",
            tr(
                "The range covers every possible value, so it says nothing about how sure you are. Narrow it."
            ),
        )
    if centre in (low, high) and not (centre_is == "mode" and centre in (limits.lower, limits.upper)):
        reason = tr(
            "Leave some room on both sides of {value}: move it, or that end of the range.",
            value=exact_number(centre),
        )
        raise Refusal("not_increasing", reason, best_min=low, best_max=high)


def _widened(member: Widening, said: _Said) -> Distribution:
    """Widen from a spike at the centre, until the range holds no more than its chance."""
    from scipy import optimize

    def inside(log_spread: float) -> float:
        return float(np.diff(member(math.exp(log_spread)).cdf((said.low, said.high)))[0])

    start, least = math.log(said.nearest / 4), 1.0
    while inside(start) <= said.probability:
        start -= 1
    for end in start + _STEP * np.arange(1, _STEPS):
        if (chance := inside(end)) < said.probability:
            root = optimize.brentq(lambda at: inside(at) - said.probability, end - _STEP, end, xtol=1e-12)
            return member(math.exp(root))
        least = min(least, chance)
    reason = tr(
        "No curve with one peak fits these answers together. Move the chance above {least}, "
        "or narrow the range.",
        least=percent(least, 4),
    )
    raise Refusal("probability_out_of_range", reason, r_min=least)
