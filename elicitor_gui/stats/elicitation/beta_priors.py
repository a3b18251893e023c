"""Beta priors for a proportion, from an interval, an imagined sample or quantiles."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.families import Beta
from elicitor_gui.translation import tr

Centre = Literal["mean", "mode"]

# Both shapes are an offset plus a share of the prior's weight; the offset says which centre is held.
_OFFSETS = {"mean": 0.0, "mode": 1.0}
_LOG_WEIGHTS = np.linspace(math.log(1e-6), math.log(1e13), 176)


def fox_interval(mode: float, k: float) -> tuple[float, float]:
    """The range `mode` × (1 ± `k`), clipped to what a proportion can be."""
    if not _is_centre(mode, "mode"):
        raise Refusal("bad_input", tr("The most likely value must be from 0% to 100%."))
    if mode == 0:
        raise Refusal(
            "bad_input",
            tr("This range is a share of the most likely value, so 0% has none. Ask in another way."),
        )
    if not 0 < k < math.inf:
        raise Refusal("bad_input", tr("The width of the range, k, must be above 0."))
    low, high = max(0.0, mode * (1 - k)), min(1.0, mode * (1 + k))
    if (low, high) == (0, 1):
        k_max = max(1.0, 1 / mode - 1)
        raise Refusal(
            "interval_covers_everything",
            tr(
                "The range covers every possible value, so it says nothing about how sure you are. "
                "Narrow it to less than {most} either side of the most likely value.",
                most=percent(k_max),
            ),
            k_max=k_max,
        )
    return low, high


def beta_fox(mode: float, k: float, probability: float) -> Beta:
    """The beta with this mode that gives a probability to a range around it.

    The mass of the range rises steadily from its width, under the flat prior, to 1. A smaller probability
    could be met only by a U-shaped beta whose *least* likely value is the mode.

    Parameters
    ----------
    mode
        The likeliest proportion.
    k
        The range reaches this fraction of the mode to either side of it.
    probability
        That the proportion is in the range.

    Returns
    -------
    Beta

    Examples
    --------
    >>> beta_fox(mode=0.3, k=0.5, probability=0.8)
    Beta(alpha 5.03, beta 10.4)

    References
    ----------
    Fox's method.
    The manual: Ways of asking about a quantity (asking.md).
    """
    low, high = fox_interval(mode, k)
    if not high - low + 1e-12 < probability < 1:
        raise Refusal(
            "probability_out_of_range",
            tr(
                "Move the chance above {least} and keep it below 100%. Someone who knew "
                "nothing at all would already give this range {least}.",
                least=percent(high - low, 4),
            ),
            r_min=high - low,
        )

    def excess_outside(log_weight: float) -> float:
        shapes = _shapes(mode, math.exp(log_weight), "mode")
        return special.betainc(*shapes, low) + special.betaincc(*shapes, high) - (1 - probability)

    return Beta(*_shapes(mode, math.exp(_root(excess_outside)), "mode"))


def beta_equivalent_sample(estimate: float, size: float, estimate_is: Centre = "mean") -> Beta:
    """The beta for an estimate of a proportion that is said to be worth so many observations.

    Parameters
    ----------
    estimate, estimate_is
        A proportion, and whether it is the ``"mean"`` or the ``"mode"``.
    size
        The number of observations.

    Returns
    -------
    Beta

    Examples
    --------
    >>> beta_equivalent_sample(0.3, 20)
    Beta(alpha 6, beta 14)

    References
    ----------
    Winkler (1967).
    """
    if not _is_centre(estimate, estimate_is):
        raise Refusal(
            "bad_input",
            tr("The estimate must be from 0% to 100%.")
            if estimate_is == "mode"
            else tr("The estimate must be above 0% and below 100%."),
        )
    if not 0 < size < math.inf:
        raise Refusal("bad_input", tr("The number of cases that the estimate is worth must be above 0."))
    return Beta(*_shapes(estimate, size, estimate_is))


def future_sample_size(before: float, successes: int, trials: int, after: float) -> float:
    """How many observations a mean is worth, if `successes` in `trials` would move it to `after`."""
    _require_first_estimate(before)
    if not 0 <= successes <= trials or trials < 1:
        raise Refusal(
            "bad_input",
            tr("The imagined count must be between 0 and the sample's size, {trials}.", trials=trials),
        )
    observed = successes / trials
    if math.isclose(observed, before, rel_tol=1e-12):
        raise Refusal(
            "uninformative_sample",
            tr(
                "The imagined sample agrees exactly with the first estimate, {estimate}, so it would "
                "change nobody's mind. Imagine a higher or a lower count.",
                estimate=percent(before),
            ),
        )
    low, high = sorted((before, observed))
    if not low < after < high:
        raise Refusal(
            "not_between",
            tr(
                "Move the new estimate to between {low} and {high}: some of the way from "
                "the first estimate towards what the sample showed.",
                low=percent(low),
                high=percent(high),
            ),
            after_min=low,
            after_max=high,
        )
    return trials * (observed - after) / (after - before)


def telling_sample(before: float) -> tuple[int, int]:
    """Successes and trials that would surprise someone with this estimate, but not defy belief."""
    _require_first_estimate(before)
    rarer = min(before, 1 - before)
    trials = max(20, min(round(float(f"{4 / max(rarer, 1e-9):.1g}")), 10**9))
    count = round(trials * rarer + 2.5 * math.sqrt(trials * rarer * (1 - rarer)))
    return count if before <= 0.5 else trials - count, trials


def beta_future_sample(before: float, samples: Sequence[tuple[int, int, float]]) -> Beta:
    """The beta for a proportion, from how far imagined samples would move its mean.

    Each sample implies a size of its own. The prior takes their geometric mean.

    Parameters
    ----------
    before
        The mean before any sample.
    samples
        Each is (successes, trials, the mean after seeing it).

    Returns
    -------
    Beta

    Examples
    --------
    >>> beta_future_sample(0.3, [(12, 20, 0.42)])
    Beta(alpha 9, beta 21)

    References
    ----------
    Winkler (1967).
    """
    if not samples:
        raise InputError(tr("At least one imagined sample is needed."))
    sizes = [future_sample_size(before, *sample) for sample in samples]
    return beta_equivalent_sample(before, math.exp(np.mean(np.log(sizes))))


def beta_two_quantiles(values: Sequence[float], probabilities: Sequence[float]) -> Beta:
    """The one beta that passes through two quantiles. It may be U-shaped.

    Parameters
    ----------
    values, probabilities
        Two proportions, and the probability below each.

    Returns
    -------
    Beta

    Examples
    --------
    >>> beta_two_quantiles([0.2, 0.4], [0.25, 0.75])
    Beta(alpha 2.96, beta 6.69)

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    if len(values) != 2 or len(probabilities) != 2:
        raise InputError("Give exactly two values and two probabilities.")
    (low, high), (p_low, p_high) = values, probabilities
    if not (0 < low < high < 1 and 0 < p_low < p_high < 1):
        raise Refusal(
            "not_increasing", tr("Values and probabilities must both rise, strictly between 0 and 1.")
        )

    def through_low(log_beta: float) -> tuple[float, float]:
        beta = math.exp(log_beta)
        return math.exp(
            _root(lambda log_alpha: special.betainc(math.exp(log_alpha), beta, low) - p_low)
        ), beta

    return Beta(*through_low(_root(lambda log_beta: p_high - special.betainc(*through_low(log_beta), high))))


