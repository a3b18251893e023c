import json

import pytest

from elicitor_gui.cli.main import main

EFSA = ["fit", "--values", "1", "1.5", "2", "--probabilities", ".1", "45%", "3/4", "--lower", "0.5"]


def test_table_shows_the_suggestion_and_what_was_left_out(capsys):
    assert main(EFSA) == 0
    out = capsys.readouterr().out
    assert "Suggested: gamma, 0.5 + Gamma(shape 3.84, rate 3.28)" in out
    assert "has no mean" in out
    assert "Left out (needs an upper limit): mirror_gamma" in out


def test_a_plausible_limit_bounds_the_default_and_flags_a_named_family(capsys):
    assert main([*EFSA, "--plausible-upper", "3", "--family", "gamma"]) == 0
    assert "3.1% lies above 3. That is more than 2%." in capsys.readouterr().out
    assert main([*EFSA, "--plausible-upper", "3", "--json"]) == 0
    (beyond,) = json.loads(capsys.readouterr().out)["plausible"]
    assert (beyond["mass"] <= 0.02, beyond["flagged"]) == (True, False)


def test_json_holds_only_the_chosen_family(capsys):
    assert main([*EFSA, "--family", "gamma", "--json"]) == 0
    (gamma,) = json.loads(capsys.readouterr().out)["fits"]
    assert gamma["parameters"] == pytest.approx({"shape": 3.84, "rate": 3.28, "shift": 0.5}, abs=0.005)


def test_format_prints_only_code(capsys):
    assert main([*EFSA, "--format", "jags"]) == 0
    out = capsys.readouterr().out
    assert "model {" in out
    assert "dgamma(3.8" in out


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (["--upper", "1.7"], "2 is above the upper limit, 1.7"),
        (["--family", "beta"], "needs an upper limit"),
        (["--df", "0"], "degrees of freedom"),
        (["--format", "bugs"], "jags"),
    ],
)
def test_bad_input_exits_2_with_its_cause(extra, cause, capsys):
    assert main([*EFSA, *extra]) == 2
    assert cause in capsys.readouterr().err


def test_an_infinite_limit_is_no_limit(capsys):
    assert main([*EFSA[:-2], "--lower", "-Inf", "--upper", "inf", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["skipped"]["beta"] == "needs both limits"


QUARTILES = ["--probabilities", ".25", ".5", ".75"]


def test_a_count_is_fitted_on_whole_numbers(capsys):
    assert main(["fit", "--count", "--values", "2", "4", "5", *QUARTILES]) == 0
    out = capsys.readouterr().out
    assert "Suggested: poisson, Poisson(mean 3.82)" in out
    assert "93.7% lies between 1 and 7" in out
    assert main(["fit", "--count", "--values", "1", "2.5", "4", *QUARTILES]) == 2
    assert "2.5 is not a whole number" in capsys.readouterr().err
    assert main(["fit", "--family", "binomial", "--values", "2", "4", "5", *QUARTILES]) == 2
    assert "needs an upper limit" in capsys.readouterr().err


@pytest.mark.parametrize(("options", "family"), [(["--count"], "hurdle"), (["--lower", "0"], "lump")])
def test_a_chance_of_zero_is_part_of_the_prior(capsys, options, family):
    assert main(["fit", "--values", "2", "4", "7", *QUARTILES, *options, "--p-zero", "40%", "--json"]) == 0
    prior = json.loads(capsys.readouterr().out)["prior"]
    assert (prior["family"], prior["parameters"]) == (family, {"at_zero": 0.4})
