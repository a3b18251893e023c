"""Data for a question, and the analyses made with it."""

from pydantic import Field

from elicitor_gui.study.record import Line, Stored
from elicitor_gui.study.records.question import Basis

MOST_KEPT = 10_000
"""Of more values than this, only the summary is kept. It gives the same posterior."""


class ForQuestion(Stored):
    question: str

    @property
    def key(self) -> str:
        return self.question

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.question,) if self.question else ()


class Observations(ForQuestion):
    """Data as they were given. They may be unfinished, or not suit the model."""

    table = "observations"

    basis: Basis
    model: Line
    values: tuple[float, ...] = Field(default=(), max_length=MOST_KEPT)
    summary: dict[Line, float] = Field(default={}, max_length=50)
    """By keyword, such as ``successes``. Where there are `values`, only what they cannot tell is used."""
    source: Line = ""
    """Where the data came from, if they were imported."""


class Analysis(ForQuestion):
    """How the posteriors of a question are compared."""

    table = "analyses"

    basis: Basis
    thresholds: dict[Line, float] = Field(default={}, max_length=100)
    """By the label of a part; a single quantity's is ``""``."""
    below: bool = False
    """Whether the chance that matters is of falling below a threshold, rather than above it."""
    vague: float | None = Field(default=None, gt=0, lt=1)
    """The weight of the vague part in the robust prior, if one is shown."""


class Constraints(ForQuestion):
    """What is known, for maximum entropy. With no question, it belongs to the study as a whole."""

    table = "constraints"

    basis: Basis | None = None
    spacing: Line = "range"
    """A key of `study.priors.entropy.SPACINGS`."""
    lower: float | None = None
    upper: float | None = None
    support: tuple[float, ...] = Field(default=(), max_length=MOST_KEPT)
    mean: float | None = None
    sd: float | None = None
    values: tuple[float, ...] = Field(default=(), max_length=200)
    levels: tuple[float, ...] = Field(default=(), max_length=200)
    base: Line = "flat"
    expert: str = ""
    """Whose answer they started from."""

    @property
    def owners(self) -> tuple[str, ...]:
        return tuple(owner for owner in (self.question, self.expert) if owner)


class GroupedData(Stored):
    """Data and prior powers for the check on a one-way random effects model."""

    table = "grouped_data"

    groups: tuple[tuple[float, ...], ...] = Field(default=(), max_length=MOST_KEPT)
    a: float = -0.5
    b: float = 0.0

    @property
    def key(self) -> str:
        return ""
