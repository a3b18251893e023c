"""The patients of one arm of a trial."""

from typing import Annotated

from pydantic import Field

from elicitor_gui.study.durations import TimeUnit
from elicitor_gui.study.records.analysis import ForQuestion

MOST_PATIENTS = 100_000
_Times = Annotated[tuple[Annotated[float, Field(gt=0)], ...], Field(max_length=MOST_PATIENTS)]


class TrialRows(ForQuestion):
    """Each list is in order of time, so that no entry can be traced to a row of the file."""

    table = "trial_rows"
    confidential = True

    unit: TimeUnit
    died: _Times
    censored: _Times
