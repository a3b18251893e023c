"""Frozen distributions of scipy.stats."""

import builtins
import keyword
from collections.abc import Sequence
from typing import Any, ClassVar

from elicitor_gui.exchange.code.counts import listed_values
from elicitor_gui.exchange.code.functions import Functions
from elicitor_gui.exchange.code.program import Quantiles, indented, paragraphs, templates, wrapped
from elicitor_gui.exchange.code.terms import Call, Term, commas
from elicitor_gui.exchange.code.transforms import kind
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Mixture
from elicitor_gui.stats.scipy_families import SCIPY_FAMILIES, in_scipy

_BY_QUANTILES = '''
class ByQuantiles(stats.rv_continuous):
    """A distribution given by its quantile function. The cdf and pdf are found from it numerically."""

    def __init__(self, quantile, **options):
        super().__init__(**options)
        self.quantile = quantile

    def _updated_ctor_param(self):
        return {**super()._updated_ctor_param(), "quantile": self.quantile}

    def _ppf(self, p):
        return self.quantile(p)

    def _cdf(self, x):
        low, high = np.full(np.shape(x), -8.0), np.full(np.shape(x), 8.0)
        for _ in range(52):
            z = (low + high) / 2
            below = self.quantile(special.ndtr(z)) <= x
            low, high = np.where(below, z, low), np.where(below, high, z)
        return special.ndtr(low)

    def _pdf(self, x):
        z = special.ndtri(self._cdf(x))
        low, high = special.ndtr(z - 1e-4), special.ndtr(z + 1e-4)
        rise = self.quantile(high) - self.quantile(low)
        return (high - low) / np.where(rise > 0, rise, np.inf)
'''

_COUNTS = '''
def counts_by_quantiles(quantile, a=-np.inf, b=np.inf):
    """The same for whole numbers."""
    curve = ByQuantiles(quantile)

    class Counts(stats.rv_discrete):
        def _ppf(self, p):
            return quantile(p)

        def _cdf(self, k):
            return curve.cdf(np.floor(k))

    return Counts(a=a, b=b)
'''

_POOL = '''
class LinearPool(stats.rv_continuous):
    """A mixture of (weight, distribution) pairs."""

    def __init__(self, parts, **options):
        super().__init__(**options)
        self.parts = parts

    def _updated_ctor_param(self):
        return {**super()._updated_ctor_param(), "parts": self.parts}

    def _pdf(self, x):
        return sum(weight * part.pdf(x) for weight, part in self.parts)

    def _cdf(self, x):
        return sum(weight * part.cdf(x) for weight, part in self.parts)

    def _ppf(self, p):
        quantiles = [part.ppf(p) for _, part in self.parts]
        low, high = np.min(quantiles, axis=0), np.max(quantiles, axis=0)
        for _ in range(200):
            x = (low + high) / 2
            if np.all(high - low <= 1e-15 * np.abs(x)):
                break
            below = self._cdf(x) < p
            low, high = np.where(below, x, low), np.where(below, high, x)
        return high

    def _rvs(self, size=None, random_state=None):
        chosen = random_state.choice(len(self.parts), size, p=[weight for weight, _ in self.parts])
        draws = np.array([part.rvs(size, random_state) for _, part in self.parts])
        return np.take_along_axis(draws, np.asarray(chosen)[None], 0)[0]
'''


def _arguments(numbers: dict[str, float]) -> dict[str, Any]:
    return {name: Term(str(value).replace("inf", "np.inf")) for name, value in numbers.items()}


def _quantile(d: Distribution, p: Term) -> Term:
    family, arguments = SCIPY_FAMILIES[kind(d)](d)
    return Call(f"stats.{family}.ppf", p, **_arguments(arguments))


def _frozen(d: Distribution) -> Call | None:
    """`d` as one of scipy's own distributions."""
    return Call(f"stats.{named[0]}", **_arguments(named[1])) if (named := in_scipy(d)) else None


class SciPy(Functions):
    usage = (
        "SciPy. Each quantity is a distribution, with ppf, cdf and rvs. draw_priors(n, seed) draws all the "
        "quantities together, with their dependence."
    )
    reserved = (
        *keyword.kwlist,
        *dir(builtins),
        "np",
        "special",
        "stats",
        "n",
        "seed",
        "rng",
        "draws",
        "draw_priors",
    )
    vector = "np.array([{0}])"
    column, independent, at_level = 'draws["{0}"]', "{0}.rvs(size=n, random_state=rng)", "{0}.ppf({1})"
    normals = "rng.standard_normal(n)"
    helpers: ClassVar = {"ByQuantiles": _BY_QUANTILES, "counts_by_quantiles": _COUNTS, "LinearPool": _POOL}
    functions: ClassVar = {
        **templates("np.", abs="abs", ceil="ceil", exp="exp", log="log", round="round", sqrt="sqrt"),
        **templates("special.", expit="expit", logit="logit", phi="ndtr", probit="ndtri"),
        "constant": "np.full(np.shape({1}), {0})",
        "if_below": "np.where({0} < {1}, {2}, {3})",
        "interpolate": "np.interp({0}, {1}, {2})",
        "max": "np.maximum({0}, {1})",
        "min": "np.minimum({0}, {1})",
        "power": "np.power({0}, {1})",
        "step": "{2}[np.searchsorted({1}, {0})]",
    }
    quantiles: ClassVar[Quantiles] = dict.fromkeys(SCIPY_FAMILIES, _quantile)

    def marginal(self, name: str, distribution: Distribution) -> None:
        self.lines.append(f"{name} = {self._distribution(name, distribution)}")

    def _distribution(self, name: str, d: Distribution) -> str:
        if frozen := _frozen(d):
            return frozen.text
        if found := listed_values(d):
            return f"stats.rv_discrete(values=([{wrapped(found[0])}], [{wrapped(found[1])}]))()"
        limits = "".join(
            f", {end}={limit!r}"
            for end, limit in zip("ab", map(float, d.support()), strict=True)
            # SciPy takes a continuous distribution to have no chance of its lower limit.
            if abs(limit) < float("inf") and (d.whole_numbers or limit not in d.lumps())
        )
        if isinstance(d, Mixture) and not d.has_atoms and all(parts := [_frozen(part) for part in d.parts]):
            pairs = [f"({weight!r}, {part})," for weight, part in zip(d.weights.tolist(), parts, strict=True)]
            return f"LinearPool([\n{indented(pairs, 4)}\n]{limits})()"
        body, result = self.quantile_body(name, d)
        maker = "counts_by_quantiles" if d.whole_numbers else "ByQuantiles"
        if not body:
            return f"{maker}(lambda p: {result}{limits})()"
        function = self.names.claim(f"{name}_quantile")
        self.lines += [f"def {function}(p):", indented([*body, f"return {result}"], 4)]
        return f"{maker}({function}{limits})()"

    def dirichlet(self, stem: str, alphas: Sequence[float]) -> list[Term]:
        shares = self.let(f"{stem}_shares", Term(f"rng.dirichlet([{commas(alphas)}], n)"))
        return [Term(f"{shares}[:, {index}]") for index in range(len(alphas))]

    def text(self) -> str:
        priors = "\n".join(self.lines)
        body = indented(["rng, draws = np.random.default_rng(seed), {}", *self.draws, "return draws"], 4)
        return paragraphs(
            "\n".join([*self.header, "import numpy as np", "from scipy import special, stats"]),
            *self.helpers_in(priors),
            priors,
            f"def draw_priors(n, seed=None):\n{body}",
            gap=2,
        )
