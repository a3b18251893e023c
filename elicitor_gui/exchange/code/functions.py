"""Targets in which each prior is an object of its own, with one function for joint draws: SciPy and R."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from elicitor_gui.exchange.code.level import Level
from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.quantiles import quantile
from elicitor_gui.exchange.code.terms import Term
from elicitor_gui.stats.distribution import Distribution


class Functions(Program):
    """`lines` is the top level, and `draws` the body of the function that draws everything together."""

    column: ClassVar[str]
    """Templates: where a quantity's draws are kept, its independent draws, and its quantiles."""
    independent: ClassVar[str]
    at_level: ClassVar[str]
    normals: ClassVar[str]

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.draws: list[str] = []
        self._local = False

    @abstractmethod
    def marginal(self, name: str, distribution: Distribution) -> None: ...

    def quantity(self, name: str, distribution: Distribution, score: Term | None = None) -> Term:
        self.marginal(name, distribution)
        if score is None:
            return self.define(name, Term(self.independent.format(name)))
        return self.define(name, Term(self.at_level.format(name, self.apply("phi", score))))

    def capped(self, name: str, distribution: Distribution, score: Term, caps: Sequence[Term]) -> Term:
        return self.define(name, self.least(self.quantity(name, distribution, score), caps))

    def define(self, name: str, value: Term) -> Term:
        column = self.column.format(name)
        self.draws.append(self.assignment.format(name=column, value=value))
        return Term(column)

    def standard_normal(self, stem: str) -> Term:
        return self.let(stem, Term(self.normals))

    def let(self, stem: str, value: Term) -> Term:
        if self._local:
            return super().let(stem, value)
        with self._writing_to(self.draws):
            return super().let(stem, value)

    def quantile_body(self, name: str, distribution: Distribution) -> tuple[list[str], Term]:
        """The statements and the result of a function of `p`."""
        with self._writing_to([]):
            return self.lines, quantile(distribution, Level(self, name, Term("p")))

    @contextmanager
    def _writing_to(self, lines: list[str]) -> Iterator[None]:
        outer, self.lines, self._local = self.lines, lines, True
        yield
        self.lines, self._local = outer, False
