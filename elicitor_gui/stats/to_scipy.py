"""One of our distributions as a frozen one of `scipy.stats`, which is slow to import: import this late."""

import math
from typing import TYPE_CHECKING, Any, Self

from scipy import stats

from elicitor_gui.stats.scipy_families import in_scipy

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution


def frozen_from(distribution: "Distribution") -> Any:
    if named := in_scipy(distribution):
        return getattr(stats, named[0])(**named[1])
    if distribution.discrete and not distribution.whole_numbers:
        values, chances = distribution.atoms()
        frozen: Any = stats.rv_discrete(values=(values, chances / chances.sum()))()
    else:
        lower, upper = distribution.support()
        if not distribution.discrete and lower in distribution.lumps():
            lower = math.nextafter(lower, -math.inf)  # SciPy gives a continuous lower limit no chance.
        maker = _Counts if distribution.discrete else _Curve
        frozen = maker(distribution, a=lower, b=upper, name=distribution.family)()
    frozen.distribution = distribution  # By which `as_distribution` finds the way back.
    return frozen


class _Delegating:
    """SciPy's hooks, answered by our own methods. Its defaults search and integrate, and miss lumps."""

    def __new__(cls, *_: Any, **__: Any) -> Self:
        return object.__new__(cls)

    def __init__(self, ours: "Distribution", **options: Any) -> None:
        self.ours = ours
        super().__init__(**options)

    def _updated_ctor_param(self) -> dict[str, Any]:
        return super()._updated_ctor_param() | {"ours": self.ours}  # type: ignore[misc]

    def _pdf(self, x: Any) -> Any:
        return self.ours.pdf(x)

    def _logpdf(self, x: Any) -> Any:
        return self.ours.logpdf(x)

    def _cdf(self, x: Any) -> Any:
        return self.ours.cdf(x)

    def _logcdf(self, x: Any) -> Any:
        return self.ours.logcdf(x)

    def _sf(self, x: Any) -> Any:
        return self.ours.sf(x)

    def _ppf(self, p: Any) -> Any:
        return self.ours.ppf(p)

    def _isf(self, p: Any) -> Any:
        return self.ours.isf(p)

    def _rvs(self, size: Any = None, random_state: Any = None) -> Any:
        return self.ours.ppf(random_state.uniform(size=size))

    def _stats(self) -> tuple[float, float, None, None]:
        return self.ours.mean(), self.ours.var(), None, None

    def _munp(self, order: int) -> float:
        return self.ours.expect(lambda x: x**order)

    def _entropy(self) -> float:
        return -self.ours.expect(self.ours.logpdf)

    def expect(
        self,
        func: Any = None,
        args: Any = (),
        loc: float = 0,
        scale: float = 1,
        lb: float | None = None,
        ub: float | None = None,
        conditional: bool = False,
        **_: Any,
    ) -> float:
        low, high = (None if end is None else (end - loc) / scale for end in (lb, ub))
        return self.ours.expect(lambda x: (func or float)(loc + scale * x), low, high, conditional)


class _Curve(_Delegating, stats.rv_continuous):  # type: ignore[misc]
    pass


class _Counts(_Delegating, stats.rv_discrete):  # type: ignore[misc]
    _pmf, _logpmf = _Delegating._pdf, _Delegating._logpdf

    def expect(self, func: Any = None, args: Any = (), loc: float = 0, *rest: Any, **options: Any) -> float:  # type: ignore[override]
        return super().expect(func, args, loc, 1, *rest, **options)
