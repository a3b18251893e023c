import json

import pytest

from elicitor_gui.cli.main import main


def test_a_mode_with_a_range(capsys):
    given = "--mode 0.7 --range 0.3 0.8 --chance 90% --lower 0 --upper 1 --json"
    assert main(["fit", *given.split()]) == 0
    (beta,) = json.loads(capsys.readouterr().out)["fits"]
    assert beta["parameters"] == pytest.approx({"alpha": 16.5053, "beta": 7.6451}, abs=1e-4)


@pytest.mark.parametrize(
    ("given", "printed"),
    [
        ("--mean 0 --range -1.96 1.96 --chance 0.95", "2.5% lies below -1.96, and 2.5% above 1.96."),
        ("--three-point 10 14 30", "10 + 20 × Beta(alpha 1.8, beta 4.2)"),
        ("--three-point 10 14 30 --family triangular", "Mean 18,"),
        ("--three-point 10 14 30 --format jags", "dbeta(1.8, 4.2)"),
    ],
)
def test_what_is_printed(capsys, given, printed):
    assert main(["fit", *given.split()]) == 0
    assert printed in capsys.readouterr().out


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("--values 1 2", "--values needs --probabilities"),
        ("--mode 2 --range 1 4", "--mode needs --chance"),
        ("--three-point 1 2 4 --chance 0.9", "--chance does not go with --three-point"),
        ("--three-point 1 2 4 --upper 3", "above the upper limit"),
        ("--mode 2 --range 1 4 --chance 0.9 --lower 0 --family beta", "gamma or lognormal"),
    ],
)
def test_bad_input_names_its_cause(capsys, given, cause):
    assert main(["fit", *given.split()]) == 2
    assert cause in capsys.readouterr().err
