"""A `scipy.stats` distribution seen as a model with one unknown parameter."""

import itertools
import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number, listed
from elicitor_gui.stats.distribution import Floats


def distribution_names() -> list[str]:
    """Every distribution of one quantity in `scipy.stats`."""
    from scipy import stats

    kinds = (stats.rv_continuous, stats.rv_discrete)
    # poisson_binom's parameter is a list, and erlang is gamma with a warning at every fractional shape.
    return sorted(
        name
        for name, item in vars(stats).items()
        if isinstance(item, kinds) and name not in ("poisson_binom", "erlang")
    )


def example_parameters(name: str) -> dict[str, float]:
    """Valid values for all the parameters of a distribution, in scipy's order."""
    family = _family(name)
    shapes = family.shapes.replace(",", " ").split() if family.shapes else []
    placing = {} if hasattr(family, "logpmf") else {"loc": 0.0, "scale": 1.0}
    for values in itertools.product((3.0, 0.3, 10.0), repeat=len(shapes)):
        if not np.isnan(family.support(*values)[0]):
            break
    return dict(zip(shapes, values, strict=True)) | placing


def example_range(name: str, parameter: str) -> tuple[float, float]:
    """A range that the parameter can take, with the others at their example values."""
    examples = example_parameters(name)
    lower, upper = ScipyModel(name, parameter, examples, examples[parameter]).domain
    if math.isinf(lower):
        return (-3, 3) if upper > 3 else (upper - 5, upper - 0.2)
    inset = (upper - lower) / 20
    ends = (lower + 0.2, lower + 5) if math.isinf(upper) else (lower + inset, upper - inset)
    return round(ends[0], 6), round(ends[1], 6)


def _family(name: str) -> Any:
    from scipy import stats

    if name not in distribution_names():
        raise InputError(f"scipy.stats has no distribution called '{name}'. Try gamma, weibull_min or t.")
    return getattr(stats, name)


class ScipyModel:
    """`parameter` is unknown, and near `typical`. The other shape parameters are given in `fixed`."""

    def __init__(self, name: str, parameter: str, fixed: Mapping[str, float], typical: float) -> None:
        self.name, self.parameter, self.typical = name, parameter, typical
        self._family = _family(name)
        self._fixed = {key: value for key, value in fixed.items() if key != parameter}
        self.discrete = hasattr(self._family, "logpmf")
        names = list(example_parameters(name))
        for given in (parameter, *fixed):
            if given not in names:
                raise InputError(f"{name} has no parameter '{given}'. It has {listed(names)}.")
        if missing := [key for key in names if key not in (parameter, "loc", "scale", *fixed)]:
            raise InputError(f"Give a value for {listed(missing)}, which {name} also needs.")

    def call(self, method: str, theta: Any, *arguments: Any, **options: Any) -> Any:
        """A method of the distribution, with the unknown parameter at `theta`."""
        with np.errstate(all="ignore"):
            return getattr(self._family, method)(
                *arguments, **options, **self._fixed, **{self.parameter: theta}
            )

    def log_density(self, x: Any, theta: Any) -> Any:
        return self.call("logpmf" if self.discrete else "logpdf", theta, x)

    def allows(self, theta: Any) -> Any:
        return ~np.isnan(self.call("support", theta)[0])

    @cached_property
    def domain(self) -> tuple[float, float]:
        lower, upper = extent(self.allows, np.array([self.typical]))
        return float(lower[0]), float(upper[0])

    def check(self, values: Floats) -> None:
        """Refuse values that the parameter cannot take, or cannot vary smoothly about."""
        if self.allows(np.round(values)).any() and not self.allows(np.round(values) + 1e-3).any():
            raise InputError(f"{self.parameter} takes only whole numbers. Use maximum entropy for a count.")
        if not self.allows(self.typical):
            raise InputError(
                f"{self.name} does not allow {self.parameter} = {exact_number(self.typical)}"
                + (f" with the given {listed(self._fixed)}." if self._fixed else ".")
            )
        check_within(values, self.domain, self.parameter)

    def support_moves(self, values: Floats) -> bool:
        """Whether the possible observations depend on the parameter. Jeffreys' rule then does not apply."""
        ends = np.array([self.call("support", theta) for theta in values])
        return bool((ends != ends[0]).any())


def check_within(values: Floats, domain: tuple[float, float], symbol: str) -> None:
    lower, upper = (exact_number(round(limit, 9)) for limit in domain)
    if values.min() <= domain[0]:
        raise InputError(f"{symbol} must stay above {lower}. Raise the start of the range.")
    if values.max() >= domain[1]:
        raise InputError(f"{symbol} must stay below {upper}. Lower the end of the range.")


def extent(holds: Callable[[Floats], Any], start: Floats) -> tuple[Floats, Floats]:
    """The ends of the intervals about `start` on which `holds` is true, by bisection of all at once."""

    def end(direction: int) -> Floats:
        unit = direction * np.where(start == 0, 1.0, np.abs(start))
        near, far = np.zeros_like(start), np.full_like(start, 60.0)
        endless = holds(start + unit * np.expm1(far))
        for _ in range(0 if endless.all() else 56):
            middle = (near + far) / 2
            inside = holds(start + unit * np.expm1(middle))
            near, far = np.where(inside, middle, near), np.where(inside, far, middle)
        found = start + unit * np.expm1(near)
        return np.where(endless, direction * np.inf, np.where(abs(found) < 1e-14 * abs(unit), 0.0, found))

    return end(-1), end(1)
