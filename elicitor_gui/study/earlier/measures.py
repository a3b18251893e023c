"""What sort of number a question asks for, and so the scale on which results about it are normal."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.records.earlier import MeasureName
from elicitor_gui.study.records.question import Question

_RATIO = re.compile(r"(?i:\bratio\b|relative risk)|\b(HR|OR|RR|IRR)\b")
_OF_LOGS = re.compile(r"\b(log|ln)(\d*|it|odds|hr|or|rr)\b", re.IGNORECASE)
_RATE = re.compile(
    r"\brates?\b|incidence|hazard|(\bper |/ ?)(\d|year|yr|month|week|day|hour|patient|person)", re.IGNORECASE
)


class Measure(NamedTuple):
    title: str
    scale: str
    """As for a question: linear, log or log_odds."""
    forward: Callable[[Any], Any]
    back: Callable[[Any], Any]
    slope: Callable[[float], float]
    """At an estimate, what turns its standard error into one on the scale."""
    of_tau: str


MEASURES: dict[MeasureName, Measure] = {
    "proportion": Measure(
        "Proportions", "log_odds", special.logit, special.expit, lambda p: 1 / (p * (1 - p)), "log-odds"
    ),
    "ratio": Measure("Ratios, with the SE of the log", "log", np.log, np.exp, lambda _: 1, "logs"),
    "positive": Measure("Rates or sizes, on a log scale", "log", np.log, np.exp, lambda x: 1 / x, "logs"),
    "mean": Measure("Means or differences", "linear", np.asarray, np.asarray, lambda _: 1, "values"),
}


def measure_of(question: Question) -> MeasureName:
    named, limits = f"{question.name} {question.unit}".replace("_", " "), (question.lower, question.upper)
    if (question.lower or 0) < 0 or is_named_as_log(named):
        return "mean"
    if _RATIO.search(named) and not is_percent(question.unit):
        return "ratio"
    if limits == (0, 1) or (limits == (0, 100) and (is_percent(question.unit) or not question.unit)):
        return "proportion"
    if question.lower == 0 and not question.unit and (question.scale == "log" or question.reference == 1):
        return "ratio"
    return "positive" if question.scale == "log" else "mean"


def is_named_as_log(name: str) -> bool:
    return bool(_OF_LOGS.search(name))


def is_rate(question: Question) -> bool:
    named = question.method == "rate" or _RATE.search(f"{question.name} {question.unit}")
    return question.lower is not None and question.lower >= 0 and bool(named)


def all_cases(question: Question) -> float:
    """The value of a proportion that means all."""
    return 100 if is_percent(question.unit) or (question.lower, question.upper) == (0, 100) else 1


def chance_beyond_limits(question: Question, prior: Distribution) -> float:
    below = 0 if question.lower is None else prior.cdf(question.lower)
    return float(below + (0 if question.upper is None else prior.sf(question.upper)))
