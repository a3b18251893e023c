"""The study's trial designs, and the edits to them."""

from typing import Any, Literal, TypedDict, Unpack

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.assurance.scales import SCALES, scale_for
from elicitor_gui.study.decide.effect_meaning import plain_direction, plain_scale
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.naming import QuestionLike, question_in
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_design import Given, TrialDesign
from elicitor_gui.study.study import Study

FIELDS = {
    "normal": ("sd", "better_than"),
    "binary": ("control",),
    "survival": ("control_median", "accrual", "follow_up", "better_than"),
}
"""Those that only some outcomes have. The first can be a question."""
OF_OUTCOMES = {name for names in FIELDS.values() for name in names}


class DesignOptions(TypedDict, total=False):
    scale: str
    better: Literal["higher", "lower"]
    n: int | None
    events: int | None
    target: float
    sd: float | QuestionLike
    control: float | QuestionLike
    control_median: float | QuestionLike
    accrual: float
    follow_up: float
    allocation: float
    alpha: float
    better_than: float | None


def usable(study: Study) -> list[Question]:
    """The questions that can be an effect, or a trial's other input."""
    return [one for one in study.questions if one.traits.one_value and not one.traits.values.point]


def designs(study: Study) -> list[TrialDesign]:
    return [held for one in usable(study) if (held := study.get(TrialDesign, one.id))]


def design_for(study: Study, question: Question) -> TrialDesign:
    """The saved one, or else one that holds only what is plain."""
    if question not in usable(study):
        raise Refusal("unsuited", f"“{question.name}” is not a single quantity, so it cannot be an effect.")
    return study.get(TrialDesign, question.id) or TrialDesign.make(
        question=question.id, scale=plain_scale(question), better=plain_direction(question)
    )


def own_fields(design: TrialDesign) -> tuple[str, ...]:
    return FIELDS[SCALES[design.scale].outcome] if design.scale in SCALES else ()


def other_input(design: TrialDesign) -> Given:
    return getattr(design, fields[0]) if (fields := own_fields(design)) else None


def in_events(design: TrialDesign) -> bool:
    return "control_median" in own_fields(design) and design.control_median is None


def on_scale(design: TrialDesign, scale: str) -> TrialDesign:
    """Without what would be misread on it."""
    kept = set(FIELDS[scale_for(None, scale).outcome]) - {"better_than"}
    return design if scale == design.scale else design.but(scale=scale, **dict.fromkeys(OF_OUTCOMES - kept))


def read_design(study: Study, question: QuestionLike, **options: Unpack[DesignOptions]) -> TrialDesign:
    """The question's design, with these changes."""
    if unknown := sorted(set(options) - set(DesignOptions.__annotations__)):
        raise InputError(
            f"A design has no `{unknown[0]}`. It has {', '.join(DesignOptions.__annotations__)}."
        )
    before, fields = design_for(study, question_in(study, question)), dict[str, Any](options)
    if "scale" in fields and fields["scale"] not in SCALES:
        raise InputError(f"The scale is one of {', '.join(SCALES)}.")
    if not before.scale and fields.get("sd") is not None:
        fields.setdefault("scale", "difference")  # No other scale has a standard deviation.
    design = on_scale(before, fields.pop("scale")) if "scale" in fields else before
    if design.scale and (stray := sorted(OF_OUTCOMES.intersection(fields) - set(own_fields(design)))):
        raise InputError(f"`{stray[0]}` does not go with {SCALES[design.scale].title}.")
    for name, *_ in FIELDS.values():
        if isinstance(fields.get(name), str | Question):
            fields[name] = question_in(study, fields[name]).id
    sizes = {name: fields.pop(name) for name in ("n", "events") if name in fields}
    if "events" in sizes and "control_median" in own_fields(design):
        fields.setdefault("control_median", None)
    design = design.but(**fields)
    if design.scale and set(sizes) - {"events" if in_events(design) else "n"}:
        raise InputError(
            "This trial is sized in `events`. Patients need the control median, accrual and follow-up too."
            if in_events(design)
            else "This trial is sized in patients: give `n`, and no `events`."
        )
    kept = design.size if in_events(design) == in_events(before) else None
    return design.but(size=next(iter(sizes.values()), kept))


def save_design(study: Study, design: TrialDesign) -> Edit:
    verb = "Change" if study.current(design) else "Plan"
    return study.edit(f"{verb} the trial of “{question_in(study, design.question).name}”", [design])


def remove_design(study: Study, design: TrialDesign) -> Edit:
    return study.edit(f"Remove the trial of “{question_in(study, design.question).name}”", remove=[design])
