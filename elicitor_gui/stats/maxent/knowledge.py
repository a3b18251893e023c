"""What is known about a quantity: where it can lie, and any of its mean, sd and quantiles."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted, exact_number, listed, percent
from elicitor_gui.stats.improper import Improper

MAX_VALUES = 100_000
MAX_QUANTILES = 200


class Base(NamedTuple):
    label: str
    kernel: Improper


BASES = {
    "flat": Base("Flat", Improper()),
    "jeffreys_binomial": Base("Jeffreys for a proportion", Improper(0, 1, -0.5, -0.5)),
    "jeffreys_poisson": Base("Jeffreys for a Poisson mean", Improper(0, math.inf, -0.5)),
    "jeffreys_scale": Base("Jeffreys for a scale or rate", Improper(0, math.inf, -1)),
}


@dataclass(frozen=True)
class Knowledge:
    """Constraints on a finite `support`, on the `whole_numbers` between the limits, or on that range."""

    lower: float | None = None
    upper: float | None = None
    support: tuple[float, ...] = ()
    whole_numbers: bool = False
    mean: float | None = None
    sd: float | None = None
    quantiles: tuple[tuple[float, float], ...] = ()
    """Pairs of a value and the probability of that value or less."""
    base: str = "flat"

    def __post_init__(self) -> None:
        numbers = [self.lower, self.upper, self.mean, self.sd, *self.support, *sum(self.quantiles, ())]
        if not all(number is None or abs(number) < 1e100 for number in numbers):
            raise InputError("Every number must be finite, and smaller than 1e100.")
        if len(self.support) > MAX_VALUES or len(self.quantiles) > MAX_QUANTILES:
            raise InputError(f"Give at most {MAX_VALUES} possible values and {MAX_QUANTILES} quantiles.")
        if len(set(self.support)) < len(self.support):
            raise InputError("Each possible value can be listed only once.")
        if self.sd is not None and self.sd < 0:
            raise InputError("A standard deviation cannot be negative.")
        if not all(0 <= probability <= 1 for _, probability in self.quantiles):
            raise InputError("The probability of a quantile must be from 0 to 1.")
        if self.base not in BASES:
            raise InputError(f"The base measure must be {listed(BASES, 'or')}.")
        if self.discrete and self.base != "flat":
            raise InputError("Jeffreys' base measure is for a continuous quantity. Use the flat one.")
        if not self.limits[0] < self.limits[1]:
            raise InputError("The lower limit must be below the upper limit.")

    @property
    def discrete(self) -> bool:
        return bool(self.support) or self.whole_numbers

    @property
    def limits(self) -> tuple[float, float]:
        """The stated limits, or else those of the base measure. Counts start at 0 unless told otherwise."""
        least, greatest = (0.0, math.inf) if self.whole_numbers else BASES[self.base].kernel.support()
        return least if self.lower is None else self.lower, greatest if self.upper is None else self.upper

    @property
    def kernel(self) -> Improper:
        """The base measure. The one for a proportion is stretched over limits that lie beyond 0 and 1."""
        kernel, (lower, upper) = BASES[self.base].kernel, self.limits
        if kernel.lower <= lower and upper <= kernel.upper:
            return kernel
        if kernel.upper_power:
            return Improper(lower, upper, kernel.lower_power, kernel.upper_power)
        raise InputError(f"{BASES[self.base].label} needs a lower limit of 0 or more.")

    def describe(self) -> str:
        """A sentence for the record of how a prior was made."""
        lower, upper = (exact_number(limit).replace("inf", "∞") for limit in self.limits)
        where = f"{'the whole numbers' if self.whole_numbers else 'the range'} from {lower} to {upper}"
        if self.support:
            few = len(self.support) <= 20
            where = listed(map(exact_number, self.support)) if few else counted(len(self.support), "value")
        moments = (("mean", self.mean), ("sd", self.sd))
        facts = [f"{name} {exact_number(value)}" for name, value in moments if value is not None]
        facts += [f"P(x ≤ {exact_number(value)}) = {percent(p)}" for value, p in self.quantiles]
        given = f", given {listed(facts)}" if facts else ""
        return f"Maximum entropy on {where}{given}. Base measure: {BASES[self.base].label}."
