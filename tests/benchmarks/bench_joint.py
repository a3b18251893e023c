"""Joint draws as a study grows."""

from functools import partial

from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.writers import Request
from tests.benchmarks.timing import Ratio, afresh, medians
from tests.studies import generated_study


def run():
    studies = [generated_study(5, questions, seed=questions) for questions in (20, 200)]
    draws = partial(afresh, render, request=Request(draws=2000))
    small, large = medians(*(partial(draws, study, "draws") for study in studies), repeats=3)
    detail = f"{large:.2f} s against {small:.2f} s"
    yield Ratio("Joint draws: ten times the questions", large / small, at_most=12, detail=detail)
