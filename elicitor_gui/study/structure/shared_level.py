"""Ordered quantities are drawn at one shared level. What that needs, and what it means for concordances."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from statistics import fmean

from elicitor_gui.errors import Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.breaches import answered, breaches, unforgiven, why_refused
from elicitor_gui.study.structure.dependence import Pair, concordances
from elicitor_gui.study.structure.orders import Above, Ladder, ladder_of
from elicitor_gui.translation import tr


@dataclass(frozen=True)
class Ordered:
    """Quantities with one normal score. Each is its prior's quantile there, capped by those above it."""

    questions: tuple[Question, ...]
    """Each comes after all that are above it."""
    above: Above
    priors: Mapping[str, Distribution]
    notes: Notes


def ordered(beliefs: Beliefs, ladder: Ladder) -> Ordered:
    """Those of its quantities that have a prior, or a `Refusal` that says how to bring them into order."""
    ladder.require_sound()
    priors = answered(beliefs, ladder)
    found = breaches(ladder, priors)
    if standing := unforgiven(found):
        raise Refusal("out_of_order", why_refused(beliefs, standing))
    above, notes = ladder.among(priors), tuple(Note("tails_capped", one.capping) for one in found)
    return Ordered(tuple(ladder.questions[id] for id in above), above, priors, notes)


def score_concordances(beliefs: Beliefs, drawn: Collection[str]) -> tuple[dict[Pair, float], Notes]:
    """Between the scores of quantities. That of an order goes by its first among the ids in `drawn`."""
    ladders = ladder_of(beliefs.study)

    def score(id: str) -> str:
        if id not in ladders:
            return id
        together = ladders[id].questions
        return next((one for one in drawn if one in together), min(together))

    stated: dict[Pair, list[float]] = {}
    for pair, value in concordances(beliefs).items():
        first, second = sorted(map(score, pair))
        stated.setdefault((first, second), []).append(value)
    notes = tuple(
        Note("concordance_in_order", _departure(beliefs, pair, fmean(values)))
        for pair, values in stated.items()
        if (pair[0] == pair[1] or len(set(values)) > 1) and all(id in drawn for id in pair)
    )
    return {pair: fmean(values) for pair, values in stated.items() if pair[0] != pair[1]}, notes


def _departure(beliefs: Beliefs, pair: Pair, mean: float) -> str:
    first, second = (one.shown() for id in pair if (one := beliefs.study.get(Question, id)))
    if pair[0] == pair[1]:
        return tr(
            "“{first}” and the quantities in order with it always move together, so the answers on how they "
            "do are not used.",
            first=first,
        )
    return tr(
        "Quantities in order always move together, so the answers that link “{first}” with “{second}” "
        "through them are averaged, to {chance}.",
        first=first,
        second=second,
        chance=percent(mean),
    )
