import math
import random

import numpy as np
import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.stats.formula import Formula, Operation


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b * 2", 8),
        ("-a ^ 2", -4),
        ("a ** b ^ 2", 512),
        ("(a - b) / 4e-1", -2.5),
        ("+a\n* .5", 1),
        ("log(exp(a)) + log10(1000) + sqrt(abs(-9))", 8),
        ("logit(expit(b))", 3),
        ("min(b, 9, a) + max(a, b)", 5),
        ("9 ^ 9 ^ 9 ^ 9", math.inf),
        ("1 / (a - 2)", math.inf),
    ],
)
def test_arithmetic(text, expected):
    assert Formula(text).evaluate({"a": 2, "b": 3}) == pytest.approx(expected)


def test_arrays_are_worked_element_by_element():
    assert Formula("max(a, 2) * b").evaluate({"a": np.array([1, 5]), "b": 2}).tolist() == [4, 10]


def test_the_tree_has_two_arguments_to_a_step():
    assert Formula("-min(a, 1, b)").tree == Operation(
        "negative", (Operation("min", (Operation("min", ("a", 1.0)), "b")),)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "unfinished"),
        ("a +", "unfinished"),
        ("a) + (b", "bracket"),
        ("a.real", "only numbers"),
        ("a if a else b", "only numbers"),
        ("a // b", "only numbers"),
        ("True", "only numbers"),
        ("print(a)", "The functions are"),
        ("a(b)", "To multiply"),
        ("2a", "put \\* between"),
        ("0,5 * a", "decimals with a point"),
        ("log(a, b)", "one value"),
        ("min(a)", "two or more"),
        ("'a'", "cannot hold"),
        ("a = 1", "cannot hold"),
        ("1e999", "too large"),
        ("a" + " + a" * 70, "steps deep"),
        ("-" * 1990 + "a", "steps deep"),
        ("(" * 900 + "a" + ")" * 900, "bracket"),
        ("a" * 2001, "characters long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_arithmetic_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Formula(text)


def test_generated_text_gives_a_number_or_our_own_error():
    rng = random.Random(1)
    pieces = [
        *"ab+-*/^(),. _0129ej",
        "**",
        "log(",
        "min(",
        "1e308",
        "if",
        "or",
        "not",
        "lambda",
        "for",
        "in",
        "é",
    ]
    worked = 0
    for _ in range(6000):
        try:
            formula = Formula("".join(rng.choices(pieces, k=rng.randint(1, 9))))
        except InputError:
            continue
        worked += 1
        assert isinstance(float(formula.evaluate(dict.fromkeys(formula.names, 1.5))), float)
    assert worked > 200
