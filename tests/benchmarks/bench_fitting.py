"""Fitting against PreliZ's `quartile`, on the same freshly generated quartiles of a proportion."""

from functools import partial
from pathlib import Path

import numpy as np

from elicitor_gui.stats.fitting import fit
from tests.benchmarks.timing import Ratio, run_peer, seconds

QUARTILES = [0.25, 0.5, 0.75]
# The limits under which each family is the same untruncated one that PreliZ fits.
LIMITS = {
    **dict.fromkeys(["normal", "student_t", "skew_normal"], (None, None)),
    **dict.fromkeys(["gamma", "lognormal", "weibull"], (0, None)),
    "beta": (0, 1),
}


def fitted(quartiles, limits, families):
    return [found.distribution for found in fit(quartiles, QUARTILES, *limits, families)]


def preliz_seconds(families, answers):
    requirements = ["preliz==0.28.*", "arviz-base", "arviz-stats"]
    script = Path(__file__).with_name("peer_preliz.py")
    return run_peer("preliz", requirements, "3.12", script, [list(families), answers])


def run():
    rng = np.random.default_rng()
    log_odds = rng.normal(-0.5, 0.8, (60, 1)) + rng.uniform(0.2, 0.7, (60, 3)) * [-1, 0, 1]
    answers = (1 / (1 + np.exp(-log_odds))).tolist()
    peer = preliz_seconds(LIMITS, answers)

    def median_seconds(limits, families):
        fitted(answers[0], limits, families)
        return np.median([seconds(partial(fitted, quartiles, limits, families)) for quartiles in answers])

    def ratio(name, theirs, mine, target):
        return Ratio(
            name, theirs / mine, at_least=target, detail=f"{mine * 1e3:.2f} ms, PreliZ {theirs * 1e3:.1f} ms"
        )

    ours = {family: median_seconds(limits, [family]) for family, limits in LIMITS.items()}
    for family, time in ours.items():
        yield ratio(f"{family}: times as fast as PreliZ", peer[family], time, 4)
    total = sum(peer.values())
    yield ratio("those 7 together: times as fast as PreliZ", total, sum(ours.values()), 10)
    yield ratio(
        "all 19, with truncation: times as fast as PreliZ's 7", total, median_seconds((0, 1), None), 4
    )
    default = np.median([seconds(lambda one=one: fit(one, QUARTILES, 0, 1).suggested) for one in answers])
    yield ratio("the default prior: times as fast as PreliZ's beta", peer["beta"], default, 4)
