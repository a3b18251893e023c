"""A made-up, everyday regression to practise on."""

from elicitor_gui.study.records.question import Question
from elicitor_gui.translation import tr


def practice_regression() -> Question:
    distance = {"name": tr("Distance"), "unit": "km", "reference": 1, "range": (1, 10), "scale": "log"}
    return Question.make(
        id="practice-regression",
        name=tr("Cycling to work"),
        wording=tr("In your town, what share of people cycle to work, given how far away their work is?"),
        kind="regression",
        settings={"predictors": [distance]},
    )
