"""Run in PreliZ's own environment: the median seconds of `quartile` for each family named."""

import json
import statistics
import sys
import time
import warnings

warnings.simplefilter("ignore")
import preliz  # noqa: E402

MAKERS = {
    "normal": preliz.Normal,
    "student_t": lambda: preliz.StudentT(nu=3),
    "skew_normal": preliz.SkewNormal,
    "gamma": preliz.Gamma,
    "lognormal": preliz.LogNormal,
    "weibull": preliz.Weibull,
    "beta": preliz.Beta,
    "poisson": preliz.Poisson,
    "negative_binomial": preliz.NegativeBinomial,
    "binomial": lambda: preliz.Binomial(n=60),
    "beta_binomial": lambda: preliz.BetaBinomial(n=60),
}


def seconds(make, quartiles):
    start = time.perf_counter()
    preliz.quartile(make(), *quartiles, plot=False)
    return time.perf_counter() - start


families, answers = json.load(sys.stdin)
times = {}
for family in families:
    make = MAKERS[family]
    seconds(make, answers[0])
    times[family] = statistics.median(seconds(make, quartiles) for quartiles in answers)
print(json.dumps(times))
