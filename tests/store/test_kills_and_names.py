"""A real process is killed before each step that touches the disk, and what it leaves is searched."""

import json
import os
import shutil
from itertools import count

import pytest

from elicitor_gui.disk.drafts import drafted, sweep
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.workshop.answer_files import questionnaire
from tests.planted import erased, found, planted_project
from tests.store import victims
from tests.studies import small_study

SECRETS = ["Zorblat Quenthick", "birch-rationale"]


def finishes(work, *arguments):
    process, pipe = victims.start(work, *arguments)
    process.join()
    pipe.close()
    assert process.exitcode != 1, "it failed by itself"
    return process.exitcode == 0


def contents(*folders):
    return [path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()]


def test_wherever_a_kill_falls_an_erasure_is_whole_or_has_not_happened(tmp_path, home):
    (work := tmp_path / "work").mkdir()
    project = planted_project(work / "first.elicit")
    project.move_to(work / "study.elicit")
    write_answer_file(work / "sent.elicit", questionnaire(project.study, project.study.experts[1], 2))
    ProjectFile.open(work / "sent.elicit")
    for name in ("first.elicit", "sent.elicit"):
        (work / name).unlink()
    for folder in (work, home):
        shutil.copytree(folder, tmp_path / f"kept {folder.name}")
    outcomes = set()
    for step in count():
        for folder in (work, home):
            shutil.rmtree(folder)
            shutil.copytree(tmp_path / f"kept {folder.name}", folder)
        finished = finishes(victims.erase_until_step, project.path, step)
        study = read_study(project.path)
        gone = "e1" not in [expert.id for expert in study.experts]
        if gone:
            assert found(SECRETS, *contents(work, home)) == [], step
        else:
            assert study.sections == project.study.sections, step
        assert ProjectFile.open(project.path).backups.listed()
        outcomes.add((gone, finished))
        if finished:
            break
    assert outcomes == {(False, False), (True, False), (True, True)}


def test_opening_a_project_that_was_erased_elsewhere_clears_its_backups(tmp_path, home, monkeypatch):
    path = planted_project(tmp_path / "study.elicit").path
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("ELICITOR_HOME", str(tmp_path / "other computer"))
        ProjectFile.open(path).rewrite(lambda study: erased(study, "e1"))
    assert found(SECRETS, *contents(home)) == SECRETS
    assert ProjectFile.open(path).backups.listed()
    assert found(SECRETS, *contents(home)) == []


@pytest.mark.parametrize("unnamed_files", [True, False] if hasattr(os, "O_TMPFILE") else [False])
@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("name", ["copy.elicit", "export.json"])
def test_a_killed_export_or_copy_leaves_no_draft(project, tmp_path, home, name, again, unnamed_files):
    (out := tmp_path / "out").mkdir()
    target, swept = out / name, 0
    if again:
        assert finishes(victims.write_until_step, project.path, target, True, -1)
    for step in count():
        if not again:
            target.unlink(missing_ok=True)
        finished = finishes(victims.write_until_step, project.path, target, unnamed_files, step)
        swept += bool(set(out.iterdir()) - {target})
        ProjectFile.open(project.path)
        assert set(out.iterdir()) <= {target} and not list(home.glob("drafts/*"))
        if again or finished or target.exists():
            assert read_study(target).names if name == "copy.elicit" else json.loads(target.read_bytes())
        if finished:
            break
    assert step > 1
    if unnamed_files:
        assert swept == again  # Only between the two calls that replace a file.
    else:
        assert swept > 1


def test_a_sweep_spares_a_draft_that_is_being_written(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    with drafted(tmp_path / "a.csv", b"whole", replacing=False) as publish:
        sweep()
        ProjectFile.create(tmp_path / "study.elicit", small_study())
        publish()
    assert (tmp_path / "a.csv").read_bytes() == b"whole"
