"""What the table of answers that we write has in common with the reader that takes it back."""

from elicitor_gui.study.record import Record
from elicitor_gui.study.records.answer import AnyResponse
from elicitor_gui.study.records.judgement import Accepted

PRIOR_COLUMNS = ("family", "prior", "parameters", "mean", "sd", "fitted 5%", "fitted median", "fitted 95%")
COMPUTED = frozenset({"method", "answer", "source", "pool parts", *PRIOR_COLUMNS})
"""Headings that are worked out from the others, and so are not read."""


class Detail(Record):
    """The `record` cell: what the other cells of an answer's row cannot show."""

    response: AnyResponse | None = None
    accepted: Accepted | None = None


STUDY_PRIOR = "study prior"
"""The status of a row that holds a result, and is nobody's answer."""
PRIOR_FOR = "prior for"
"""The first heading of a workbook's sheet of study priors."""
