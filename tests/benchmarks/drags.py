"""What is dragged in the benchmark: every way of asking, alone and under a lump, and every kind."""

import random
from typing import NamedTuple

import numpy as np

from elicitor_gui.study.methods import METHODS, form_method
from elicitor_gui.study.methods.centre_and_quantile import CentreAndQuantile
from elicitor_gui.study.methods.lump import LumpAndRest
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.methods.shares import ShareQuantiles
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from tests import regressions
from tests.asked import FINISHED, FREE, PER_CENT, RATE, SHARE
from tests.extrapolated import arm, two_arms
from tests.joint_studies import joint_study, put
from tests.studies import answer, experts

PATIENTS = 1000


class Drag(NamedTuple):
    study: Study
    question: str
    widget: str
    """Its attribute in the panel, or its part in the `sliders` of the panel or of the lump."""
    start: tuple
    """The arguments of its `point_at`."""
    end: tuple
    at_most: float = 5
    step: int | None = None
    """Of a panel that asks in steps."""
    has_prior: bool = True
    """False where the drag leaves something to be settled first, such as a total of 100%."""


def _alone(question, response):
    people, names = experts(1)
    return Study.of([Settings(), question, *people, answer(question, "e0", response)], names), question.id


def _quantiles(*values, levels=(0.25, 0.5, 0.75), **plausible):
    shaken = [round(value * random.uniform(0.97, 1.03), 2) for value in values]
    return Quantiles(probabilities=levels, values=shaken, **plausible)


def _given(question, *values):
    return question, form_method(question).from_values(question, values)


