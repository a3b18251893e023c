"""Code for brms and RBesT holds the prior, or says why it cannot."""

import json
import re
import subprocess

import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import Refusal
from elicitor_gui.exchange.code import write_prior, write_study
from elicitor_gui.exchange.code.density_table import density_table
from elicitor_gui.exchange.code.tables import survey_of
from elicitor_gui.stats import families as f
from tests.exchange.code import programs
from tests.exchange.code.cases import IMPROPER, SEVERAL, SINGLES, study_of
from tests.exchange.code.regressions import PRIORS, data_for
from tests.exchange.code.test_proofs import assert_draws, stated_errors
from tests.exchange.code.test_regression import distance, plain
from tests.joint_studies import joint_study

# RBesT's documented meaning of the three numbers in each part.
PARTS = {"mixbeta": stats.beta, "mixgamma": lambda a, b: stats.gamma(a, scale=1 / b), "mixnorm": stats.norm}


def mixtures_in(code):
    """Each one's function, and its distribution function."""
    found = {}
    for name, function, listed in re.findall(r"(\w+) <- (mix\w+)\(\n(.*?)\n\)", code, re.DOTALL):
        parts = [json.loads(f"[{numbers}]") for numbers in re.findall(r"c\((.*?)\)", listed)]
        found[name] = function, [(weight, PARTS[function](a, b)) for weight, a, b in parts]
    return found


@pytest.mark.parametrize(
    ("prior", "function", "whole"),
    [
        (SINGLES["logit_normal"], "mixbeta", 1),
        (SINGLES["expit_exact"], "mixbeta", 100),
        (SINGLES["plain_pool"], "mixgamma", 1),
        (SINGLES["skew_normal"], "mixnorm", 1),
        (SINGLES["uniform"], "mixnorm", 1),
    ],
)
def test_an_rbest_mixture_is_as_close_as_it_says(prior, function, whole):
    code, levels = write_prior(prior, "rbest"), np.arange(0.01, 1, 0.01)
    found, parts = mixtures_in(code)["x"]
    below = sum(weight * part.cdf(prior.ppf(levels) / whole) for weight, part in parts)
    assert found == function
    assert stated_errors(code)["x"] / 2 < np.abs(below - levels).max() <= stated_errors(code)["x"]


def test_what_the_package_has_is_written_as_itself():
    code = write_prior(f.Mixture([f.Beta(2, 8), f.Beta(1, 1)], [3, 1]), "rbest")
    assert "mixbeta(\n  c(0.75, 2.0, 8.0),\n  c(0.25, 1.0, 1.0)\n)" in code and not code.notes
    assert 'set_prior("normal(3.0, 5.0)", lb = 0.0, ...)' in write_prior(SINGLES["above_normal"], "brms")
    assert mixtures_in(write_prior(f.Gamma(400, 3), "rbest"))["x_normal"][0] == "mixnorm"


@pytest.mark.parametrize(
    ("prior", "cause"),
    [
        (SINGLES["poisson"], "single values"),
        (SINGLES["lump_within"], "a lump"),
        (SEVERAL["dirichlet"], "a joint prior"),
        (IMPROPER["haldane"], "an improper prior"),
        (PRIORS["normal pool"], "regression"),
        (PRIORS["lognormal"], "regression"),
    ],
)
@pytest.mark.parametrize("target", ["brms", "rbest"])
def test_what_it_cannot_hold_is_refused_or_named_as_left_out(target, prior, cause):
    with pytest.raises(Refusal, match=f"cannot hold .*{cause}"):
        write_prior(prior, target)
    with pytest.raises(Refusal, match=cause):
        write_study(study_of({"bad": prior}), target)
    (note,) = write_study(study_of({"bad": prior, "good": f.Normal(0, 1)}), target).notes
    assert note.startswith("“bad” is left out")


def test_brms_refuses_a_gap_that_its_chains_would_not_cross():
    with pytest.raises(Refusal, match="deep gap"):
        write_prior(f.Mixture([f.Normal(0, 1), f.Normal(12, 1)]), "brms")


