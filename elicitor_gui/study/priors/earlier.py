"""Earlier studies beside the experts: the same account for the window, the command and the report."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Notes
from elicitor_gui.phrasing import exact_number, in_hundreds, rounded_number, with_unit
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Mixture
from elicitor_gui.study.earlier.predicting import EarlierPrior
from elicitor_gui.study.naming import QuestionLike, StudyLike, as_study, question_in
from elicitor_gui.study.pooling.combining import default_recipe, from_earlier_studies, result
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.earlier import EarlierStudies
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.result_table import Cell, Column, ResultTable
from elicitor_gui.study.study import Study

COUNTS = {"name": "Study", "successes": "Successes", "trials": "Trials"}
ESTIMATES = {"name": "Study", "estimate": "Estimate", "standard_error": "SE", "low": "Lower", "high": "Upper"}
_LEVELS = 0.025, 0.5, 0.975
_SCALED = {0.5: "With half tau's scale", 2: "With twice tau's scale"}


@dataclass(frozen=True)
class EarlierAccount:
    """The prior from a question's earlier studies, beside the experts' and the mixture of the two.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "earlier-studies.json")
    >>> next(iter(earlier_studies(study, "Placebo response").priors))
    'New study'

    References
    ----------
    The manual: A prior from earlier studies (earlier-studies.md).
    """

    earlier: EarlierPrior
    priors: Mapping[str, Distribution]
    """The new study's first; then the experts' and the mixture of the two, if the experts have one."""
    table: ResultTable
    summary: str
    notes: Notes

    @property
    def worded_rows(self) -> list[list[str]]:
        return [
            [str(label), *(rounded_number(x, 3, (numbers[2] - numbers[0]) / 3) for x in numbers)]
            for label, *cells in self.table.rows
            if (numbers := [x for x in cells if isinstance(x, float)])
        ]


def experts_recipe(study: Study, question: Question) -> Recipe:
    """How the experts' own prior is made: as it was last chosen, or else by default."""
    held = study.choice(question)
    if held is None or held.recipe is None or held.recipe.source == "studies":
        return default_recipe(study, question)
    return held.recipe.but(studies=None, conjugate=False, summarised=False, family="", vague=None)


def earlier_studies(study: StudyLike, question: QuestionLike) -> EarlierAccount:
    """What a question's saved earlier studies predict for a new one, beside what its experts believe.

    Parameters
    ----------
    study
        As from `load`.
    question
        One of its questions, or its name.

    Returns
    -------
    EarlierAccount
        Its `priors` are distributions by label, in the question's unit, with ``New study`` first. Its `table`
        gives their quantiles, and those of tau.

    Examples
    --------
    >>> from importlib.resources import files
    >>> from elicitor_gui import load
    >>> study = load(str(files("elicitor_gui.resources") / "examples" / "earlier-studies.json"))
    >>> round(earlier_studies(study, "Placebo response").priors["New study"].median())
    25

    References
    ----------
    See `prior_from_studies`.
    """
    study = as_study(study)
    question = question_in(study, question)
    earlier = from_earlier_studies(study, question)
    found, weight, priors = earlier.found, earlier.given.weight, {"New study": earlier.prior}
    with suppress(InputError):
        theirs = result(study, question, experts_recipe(study, question))
        if isinstance(theirs.prior, Distribution):
            priors[f"Experts: {theirs.source}"] = theirs.prior
            mixed = Mixture([theirs.prior, earlier.prior], [1 - weight, weight])
            priors[f"Mixed, with {in_hundreds(weight)} studies"] = mixed
    scaled = {_SCALED[by]: earlier.in_unit(one) for by, one in found.sensitivity.items()}
    listed = {"New study": earlier.prior, **scaled, **priors, "Tau, given the studies": found.tau}
    rows: list[tuple[Cell, ...]] = [(label, *one.ppf(_LEVELS).tolist()) for label, one in listed.items()]
    table = ResultTable(
        "Earlier studies",
        tuple(map(Column, ("", "2.5%", "Median", "97.5%"))),
        rows,
        (earlier.how, *earlier.notes),
    )
    low, middle, high = earlier.prior.ppf(_LEVELS).tolist()
    said = [
        with_unit(rounded_number(x, 3, (high - low) / 3), question.shown_unit) for x in (middle, low, high)
    ]
    summary = "In a new study, the true value should be about {} (95% range {} to {}).".format(*said)
    return EarlierAccount(earlier, priors, table, summary, earlier.notes)


def as_given(given: EarlierStudies, columns: Mapping[str, str]) -> list[list[str]]:
    """Each study's cells, under `COUNTS` or `ESTIMATES`."""
    rows = (
        dict(row) | dict(zip(("low", "high"), row.interval or (None, None), strict=True))
        for row in given.rows
    )
    return [[_cell(row[key]) for key in columns] for row in rows]


def _cell(value: str | float | None) -> str:
    if isinstance(value, float):
        value = float(f"{value:.6g}")
    return value if isinstance(value, str) else "" if value is None else exact_number(value)
