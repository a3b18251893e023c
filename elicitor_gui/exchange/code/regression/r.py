"""One joint normal prior on a regression's coefficients, in brms."""

from collections.abc import Mapping

from elicitor_gui.exchange.code.regression.plan import RegressionPlan, limits
from elicitor_gui.exchange.code.terms import commas, text
from elicitor_gui.stats.regression.model import Predictor

# The left of the formula, anything more on its right, and the family.
_LIKELIHOODS = {
    "normal": ("y", "", "gaussian()"),
    "binomial": ("y | trials(trials)", "", "binomial()"),
    "poisson": ("y", " + offset(log(exposure))", "poisson()"),
}
_MODEL = """
# The arguments for brm, so that do.call(brm, $model(data)) fits it.
$model <- function(data) {
  $predictors
  $columns
  stopifnot(complete.cases(data[c($names)]))
  mu <- c($mu_is)
  root <- rbind(
    $root_is
  )
  list(
    formula = $left ~ 0 + $terms$more,
    data = data,
    family = $family,
    prior = set_prior("multi_normal_cholesky($mu, $root)", class = "b") +  ?sigma
      set_prior("lognormal($sigma_is)", class = "sigma"),  ?sigma
    prior = set_prior("multi_normal_cholesky($mu, $root)", class = "b"),  ?!sigma
    stanvars = stanvar(mu, "$mu") + stanvar(root, "$root")
  )
}
"""


def brms_regression(plan: RegressionPlan, functions: Mapping[str, str]) -> str:
    values = {one.name: f"x{number}" for number, one in enumerate(plan.model.predictors, 1)}
    columns = ["1", *(one.text for one in plan.columns(functions, lambda one: values[one.name]))]
    names, count = [f"c{number}" for number in range(1, len(columns) + 1)], len(columns)
    left, more, family = _LIKELIHOODS[plan.likelihood.name]
    return plan.filled(
        _MODEL,
        predictors="\n  ".join(_read(plan, one, values[one.name]) for one in plan.model.predictors),
        columns="\n  ".join(
            f'data[["{name}"]] <- as.numeric({one})' for name, one in zip(names, columns, strict=True)
        ),
        names=", ".join(f'"{name}"' for name in names),
        mu_is=commas(plan.mu[0, :count]),
        root_is=",\n    ".join(f"c({commas(row[:count])})" for row in plan.root[0, :count]),
        sigma_is=f"{text(plan.mu[0, -1])}, {text(plan.root[0, -1, -1])}",
        left=left + " | se(sd)" * (plan.flags["sized"] and not plan.flags["counted"]),
        terms=" + ".join(names),
        more=more,
        family=family,
    )


def _read(plan: RegressionPlan, predictor: Predictor, variable: str) -> str:
    given, ends = f'data[["{plan.fields[predictor.name]}"]]', list(limits(predictor).values())
    if not predictor.numeric:
        return f"{variable} <- match(trimws({given}), c({', '.join(map(_quoted, predictor.levels))}))"
    check = f"\n  stopifnot({variable} >= {ends[0]}, {variable} <= {ends[1]})" if len(ends) > 1 else ""
    return f"{variable} <- {given}{check}"


def _quoted(words: str) -> str:
    plain = (c if c.isascii() and (c.isalnum() or c in " .-") else f"\\U{{{ord(c):x}}}" for c in words)
    return f'"{"".join(plain)}"'
