"""A regression's final prior: its curves, its coefficients, and the dependence that each expert gave."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from elicitor_gui.phrasing import rounded_number
from elicitor_gui.plots.answers.regression import CurveScene, RegressionFigure, curve_scenes
from elicitor_gui.plots.figure import Figure
from elicitor_gui.report.choices import Coverage
from elicitor_gui.report.content import Draft, Plots, noted, paragraphs, printable, table
from elicitor_gui.report.sections.sources import Citations
from elicitor_gui.stats.regression.links import LINKS
from elicitor_gui.stats.regression.model import SIGMA, RegressionModel
from elicitor_gui.stats.regression.prior import RegressionPrior
from elicitor_gui.study.judging.answers import standing_answers
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

_MOST_COLUMNS = 10
_AVERAGES = {
    "identity": "The average outcome",
    "logit": "The log-odds of the proportion",
    "log": "The logarithm of the average outcome",
}


def regression(study: Study, question: Question, prior: Any, coverage: Coverage) -> Iterator[Draft]:
    experts: dict[str, Any] = {study.label(one.expert): one.prior for one in expert_priors(study, question)}
    others, levels = experts if len(experts) > 1 else {}, (coverage.levels[0], coverage.levels[-1])
    for scene in curve_scenes(question, others, prior, "Final prior", levels=levels):
        caption = (
            f"{question.name} against {scene.along.axis.name}: the final prior's median and its {coverage}"
        )
        caption += ", and each expert's median." if others else "."
        yield Plots(partial(_drawn, scene, caption), 250)
    yield from paragraphs(_account(prior.model, prior))
    yield from _coefficients(prior, coverage)
    yield from _correlations(prior)
    yield from _dependences(study, question, prior)


def regression_method(cite: Citations) -> str:
    return (
        "For a regression, a normal was fitted to each case's quantiles on the scale of the link, by least "
        "squares on the probabilities, and the cases together give a joint normal prior on the coefficients. "
        "A curve is straight between its knots. Each case's correlation with an earlier "
        f"one, its anchor, came from a conditional median ({cite('conditional_medians')}). Where none was "
        "given it was assumed to be 0; or between neighbouring knots, 0.5 to the power of their distance as "
        "a share of the range. Extra cases move the mean by weighted least squares, and leave the covariance "
        "alone. Any residual spread is a lognormal, from the median gap between two alike individuals."
    )


def _drawn(scene: CurveScene, caption: str) -> Iterator[tuple[str, Figure]]:
    figure = RegressionFigure()
    figure.draw(scene)
    yield printable(caption), figure


def _account(model: RegressionModel, prior: RegressionPrior) -> str:
    said = [f"{_AVERAGES[model.link]} is the sum of each coefficient times its column."]
    if model.link != "identity":
        said.append(f"The exponential of an effect is the {LINKS[model.link].effect_name}.")
    if prior.sigma:
        of = "long-run rates" if model.counts else "outcomes"
        of = f"the logarithms of individuals' {of}" if model.link == "log" else f"individuals' {of}"
        said.append(f"Sigma is the standard deviation of {of}, within one case.")
    if model.counts:
        said.append("An individual's count is Poisson.")
    if len(prior.members) > 1:
        said.append("The prior is a mixture, so these means and correlations only summarise it.")
    return " ".join([*said, "The coefficients must be used together, never one by one."])


def _coefficients(prior: RegressionPrior, coverage: Coverage) -> list[Any]:
    marginals, rows = prior.marginals(), []
    named = [(f"b{at}", one.label, one.definition) for at, one in enumerate(prior.model.columns)]
    for symbol, label, definition in [*named, *[("", SIGMA, "")] * bool(prior.sigma)]:
        one = marginals[label]
        low, high = one.ppf([coverage.levels[0], coverage.levels[-1]]).tolist()
        mean = one.mean() * (abs(one.mean()) > 1e-6 * one.std())
        centre, *ends = (rounded_number(x, spread=high - low) for x in (mean, low, high))
        rows.append([symbol, label, definition, centre, rounded_number(one.std()), *ends])
    columns = ["", "Coefficient", "Column", "Mean", "SD", coverage.level_names[0], coverage.level_names[-1]]
    return table("The coefficients, and the definitions of their columns.", columns, rows)


def _correlations(prior: RegressionPrior) -> Iterator[Draft]:
    matrix = prior.correlation().round(2) + 0.0
    for start in range(0, len(matrix) - 1, _MOST_COLUMNS):
        columns = range(start, min(start + _MOST_COLUMNS, len(matrix) - 1))
        rows = (
            [f"b{row}", *(f"{matrix[row, at]:.2f}" * (at < row) for at in columns)]
            for row in range(start + 1, len(matrix))
        )
        caption = "Continued." if start else "The correlations of the coefficients."
        yield from table(caption, ["", *(f"b{at}" for at in columns)], rows)


def _dependences(study: Study, question: Question, prior: RegressionPrior) -> Iterator[Draft]:
    design, rows, notes = prior.design, [], []
    given: list[Any] = [(study.label(one.expert), one.response) for one in standing_answers(study, question)]
    workings = {name: response.prior(question) for name, response in given}
    for at, anchor in enumerate(design.anchors):
        said = (f"{name}: {one.r[at]:.2f}" for name, one in workings.items() if at and not one.assumed[at])
        assumed = ", ".join(name for name, one in workings.items() if one.assumed[at])
        if anchor is not None:
            cells = "; ".join(said), assumed and f"{rounded_number(design.unasked[at] or 0, 2)} for {assumed}"
            rows.append([design.labels[at], design.labels[anchor], *cells])
    for name, one in workings.items():
        notes += [note.reworded(f"{name}: {note}") for note in one.notes if note.code == "case_missed"]
    caption = "The correlation of each case with its anchor, from the conditional medians or else assumed."
    yield from table(caption, ["Case", "Anchor", "Judged", "Assumed"], rows if workings else [])
    yield from noted([*design.notes, *notes])
