"""Chaloner and Duncan's beta prior, from the likeliest count in a future sample and its neighbours."""

from typing import Any

import numpy as np
from scipy import special

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families import Beta
from elicitor_gui.translation import tr

# On the binomial bound the shapes are infinite; rounding must not turn that into a huge finite prior.
_CLEAR = 1 + 1e-12


def count_probabilities(trials: int, alpha: float, beta: float) -> Floats:
    """The beta-binomial chance of each count from 0 to `trials`."""
    # Summed log ratios stay exact for the huge shapes near the binomial bound, where log-gammas cancel.
    counts = np.arange(trials)
    steps = np.log(_step_up(trials, counts, alpha, beta))
    return special.softmax(np.concatenate([[0.0], np.cumsum(steps)]))


def neighbour_ratios(trials: int, count: int, alpha: float, beta: float) -> tuple[float, float]:
    """The chances of one fewer and of one more, each relative to the chance of `count`.

    Parameters
    ----------
    trials, count
        The size of the sample, and a number of successes in it.
    alpha, beta
        Of the beta prior for the chance of success.

    Returns
    -------
    tuple[float, float]

    Examples
    --------
    >>> [round(ratio, 2) for ratio in neighbour_ratios(trials=20, count=6, alpha=4, beta=8)]
    [0.98, 0.95]

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    return 1 / _step_up(trials, count - 1, alpha, beta), _step_up(trials, count, alpha, beta)


def least_product(trials: int, mode: int) -> float:
    """The product of the two neighbours' ratios if the proportion were known. Answers must exceed it."""
    return mode * (trials - mode) / ((mode + 1) * (trials - mode + 1))


def ratio_range(trials: int, mode: int, other: float | None) -> tuple[float, float]:
    """What one neighbour's ratio can be, given the other's. If that leaves no room, the widest range."""
    bound = least_product(trials, mode)
    return bound / other if other is not None and bound < other <= 1 else bound, 1.0


def beta_chaloner_duncan(trials: int, mode: int, below: float, above: float) -> Beta:
    """The beta prior for a proportion, from the likeliest count of successes and its two neighbours.

    Parameters
    ----------
    trials
        The size of the imagined sample.
    mode
        The likeliest number of successes.
    below, above
        The chances of one fewer and of one more, each relative to that of `mode`.

    Returns
    -------
    Beta

    Examples
    --------
    >>> beta_chaloner_duncan(trials=20, mode=6, below=0.9, above=0.95)
    Beta(alpha 16.5, beta 34.3)

    References
    ----------
    The method of Chaloner and Duncan.
    The manual: Ways of asking about a quantity (asking.md).
    """
    _require_count(trials, mode)
    if mode in (0, trials):
        raise Refusal(
            "mode_at_edge",
            tr(
                "A likeliest count of {mode} has only one neighbour. Compare that neighbour with it, "
                "and then the next count with that neighbour.",
                mode=mode,
            ),
        )
    bound = least_product(trials, mode)
    for count, ratio in ((mode - 1, below), (mode + 1, above)):
        if not 0 < ratio <= 1:
            raise Refusal(
                "not_a_mode",
                tr(
                    "Move the chance of {count} to between {least} and 100% of the chance of {mode}, "
                    "or choose another likeliest count.",
                    count=count,
                    least=percent(bound),
                    mode=mode,
                ),
            )
    if below * above <= bound * _CLEAR:
        raise Refusal("sharper_than_binomial", _too_sharp(mode, below, above, bound), cd_min=bound)
    up, down = above * (mode + 1) / (trials - mode), below * (trials - mode + 1) / mode
    room = up * down - 1
    return Beta((1 + up) / room - mode + 1, (1 + down) / room - (trials - mode) + 1)


def second_ratio_range(trials: int, first: float) -> tuple[float, float]:
    """With the mode at an end: what P(two away)/P(one away) can be, given P(one away)/P(mode)."""
    odds = first / trials
    return odds * (trials - 1) / 2, (1 + (trials - 2) * odds) / (trials - 2 + odds) * (trials - 1) / 2


def beta_chaloner_duncan_edge(trials: int, mode: int, first: float, second: float) -> Beta:
    """The beta prior for a proportion, where the likeliest count of successes is none or all.

    Parameters
    ----------
    trials
        The size of the imagined sample.
    mode
        0 or `trials`.
    first, second
        P(one away) / P(mode), and P(two away) / P(one away).

    Returns
    -------
    Beta

    Examples
    --------
    >>> beta_chaloner_duncan_edge(trials=20, mode=0, first=0.5, second=0.55)
    Beta(alpha 0.804, beta 13.2)

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    _require_count(trials, mode)
    if mode not in (0, trials):
        raise Refusal(
            "bad_input", tr("This question is for a likeliest count of 0 or {trials}.", trials=trials)
        )
    near, far = (1, 2) if mode == 0 else (trials - 1, trials - 2)
    if not 0 < first <= 1:
        raise Refusal(
            "not_a_mode",
            tr(
                "Move the chance of {count} above 0% and no higher than 100% of the chance of {mode}, "
                "or choose another likeliest count.",
                count=near,
                mode=mode,
            ),
        )
    least, most = second_ratio_range(trials, first)
    if not least * _CLEAR < second <= most * _CLEAR:
        code, cause = (
            ("not_a_mode", tr("Any higher, and {mode} would not be the likeliest count.", mode=mode))
            if second > most
            else ("sharper_than_binomial", tr("Any lower is surer than luck alone allows."))
        )
        remedy = tr(
            "Move the chance of {count} to between {least} and {most} of the chance of {neighbour}.",
            count=far,
            least=percent(least),
            most=percent(most),
            neighbour=near,
        )
        raise Refusal(code, f"{remedy} {cause}", d2_min=least, d2_max=most)
    odds, next_odds = first / trials, 2 * second / (trials - 1)
    total = (1 + next_odds) / (next_odds - odds)
    shapes = odds * total, total - trials + 1
    return Beta(*shapes) if mode == 0 else Beta(*reversed(shapes))


def _too_sharp(mode: int, below: float, above: float, bound: float) -> str:
    (lower, count), (higher, _) = sorted([(below, mode - 1), (above, mode + 1)])
    if higher > bound * _CLEAR:
        remedy = tr(
            "Raise the chance of {count} from {stated} to between {least} and 100% of the chance of {mode}.",
            count=count,
            stated=percent(lower),
            least=percent(bound / higher),
            mode=mode,
        )
    else:
        remedy = tr(
            "Raise the chances of both {fewer} and {more}, say to above {least} of the chance of {mode}.",
            fewer=mode - 1,
            more=mode + 1,
            least=percent(bound**0.5),
            mode=mode,
        )
    cause = tr(
        "Luck alone would spread the count more widely than this, even if the true proportion were known."
    )
    return f"{remedy} {cause}"


def _step_up(trials: int, count: Any, alpha: float, beta: float) -> Any:
    """P(count + 1)/P(count)."""
    return (trials - count) * (count + alpha) / ((count + 1) * (trials - count - 1 + beta))


def _require_count(trials: int, mode: int) -> None:
    if not (trials >= 2 and float(trials).is_integer()):
        raise Refusal("bad_input", tr("The sample must hold a whole number of cases, at least 2."))
    if not (0 <= mode <= trials and float(mode).is_integer()):
        raise Refusal(
            "bad_input", tr("The likeliest count must be a whole number from 0 to {trials}.", trials=trials)
        )
