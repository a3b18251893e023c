"""A question's data: which models suit it, the edits to them, and the sample that they make."""

import math
from collections.abc import Sequence
from typing import Any

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import listed, rounded_number
from elicitor_gui.stats.models import MODELS, Model
from elicitor_gui.stats.models.named import keywords, observe
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.study.earlier.measures import all_cases, measure_of
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.analysis import MOST_KEPT, Analysis, Observations
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def models_for(question: Question) -> list[Model]:
    """The likeliest first. An event has none: its probability is one number, which data cannot move."""
    proportion = (question.lower, question.upper) in ((0, 1), (0, 100))
    usual = "binomial" if proportion else "normal_mean_alone"
    usual = "log_estimate" if measure_of(question) == "ratio" else usual
    return sorted(
        (one for one in MODELS.values() if one.gives == question.traits.about),
        key=lambda one: one.name != usual,
    )


def why_no_model(question: Question) -> str:
    if question.traits.values.point:
        return (
            "An event's probability is a single number, which data cannot update. "
            "To learn a rate from trials, ask for a quantity between 0 and 1."
        )
    if question.traits.values.whole:
        return (
            "A count is one outcome, which data cannot update. "
            "To learn from counts, ask for their long-run rate as a quantity."
        )
    return "There is no model for data on this kind of question."


def limits_of(question: Question) -> tuple[float, float]:
    lower, upper = question.lower, question.upper
    return -math.inf if lower is None else lower, math.inf if upper is None else upper


def layout(question: Question, model: str) -> Sample:
    """An empty sample that carries the question's categories and its unit of proportion."""
    labels = question.parts if question.in_shares else ()
    return Sample(model=model, labels=labels, whole=1 if labels else all_cases(question))


def observations(study: Study, question: Question) -> Observations:
    """What is stored, or a blank record. The question must have a model."""
    held, models = study.get(Observations, question.id), models_for(question)
    if held is not None and any(model.name == held.model for model in models):
        return held
    return Observations(question=question.id, basis=question.basis, model=models[0].name)


def analysis(study: Study, question: Question) -> Analysis:
    held = study.get(Analysis, question.id)
    if held is None:
        return Analysis(question=question.id, basis=question.basis)
    return held if held.basis == question.basis else held.but(basis=question.basis, thresholds={})


def needs_review(question: Question, given: Observations) -> bool:
    """Numbers typed in one unit, or for one list of categories, are never read as another."""
    before = given.basis.meaning, given.basis.unit, given.basis.settings
    return bool(given.values or given.summary) and before != (
        question.meaning,
        question.unit,
        question.settings,
    )


def sample_of(question: Question, given: Observations) -> Sample:
    """Raises `InputError`, which says what is missing or wrong."""
    if needs_review(question, given):
        raise Refusal(
            "review", "The question's meaning, unit or categories have changed since these data were given."
        )
    model, empty, values = MODELS[given.model], layout(question, given.model), given.values
    wanted = [key for key, field in keywords(model).items() if field == "known" or not values]
    summary = {key: given.summary[key] for key in wanted if key in given.summary}
    if not values and not summary:
        raise Refusal("no_data", "Type, paste or import the data.")
    if missing := [key.replace("_", " ") for key in wanted if key not in summary]:
        raise Refusal("unfinished", f"Still to give: {listed(missing)}.")
    return observe(model.name, values or None, labels=empty.labels, whole=empty.whole, **summary)


def plan_of(question: Question, given: Observations) -> Sample:
    """The size and spread that are typed so far, while the results are still to come. It is unchecked."""
    fields = keywords(MODELS[given.model])
    typed = {fields[key]: value for key, value in given.summary.items() if key in fields}
    return layout(question, given.model).model_copy(update=typed)


def shown_summary(given: Observations) -> dict[str, float | None]:
    """Each of the model's summary numbers, as typed or as worked out from the values."""
    model = MODELS[given.model]
    try:
        worked_out = _summary(model, given.values)
    except InputError:
        worked_out = dict.fromkeys(key for key, field in keywords(model).items() if field != "known")
    return {key: worked_out.get(key, given.summary.get(key)) for key in keywords(model)}


def _summary(model: Model, values: Sequence[float]) -> dict[str, Any]:
    numbers = model.summary_of(values) if values else {}
    return {key: float(numbers[field]) for key, field in keywords(model).items() if field in numbers}


def describe(sample: Sample) -> str:
    """Such as ``Binomial data: successes 9, trials 12``."""
    model = MODELS[sample.model]
    named = [(label.lower(), getattr(sample, field)) for field, label in model.fields.items()]
    named += zip(model.parts(sample), sample.counts, strict=False)
    return f"{model.title}: {', '.join(f'{name} {rounded_number(value, 7)}' for name, value in named)}"


def change_data(study: Study, question: Question, reviewed: bool = False, **fields: Any) -> Edit:
    """Data that need review go on needing it, unless they are now `reviewed`."""
    given = observations(study, question)
    basis = given.basis if needs_review(question, given) and not reviewed else question.basis
    changed = given.but(**fields, basis=basis)
    return study.edit(f"Change the data for “{question.name}”", [changed])


def given_values(given: Observations, values: Sequence[float], source: str = "") -> dict[str, Any]:
    """The fields for `change_data` once raw values have replaced the data."""
    model = MODELS[given.model]
    fields = keywords(model)
    summary = {key: value for key, value in given.summary.items() if fields.get(key) == "known"}
    if len(values) <= MOST_KEPT:
        return {"values": values, "summary": summary, "source": source[:400]}
    model.sample(values, known=0.5)
    source = f"Summary of {rounded_number(len(values), 9)} values{source and ' from '}{source[:400]}"
    return {"values": (), "summary": summary | _summary(model, values), "source": source}


def given_number(given: Observations, key: str, value: float | None) -> dict[str, Any]:
    """The fields for `change_data` once one summary number is typed. Values that it contradicts go."""
    keeps_values = keywords(MODELS[given.model])[key] == "known"
    numbers = given.summary | ({} if keeps_values else shown_summary(given)) | {key: value}
    summary = {name: number for name, number in numbers.items() if number is not None}
    return {"summary": summary} if keeps_values else {"summary": summary, "values": (), "source": ""}


def change_analysis(study: Study, question: Question, label: str, **fields: Any) -> Edit:
    return study.edit(f"{label} for “{question.name}”", [analysis(study, question).but(**fields)])
