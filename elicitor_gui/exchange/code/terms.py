"""Expressions as text. All the targets write numbers, arithmetic and calls in the same way."""

from collections.abc import Iterable
from typing import Union

from elicitor_gui.stats.numerics import derived as derived

SUM, PRODUCT, ATOM = range(3)
Value = Union["Term", float]


class Term:
    """A piece of code that knows when it needs brackets. The format `{term:b}` asks for them."""

    # Makes numpy's numbers leave arithmetic with a term to the term.
    __array_ufunc__ = None

    def __init__(self, text: str, binding: int = ATOM) -> None:
        self.text, self.binding = text, binding

    def __format__(self, style: str) -> str:
        return self._within(ATOM if style == "b" else SUM)

    def __neg__(self) -> "Term":
        return Term(f"-{self:b}", SUM)

    def __add__(self, other: Value) -> "Term":
        if not isinstance(other, Term) and other <= 0:
            return self - -other if other else self
        return self._joined("+", other, SUM)

    def __radd__(self, other: float) -> "Term":
        return term(other) + self if other else self

    def __sub__(self, other: Value) -> "Term":
        if not isinstance(other, Term) and other <= 0:
            return self + -other
        return self._joined("-", other, SUM)

    def __rsub__(self, other: float) -> "Term":
        return term(other) - self if other else -self

    def __mul__(self, other: Value) -> "Term":
        return self._joined("*", other, PRODUCT)

    def __rmul__(self, other: float) -> "Term":
        return self if other == 1 else term(other) * self

    def __truediv__(self, other: Value) -> "Term":
        return self._joined("/", other, PRODUCT)

    def __rtruediv__(self, other: float) -> "Term":
        return term(other) / self

    def _within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    def _joined(self, sign: str, other: Value, binding: int) -> "Term":
        return Term(f"{self._within(binding)} {sign} {term(other)._within(binding + 1)}", binding)


class Call(Term):
    """A function with its arguments, which stay apart so that a target can add to them."""

    def __init__(self, function: str, /, *values: Value, **named: Value) -> None:
        self.function = function
        self.arguments = ", ".join([*map(text, values), *(f"{key}={text(v)}" for key, v in named.items())])
        super().__init__(f"{function}({self.arguments})")


def term(value: Value) -> Term:
    """Numbers keep every digit, and never look like integers, which Stan would divide as such."""
    return value if isinstance(value, Term) else Term(repr(float(value) + 0.0), SUM if value < 0 else ATOM)


def whole(value: float) -> Term:
    return Term(str(int(value)), SUM if value < 0 else ATOM)


def text(value: Value) -> str:
    return term(value).text


def commas(values: Iterable[Value]) -> str:
    return ", ".join(map(text, values))


def linear(constant: Value, *parts: tuple[float, Term]) -> Term:
    """`constant` plus each weight times its term, without needless zeros, ones and double signs."""
    total = constant
    for weight, part in parts:
        if weight:
            total = total + weight * part if weight > 0 else total - -weight * part
    return term(total)
