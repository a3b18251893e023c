"""Spreadsheet formulas, as tab-separated rows: a name in column A, and its value from column B on."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from xlsxwriter.utility import xl_range

from elicitor_gui.exchange.code.level import Level
from elicitor_gui.exchange.code.program import Program, Quantiles, templates
from elicitor_gui.exchange.code.quantiles import quantile
from elicitor_gui.exchange.code.terms import Call, Term, derived, linear, text
from elicitor_gui.exchange.code.workbook import workbook
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Gamma

_RANDOM = Term("RAND()")
LARGEST_SHAPE = 1e5
"""The searches behind GAMMA.INV and BETA.INV can fail to converge on narrower peaks."""


def _student_quantile(d: Any, p: Term) -> Term | None:
    """T.INV silently drops any fraction from the degrees of freedom."""
    whole = d.df.is_integer() and d.df < 1e9
    return linear(d.location, (d.scale, Call("T.INV", p, d.df))) if whole else None


def _gamma_quantile(d: Any, p: Term) -> Term | None:
    return Call("GAMMA.INV", p, d.shape, derived(1 / d.rate)) if d.shape <= LARGEST_SHAPE else None


def _beta_quantile(d: Any, p: Term) -> Term | None:
    return Call("BETA.INV", p, d.alpha, d.beta) if min(d.alpha, d.beta) <= LARGEST_SHAPE else None


class Excel(Program):
    usage = (
        "Excel or LibreOffice, with English function names and a decimal point. Paste this at cell A1 of an "
        "empty sheet. Each recalculation draws again. For a quantile of x, type its probability over RAND() "
        "in the row x_p."
    )
    # A cell with one of these would not stay text.
    reserved = ("TRUE", "FALSE", "True", "False", "true", "false")
    functions: ClassVar = {
        **templates("", abs="ABS", exp="EXP", log="LN", sqrt="SQRT", probit="NORM.S.INV"),
        "ceil": "ROUNDUP({0}, 0)",
        "constant": "{0}",
        "expit": "(1 / (1 + EXP(MIN(-{0:b}, 700))))",
        "if_below": "IF({0} < {1}, {2}, {3})",
        "logit": "(-LN(1 / {0:b} - 1))",
        "max": "MAX({0}, {1})",
        "min": "MIN({0}, {1})",
        "phi": "NORM.S.DIST({0}, TRUE)",
        "power": "POWER({0}, {1})",
        "round": "ROUND({0}, 0)",
        "step": "INDEX({2}, 1, 1 + SUMPRODUCT(--({1} < {0})))",
    }
    quantiles: ClassVar[Quantiles] = {
        "normal": lambda d, p: Call("NORM.INV", p, d.location, d.scale),
        "student_t": _student_quantile,
        "gamma": _gamma_quantile,
        "lognormal": lambda d, p: Call("LOGNORM.INV", p, d.meanlog, d.sdlog),
        "beta": _beta_quantile,
        "binomial": lambda d, p: Call("BINOM.INV", d.n, d.p, p) if d.n <= 1000 else None,
    }

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._quantities: set[str] = set()

    def quantity(self, name: str, distribution: Distribution, score: Term | None = None) -> Term:
        lower, upper = distribution.support()
        if lower == upper:
            return self.define(name, self.apply("constant", lower))
        level = Level(self, name, score or self.let(f"{name}_p", _RANDOM), is_score=score is not None)
        return self.define(name, quantile(distribution, level))

    def define(self, name: str, value: Term) -> Term:
        self._quantities.add(name)
        return self._row(name, value)

    def _row(self, name: str, value: Term) -> Term:
        self.lines.append(f"{name}\t={value.text.replace(' ', '')}")
        return Term(f"B{self._rows}")

    def let(self, stem: str, value: Term) -> Term:
        return self._row(self.names.claim(stem), value)

    def numbers(self, stem: str, values: Iterable[float]) -> Term:
        cells = [*map(text, values)]
        self.lines.append("\t".join([self.names.claim(stem), *cells]))
        return Term(xl_range(self._rows - 1, 1, self._rows - 1, len(cells)))

    def interpolate(self, stem: str, at: Term, along: Term, values: Term) -> Term:
        at = self.let(f"{stem}_at", Term(f"MEDIAN({at}, MIN({along}), MAX({along}))"))
        i = self.let(f"{stem}_column", Term(f"MIN(MATCH({at}, {along}, 1), COUNT({along}) - 1)"))
        a, b, low, high = (Term(f"INDEX({row}, 1, {j})") for row in (along, values) for j in (i, f"{i} + 1"))
        return low + (at - a) / (b - a) * (high - low)

    def standard_normal(self, stem: str) -> Term:
        return self.let(stem, self.apply("probit", _RANDOM))

    def dirichlet(self, stem: str, alphas: Sequence[float]) -> list[Term]:
        names = [self.names.claim(f"{stem}_weight{i + 1}") for i in range(len(alphas))]
        weights = [self.quantity(name, Gamma(alpha, 1)) for name, alpha in zip(names, alphas, strict=True)]
        self._quantities -= set(names)
        total = self.let(f"{stem}_total", Call("SUM", *weights))
        return [weight / total for weight in weights]

    @property
    def _rows(self) -> int:
        return len(self.header) + len(self.lines)

    def files(self) -> dict[str, Callable[[], bytes]]:
        return {".xlsx": partial(workbook, self.header, self.lines, self._quantities)}

    def text(self) -> str:
        return "\n".join([*self.header, *self.lines, ""])
