"""What every target can do. A target is a subclass, written to one statement at a time."""

import math
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, ClassVar

from elicitor_gui.exchange.code.names import Names, comment_lines
from elicitor_gui.exchange.code.regression.plan import RegressionPlan
from elicitor_gui.exchange.code.terms import Term, Value, commas, term, text
from elicitor_gui.notes import Note
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.version import __version__

Quantiles = Mapping[str, Callable[[Any, Term], Term | None]]


class Script(ABC):
    """Code being written, with its names, comments and notes."""

    usage: ClassVar[str]
    """How to use the code, for its opening comment."""
    reserved: ClassVar[Iterable[str]]
    helpers: ClassVar[Mapping[str, str]] = {}
    """Definitions that are written out if the code calls them."""
    mark: ClassVar[str] = "#"

    def __init__(self, title: str) -> None:
        self.title = title
        self.names = Names([*self.reserved, *self.helpers])
        self.lines: list[str] = []
        self.notes: list[Note] = []
        self.header = [
            *comment_lines(f"Written by Elicitor {__version__}.", self.mark),
            *comment_lines(self.usage, self.mark),
        ]

    @abstractmethod
    def text(self) -> str: ...

    def files(self) -> dict[str, Callable[[], bytes]]:
        """By suffix, what makes a file that is not the plain `text`."""
        return {}

    def comment(self, words: str) -> None:
        self.lines += comment_lines(words, self.mark)

    def note(self, note: Note) -> None:
        """Say it in a comment here, and to whoever asked for the code."""
        self.notes.append(note)
        self.comment(note)

    def gap(self) -> None:
        self.lines.append("")


class Program(Script):
    """Methods that take a `name` get one already claimed from `names`; those that take a `stem` claim it."""

    functions: ClassVar[Mapping[str, str]]
    """Templates for: abs, ceil, constant(value, like), exp, expit, if_below(a, b, then, otherwise),
    interpolate(at, along, values), log, logit, max, min, phi, power, probit, round, sqrt
    and step(at, cuts, values)."""
    quantiles: ClassVar[Quantiles] = {}
    """The target's own quantile functions, by family. One gives None for parameters that it cannot take."""
    assignment: ClassVar[str] = "{name} = {value}"
    vector: ClassVar[str]

    @abstractmethod
    def quantity(self, name: str, distribution: Distribution, score: Term | None = None) -> Term:
        """Define a quantity: independent of all else, or as its quantile at a standard normal `score`."""

    @abstractmethod
    def define(self, name: str, value: Term) -> Term:
        """Define a quantity as a function of others."""

    @abstractmethod
    def standard_normal(self, stem: str) -> Term: ...

    @abstractmethod
    def dirichlet(self, stem: str, alphas: Sequence[float]) -> list[Term]: ...

    def capped(self, name: str, distribution: Distribution, score: Term, caps: Sequence[Term]) -> Term:
        """A `quantity` that is never above any of `caps`."""
        return self.define(
            name, self.least(self.quantity(self.names.claim(f"{name}_own"), distribution, score), caps)
        )

    def least(self, value: Term, others: Sequence[Term]) -> Term:
        return reduce(partial(self.apply, "min"), others, value)

    def regression(self, plan: RegressionPlan) -> list[Term] | None:
        """Write a model that takes data, if this target can, and return each element of its theta."""
        return None

    def marginal(self, name: str, distribution: Distribution) -> None:
        """Offer one part of a joint prior on its own."""
        self.comment(f"{name} alone is {distribution.describe()}.")

    def let(self, stem: str, value: Term) -> Term:
        """Name an intermediate value."""
        name = self.names.claim(stem)
        self.lines.append(self.assignment.format(name=name, value=value))
        return Term(name)

    def numbers(self, stem: str, values: Iterable[float]) -> Term:
        return self.let(stem, Term(self.vector.format(wrapped(values))))

    def apply(self, function: str, *values: Value) -> Term:
        return Term(self.functions[function].format(*map(term, values)))

    def interpolate(self, stem: str, at: Term, along: Term, values: Term) -> Term:
        """Linear interpolation between two lists of `numbers`, level beyond their ends."""
        return self.apply("interpolate", at, along, values)

    def clamp(self, value: Term, lower: float, upper: float) -> Term:
        value = self.apply("max", value, lower) if math.isfinite(lower) else value
        return self.apply("min", value, upper) if math.isfinite(upper) else value

    def select(self, point: Term, edges: Sequence[Value], options: Sequence[Value]) -> Term:
        """The option before the first edge that `point` is below, or else the last."""
        value = term(options[-1])
        for edge, option, following in reversed(list(zip(edges, options[:-1], options[1:], strict=True))):
            # Nested choices between equal options make PyMC's compiler use gigabytes.
            if text(option) != text(following):
                value = self.apply("if_below", point, edge, option, value)
        return value

    def helpers_in(self, code: str) -> list[str]:
        """Those that the code calls, and those that they call. Each can call only those listed before it."""
        found: list[str] = []
        for name, source in reversed(list(self.helpers.items())):
            if f"{name}(" in code + "".join(found):
                found.insert(0, source.strip("\n"))
        return found


def wrapped(values: Iterable[Value]) -> str:
    """Numbers between commas, on lines of their own if there are many."""
    lines = textwrap.wrap(commas(values), 72, break_on_hyphens=False, break_long_words=False)
    return lines[0] if len(lines) == 1 else "".join(f"\n    {line}" for line in lines) + "\n"


def indented(lines: Iterable[str], by: int) -> str:
    return textwrap.indent("\n".join(lines).strip("\n"), " " * by)


def paragraphs(*parts: str, gap: int = 1) -> str:
    return ("\n" * (gap + 1)).join(part.strip("\n") for part in parts if part.strip()) + "\n"


def templates(prefix: str, **names: str) -> dict[str, str]:
    """`Program.functions` for plain calls of one argument, from each function's name in the target."""
    return {function: f"{prefix}{name}({{0}})" for function, name in names.items()}
