"""The two rules of probability that people most often break."""

from typing import NamedTuple

from elicitor_gui.errors import Refusal


class Conjunction(NamedTuple):
    coherent: bool
    bounds: tuple[float, float]
    """The least and the greatest probability that both can have."""


def base_rate(prior: float, p_report_if_true: float, p_report_if_false: float) -> float:
    """The probability that a report is true, by Bayes' rule. The taxi problem (.15, .8, .2) gives 12/29."""
    require_probabilities(prior, p_report_if_true, p_report_if_false)
    true, false = prior * p_report_if_true, (1 - prior) * p_report_if_false
    if true + false == 0:
        raise Refusal("impossible_evidence", "With these chances the report could never be made.")
    return true / (true + false)


def conjunction_check(p_a: float, p_b: float, p_both: float) -> Conjunction:
    """Whether max(0, P(A) + P(B) - 1) <= P(A and B) <= min(P(A), P(B))."""
    require_probabilities(p_a, p_b, p_both)
    low, high = max(0.0, p_a + p_b - 1), min(p_a, p_b)
    # The slack forgives binary rounding: 0.9 + 0.8 - 1 exceeds 0.7.
    return Conjunction(low - 1e-12 <= p_both <= high * (1 + 1e-12), (low, high))


def require_probabilities(*values: float) -> None:
    for value in values:
        if not 0 <= value <= 1:
            raise Refusal("bad_input", f"A probability must lie between 0 and 1, and {value:g} does not.")
