import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.formula import Formula
from elicitor_gui.stats.inputs.information import information_value
from elicitor_gui.stats.inputs.variance import variance_shares
from tests.reference import cases, check

A, B, C = np.random.default_rng(1).normal(size=(3, 4000))
FAMILIES = {"normal": el.Normal, "beta": el.Beta, "gamma": el.Gamma, "lognormal": el.LogNormal}


def drawn(draws, quantities=None, concordance=(), rule=None):
    if rule:
        return {
            name: np.arange(1, draws + 1) * np.sqrt(n) % 1 for name, n in zip("ABC", (2, 3, 5), strict=True)
        }
    priors = [FAMILIES[family](*rest) for family, *rest in (one.values() for one in quantities.values())]
    matrix = el.correlation_matrix({(a, b): p for a, b, p in concordance}, list(quantities))
    return dict(zip(quantities, el.copula_draws(priors, matrix, draws, 0).T, strict=True))


@cases("first_order")
def test_reference_shares(case):
    def compute(formula, **given):
        inputs = drawn(**given)
        found = variance_shares(inputs, Formula(formula).evaluate(inputs), pairs=[("A", "B")])
        return {"first_order": found.first_order, "pair": found.pairs["A", "B"]}

    check(case, compute)


@cases("evppi")
def test_reference_values(case):
    def compute(options, **given):
        inputs = drawn(**given)
        values = {one: Formula(one).evaluate(inputs) for one in options}
        found, shares = information_value(inputs, values), variance_shares(inputs, values[options[1]])
        return vars(found) | {
            "best_option": options.index(found.best_option),
            "first_order": shares.first_order,
        }

    check(case, compute)


def plain_basis(x, knots):
    """Truncated powers span the same splines."""
    if len(set(x)) <= 20:
        return np.equal.outer(x, np.unique(x)).astype(float)
    z = stats.norm.ppf((stats.rankdata(x) - 0.5) / len(x))
    inner = (np.maximum(z - knot, 0) ** 3 for knot in knots if z.min() < knot < z.max())
    return np.column_stack([*(z**power for power in range(4)), *inner])


def plain_share(design, y):
    residual = y - design @ np.linalg.lstsq(design, y, rcond=1e-11)[0]
    return 1 - residual @ residual / (len(y) - design.shape[1]) / y.var(ddof=1)


@pytest.mark.parametrize(
    "x", [A, A.round(), A.round(1), np.maximum(A, 0.4), np.minimum(A, -0.6), A > 0], ids=range(6)
)
def test_ties_lumps_and_few_values_agree_with_plain_least_squares(x):
    y = np.sin(2 * A) + A * B + C
    found = variance_shares({"x": x, "b": B}, y, pairs=[("x", "b")])
    assert found.first_order["x"] == pytest.approx(plain_share(plain_basis(x, np.arange(-2, 2.1, 0.5)), y))
    first, second = (plain_basis(one, (-1, 0, 1)) for one in (x, B))
    products = (first[:, :, None] * second[:, None, :]).reshape(len(y), -1)
    assert found.pairs["x", "b"] == pytest.approx(plain_share(products, y), abs=1e-5)


def test_labels_are_groups_however_many_and_twins_add_nothing():
    place = np.random.default_rng(2).integers(30, size=len(A))
    assert variance_shares({"place": place.astype(str)}, place % 2).first_order["place"] == pytest.approx(1)
    found = variance_shares({"a": A, "twin": 2 * A, "fixed": np.ones(len(A))}, A + B, pairs=True)
    assert found.pairs["a", "twin"] == pytest.approx(0.5, abs=0.03)
    assert found.first_order["fixed"] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(("scale", "shift"), [(1e200, 0), (1e-200, 0), (1, 1e9)])
def test_the_unit_does_not_matter(scale, shift):
    y = shift + scale * (A + 2 * B)
    assert variance_shares({"a": A}, y).first_order["a"] == pytest.approx(0.2, abs=0.03)
    found = information_value({"a": A}, {"y": y, "fixed": shift})
    assert found.evppi["a"] / scale == pytest.approx(stats.norm.pdf(0), abs=0.04)


def test_a_variance_that_rests_on_one_draw_is_flagged_and_the_log_is_offered():
    inputs, y = {"a": A, "b": B}, np.exp(3 * A + 1.5 * B)
    raw, logged = (variance_shares(inputs, y, log=log) for log in (False, True))
    assert ([one.code for one in raw.notes], raw.try_log) == (["unreliable_variance"], True)
    assert (logged.first_order, logged.notes) == (pytest.approx({"a": 0.8, "b": 0.2}, abs=0.03), ())
    assert not variance_shares(inputs, y - 1).try_log
    assert information_value(inputs, {"y": y, "none": 0}).notes[0].code == "unreliable_variance"


def test_overfitting_is_too_small_to_tell_and_a_sure_option_leaves_nothing_to_learn():
    even = A - A.mean()
    found = information_value({"a": A, "b": B}, {"bet": even, "pass": 0})
    assert found.evppi["b"] > 0
    assert found.too_small == {"b"}
    assert found.evppi["a"] <= found.evpi == pytest.approx(np.maximum(even, 0).mean())
    sure = information_value({"a": A}, {"less": A - 1, "more": A, "same": A})
    assert (sure.best_option, sure.evpi, sure.evppi) == ("more", 0, {"a": 0})
    assert sure.chance_best == {"less": 0, "more": 0.5, "same": 0.5}


@pytest.mark.parametrize(
    ("code", "call"),
    [
        ("too_few_draws", lambda: variance_shares({"a": A[:999]}, A[:999])),
        ("constant", lambda: variance_shares({"a": A}, (A + 100) - A)),
        ("constant", lambda: information_value({"a": A}, {"one": 1, "two": 2})),
        ("undefined", lambda: variance_shares({"a": A}, np.r_[np.nan, A[1:]])),
        ("undefined", lambda: variance_shares({"a": [None, *A[1:]]}, A)),
        ("undefined", lambda: variance_shares({"a": A}, A, log=True)),
        ("undefined", lambda: information_value({"a": A}, {"one": 0, "two": np.r_[np.inf, A[1:]]})),
        ("one_option", lambda: information_value({"a": A}, {"only": A})),
        ("group_too_large", lambda: variance_shares({"a": A, "b": B, "c": C}, A, pairs=[("a", "b", "c")])),
        (None, lambda: variance_shares({"a": A}, A, pairs=[("a", "z")])),
        (None, lambda: variance_shares({"a": A}, A[1:])),
        (None, lambda: variance_shares({"a": A.astype(str)}, A)),
        (None, lambda: variance_shares({}, A)),
    ],
)
def test_refusals(code, call):
    with pytest.raises(Refusal if code else InputError) as caught:
        call()
    assert getattr(caught.value, "code", None) == code
