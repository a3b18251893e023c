import json
from pathlib import Path

import pytest

from elicitor_gui.cli.main import main
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.records.scoring import Scoring
from elicitor_gui.study.scoring.weights import classical_model
from tests.studies import generated_study, small_study


@pytest.fixture
def project(tmp_path):
    study = generated_study(4, 8, calibration=7)
    ProjectFile.create(
        tmp_path / "study.elicit", study.after(study.edit("", [Scoring(weights="item")])), "Create"
    )
    return str(tmp_path / "study.elicit")


def document(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_weigh_uses_saved_settings_unless_told_otherwise(project, capsys):
    assert document(capsys, "weigh", project)["weights"] == "item"
    result = document(
        capsys,
        "weigh",
        project,
        "--weights",
        "global",
        "--cutoff",
        "0",
        "--leave-out",
        "2",
        "--cross-validate",
    )
    model = classical_model(read_study(Path(project)), "global", 0)
    assert (result["calibration"], result["information"]) == (model.calibration, model.information)
    assert [one["weight"] for one in result["experts"]] == [one.weight for one in model.experts]
    assert (len(result["leave_out"]), result["cross_validation"]["splits"]) == (1 + 6 + 15, 62)


@pytest.mark.parametrize(
    "words", [["score"], ["weigh", "--leave-out-experts", "1", "--each", "--cross-validate"]]
)
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_real_names_only_when_asked(project, capsys, words, form):
    assert main([*words, project, *form]) == 0
    assert "Panellist" not in capsys.readouterr().out
    assert main([*words, project, *form, "--names"]) == 0
    assert "Expert Alder" not in capsys.readouterr().out


def test_score_reads_a_forecast_table(tmp_path, capsys):
    table = tmp_path / "forecasts.csv"
    table.write_text(
        "expert,question,probability,outcome\nA,rain,0.9,yes\nA,snow,0.2,no\nA,hail,0.6,no\nB,rain,0,yes\n"
    )
    first, second = document(capsys, "score", str(table), "--names")["events"]
    assert (first["name"], first["brier_loss"]) == ("A", pytest.approx((0.01 + 0.04 + 0.36) / 3))
    assert (second["log_score"], second["test"]["p_value"]) == ("-inf", 0)
    assert main(["score", str(table)]) == 0
    assert "Higher is better: Brier score" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--cutoff", "1"], "excludes every expert"),
        (["--cutoff", "5"], "from 0 to 1"),
        (["--leave-out", "6"], "at most 5"),
        (["--leave-out", "-1"], "whole number"),
        (["--round", "3"], "no round 3"),
        (["--weights", "equal", "--cross-validate"], "compares with equal weights"),
    ],
)
def test_weigh_refuses_plainly(project, capsys, words, cause):
    assert main(["weigh", project, *words]) == 2
    captured = capsys.readouterr()
    assert cause in captured.err
    assert captured.out == ""


@pytest.mark.parametrize(
    ("command", "cause"), [("weigh", "no calibration questions"), ("score", "nothing to score")]
)
def test_a_study_without_true_values(tmp_path, capsys, command, cause):
    ProjectFile.create(tmp_path / "study.elicit", small_study(), "Create")
    assert main([command, str(tmp_path / "study.elicit")]) == 2
    assert cause in capsys.readouterr().err
