"""A distribution in plain sentences, for an expert to test it against."""

import math
from itertools import pairwise
from typing import TYPE_CHECKING

from elicitor_gui.phrasing import chance, exact_number, in_hundreds, percent, plain_number, with_unit
from elicitor_gui.study.values import (
    computed_value,
    is_rare,
    reads_in_per_cent,
    reference_in_words,
    stated_value,
)
from elicitor_gui.translation import tr, translatable

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution
    from elicitor_gui.study.records.question import Question

_ABOUT_IT = (
    translatable("There is a {chance} chance that “{name}” is below {value}."),
    translatable("There is a {chance} chance that “{name}” is between {low} and {high}."),
    translatable("There is a {chance} chance that “{name}” is above {value}."),
)
_EXACTLY = translatable("The chance that “{name}” is exactly {value} is {chance}.")
_BELOW = translatable("The chance that “{name}” is below {value} is {chance}.")
_ABOVE = translatable("The chance that “{name}” is above {value} is {chance}.")
_AT_MOST = translatable("The chance that “{name}” is at most {value} is {chance}.")
_AT_LEAST = translatable("The chance that “{name}” is at least {value} is {chance}.")
_FROM_TO = translatable("The chance that “{name}” is from {low} to {value}, both included, is {chance}.")
_NEGLIGIBLE = 1e-3
"""A fitted tail that is thinner than this says more than the expert did."""


def unasked_statements(
    distribution: "Distribution",
    question: "Question",
    asked: tuple[float, ...] = (),
    messages: tuple[str, str, str] = _ABOUT_IT,
) -> tuple[str, ...]:
    """Chances of being below, between and above, at levels that the expert did not give."""
    if distribution.whole_numbers:
        return _of_counts(distribution, question)

    def fresh(*tails: float) -> float:
        given = {round(min(level, 1 - level), 3) for level in asked}
        return next((tail for tail in tails if round(tail, 3) not in given), tails[0])

    tail, side = fresh(0.05, 0.1, 0.02), fresh(1 / 3, 0.25, 0.2)
    quantiles = distribution.ppf([tail, side, 1 - side, 1 - tail, *asked]).tolist()
    # Enough digits that none of these rounds to another, or to a value that was stated at another level.
    gaps = [after - before for before, after in pairwise(sorted(set(quantiles)))]
    spread = min([quantiles[2] - quantiles[1], *(10 * gap for gap in gaps)])
    low, left, right, high = quantiles[:4]
    first, last = computed_range(question, left, right, spread)

    if distribution.has_atoms:
        return _around_lumps(distribution, question, (low, high), spread)

    def beyond(message: str, value: float) -> str:
        said = computed_value(question, value, spread)
        return tr(message, chance=chance_beside(tail, question, value), name=question.shown(), value=said)

    inside = chance_beside(1 - 2 * side, question, right)
    return (
        *question.settings.read_back(distribution),
        beyond(messages[0], low),
        tr(messages[1], chance=inside, name=question.shown(), low=first, high=last),
        beyond(messages[2], high),
        *_against_the_reference(distribution, question),
    )


def _around_lumps(
    distribution: "Distribution", question: "Question", ends: tuple[float, float], spread: float
) -> tuple[str, ...]:
    """A quantile may lie on a lump, so each statement gives the chance that its own values have."""
    rows = [
        (_BELOW, ends[0], distribution.chance_below(ends[0])),
        *((_EXACTLY, at, mass) for at, mass in sorted(distribution.lumps().items())),
        (_ABOVE, ends[1], distribution.sf(ends[1])),
    ]
    return tuple(
        tr(
            message,
            name=question.shown(),
            value=computed_value(question, x, spread or None),
            chance=percent(p, 2),
        )
        for message, x, p in rows
        if p >= _NEGLIGIBLE
    )


def _of_counts(distribution: "Distribution", question: "Question") -> tuple[str, ...]:
    """Counts cannot be cut at a chosen level, so each statement gives the chance that its own counts have."""
    low, left, right, high = distribution.ppf([0.05, 1 / 3, 2 / 3, 0.95]).tolist()
    first, last = distribution.support()
    high = min(max(high, right + 1), last)
    runs = [(first, max(min(low, left - 1), first)), (left, right), (high, last)]
    if (reference := question.reference) is not None and first <= reference < last:
        runs.append((math.floor(reference) + 1, last))
    runs = list(dict.fromkeys(runs))
    reached = distribution.cdf([end for start, stop in runs for end in (start - 1, stop)]).tolist()

    def said(start: float, stop: float, probability: float) -> str:
        gaps = {"name": question.shown(), "chance": percent(probability, 2), "low": exact_number(start)}
        if start == stop:
            return tr(_EXACTLY, value=exact_number(start), **gaps)
        if stop == last:
            return tr(_AT_LEAST, value=exact_number(start), **gaps)
        message = _AT_MOST if start == first else _FROM_TO
        return tr(message, value=exact_number(stop), **gaps)

    chances = (after - before for before, after in zip(reached[::2], reached[1::2], strict=True))
    return tuple(said(*run, p) for run, p in zip(runs, chances, strict=True) if p >= _NEGLIGIBLE)


def chance_beside(probability: float, question: "Question", value: float) -> str:
    """A chance in another form than the value beside it: per cent beside a frequency, else a frequency."""
    return in_hundreds(probability, 2) if is_rare(question, value) else chance(probability)


def sure_of(question: "Question", middle: float, sure: float, low: float, high: float) -> str:
    """A stated middle and range on one line."""
    gaps = {name: stated_value(question, x) for name, x in (("middle", middle), ("low", low), ("high", high))}
    if reads_in_per_cent(question) and not is_rare(question, high):
        return tr("About {middle}; {low} to {high} with a chance of {chance}", chance=chance(sure), **gaps)
    return tr("About {middle}, and {chance} sure of {low} to {high}", chance=percent(sure), **gaps)


def computed_range(question: "Question", low: float, high: float, spread: float) -> tuple[str, str]:
    """The ends of a range of the question's values. A unit that is a word, or several, is said once."""
    first = computed_value(question, low, spread, _if_a_sign(question.unit))
    return first, computed_value(question, high, spread)


def ends_in_words(low: float, high: float, unit: str, spread: float) -> tuple[str, str]:
    """The same for any numbers in a unit."""
    first, last = (plain_number(end, 3, spread) for end in (low, high))
    return with_unit(first, _if_a_sign(unit)), with_unit(last, unit)


def plural_count(amount: float) -> int:
    """The whole number whose plural form an amount takes. A fraction goes with 2."""
    return int(amount) if float(amount).is_integer() else 2


def _if_a_sign(unit: str) -> str:
    return unit if len(unit) == 1 and not unit.isalpha() else ""


def _against_the_reference(distribution: "Distribution", question: "Question") -> tuple[str, ...]:
    if question.reference is None:
        return ()
    below = float(distribution.cdf(question.reference))
    gaps = {"name": question.shown(), "value": reference_in_words(question)}
    if below < _NEGLIGIBLE:
        return (tr("It is all but certain that “{name}” is above {value}.", **gaps),)
    if below > 1 - _NEGLIGIBLE:
        return (tr("It is all but certain that “{name}” is below {value}.", **gaps),)
    # Translators: {value} is the question's reference, such as “1 (no effect)”.
    sentence = translatable("The chance that “{name}” is below {value} is {below}, and above it {above}.")
    under, over = (chance_beside(p, question, question.reference) for p in (below, 1 - below))
    return (tr(sentence, below=under, above=over, **gaps),)
