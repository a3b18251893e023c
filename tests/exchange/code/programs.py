"""Running generated code in the real programs. Each function skips the test if its program is absent."""

import csv
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from python_calamine import CalamineWorkbook
from xlsxwriter.utility import xl_col_to_name

HOW = "python3 packaging/prove_model_code.py installs what it can"

_PYMC = """
import sys, numpy as np, pymc as pm
scope = {}
exec(open("model.py", encoding="utf-8").read(), scope)
model, count = scope["model"], int(sys.argv[1])
if model.observed_RVs:
    trace = pm.sample(count, tune=300, chains=1, model=model, random_seed=1, progressbar=False)
    draws = {name: values.values[0] for name, values in trace.posterior.items()}
else:
    variables = model.free_RVs + model.deterministics
    # The interpreter starts at once, where compiling so large a graph would take many minutes.
    values = pm.draw(variables, count, random_seed=1, mode="FAST_COMPILE")
    draws = dict(zip([one.name for one in variables], values))
np.savez("draws.npz", **draws)
"""
_NUMPYRO = """
import sys, jax, numpy as np
from numpyro import infer
scope = {}
exec(open("model.py", encoding="utf-8").read(), scope)
kernel, count = infer.NUTS(scope["model"]), int(sys.argv[1])
chain = infer.MCMC(kernel, num_warmup=500, num_samples=count, progress_bar=False)
chain.run(jax.random.key(1))
np.savez("draws.npz", **chain.get_samples())
"""


def require(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def run(folder, *command):
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    return done


def columns(lines):
    names, *rows = csv.reader(line for line in lines if not line.startswith("#"))
    return dict(zip(names, np.array(rows, dtype=float).T, strict=True))


def in_r(folder, code, names, levels, count):
    """The quantiles of `names`, and joint draws."""
    (folder / "model.R").write_text(code, encoding="utf-8")
    script = f"""options(warn=2); source("model.R"); set.seed(1)
        wanted <- c({", ".join(map(repr, names))})
        write.csv(sapply(wanted, function(name) get(paste0("q", name))(c{levels})), "q.csv", row.names=FALSE)
        write.csv(draw_priors({count}), "draws.csv", row.names=FALSE)"""
    (folder / "run.R").write_text(script)
    run(folder, require("Rscript"), "--vanilla", "run.R")
    return [columns((folder / name).read_text().splitlines()) for name in ("q.csv", "draws.csv")]


def r_values(folder, code, expressions):
    """The vector that each of the expressions gives once the code has run, by the same keys."""
    (folder / "model.R").write_text(code, encoding="utf-8")
    lines = [f'cat(format({one}, digits=17), "\\n")' for one in expressions.values()]
    (folder / "run.R").write_text("\n".join(['options(warn=2); source("model.R")', *lines]))
    printed = run(folder, require("Rscript"), "--vanilla", "run.R").stdout.splitlines()
    return {key: np.array(line.split(), dtype=float) for key, line in zip(expressions, printed, strict=True)}


def in_jags(folder, code, names, count, seed=1, warm_up=0, data=None):
    (folder / "model.jags").write_text(code, encoding="utf-8")
    (folder / "seed.R").write_text(f'".RNG.name" <- "base::Mersenne-Twister"\n".RNG.seed" <- {seed}\n')
    lines = (f"{name} <- c({', '.join(map(str, np.ravel(x)))})\n" for name, x in (data or {}).items())
    (folder / "data.R").write_text("".join(lines))
    script = [
        'model in "model.jags"',
        *['data in "data.R"'] * bool(data),
        "compile",
        'parameters in "seed.R"',
        "initialize",
    ]
    script += [f"update {warm_up}"] * bool(warm_up)
    script += [*(f"monitor {name}" for name in names), f"update {count}", "coda *", "exit", ""]
    (folder / "run.cmd").write_text("\n".join(script))
    done = run(folder, require("jags"), "run.cmd")
    assert not done.stderr, done.stderr
    found = [line.split()[0] for line in (folder / "CODAindex.txt").read_text().splitlines()]
    return dict(zip(found, np.loadtxt(folder / "CODAchain1.txt", usecols=1).reshape(-1, count), strict=True))


def python_with(package):
    python = os.environ.get("ELICITOR_MODELLING_PYTHON") or (find_spec(package) and sys.executable)
    return python or pytest.skip(f"{package} is not installed; {HOW}")


def in_python(folder, package, code, count):
    """Draws from the prior, or from the posterior if the code has a likelihood."""
    python = python_with(package)
    (folder / "model.py").write_text(code, encoding="utf-8")
    run(folder, python, "-c", {"pymc": _PYMC, "numpyro": _NUMPYRO}[package], count)
    with np.load(folder / "draws.npz") as draws:
        return dict(draws)


def cmdstan():
    return os.environ.get("CMDSTAN") or pytest.skip(f"CMDSTAN is not set; {HOW}")


def compiled_stan(folder, code):
    home = cmdstan()
    (folder / "model.stan").write_text(code, encoding="utf-8")
    run(home, "make", "O=1", folder / "model")
    return folder / "model"


def stan_draws(program, warm_up, count, seed, *more):
    arguments = f"sample num_warmup={warm_up} num_samples={count} random seed={seed}"
    run(program.parent, program, *arguments.split(), *more, "output", "sig_figs=12", "file=draws.csv")
    return columns((program.parent / "draws.csv").read_text().splitlines())


def in_stan(folder, code, count):
    return stan_draws(compiled_stan(folder, code), 1000, count, 1)


def in_libreoffice(folder, sheets):
    """Each sheet's text, recalculated, as {name in column A: the numbers beside it}."""
    for name, text in sheets.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    # Tab-separated UTF-8 in English; the last field of the input filter asks for formulas to be evaluated.
    options = "9,34,76,1,,1033,false,false,false,false,false,0,true"
    recalculate(folder, f"--infilter=CSV:{options}", *(f"{name}.csv" for name in sheets))
    return {name: _numbers(folder / "out" / f"{name}.xlsx") for name in sheets}


def recalculate(folder, *arguments):
    """Each file that is named becomes a workbook in the folder `out`."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run(
        folder,
        require("soffice"),
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        "out",
        *arguments,
    )


def across(code, count, seed=1):
    """A sheet with its formulas filled to the right, and seeded numbers in place of RAND()."""
    generator, rows = np.random.default_rng(seed), []
    for line in code.splitlines():
        name, _, formula = line.partition("\t")
        seeded = (formula.replace("RAND()", str(number)) for number in generator.random(count).round(9))
        cells = [
            re.sub(r"(?<!:)\bB(?=\d+\b(?!:))", xl_col_to_name(at + 1), cell) for at, cell in enumerate(seeded)
        ]
        rows.append("\t".join([name, *cells]) if formula.startswith("=") else line)
    return "\n".join(rows)


def _numbers(path):
    rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    return {name: np.array([cell for cell in cells if cell != ""]) for name, *cells in rows}
