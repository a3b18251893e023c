"""Base R."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from elicitor_gui.exchange.code.functions import Functions
from elicitor_gui.exchange.code.program import Quantiles, indented, paragraphs, templates
from elicitor_gui.exchange.code.targets.r_functions import FAMILIES, HELPERS, formulas, own
from elicitor_gui.exchange.code.terms import Call, Term, linear
from elicitor_gui.stats.distribution import Distribution

# With d, p, q or r in front, these would hide functions that R starts with.
_HIDING = """
beta binom birthday cauchy chisq exp f gamma geom hyper lnorm logis multinom nbinom norm pois signrank t
tukey unif weibull wilcox Wishart r qline qnorm qplot uantile uade uarters uasi uit uote ainbow ange ank
apply aw bind cond ect eadline eadLines eadRDS elevel emove eorder ep eplace eplicate equire esid esiduals
eshape eturn ev gb le m ound ow ownames owMeans owSums owsum unmed epeat
ata ate ensity eriv et etach eterminant eviance eparse iag iff ifftime igamma im imnames ir ist ouble put rop
roplevels ump uplicated ebug emo airs alette ar arse aste aste0 df i ie lot match max min ng oints oisson
oly olygon ower redict retty rint rod roportions raw_priors
"""
KEYWORDS = "if else repeat while function for next break in TRUE FALSE NULL Inf NaN NA"


class R(Functions):
    usage = (
        "Base R. For each quantity x, dx(x) gives its density, px(x) its distribution function, qx(p) its "
        "quantiles and rx(n) n independent draws. "
        "draw_priors(n) draws all the quantities together, with their dependence."
    )
    reserved = (*_HIDING.split(), *KEYWORDS.split(), "draws", "draw_priors")
    helpers: ClassVar = HELPERS
    assignment = "{name} <- {value}"
    vector = "c({0})"
    column, independent, at_level, normals = "draws${0}", "r{0}(n)", "q{0}({1})", "rnorm(n)"
    functions: ClassVar = {
        **templates("", abs="abs", ceil="ceiling", exp="exp", log="log", round="round", sqrt="sqrt"),
        **templates("", expit="plogis", logit="qlogis", phi="pnorm", probit="qnorm"),
        "constant": "rep({0}, length({1}))",
        "if_below": "ifelse({0} < {1:b}, {2}, {3})",
        "interpolate": "approx({1}, {2}, {0}, rule=2)$y",
        "max": "pmax({0}, {1})",
        "min": "pmin({0}, {1})",
        "power": "({0:b}^{1:b})",
        "step": "{2}[findInterval({0}, {1}, left.open=TRUE) + 1]",
    }
    quantiles: ClassVar[Quantiles] = {
        **dict.fromkeys(FAMILIES, partial(own, "q")),
        "student_t": lambda d, p: linear(d.location, (d.scale, Call("qt", p, df=d.df))),
    }

    def marginal(self, name: str, distribution: Distribution) -> None:
        body, result = self.quantile_body(name, distribution)
        function = f"{{\n{indented([*body, result.text], 2)}\n}}" if body else result.text
        density, below = formulas(distribution, Term("x"), Term(f"q{name}"))
        self.lines += [
            f"d{name} <- function(x) {density}",
            f"p{name} <- function(x) {below}",
            f"q{name} <- function(p) {function}",
            f"r{name} <- function(n) q{name}(runif(n))",
        ]

    def dirichlet(self, stem: str, alphas: Sequence[float]) -> list[Term]:
        gammas = Call("cbind", *(Call("rgamma", Term("n"), shape=alpha) for alpha in alphas))
        shares = self.let(f"{stem}_shares", Call("prop.table", gammas, Term("1")))
        return [Term(f"{shares}[, {index + 1}]") for index in range(len(alphas))]

    def text(self) -> str:
        body = indented(["draws <- list()", *self.draws, "as.data.frame(draws)"], 2)
        priors = "\n".join(self.lines)
        return paragraphs(
            "\n".join(self.header),
            *self.helpers_in(priors),
            priors,
            f"draw_priors <- function(n) {{\n{body}\n}}",
        )
