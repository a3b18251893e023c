"""A prior that is given as a named distribution, with its source."""

import inspect
import re
from collections.abc import Callable, Mapping

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import in_hundreds, listed
from elicitor_gui.stats import families
from elicitor_gui.stats.conversion import DistributionLike, as_prior
from elicitor_gui.stats.defaults.curves import confined
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families.triangular import Triangular
from elicitor_gui.stats.families.wrappers import shifted
from elicitor_gui.stats.shares import Dirichlet
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.naming import unknown
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.study.priors.observing import limits_of
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

_CONTINUOUS: dict[str, Callable[..., Distribution]] = {
    "normal": families.Normal,
    "student_t": families.StudentT,
    "logistic": families.Logistic,
    "skew_normal": families.SkewNormal,
    "gamma": families.Gamma,
    "lognormal": families.LogNormal,
    "log_t": families.LogT,
    "exponential": families.Exponential,
    "weibull": families.Weibull,
    "inverse_gamma": families.InverseGamma,
    "half_normal": families.HalfNormal,
    "beta": families.Beta,
    "logit_normal": families.LogitNormal,
    "uniform": families.Uniform,
    "triangular": Triangular,
}
_COUNTS: dict[str, Callable[..., Distribution]] = {
    "poisson": families.Poisson,
    "negative_binomial": families.NegativeBinomial,
    "binomial": families.Binomial,
    "beta_binomial": families.BetaBinomial,
}
_CHANCE: dict[str, Callable[..., Distribution]] = {"probability": lambda p: families.Probability(p)}
NAMED = _CONTINUOUS | _COUNTS | _CHANCE
_STATED_ENDS = "uniform", "triangular"
"""From 0 to 1 these may mean up to 1%. Any other such prior is of a proportion."""
_MOST_CUT = 0.5
"""A prior with more than this beyond the limits is probably in another unit."""
_WRITTEN = re.compile(r"\s*([A-Za-z][\w -]*?)\s*\((.*)\)\s*")
_ARGUMENT = re.compile(r"\s*(?:([A-Za-z]+)(?:\s*=\s*|\s+))?(.*)")


def named_for(question: Question) -> list[str]:
    """The families that can be typed for a question; none if its prior has several parts."""
    if question.parts != ("",) or not question.traits.asked:
        return []
    values = question.traits.values
    return list(_CHANCE if values.point else _COUNTS if values.whole else _CONTINUOUS)


def title_of(family: str) -> str:
    return family.replace("_", " ").capitalize()


def parameters_of(family: str) -> list[str]:
    return list(inspect.signature(NAMED[family]).parameters)


def named(family: str, parameters: Mapping[str, float | None]) -> Distribution:
    wanted = parameters_of(family)
    if stray := next((name for name in parameters if name not in wanted), None):
        raise InputError(f"A {family} distribution has {listed(wanted)}, and no {stray}.")
    if missing := [name for name in wanted if parameters.get(name) is None]:
        raise Refusal("unfinished", f"Still to give: {listed(missing)}.")
    return NAMED[family](**parameters)


def read_distribution(text: str) -> Distribution:
    """From ``gamma(3, 0.5)``, ``gamma(shape=3, rate=0.5)`` or ``Gamma(shape 3, rate 0.5)``."""
    if len(text) > 500 or not (written := _WRITTEN.fullmatch(text)):
        raise InputError(
            "Write a distribution as its family and parameters, such as gamma(shape=3, rate=0.5)."
        )
    plain = re.sub(r"[ _-]", "", written[1].lower())
    if (family := next((one for one in NAMED if one.replace("_", "") == plain), None)) is None:
        raise unknown("family", written[1], NAMED)
    wanted, given = parameters_of(family), [one for one in written[2].split(",") if one.strip()]
    if len(given) > len(wanted):
        raise InputError(f"A {family} distribution has only {listed(wanted)}. Write decimals with a point.")
    found = (match.groups() for one in given if (match := _ARGUMENT.match(one)))
    numbers = {
        (name or usual).lower(): parse_number(value)
        for usual, (name, value) in zip(wanted, found, strict=False)
    }
    return named(family, numbers)


def fitted_to(question: Question, prior: Prior) -> tuple[Prior, str]:
    """The prior as the question would hold it, and sentences on whatever had to be done to it."""
    if question.in_shares and isinstance(prior, Dirichlet) and len(prior.labels) == len(question.parts):
        prior = prior if set(prior.labels) & set(question.parts) else Dirichlet(prior.alpha, question.parts)
    if not question.traits.asked or (*(prior.marginals() or [""]),) != question.parts:
        raise Refusal("unsuited", f"This prior is for another kind of question than “{question.name}”.")
    if not isinstance(prior, Distribution):
        return confined(prior, limits_of(question)), ""
    values, limits, done = question.traits.values, limits_of(question), ""
    if values.point != isinstance(prior, families.Probability) or (values.whole and not prior.whole_numbers):
        offered = listed(named_for(question)[:4], "or")
        raise Refusal("unsuited", f"{prior.describe()} does not suit “{question.name}”. Try {offered}.")
    if prior.family not in _STATED_ENDS and prior.support() == (0, 1) and limits == (0, 100):
        prior, done = shifted(prior, 0, 100), " It is taken from 0 to 100."
    if (cut := 1 - prior.chance_within(*limits)) > _MOST_CUT:
        raise Refusal(
            "outside_limits",
            f"{in_hundreds(cut)} of this prior lies beyond the limits of “{question.name}”. Check its unit.",
        )
    if (kept := confined(prior, limits)) is not prior:
        done += f" It is confined to the question's limits, beyond which lay {in_hundreds(cut, 2)} of it."
    return kept, done


def enter_prior(study: Study, question: Question, given: DistributionLike | str, source: str) -> Edit:
    """`source` says where it comes from, such as a paper."""
    prior = read_distribution(given) if isinstance(given, str) else as_prior(given)
    if not (source := " ".join(source.split())):
        raise InputError("Say where the distribution comes from, such as a paper or an earlier study.")
    kept, done = fitted_to(question, prior)
    decision = Decision.make(
        question=question.id,
        source=f"Entered from {source}"[:500],
        how=f"Entered as {prior.describe()}, not elicited. Source: {source.rstrip('.')}.{done}",
        basis=question.basis,
        accepted=Accepted(spec=kept.spec()),
    )
    return study.edit(f"Enter the prior for “{question.name}”", [decision])
