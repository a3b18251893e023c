"""A made-up question for each way of asking that the standard exercises do not teach.

One is offered only if the study has a question like it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from elicitor_gui.study.edit import Edit
from elicitor_gui.study.kinds.lump import lump_of
from elicitor_gui.study.methods import method
from elicitor_gui.study.record import Stored, now
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.training import Practice
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.practice import practice_survival_question
from elicitor_gui.translation import tr, translatable

EXPERT = "practice"


class Rehearsal(NamedTuple):
    title: str
    advice: str
    is_like: Callable[[Study, Question], bool]
    question: Callable[[], Question]
    setting: Callable[[Question], list[Stored]] | None = None
    """Whatever else the question needs in its study."""

    def study(self, like: Question) -> Study:
        """Its last question is the one to ask, in the way that `like` is asked if that suits."""
        question = self.question().but(method=like.method, levels=like.levels)
        others = self.setting(question) if self.setting else []
        return Study.of([question, Expert(id=EXPERT, code=EXPERT), *others])


def _made(name: str, wording: str, **fields: Any) -> Question:
    return Question.make(id="practice", name=name, wording=wording, **fields)


def journey() -> Question:
    wording = tr("How many minutes will your next journey to work take, from door to door?")
    return _made(tr("The journey"), wording, unit=tr("minutes"), lower=0, upper=150)


def _calls() -> Question:
    return _made(tr("Phone calls"), tr("How many phone calls will you get next week?"), kind="count")


def _delay() -> Question:
    wording = tr("How many minutes late will the next train that you take be?")
    return _made(tr("The delay"), wording, unit=tr("minutes"), lower=0, upper=120, settings={"lump": "zero"})


def _cycling() -> Question:
    distance = {"name": tr("Distance"), "unit": "km", "reference": 1, "range": (1, 10), "scale": "log"}
    wording = tr("In your town, what share of people cycle to work, given how far away their work is?")
    return _made(tr("Cycling to work"), wording, kind="regression", settings={"predictors": [distance]})


def _towns() -> Question:
    wording = tr(
        "Many towns each test whether free bus fares make people take the bus. Each test is huge. Set aside "
        "the top and bottom 2.5%. How many times larger is the largest effect than the smallest?"
    )
    return _made(tr("Differences between towns"), wording, kind="heterogeneity")


def _resolution(name: str, wording: str) -> Question:
    return _made(name, wording, unit="%", lower=0, upper=100)


def _in_june() -> Question:
    wording = tr("Of people who make a New Year's resolution, what share have never broken it by June?")
    return _resolution(tr("Kept until June"), wording)


def _after_february(later: Question) -> list[Stored]:
    first = _resolution(tr("Kept until February"), "").but(id="earlier", position=-1)
    said = method("quantiles").make(probabilities=(0.25, 0.5, 0.75), values=(40, 50, 60))
    return [first, Answer.blank(first, EXPERT).but(response=said), Order(questions=(first.id, later.id))]


def _of_kind(kind: str) -> Callable[[Study, Question], bool]:
    return lambda _, question: question.kind == kind


def _asked_by(name: str) -> Callable[[Study, Question], bool]:
    return lambda _, question: question.method == name


REHEARSALS = {
    "survival": Rehearsal(
        translatable("Try it: survival"),
        translatable(
            "The steps show what a made-up trial saw. Would the risk of dying rise or fall after it ended?"
        ),
        _of_kind("survival"),
        practice_survival_question,
    ),
    "regression": Rehearsal(
        translatable("Try it: a curve"),
        translatable(
            "Judge one case at a time. The curve joins your answers: check it where you were not asked."
        ),
        _of_kind("regression"),
        _cycling,
    ),
    "heterogeneity": Rehearsal(
        translatable("Try it: differences"),
        translatable("An answer of 1 means that they all agree. An answer of 2 means twice as large."),
        _of_kind("heterogeneity"),
        _towns,
    ),
    "lump": Rehearsal(
        translatable("Try it: none at all"),
        translatable(
            "First give the chance of none. Then put that case out of your mind, and judge the rest."
        ),
        lambda _, question: lump_of(question) is not None,
        _delay,
    ),
    "count": Rehearsal(
        translatable("Try it: a count"),
        translatable("Only whole numbers are possible here, so two of your values may be the same."),
        _of_kind("count"),
        _calls,
    ),
    "centre_and_range": Rehearsal(
        translatable("Try it: a range"),
        translatable(
            "Your range need not be even on both sides. Leave more room where surprises are likelier."
        ),
        _asked_by("centre_and_range"),
        journey,
    ),
    "three_point": Rehearsal(
        translatable("Try it: least and most"),
        translatable("Nothing below your least or above your most will count as possible, so set them wide."),
        _asked_by("three_point"),
        journey,
    ),
    "order": Rehearsal(
        translatable("Try it: in order"),
        translatable(
            "Suppose that you said about 50% for February. The share cannot rise by June. "
            "Try values that are too high, and see what you are told."
        ),
        lambda study, question: any(question.id in one.questions for one in study.all(Order)),
        _in_june,
        _after_february,
    ),
}
"""By the name that a `Practice` records them under."""


def rehearsals_for(study: Study) -> dict[str, Question]:
    """Those on offer, each with the first of the study's questions that it is like."""
    found = (
        (name, next((one for one in study.questions if rehearsal.is_like(study, one)), None))
        for name, rehearsal in REHEARSALS.items()
    )
    return {name: question for name, question in found if question}


def rehearsed(study: Study, expert: str, name: str) -> Edit:
    record = Practice(expert=expert, exercise=name, completed=now())
    label = f"Practise “{REHEARSALS[name].title}” ({study.label(expert)})"
    return study.edit(label, [] if study.current(record) else [record])
