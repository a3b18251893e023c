"""Where a quantile function is read."""

from dataclasses import dataclass, replace
from typing import Any

from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.terms import Term


@dataclass(frozen=True)
class Level:
    """A probability, or its normal score."""

    program: Program
    stem: str
    """What the names of intermediate values start with."""
    given: Term
    is_score: bool = False

    @property
    def p(self) -> Term:
        return self.program.apply("phi", self.given) if self.is_score else self.given

    @property
    def z(self) -> Term:
        return self.given if self.is_score else self.program.apply("probit", self.given)

    @property
    def flipped(self) -> "Level":
        return replace(self, given=-self.given if self.is_score else 1 - self.given)

    def let(self, suffix: str, value: Term) -> Term:
        return value if value.text.isidentifier() else self.program.let(f"{self.stem}_{suffix}", value)

    def numbers(self, suffix: str, values: Any) -> Term:
        return self.program.numbers(f"{self.stem}_{suffix}", values)
