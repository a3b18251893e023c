"""A comparison of posteriors in words and as a table, the same in the window, exports and the report."""

import math

from elicitor_gui.phrasing import exact_number, percent, rounded_number, with_unit
from elicitor_gui.stats.models import MODELS
from elicitor_gui.study.priors.observing import describe
from elicitor_gui.study.priors.sensitivity import Comparison, PriorOutcome, labels
from elicitor_gui.study.result_table import Cell, Column, ResultTable

_FLOOR = 1e-6
"""Tail probabilities are computed to well within this, and smaller ones are shown as below it."""


def headings(threshold: float | None = None, below: bool = False, planned: bool = False) -> list[str]:
    word, sign = ("below", "<") if below else ("above", ">")
    chance = f"P({word})" if threshold is None else f"P({sign} {exact_number(threshold)})"
    return ["Prior", "Mean", "2.5%", "97.5%", chance, "Prior worth", "Predicts" if planned else "Conflict p"]


def basis(comparison: Comparison) -> str:
    """The data, or what is planned."""
    sample, model = comparison.sample, MODELS[comparison.sample.model]
    if not comparison.planned:
        return f"{describe(sample)}."
    if not sample.size:
        return "No data yet."
    told = [field for field in ("size", model.assumed) if field in model.fields]
    numbers = [f"{model.fields[field].lower()} {exact_number(getattr(sample, field))}" for field in told]
    plan = ", ".join(numbers) or f"a sample of {exact_number(sample.size)}"
    return f"No data yet. {model.title}, planned with {plan}."


def worded_rows(comparison: Comparison, checked: bool = True) -> list[list[str]]:
    """Rounded for reading. Without `checked` the conflict check, which costs the most, is left out."""
    rows = []
    for one in comparison.outcomes:
        spread = one.estimates[2] - one.estimates[1]
        cells = [rounded_number(value, 3, spread / 3) for value in one.estimates]
        cells = [*cells, _chance(comparison.chance(one))] if one.whole else ["no posterior", "", "", ""]
        check = _expectation if comparison.planned else _conflict
        worth = _worth(one) if comparison.sample.size or not comparison.planned else ""
        rows.append([one.contender.label, *cells, worth, check(one) if checked else "…"])
    return rows


def table(comparison: Comparison) -> ResultTable:
    """Unrounded, with the notes that must go with it."""
    rows: list[tuple[Cell, ...]] = [
        (
            one.contender.label,
            *one.estimates,
            comparison.chance(one),
            one.worth.value if one.worth else None,
            *_checks(one, comparison.planned),
        )
        for one in comparison.outcomes
    ]
    title = ("Priors" if comparison.planned else "Posteriors") + (
        comparison.part and f" of {comparison.part}"
    )
    *columns, last = headings(comparison.threshold, comparison.below, comparison.planned)
    columns += [f"{last} from", f"{last} to"] if comparison.planned else [last]
    return ResultTable(
        title,
        tuple(map(Column, columns)),
        rows,
        (basis(comparison), *notes(comparison)),
    )


def notes(comparison: Comparison, brief: bool = False) -> list[str]:
    """`brief` notes go with `worded_rows`, whose cells carry marks."""
    said: list[str] = [*comparison.notes]
    if matched := [one for one in comparison.outcomes if one.worth and not one.worth.exact]:
        which = "≈ marks" if brief else f"For {labels(matched)}, the prior's worth is"
        said.append(f"{which} the effective sample size of a conjugate mixture fitted to the prior.")
    if comparison.planned and (predictive := comparison.outcomes[0].predictive):
        said.append(f"Predictions are 95% ranges for the {predictive.statistic}.")
    return said


def verdict(comparison: Comparison) -> str:
    """How far the choice of prior moves the result: the first prior against the first default prior."""
    standing = [one for one in comparison.outcomes if one.posterior is not None]
    if not standing:
        return "No prior has a posterior on these data."
    first, threshold = standing[0], comparison.threshold
    other = next((one for one in standing[1:] if one.contender.rule), None)
    unit = comparison.question.shown_unit

    def value(one: PriorOutcome) -> float:
        return one.estimates[0] if threshold is None else comparison.chance(one)

    def figure(one: PriorOutcome) -> str:
        if threshold is not None:
            return _chance(comparison.chance(one))
        mean, low, high = one.estimates
        return with_unit(rounded_number(mean, 3, (high - low) / 3), unit * math.isfinite(mean))

    side = "falling below" if comparison.below else "passing"
    subject = (
        f"The {'prior' if comparison.planned else 'posterior'} mean"
        if threshold is None
        else f"The chance of {side} {with_unit(exact_number(threshold), unit)}"
    )
    subject += f" for “{comparison.part}”" if comparison.part else ""
    text = (
        "No data yet. " * comparison.planned
        + f"{subject} is {figure(first)} with {_called(first, comparison)}"
    )
    text += f", and {figure(other)} with {_called(other, comparison)}." if other else "."
    values = sorted((one for one in standing if not math.isnan(value(one))), key=value)
    return (
        f"{text} Over all the priors: {figure(values[0])} to {figure(values[-1])}."
        if len(values) > 2
        else text
    )


def _called(one: PriorOutcome, comparison: Comparison) -> str:
    if one.contender.rule:
        return f"the default prior ({one.contender.label})"
    return "the study's prior" if one.contender.label.startswith("Study prior:") else one.contender.label


def _chance(probability: float) -> str:
    if math.isnan(probability):
        return ""
    if _FLOOR <= probability <= 1 - _FLOOR:
        return percent(probability)
    return f"< {percent(_FLOOR)}" if probability < 0.5 else f"> {percent(1 - _FLOOR)}"


def _worth(one: PriorOutcome) -> str:
    if one.worth is None:
        return "undefined"
    value = one.worth.value
    return rounded_number(value) if one.worth.exact else f"≈ {rounded_number(float(f'{value:.2g}'))}"


def _checks(one: PriorOutcome, planned: bool) -> tuple[Cell, ...]:
    if one.predictive is None:
        return (None,) * (1 + planned)
    return one.predictive.interval if planned else (one.predictive.p_value,)


def _expectation(one: PriorOutcome) -> str:
    if one.predictive is None:
        return ""
    low, high = one.predictive.interval
    spell = exact_number if one.predictive.whole_numbers else lambda x: rounded_number(x, 2, high - low)
    return f"{spell(low)} to {spell(high)}"


def _conflict(one: PriorOutcome) -> str:
    if one.predictive is None:
        return ""
    p = one.predictive.p_value
    return ("< 1e-6" if p < _FLOOR else rounded_number(p, 2)) + " !" * one.predictive.conflict
