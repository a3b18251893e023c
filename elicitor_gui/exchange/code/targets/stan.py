"""Stan."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from elicitor_gui.exchange.code.graph import FINE_UNIT, DensityGraph, Families, Limits, finite_limits
from elicitor_gui.exchange.code.program import indented, paragraphs, templates, wrapped
from elicitor_gui.exchange.code.regression.plan import RegressionPlan
from elicitor_gui.exchange.code.regression.stan import stan_blocks
from elicitor_gui.exchange.code.terms import Call, Term, commas, text
from elicitor_gui.stats.distribution import Distribution

_KEYWORDS = """
for in while repeat until if then else true false target functions model data parameters quantities
transformed generated profile return break continue void int real complex vector row_vector matrix
complex_vector complex_row_vector complex_matrix ordered positive_ordered simplex unit_vector
sum_to_zero_vector sum_to_zero_matrix cholesky_factor_corr cholesky_factor_cov corr_matrix cov_matrix
column_stochastic_matrix row_stochastic_matrix print reject fatal_error lower upper offset multiplier array
tuple var fvar struct typedef export auto extern static jacobian get_lp increment_log_prob T
"""

_RANK = """
int rank_among(real at, vector cuts) {
  int low = 1;
  int high = num_elements(cuts) + 1;
  while (low < high) {
    int middle = (low + high) %/% 2;
    if (cuts[middle] < at) low = middle + 1; else high = middle;
  }
  return low;
}
"""
_INTERPOLATE = """
real interpolate(real at, vector along, vector values) {
  int i = rank_among(at, along);
  if (i == 1) return values[1];
  if (i > num_elements(along)) return values[i - 1];
  return values[i - 1] + (at - along[i - 1]) / (along[i] - along[i - 1]) * (values[i] - values[i - 1]);
}
"""
_BLOCKS = ("functions", "data", "transformed data", "parameters", "transformed parameters", "model")


class Stan(DensityGraph):
    usage = (
        "Stan. Add your data block, and your likelihood to the model block. The bounds on a parameter are "
        "part of its prior."
    )
    reserved = _KEYWORDS.split()
    mark = "//"
    helpers: ClassVar = {"rank_among": _RANK, "interpolate": _INTERPOLATE}
    functions: ClassVar = {
        **templates("", abs="abs", ceil="ceil", exp="exp", log="log", round="round", sqrt="sqrt"),
        **templates("", expit="inv_logit", logit="logit", phi="Phi", probit="inv_Phi"),
        "constant": "{0}",
        "if_below": "({0} < {1} ? {2} : {3})",
        "interpolate": "interpolate({0}, {1}, {2})",
        "max": "fmax({0}, {1})",
        "min": "fmin({0}, {1})",
        "power": "pow({0}, {1})",
        "step": "{2}[rank_among({0}, {1})]",
    }
    families: ClassVar[Families] = {
        "normal": lambda d: Call("normal", d.location, d.scale),
        "student_t": lambda d: Call("student_t", d.df, d.location, d.scale),
        "skew_normal": lambda d: Call("skew_normal", d.location, d.scale, d.slant),
        "logistic": lambda d: Call("logistic", d.location, d.scale),
        "exponential": lambda d: Call("exponential", d.rate),
        "gamma": lambda d: Call("gamma", d.shape, d.rate),
        "lognormal": lambda d: Call("lognormal", d.meanlog, d.sdlog),
        "weibull": lambda d: Call("weibull", d.shape, d.scale),
        "inverse_gamma": lambda d: Call("inv_gamma", d.shape, d.scale),
        "half_normal": lambda d: Call("normal", 0, d.scale),
        "beta": lambda d: Call("beta", d.alpha, d.beta),
        "uniform": lambda d: Call("uniform", d.lower, d.upper),
    }
    truncatable = frozenset(families)
    masses: ClassVar = {
        "poisson": lambda d: f"poisson_lpmf(k | {d.mu})",
        "negative_binomial": lambda d: f"neg_binomial_2_lpmf(k | {d.mu}, {d.size})",
        "binomial": lambda d: f"binomial_lpmf(k | {d.n:.0f}, {d.p})",
        "beta_binomial": lambda d: f"beta_binomial_lpmf(k | {d.n:.0f}, {d.alpha}, {d.beta})",
    }

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._blocks: dict[str, list[str]] = {block: [] for block in _BLOCKS}

    def sample(self, name: str, call: Call, distribution: Distribution, cut: Limits) -> Term:
        # With constant parameters, bounds truncate exactly: the lost mass only shifts the log density.
        self._add("parameters", f"real{_bounds(distribution, cut)} {name};")
        self._add("model", f"{name} ~ {call};")
        return Term(name)

    def magnified_normal(self, stem: str, centre: float) -> Term:
        name = self.names.claim(stem)
        self._add("parameters", f"real{_angled({'offset': centre, 'multiplier': FINE_UNIT})} {name};")
        self._add("model", f"{name} ~ normal(0, 1);")
        return Term(name)

    def flat(self, name: str, limits: Limits) -> Term:
        self._add("parameters", f"real{_angled(limits)} {name};")
        return Term(name)

    def factor(self, stem: str, log_density: Term) -> None:
        self._add("model", f"target += {log_density};")

    def define(self, name: str, value: Term) -> Term:
        self._add("transformed parameters", f"real {name} = {value};")
        return Term(name)

    def let(self, stem: str, value: Term) -> Term:
        return self.define(self.names.claim(stem), value)

    def numbers(self, stem: str, values: Iterable[float]) -> Term:
        name, listed = self.names.claim(stem), list(values)
        self._add("transformed data", f"vector[{len(listed)}] {name} = [{wrapped(listed)}]';")
        return Term(name)

    def dirichlet(self, stem: str, alphas: Sequence[float]) -> list[Term]:
        name = self.names.claim(f"{stem}_shares")
        self._add("parameters", f"simplex[{len(alphas)}] {name};")
        self._add("model", f"{name} ~ dirichlet([{commas(alphas)}]');")
        return [Term(f"{name}[{index + 1}]") for index in range(len(alphas))]

    def regression(self, plan: RegressionPlan) -> list[Term]:
        self.ask_for_variables(plan)
        for block, code in stan_blocks(plan, self.functions).items():
            self._add(block, code)
        return [Term(f"{plan.named['theta']}[{index + 1}]") for index in range(plan.mu.shape[1])]

    def _add(self, block: str, statement: str) -> None:
        """Comments wait in `lines`, and go with the next statement."""
        self._blocks[block] += [*self.lines, statement]
        self.lines.clear()

    def text(self) -> str:
        self._add("parameters", "")
        blocks = {block: indented(lines, 2) for block, lines in self._blocks.items()}
        code = "".join(blocks.values())
        helpers = indented(self.helpers_in(code), 2)
        filled = blocks | {"functions": "\n".join(filter(None, [helpers, blocks["functions"]]))}
        parts = [f"{block} {{\n{body}\n}}" for block, body in filled.items() if body or block == "model"]
        return paragraphs("\n".join(self.header), *parts, gap=0)


def _bounds(distribution: Distribution, cut: Limits) -> str:
    """The limits. Without any, the centre and spread, so that the sampler starts where the mass is."""
    if limits := finite_limits(*distribution.support()) | cut:
        return _angled(limits)
    low, middle, high = distribution.ppf([0.16, 0.5, 0.84]).tolist()
    spread = float(f"{(high - low) / 2:.1g}")
    if 0.1 <= spread <= 10 and abs(middle) <= 10 * spread:
        return ""
    return _angled({"offset": middle, "multiplier": spread})


def _angled(settings: dict[str, float]) -> str:
    return f"<{', '.join(f'{key}={text(value)}' for key, value in settings.items())}>" if settings else ""
