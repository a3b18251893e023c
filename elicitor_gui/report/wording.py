"""Numbers, dates and people as every part of the report words them."""

from collections.abc import Collection, Sequence

from elicitor_gui.phrasing import listed
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.study.record import local_time
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import computed_value

SPACINGS = {"linear": "", "log": "log scale", "log_odds": "log-odds scale"}


def spelt(question: Question, values: Sequence[float], spread: float | None = None) -> list[str]:
    """Computed values of a question, with enough digits to tell apart the ends of `spread`."""
    return [computed_value(question, value, spread, unit="") for value in values]


def in_unit(question: Question) -> str:
    """To end a caption with."""
    return f", in {question.unit}" if question.shown_unit else ""


def with_its_unit(question: Question, value: float, spread: float | None = None) -> str:
    return computed_value(question, value, spread, question.shown_unit)


def described(prior: Prior) -> str:
    """An exact curve's parameters are only its points again, on another scale."""
    plain = prior.family == "exact" and not prior.marginals()[""].has_atoms
    return "Smooth curve through the points (exact)" if plain else prior.describe()


def day(time: str | None) -> str:
    return local_time(time).split()[0] if time else ""


def whom(study: Study, experts: Collection[str]) -> str:
    """Some experts, by id, in the fewest words."""
    wanted = set(experts)
    others = [expert.code for expert in study.experts if expert.id not in wanted]
    if len(experts) > 1 and not others:
        return "all experts"
    return (
        f"all but {listed(others)}"
        if 3 * len(others) < len(experts) - 2
        else listed(map(study.label, experts))
    )


def part_begun(study: Study, at: int) -> str:
    """The heading that goes above the question in this place; empty if it is under the one before's."""
    heading, before = study.questions[at].heading, study.questions[at - 1].heading if at else ""
    return "" if heading == before else heading or "Other questions"
