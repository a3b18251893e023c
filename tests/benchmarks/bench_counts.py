"""Fitting counts against PreliZ's `quartile`, on the same freshly generated quartiles."""

from functools import partial

import numpy as np

from elicitor_gui.stats.fitting.counts import fit_count
from tests.benchmarks.bench_fitting import QUARTILES, preliz_seconds
from tests.benchmarks.timing import Ratio, seconds

UPPER = {"poisson": None, "negative_binomial": None, "binomial": 60, "beta_binomial": 60}


def fitted(quartiles, family):
    found = fit_count(quartiles, QUARTILES, upper=UPPER[family]).get(family)
    return found and found.distribution


def run():
    rng = np.random.default_rng()
    middles = rng.integers(5, 25, (60, 1))
    # PreliZ refuses ties.
    answers = (middles + np.ceil(middles * rng.uniform(0.15, 0.6, (60, 3))) * [-1, 0, 1]).tolist()
    for family, theirs in preliz_seconds(UPPER, answers).items():
        fitted(answers[0], family)
        mine = np.median([seconds(partial(fitted, quartiles, family)) for quartiles in answers])
        detail = f"{mine * 1e3:.2f} ms, PreliZ {theirs * 1e3:.1f} ms"
        yield Ratio(f"{family}: times as fast as PreliZ", theirs / mine, at_least=2, detail=detail)
