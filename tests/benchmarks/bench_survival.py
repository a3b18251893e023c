"""One model's survival posterior against the same model in JAGS, with two chains of 10,000."""

import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import elicitor_gui as el
from elicitor_gui.stats.survival.curves import SURVIVAL_MODELS
from tests.benchmarks.timing import Ratio, Unavailable, medians, seconds
from tests.reference import TRIALS

TARGET, OPINION = 60, (6, 34)
# For each model: its parameters from s, a death at x[i], and survival at y[j].
_SHAPE = "z ~ dnorm(0, 1); k <- exp(z); "
JAGS = {
    "exponential": ("h <- -log(s)", "x[i] ~ dexp(h)", "exp(-h * y[j])"),
    "weibull": (_SHAPE + "h <- -log(s)", "x[i] ~ dweib(k, h)", "exp(-h * y[j]^k)"),
    "gompertz": (
        "k ~ dnorm(0, 0.04); c <- -log(s) / (exp(k) - 1)",
        "zero[i] ~ dpois(100 - log(c * k) - k * x[i] + c * (exp(k * x[i]) - 1))",
        "exp(-c * (exp(k * y[j]) - 1))",
    ),
    "lognormal": (_SHAPE + "m <- probit(s) / k", "x[i] ~ dlnorm(m, k^2)", "phi(k * (m - log(y[j])))"),
    "log_logistic": (_SHAPE + "m <- logit(s) / k", "log_x[i] ~ dlogis(m, k)", "ilogit(k * (m - log(y[j])))"),
    "gamma": (_SHAPE + "r <- qgamma(1 - s, k, 1)", "x[i] ~ dgamma(k, r)", "1 - pgamma(y[j], k, r)"),
}


def jags(folder, model, times, events):
    """JAGS cannot hold survival at the target as judged, so the opinion is one that the data update."""
    parameters, death, alive = JAGS[model]
    x, y = times[events == 1] / TARGET, times[events == 0] / TARGET
    data = {"x": x, "log_x": np.log(x), "zero": 0 * x, "y": y, "one": 0 * y + 1}
    files = {
        "model": f"model {{ s ~ dbeta{OPINION}; {parameters}\nfor (i in 1:{len(x)}) {{ {death} }}\n"
        f"for (j in 1:{len(y)}) {{ one[j] ~ dbern({alive}) }} }}",
        "data": "".join(f"{name} <- c{tuple(values.tolist())}\n" for name, values in data.items()),
        "start": "s <- 0.15\n" + "k <- 0.5\n" * (model == "gompertz"),
        "script": 'model in "model"\ndata in "data"\ncompile, nchains(2)\nparameters in "start"\n'
        "initialize\nadapt 500\nmonitor s\nupdate 10000\ncoda *\nexit\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    subprocess.run(["jags", "script"], cwd=folder, check=True, capture_output=True)


def posterior(model, times, events):
    """With the summaries that a reader would take from the chains."""
    curves = el.survival_posterior(times, events, el.Beta(*OPINION), TARGET, model, seen=False)
    return curves.survival(TARGET).mean(), curves.survival(2 * TARGET).interval(0.95)


def run():
    if not shutil.which("jags"):
        raise Unavailable("JAGS is not installed")
    few = tuple(map(np.array, TRIALS["control"].values()))
    generator = np.random.default_rng(0)
    lived, followed = 28 * generator.weibull(1.15, 1000), generator.uniform(18, 36, 1000)
    many = np.minimum(lived, followed), (lived <= followed).astype(int)
    for model, rows in (*((model, few) for model in SURVIVAL_MODELS), ("weibull", many)):
        with tempfile.TemporaryDirectory() as folder:
            theirs = seconds(partial(jags, Path(folder), model, *rows))
            sampled = np.mean([np.loadtxt(one)[:, 1] for one in Path(folder).glob("CODAchain*")])
        (ours,), mean = medians(partial(posterior, model, *rows)), posterior(model, *rows)[0]
        assert abs(mean - sampled) < 0.004, (model, mean, sampled)
        detail = f"{1000 * ours:.0f} ms against {theirs:.1f} s; survival {mean:.3f} against {sampled:.3f}"
        yield Ratio(f"{model}, {len(rows[0])} patients: JAGS / posterior", theirs / ours, None, 30, detail)
