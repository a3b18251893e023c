import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.stats.catalogue import CATALOGUE, build

NORMAL = {"family": "normal", "parameters": {"mean": 0, "sd": 1}}
EVENT = {"family": "probability", "parameters": {"p": 0.2}}


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"family": "os:system"}, "unknown family"),
        ({"family": "normal", "parameters": {"mean": 0, "sd": -1}}, "sd of a normal"),
        ({"family": "normal", "parameters": {"mean": 0, "sd": float("nan")}}, "cannot be read"),
        ({"family": "normal", "parameters": {"mean": [0, 1], "sd": 1}}, "wrong parameters"),
        ({**NORMAL, "parts": [NORMAL]}, "wrong parameters or parts"),
        (
            {"family": "truncated", "parameters": {"lower": 2, "upper": 1}, "parts": [NORMAL]},
            "no probability",
        ),
        ({"family": "shifted", "parts": [EVENT]}, "continuous"),
        ({"family": "exp", "parts": [NORMAL]}, "metalog"),
        ({"family": "mixture", "parameters": {"weights": [1, 1]}, "parts": [NORMAL]}, "weights"),
        ({"family": "metalog", "parameters": {"coefficients": [0, 1, 1.7]}}, "do not rise"),
        ({"family": "exact", "parameters": {"knots": [2, 1], "probabilities": [0.2, 0.8]}}, "rise"),
        ({"family": "piecewise", "parameters": {"values": [1, 2], "probabilities": [0, 0.8]}}, "0 to 1"),
        ({"family": "probability", "parameters": {"p": 1.2}}, "between 0 and 1"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(spec, cause):
    with pytest.raises(InputError, match=cause):
        build(spec)


@pytest.mark.parametrize("family", CATALOGUE)
def test_every_row_refuses_parameters_that_are_not_its_own(family):
    with pytest.raises(InputError):
        build({"family": family, "parameters": {"nonsense": 1}})


def test_depth_is_bounded():
    spec = NORMAL
    for _ in range(50):
        spec = {"family": "shifted", "parameters": {"shift": 1}, "parts": [spec]}
    with pytest.raises(InputError, match="nested"):
        build(spec)
