import json
import shlex

import pytest

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.store.project import ProjectFile
from tests.studies import generated_study

pytestmark = pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")


@pytest.fixture
def path(tmp_path):
    return str(ProjectFile.create(tmp_path / "a study.elicit", generated_study(4, 12, calibration=8)).path)


def target(path):
    return next(one.name for one in el.load(path).questions if one.truth is None and one.traits.one_value)


def test_weigh_says_the_command_that_makes_exports_use_its_weights(path, capsys):
    assert main(["export", path, "--format", "jags"]) == 0
    assert "--source cooke" in capsys.readouterr().err
    assert main(["weigh", path, "--weights", "item", "--cutoff", "0"]) == 0
    assert main(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]) == 0
    study, name = el.load(path), target(path)
    assert len(study.history) == 2
    assert (
        el.study_prior(study, name).prior.median()
        == el.decision_maker(study, name, "item", 0).distribution.median()
    )
    capsys.readouterr()
    assert main(["export", path, "--format", "jags"]) == 0
    assert "--source cooke" not in capsys.readouterr().err


def test_a_family_and_a_named_distribution(path, capsys):
    one = ["choose", path, "--question", target(path), "--json"]
    assert main([*one, "--source", "log", "--family", "gamma"]) == 0
    assert [row["family"] for row in json.loads(capsys.readouterr().out)["chosen"]] == ["gamma"]
    assert main([*one, "--distribution", "gamma(3, rate=0.5)", "--from", "Smith (2020)"]) == 0
    assert main(["choose", path, "--source", "linear"]) == 0
    assert el.study_prior(el.load(path), target(path)).prior.parameters == {"shape": 3, "rate": 0.5}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--source consensus", "No prior was chosen"),
        ("--source linear --cutoff 0", "goes with --source cooke"),
        ("--source linear --question Nothing", "No question is called"),
        ("--distribution gamma(3,1) --from Smith", "one --question"),
    ],
)
def test_mistakes_change_nothing(path, capsys, words, message):
    assert main(["choose", path, *words.split()]) == 2
    assert message in capsys.readouterr().err
    assert len(el.load(path).history) == 1


def test_commands_that_only_read_take_a_table(tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("expert,question,lower,25%,50%,75%\nAda,Dose,0,20,30,50\n")
    assert main(["export", "a.csv", "--format", "jags"]) == 0
    assert "Dose" in capsys.readouterr().out
    assert main(["report", "a.csv", "-o", "a.html"]) == main(["check", "a.csv"]) == 0
    assert main(["choose", "a.csv", "--source", "linear"]) == 2
    assert "elicitor import a.csv" in capsys.readouterr().err
