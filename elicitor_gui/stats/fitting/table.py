"""The families that are fitted to judgements. Adding one means adding its class, its shape and a row here."""

from collections.abc import Callable
from dataclasses import dataclass

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting import shapes
from elicitor_gui.stats.fitting.default import Misses, fit_smooth
from elicitor_gui.stats.fitting.flexible import fit_exact, fit_metalog
from elicitor_gui.stats.fitting.points import Points
from elicitor_gui.stats.fitting.solver import solve
from elicitor_gui.stats.fitting.supports import ABOVE, BELOW, BETWEEN, REAL_LINE, Support

Solution = tuple[Distribution, list[float], int]
"""A distribution before truncation, the fitted probability below each value, and the parameter count."""


@dataclass(frozen=True)
class Family:
    solve: Callable[[Points, float, Misses], Solution]
    """Takes the points, t's degrees of freedom and others' misses. Raises `InputError` if there is no fit."""
    least_size: int
    """The fewest parameters that it fits."""
    support: Support | None = None
    """None for a family that takes on any limits."""
    suggestible: bool = True

    def cuts(self, points: Points) -> tuple[float | None, float | None]:
        return self.support.cuts(points) if self.support else (None, None)

    def truncated(self, points: Points) -> bool:
        return self.cuts(points) != (None, None)

    def obstacle(self, points: Points) -> str:
        """Why it cannot be fitted to these points, or an empty string."""
        if self.support and (limit := self.support.missing_limit(points)):
            return f"needs {limit}"
        if points.informative < self.least_size:
            return f"needs {counted(self.least_size, 'distinct point')} inside the limits"
        return ""


def _parametric(
    support: Support, shape: shapes.Shape | Callable[[float], shapes.Shape], suggestible: bool = True
) -> Family:
    """`shape` may depend on the degrees of freedom."""

    def with_df(df: float) -> shapes.Shape:
        return shape if isinstance(shape, shapes.Shape) else shape(df)

    size = with_df(3).size
    return Family(
        lambda points, df, _: (*solve(with_df(df), support, points), size), size, support, suggestible
    )


def _smooth(points: Points, _: float, misses: Misses) -> Solution:
    curve = fit_smooth(points, misses)
    return curve, curve.cdf(points.values).tolist(), len(points.values)


FAMILIES = {
    "normal": _parametric(REAL_LINE, shapes.NORMAL),
    "student_t": _parametric(REAL_LINE, shapes.student_t),
    "skew_normal": _parametric(REAL_LINE, shapes.SKEW_NORMAL),
    "logistic": _parametric(REAL_LINE, shapes.LOGISTIC),
    "exponential": _parametric(ABOVE, shapes.EXPONENTIAL),
    "gamma": _parametric(ABOVE, shapes.GAMMA),
    "lognormal": _parametric(ABOVE, shapes.LOGNORMAL),
    "log_t": _parametric(ABOVE, shapes.log_t, suggestible=False),
    "weibull": _parametric(ABOVE, shapes.WEIBULL),
    "inverse_gamma": _parametric(ABOVE, shapes.INVERSE_GAMMA),
    "half_normal": _parametric(ABOVE, shapes.HALF_NORMAL),
    "mirror_gamma": _parametric(BELOW, shapes.GAMMA),
    "mirror_lognormal": _parametric(BELOW, shapes.LOGNORMAL),
    "mirror_log_t": _parametric(BELOW, shapes.log_t, suggestible=False),
    "beta": _parametric(BETWEEN, shapes.BETA),
    "logit_normal": _parametric(BETWEEN, shapes.LOGIT_NORMAL),
    "smooth": Family(_smooth, 2),
    "metalog": Family(lambda points, *_: fit_metalog(points), 2),
    "exact": Family(lambda points, *_: (*fit_exact(points), len(points.values)), 0, suggestible=False),
}


def known_family(name: str) -> str:
    if name not in FAMILIES:
        raise InputError(f"There is no family called {name!r}. Choose from: {', '.join(FAMILIES)}.")
    return name


def family_title(name: str) -> str:
    """Any prior's family, for people: ``student_t`` is ``Student t``."""
    return name.replace("_", " ").capitalize()
