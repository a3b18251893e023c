"""What every family shares: named parameters that are checked, stored and described in one way."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.spec import Parameters, Spec
from elicitor_gui.translation import tr, translatable

# Translators: the parameters of a distribution, as in Gamma(shape 3, rate 2).
_WORDS = {
    *(translatable("mean"), translatable("median"), translatable("sd"), translatable("location")),
    *(translatable("scale"), translatable("shape"), translatable("rate")),
    *(translatable("lower"), translatable("upper")),
}


class Declared(Distribution):
    """A distribution whose constructor takes its parts, then its parameters by their stored names."""

    name: ClassVar[str]
    """Its row in `stats.catalogue`."""
    parts: tuple[Distribution, ...] = ()
    own: Parameters
    """Its own parameters, without those of its parts."""

    @property
    def family(self) -> str:
        return self.name

    @property
    def parameters(self) -> Parameters:
        return dict(self.own)

    def spec(self) -> Spec:
        return Spec(family=self.name, parameters=self.own, parts=tuple(part.spec() for part in self.parts))

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        constructor: Any = cls
        return constructor(*parts, **spec.parameters)

    def describe(self) -> str:
        spread = self.own.get("sd") or self.own.get("scale")
        shown = (
            f"{tr(name) if name in _WORDS else name} "
            + _shown(value, spread if name in ("mean", "location") else None)
            for name, value in self.own.items()
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def _declare(self, *positive: str, **parameters: float) -> tuple[float, ...]:
        """Keep finite numbers as the parameters, those named first being positive, and return them."""
        numbers = {name: float(value) for name, value in parameters.items()}
        for name, value in numbers.items():
            if not (0 if name in positive else -math.inf) < value < math.inf:
                need = "a positive, finite number" if name in positive else "a finite number"
                raise InputError(f"The {name} of a {self.name} distribution must be {need}, not {value:g}.")
        self.own = {**numbers}
        return tuple(numbers.values())


def in_order(values: Any) -> Any:
    """Any ordered iterable, such as a generator or a dict's values, in a form that numpy reads."""
    unordered = isinstance(values, set | frozenset | Mapping)
    readable = isinstance(values, Sequence) or hasattr(values, "__array__")
    return values if readable or unordered or not isinstance(values, Iterable) else list(values)


def as_floats(values: ArrayLike) -> Floats:
    """Raises `TypeError` for dates and durations, which numpy would count in whatever unit it holds them."""
    if (held := np.asarray(values)).dtype.kind in "mM":
        raise TypeError
    return held.astype(float)


def number_list(values: ArrayLike, what: str) -> Floats:
    """`values` as a flat array of finite numbers."""
    try:
        numbers = as_floats(in_order(values))
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"The {what} must be a list of numbers.") from None
    if numbers.ndim != 1 or not np.isfinite(numbers).all():
        raise InputError(f"The {what} must be a list of finite numbers.")
    return numbers


def shares(weights: ArrayLike | None, count: int, what: str = "weights") -> Floats:
    """`count` weights scaled to sum to 1; equal ones for None."""
    numbers = np.ones(count) if weights is None else number_list(weights, what)
    if len(numbers) != count:
        raise InputError(f"Give {count} {what}, not {len(numbers)}.")
    if (numbers < 0).any() or not numbers.any():
        raise InputError(f"The {what} cannot be negative, and at least one must be above zero.")
    # Shares that already sum to 1 are left alone, so that a stored prior is rebuilt to the last digit.
    if numbers.max() <= 1 and abs(numbers.sum() - 1) < 1e-13:
        return numbers
    numbers /= numbers.max()
    return numbers / numbers.sum()


def _shown(value: float | tuple[float, ...], spread: Any) -> str:
    if not isinstance(value, tuple):
        return rounded_number(value, spread=spread)
    if len(value) > 9:
        return f"[{len(value)} numbers]"
    return f"[{', '.join(rounded_number(item, spread=max(value) - min(value)) for item in value)}]"
