"""A regression's coefficients, cases and sigma, added to a program."""

from collections.abc import Sequence

from elicitor_gui.exchange.code.program import Program, Script
from elicitor_gui.exchange.code.regression.plan import RegressionPlan
from elicitor_gui.exchange.code.terms import Term, linear
from elicitor_gui.stats.regression.prior import SIGMA, RegressionPrior

_BACK = {"logit": "expit", "log": "exp"}


def add_regression(program: Program, name: str, prior: RegressionPrior) -> dict[str, Term]:
    model, plan = prior.model, RegressionPlan(prior, program.names, name)
    names = {label: program.names.claim(f"{name} {label}") for label in prior.marginals()}
    explain(program, plan, [names[column.label] for column in model.columns])
    theta = program.regression(plan) or _drawn(program, name, plan)
    b = [program.define(names[one.label], value) for one, value in zip(model.columns, theta, strict=False)]
    parts = {column.label: value for column, value in zip(model.columns, b, strict=True)}
    if plan.flags["sigma"]:
        parts[SIGMA] = program.define(names[SIGMA], program.apply("exp", theta[-1]))
    program.comment("The average outcome in each case that was asked.")
    for label, row in zip(prior.design.labels, prior.design.matrix, strict=True):
        value = linear(0, *zip(row, b, strict=True))
        value = program.apply(_BACK[model.link], value) if model.link in _BACK else value
        parts[label] = program.define(names[label], model.whole * value)
    return parts


def explain(program: Script, plan: RegressionPlan, coefficients: Sequence[str]) -> None:
    model = plan.model
    average = "average" + " / 100" * (model.whole == 100)
    left = f"{model.link}({average})" if model.link in _BACK else "The average"
    program.comment(f"{left} is the sum of each coefficient times its column:")
    for coefficient, column in zip(coefficients, model.columns, strict=True):
        program.comment(f"{coefficient}: {column.definition}")


def _drawn(program: Program, name: str, plan: RegressionPlan) -> list[Term]:
    normals = [program.standard_normal(f"{name}_e{at + 1}") for at in range(plan.mu.shape[1])]
    members = [
        [linear(centre, *zip(row, normals, strict=True)) for centre, row in zip(mu, root, strict=True)]
        for mu, root in zip(plan.mu, plan.root, strict=True)
    ]
    if len(members) == 1:
        return members[0]
    point = program.let(f"{name}_pick", program.apply("phi", program.standard_normal(f"{name}_z")))
    edges = plan.weights.cumsum()[:-1].tolist()
    return [
        program.select(point, edges, [program.let(f"{name}_option", one) for one in options])
        for options in zip(*members, strict=True)
    ]
