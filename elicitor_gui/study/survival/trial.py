"""A survival question's trial, in the question's own unit of time."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from elicitor_gui.study.durations import TimeUnit, converted
from elicitor_gui.study.kinds.survival import survival_settings
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_evidence import TrialCurve
from elicitor_gui.study.records.trial_rows import TrialRows
from elicitor_gui.study.study import Study


class Arm(NamedTuple):
    """As it is read from a file, with each list of times in order."""

    name: str
    unit: TimeUnit
    died: tuple[float, ...]
    censored: tuple[float, ...]

    @property
    def title(self) -> str:
        return f"“{self.name}”" if self.name else "the trial"

    @property
    def follow_up(self) -> float:
        return max(self.died[-1:] + self.censored[-1:])


class Patients(NamedTuple):
    """For computing with. No output may hold these times, or a curve that steps at them."""

    times: NDArray[np.float64]
    events: NDArray[np.int_]


def patients_of(study: Study, question: Question) -> Patients | None:
    """The same object while the rows stay the same. A shared study has them too; an answer file has not."""
    settings, rows = survival_settings(question), study.confidential(TrialRows, question.id)
    if settings is None or rows is None or settings.earlier_time is not None:
        return None
    return patients_in(rows, settings.time_unit)


@lru_cache(maxsize=16)
def patients_in(rows: TrialRows, unit: TimeUnit) -> Patients:
    times = np.array([converted(time, rows.unit, unit) for time in (*rows.died, *rows.censored)])
    return Patients(times, np.repeat([1, 0], [len(rows.died), len(rows.censored)]))


def curve_of(question: Question) -> TrialCurve | None:
    return settings.curve(question) if (settings := survival_settings(question)) else None


def curve_for_experts(question: Question) -> TrialCurve | None:
    return curve_of(question) if question.trial.results_seen else None
