"""Joint draws as a CSV table, with a column for each quantity."""

import io

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.writing import csv_bytes
from elicitor_gui.exchange.writers import Output, Request
from elicitor_gui.study.joint.draws import joint_draws
from elicitor_gui.study.study import Study

_ROWS_AT_ONCE = 2_000


def write(study: Study, request: Request) -> Output:
    only = request.chosen(study) if request.questions else None
    draws = joint_draws(
        study, request.draws, request.seed, only=only, progress=lambda done: request.progress(done / 2)
    )
    if not draws.columns:
        raise InputError(" ".join(["There is nothing to draw yet.", *draws.notes[:3]]))
    table, data = np.column_stack(list(draws.columns.values())), io.BytesIO()
    data.write(csv_bytes([list(draws.columns)]))
    for start in range(0, len(table), _ROWS_AT_ONCE):
        request.progress(0.5 + start / len(table) / 2)
        np.savetxt(data, table[start : start + _ROWS_AT_ONCE], fmt="%.15g", delimiter=",", newline="\r\n")
    return Output(data.getvalue(), notes=tuple(draws.notes))