def quantile_level_range(centre: float, value: float, centre_is: Centre = "mode") -> tuple[float, float]:
    """The least and greatest P(proportion < `value`) among betas with this centre."""
    _, levels = _scan(centre, value, centre_is)
    return float(levels.min()), float(levels.max())


def beta_centre_and_quantile(
    centre: float, value: float, probability: float, centre_is: Centre = "mode"
) -> list[Beta]:
    """Every beta with this centre and this quantile.

    Parameters
    ----------
    centre, centre_is
        A proportion, and whether it is the ``"mode"`` or the ``"mean"``.
    value, probability
        The proportion is below `value` with this probability.

    Returns
    -------
    list[Beta]
        The vaguest first. There can be two, and only the expert can say which is meant.

    Examples
    --------
    >>> beta_centre_and_quantile(centre=0.3, value=0.5, probability=0.9)
    [Beta(alpha 4.33, beta 8.77)]

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    from scipy import optimize

    log_weights, levels = _scan(centre, value, centre_is)
    crossings = np.flatnonzero(np.diff(levels > probability)) if 0 < probability < 1 else np.array([])
    if not crossings.size:
        low, high = float(levels.min()), float(levels.max())
        raise Refusal(
            "no_solution",
            tr(
                "No curve fits these answers together. Move the chance of being below {value} to "
                "between {low} and {high}, or move that value.",
                value=percent(value),
                low=percent(round(low, 4)),
                high=percent(round(high, 4)),
            ),
            level_min=low,
            level_max=high,
        )

    def miss(log_weight: float) -> float:
        return _level(log_weight, centre, value, centre_is) - probability

    roots = [optimize.brentq(miss, log_weights[at], log_weights[at + 1], xtol=1e-13) for at in crossings]
    return [Beta(*_shapes(centre, math.exp(root), centre_is)) for root in roots]


def _scan(centre: float, value: float, centre_is: Centre) -> tuple[Any, Any]:
    """P(proportion < value) from the vaguest prior to the sharpest, with its turning point."""
    from scipy import optimize

    if not _is_centre(centre, centre_is):
        raise Refusal(
            "bad_input",
            tr("The best estimate must be from 0% to 100%.")
            if centre_is == "mode"
            else tr("The best estimate must be above 0% and below 100%."),
        )
    if not 0 < value < 1:
        raise Refusal("bad_input", tr("The second value must be above 0% and below 100%."))
    if value == centre:
        raise Refusal(
            "no_solution", tr("Move the second value above or below {estimate}.", estimate=percent(centre))
        )
    log_weights = _LOG_WEIGHTS
    levels = _level(log_weights, centre, value, centre_is)
    # Two solutions close together would slip between grid points, so the turn is found exactly.
    sign = 1 if value > centre else -1
    turn = int(np.argmin(sign * levels))
    if 0 < turn < len(levels) - 1:
        exact = optimize.minimize_scalar(
            lambda log_weight: sign * _level(log_weight, centre, value, centre_is),
            bounds=(log_weights[turn - 1], log_weights[turn + 1]),
        )
        at = np.searchsorted(log_weights, exact.x)
        log_weights, levels = np.insert(log_weights, at, exact.x), np.insert(levels, at, sign * exact.fun)
    return log_weights, levels


def _level(log_weight: Any, centre: float, value: float, centre_is: Centre) -> Any:
    return special.betainc(*_shapes(centre, np.exp(log_weight), centre_is), value)


def _shapes(centre: float, weight: Any, centre_is: Centre) -> tuple[Any, Any]:
    if centre_is not in _OFFSETS:
        raise InputError(f"The centre must be 'mean' or 'mode', not {centre_is!r}.")
    return _OFFSETS[centre_is] + weight * centre, _OFFSETS[centre_is] + weight * (1 - centre)


def _root(falling: Callable[[float], Any]) -> float:
    """Where a falling function of a log shape crosses zero, bracketed by stepping out from 0."""
    from scipy import optimize

    step = 2.0 if falling(0.0) > 0 else -2.0
    for end in np.arange(1, 16) * step:
        if falling(end) * step <= 0:
            return optimize.brentq(falling, end - step, end, xtol=1e-13)
    raise Refusal("no_solution", tr("These answers are too extreme to compute with. Widen the range."))


def _is_centre(centre: float, centre_is: Centre) -> bool:
    """A curve can be highest at a limit, but its mean cannot be there."""
    return 0 <= centre <= 1 if centre_is == "mode" else 0 < centre < 1


def _require_first_estimate(before: float) -> None:
    if not 0 < before < 1:
        raise Refusal("bad_input", tr("The first estimate must be above 0% and below 100%."))
