"""Arithmetic over named quantities. simpleeval parses and evaluates it; nothing is run as Python."""

import ast
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import listed

LONGEST = 2_000
DEEPEST = 60

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.Pow: "power",
    ast.USub: "negative",
}
"""Each sign, by the name of its NumPy function."""
FUNCTIONS = {"exp": 1, "log": 1, "log10": 1, "sqrt": 1, "abs": 1, "logit": 1, "expit": 1, "min": 2, "max": 2}
"""Each function, with how many arguments it has in a tree. `min` and `max` may be written with more."""

_STRANGE = re.compile(r"[^A-Za-z0-9_.,+\-*/() ]")


class Operation(NamedTuple):
    """One step of a formula: a value of `OPERATORS` or a key of `FUNCTIONS`, and what it is applied to."""

    operation: str
    arguments: tuple[Any, ...]
    """Further steps, numbers as floats, and names."""


class Formula:
    """A checked formula, such as ``log(a / b) ^ 2``."""

    def __init__(self, text: str) -> None:
        from simpleeval import InvalidExpression, SimpleEval

        if len(text) > LONGEST:
            raise InputError(f"A formula can be at most {LONGEST:,} characters long.")
        source = " ".join(text.replace("^", "**").split())
        if strange := _STRANGE.search(source):
            raise InputError(f"A formula cannot hold “{strange[0]}”. Use + - * / ^ and round brackets.")
        # Caught here because Python's parser would warn of some, such as 1if, rather than fail.
        if joined := re.search(r"(?<![\w.])[\d.]+(?:[eE][-+]?\d+)?+[A-Za-z_]\w*", source):
            raise InputError(f"“{joined[0]}” is not a number. To multiply, put * between the two.")
        try:
            self._parsed = SimpleEval.parse(f"({source})" if _is_balanced(source) else "(")
        except (SyntaxError, InvalidExpression, ValueError, RecursionError, MemoryError):
            raise InputError("The formula is unfinished, or has a sign or bracket out of place.") from None
        self._source = source
        self.names: list[str] = []
        self.tree = self._checked(self._parsed.value, DEEPEST)
        """A `Operation`, a number or a name."""

    def _checked(self, node: ast.expr, depth: int) -> Any:
        if depth == 0:
            raise InputError(f"A formula can be at most {DEEPEST} steps deep.")
        match node:
            case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
                if not abs(number) < 1e308:
                    raise InputError("A number in the formula is too large.")
                node.value = float(number)
                return node.value
            case ast.Name(id=name) if name not in FUNCTIONS:
                self.names += [name] * (name not in self.names)
                return name
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return self._checked(operand, depth - 1)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return Operation("negative", (self._checked(operand, depth - 1),))
            case ast.BinOp(op=sign, left=left, right=right) if type(sign) in OPERATORS:
                return Operation(
                    OPERATORS[type(sign)], tuple(self._checked(x, depth - 1) for x in (left, right))
                )
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in FUNCTIONS:
                return self._call(name, arguments, depth)
            case ast.Call():
                raise InputError(f"The functions are {listed(FUNCTIONS)}. To multiply, use *.")
            case ast.Tuple(elts=[_, *_]):
                raise InputError("Write decimals with a point. A comma only separates a function's values.")
        raise InputError("A formula can hold only numbers, quantities, + - * / ^, brackets and functions.")

    def _call(self, name: str, arguments: list[ast.expr], depth: int) -> Operation:
        if min(len(arguments), 2) != FUNCTIONS[name]:
            raise InputError(
                f"{name}() takes {'one value' if FUNCTIONS[name] == 1 else 'two or more values'}."
            )
        depth = max(0, depth - max(1, len(arguments) - 1))
        checked = [self._checked(argument, depth) for argument in arguments]
        tree = Operation(name, tuple(checked[:2]))
        for argument in checked[2:]:
            tree = Operation(name, (tree, argument))
        return tree

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        """The result for numbers or arrays. It is NaN or infinite where the formula is undefined."""
        import numpy as np
        from scipy import special
        from simpleeval import SimpleEval

        if missing := [name for name in self.names if name not in values]:
            raise InputError(f"The formula needs a value for {listed(missing)}.")
        functions: dict[str, Callable[..., Any]] = {
            name: getattr(np, name, None) or getattr(special, name) for name in FUNCTIONS
        }
        functions["min"] = lambda *x: np.minimum.reduce(np.broadcast_arrays(*x))
        functions["max"] = lambda *x: np.maximum.reduce(np.broadcast_arrays(*x))
        operators = {sign: getattr(np, name) for sign, name in OPERATORS.items()} | {ast.UAdd: np.positive}
        names = {name: np.asarray(values[name], dtype=float) for name in self.names}
        with np.errstate(all="ignore"):
            return SimpleEval(operators, functions, names).eval(self._source, self._parsed)


def _is_balanced(source: str) -> bool:
    depth = 0
    for character in source:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return bool(source) and depth == 0
