"""NumPyro."""

import keyword
from collections.abc import Sequence
from typing import ClassVar

from elicitor_gui.exchange.code.graph import FINE_UNIT, Families, Limits
from elicitor_gui.exchange.code.program import indented, paragraphs, templates
from elicitor_gui.exchange.code.regression.python import Library
from elicitor_gui.exchange.code.targets.python_graph import PythonGraph
from elicitor_gui.exchange.code.terms import Call, Term, commas, derived, linear
from elicitor_gui.stats.distribution import Distribution

_IMPORTS = """import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
from jax.scipy import special

numpyro.enable_x64()"""
_SUPPORTS = {(): "real", ("lower",): "greater_than", ("upper",): "less_than", ("lower", "upper"): "interval"}
_ENDS = {"lower": "low", "upper": "high"}


class NumPyro(PythonGraph):
    usage = "NumPyro. Add your likelihood at the end of model()."
    reserved = (*keyword.kwlist, "len", "zip", "np", "jnp", "numpyro", "dist", "special")
    entry = "model"
    library = Library(
        arrays="jnp",
        log_sum_exp="special.logsumexp({0})",
        normals='numpyro.sample("{0}", dist.Normal().expand([{1}]).to_event(1))',
        factor='numpyro.factor("{0}", {1})',
        observe='numpyro.sample("$y", dist.{family}({arguments}).to_event(1), obs=$y)',
        log_chances="dist.{family}({arguments}).log_prob($y)",
        likelihoods={
            "normal": ("Normal", "$eta, {s}"),
            "lognormal": ("LogNormal", "$eta - {s}**2 / 2, {s}"),
            "binomial": ("Binomial", "$n, logits=$eta"),
            "poisson": ("Poisson", "$n * jnp.exp($eta)"),
        },
    )
    vector = "jnp.array([{0}])"
    functions: ClassVar = {
        **templates("jnp.", abs="abs", ceil="ceil", exp="exp", log="log", round="round", sqrt="sqrt"),
        **templates("special.", expit="expit", logit="logit", phi="ndtr", probit="ndtri"),
        "constant": "jnp.array({0})",
        "if_below": "jnp.where({0} < {1}, {2}, {3})",
        "interpolate": "jnp.interp({0}, {1}, {2})",
        "max": "jnp.maximum({0}, {1})",
        "min": "jnp.minimum({0}, {1})",
        "power": "jnp.power({0}, {1})",
        "step": "{2}[jnp.searchsorted({1}, {0})]",
    }
    families: ClassVar[Families] = {
        "normal": lambda d: Call("dist.Normal", loc=d.location, scale=d.scale),
        "student_t": lambda d: Call("dist.StudentT", df=d.df, loc=d.location, scale=d.scale),
        "logistic": lambda d: Call("dist.Logistic", loc=d.location, scale=d.scale),
        "exponential": lambda d: Call("dist.Exponential", rate=d.rate),
        "gamma": lambda d: Call("dist.Gamma", concentration=d.shape, rate=d.rate),
        "lognormal": lambda d: Call("dist.LogNormal", loc=d.meanlog, scale=d.sdlog),
        "weibull": lambda d: Call("dist.Weibull", scale=d.scale, concentration=d.shape),
        "inverse_gamma": lambda d: Call("dist.InverseGamma", concentration=d.shape, rate=d.scale),
        "half_normal": lambda d: Call("dist.HalfNormal", scale=d.scale),
        "beta": lambda d: Call("dist.Beta", concentration1=d.alpha, concentration0=d.beta),
        "uniform": lambda d: Call("dist.Uniform", low=d.lower, high=d.upper),
    }
    # Drawing from a truncated Student t would need TensorFlow Probability.
    truncatable = ("normal", "logistic")
    masses: ClassVar = {
        "poisson": lambda d: f"dist.Poisson({d.mu}).log_prob(k)",
        "negative_binomial": lambda d: f"dist.NegativeBinomial2({d.mu}, {d.size}).log_prob(k)",
        "binomial": lambda d: f"dist.Binomial({d.n:.0f}, {d.p}).log_prob(k)",
        "beta_binomial": lambda d: f"dist.BetaBinomial({d.alpha}, {d.beta}, {d.n:.0f}).log_prob(k)",
    }

    def sample(self, name: str, call: Call, distribution: Distribution, cut: Limits) -> Term:
        ends = {_ENDS[side]: limit for side, limit in cut.items()}
        return self._site(name, Call("dist.TruncatedDistribution", call, **ends) if cut else call)

    def magnified_normal(self, stem: str, centre: float) -> Term:
        call = Call("dist.Normal", loc=derived(-centre / FINE_UNIT), scale=1 / FINE_UNIT)
        return self.let(stem, linear(centre, (FINE_UNIT, self._site(self.names.claim(f"{stem}_base"), call))))

    def flat(self, name: str, limits: Limits) -> Term:
        support = f"dist.constraints.{_SUPPORTS[tuple(limits)]}"
        space = Call(support, *limits.values()) if limits else Term(support)
        return self._site(name, Term(f"dist.ImproperUniform({space}, (), ())"))

    def factor(self, stem: str, log_density: Term) -> None:
        self.lines.append(f'numpyro.factor("{self.names.claim(f"{stem}_density")}", {log_density})')

    def define(self, name: str, value: Term) -> Term:
        return self._site(name, value, "deterministic")

    def dirichlet(self, stem: str, alphas: Sequence[float]) -> list[Term]:
        call = Call("dist.Dirichlet", Term(self.vector.format(commas(alphas))))
        shares = self._site(self.names.claim(f"{stem}_shares"), call)
        return [Term(f"{shares}[{index}]") for index in range(len(alphas))]

    def _site(self, name: str, value: Term, primitive: str = "sample") -> Term:
        self.lines.append(f'{name} = numpyro.{primitive}("{name}", {value})')
        return Term(name)

    def text(self) -> str:
        model = f"def model({', '.join(self.arguments)}):\n{indented(self.lines, 4)}"
        return paragraphs("\n".join([*self.header, _IMPORTS]), *self.definitions, model, gap=2)
