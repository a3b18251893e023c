"""A study's answers and results as data frames."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.util import find_spec
from typing import Any, Literal

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.columns import PRIOR_COLUMNS, STUDY_PRIOR
from elicitor_gui.exchange.writers import Request
from elicitor_gui.exchange.writers.answer_table import answer_rows
from elicitor_gui.exchange.writers.priors import prior_cells
from elicitor_gui.library.editor import require_known
from elicitor_gui.notes import NotedDict, warn_of
from elicitor_gui.stats.inputs.information import InformationValue
from elicitor_gui.stats.inputs.variance import VarianceShares
from elicitor_gui.study.joint.draws import Draws, joint_draws
from elicitor_gui.study.naming import StudyLike, as_study
from elicitor_gui.study.pooling.combining import prior_notes, study_prior
from elicitor_gui.study.privacy.sharing import shared
from elicitor_gui.study.scoring.scores import event_scores, quantity_scores
from elicitor_gui.study.scoring.weights import ClassicalModel, classical_model
from elicitor_gui.study.study import Study

Columns = Mapping[str, Any]
TableName = Literal["answers", "priors", "draws", "weights", "scores"]
_LIBRARIES = ("pandas", "polars", "pyarrow")
_WEIGHT = ("answered", "calibration", "information", "combined", "weight")
_EVENT = ("count", "brier_loss", "log_score", "miscalibration", "discrimination")
_QUANTITY = ("coverage", "quantile_score", "crps")


def to_frame(
    source: StudyLike | Draws | ClassicalModel | VarianceShares | InformationValue,
    table: TableName = "answers",
    *,
    library: Literal["pandas", "polars", "pyarrow"] | None = None,
    names: bool = False,
) -> Any:
    """A table of a study, or a result, as a data frame.

    Parameters
    ----------
    source
        A study or a project; or what `joint_draws`, `classical_model`, `rank_inputs` or `value_of_learning`
        returns.
    table
        Of a study: its ``answers``, which `load` reads back; its ``priors``; joint ``draws``; the classical
        model's ``weights``; or the experts' ``scores``.
    library
        The first of these that is installed, unless given.
    names
        Whether a study's experts appear under their real names.

    Returns
    -------
    DataFrame
        Of that library.

    Examples
    --------
    >>> from importlib.resources import files
    >>> from elicitor_gui import load
    >>> study = load(str(files("elicitor_gui.resources") / "examples" / "inputs.json"))
    >>> list(to_frame(study, "priors").columns[:4])
    ['question', 'part', 'unit', 'source']

    References
    ----------
    Wickham, H. (2014). Tidy data. Journal of Statistical Software 59(10).
    """
    import narwhals

    require_known("table", [table], _OF_STUDY)
    require_known("library", filter(None, [library]), _LIBRARIES)
    wanted = (library,) if library else _LIBRARIES
    backend: Any = next(filter(find_spec, wanted), None)
    if backend is None:
        raise InputError(f"A data frame needs {wanted[0]}, which is not installed.")
    given: Any = source
    made = _OF_RESULT.get(type(given))
    columns = made(given) if made else _OF_STUDY[table](shared(as_study(given), names))
    warn_of(getattr(columns, "notes", ()), depth=2)
    return narwhals.from_dict(dict(columns), backend=backend).to_native()


def _columns(header: Iterable[Any], rows: Iterable[Sequence[Any]]) -> Columns:
    """A column is all numbers or all text, as polars needs."""
    rows = list(rows)
    columns = {name: [None if row[at] == "" else row[at] for row in rows] for at, name in enumerate(header)}
    for name, cells in columns.items():
        kinds = {type(cell) for cell in cells if cell is not None}
        if len(kinds) > 1:
            kind = str if any(issubclass(one, str) for one in kinds) else float
            columns[name] = [None if cell is None else kind(cell) for cell in cells]
    return columns


def _answers(study: Study) -> Columns:
    header, *rows = answer_rows(study, Request())
    status = list(header).index("status")
    return _columns(header, (row for row in rows if row[status] != STUDY_PRIOR))


def _priors(study: Study) -> Columns:
    rows = [
        {"question": one.name, "part": part, "unit": one.unit, "source": held.source, "chosen": held.chosen}
        | prior_cells(prior)
        | {"notes": " ".join(held.notes)}
        for one in study.questions
        if (held := study_prior(study, one))
        for part, prior in (held.prior.marginals().items() or [("", held.prior)])
    ]
    header = "question", "part", "unit", "source", "chosen", *PRIOR_COLUMNS, "notes"
    columns = _columns(header, ([row.get(name) for name in header] for row in rows))
    return NotedDict(columns.items(), prior_notes(study, study.questions))


def _weights(model: ClassicalModel) -> Columns:
    rows = ([one.name, *(getattr(one, name) for name in _WEIGHT)] for one in model.experts)
    return _columns(("expert", *_WEIGHT), rows)


def _scores(study: Study) -> Columns:
    found: list[tuple[Mapping[str, object], tuple[str, ...]]] = []
    for score, fields, point in ((event_scores, _EVENT, True), (quantity_scores, _QUANTITY, False)):
        if any(one.truth is not None and one.traits.values.point == point for one in study.questions):
            found.append((score(study), fields))
    if not found:
        raise InputError("No question has a true value, so there is nothing to score.")
    rows = (
        [one.code, *(getattr(scores.get(one.id), name, None) for scores, fields in found for name in fields)]
        for one in study.experts_by_code
    )
    return _columns(("expert", *(name for _, fields in found for name in fields)), rows)


def _ranking(heading: str, singles: Mapping[str, float], pairs: Mapping[Any, float]) -> Columns:
    return _columns(
        ("input", heading), [*singles.items(), *((" & ".join(two), x) for two, x in pairs.items())]
    )


_OF_STUDY: dict[str, Callable[[Study], Columns]] = {
    "answers": _answers,
    "priors": _priors,
    "draws": lambda study: NotedDict((draws := joint_draws(study)).columns.items(), draws.notes),
    "weights": lambda study: NotedDict(_weights(model := classical_model(study)).items(), model.notes),
    "scores": _scores,
}
_OF_RESULT: dict[type, Callable[[Any], Columns]] = {
    Draws: lambda draws: draws.columns,
    ClassicalModel: _weights,
    VarianceShares: lambda found: _ranking("share", found.first_order, found.pairs),
    InformationValue: lambda found: _ranking("value", found.evppi, found.pairs),
}
