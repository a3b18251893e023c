import json
import shutil
import subprocess

import pytest

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import roster
from elicitor_gui.study.methods import METHODS, form_method
from elicitor_gui.study.records.expert import Withdrawal
from elicitor_gui.study.records.round import Disclosure
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.outstanding import keep_all
from tests.asked import example_question
from tests.forms import study_of
from tests.planted_at_random import TAKEN_BACK, UNUSABLE, Planted, leaked
from tests.studies import small_study

MEDIA = ["html", "xlsx", "pdf", "elicit"]


def sent(capsys, project, *words):
    capsys.readouterr()
    assert main(["send", str(project.path), "-o", str(project.path.parent / "out"), *words, "--json"]) == 0
    return [project.path.parent / one for one in json.loads(capsys.readouterr().out)["files"]]


def content(path):
    if path.suffix != ".pdf":
        return path.read_bytes()
    if shutil.which("pdftotext") is None:
        pytest.skip("needs poppler's pdftotext")
    return subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, check=True).stdout


@pytest.fixture
def project(tmp_path):
    return ProjectFile.create(tmp_path / "study.elicit", small_study())


@pytest.mark.parametrize("medium", MEDIA)
def test_each_expert_gets_a_file_with_the_revealed_answers_and_no_secret(qapp, medium, tmp_path, capsys):
    planted = Planted(tmp_path / "study.elicit", 2)
    project, others = planted.project, ["20.7301", "21.7301", "22.7301", "23.7301"]
    secrets = [*planted.names, *TAKEN_BACK, *UNUSABLE, str(planted.truth), "in-Leeds"]
    project.apply(rounds.open_next(project.study))
    for reveal, options, count in ((False, [], 1), (True, ["--no-panel"], 1), (True, [], 4)):
        if reveal:
            project.apply(rounds.reveal(project.study, 1))
        files = sent(capsys, project, "--as", medium, *options)
        assert len(files) == 4 and {path.suffix for path in files} == {f".{medium}"}
        for path in files:
            assert leaked(secrets, data := content(path)) == []
            assert len(leaked(others, data)) == count
    assert len(list((tmp_path / "out").iterdir())) == 12


def test_keeping_all_answers_comes_back_as_a_finished_round(project, capsys):
    project.apply(rounds.reveal(project.study, 1))
    project.apply(rounds.open_next(project.study))
    (path,) = sent(capsys, project, "--as", "elicit", "--expert", "Panellist 1")
    file = ProjectFile.open(path)
    assert {(one.code, one.bands[""][2]) for one in file.study.all(Disclosure, "flood")} == {
        ("Expert Birch", 0.35),
        ("Expert Cedar", 0.1),
    }
    file.apply(keep_all(file.study, "e0", 2))
    assert main(["import", str(path), "--into", str(project.path)]) == 0
    study = el.load(project.path)
    assert [one.response for one in study.answers if one.round == 2] == [
        one.response for one in study.answers if (one.round, one.expert) == (1, "e0")
    ]
    assert not study.every(Disclosure)


@pytest.mark.parametrize("name", METHODS)
def test_the_paper_form_asks_every_entry_in_its_own_words(qapp, name, tmp_path, capsys):
    question = example_question(name)
    study = study_of(question)
    (path, *_) = sent(capsys, ProjectFile.create(tmp_path / "study.elicit", study), "--as", "pdf")
    text = "".join(content(path).decode().split())
    for entry in form_method(question).entries_for(question):
        assert "".join(entry.label.split()) in text and "".join(entry.prompt.split())[:30] in text


def test_a_language_can_be_given_for_everyone(qapp, project, capsys):
    dose = project.study.questions[0]
    french = dose.but(translations=[{"language": "fr", "wording": "Quelle <b>dose</b> faut-il ?"}])
    project.apply(project.study.edit("Translate", [french]))
    assert b"Quelle <b>dose</b> faut-il" in content(
        sent(capsys, project, "--as", "pdf", "--language", "fr")[0]
    )
    assert b"What dose is needed?" in content(sent(capsys, project, "--as", "pdf")[0])


def test_refusals_name_their_cause(project, capsys, tmp_path):
    leaving = Withdrawal(date="2026-01-01", answers_stay=True)
    project.apply(roster.withdraw(project.study, project.study.roster[0], leaving))
    assert len(sent(capsys, project, "--as", "xlsx")) == 2
    words = ["send", str(project.path), "-o", str(tmp_path / "none")]
    for more, cause in (
        (["--expert", "Nobody"], "No expert is called"),
        (["--expert", "Expert Alder"], "withdrew"),
        (["--round", "3"], "no round 3"),
    ):
        assert main([*words, *more]) == 2 and cause in capsys.readouterr().err
    project.apply(rounds.lock(project.study, 1))
    assert main(words) == 2 and "locked" in capsys.readouterr().err
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize("medium", ["xlsx", "pdf"])
def test_a_form_gives_the_reference_value(qapp, project, medium, capsys):
    dose = project.study.questions[0].but(reference=41.7302, reference_name="today")
    project.apply(project.study.edit("Refer", [dose]))
    assert leaked(["41.7302"], content(sent(capsys, project, "--as", medium)[0])) == ["41.7302"]
