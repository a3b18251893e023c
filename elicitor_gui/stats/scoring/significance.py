"""Tests of calibration. A small p-value says that chance alone would rarely do this badly."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.scoring.grouped import Groups
from elicitor_gui.stats.scoring.reasoning import require_probabilities

MOST_TABLES = 1_000_000
"""Up to this many possible tables, the p-value is exact."""

Term = Callable[[Any, Any, Any], Floats]


class CalibrationTest(NamedTuple):
    """A test of forecasts' calibration. Use `p_value`: the chi-square one is wrong for small groups.

    Examples
    --------
    >>> calibration_test(Groups.from_counts([0.2, 0.8], [10, 10], [3, 9])).method
    'exact'

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    statistic: float
    df: int
    p_value: float
    method: Literal["exact", "Monte Carlo"]
    p_chi2: float
    """The large-sample approximation, which fails when groups are small."""


class QuantileCalibration(NamedTuple):
    """The result of Cooke's test. `p_chi2` is the calibration score.

    Examples
    --------
    >>> quantile_calibration([0.05, 0.5, 0.95], [1, 4, 3, 2]).df
    3

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    statistic: float
    df: int
    p_chi2: float


class KolmogorovSmirnov(NamedTuple):
    """The largest gap between some probabilities' distribution and the uniform, and its exact p-value.

    Examples
    --------
    >>> pit_ks([0.25, 0.75]).statistic
    0.25

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    statistic: float
    p_value: float


def _likelihood_ratio(p: Any, n: Any, f: Any) -> Floats:
    return 2 * (special.rel_entr(f, n * p) + special.rel_entr(n - f, n * (1 - p)))


def _pearson(p: Any, n: Any, f: Any) -> Floats:
    with np.errstate(over="ignore"):
        return (f - n * p) ** 2 / (n * p * (1 - p))


STATISTICS: dict[str, Term] = {"likelihood_ratio": _likelihood_ratio, "pearson": _pearson}


