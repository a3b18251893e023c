"""The cells that a spreadsheet form asks for on each question, and the response that they make."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from elicitor_gui.phrasing import percent
from elicitor_gui.study.methods import usual_method
from elicitor_gui.study.methods.four_point import FourPoint
from elicitor_gui.study.methods.population import Population
from elicitor_gui.study.methods.probability import EventProbability
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.methods.shares import ShareQuantiles, Shares
from elicitor_gui.study.methods.tertiles import Tertiles
from elicitor_gui.study.record import Line, Record
from elicitor_gui.study.records.question import Question

# The form's first column is hidden, and says what each row is, so rows can move without harm.
MARK = "elicitor answer form"
KEY_COLUMN, ANSWER_COLUMN = 0, 2
CONSENT, DECLINE, RATIONALE = "consent", "decline", "rationale"

Values = Sequence[float | None]


class Addressee(Record):
    study: Line
    expert: Line
    code: Line
    round: int


class Entry(NamedTuple):
    prompt: str
    unit: str
    lower: float | None
    upper: float | None
    rises: bool = False
    """Whether it must not be below the entry before it."""


class Form(NamedTuple):
    entries: list[Entry]
    response: Callable[[Values], Response]


def form_for(question: Question) -> Form:
    """The facilitator's method where a sheet can hold it. Those that need a screen are asked as quantiles."""
    return _FORMS.get(usual_method(question) or "", _quantiles)(question)


def _value(question: Question, prompt: str, rises: bool = False) -> Entry:
    return Entry(prompt, question.unit, question.lower, question.upper, rises)


def _percentage(prompt: str, rises: bool = False) -> Entry:
    return Entry(prompt, "%", 0, 100, rises)


def _proportion(percentage: float | None) -> float | None:
    return None if percentage is None else float(f"{percentage / 100:.15g}")


def _level_prompt(level: float) -> str:
    if level == 0.5:
        return "It is equally likely to be below or above"
    return (
        f"There is a {percent(min(level, 1 - level))} chance that it is {'below' if level < 0.5 else 'above'}"
    )


def _probability(question: Question) -> Form:
    return Form(
        [_percentage("The chance that it happens, from 0 to 100")],
        lambda values: EventProbability.make(probability=_proportion(values[0])),
    )


def _quantiles(question: Question, kind: type[Quantiles] = Quantiles) -> Form:
    levels = kind.levels(question)
    return Form(
        [
            _value(question, "The lowest plausible value (optional)"),
            *(_value(question, _level_prompt(level), rises=True) for level in levels),
            _value(question, "The highest plausible value (optional)", rises=True),
        ],
        lambda values: kind.make(
            probabilities=levels, values=values[1:-1], plausible_lower=values[0], plausible_upper=values[-1]
        ),
    )


def _four_point(question: Question) -> Form:
    return Form(
        [
            _value(question, "Realistically, the lowest it could be"),
            _value(question, "Realistically, the highest it could be", rises=True),
            _value(question, "Your best guess, between those two"),
            _percentage("How sure you are that it lies between your lowest and highest, up to 100"),
        ],
        lambda values: FourPoint.make(
            lowest=values[0], highest=values[1], best=values[2], confidence=_proportion(values[3])
        ),
    )


def _population(question: Question) -> Form:
    return Form(
        [
            _value(question, "One member, picked at random, is equally likely to be below or above"),
            _value(question, "If it is above that, it is equally likely to be below or above", rises=True),
            _value(
                question, "If it is above that too, it is equally likely to be below or above", rises=True
            ),
            Entry("Two members are equally likely to differ by less or by more than", question.unit, 0, None),
        ],
        lambda values: Population.make(median=values[0], quartile=values[1], octile=values[2], gap=values[3]),
    )


def _shares(question: Question) -> Form:
    return Form(
        [
            *(_percentage(f"The share of {label} (all add up to 100)") for label in question.parts),
            _percentage("How sure you are of this split, from 1 to 100"),
        ],
        lambda values: Shares.make(
            estimates=[*map(_proportion, values[:-1])], confidence=_proportion(values[-1])
        ),
    )


def _share_quantiles(question: Question) -> Form:
    levels = ShareQuantiles.levels(question)
    return Form(
        [
            _percentage(f"{label}: {_level_prompt(level)}", rises=level != levels[0])
            for label in question.parts
            for level in levels
        ],
        lambda values: ShareQuantiles.make(
            probabilities=levels,
            values=[
                [*map(_proportion, values[at : at + len(levels)])]
                for at in range(0, len(values), len(levels))
            ],
        ),
    )


_FORMS: dict[str, Callable[[Question], Form]] = {
    "probability": _probability,
    "tertiles": lambda question: _quantiles(question, Tertiles),
    "four_point": _four_point,
    "population": _population,
    "shares": _shares,
    "share_quantiles": _share_quantiles,
}