@pytest.mark.parametrize("target", ["brms", "rbest"])
def test_a_study_says_which_ties_are_lost_and_is_valid_r(tmp_path, target):
    code = write_study(joint_study(), target)
    assert any("“Inflow” and “Outflow rate” together is lost" in note for note in code.notes)
    (tmp_path / "model.R").write_text(code, encoding="utf-8")
    programs.run(tmp_path, programs.require("Rscript"), "-e", 'invisible(parse("model.R"))')


@pytest.mark.parametrize("name", ["log_t", "smooth_between", "mirrored_exact", "piecewise", "mixed_pool"])
def test_a_table_of_log_densities_is_as_good_as_it_says(name):
    survey = survey_of(SINGLES[name])
    table = density_table(survey)
    places = np.interp(np.arange(0, len(table.places) - 1, 0.01), range(len(table.places)), table.places)
    mass = np.cumsum(np.diff(places) * np.exp(np.interp((places[1:] + places[:-1]) / 2, *table[:2])))
    assert np.abs(mass / mass[-1] - survey.below(places[1:])).max() <= table.error < 3e-3


def in_brms(folder, code, arguments):
    """brms writes the Stan program and its data, and CmdStan runs them."""
    programs.cmdstan()
    if subprocess.call([programs.require("Rscript"), "-e", "library(brms)"], stderr=subprocess.DEVNULL):
        pytest.skip("brms is not installed")
    script = f"""{code}
        arguments <- {arguments}
        cat(do.call(make_stancode, arguments), file="brms.stan")
        data <- unclass(do.call(make_standata, arguments))
        plain <- lapply(data, function(x) if (is.array(x) || length(x) > 1) x else jsonlite::unbox(x))
        jsonlite::write_json(plain, "data.json", digits=NA)"""
    (folder / "run.R").write_text(script, encoding="utf-8")
    programs.run(folder, "Rscript", "run.R")
    # Older versions of brms declare arrays as newer versions of Stan do not allow.
    stan = re.sub(r"int (\w+)\[N\];", r"array[N] int \1;", (folder / "brms.stan").read_text())
    return programs.stan_draws(programs.compiled_stan(folder, stan), 1000, 4000, 1, "data", "file=data.json")


def test_brms_draws_each_prior(tmp_path):
    names = ["cut_gamma", "smooth_between", "mirrored_exact", "plain_pool", "shifted_gamma", "metalog"]
    priors = {name.replace("_", ""): SINGLES[name] for name in names}
    *bounded, spread, free = priors
    arguments = f"""list(
        formula = bf(y ~ a + {" + ".join(bounded)}, a ~ 0 + x, {" + ".join(bounded)} ~ 1, nl = TRUE),
        data = data.frame(y = 1:2, x = 1:2), sample_prior = "only",
        prior = prior_{free}(nlpar = "a", coef = "x") + prior_{spread}(class = "sigma") +
            {" + ".join(f'prior_{one}(nlpar = "{one}")' for one in bounded)},
        stanvars = {" + ".join(f"stanvars_{one}" for one in list(priors)[1:])})"""
    draws = in_brms(tmp_path, write_study(study_of(priors), "brms"), arguments)
    found = {one: draws[f"b_{one}.1"] for one in bounded} | {spread: draws["sigma"], free: draws["b_a.1"]}
    assert_draws(found, priors, 1500)


@pytest.mark.parametrize("case", ["known", "normal", "binomial", "poisson"])
def test_brms_fits_a_regression(tmp_path, case):
    data, prior = data_for(case, 40), PRIORS[case]
    (tmp_path / "rows.json").write_text(json.dumps(plain(data)))
    draws = in_brms(
        tmp_path, write_prior(prior, "brms"), 'x_model(data.frame(jsonlite::fromJSON("rows.json")))'
    )
    names = ["b.1", f"b.{len(prior.mean())}", *["sigma"] * bool(prior.sigma)]
    assert distance(np.column_stack([draws[name] for name in names]), case, data) < 0.06