def calibration_test(
    groups: Groups,
    statistic: str = "likelihood_ratio",
    draws: int | None = None,
    progress: Progress = unwatched,
) -> CalibrationTest:
    """Test that each group's successes are Binomial(count, stated probability).

    The p-value is exact where the tables can be listed, and otherwise from a seeded simulation.

    Parameters
    ----------
    groups
        The forecasts and outcomes.
    statistic
        ``"likelihood_ratio"`` or ``"pearson"``.
    draws
        Asks for a simulation of this size.
    progress
        A function that is told how far the work has got.

    Returns
    -------
    CalibrationTest

    Examples
    --------
    >>> round(calibration_test(Groups.from_counts([0.2, 0.8], [10, 10], [3, 9])).p_value, 2)
    0.58

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """
    if statistic not in STATISTICS:
        raise InputError(f"The statistic must be {' or '.join(STATISTICS)}, not {statistic!r}.")
    if draws is not None and draws < 1:
        raise InputError("A simulation needs at least one draw.")
    term = STATISTICS[statistic]
    certain = (groups.stated == 0) | (groups.stated == 1)
    p, n, f = groups.stated[~certain], groups.counts[~certain], groups.successes[~certain]
    if (groups.observed != groups.stated)[certain].any():
        return CalibrationTest(math.inf, len(groups.stated), 0.0, "exact", 0.0)
    if len(p) == 0:
        return CalibrationTest(0.0, 0, 1.0, "exact", 1.0)

    observed = max(0.0, float(term(p, n, f).sum()))
    p_chi2 = float(special.chdtrc(len(p), observed))
    # The slack keeps tables that tie with the observed one.
    threshold = min(observed - 1e-9, observed * (1 - 1e-9))
    if draws is None and np.log(n + 1).sum() <= math.log(MOST_TABLES):
        return CalibrationTest(observed, len(p), _exact_tail(term, p, n, threshold), "exact", p_chi2)
    draws = draws or int(np.clip(2_000_000 // len(p), 200, 100_000)) - 1
    tail = _simulated_tail(term, p, n, threshold, draws, progress)
    return CalibrationTest(observed, len(p), tail, "Monte Carlo", p_chi2)


def _exact_tail(term: Term, p: Floats, n: Any, threshold: float) -> float:
    terms, log_chances = [], []
    for stated, count in zip(p, n, strict=True):
        f = np.arange(count + 1)
        terms.append(term(stated, count, f))
        log_ways = -np.log(count + 1) - special.betaln(f + 1, count - f + 1)
        log_chances.append(log_ways + f * np.log(stated) + (count - f) * np.log1p(-stated))
    # New groups go on the left, which keeps the long axis innermost.
    statistics, logs = (
        reduce(lambda tables, group: np.add.outer(group, tables).ravel(), parts)
        for parts in (terms, log_chances)
    )
    return min(1.0, float(np.exp(logs[statistics >= threshold]).sum()))


def _simulated_tail(term: Term, p: Floats, n: Any, threshold: float, draws: int, progress: Progress) -> float:
    random = np.random.default_rng(0)
    # A probability stated once adds one of two known terms, which is far cheaper than a binomial draw.
    once, p, n = p[n == 1], p[n > 1], n[n > 1]
    if_not, if_so = term(once, 1, 0), term(once, 1, 1)
    step, as_large = max(1, 200_000 // (len(once) + len(p))), 0
    for done in range(0, draws, step):
        progress(done / draws)
        size = min(step, draws - done)
        statistics = term(p, n, random.binomial(n, p, (size, len(p)))).sum(axis=1)
        statistics += np.where(random.random((size, len(once))) < once, if_so, if_not).sum(axis=1)
        as_large += int((statistics >= threshold).sum())
    return (1 + as_large) / (1 + draws)


def bin_chances(levels: ArrayLike) -> Floats:
    """The probabilities of the bins that quantile levels cut."""
    chances = np.diff(np.asarray(levels, dtype=float).ravel(), prepend=0, append=1)
    if len(chances) < 2 or not (chances > 0).all():
        raise Refusal("bad_input", "Quantile levels must increase, and lie strictly between 0 and 1.")
    return chances


def bin_divergence(counts: Floats, chances: Floats) -> Floats:
    """sum s log(s/p) along the last axis, where s is each bin's share of the counts. 0 without counts."""
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    return np.maximum((shares * np.log(np.where(shares > 0, shares, 1) / chances)).sum(axis=-1), 0)


def quantile_calibration(levels: ArrayLike, counts: ArrayLike) -> QuantileCalibration:
    """Cooke's test that true values fall between an expert's quantiles as often as the levels say.

    Parameters
    ----------
    levels
        The probabilities of the quantiles.
    counts
        The number of true values in each bin that they cut: one more than there are levels.

    Returns
    -------
    QuantileCalibration

    Examples
    --------
    >>> round(quantile_calibration([0.05, 0.5, 0.95], [1, 4, 3, 2]).p_chi2, 2)
    0.31

    References
    ----------
    Cooke's classical model.
    The manual: Scoring and weighting experts (scoring.md).
    """
    chances, hits = bin_chances(levels), np.asarray(counts, dtype=float)
    if hits.shape != chances.shape or not (hits >= 0).all() or not 0 < hits.sum() < math.inf:
        raise Refusal("bad_counts", f"Give {len(chances)} counts, one for each bin, and not all zero.")
    statistic, df = float(2 * hits.sum() * bin_divergence(hits, chances)), len(chances) - 1
    return QuantileCalibration(statistic, df, float(special.chdtrc(df, statistic)))


def pit_ks(u: ArrayLike) -> KolmogorovSmirnov:
    """The exact two-sided Kolmogorov-Smirnov test that true values fall evenly among an expert's quantiles.

    Parameters
    ----------
    u
        For each question, the prior's probability below the true value.

    Returns
    -------
    KolmogorovSmirnov

    Examples
    --------
    >>> round(pit_ks([0.1, 0.35, 0.8]).statistic, 3)
    0.317

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """
    from scipy.stats import kstwo

    ordered = np.sort(np.asarray(u, dtype=float).ravel())
    if ordered.size == 0:
        raise Refusal("bad_input", "The test needs at least one value.")
    require_probabilities(ordered[0], ordered[-1])
    steps = np.arange(ordered.size + 1) / ordered.size
    distance = float(max((steps[1:] - ordered).max(), (ordered - steps[:-1]).max()))
    return KolmogorovSmirnov(distance, float(kstwo.sf(distance, ordered.size)))
