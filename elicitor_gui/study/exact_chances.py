"""What a table of quantiles leaves unsaid about a count or a lump."""

from elicitor_gui.phrasing import in_hundreds, percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.values import computed_value

_MOST_LUMPS = 3


def exact_chances(question: Question, prior: Distribution, confidence: float = 0.9) -> str:
    """The chance of each lump, and the true chance of the interval. Empty for a continuous prior."""
    low, high = prior.support()
    if not prior.has_atoms or low == high:
        return ""
    low, high = prior.interval(confidence)
    first, last = (computed_value(question, end, high - low, unit="") for end in (low, high))
    lumps = list(prior.lumps())[:_MOST_LUMPS]
    said = [f"The chance of exactly {question.stated(at)} is {percent(prior.chance_of(at))}." for at in lumps]
    if (inside := in_hundreds(prior.chance_within(low, high), 2)) != (nominal := in_hundreds(confidence)):
        said.append(f"With its ends, the {nominal} interval from {first} to {last} has a chance of {inside}.")
    return " ".join(said)
