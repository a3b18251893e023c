"""Regression priors, data for them, and their posteriors worked out without a sampler."""

import numpy as np
from scipy import special, stats

from elicitor_gui.stats.pooling import pool
from elicitor_gui.stats.regression.judging import regression_prior

SITE = {"name": "site", "kind": "category", "reference": 'B $x "', "levels": ["A", 'B $x "']}
DOSE = {"name": "dose", "kind": "curve", "scale": "log", "reference": 10, "knots": [1, 10, 100], "unit": "mg"}
AGE = {"name": "y", "kind": "line", "reference": 40, "range": [40, 70]}
LOG_DOSE = {"name": "dose", "kind": "line", "scale": "log", "reference": 10, "range": [10, 100]}
WEIGHTS = [0.5, 0.3, 0.2]
_BACK = {"identity": lambda x: x, "log": np.exp, "logit": special.expit}


def _experts(link, gaps=None, wide=False, **more):
    """Three, whose answers for one case lie up to 16 standard deviations apart."""
    shape = {"predictors": [SITE, DOSE, AGE], "interactions": [["site", "y"]]} if wide else {}
    model = {"link": link, "predictors": [LOG_DOSE], **shape, **more}
    experts = []
    for first, last, sd in ((0, 1, 0.25), (0.3, -2, 0.12), (-0.2, 2.5, 0.4)):
        middles = np.linspace(first, last, 6 if wide else 2)
        answers = [{"values": _BACK[link](m + sd * np.array([-0.6745, 0, 0.6745]))} for m in middles]
        own = gaps and np.power(gaps, 1 + sd) * (1 if link == "log" else 4 * sd)
        experts.append(regression_prior(model, answers, gaps=own))
    return experts


_PANELS = {
    "known": _experts("identity", wide=True),
    "normal": _experts("identity", [0.6, 0.8, 1.1]),
    "lognormal": _experts("log", [1.3, 1.5, 1.8]),
    "binomial": _experts("logit"),
    "poisson": _experts("log", counts=True),
    "varying": _experts("log", [1.3, 1.5, 1.8], counts=True),
}
PRIORS = {name: panel[0] for name, panel in _PANELS.items()}
PRIORS |= {f"{name} pool": pool(panel, WEIGHTS) for name, panel in _PANELS.items()}


def data_for(case, rows):
    """They are nearly all at the reference dose, so that the experts' disagreement on others remains."""
    kind, generator = case.split()[0], np.random.default_rng(rows)
    dose = np.r_[generator.choice([10, 10.1], rows - 1), 11]
    if kind == "known":
        ages, sites = generator.uniform(35, 45, rows), generator.choice(SITE["levels"], rows).tolist()
        dose[: rows // 2] = generator.uniform(7, 12, rows // 2)
        return {
            "site": sites,
            "dose": dose,
            "y_2": ages,
            "sd": np.full(rows, 4.0),
            "y": generator.normal(0, 4, rows),
        }
    outcomes = {
        "normal": {"y": generator.normal(0.1, 0.8, rows)},
        "lognormal": {"y": generator.lognormal(0, 0.5, rows)},
        "binomial": {"y": generator.binomial(3, 0.53, rows), "trials": np.full(rows, 3)},
        "poisson": {"y": generator.poisson(2.2, rows), "exposure": np.full(rows, 2.0)},
        "varying": {
            "y": generator.poisson(6 * generator.lognormal(0, 0.5, rows)),
            "exposure": np.full(rows, 6.0),
        },
    }
    return {"dose": dose, **outcomes[kind]}


def names_in(prior):
    """Of its first coefficient, its last, and any sigma."""
    last = "x_slope_of_dose" if len(prior.mean()) == 2 else "x_interaction_of_site_A_with_y"
    return ["x_intercept", last, *["x_sigma"] * bool(prior.sigma)]


def posterior(case, data):
    """Draws of `names_in`, and their weights."""
    prior, generator = PRIORS[case], np.random.default_rng(1)
    if data and "sd" in data:
        return _conjugate(prior, data, generator)
    count = len(prior.mean())
    draws = prior.rvs(60_000, generator)[:, count:]
    logs = np.zeros(len(draws))
    if data:
        eta = draws[:, :1] + draws[:, 1:2] * np.log(data["dose"] / 10)
        logs = _LOG_CHANCES[case.split()[0]](data, eta, draws[:, -1:]).sum(axis=1)
    return draws[:, [0, *range(count - 1, draws.shape[1])]], special.softmax(logs)


def _varying(data, eta, s):
    scores = np.linspace(-4, 4, 25)
    chances = (_poisson(data, eta + s * z - s * s / 2, None) - z * z / 2 for z in scores)
    return np.log(sum(map(np.exp, chances)) + 1e-300)


def _poisson(data, eta, _):
    return data["y"] * eta - data["exposure"] * np.exp(eta)


_LOG_CHANCES = {
    "normal": lambda data, eta, s: stats.norm.logpdf(data["y"], eta, s),
    "lognormal": lambda data, eta, s: stats.lognorm.logpdf(data["y"], s, 0, np.exp(eta - s * s / 2)),
    "binomial": lambda data, eta, _: stats.binom.logpmf(data["y"], data["trials"], special.expit(eta)),
    "poisson": _poisson,
    "varying": _varying,
}


def _conjugate(prior, data, generator):
    cases = zip(data["site"], data["dose"], data["y_2"], strict=True)
    x = np.array([prior.model.row(dict(zip(("site", "dose", "y"), case, strict=True))) for case in cases])
    draws, logs = [], []
    for weight, one in zip(prior.weights, prior.members, strict=True):
        before = one.root @ one.root.T
        spread = x @ before @ x.T + np.diag(data["sd"] ** 2)
        gain = before @ x.T @ np.linalg.inv(spread)
        after = one.mu + gain @ (data["y"] - x @ one.mu), before - gain @ x @ before
        draws.append(generator.multivariate_normal(*after, 20_000)[:, [0, -1]])
        logs.append(np.log(weight) + stats.multivariate_normal.logpdf(data["y"], x @ one.mu, spread))
    return np.vstack(draws), np.repeat(special.softmax(logs) / 20_000, 20_000)
