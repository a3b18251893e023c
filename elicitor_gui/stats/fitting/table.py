"""The families that are fitted to judgements. Adding one means adding its class, its shape and a row here."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting import shapes
from elicitor_gui.stats.fitting.default import Misses, fit_smooth
from elicitor_gui.stats.fitting.flexible import fit_exact, fit_metalog
from elicitor_gui.stats.fitting.points import Points
from elicitor_gui.stats.fitting.solver import solve
from elicitor_gui.stats.fitting.supports import ABOVE, BELOW, BETWEEN, REAL_LINE, Support
from elicitor_gui.translation import tr, tr_plural, translatable

Solution = tuple[Distribution, list[float], int]
"""A distribution before truncation, the fitted probability below each value, and the parameter count."""


@dataclass(frozen=True)
class Family:
    title: str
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
        lower, upper = self.support.missing_limits(points) if self.support else (False, False)
        if lower and upper:
            return tr("The {family} family needs both limits.", family=tr(self.title))
        if lower:
            return tr("The {family} family needs a lower limit.", family=tr(self.title))
        if upper:
            return tr("The {family} family needs an upper limit.", family=tr(self.title))
        if points.informative < self.least_size:
            return tr_plural(
                "The {family} family needs {count} distinct point inside the limits.",
                "The {family} family needs {count} distinct points inside the limits.",
                self.least_size,
                family=tr(self.title),
            )
        return ""


def _parametric(
    title: str,
    support: Support,
    shape: shapes.Shape | Callable[[float], shapes.Shape],
    suggestible: bool = True,
) -> Family:
    """`shape` may depend on the degrees of freedom."""

    def with_df(df: float) -> shapes.Shape:
        return shape if isinstance(shape, shapes.Shape) else shape(df)

    size = with_df(3).size
    return Family(
        title, lambda points, df, _: (*solve(with_df(df), support, points), size), size, support, suggestible
    )


def _smooth(points: Points, _: float, misses: Misses) -> Solution:
    curve = fit_smooth(points, misses)
    return curve, curve.cdf(points.values).tolist(), len(points.values)


FAMILIES = {
    "normal": _parametric(translatable("Normal"), REAL_LINE, shapes.NORMAL),
    "student_t": _parametric(translatable("Student t"), REAL_LINE, shapes.student_t),
    "skew_normal": _parametric(translatable("Skew normal"), REAL_LINE, shapes.SKEW_NORMAL),
    "logistic": _parametric(translatable("Logistic"), REAL_LINE, shapes.LOGISTIC),
    "exponential": _parametric(translatable("Exponential"), ABOVE, shapes.EXPONENTIAL),
    "gamma": _parametric(translatable("Gamma"), ABOVE, shapes.GAMMA),
    "lognormal": _parametric(translatable("Lognormal"), ABOVE, shapes.LOGNORMAL),
    "log_t": _parametric(translatable("Log t"), ABOVE, shapes.log_t, suggestible=False),
    "weibull": _parametric(translatable("Weibull"), ABOVE, shapes.WEIBULL),
    "inverse_gamma": _parametric(translatable("Inverse gamma"), ABOVE, shapes.INVERSE_GAMMA),
    "half_normal": _parametric(translatable("Half normal"), ABOVE, shapes.HALF_NORMAL),
    "mirror_gamma": _parametric(translatable("Mirror gamma"), BELOW, shapes.GAMMA),
    "mirror_lognormal": _parametric(translatable("Mirror lognormal"), BELOW, shapes.LOGNORMAL),
    "mirror_log_t": _parametric(translatable("Mirror log t"), BELOW, shapes.log_t, suggestible=False),
    "beta": _parametric(translatable("Beta"), BETWEEN, shapes.BETA),
    "logit_normal": _parametric(translatable("Logit normal"), BETWEEN, shapes.LOGIT_NORMAL),
    "smooth": Family(translatable("Smooth"), _smooth, 2),
    "metalog": Family(translatable("Metalog"), lambda points, *_: fit_metalog(points), 2),
    "exact": Family(
        translatable("Exact"),
        lambda points, *_: (*fit_exact(points), len(points.values)),
        0,
        suggestible=False,
    ),
}
_UNFITTED = {
    "uniform": translatable("Uniform"),
    "piecewise": translatable("Piecewise"),
    "poisson": translatable("Poisson"),
    "negative_binomial": translatable("Negative binomial"),
    "binomial": translatable("Binomial"),
    "beta_binomial": translatable("Beta-binomial"),
    "rounded": translatable("Rounded"),
    "histogram": translatable("Histogram"),
}
"""The other families that an expert's answer can have."""


def known_family(name: str, known: Collection[str] = FAMILIES) -> str:
    if name not in known:
        raise InputError(f"There is no family called {name!r}. Choose from: {', '.join(known)}.")
    return name


def family_title(name: str) -> str:
    """Any prior's family, for people: ``student_t`` is ``Student t``."""
    if name in FAMILIES:
        return tr(FAMILIES[name].title)
    return tr(_UNFITTED[name]) if name in _UNFITTED else name.replace("_", " ").capitalize()
