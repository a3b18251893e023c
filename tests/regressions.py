"""Regression questions, and answers to them."""

from elicitor_gui.study.methods.cases import CaseQuantiles
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from tests.studies import answer, experts

AGE = {"name": "Age", "unit": "years", "reference": 40, "range": (40, 70)}
SITE = {"name": "Site", "kind": "category", "reference": "B", "levels": ("A", "B", "C, far")}
KNOTS = {"name": "Dose", "kind": "curve", "unit": "mg", "reference": 0, "knots": (0, 50, 100)}


def regression(measured, *predictors, unit="", upper=None, **settings):
    settings |= {"measured": measured, "predictors": predictors}
    return Question(id="q", name="Outcome", kind="regression", unit=unit, upper=upper, settings=settings)


def given(question, *values, **fields):
    return CaseQuantiles.blank(question).but(values=values, **fields)


def panel_on(question, *responses):
    people, names = experts(max(1, len(responses)))
    answers = [answer(question, f"e{at}", response) for at, response in enumerate(responses)]
    return Study.of([Settings(title="Regression"), question, *people, *answers], names)


DOSE = Question(id="q", name="Response", kind="regression")
DOSE_ANSWER = given(DOSE, (5, 10, 19), (30, 45, 60), suppose=(None, 30), then=(None, 60))
"""The reference case `regression/dose_response`, in per cent."""
PRESSURE = regression("any", AGE, unit="mmHg")
PRESSURE_ANSWER = given(PRESSURE, (115, 120, 125), (125, 135, 145), gaps=(8, 12, 18))
