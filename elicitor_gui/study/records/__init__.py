"""Every class of record that a study holds, by the name of its table. An edit with any other is refused."""

from elicitor_gui.study.record import Stored
from elicitor_gui.study.records import (
    alternatives,
    analysis,
    answer,
    decision,
    earlier,
    expert,
    order,
    question,
    relation,
    round,
    scoring,
    settings,
    survival_choices,
    training,
    trial_design,
    trial_rows,
)

_MODULES = (
    settings,
    order,
    question,
    expert,
    round,
    answer,
    decision,
    relation,
    survival_choices,
    training,
    scoring,
    analysis,
    earlier,
    alternatives,
    trial_design,
    trial_rows,
)

TABLES: dict[str, type[Stored]] = {
    one.table: one
    for module in _MODULES
    for one in vars(module).values()
    if isinstance(one, type) and issubclass(one, Stored) and hasattr(one, "table")
}
