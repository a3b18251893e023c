"""The results of earlier studies of what a question asks."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.study.record import Line, Record
from elicitor_gui.study.records.analysis import ForQuestion
from elicitor_gui.study.records.question import Basis

MOST_ROWS = 500
MeasureName = Literal["proportion", "ratio", "positive", "mean"]
_Positive = Annotated[float, Field(gt=0, le=1e50)]


class EarlierStudy(Record):
    """Successes in trials; or an estimate, in the question's unit, with a standard error or 95% interval."""

    name: Line = ""
    successes: int | None = Field(default=None, ge=0)
    trials: int | None = Field(default=None, ge=1, le=10**12)
    """With an estimate, the number of patients, if it is known."""
    estimate: float | None = None
    standard_error: _Positive | None = None
    """For a ratio, of its logarithm."""
    interval: tuple[float, float] | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.successes is not None and self.trials is not None:
            if self.successes > self.trials:
                raise InputError("There cannot be more successes than trials.")
        elif self.estimate is None or not (self.standard_error or self.interval):
            raise InputError("Give successes and trials, or an estimate with its standard error or interval.")
        elif self.interval and not self.interval[0] < self.estimate < self.interval[1]:
            raise InputError("The estimate must lie inside its interval.")
        return self

    @property
    def counted(self) -> bool:
        return None not in (self.successes, self.trials)


class EarlierStudies(ForQuestion):
    table = "earlier_studies"

    basis: Basis
    rows: tuple[EarlierStudy, ...] = Field(default=(), max_length=MOST_ROWS)
    measure: MeasureName | None = None
    """What the estimates are; None for what the question suggests."""
    heterogeneity: str = ""
    """The id of the question whose prior gives tau; empty for a half-normal prior."""
    tau_scale: _Positive | None = None
    """Of that half-normal; None for the default."""
    sd: _Positive | None = None
    """Of one patient's result, for a mean."""
    weight: float = Field(default=0.5, gt=0, lt=1)
    """Of these studies, when they are mixed with the experts' prior."""
