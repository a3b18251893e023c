"""What `scipy.stats` calls our families, for `to_scipy` and for exported code. It does not load SciPy."""

from collections.abc import Callable
from typing import Any

from elicitor_gui.stats.numerics import derived

Named = tuple[str, dict[str, float]]

# A family's name in scipy.stats and its arguments. All take `loc`, and all but counts `scale`.
SCIPY_FAMILIES: dict[str, Callable[[Any], Named]] = {
    "normal": lambda d: ("norm", {"loc": d.location, "scale": d.scale}),
    "student_t": lambda d: ("t", {"df": d.df, "loc": d.location, "scale": d.scale}),
    "skew_normal": lambda d: ("skewnorm", {"a": d.slant, "loc": d.location, "scale": d.scale}),
    "logistic": lambda d: ("logistic", {"loc": d.location, "scale": d.scale}),
    "exponential": lambda d: ("expon", {"scale": derived(1 / d.rate)}),
    "gamma": lambda d: ("gamma", {"a": d.shape, "scale": derived(1 / d.rate)}),
    "lognormal": lambda d: ("lognorm", {"s": d.sdlog, "scale": derived(d.median())}),
    "weibull": lambda d: ("weibull_min", {"c": d.shape, "scale": d.scale}),
    "inverse_gamma": lambda d: ("invgamma", {"a": d.shape, "scale": d.scale}),
    "half_normal": lambda d: ("halfnorm", {"scale": d.scale}),
    "beta": lambda d: ("beta", {"a": d.alpha, "b": d.beta}),
    "uniform": lambda d: ("uniform", {"loc": d.lower, "scale": d.width}),
    "triangular": lambda d: (
        "triang",
        {"c": derived((d.peak - d.lower) / (d.upper - d.lower)), "loc": d.lower, "scale": d.upper - d.lower},
    ),
    "poisson": lambda d: ("poisson", {"mu": d.mu}),
    "negative_binomial": lambda d: ("nbinom", {"n": d.size, "p": derived(d.size / (d.size + d.mu))}),
    "binomial": lambda d: ("binom", {"n": int(d.n), "p": d.p}),
    "beta_binomial": lambda d: ("betabinom", {"n": int(d.n), "a": d.alpha, "b": d.beta}),
}


def in_scipy(d: Any) -> Named | None:
    """A distribution as one of SciPy's own, if it is one."""
    if _row(d) == "truncated" and _row(normal := d.base) == "normal":
        a, b = ((end - normal.location) / normal.scale for end in d.support())
        return "truncnorm", {"a": a, "b": b, "loc": normal.location, "scale": normal.scale}
    if _row(d) == "geometric":
        return "geom", {"p": derived(1 - d.ratio), "loc": d.start - 1}
    base, shift, stretch = (d.base, d.shift, d.stretch) if _row(d) == "shifted" else (d, 0, 1)
    if _row(base) not in SCIPY_FAMILIES or stretch < 0:
        return None
    if d.discrete and (stretch != 1 or not d.whole_numbers):
        return None
    family, arguments = SCIPY_FAMILIES[_row(base)](base)
    if base is not d:
        arguments["loc"] = shift + stretch * arguments.get("loc", 0)
        arguments |= {} if d.discrete else {"scale": stretch * arguments.pop("scale", 1)}
    return family, arguments


def _row(distribution: object) -> str:
    return getattr(distribution, "name", "")
