"""What a fitted distribution implies, to set beside what the expert said."""

from collections.abc import Sequence
from dataclasses import dataclass

from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting.points import PLAUSIBLE_MASS


@dataclass(frozen=True)
class PointCheck:
    """One stated point, the fitted value at its probability, and the fitted probability below its value."""

    value: float
    probability: float
    fitted_value: float
    fitted_probability: float


@dataclass(frozen=True)
class Overflow:
    """The fitted probability beyond one of the expert's plausible limits."""

    side: str
    """``below`` or ``above``."""
    limit: float
    mass: float

    @property
    def flagged(self) -> bool:
        return self.mass > 2 * PLAUSIBLE_MASS


def compare(
    distribution: Distribution, values: Sequence[float], probabilities: Sequence[float]
) -> list[PointCheck]:
    """Stated against fitted, one row for each point."""
    fitted = distribution.ppf(probabilities).tolist(), distribution.cdf(values).tolist()
    return [PointCheck(*row) for row in zip(values, probabilities, *fitted, strict=True)]


def overflows(distribution: Distribution, low: float | None, high: float | None) -> list[Overflow]:
    """The mass beyond each plausible limit that was given."""
    sides = ("below", low, distribution.chance_below), ("above", high, distribution.sf)
    return [Overflow(side, limit, float(tail(limit))) for side, limit, tail in sides if limit is not None]
