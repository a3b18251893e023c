"""Several chains of a sampler from its default starting values, for each of several observations of `x`.

Each function returns the watched variable by observation, chain and draw. An observation is a normal one,
(value, sd).
"""

import json

import numpy as np

from tests.exchange.code import programs

CHAINS, WARM_UP, DRAWS = 4, 1000, 4000

_PYMC = f"""
import json, sys, numpy as np, pymc as pm
scope = {{}}
exec(open("model.py", encoding="utf-8").read(), scope)
found = []
with scope["model"]:
    seen = pm.Data("seen", [0.0, 1.0])
    pm.Potential("y", pm.logp(pm.Normal.dist(scope["x"], seen[1]), seen[0]))
    for one in json.load(open("seen.json")):
        pm.set_data({{"seen": one}})
        options = dict(tune={WARM_UP}, chains={CHAINS}, cores=1, random_seed=1, progressbar=False)
        trace = pm.sample({DRAWS}, compute_convergence_checks=False, **options)
        found.append(trace.posterior[sys.argv[1]].values)
np.save("draws.npy", found)
"""
_NUMPYRO = f"""
import json, sys, jax, numpy as np, numpyro
from numpyro import infer
scope = {{}}
likelihood = '    numpyro.sample("y", dist.Normal(x, seen[1]), obs=seen[0])'
exec(open("model.py", encoding="utf-8").read().replace("model():", "model(seen):") + likelihood, scope)

@jax.jit
def chain(key, seen):
    kernel = infer.NUTS(scope["model"])
    run = infer.MCMC(kernel, num_warmup={WARM_UP}, num_samples={DRAWS}, progress_bar=False)
    run.run(key, seen)
    return run.get_samples()[sys.argv[1]]

keys = jax.random.split(jax.random.key(1), {CHAINS})
np.save("draws.npy", [[chain(key, np.array(one)) for key in keys] for one in json.load(open("seen.json"))])
"""


def _in_python(package, script, folder, code, observations, watched="x"):
    python = programs.python_with(package)
    (folder / "model.py").write_text(code, encoding="utf-8")
    (folder / "seen.json").write_text(json.dumps(np.array(observations, dtype=float).tolist()))
    programs.run(folder, python, "-c", script, watched)
    return np.load(folder / "draws.npy")


def pymc(*arguments):
    return _in_python("pymc", _PYMC, *arguments)


def numpyro(*arguments):
    return _in_python("numpyro", _NUMPYRO, *arguments)


def jags(folder, code, observations, watched="x"):
    def chain(seed, value, sd):
        model = code.removesuffix("}\n") + f"y ~ dnorm(x, {sd**-2})\n}}\n"
        data = f"data {{\ny <- {value}\n}}\n"
        return programs.in_jags(folder, data + model, [watched], DRAWS, seed, WARM_UP)[watched]

    return np.array([[chain(seed, *one) for seed in range(1, CHAINS + 1)] for one in observations])


def stan(folder, code, observations, watched="x"):
    start = min(at for block in ("transformed data {", "parameters {") if (at := code.find(f"\n{block}")) > 0)
    model = (
        code[:start] + "\ndata { real y; real s; }" + code[start:].removesuffix("}\n") + "y ~ normal(x, s);}"
    )
    program = programs.compiled_stan(folder, model)

    def chain(seed, value, sd):
        (folder / "data.json").write_text(json.dumps({"y": value, "s": sd}))
        return programs.stan_draws(program, WARM_UP, DRAWS, seed, "data", "file=data.json")[watched]

    return np.array([[chain(seed, *one) for seed in range(1, CHAINS + 1)] for one in observations])
