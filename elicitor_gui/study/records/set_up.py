"""The facilitator's choices for the ways of asking one question."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.stats.bisection import MAX_SPLITS
from elicitor_gui.study.record import Record

FEWEST_SPLITS = 3
MOST_TRIALS = 100
MOST_RANGES = 30

Value = Annotated[float, Field(ge=-1e100, le=1e100)]
Ends = tuple[Value | None, Value | None]
"""A range of values. An end that is None is open."""

_ALLOWED = {
    "bins": (2, 200, "Use from 2 to 200 bins."),
    "depth": (FEWEST_SPLITS, MAX_SPLITS, f"Ask from {FEWEST_SPLITS} to {MAX_SPLITS} questions."),
    "confidence": (0.5, 0.999, "Use a confidence from 50% to 99.9%."),
    "k": (0.001, 1, "Use from 0.1% to 100%."),
    "trials": (2, MOST_TRIALS, f"Use from 2 to {MOST_TRIALS} cases."),
    "threshold": (1e-12, 1 - 1e-12, "Use a value above 0% and below 100%."),
    "study_size": (1, 10**9, "A study needs at least one case, and at most a billion."),
}


class SetUp(Record):
    """It has no room for a judgement. A new answer takes a copy of what its method needs, and keeps that.

    What is None is left to each expert.
    """

    bins_from: Value | None = None
    bins_to: Value | None = None
    bins: int = 10
    ranges: tuple[Ends, ...] = Field(default=(), max_length=MOST_RANGES)
    depth: int = FEWEST_SPLITS
    confidence: float | None = None
    k: float = 0.5
    trials: int = 10
    estimate_is: Literal["mode", "mean"] = "mean"
    study_finds: int | None = Field(default=None, ge=0, le=10**9)
    study_size: int | None = None
    centre_is: Literal["mode", "mean"] = "mode"
    threshold: float | None = None
    exposure: float | None = Field(default=None, gt=1e-100, lt=1e100)
    tail: float = Field(default=0.1, gt=0, lt=0.5)
    cautious: bool = False

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        for name, (least, most, advice) in _ALLOWED.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise InputError(advice)
        for low, high in (*self.ranges, (self.bins_from, self.bins_to)):
            if low is not None and high is not None and low >= high:
                raise InputError("The lower value comes first.")
        if (None, None) in self.ranges or len(set(self.ranges)) < len(self.ranges):
            raise InputError("Each range needs a value, and can be asked only once.")
        if self.study_size and (self.study_finds or 0) > self.study_size:
            raise InputError("A study cannot find more cases than it has.")
        return self
