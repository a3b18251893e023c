"""Four questions about the members of a normal population."""

from typing import TYPE_CHECKING, Literal

from elicitor_gui.phrasing import percent, rounded_number, with_unit
from elicitor_gui.stats.fitting import overflows
from elicitor_gui.stats.population import FINITE_VARIANCE_TAIL_RATIO, NormalPopulation, normal_population
from elicitor_gui.study.methods.drafts import given, shown
from elicitor_gui.study.methods.points import ends_in_words
from elicitor_gui.study.methods.response import Feedback, Response

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question


class Population(Response):
    title = "Four questions about a population"
    gives = "population"

    method: Literal["population"] = "population"
    median: float | None = None
    quartile: float | None = None
    octile: float | None = None
    gap: float | None = None
    """The median difference between two members."""

    def prior(self, question: "Question") -> NormalPopulation:
        *values, gap = given(
            {
                "the first answer": self.median,
                "the second answer": self.quartile,
                "the third answer": self.octile,
                "the gap": self.gap,
            }
        )
        for value in values:
            question.require_within_limits(value, "The answer")
        return normal_population(values[0], values[1], values[2], gap)

    def describe(self, question: "Question") -> str:
        return (
            f"50%: {shown(self.median)}; 75%: {shown(self.quartile)}; 87.5%: {shown(self.octile)}; "
            f"median gap {shown(self.gap)}"
        )

    def in_words(self, question: "Question") -> str:
        given = [value for value in (self.median, self.quartile, self.octile, self.gap) if value is not None]
        words = "Half are above {}, a quarter above {} and an eighth above {}; two typically differ by {}"
        return words.format(*map(question.stated, given)) if len(given) == 4 else ""

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        assert isinstance(prior, NormalPopulation)
        median, quartile, *_ = prior.implied_answers()

        def words(value: float) -> str:
            return with_unit(rounded_number(value, 3, quartile - median), question.unit)

        average, spread = (
            " and ".join(ends_in_words(*part.interval(0.9), question.unit, quartile - median))
            for part in (prior.centre, prior.spread)
        )
        statements = (
            f"There is a 1 in 4 chance that one member is below {words(2 * median - quartile)}.",
            f"There is a 9 in 10 chance that the average of the whole population is between {average}.",
            f"There is a 9 in 10 chance that its spread (the standard deviation) is between {spread}.",
        )
        warnings = [
            f"This gives a {percent(beyond.mass, 2)} chance that a member is {beyond.side} "
            f"{question.stated(beyond.limit)}, which cannot happen. "
            "A normal population may not suit this question."
            for beyond in overflows(prior.individual, question.lower, question.upper)
            if beyond.flagged
        ]
        if prior.r <= 2:
            warnings.append(
                "These answers make wildly extreme members so likely that the variance is infinite"
                f"{' and there is no average' if prior.r <= 1 else ''}. If you do not mean that, move "
                f"the third answer below {words(median + FINITE_VARIANCE_TAIL_RATIO * (quartile - median))}."
            )
        return Feedback(statements, tuple(warnings))
