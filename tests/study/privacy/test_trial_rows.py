"""No patient's time is in anything that is made from a project."""

import io
import re
import zipfile
import zlib

import numpy as np
import pytest

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.exchange.formats import FORMATS, render
from elicitor_gui.sending import MEDIA, send
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.privacy.sharing import shared
from elicitor_gui.study.records.trial_rows import TrialRows
from elicitor_gui.study.survival.editing import add_trial, remove_trial
from elicitor_gui.study.survival.trial import curve_of, patients_of
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.study.workshop.turn import Turn
from tests.extrapolated import arm, two_arms, with_later_time

# Every planted time ends so. The shorter form is one that has been rounded for a table.
PLANTED = re.compile(rb"(?<![\d.])\d\d?[.,]\d7319(?:1|\b)")
TABLE = TrialRows.table.encode()


def planted_arm(name, seed):
    generator = np.random.default_rng(seed)
    times = [float(f"{time:.1f}73191") for time in generator.uniform(0, 36, 60)]
    return arm(name, times, generator.integers(0, 2, 60).tolist())


@pytest.fixture
def project(tmp_path):
    """Its history also holds rows that were replaced, and rows whose import was undone."""
    study = with_later_time(two_arms(arms=[planted_arm("Control", 1), planted_arm("Treated", 2)]))
    made = ProjectFile.create(tmp_path / "study.elicit", study)
    for seed in (3, 4):
        made.apply(add_trial(made.study, made.study.questions[0], planted_arm("Control", seed)))
    made.undo()
    return made


def opened_up(data):
    """With whatever is compressed inside it."""
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    streams = re.findall(rb"stream\r?\n(x.*?)endstream", data, re.DOTALL)
    return data + b"".join(zlib.decompressobj().decompress(one) for one in streams)


def holds_rows(data):
    """Among thousands of draws, one or two end like a planted time by chance."""
    return len(set(PLANTED.findall(data := opened_up(data)))) > 2 or TABLE in data


def test_the_search_finds_the_rows_in_the_project(project):
    assert len(PLANTED.findall(project.path.read_bytes())) >= 240


@pytest.mark.parametrize("everything", [False, True])
def test_no_export_holds_them(project, everything):
    outputs = {name: render(project.study, name, everything, history=everything) for name in FORMATS}
    assert [
        name
        for name, one in outputs.items()
        if any(map(holds_rows, (one.data, *one.beside.values(), *one.folder.values())))
    ] == []
    assert b'"at_risk":[60,' in outputs["json"].data


def test_nor_does_a_questionnaire_a_report_or_a_copy(project, tmp_path, qapp):
    study, folder = project.study, tmp_path / "out"
    for medium in MEDIA:
        send(study, medium, folder, study.experts[:1], 1)
    for suffix in ("html", "docx"):
        el.write_report(study, folder / f"report.{suffix}", names=True, history=True)
    project.save_copy(folder / "anonymised.elicit", shared(study, history=True))
    assert main(["new", str(folder / "like.elicit"), "--like", str(project.path)]) == 0
    files = sorted(folder.iterdir())
    assert len(files) == len(MEDIA) + 4
    assert [one.name for one in files if holds_rows(one.read_bytes())] == []
    for copy in folder.glob("*.elicit"):
        assert curve_of(el.load(copy).questions[0]) == curve_of(study.questions[0])


def test_the_curve_is_on_round_times(project):
    curve = curve_of(project.study.questions[0])
    assert curve.times == tuple(range(len(curve.times))) and curve.ticks == (0, 6, 12, 18, 24, 30)
    assert curve.window.exposure == round(curve.window.exposure, 1)


def test_outputs_and_turns_can_compute_with_rows_that_they_do_not_hold(project):
    study, question = project.study, project.study.questions[0]
    for view in (shared(study), Turn(study, study.experts[0], 1).view(study)):
        assert not view.all(TrialRows) and patients_of(view, question) is patients_of(study, question)
    assert patients_of(questionnaire(study, study.experts[0], 1), question) is None


def test_results_that_experts_are_not_to_see_are_not_sent(project):
    question = project.study.questions[0]
    project.apply(change_question(project.study, question, trial=question.trial.but(results_seen=False)))
    sent = questionnaire(project.study, project.study.experts[0], 1)
    assert [one.trial.curve is None for one in sent.questions[:2]] == [True, False]


def test_erasing_leaves_the_curves_and_no_rows_in_the_file_or_its_backups(project, home):
    curves = [curve_of(one) for one in project.study.questions]
    assert main(["trial", str(project.path), "--erase-rows"]) == 0
    files = [project.path, *(one for one in home.rglob("*") if one.is_file())]
    assert [one for one in files if holds_rows(one.read_bytes())] == []
    assert [curve_of(one) for one in el.load(project.path).questions] == curves


def test_removing_a_trial_can_be_undone(project):
    before = project.study
    project.apply(remove_trial(before, before.questions[0]))
    question = project.study.questions[0]
    assert curve_of(question) is None and patients_of(project.study, question) is None
    project.undo()
    assert project.study.sections == before.sections
