"""How an average outcome changes with some predictors, such as a dose."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from pydantic import Field, ValidationInfo, field_validator

from elicitor_gui.errors import InputError
from elicitor_gui.stats.regression.model import MOST_CASES, SIGMA, Case, RegressionModel
from elicitor_gui.stats.regression.predictor import Predictor
from elicitor_gui.study.kinds import regression_notation as notation
from elicitor_gui.study.kinds.kind import IN_UNITS, Kind, Pooling, pooled
from elicitor_gui.study.kinds.regression_notation import Changes
from elicitor_gui.study.kinds.settings import KindSettings, Setting
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.regression.design import Design
    from elicitor_gui.study.records.question import Question


class Measured(NamedTuple):
    """What one sort of outcome means for the model and for the question."""

    title: str
    link: str
    spread: bool
    """Whether experts are asked how much alike individuals differ."""
    whole: float = 1
    counts: bool = False


MEASURED = {
    "proportion": Measured("A proportion, in per cent", "logit", spread=False, whole=100),
    "positive": Measured("A quantity above 0", "log", spread=True),
    "count": Measured("A count", "log", spread=False, counts=True),
    "varying_count": Measured("A count whose rate differs between individuals", "log", True, counts=True),
    "any": Measured("Any quantity", "identity", spread=True),
}


class CasePlan(NamedTuple):
    model: RegressionModel
    cases: tuple[Case, ...]
    """The defining ones."""
    extra: tuple[Case, ...]


def _listing(field: str, label: str, read: Any, write: Any) -> Setting:
    return Setting(field, label, many=True, read=read, write=write, row=False)


class RegressionSettings(KindSettings):
    """They may be unfinished. `plan` and `design` then raise an `InputError` that names the cause."""

    typed = (
        Setting("measured", "Outcome is", choices=tuple((k, v.title) for k, v in MEASURED.items())),
        _listing("predictors", "Predictors", notation.read_predictor, notation.write_predictor),
        _listing("interactions", "Interactions", notation.read_interaction, notation.write_interaction),
        _listing("replaced_cases", "Replaced cases", notation.read_replacement, notation.write_replacement),
        _listing("extra_cases", "Extra cases", notation.read_case, notation.write_case),
    )

    measured: Literal["proportion", "positive", "count", "varying_count", "any"] = "proportion"
    predictors: tuple[Predictor, ...] = Field(default=(), max_length=MOST_CASES)
    interactions: tuple[tuple[str, str], ...] = Field(default=(), max_length=MOST_CASES)
    replaced_cases: tuple[tuple[Changes, Changes], ...] = Field(default=(), max_length=MOST_CASES)
    """Each new case, and the default one that it stands in for."""
    extra_cases: tuple[Changes, ...] = Field(default=(), max_length=MOST_CASES)

    @field_validator("predictors")
    @classmethod
    def _can_be_written(cls, predictors: tuple[Predictor, ...]) -> tuple[Predictor, ...]:
        for one in predictors:
            values = f"{one.unit}{one.reference}{one.levels}"
            if found := re.search("[;|=×]", one.name) or re.search("[;|]", values):
                raise InputError(f"Leave out “{found[0]}”, which separates predictors and cases in tables.")
        return predictors

    @field_validator("replaced_cases", "extra_cases")
    @classmethod
    def _hold_numbers(cls, given: Any, context: ValidationInfo) -> Any:
        case = partial(notation.with_numbers, predictors=context.data.get("predictors", ()))
        pairs = context.field_name == "replaced_cases"
        return tuple(tuple(map(case, one)) if pairs else case(one) for one in given)

    @property
    def outcome(self) -> Measured:
        return MEASURED[self.measured]

    @property
    def fixed(self) -> Mapping[str, Any]:
        return {"unit": "%", "lower": 0.0, "upper": 100.0} if self.outcome.whole == 100 else {}

    @property
    def model(self) -> RegressionModel:
        if not self.predictors:
            raise InputError("Add a predictor, such as a dose.")
        outcome = self.outcome
        return RegressionModel(
            outcome.link, self.predictors, self.interactions, outcome.whole, outcome.counts
        )

    @property
    def plan(self) -> CasePlan:
        return _plan(self)

    @property
    def design(self) -> "Design":
        return _design(self)

    @property
    def problem(self) -> str:
        try:
            _design(self)
        except InputError as error:
            return str(error)
        return ""

    @property
    def judged(self) -> tuple[str, ...]:
        return _judged(self)

    @property
    def parts(self) -> tuple[str, ...]:
        labels = [column.label for column in self.plan.model.columns] if self.judged else []
        return (*self.judged, *labels, *[SIGMA] * bool(labels and self.outcome.spread))

    def wording(self, question: "Question") -> str:
        if self.outcome.link == "logit":
            return tr("“{name}”: in each case, what share will have this outcome?", name=question.shown())
        return tr("“{name}”: in each case, what will the average be?", name=question.shown())

    def in_place_of(self, default: Case) -> Case:
        return next((dict(new) for new, old in self.replaced_cases if dict(old) == default), default)

    def replacing(self, default: Case, new: Case) -> Self:
        others = [pair for pair in self.replaced_cases if dict(pair[1]) != default]
        own = tuple(new.items()), tuple(default.items())
        return self.but(replaced_cases=others + [own] * (new != default))

    def tidied(self) -> Self:
        """Without replacements for cases that the predictors no longer call for."""
        with suppress(InputError):
            wanted = self.model.default_cases
            return self.but(replaced_cases=[pair for pair in self.replaced_cases if dict(pair[1]) in wanted])
        return self

    def with_predictor(self, index: int, new: Predictor | None) -> Self:
        """Interactions and cases follow a new name, and go with a predictor that is removed by None."""
        old = self.predictors[index].name
        predictors = [*self.predictors[:index], *filter(None, [new]), *self.predictors[index + 1 :]]
        if sum(one.name == old for one in self.predictors) > 1:
            return self.but(predictors=predictors)

        def name(given: str) -> str:
            return new.name if new and given == old else given

        def case(changes: Changes) -> Changes:
            return tuple((name(given), value) for given, value in changes)

        def stays(*cases: Changes) -> bool:
            return new is not None or all(old not in dict(one) for one in cases)

        return self.but(
            predictors=predictors,
            interactions=[[*map(name, pair)] for pair in self.interactions if new or old not in pair],
            replaced_cases=[[*map(case, pair)] for pair in self.replaced_cases if stays(*pair)],
            extra_cases=[case(one) for one in self.extra_cases if stays(one)],
        )


def regression_settings(question: "Question") -> RegressionSettings:
    """A question of any other kind has no predictors."""
    return question.settings if isinstance(question.settings, RegressionSettings) else RegressionSettings()


@lru_cache(maxsize=256)
def _plan(settings: RegressionSettings) -> CasePlan:
    model = settings.model
    for _, old in settings.replaced_cases:
        if dict(old) not in model.default_cases:
            raise InputError(
                f"“{notation.write_case(old)}” is not among the cases, so it cannot be replaced."
            )
    cases = tuple(model.case(settings.in_place_of(default)) for default in model.default_cases)
    return CasePlan(model, cases, tuple(model.case(dict(one)) for one in settings.extra_cases))


@lru_cache(maxsize=256)
def _judged(settings: RegressionSettings) -> tuple[str, ...]:
    try:
        return settings.plan.model.labels(settings.plan.cases)
    except InputError:
        return ()


@lru_cache(maxsize=256)
def _design(settings: RegressionSettings) -> "Design":
    from elicitor_gui.stats.regression.design import Design

    return Design(settings.plan.model, settings.plan.cases)


_DOSE = {"name": "Dose", "kind": "line", "scale": "log", "unit": "mg", "reference": 10, "range": (10, 100)}

REGRESSION = Kind(
    title="Dose-response or regression",
    about="regression",
    asked=True,
    one_value=False,
    pairable=False,
    rows=("unit", "limits", "levels"),
    values=IN_UNITS,
    pooling=Pooling(("linear", "log"), pooled, note=" The coefficients were pooled together."),
    truth=None,
    settings=RegressionSettings,
    usual={"settings": {"predictors": (_DOSE,)}},
    example={"predictors": (_DOSE,)},
)
