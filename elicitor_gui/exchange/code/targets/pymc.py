"""PyMC."""

import builtins
import keyword
from collections.abc import Sequence
from typing import Any, ClassVar

from elicitor_gui.exchange.code.graph import Families, Limits, finite_limits
from elicitor_gui.exchange.code.program import indented, paragraphs, templates
from elicitor_gui.exchange.code.regression.python import Library
from elicitor_gui.exchange.code.targets.python_graph import PythonGraph
from elicitor_gui.exchange.code.terms import Call, Term, commas, derived, linear, text, whole
from elicitor_gui.exchange.code.transforms import kind
from elicitor_gui.stats.distribution import Distribution

_INTERPOLATE = """
def interpolate(at, along, values):
    at = pt.clip(at, along[0], along[-1])
    i = pt.sum(at > along[1:-1])
    return values[i] + (at - along[i]) / (along[i + 1] - along[i]) * (values[i + 1] - values[i])
"""


def _hurdle(d: Any) -> Call | None:
    """Unless a gap lies next to zero, which the Metropolis steps that move counts would seldom cross."""
    if d.otherwise.pdf(1) < 0.02 or d.otherwise.mass < 0.01:
        return None
    psi, base = derived(1 - d.at_zero), d.base
    if kind(base) == "negative_binomial":
        return Call("pm.HurdleNegativeBinomial", psi=psi, mu=base.mu, alpha=base.size)
    return Call("pm.HurdlePoisson", psi=psi, mu=base.mu) if kind(base) == "poisson" else None


class PyMC(PythonGraph):
    usage = "PyMC. Add your likelihood inside the `with` block."
    # ArviZ takes chain and draw for its dimensions.
    reserved = (*keyword.kwlist, *dir(builtins), "np", "pm", "pt", "model", "build_model", "chain", "draw")
    entry = "build_model"
    library = Library(
        arrays="pt",
        log_sum_exp="pt.logsumexp({0})",
        normals='pm.Normal("{0}", shape={1})',
        factor='pm.Potential("{0}", {1})',
        observe='pm.{family}("$y", {arguments}, observed=$y)',
        log_chances="pm.logp(pm.{family}.dist({arguments}), $y)",
        likelihoods={
            "normal": ("Normal", "mu=$eta, sigma={s}"),
            "lognormal": ("LogNormal", "mu=$eta - {s}**2 / 2, sigma={s}"),
            "binomial": ("Binomial", "n=$n, logit_p=$eta"),
            "poisson": ("Poisson", "mu=$n * pt.exp($eta)"),
        },
    )
    vector = "pt.as_tensor([{0}])"
    helpers: ClassVar = {"interpolate": _INTERPOLATE}
    functions: ClassVar = {
        **templates("pt.", abs="abs", ceil="ceil", exp="exp", log="log", round="round", sqrt="sqrt"),
        **templates("pm.math.", expit="invlogit", logit="logit", phi="invprobit", probit="probit"),
        "constant": 'pt.constant({0}, dtype="float64")',
        "if_below": "pt.switch({0} < {1}, {2}, {3})",
        "interpolate": "interpolate({0}, {1}, {2})",
        "max": "pt.maximum({0}, {1})",
        "min": "pt.minimum({0}, {1})",
        "power": "pt.pow({0}, {1})",
        "step": "{2}[pt.sum({1} < {0})]",
    }
    families: ClassVar[Families] = {
        "normal": lambda d: Call("pm.Normal", mu=d.location, sigma=d.scale),
        "student_t": lambda d: Call("pm.StudentT", nu=d.df, mu=d.location, sigma=d.scale),
        "skew_normal": lambda d: Call("pm.SkewNormal", mu=d.location, sigma=d.scale, alpha=d.slant),
        "logistic": lambda d: Call("pm.Logistic", mu=d.location, s=d.scale),
        "exponential": lambda d: Call("pm.Exponential", lam=d.rate),
        "gamma": lambda d: Call("pm.Gamma", alpha=d.shape, beta=d.rate),
        "lognormal": lambda d: Call("pm.LogNormal", mu=d.meanlog, sigma=d.sdlog),
        "weibull": lambda d: Call("pm.Weibull", alpha=d.shape, beta=d.scale),
        "inverse_gamma": lambda d: Call("pm.InverseGamma", alpha=d.shape, beta=d.scale),
        "half_normal": lambda d: Call("pm.HalfNormal", sigma=d.scale),
        "beta": lambda d: Call("pm.Beta", alpha=d.alpha, beta=d.beta),
        "uniform": lambda d: Call("pm.Uniform", lower=d.lower, upper=d.upper),
        "triangular": lambda d: Call("pm.Triangular", lower=d.lower, upper=d.upper, c=d.peak),
        "poisson": lambda d: Call("pm.Poisson", mu=d.mu),
        "negative_binomial": lambda d: Call("pm.NegativeBinomial", mu=d.mu, alpha=d.size),
        "binomial": lambda d: Call("pm.Binomial", n=whole(d.n), p=d.p),
        "beta_binomial": lambda d: Call("pm.BetaBinomial", n=whole(d.n), alpha=d.alpha, beta=d.beta),
        "hurdle": _hurdle,
    }
    truncatable = frozenset(families) - {"skew_normal", "triangular", "hurdle", "binomial", "beta_binomial"}

    def sample(self, name: str, call: Call, distribution: Distribution, cut: Limits) -> Term:
        if cut:
            # Both ends are given, since they alone tell the sampler where the variable lives.
            call = Call("pm.Truncated", _unnamed(call), **(finite_limits(*distribution.support()) | cut))
        return self._named(name, call)

    def flat(self, name: str, limits: Limits) -> Term:
        if len(limits) != 1:
            return self._named(name, Call("pm.Uniform", **limits) if limits else Call("pm.Flat"))
        if limits.get("lower") == 0:
            return self._named(name, Call("pm.HalfFlat"))
        distance = self._named(self.names.claim(f"{name}_base"), Call("pm.HalfFlat"))
        ((side, limit),) = limits.items()
        return self.define(name, linear(limit, (1 if side == "lower" else -1, distance)))

    def factor(self, stem: str, log_density: Term) -> None:
        self.lines.append(f'pm.Potential("{self.names.claim(f"{stem}_density")}", {text(log_density)})')

    def define(self, name: str, value: Term) -> Term:
        return self._named(name, Call("pm.Deterministic", value))

    def dirichlet(self, stem: str, alphas: Sequence[float]) -> list[Term]:
        call = Call("pm.Dirichlet", a=Term(f"[{commas(alphas)}]"))
        shares = self._named(self.names.claim(f"{stem}_shares"), call)
        return [Term(f"{shares}[{index}]") for index in range(len(alphas))]

    def _named(self, name: str, call: Call) -> Term:
        self.lines.append(f'{name} = {call.function}("{name}"{call.arguments and ", "}{call.arguments})')
        return Term(name)

    def text(self) -> str:
        body = indented(self.lines, 4)
        numpy = ["import numpy as np"] * bool(self.definitions)
        imports = "\n".join([*self.header, *numpy, "import pymc as pm", "import pytensor.tensor as pt"])
        model = f"with pm.Model() as model:\n{body}"
        if self.arguments:
            inner = indented([model, "return model"], 4)
            model = f"def build_model({', '.join(self.arguments)}):\n{inner}\n\n\nmodel = build_model()"
        return paragraphs(imports, *self.helpers_in(body), *self.definitions, model, gap=2)


def _unnamed(call: Call) -> Term:
    return Term(f"{call.function}.dist({call.arguments})")
