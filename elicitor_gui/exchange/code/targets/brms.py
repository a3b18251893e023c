"""brms, which takes a prior as the name of a density in Stan."""

import math

from elicitor_gui.exchange.code.coefficients import explain
from elicitor_gui.exchange.code.density_table import density_table
from elicitor_gui.exchange.code.graph import finite_limits
from elicitor_gui.exchange.code.program import indented, wrapped
from elicitor_gui.exchange.code.regression.plan import RegressionPlan
from elicitor_gui.exchange.code.regression.r import brms_regression
from elicitor_gui.exchange.code.separate import Separate
from elicitor_gui.exchange.code.survey import Survey
from elicitor_gui.exchange.code.tables import state_approximation, survey_of
from elicitor_gui.exchange.code.targets.r import R
from elicitor_gui.exchange.code.targets.stan import Stan
from elicitor_gui.exchange.code.terms import Call, Term, linear, term, text
from elicitor_gui.exchange.code.transforms import kind
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Mixture, Truncated
from elicitor_gui.stats.regression.prior import RegressionPrior

_DENSITY = """
real {name}_lpdf(real y) {{
{body}
}}
real {name}_lpdf(vector y) {{
  real total = 0;
  for (i in 1:rows(y)) total += {name}_lpdf(y[i]);
  return total;
}}
// brms asks for these only at the bounds.
real {name}_lcdf(real y) {{ return {at_bound}; }}
real {name}_lccdf(real y) {{ return 0; }}
"""
_TABLE = """
vector[{rows}] places = [{places}]';
vector[{rows}] heights = [{heights}]';
real at = {at};
int i = 2;
while (i < {rows} && places[i] < at) i += 1;
real slope = (heights[i] - heights[i - 1]) / (places[i] - places[i - 1]);
return {height};
"""
_BOUNDS = {"lower": "lb", "upper": "ub"}


class Brms(Separate):
    usage = (
        'brms. For a quantity x, prior_x() takes what set_prior does, such as coef = "dose", class = "sd" '
        'or nlpar = "a". brms bounds only a whole class, so make a bounded coefficient an nlpar. Write '
        "0 + Intercept, or brms centres the predictors and the intercept means something else. Give brm "
        "any stanvars_x as its stanvars, added together with +."
    )
    reserved = ("string", "summary", "draws", "samples", "lprior")

    def single(self, name: str, distribution: Distribution) -> None:
        lower, upper = distribution.support()
        if lower == upper:
            self.lines.append(f'prior_{name} <- function(...) set_prior("constant({text(lower)})", ...)')
            return
        base = distribution.base if isinstance(distribution, Truncated) else distribution
        density = _own(base) or self._defined(name, distribution)
        bounds = "".join(
            f", {_BOUNDS[side]} = {text(at)}" for side, at in finite_limits(lower, upper).items()
        )
        self.lines.append(f'prior_{name} <- function(...) set_prior("{density}"{bounds}, ...)')

    def _defined(self, name: str, d: Distribution) -> Term:
        survey = survey_of(d)
        if survey.valleys:
            self.refuse("a prior with a deep gap between its peaks, which its chains would not cross")
        lower, function = d.support()[0], f"prior_{name}"
        code = _DENSITY.format(
            name=function,
            body=indented([_mixed(d) or self._tabled(name, survey)], 2),
            at_bound=f"y > {text(lower)} ? 0 : negative_infinity()" if lower > -math.inf else "0",
        )
        self.lines.append(f'stanvars_{name} <- stanvar(block = "functions", scode = "{code}")')
        return Call(function)

    def _tabled(self, name: str, survey: Survey) -> str:
        table, (lower, upper), y = density_table(survey), survey.distribution.support(), Term("y")
        form = f"a table of {len(table.places)} log densities, joined by straight lines"
        state_approximation(self, name, form, table.error)
        gaps = ((1, y - lower), (-1, upper - y))
        logs = [
            (sign, Call("log", gap))
            for (sign, gap), end in zip(gaps, (lower, upper), strict=True)
            if math.isfinite(end)
        ]
        height = Term("heights[i]") + Term("slope * (at - places[i])")
        return _TABLE.format(
            rows=len(table.places),
            places=wrapped(table.places),
            heights=wrapped(table.heights + (math.log(upper - lower) if len(logs) == 2 else 0)),
            at=linear(0, *logs) if logs else y,
            height=linear(height, *((-1, log) for _, log in logs)),
        )

    def regression(self, name: str, prior: RegressionPrior) -> None:
        plan = RegressionPlan(prior, self.names, name)
        if plan.flags["pool"]:
            advice = "Choose the log pool or one expert, or use Stan, JAGS, PyMC or NumPyro."
            self.refuse(
                "a linear pool of regressions, since its chains would not cross between experts", advice
            )
        if plan.flags["varying"] or plan.likelihood.name == "lognormal":
            self.refuse(
                "this regression, whose coefficients describe a lognormal's average and not its median"
            )
        explain(self, plan, [f"c{number}" for number in range(1, len(prior.mean()) + 1)])
        self.comment(f"The data need {plan.data(as_variables=False)}.")
        self.lines.append(brms_regression(plan, R.functions))


def _own(d: Distribution) -> Call | None:
    family = Stan.families.get(kind(d))
    return family(d) if family else None


def _mixed(d: Distribution) -> str:
    """The exact log density of a mixture of Stan's own distributions, if they share its limits."""
    if not isinstance(d, Mixture):
        return ""
    terms = [
        f"log({term(weight)}) + {call.function}_lpdf(y | {call.arguments})"
        for weight, part in zip(d.weights, d.parts, strict=True)
        if part.support() == d.support() and kind(part) != "half_normal" and (call := _own(part))
    ]
    listed = indented([",\n".join(terms)], 2)
    return f"return log_sum_exp({{\n{listed}\n}});" if len(terms) == len(d.parts) else ""
