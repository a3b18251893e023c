"""A regression's code gives its prior with no data, and the true posterior with them, in every chain."""

import json

import numpy as np
import pytest
from scipy import special

from elicitor_gui.exchange.code import write_prior
from elicitor_gui.stats.regression.judging import regression_prior
from tests.exchange.code import programs
from tests.exchange.code.regressions import LOG_DOSE, PRIORS, SITE, data_for, names_in, posterior
from tests.exchange.code.test_ties import RUNS

DRAWS = 1500
_START = """
import json, sys, numpy as np
exec(open("model.py", encoding="utf-8").read(), scope := {})
found = []
for seed, data in enumerate(json.load(open("data.json"))):
"""
_END = """
    found.append(np.column_stack([np.ravel(draws[name]) for name in sys.argv[1:]]))
np.save("draws.npy", found)
"""
_SCRIPTS = {
    "pymc": f"""
    import pymc as pm
    model = scope["build_model"](data) if data else scope["model"]
    draws = pm.sample({DRAWS}, tune=500, chains=1, model=model, random_seed=seed, progressbar=False).posterior
""",
    "numpyro": f"""
    import jax
    from numpyro import infer
    chain = infer.MCMC(infer.NUTS(scope["model"]), num_warmup=500, num_samples={DRAWS}, progress_bar=False)
    chain.run(jax.random.key(seed), data)
    draws = chain.get_samples()
""",
}


def plain(data):
    return data and {key: np.asarray(values).tolist() for key, values in data.items()}


def variables(data):
    """As Stan and JAGS take them."""
    found = {f"x_{key}": values for key, values in (plain(data) or {}).items()}
    if "x_site" in found:
        found["x_site"] = [SITE["levels"].index(level) + 1 for level in found["x_site"]]
    return found | {"x_N": len(found.get("x_y", ()))}


def chains(target, folder, code, names, datasets):
    """One chain for each set of data, from the default start, with a column for each name."""
    if target in _SCRIPTS:
        python = programs.python_with(target)
        (folder / "model.py").write_text(code, encoding="utf-8")
        (folder / "data.json").write_text(json.dumps([*map(plain, datasets)]))
        programs.run(folder, python, "-c", _START + _SCRIPTS[target] + _END, *names)
        return np.load(folder / "draws.npy")
    program, found = target == "stan" and programs.compiled_stan(folder, code), []
    for seed, data in enumerate(map(variables, datasets), 1):
        if program:
            (folder / "data.json").write_text(json.dumps(data))
            draws = programs.stan_draws(program, 500, DRAWS, seed, "data", "file=data.json")
        else:
            draws = programs.in_jags(folder, code, names, DRAWS, seed, 500, data)
        found.append(np.column_stack([draws[name] for name in names]))
    return found


def distance(draws, case, data):
    """The largest difference between the draws' distribution functions and the true ones."""
    true, weights = posterior(case, data)
    levels = np.linspace(0.02, 0.98, 49)
    below = np.array([weights @ (true < row) for row in np.quantile(draws, levels, axis=0)])
    return np.abs(below - levels[:, None]).max()


@pytest.mark.parametrize("case", PRIORS)
@pytest.mark.parametrize("target", ["jags", "stan", "pymc", "numpyro"])
def test_the_model_takes_data_or_none(tmp_path, target, case):
    prior, datasets = PRIORS[case], [None, data_for(case, 3), data_for(case, 40)]
    found = chains(target, tmp_path, write_prior(prior, target), names_in(prior), datasets)
    distances = [distance(draws, case, data) for draws, data in zip(found, datasets, strict=True)]
    assert max(distances) < 0.075, distances


@pytest.mark.parametrize(("name", "value"), [("x_dose", 101), ("x_site", 3)])
def test_jags_refuses_a_value_at_which_no_column_is_defined(tmp_path, name, value):
    data = variables(data_for("known", 3))
    data[name][1] = value
    with pytest.raises(AssertionError, match=name):
        programs.in_jags(tmp_path, write_prior(PRIORS["known"], "jags"), ["x_intercept"], 5, data=data)


@pytest.mark.parametrize("target", ["scipy", "excel"])
def test_other_targets_draw_all_from_one_expert(tmp_path, target):
    prior = PRIORS["lognormal pool"]
    draws = RUNS[target](tmp_path, write_prior(prior, target))
    assert distance(np.column_stack([draws[name] for name in names_in(prior)]), "lognormal pool", None) < 0.06
    expected = draws["x_intercept"] + np.log(10) * draws["x_slope_of_dose"]
    np.testing.assert_allclose(draws["x_dose_100"], np.exp(expected))
    # Only the second expert expects a fall.
    assert draws["x_intercept"][draws["x_slope_of_dose"] < -0.5].mean() == pytest.approx(0.3, abs=0.03)


def test_r_draws_a_case_in_per_cent(tmp_path):
    prior = regression_prior(
        {"link": "logit", "whole": 100, "predictors": [LOG_DOSE]}, [{"values": [20, 30, 42]}] * 2
    )
    found = programs.r_values(
        tmp_path, write_prior(prior, "r"), {"x": "{set.seed(1); draw_priors(4000)$x_dose_100}"}
    )
    assert special.logit(np.quantile(found["x"], [0.25, 0.5, 0.75]) / 100) == pytest.approx(
        special.logit([0.2, 0.3, 0.42]), abs=0.05
    )