def _median(question, response, end):
    return question, response, "markers", (response.values[len(response.values) // 2],), (end,)


_COUNT = Question(name="Outbreaks", kind="count")
_CHIPS = _COUNT.but(method="count_chips", upper=9)
_CHANCES = _COUNT.but(
    method="count_chances", set_up={"count_chances": {"ranges": [(2, None), (4, None), (8, None)]}}
)
_ANSWERS = {response.method: (question, response) for question, response in reversed(FINISHED)} | {
    "probability": _given(Question(name="Flood", kind="event"), 0.2),
    "roulette": (PER_CENT, Roulette(edges=range(0, 101, 10), chips=(0, 1, 2, 4, 5, 4, 2, 1, 1, 0))),
    "quantiles": (FREE, _quantiles(20, 34, 52)),
    "count_quantiles": _given(_COUNT, 1, 30, 7, 4, 11),
    "count_chips": _given(_CHIPS, 0, 2, 4, 5, 4, 2, 1, 1, 1, 0),
    "count_chances": _given(_CHANCES, 0.9, 0.5, 0.1),
}
_MOVES = {
    "probability": ("wheel", (0.2, 0.3), (0.6, 0.3)),
    "quantiles": ("markers", (34,), (46,)),
    "tertiles": ("markers", (3,), (2.4,)),
    "bisection": ("values", (280,), (340,)),
    "roulette": ("grid", (4, 8), (4, 2)),
    "ranges": ("probability", (0.1,), (0.4,)),
    "four_point": ("values", (47,), (56,)),
    "centre_and_range": ("values", (14,), (18,)),
    "three_point": ("values", (14,), (22,)),
    "fox": ("probability", (0.8,), (0.4,)),
    "chaloner_duncan": ("bars", (5, 0.9), (5, 1)),
    "equivalent_sample": ("values", (0.3,), (0.7,)),
    "future_sample": ("values", (0.42,), (0.57,)),
    "centre_and_quantile": ("values", (0.45,), (0.6,)),
    "rate": ("counts", (20,), (23,)),
    "count_quantiles": ("markers", (11,), (17,)),
    "count_chips": ("grid", (4, 8), (4, 2)),
    "count_chances": ("probability", (0.9,), (0.6,)),
    "population": ("values", (145,), (170,)),
}


def _of_one_question():
    """A title, a question, its response, and the move."""
    for name, move in _MOVES.items():
        yield METHODS[name].title, *_ANSWERS[name], *move
    five = _quantiles(9, 20, 34, 52, 78, levels=(0.05, 0.25, 0.5, 0.75, 0.95))
    bent = _quantiles(20, 34, 52, plausible_lower=5, plausible_upper=80)
    yield "Quantiles, a lower limit", *_median(RATE, _quantiles(20, 34, 52), 46)
    yield "Quantiles, two limits", *_median(PER_CENT, _quantiles(20, 34, 52), 46)
    yield "Quantiles, five levels", *_median(PER_CENT, five, 46)
    yield "Quantiles, plausible limits", *_median(PER_CENT, bent, 46)
    yield "A count out of 40", *_given(_COUNT.but(upper=40), 1, 30, 7, 4, 11), *_MOVES["count_quantiles"]
    yield "A chance on the scale", *_ANSWERS["probability"], "line.markers", (0.2,), (0.8,)
    ratio = Question(name="Spread", kind="heterogeneity", lower=1, scale="log")
    yield (
        "Heterogeneity",
        *_median(ratio, _quantiles(1.8, 3, 6, plausible_lower=1.1, plausible_upper=20), 4.5),
    )


def _lumped(question, response):
    lump = "no_effect" if question.lower is None and question.kind == "quantity" else "zero"
    return _alone(question.but(settings={"lump": lump}), LumpAndRest(lump_chance=0.4, rest=response))


def _tied():
    study = joint_study()
    five = Question(
        id="five", position=20, name="Five", kind="shares", settings={"categories": tuple("ABCDE")}
    )
    ranges = [(0.1 + shift, 0.15 + shift, 0.22 + shift) for shift in (0.2, 0, 0.05, -0.05, -0.02)]
    study = put(study, five, answer(five, "e0", ShareQuantiles(values=ranges)))
    yield "Ranges of five shares", Drag(study, "five", "markers", (0.42,), (0.6,))
    yield "One split", Drag(study, "land", "markers", (0.2,), (0.4,), has_prior=False)
    yield "A quantity in a group of shares", Drag(study, "large", "markers", (40,), (60,))
    asked = [Question(id=f"q{at}", position=at, name=f"Q{at}", lower=0, upper=100) for at in range(3)]
    given = [answer(one, "e0", [value - 22 * at for value in (62, 71, 79)]) for at, one in enumerate(asked)]
    study = Study.of([*experts(1)[0], *asked, *given, Order(questions=[one.id for one in asked])])
    yield "A quantity in an order", Drag(study, "q1", "markers", (57,), (72,))


def _survival():
    generator = np.random.default_rng()
    deaths, ends = 45 * generator.weibull(1.1, PATIENTS), generator.uniform(20, 38, PATIENTS)
    rows = np.minimum(deaths, ends).tolist(), (deaths <= ends).tolist()
    study = two_arms(arms=[arm("Control", *rows), arm("Treated", *rows)])
    question, response = study.questions[0], _quantiles(12, 18, 34, plausible_lower=2, plausible_upper=50)
    study = put(study, answer(question, "e0", response))
    return Drag(study, question.id, "markers", (response.values[1],), (30,), 8)


def _regressions():
    largest = regressions.regression(
        "positive",
        {**regressions.KNOTS, "knots": range(0, 90, 10)},
        regressions.SITE,
        regressions.AGE,
        interactions=[("Site", "Dose"), ("Site", "Age")],
        extra_cases=[[("Dose", 15)], [("Age", 55)]],
    )
    cases = regressions.given(largest, *((n + 10, n + 20, n + 35) for n in range(32)), gaps=(1.2, 1.5, 2))
    dose, pressure = (
        (regressions.DOSE, regressions.DOSE_ANSWER),
        (regressions.PRESSURE, regressions.PRESSURE_ANSWER),
    )
    for title, (question, response), step, widget, start, end in (
        ("a dose-response", dose, 1, "markers", 60, 75),
        ("a conditional middle value", dose, 2, "markers", 60, 45),
        ("the residual spread", pressure, 3, "gaps", 18, 25),
        ("30 coefficients", (largest, cases), 0, "markers", 35, 60),
    ):
        study = regressions.panel_on(question, response)
        yield f"Regression, {title}", Drag(study, question.id, widget, (start,), (end,), 8, step)


def drags():
    found = {}
    for title, question, response, *move in _of_one_question():
        found[title] = Drag(*_alone(question, response), *move)
        if "lump" in type(question.settings).model_fields:
            found[f"{title}, under a lump"] = Drag(*_lumped(question, response), *move)
    undecided = _alone(SHARE, CentreAndQuantile(centre=0.1, value=0.05, probability=0.08))
    found["Two curves to choose from"] = Drag(*undecided, "values", (0.05,), (0.09,), has_prior=False)
    found["The chance of a lump"] = Drag(*_lumped(*_ANSWERS["quantiles"]), "lump_chance", (0.4,), (0.7,))
    return found | dict(_tied()) | {"Survival, six models": _survival()} | dict(_regressions())
