"""Data, reduced to the few numbers that their model needs."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

LARGEST = 1e100
MAX_SIZE = 1e12
MAX_OBSERVATIONS = 5_000_000

Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]


class Sample(BaseModel):
    """Data as `observe` summarises them. The model says which of the numbers are used.

    Examples
    --------
    >>> observe("binomial", successes=9, trials=12).size
    12.0

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    model: str
    size: Number = 0
    """Trials, observations or exposure."""
    total: Number = 0
    """Successes, events or time."""
    mean: Number = 0
    sd: Number = 0
    """The sample's own, with n - 1 as the divisor."""
    known: Number | None = None
    """The value of the model's other parameter, where it is taken as known."""
    whole: Annotated[float, Field(gt=0, le=LARGEST)] = 1
    """The value of a proportion that means all: 100 for a percentage."""
    counts: tuple[Number, ...] = ()
    labels: tuple[str, ...] = ()

    @property
    def squares(self) -> float:
        """The sum of squares about the sample's mean."""
        return max(self.size - 1, 0) * self.sd**2
