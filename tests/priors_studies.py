"""A study with something to update: a response rate in per cent, a dose, shares and a population."""

from elicitor_gui.study.methods.population import Population
from elicitor_gui.study.methods.shares import Shares
from elicitor_gui.study.records.analysis import Observations
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from tests.studies import answer, experts

RATE = Question(id="rate", name="Response rate", unit="%", lower=0, upper=100)
DOSE = Question(id="dose", position=1, name="Dose", unit="mg", lower=0)
MIX = Question(
    id="mix", position=2, name="Mix", kind="shares", settings={"categories": ("Sand", "Silt", "Clay")}
)
HEIGHT = Question(id="height", position=3, name="Height", kind="population", unit="cm")
FLOOD = Question(id="flood", position=4, name="Flood", kind="event")


def data(question, model, values=(), **summary):
    return Observations(
        question=question.id, basis=question.basis, model=model, values=values, summary=summary
    )


def study_with(*records):
    """Four experts answered the rate and the dose, and two of them the shares and the population."""
    people, names = experts(4)
    stated = {
        RATE: [(20, 30, 42), (35, 45, 55), (8, 12, 17), (15, 30, 60)],
        DOSE: [(20, 30, 50), (25, 40, 55), (10, 18, 30), (30, 34, 60)],
        MIX: [
            Shares(estimates=(0.2, 0.3, 0.5), confidence=0.1),
            Shares(estimates=(0.5, 0.3, 0.2), confidence=0.3),
        ],
        HEIGHT: [Population(median=m, quartile=m + 25, octile=m + 45, gap=30) for m in (100, 130)],
    }
    answers = [
        answer(question, f"e{i}", one) for question, each in stated.items() for i, one in enumerate(each)
    ]
    return Study.of([Settings(title="Priors"), *stated, FLOOD, *people, *answers, *records], names)
