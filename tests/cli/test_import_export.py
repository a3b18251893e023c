import json
import subprocess
import sys

import pytest

from elicitor_gui.cli.main import main
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.reading import read
from elicitor_gui.loading import load
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.judging.answers import status
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.records.expert import Expert
from tests.exchange.samples import FORECASTS, QUANTILES, answers
from tests.reference import DATA
from tests.studies import generated_study, small_study


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "q.csv").write_text(QUANTILES, encoding="utf-8")
    (tmp_path / "f.csv").write_text(FORECASTS)

    def run(line, status=0):
        assert main(line.split()) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


def test_import_creates_extends_and_a_repeat_adds_nothing(run, tmp_path):
    assert "Added 2 experts, 3 questions, 4 answers" in run("import q.csv --into p.elicit")
    assert "Nothing was changed" in run("import f.csv --into p.elicit --dry-run")
    assert json.loads(run("import f.csv --into p.elicit --json"))["added"]["answers"] == 3
    before = (tmp_path / "p.elicit").read_bytes()
    assert "Nothing new" in run("import f.csv q.csv p.elicit --into p.elicit")
    assert (tmp_path / "p.elicit").read_bytes() == before


def test_import_is_all_or_nothing(run, tmp_path):
    (tmp_path / "bad.csv").write_text('expert,question,5%,95%\nA,x,1,"1,500"')
    message = run("import q.csv bad.csv missing.csv --into p.elicit", 2)
    assert [
        part for part in ("bad.csv, row 2, column D", "missing.csv", "--decimal") if part not in message
    ] == []
    assert not (tmp_path / "p.elicit").exists()
    run("import q.csv bad.csv --into p.elicit --decimal point")
    assert "not" in run("import f.csv --into q.csv", 2)
    assert (tmp_path / "q.csv").read_text(encoding="utf-8") == QUANTILES


def test_a_conflict_stops_the_import_until_a_side_is_chosen(run, tmp_path):
    run("import f.csv --into p.elicit")
    (tmp_path / "f.csv").write_text(FORECASTS.replace("0.2", "0.3"))
    assert "two answers to “Flood”" in run("import f.csv q.csv --into p.elicit", 2)
    assert len(read_study("p.elicit").history) == 1
    run("import f.csv --into p.elicit --prefer theirs")
    assert answers(read_study("p.elicit"))["Expert 1", "Flood", 1].response.probability == 0.3


@pytest.mark.parametrize("names", ["", "--names"])
def test_json_restores_the_project_with_its_history(run, tmp_path, names):
    run("import q.csv --into p.elicit")
    run("import f.csv --into p.elicit")
    run(f"export p.elicit --format json -o p.json {names}")
    run("import p.json --into copy.elicit")
    text = run(f"export copy.elicit --format json {names}")
    assert text == (tmp_path / "p.json").read_text(encoding="utf-8")
    assert (len(json.loads(text)["history"]), "Expert 01" in text) == (2, bool(names))


def test_export_refusals_name_their_cause(run):
    run("import q.csv --into p.elicit")
    assert "never replaces" in run("export p.elicit --format csv -o p.elicit", 2)
    assert "-o study.xlsx" in run("export p.elicit --format xlsx", 2)
    assert "--question" in run("export p.elicit --format shelf", 2)
    assert "could not be written" in run("export p.elicit --format csv -o nowhere/a.csv", 2)
    assert run("export p.elicit --format shelf --question Share").splitlines()[1::2] == [
        "L,0",
        "M,12",
        "U,100",
    ]


def test_imports_at_the_same_time_all_arrive(tmp_path):
    for name in "ABC":
        (tmp_path / f"{name}.csv").write_text(f"expert,question,5%,95%\n{name},x,1,2")
    command = [sys.executable, "-m", "elicitor_gui", "import", "--into", str(tmp_path / "p.elicit")]
    running = [subprocess.Popen([*command, str(tmp_path / f"{name}.csv")]) for name in "ABC"]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert set(answers(read_study(tmp_path / "p.elicit"))) == {(name, "x", 1) for name in "ABC"}


def test_our_own_json_is_read_past_the_limits_for_other_files(tmp_path, monkeypatch):
    data = render(generated_study(5, 10), "json").data
    for limit in ("MAX_BYTES", "MAX_CELLS", "MAX_JSON_PARTS"):
        monkeypatch.setattr(f"elicitor_gui.exchange.cells.limits.{limit}", 100)
    (path := tmp_path / "study.json").write_bytes(data)
    assert len(load(path).answers) == 50
    path.write_bytes(b" " + data)
    with pytest.raises(InputError, match="too large"):
        load(path)


def test_a_table_with_only_code_names_is_nobodys_until_someone_says(tmp_path, capsys):
    project, south = tmp_path / "north.elicit", DATA / "privacy" / "panel_south_default_export.csv"
    assert main(["import", str(DATA / "privacy" / "panel_north.csv"), "--into", str(project)]) == 0
    held = ProjectFile.open(project)
    coded = zip(held.study.roster, ("Expert Alder", "Expert Birch"), strict=True)
    held.apply(held.study.edit("Recode", [expert.but(code=code) for expert, code in coded]))
    words = ["import", str(south), "--into", str(project)]
    for more in ([], ["--prefer", "ours"], ["--prefer", "theirs"]):
        assert main([*words, *more]) == 2
        said = capsys.readouterr().err
        assert "Expert Alder is Ann North" in said and "--code-names same" in said
    for choice, people in (("different", ["", ""]), ("same", ["Ann North", "Bob North"])):
        assert main([*words, "--code-names", choice]) == 0
        study = (held := ProjectFile.open(project)).study
        answers = study.answers_to(study.questions_by_name["Flow"].id)
        assert [study.real_name(study.get(Expert, one.expert)) for one in answers] == people
        held.undo()


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_project_knows_its_own_export_after_new_code_names_and_a_rewording(tmp_path, format):
    project, path = (
        ProjectFile.create(tmp_path / "study.elicit", small_study()),
        tmp_path / f"export.{format}",
    )
    dose = project.study.questions[0]
    project.apply(editing.change_question(project.study, dose, wording="What total dose is needed?"))
    project.apply(roster.reshuffle(project.study))
    path.write_bytes(render(project.study, format).data)
    project.apply(roster.reshuffle(project.study))
    merged = merge(project.study, read([path], into=project.study).studies)
    assert (merged.edit.changes, merged.conflicts) == ((), ())
    alone = load(path)
    assert [status(alone.questions[0], one).usable for one in alone.answers_to(alone.questions[0].id)] == [
        False
    ] * 3
    assert b"What dose is needed?" in render(project.study, "csv").data
