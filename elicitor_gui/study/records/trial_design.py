"""A planned two-arm trial, whose effect is one of the study's questions."""

from typing import Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.study.record import Stored

LARGEST = 10**12
Given = float | str | None
"""A known value, or the id of the question that asks for it."""


class TrialDesign(Stored):
    table = "trial_designs"

    question: str
    scale: str = ""
    """A row of `stats.assurance.scales.SCALES`; empty until it is known what the values mean."""
    better: Literal["higher", "lower"] | None = None
    sd: Given = None
    control: Given = None
    control_median: Given = None
    """Without it, a time-to-event trial is sized in events."""
    accrual: float | None = None
    follow_up: float | None = None
    size: int | None = None
    """Patients on control, or events in both arms. None for the least that reaches the target."""
    allocation: float = Field(default=1, ge=0.01, le=100)
    alpha: float = 0.025
    better_than: float | None = None
    """The value, in the question's own terms, that the effect must be shown to beat. None for no effect."""
    target: float = 0.8

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if not 0 < self.alpha < 0.5:
            raise InputError("The one-sided alpha must be above 0% and below 50%.")
        if not 0 < self.target < 1:
            raise InputError("The target must be above 0% and below 100%.")
        if self.size is not None and not 2 <= self.size <= LARGEST:
            raise InputError("The size must be at least 2, and at most a million million.")
        if isinstance(self.control, float) and not 0 < self.control < 1:
            raise InputError("The control rate must be above 0 and below 1 (100%).")
        if any(isinstance(one, float) and one <= 0 for one in (self.sd, self.control_median)):
            raise InputError("A standard deviation or a median time must be above 0.")
        if min(self.accrual or 0, self.follow_up or 0) < 0:
            raise InputError("Accrual and follow-up cannot be negative.")
        if self.question in (self.sd, self.control, self.control_median):
            raise InputError("The effect cannot be the trial's other input too.")
        return self

    @property
    def key(self) -> str:
        return self.question

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.question,)
